//! `pokets verify` and `pokets sfv` beside cksfv and rhash.

use std::{fs, path::Path, process::Command};

use anyhow::{Context, Result};

use super::race::{Cost, race};
use crate::{setup, shell};

const ROUNDS: usize = 15;
const SMALL_FILES: usize = 10_000;

pub fn run() -> Result<()> {
    setup::require(&[setup::CKSFV, setup::RHASH, setup::GNU_TIME])?;
    let pokets = shell::build("pokets-loader", "pokets")?;
    let pokets = pokets
        .to_str()
        .context("the checkout's path is not UTF-8")?;
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();

    // A checksum takes the same time on any bytes.
    fs::write(folder.join("large"), vec![1; 512 << 20])?;
    fs::create_dir(folder.join("small"))?;
    for number in 0..SMALL_FILES {
        fs::write(folder.join(format!("small/file{number:05}.dat")), [1; 1024])?;
    }
    println!("Checksums; medians of {ROUNDS} alternating runs, from the page cache");
    for (name, what) in [
        ("large", "one file of 512 MiB"),
        ("small", "10,000 files of 1 KiB"),
    ] {
        let list = &format!("{name}.sfv");
        shell::read(
            Command::new(pokets)
                .current_dir(folder)
                .args(["sfv", name, "-o", list]),
        )?;
        let commands = [
            vec![pokets, "verify", list],
            vec!["cksfv", "-f", list],
            vec!["rhash", "-c", list],
        ];
        print(
            &format!("check {what}"),
            ["pokets", "cksfv", "rhash"],
            race(folder, ROUNDS, commands)?,
        );
        let commands = [
            vec![pokets, "sfv", name],
            vec!["rhash", "--sfv", "-r", name],
        ];
        print(
            &format!("list {what}"),
            ["pokets", "rhash"],
            race(folder, ROUNDS, commands)?,
        );
    }
    long_lists(pokets, folder)
}

fn long_lists(pokets: &str, folder: &Path) -> Result<()> {
    let list = fs::read_to_string(folder.join("small.sfv"))?;
    fs::write(folder.join("upper.sfv"), list.to_uppercase())?;
    let commands = ["small.sfv", "upper.sfv"].map(|list| vec![pokets, "verify", list]);
    print(
        "10,000 names",
        ["exact", "in the wrong case"],
        race(folder, ROUNDS, commands)?,
    );

    fs::write(
        folder.join("million.sfv"),
        list.repeat(1_000_000 / SMALL_FILES),
    )?;
    let commands = [vec![pokets, "verify", "--json", "million.sfv"]];
    print("a million lines", ["--json"], race(folder, 1, commands)?);
    Ok(())
}

fn print<const N: usize>(what: &str, names: [&str; N], costs: [Cost; N]) {
    let results = names.iter().zip(costs);
    let results = results.map(|(name, cost)| {
        format!(
            "{name} {:.0} ms, {:.1} MB",
            cost.milliseconds, cost.megabytes
        )
    });
    println!("  {what}: {}", results.collect::<Vec<_>>().join("; "));
}
