//! A game as lines of text: moves in, boards out.

use std::io::{self, BufWriter, Write};

use pokets_games::input::Input;
use pokets_games::sprout::{Game, Mode, Script, Settings};
use pokets_terminal::with_input;

pub fn run(settings: &Settings) -> io::Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
    let mut game = Game::new(settings.chosen_mode(), settings.seed);
    match game.position().mode {
        Mode::Score { steps } => writeln!(output, "MODE 1 steps={steps} seed={}", settings.seed),
        Mode::Race { target } => writeln!(output, "MODE 2 target={target} seed={}", settings.seed),
    }?;
    writeln!(output, "{}\n", game.position().board)?;

    let played = with_input(io::stdin(), |input| {
        play(&mut game, Script::new(input), &mut output)
    });
    played.map_err(bad_input)??;

    let position = game.position();
    let ending = if position.is_over() {
        "GAMEOVER"
    } else {
        "STOPPED"
    };
    writeln!(
        output,
        "{ending} score={} steps={}",
        position.score, position.steps
    )?;
    output.flush()
}

fn play(
    game: &mut Game,
    mut script: Script<impl Input>,
    output: &mut impl Write,
) -> io::Result<()> {
    while !game.position().is_over() {
        // The writer may be a program that waits for the board.
        output.flush()?;
        let Some(swap) = script.next().transpose().map_err(bad_input)? else {
            break;
        };
        match swap.map(|swap| (swap, game.play(swap))) {
            None => write!(
                output,
                "ILLEGAL not two neighbouring cells of rows and columns 0 to 9"
            ),
            Some((swap, None)) => write!(output, "ILLEGAL {swap} makes no line and fires nothing"),
            Some((swap, Some(outcome))) => write!(
                output,
                "MOVE {swap} points={} waves={} score={} steps={}{}",
                outcome.points,
                outcome.waves,
                game.position().score,
                game.position().steps,
                if outcome.redrawn { " redrawn" } else { "" },
            ),
        }?;
        writeln!(output, "\n{}\n", game.position().board)?;
    }
    Ok(())
}

fn bad_input(error: impl std::error::Error) -> io::Error {
    io::Error::other(format!("standard input: {error}"))
}
