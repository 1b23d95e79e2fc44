//! UNPIC's logic on the host, beside the loader. `tests/tests/unpic.rs` runs the EXE.

mod agreement;
mod files;
mod lists;
mod machine;
mod saving;
