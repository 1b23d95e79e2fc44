//! DOS's names, text files and program headers.

pub mod mz;
pub mod name;
pub mod text;
