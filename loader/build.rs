//! Compresses the lettering's font, which is the largest thing in the web page's WebAssembly.

use std::{env, fs, io, path::PathBuf};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("cargo names a folder"));
    let font = miniz_oxide::deflate::compress_to_vec(notosans::BOLD_TTF, 9);
    fs::write(folder.join("font.deflate"), font)
}
