//! The `pokets` command beside ImageMagick, netpbm, stego-lsb and blind-watermark.

mod sturdy;

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use super::race::{Cost, race};
use crate::{
    setup::{self, CHROMIUM, GNU_TIME, IMAGEMAGICK, NETPBM, Tool},
    shell::{self, succeeds},
};

const PAYLOAD: usize = 40_874;
const STEGO_LSB: &str = "stego-lsb==1.7.3";
const VENV: Tool = Tool {
    name: "Python's venv",
    present: || succeeds(Command::new("python3").args(["-c", "import venv, ensurepip"])),
    packages: ["python3-venv", "python3", "python", "python"],
};

pub fn run() -> Result<()> {
    let corpus = env::var_os("POKETS_CORPUS").context(
        "set POKETS_CORPUS to a folder with scikit-image's coffee.png and astronaut.png in covers/",
    )?;
    setup::require(&[IMAGEMAGICK, NETPBM, CHROMIUM, GNU_TIME, VENV])?;
    let scratch = tempfile::tempdir()?;
    let (pokets, stegolsb) = (
        shell::build("pokets-loader", "pokets")?,
        from_pypi(STEGO_LSB, "stegolsb")?,
    );
    // ImageMagick's own `convert` is the one beside its `mogrify`.
    let convert = which::which("mogrify")?.with_file_name("convert");
    let bench = Bench {
        folder: scratch.path(),
        pokets: &pokets.to_string_lossy(),
        stegolsb: &stegolsb.to_string_lossy(),
        convert: &convert.to_string_lossy(),
    };
    for name in ["astronaut.png", "coffee.png"] {
        fs::copy(
            Path::new(&corpus).join("covers").join(name),
            bench.folder.join(name),
        )
        .context(name)?;
    }
    fs::write(bench.folder.join("1.bin"), noise(PAYLOAD))?;
    fs::write(bench.folder.join("10.bin"), noise(10 * PAYLOAD))?;
    bench.quality()?;
    bench.speed()?;
    sturdy::run(&bench)
}

struct Bench<'a> {
    folder: &'a Path,
    pokets: &'a str,
    stegolsb: &'a str,
    convert: &'a str,
}

impl Bench<'_> {
    fn read(&self, program: &str, arguments: &str) -> Result<String> {
        shell::read(
            Command::new(program)
                .args(arguments.split(' '))
                .current_dir(self.folder),
        )
    }

    fn quality(&self) -> Result<()> {
        println!("PSNR in dB, by ImageMagick, with {PAYLOAD} random bytes\n");
        println!(
            "| Cover | pokets embed (GIF) | convert, hiding nothing (GIF) | stegolsb (24-bit PNG) |\n|---|--:|--:|--:|"
        );
        for cover in ["astronaut.png", "coffee.png"] {
            self.read(
                self.pokets,
                &format!("embed 1.bin --cover {cover} --force -o ours.gif"),
            )?;
            self.read(self.convert, &format!("{cover} plain.gif"))?;
            self.read(
                self.stegolsb,
                &format!("steglsb -h -n 1 -s 1.bin -i {cover} -o theirs.png"),
            )?;
            print!("| {cover} |");
            for picture in ["ours.gif", "plain.gif", "theirs.png"] {
                let compare =
                    format!("{cover} {picture} -metric PSNR -compare -format %[distortion] info:");
                print!(
                    " {:.1} |",
                    self.read(self.convert, &compare)?.trim().parse::<f64>()?
                );
            }
            println!();
        }
        Ok(())
    }

    fn speed(&self) -> Result<()> {
        fs::copy(self.folder.join("coffee.png"), self.folder.join("1.png"))?;
        // Tiles keep the photograph's detail, which scaling would smooth away.
        self.read(
            self.convert,
            "-size 3000x800 tile:coffee.png -depth 8 10.png",
        )?;
        for size in [1, 10] {
            self.read(
                self.pokets,
                &format!("embed {size}.bin --cover {size}.png -o {size}.gif"),
            )?;
            self.read(
                self.pokets,
                &format!("extract {size}.gif -o back{size}.bin"),
            )?;
            self.read(
                self.stegolsb,
                &format!("steglsb -h -n 1 -s {size}.bin -i {size}.png -o lsb{size}.png"),
            )?;
            let read = |prefix| fs::read(self.folder.join(format!("{prefix}{size}.bin")));
            ensure!(read("back")? == read("")?, "the payload did not come back");
        }
        println!("\nMedians on coffee.png with {PAYLOAD} bytes, and at ten times both\n");
        println!("| Command | ms | MB | ms at 10x | MB at 10x |\n|---|--:|--:|--:|--:|");
        let embed = self.contest(
            15,
            [
                (
                    "pokets embed",
                    self.pokets,
                    "embed @.bin --cover @.png -o out.gif",
                ),
                ("convert, hiding nothing", self.convert, "@.png out.gif"),
                (
                    "stegolsb, hiding",
                    self.stegolsb,
                    "steglsb -h -n 1 -s @.bin -i @.png -o out.png",
                ),
            ],
        )?;
        let extract = self.contest(
            51,
            [
                ("pokets extract", self.pokets, "extract @.gif -o -"),
                ("giftopnm, only decoding", "giftopnm", "@.gif"),
                (
                    "stegolsb, recovering",
                    self.stegolsb,
                    "steglsb -r -n 1 -i lsb@.png -o out.bin",
                ),
            ],
        )?;

        println!("\n| Ratio | Measured | Target |\n|---|--:|--:|");
        for (ours, rival, most, [small, large, rival_small, rival_large]) in [
            ("embed", "convert", 0.5, embed),
            ("extract", "giftopnm", 1.0, extract),
        ] {
            for (what, ratio, most) in [
                (
                    format!("time against {rival}"),
                    small.milliseconds / rival_small.milliseconds,
                    most,
                ),
                (
                    format!("time against {rival} at 10x"),
                    large.milliseconds / rival_large.milliseconds,
                    most,
                ),
                (
                    "time at 10x against 1x".into(),
                    large.milliseconds / small.milliseconds,
                    11.0,
                ),
                (
                    "memory at 10x against 1x".into(),
                    large.megabytes / small.megabytes,
                    11.0,
                ),
            ] {
                print_ratio(&format!("{ours}: {what}"), ratio, most);
            }
        }
        Ok(())
    }

    /// Races three commands at both sizes, for which `@` stands, and prints a row for each.
    /// Returns the small and large costs of the first two.
    fn contest(&self, rounds: usize, entrants: [(&str, &str, &str); 3]) -> Result<[Cost; 4]> {
        let arguments =
            entrants.map(|(.., arguments)| ["1", "10"].map(|size| arguments.replace('@', size)));
        let commands: [_; 6] = std::array::from_fn(|at| {
            [entrants[at / 2].1]
                .into_iter()
                .chain(arguments[at / 2][at % 2].split(' '))
                .collect()
        });
        let costs = race(self.folder, rounds, commands)?;
        for ((name, ..), [small, large]) in entrants.iter().zip(costs.as_chunks().0) {
            println!(
                "| {name} | {:.1} | {:.1} | {:.1} | {:.1} |",
                small.milliseconds, small.megabytes, large.milliseconds, large.megabytes
            );
        }
        Ok([costs[0], costs[1], costs[2], costs[3]])
    }
}

fn print_ratio(what: &str, ratio: f64, most: f64) {
    let verdict = if ratio > most { ", MISSED" } else { "" };
    println!("| {what} | {ratio:.2} | at most {most}{verdict} |");
}

/// Bytes that do not compress, the same every time.
fn noise(length: usize) -> Vec<u8> {
    let mut state = 1u64;
    let mut next = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 56) as u8
    };
    (0..length).map(|_| next()).collect()
}

/// A command of a Python package, installed on first use.
fn from_pypi(package: &str, command: &str) -> Result<PathBuf> {
    let venv = shell::target().join(command);
    let command = venv.join("bin").join(command);
    if !command.exists() {
        shell::step(&format!(
            "Installing {package} from PyPI into {}",
            venv.display()
        ));
        shell::run(Command::new("python3").args(["-m", "venv"]).arg(&venv))?;
        shell::run(Command::new(venv.join("bin/pip")).args(["install", "--quiet", package]))?;
    }
    Ok(command)
}
