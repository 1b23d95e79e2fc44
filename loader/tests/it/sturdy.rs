//! The sturdy layout.
