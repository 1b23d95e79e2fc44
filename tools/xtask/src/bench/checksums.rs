//! `pokets verify` and `pokets sfv` beside cksfv and rhash.

use std::fs;

use anyhow::Result;

use super::Bench;
use crate::setup;

const ROUNDS: usize = 15;
const SMALL_FILES: usize = 10_000;

pub fn run() -> Result<()> {
    setup::require(&[setup::CKSFV, setup::RHASH])?;
    let bench = Bench::new()?;
    // A checksum takes the same time on any bytes.
    fs::write(bench.path("large"), vec![1; 512 << 20])?;
    fs::create_dir(bench.path("small"))?;
    for number in 0..SMALL_FILES {
        fs::write(bench.path(&format!("small/file{number:05}.dat")), [1; 1024])?;
    }
    for (name, title) in [
        ("large", "One file of 512 MiB"),
        ("small", "10,000 files of 1 KiB"),
    ] {
        bench.read(&format!("pokets sfv {name} -o {name}.sfv"))?;
        let lines = [
            ("pokets verify", &*format!("pokets verify {name}.sfv")),
            ("cksfv, checking", &format!("cksfv -f {name}.sfv")),
            ("rhash, checking", &format!("rhash -c {name}.sfv")),
            ("pokets sfv", &format!("pokets sfv {name}")),
            ("rhash, listing", &format!("rhash --sfv -r {name}")),
        ];
        bench.race(title, ROUNDS, &lines)?;
    }

    let list = fs::read_to_string(bench.path("small.sfv"))?;
    fs::write(bench.path("upper.sfv"), list.to_uppercase())?;
    fs::write(bench.path("long.sfv"), list.repeat(1_000_000 / SMALL_FILES))?;
    let lines = [
        ("10,000 names", "pokets verify small.sfv"),
        ("the same in the wrong case", "pokets verify upper.sfv"),
        ("a million lines", "pokets verify --json long.sfv"),
    ];
    bench.race("Awkward lists", 3, &lines).map(drop)
}
