//! Put a program in a picture, take it out again and verify it.
