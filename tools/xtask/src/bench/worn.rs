//! How worn a copy may be and still open, and what the search costs, alone or beside another build's.

use std::{env, fs, path::Path};

use anyhow::{Context, Result};

use super::{Bench, noise};

/// Small pictures are quick to spoil, and a cell bears the same in a picture of any size. Each file
/// fills its picture: a sturdy one, a disk as dense as one of 48 KiB, and a full disk.
const SUBJECTS: [(&str, usize, &str); 3] = [
    ("Sturdy", 2400, "sturdy"),
    ("Light disk", 10_500, "disk --size 640"),
    ("Full disk", 40_000, "disk --size 640"),
];

/// A harm, ever worse amounts of it, and ImageMagick's steps for an amount and a picture's size.
type Ladder = (&'static str, &'static [f64], fn(f64, [f64; 2]) -> String);

#[rustfmt::skip]
const LADDERS: [Ladder; 13] = [
    ("Cut from left and right, pixels", &[16.0, 32.0, 64.0], |n, _| format!("-shave {n}x0")),
    ("Dimmed to, %", &[50.0, 30.0], |n, _| format!("+level 0,{n}%")),
    ("Washed out: black raised to, %", &[50.0, 70.0], |n, _| format!("+level {n}%,100%")),
    ("Inverted, with contrast of, %", &[100.0, 50.0], |n, _| format!("+level {n}%,0")),
    ("Widened to, %", &[150.0, 200.0], |n, _| format!("-resize {n}%x100%")),
    ("Narrowed to, %", &[67.0, 50.0], |n, _| format!("-resize {n}%x100%")),
    ("Tilted, degrees", &[3.0, 20.0, 45.0], |n, _| format!("-background white -rotate {n}")),
    ("Photograph from the side, degrees", &[0.0, 20.0, 30.0, 40.0, 50.0], |n, size| photograph(size, [n, 0.0, 0.0], "")),
    ("Photograph from above, degrees", &[20.0, 30.0, 40.0, 50.0], |n, size| photograph(size, [0.0, n, 0.0], "")),
    ("Photograph askew on all three axes, degrees", &[10.0, 20.0, 30.0], |n, size| photograph(size, [n; 3], "")),
    ("Photograph with a gamma of", &[1.2, 1.5], |n, size| photograph(size, BY_HAND, &format!("-gamma {n} "))),
    ("Photograph with a further blur of, pixels", &[1.0, 1.5, 2.0], |n, size| photograph(size, BY_HAND, &format!("-blur 0x{n} "))),
    ("Photograph with barrel distortion of, %", &[0.1, 0.3, 1.0], |n, size| photograph(size, BY_HAND, &format!("-distort Barrel 0,{},0 ", n / 100.0))),
];

/// About as straight as a phone is held.
const BY_HAND: [f64; 3] = [10.0, 5.0, 2.0];

pub fn run() -> Result<()> {
    let corpus = env::var_os("POKETS_CORPUS")
        .context("set POKETS_CORPUS to a folder with scikit-image's coffee.png in covers/")?;
    let mut bench = Bench::new()?;
    fs::copy(
        Path::new(&corpus).join("covers/coffee.png"),
        bench.path("coffee.png"),
    )?;
    if let Some(earlier) = env::var_os("POKETS_EARLIER") {
        bench.programs.insert("earlier", fs::canonicalize(earlier)?);
    }
    speed(&bench)?;
    limits(&bench)
}

fn embed(bench: &Bench, bytes: usize, layout: &str, picture: &str) -> Result<[f64; 2]> {
    fs::write(bench.path("file"), noise(bytes))?;
    let line =
        format!("pokets embed file --cover coffee.png --layout {layout} --json -fo {picture}");
    let facts: serde_json::Value = serde_json::from_str(&bench.read(&line)?)?;
    Ok(["width", "height"].map(|side| facts[side].as_f64().unwrap_or_default()))
}

fn speed(bench: &Bench) -> Result<()> {
    embed(bench, 10_240, "sturdy", "clean.gif")?;
    embed(bench, 2400, "sturdy", "small.png")?;
    embed(bench, 40_874, "hidden", "hidden.gif")?;
    bench.read("convert -size 4000x3000 tile:coffee.png -quality 90 large.jpg")?;
    for (title, line) in [
        (
            "A sturdy GIF of 10,240 bytes",
            "pokets extract clean.gif -o -",
        ),
        (
            "A sturdy PNG of 2,400 bytes",
            "pokets extract small.png -o -",
        ),
        ("A hidden GIF", "pokets extract hidden.gif -o -"),
        (
            "Nothing in 600x400 pixels",
            "! pokets extract coffee.png -o -",
        ),
        (
            "Nothing in 12 megapixels",
            "! pokets extract large.jpg -o -",
        ),
    ] {
        let earlier = line.replace("pokets", "earlier");
        let both = [("now", line), ("earlier", &earlier)];
        let builds = 1 + usize::from(bench.programs.contains_key("earlier"));
        bench.race(title, 15, &both[..builds])?;
    }
    Ok(())
}

fn limits(bench: &Bench) -> Result<()> {
    let mut sizes = Vec::new();
    for (_, bytes, layout) in SUBJECTS {
        sizes.push(embed(bench, bytes, layout, &format!("{bytes}.png"))?);
    }
    println!("\nThe worst copy that opens, as do all milder ones; + if no worse was tried\n");
    let names = SUBJECTS.map(|(name, ..)| name).join(" | ");
    println!("| Harm | {names} |\n|---|--:|--:|--:|");
    for (harm, amounts, steps) in LADDERS {
        let mut row = format!("| {harm} |");
        for ((_, bytes, _), &size) in SUBJECTS.into_iter().zip(&sizes) {
            let mut borne = 0;
            while borne < amounts.len() && opens(bench, bytes, &steps(amounts[borne], size))? {
                borne += 1;
            }
            row += &match amounts[..borne].last() {
                None => format!(" not {} |", amounts[0]),
                Some(last) if borne == amounts.len() => format!(" {last}+ |"),
                Some(last) => format!(" {last} |"),
            };
        }
        println!("{row}");
    }
    Ok(())
}

fn opens(bench: &Bench, bytes: usize, steps: &str) -> Result<bool> {
    let format = if steps.contains("-quality") {
        "jpg"
    } else {
        "ppm"
    };
    bench.read(&format!(
        "convert {bytes}.png {steps} -depth 8 {format}:copy"
    ))?;
    let opened = bench.succeeds("pokets extract copy --force -o back");
    Ok(opened && fs::read(bench.path("back"))? == noise(bytes))
}

/// A camera that is one and a half widths away and has one and a half pixels for each of the
/// picture's. It is turned to the side, up and about its own axis, and has `flaws` besides a soft
/// lens, noise and JPEG.
fn photograph([width, height]: [f64; 2], degrees: [f64; 3], flaws: &str) -> String {
    const MARGIN: f64 = 40.0;
    let turn = |[a, b]: [f64; 2], axis: usize| {
        let (sine, cosine) = degrees[axis].to_radians().sin_cos();
        [a * cosine - b * sine, a * sine + b * cosine]
    };
    let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
    let seen = corners.map(|[x, y]| {
        let [x, z] = turn([x - width / 2.0, 0.0], 0);
        let [y, z] = turn([y - height / 2.0, z], 1);
        turn(
            [x, y].map(|place| 1.5 * place / (1.0 + z / (1.5 * width))),
            2,
        )
    });
    let reach = |axis: usize| seen.iter().fold(0.0, |most, at| at[axis].abs().max(most)) + MARGIN;
    let pairs = corners
        .iter()
        .zip(seen)
        .map(|([x, y], [u, v])| format!("{x},{y},{:.2},{:.2}", u + reach(0), v + reach(1)));
    format!(
        "-colorspace Gray -virtual-pixel gray -filter point -interpolate catrom \
         -define distort:viewport={:.0}x{:.0} -distort Perspective {} {flaws}\
         -blur 0x0.8 -seed 1 -attenuate 0.15 +noise Gaussian -quality 90",
        2.0 * reach(0),
        2.0 * reach(1),
        Vec::from_iter(pairs).join(",")
    )
}
