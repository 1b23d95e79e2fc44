//! `tetribit` on a million moves, beside `cat` of what it prints.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    num::NonZero,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use anyhow::{Context, Result, ensure};
use pokets_games::{
    rng::Rng,
    tetribit::{Game, Move},
};

use super::race::median;
use crate::shell;

const MOVES: u32 = 1_000_000;
const RUNS: usize = 9;
/// The course's shapes, against the right wall.
const SHAPES: [u16; 8] = [1, 3, 257, 259, 515, 769, 770, 771];

/// Where a command's output goes.
#[derive(Clone, Copy, Debug)]
enum Sink {
    Pipe,
    File,
    Null,
}

pub fn run() -> Result<()> {
    let tetribit = shell::build("pokets-terminal", "tetribit")?;
    let folder = tempfile::tempdir()?;
    let [script, transcript, copy] =
        ["script", "transcript", "copy"].map(|name| folder.path().join(name));
    write_script(&script)?;
    let mut commands = [Command::new(tetribit), Command::new("cat")];
    commands[0].arg(&script);
    commands[1].arg(&transcript);
    time(&mut commands[0], Sink::File, &transcript)?;
    let [read, printed] =
        [script.metadata()?, transcript.metadata()?].map(|file| file.len() / 1_000_000);
    println!(
        "TetriBit, {MOVES} moves, {read} MB in and {printed} MB out; medians of {RUNS} alternating runs"
    );

    for sink in [Sink::Pipe, Sink::File, Sink::Null] {
        let mut times = [Vec::new(), Vec::new()];
        for _ in 0..RUNS {
            for (command, times) in commands.iter_mut().zip(&mut times) {
                times.push(time(command, sink, &copy)?);
            }
        }
        let [ours, cat] = times.map(median);
        println!(
            "  to {sink:?}: tetribit {ours:.3} s, cat {cat:.3} s, ratio {:.2}",
            ours / cat
        );
    }
    Ok(())
}

/// Seconds until `command` has ended and its output has been taken.
fn time(command: &mut Command, sink: Sink, file: &Path) -> Result<f64> {
    command.stdout(match sink {
        Sink::Pipe => Stdio::piped(),
        Sink::File => File::create(file)?.into(),
        Sink::Null => Stdio::null(),
    });
    let start = Instant::now();
    let mut child = command
        .spawn()
        .with_context(|| format!("cannot start {command:?}"))?;
    if let Some(output) = child.stdout.take() {
        io::copy(
            &mut io::BufReader::with_capacity(1 << 16, output),
            &mut io::sink(),
        )?;
    }
    ensure!(child.wait()?.success(), "{command:?} failed");
    Ok(start.elapsed().as_secs_f64())
}

/// Random pieces with a random shift on every row, which no branch predictor
/// can learn. The game lasts because no move may cover a hole or reach the fourth row.
fn write_script(path: &Path) -> Result<()> {
    let mut script = BufWriter::new(File::create(path)?);
    writeln!(script, "0\n{MOVES}")?;
    let (mut game, mut rng) = (Game::new(0), Rng::new(1));
    for _ in 0..MOVES {
        let next = loop {
            let piece = SHAPES[rng.below(8) as usize] << rng.below(7);
            let next = Move {
                piece: NonZero::new(piece).context("a shape has no cells")?,
                shifts: [(); _].map(|()| rng.below(9) as i8 - 4),
            };
            let mut trial = game.clone();
            trial.play(&next);
            let map = trial.frames().last().map_or(0, |frame| frame.map());
            let (tall, overhanging) = (map >> 24, map >> 8 & !map);
            if tall | overhanging == 0 {
                game = trial;
                break next;
            }
        };
        write!(script, "{}", next.piece)?;
        next.shifts
            .iter()
            .try_for_each(|shift| write!(script, " {shift}"))?;
        writeln!(script)?;
    }
    Ok(script.flush()?)
}
