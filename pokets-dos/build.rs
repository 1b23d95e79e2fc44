//! Puts the linker script where the linker of any program looks for it.

use std::{env, fs, io, path::Path};

fn main() -> io::Result<()> {
    // Cargo follows this folder when a checkout moves, but no other path that we print.
    let folder = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::copy("link.ld", Path::new(&folder).join("pokets-dos.ld"))?;
    println!("cargo::rustc-link-search={folder}");
    println!("cargo::rerun-if-changed=link.ld");
    // `cargo pokets --debug` sets this.
    println!("cargo::rustc-check-cfg=cfg(pokets_debug)");
    Ok(())
}
