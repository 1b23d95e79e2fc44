//! The sturdy layout beside a plain GIF of the same size, and beside blind-watermark.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{COVERS, psnr};
use crate::{
    bench::{Bench, noise},
    browser,
};

const BYTES: usize = 10_240;
/// About the most that blind-watermark brings back from a JPEG of this size.
const WATERMARK: usize = 128;
const PAGE: &str =
    "<body style='background:#222;color:white'><h1>A game</h1><img src=s1.gif width=900>";

pub fn run(bench: &Bench) -> Result<()> {
    fs::write(bench.path("s1.bin"), noise(BYTES))?;
    fs::write(bench.path("s10.bin"), noise(10 * BYTES))?;
    quality(bench)?;
    speed(bench)
}

/// Makes `picture`, and returns what `inspect` says of it.
fn embed(bench: &Bench, file: &str, cover: &str, picture: &str) -> Result<Value> {
    bench.read(&format!(
        "pokets embed {file} --cover {cover} --layout sturdy --force -o {picture}"
    ))?;
    let facts = bench.read(&format!("pokets inspect --json {picture}"))?;
    Ok(serde_json::from_str(&facts)?)
}

fn quality(bench: &Bench) -> Result<()> {
    println!("\nThe sturdy layout's PSNR in dB inside the frame, with {BYTES} random bytes\n");
    println!("| Cover | Picture | Size | PSNR |\n|---|---|--:|--:|");
    for cover in COVERS {
        for picture in ["ours.gif", "ours.png", "ours.jpg"] {
            let facts = embed(bench, "s1.bin", cover, picture)?;
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| &facts["art"][key]);
            let psnr = psnr(
                bench,
                &format!("( {cover} -resize {width}x{height}! )"),
                &format!("( {picture} -crop {width}x{height}+{x}+{y} +repage )"),
            )?;
            let size = format!("{}x{}", facts["width"], facts["height"]);
            println!("| {cover} | {picture} | {size} | {psnr:.1} |");
        }
    }
    Ok(())
}

fn speed(bench: &Bench) -> Result<()> {
    embed(bench, "s10.bin", "coffee.png", "s10.gif")?;
    let facts = embed(bench, "s1.bin", "coffee.png", "s1.gif")?;
    let size = format!("{}x{}", facts["width"], facts["height"]);
    bench.read(&format!(
        "convert coffee.png -resize {size}! -depth 8 same.png"
    ))?;
    bench.read("convert -size 4000x3000 tile:coffee.png -quality 90 photo.jpg")?;
    let [page, shot] = ["page.html", "shot.png"].map(|name| bench.path(name));
    fs::write(&page, PAGE)?;
    browser::screenshot(&page, (1536, 864), 1.25, &shot)?;
    bench.read("pokets extract shot.png -o shot.bin")?;
    let back = fs::read(bench.path("shot.bin"))?;
    ensure!(back == noise(BYTES), "the file did not come back");

    let mark = format!(
        "blind_watermark --embed --pwd 1 same.png {}",
        "x".repeat(WATERMARK)
    );
    bench.read(&format!("{mark} marked.png"))?;
    // It counts the bits of the text from the first that is set.
    let bits = 8 * WATERMARK - 1;
    let unmark = format!("blind_watermark --extract --pwd 1 --wm_shape {bits} marked.png");
    let embed = |file| format!("pokets embed {file} --cover same.png --layout sturdy -o out.gif");
    let lines = [
        ("convert, hiding nothing", "convert same.png out.gif"),
        ("pokets embed", &embed("s1.bin")),
        ("pokets embed at 10x", &embed("s10.bin")),
        ("pokets extract", "pokets extract s1.gif -o -"),
        ("pokets extract at 10x", "pokets extract s10.gif -o -"),
        ("the same of a screenshot", "pokets extract shot.png -o -"),
        ("of a 12 MP photograph", "! pokets extract photo.jpg -o -"),
        // This stops when it has decoded the picture and found no palette.
        (
            "only decoding that",
            "! pokets convert photo.jpg -o out.gif",
        ),
        ("blind_watermark, hiding", &format!("{mark} out.png")),
        ("blind_watermark, recovering", &unmark),
    ];
    bench
        .race("The sturdy layout on coffee.png", 7, &lines)
        .map(drop)
}
