//! The sturdy layout beside a plain GIF of the same size, and beside blind-watermark.

use std::fs;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Bench, from_pypi, noise, print_ratio};
use crate::bench::race::race;
use crate::browser;

const PAYLOAD: usize = 10_240;
const BLIND_WATERMARK: &str = "blind-watermark==0.4.4";
/// About the most that blind-watermark brings back from a JPEG of this size.
const WATERMARK: usize = 128;

const PAGE: &str =
    "<body style='background:#222;color:white'><h1>A game</h1><img src=s1.gif width=900>";

pub fn run(bench: &Bench) -> Result<()> {
    fs::write(bench.folder.join("s1.bin"), noise(PAYLOAD))?;
    fs::write(bench.folder.join("s10.bin"), noise(10 * PAYLOAD))?;
    quality(bench)?;
    speed(bench)
}

fn inspect(bench: &Bench, picture: &str) -> Result<Value> {
    let facts = bench.read(bench.pokets, &format!("inspect --json {picture}"))?;
    Ok(serde_json::from_str(&facts)?)
}

fn quality(bench: &Bench) -> Result<()> {
    println!("\nThe sturdy layout's PSNR in dB inside the frame, with {PAYLOAD} random bytes\n");
    println!("| Cover | Size | GIF | PNG | JPEG |\n|---|--:|--:|--:|--:|");
    for cover in ["astronaut.png", "coffee.png"] {
        let (mut size, mut row) = (String::new(), String::new());
        for picture in ["ours.gif", "ours.png", "ours.jpg"] {
            let embed =
                format!("embed s1.bin --cover {cover} --layout sturdy --force -o {picture}");
            bench.read(bench.pokets, &embed)?;
            let facts = inspect(bench, picture)?;
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|key| &facts["art"][key]);
            let compare = format!(
                "( {cover} -resize {width}x{height}! ) ( {picture} -crop {width}x{height}+{x}+{y} +repage ) \
                 -metric PSNR -compare -format %[distortion] info:"
            );
            let psnr: f64 = bench.read(bench.convert, &compare)?.trim().parse()?;
            size = format!("{}x{}", facts["width"], facts["height"]);
            row += &format!(" {psnr:.1} |");
        }
        println!("| {cover} | {size} |{row}");
    }
    Ok(())
}

/// Makes the pictures that the race starts from.
fn prepare(bench: &Bench) -> Result<()> {
    for name in ["s10", "s1"] {
        let embed = format!("embed {name}.bin --cover coffee.png --layout sturdy -o {name}.gif");
        bench.read(bench.pokets, &embed)?;
    }
    let facts = inspect(bench, "s1.gif")?;
    let resize = format!(
        "coffee.png -resize {}x{}! -depth 8 same.png",
        facts["width"], facts["height"]
    );
    bench.read(bench.convert, &resize)?;
    bench.read(
        bench.convert,
        "-size 4000x3000 tile:coffee.png -quality 90 photo.jpg",
    )?;
    fs::write(bench.folder.join("page.html"), PAGE)?;
    browser::screenshot(
        &bench.folder.join("page.html"),
        (1536, 864),
        1.25,
        &bench.folder.join("shot.png"),
    )?;
    bench.read(bench.pokets, "extract shot.png -o shot.bin")?;
    ensure!(
        fs::read(bench.folder.join("shot.bin"))? == noise(PAYLOAD),
        "the payload did not come back"
    );
    Ok(())
}

fn speed(bench: &Bench) -> Result<()> {
    prepare(bench)?;
    let watermark = from_pypi(BLIND_WATERMARK, "blind_watermark")?;
    let watermark = watermark
        .to_str()
        .context("the target folder's name is not Unicode")?;
    let mark = |output| {
        format!(
            "--embed --pwd 1 same.png {} {output}",
            "x".repeat(WATERMARK)
        )
    };
    bench.read(watermark, &mark("marked.png"))?;
    // It counts the bits of the text from the first that is set.
    let unmark = format!(
        "--extract --pwd 1 --wm_shape {} marked.png",
        8 * WATERMARK - 1
    );

    let pokets = &[bench.pokets][..];
    let failing = &["sh", "-c", r#"! "$0" "$@""#, bench.pokets][..];
    let entrants = [
        (
            "convert, hiding nothing",
            &[bench.convert][..],
            "same.png out.gif",
        ),
        (
            "pokets embed",
            pokets,
            "embed s1.bin --cover same.png --layout sturdy -o out.gif",
        ),
        (
            "pokets embed at 10x",
            pokets,
            "embed s10.bin --cover same.png --layout sturdy -o out.gif",
        ),
        ("pokets extract", pokets, "extract s1.gif -o -"),
        ("pokets extract at 10x", pokets, "extract s10.gif -o -"),
        (
            "pokets extract, a screenshot",
            pokets,
            "extract shot.png -o -",
        ),
        (
            "pokets extract, a 12 MP photograph",
            failing,
            "extract photo.jpg -o -",
        ),
        // This stops when it has decoded the picture and found no palette.
        (
            "only decoding that",
            failing,
            "convert photo.jpg -o out.gif",
        ),
        (
            "blind_watermark, hiding 128 bytes",
            &[watermark],
            &mark("out.png"),
        ),
        ("blind_watermark, recovering them", &[watermark], &unmark),
    ];
    let commands = entrants.map(|(_, program, arguments)| {
        program
            .iter()
            .copied()
            .chain(arguments.split(' '))
            .collect()
    });
    let costs = race(bench.folder, 7, commands)?;
    println!("\nMedians for the sturdy layout on coffee.png\n");
    println!("| Command | ms | MB |\n|---|--:|--:|");
    for ((name, ..), cost) in entrants.iter().zip(costs) {
        println!(
            "| {name} | {:.0} | {:.0} |",
            cost.milliseconds, cost.megabytes
        );
    }

    let [
        convert,
        embed,
        embed_10,
        extract,
        extract_10,
        shot,
        nothing,
        decode,
        ..,
    ] = costs;
    println!("\n| Ratio | Measured | Target |\n|---|--:|--:|");
    for (what, ours, other, most) in [
        ("embed: time against convert", embed, convert, 1.0),
        ("extract: time against convert", extract, convert, 0.2),
        (
            "extract, a screenshot: time against convert",
            shot,
            convert,
            2.0,
        ),
        (
            "finding nothing: time against decoding",
            nothing,
            decode,
            3.0,
        ),
    ] {
        print_ratio(what, ours.milliseconds / other.milliseconds, most);
    }
    for (what, large, small) in [("embed", embed_10, embed), ("extract", extract_10, extract)] {
        print_ratio(
            &format!("{what}: time at 10x against 1x"),
            large.milliseconds / small.milliseconds,
            11.0,
        );
        print_ratio(
            &format!("{what}: memory at 10x against 1x"),
            large.megabytes / small.megabytes,
            11.0,
        );
    }
    Ok(())
}
