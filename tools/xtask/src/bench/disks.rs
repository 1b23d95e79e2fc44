//! Disks beside ImageMagick making a GIF of one, and their compression beside `xz`.

use std::{env, fs};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{Bench, noise};
use crate::shell;

const FULL: usize = 180 << 10;
const COVER: &str = "games/art/pokets.png";
const EMBED: &str = "--layout disk --cover cover.png";

pub fn run() -> Result<()> {
    let bench = &Bench::new()?;
    fs::copy(shell::root().join(COVER), bench.path("cover.png"))?;
    fs::write(bench.path("noise.bin"), noise(FULL))?;
    fs::write(bench.path("code.bin"), code(bench, 1)?)?;
    single(bench)?;
    sets(bench)?;
    compression(bench)
}

/// As much machine code as fills so many disks. It takes longer to compress than noise does.
fn code(bench: &Bench, disks: usize) -> Result<Vec<u8>> {
    let program = fs::read(&bench.programs["pokets"])?;
    let part = |length: usize| &program[(program.len() - length) / 2..][..length];
    let mut length = 2 * FULL * disks;
    for _ in 0..3 {
        fs::write(bench.path("part.bin"), part(length))?;
        length = length * disks * (FULL - 2000) / stored(bench, "part.bin")?;
    }
    Ok(part(length).to_vec())
}

/// What a file or folder takes on disks.
fn stored(bench: &Bench, source: &str) -> Result<usize> {
    let said = bench.read(&format!(
        "pokets embed {source} {EMBED} --force --json -o any.jpg"
    ))?;
    let stored = serde_json::from_str::<Value>(&said)?["stored"].as_u64();
    Ok(stored.context("no size was given")? as usize)
}

fn copy(bench: &Bench, from: &str, changes: &str, to: &str) -> Result<()> {
    bench
        .read(&format!(
            "convert {from} -sampling-factor 4:2:0 {changes} {to}"
        ))
        .map(drop)
}

fn single(bench: &Bench) -> Result<()> {
    bench.read(&format!("pokets embed noise.bin {EMBED} -o disk.jpg"))?;
    copy(bench, "disk.jpg", "-quality 80", "copy.jpg")?;
    copy(bench, "disk.jpg", "-quality 35", "worn.jpg")?;
    copy(bench, "disk.jpg", "-resize 1000 -quality 80", "shrunk.jpg")?;
    bench.read("pokets extract copy.jpg -o back.bin")?;
    ensure!(
        fs::read(bench.path("back.bin"))? == noise(FULL),
        "the file did not come back"
    );
    let lines = [
        ("convert, a GIF of the copy", "convert copy.jpg out.gif"),
        (
            "pokets embed, noise",
            &format!("pokets embed noise.bin {EMBED} -o out.jpg"),
        ),
        (
            "pokets embed, code",
            &format!("pokets embed code.bin {EMBED} -o out.jpg"),
        ),
        (
            "pokets embed, noise, to a GIF",
            &format!("pokets embed noise.bin {EMBED} -o out.gif"),
        ),
        ("pokets extract, JPEG 80", "pokets extract copy.jpg -o -"),
        ("giving up on JPEG 35", "! pokets extract worn.jpg -o -"),
        (
            "giving up on a shrunk copy",
            "! pokets extract shrunk.jpg -o -",
        ),
    ];
    bench.race("A full disk", 7, &lines).map(drop)
}

fn sets(bench: &Bench) -> Result<()> {
    let mut lines = Vec::new();
    for count in [4, 32] {
        fs::write(
            bench.path(&format!("set{count}.bin")),
            noise((count - 1) * FULL),
        )?;
        let embed = format!("pokets embed set{count}.bin {EMBED}");
        bench.read(&format!("{embed} -o set{count}.jpg"))?;
        let disks = Vec::from_iter((2..=count).map(|number| format!("set{count}-{number}.jpg")));
        lines.push((
            format!("pokets embed, {count} disks"),
            format!("{embed} -o out.jpg"),
        ));
        lines.push((
            format!("pokets extract, {count} disks less the first"),
            format!("pokets extract {} -o -", disks.join(" ")),
        ));
    }
    fs::write(bench.path("large.bin"), noise(16 << 20))?;
    lines.push((
        "refusing 16 MiB of noise".into(),
        format!("! pokets embed large.bin {EMBED} -o out.jpg"),
    ));
    let lines = Vec::from_iter(lines.iter().map(|(name, line)| (&**name, &**line)));
    bench.race("Sets", 3, &lines).map(drop)
}

/// Sets on one core and on two, which needs a machine with nothing else to do.
pub fn cores() -> Result<()> {
    let bench = &Bench::new()?;
    fs::copy(shell::root().join(COVER), bench.path("cover.png"))?;
    fs::write(bench.path("set4.bin"), noise(3 * FULL))?;
    fs::write(bench.path("set32.bin"), noise(31 * FULL))?;
    bench.read(&format!("pokets embed set32.bin {EMBED} -o set32.jpg"))?;
    fs::write(bench.path("album.bin"), code(bench, 5)?)?;
    let disks = Vec::from_iter((2..=32).map(|number| format!("set32-{number}.jpg")));
    let embed = |file| format!("embed {file} {EMBED} -o out.jpg");
    for (title, rounds, line) in [
        ("Writing 4 disks of noise", 3, embed("set4.bin")),
        ("Writing 6 disks of code", 1, embed("album.bin")),
        ("Writing 32 disks of noise", 1, embed("set32.bin")),
        (
            "Reading 31 disks",
            1,
            format!("extract {} -o -", disks.join(" ")),
        ),
    ] {
        let [one, two] = ["0", "0,1"].map(|cores| format!("taskset -c {cores} pokets {line}"));
        bench.race(title, rounds, &[("one core", &one), ("two cores", &two)])?;
    }
    Ok(())
}

/// `POKETS_GAMES` names a folder of games, each a folder with a name that has no space.
fn compression(bench: &Bench) -> Result<()> {
    let Some(games) = env::var_os("POKETS_GAMES") else {
        println!("\nSet POKETS_GAMES to a folder of games' folders, to compare with xz.");
        return Ok(());
    };
    println!("\n| Game | On disks | tar and xz -9e | Ratio |\n|---|--:|--:|--:|");
    for game in fs::read_dir(games)? {
        let (folder, name) = game.map(|game| (game.path(), game.file_name()))?;
        let folder = folder.display();
        let ours = stored(bench, &folder.to_string())?;
        bench.read(&format!(
            "tar --sort=name --mtime=@0 -cf game.tar -C {folder} ."
        ))?;
        bench.read("xz -9e --force game.tar")?;
        let theirs = fs::metadata(bench.path("game.tar.xz"))?.len();
        println!(
            "| {} | {ours} | {theirs} | {:.3} |",
            name.display(),
            ours as f64 / theirs as f64
        );
    }
    Ok(())
}
