//! Times whole commands side by side.

use std::{
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result};

use crate::shell;

/// One command's medians.
#[derive(Clone, Copy)]
pub struct Cost {
    pub milliseconds: f64,
    pub megabytes: f64,
}

/// Runs the commands in turn, `rounds` times over, so that a busy moment falls on all alike.
///
/// Each runs in `folder`, with its messages discarded and no `out.*` file in its way.
pub fn race<const N: usize>(
    folder: &Path,
    rounds: usize,
    commands: [Vec<&str>; N],
) -> Result<[Cost; N]> {
    let prepare = |words: &[&str]| {
        for extension in ["gif", "png", "bin"] {
            let _ = std::fs::remove_file(folder.join("out").with_extension(extension));
        }
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .current_dir(folder)
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command
    };
    let mut costs = [Cost {
        milliseconds: 0.0,
        megabytes: 0.0,
    }; N];
    // Measuring memory first also warms the caches.
    for (cost, words) in costs.iter_mut().zip(&commands) {
        let timed = [&["time", "--format=%M", "--output=peak"], &words[..]].concat();
        let peaks = (0..3).map(|_| {
            shell::run(&mut prepare(&timed))?;
            let kibibytes: f64 = std::fs::read_to_string(folder.join("peak"))?
                .trim()
                .parse()
                .context("not GNU time")?;
            Ok(kibibytes * 1024.0 / 1e6)
        });
        cost.megabytes = median(peaks.collect::<Result<_>>()?);
    }

    let mut times = [const { Vec::new() }; N];
    for _ in 0..rounds {
        for (times, words) in times.iter_mut().zip(&commands) {
            let mut command = prepare(words);
            let start = Instant::now();
            shell::run(&mut command)?;
            times.push(start.elapsed().as_secs_f64() * 1000.0);
        }
    }
    for (cost, times) in costs.iter_mut().zip(times) {
        cost.milliseconds = median(times);
    }
    Ok(costs)
}

pub fn median(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() / 2]
}
