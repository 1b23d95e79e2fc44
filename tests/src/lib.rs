//! End-to-end tests of the shipped files.
