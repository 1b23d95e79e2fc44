//! DOS's names, text files and program headers.

pub use pokets_formats::mz;
pub mod name;
pub mod text;
