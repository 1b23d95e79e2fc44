//! `pokets-web-glue MODULE.wasm FOLDER`: wasm-bindgen's generator, as `cargo xtask web` runs it.
//!
//! It is a package of its own so that Cargo.lock keeps it at the version of the `wasm-bindgen`
//! library, which it must match, and so that no other task has to build it.

use std::env;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else {
        bail!("usage: pokets-web-glue MODULE.wasm FOLDER");
    };
    Bindgen::new()
        .input_path(module)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate(folder)
}
