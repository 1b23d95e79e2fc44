//! Runs whole commands in a scratch folder, and times them side by side.

use std::{
    collections::BTreeMap,
    fs,
    path::PathBuf,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::{setup, shell};

/// One command's medians.
#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
}

/// A scratch folder and a release build of `pokets`. Command lines are split at their spaces.
pub struct Bench {
    folder: TempDir,
    /// Where a line's first word leads, if not to the path.
    pub programs: BTreeMap<&'static str, PathBuf>,
}

impl Bench {
    pub fn new() -> Result<Self> {
        setup::require(&[setup::GNU_TIME, setup::IMAGEMAGICK])?;
        let programs = [
            ("pokets", shell::build("pokets-loader", "pokets")?),
            // ImageMagick's own `convert` is the one beside its `mogrify`.
            (
                "convert",
                which::which("mogrify")?.with_file_name("convert"),
            ),
        ];
        Ok(Self {
            folder: tempfile::tempdir()?,
            programs: programs.into(),
        })
    }

    /// A file of the scratch folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Runs `line`, and returns what it printed.
    pub fn read(&self, line: &str) -> Result<String> {
        shell::read(&mut self.command(line))
    }

    /// Runs `line` in silence, and says whether it succeeded.
    pub fn succeeds(&self, line: &str) -> bool {
        shell::succeeds(&mut self.command(line))
    }

    /// Runs the named lines in turn, `rounds` times over, so that a busy moment falls on all alike.
    /// It prints a table in which each time is also divided by the first.
    ///
    /// A line that starts with `! ` must fail. No run finds a file `out*` in its way.
    pub fn race(&self, title: &str, rounds: usize, lines: &[(&str, &str)]) -> Result<Vec<Cost>> {
        // Measuring memory first also warms the caches.
        let mut peaks = Vec::new();
        for (_, line) in lines {
            self.seconds("time --quiet --format=%M --output=peak ", line)?;
            let peak = fs::read_to_string(self.path("peak"))?;
            peaks.push(peak.trim().parse::<f64>().context("not GNU time")? * 1024.0);
        }
        let mut times = vec![Vec::new(); lines.len()];
        for _ in 0..rounds {
            for (times, (_, line)) in times.iter_mut().zip(lines) {
                times.push(self.seconds("", line)?);
            }
        }
        let costs = Vec::from_iter(times.into_iter().zip(peaks).map(|(times, peak)| Cost {
            milliseconds: median(times) * 1e3,
            megabytes: peak / 1e6,
        }));

        println!("\n{title}; medians of {rounds} runs\n");
        println!("| Command | ms | Against the first | MB |\n|---|--:|--:|--:|");
        for ((name, _), cost) in lines.iter().zip(&costs) {
            let (time, memory) = (cost.milliseconds, cost.megabytes);
            let ratio = time / costs[0].milliseconds;
            println!("| {name} | {time:.1} | {ratio:.2} | {memory:.1} |");
        }
        Ok(costs)
    }

    fn seconds(&self, prefix: &str, line: &str) -> Result<f64> {
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            if entry.file_name().as_encoded_bytes().starts_with(b"out") {
                fs::remove_file(entry.path())?;
            }
        }
        let words = line.trim_start_matches("! ");
        let mut command = self.command(&format!("{prefix}{words}"));
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let start = Instant::now();
        let status = command.status().with_context(|| line.to_owned())?;
        ensure!(status.success() == (words == line), "`{line}`: {status}");
        Ok(start.elapsed().as_secs_f64())
    }

    fn command(&self, line: &str) -> Command {
        let mut words: Vec<PathBuf> = line.split(' ').map(PathBuf::from).collect();
        // Only the first such word is a program: `pokets convert` is ours.
        let mut known = line
            .split(' ')
            .map(|word| self.programs.get(word))
            .enumerate();
        if let Some((place, Some(path))) = known.find(|(_, path)| path.is_some()) {
            words[place] = path.clone();
        }
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).current_dir(&self.folder);
        command
    }
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}

/// Bytes that do not compress, the same every time.
pub fn noise(length: usize) -> Vec<u8> {
    let mut state = 1u64;
    let mut next = || {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 56) as u8
    };
    (0..length).map(|_| next()).collect()
}
