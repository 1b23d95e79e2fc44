//! The hidden layout beside a plain GIF, and beside stego-lsb.

use std::fs;

use anyhow::{Result, ensure};

use super::{COVERS, psnr};
use crate::bench::{Bench, noise};

const BYTES: usize = 40_874;

pub fn run(bench: &Bench) -> Result<()> {
    fs::write(bench.path("1.bin"), noise(BYTES))?;
    fs::write(bench.path("10.bin"), noise(10 * BYTES))?;
    println!("PSNR in dB, by ImageMagick, with {BYTES} random bytes\n");
    println!("| Cover | pokets (GIF) | convert, hiding nothing (GIF) | stegolsb (PNG) |");
    println!("|---|--:|--:|--:|");
    for cover in COVERS {
        bench.read(&format!(
            "pokets embed 1.bin --cover {cover} --force -o ours.gif"
        ))?;
        bench.read(&format!("convert {cover} plain.gif"))?;
        bench.read(&format!(
            "stegolsb steglsb -h -n 1 -s 1.bin -i {cover} -o lsb.png"
        ))?;
        let [ours, plain, lsb] =
            ["ours.gif", "plain.gif", "lsb.png"].map(|made| psnr(bench, cover, made));
        println!("| {cover} | {:.1} | {:.1} | {:.1} |", ours?, plain?, lsb?);
    }

    fs::copy(bench.path("coffee.png"), bench.path("1.png"))?;
    // Tiles keep the photograph's detail, which scaling would smooth away.
    bench.read("convert -size 3000x800 tile:coffee.png -depth 8 10.png")?;
    speed(bench, 1)?;
    speed(bench, 10)
}

/// With a file and a cover that are `n` times the usual size.
fn speed(bench: &Bench, n: usize) -> Result<()> {
    let embed = format!("pokets embed {n}.bin --cover {n}.png -o");
    let hide = format!("stegolsb steglsb -h -n 1 -s {n}.bin -i {n}.png -o");
    bench.read(&format!("{embed} {n}.gif"))?;
    bench.read(&format!("{hide} lsb.png"))?;
    bench.read(&format!("pokets extract {n}.gif --force -o back.bin"))?;
    let back = fs::read(bench.path("back.bin"))?;
    ensure!(back == noise(n * BYTES), "the file did not come back");

    let writing = [
        (
            "convert, hiding nothing",
            &*format!("convert {n}.png out.gif"),
        ),
        ("pokets embed", &format!("{embed} out.gif")),
        ("stegolsb", &format!("{hide} out.png")),
    ];
    bench.race(&format!("Hiding {} bytes", n * BYTES), 15, &writing)?;
    let reading = [
        ("giftopnm, only decoding", &*format!("giftopnm {n}.gif")),
        ("pokets extract", &format!("pokets extract {n}.gif -o -")),
        ("stegolsb", "stegolsb steglsb -r -n 1 -i lsb.png -o out.bin"),
    ];
    bench.race("Reading them", 51, &reading).map(drop)
}
