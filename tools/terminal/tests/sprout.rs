//! The `sprout` command: on a terminal, through a pipe, and `sprout ai`.

#![cfg(unix)]

mod common;

use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
};

use common::{Terminal, piped, program};
use pokets_games::sprout::{Best, Game, Greedy, Mode, Player, contest};
use serde_json::Value;
use tempfile::tempdir;

/// Greedy's moves for seed 1, one a line, and the game that they make.
fn script(mode: Mode) -> (String, Game) {
    let (mut text, mut game) = (String::new(), Game::new(mode, 1));
    while let Some(swap) = Greedy.choose(game.position())
        && game.play(swap).is_some()
    {
        text += &format!("{swap}\n");
    }
    (text, game)
}

#[test]
fn keys_play_a_game_whose_record_is_there_at_the_next_start() {
    let home = tempdir().unwrap();
    let start = || {
        Terminal::start(
            program("sprout"),
            &["--seed", "1", "--steps", "1"],
            home.path(),
        )
    };
    let mut game = Game::new(Mode::Score { steps: 1 }, 1);
    let swap = Greedy.choose(game.position()).unwrap();
    let points = game.play(swap).unwrap().points;
    let score = format!("{},{:03}", points / 1000, points % 1000);
    let [from, to] = swap.cells();

    let mut terminal = start();
    terminal.wait_for("none yet");
    terminal.press(&format!("\r{}", "↑←".repeat(9)));
    terminal.press(&("↓".repeat(from.row().into()) + &"→".repeat(from.column().into())));
    terminal.press(if from.row() == to.row() {
        " →"
    } else {
        " ↓"
    });
    terminal.wait_for(&format!("Final score {score}"));
    terminal.wait_for("A new best result!");
    terminal.press("\x03");
    assert_eq!(terminal.finish().exit_code(), 130);

    let mut terminal = start();
    terminal.wait_for(&score);
    terminal.press("\x1b");
    assert!(terminal.finish().success());
}

#[test]
fn piped_moves_play_the_seeds_game_in_both_modes() {
    for (number, mode) in [("1", Mode::SCORE), ("2", Mode::RACE)] {
        let (moves, game) = script(mode);
        let position = game.position();
        let (status, output, _) = piped(
            program("sprout"),
            &["--seed", "1", "--mode", number],
            &(moves + "never read"),
        );
        let end = format!(
            "{}\n\nGAMEOVER score={} steps={}\n",
            position.board, position.score, position.steps
        );
        assert!(status == 0 && output.ends_with(&end), "{output}");
    }
}

#[test]
fn moves_as_people_save_them() {
    let play = |moves: &str| piped(program("sprout"), &["--seed", "1"], moves);
    let (clean, _) = script(Mode::Score { steps: 3 });
    assert!(play(&clean).1.ends_with(" steps=3\n") && play(&clean).1.contains("\nSTOPPED "));
    let saved = [
        format!("\u{feff}{}\x1a", clean.replace('\n', "\r\n")),
        clean.replace('\n', " \r\r"),
        clean.replace('\n', "  "),
        clean.replace(' ', "\t+0"),
        clean.trim_end().into(),
    ];
    for moves in saved {
        assert_eq!(play(&moves), play(&clean), "{moves:?}");
    }
}

#[test]
fn illegal_moves_are_free_and_bad_text_gets_status_2() {
    let play = |moves| piped(program("sprout"), &["--seed", "1"], moves);
    let (status, output, _) = play("0 0 0 1\n0 0 5 5\n9 9 9 10\n0 -1 0 0\n0 256 0 1\n");
    assert_eq!(
        (status, output.matches("\nILLEGAL not two").count()),
        (0, 4)
    );
    assert!(
        output.contains("ILLEGAL 0 0 0 1 makes no line") && output.ends_with("score=0 steps=0\n")
    );
    for (moves, cause) in [
        ("\n1 2 3\n4 5 6 7", "line 2: the second column is missing"),
        ("1 2 \nx", "line 1: the second row is missing"),
        (
            "1,2,1,3",
            "line 1: the first row is not a whole decimal number: it has ','",
        ),
        (
            "1 \x1b[2J",
            "line 1: the first column is not a whole decimal number: it has the character U+001B",
        ),
    ] {
        let (status, _, errors) = play(moves);
        assert_eq!(
            (status, errors),
            (
                2,
                format!("sprout: standard input: {cause}; a move is `row col row col`\n")
            )
        );
    }
}

#[test]
fn a_program_sees_each_board_before_it_answers() {
    let mut command = Command::new(program("sprout"));
    command
        .args(["--seed", "1"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    for swap in script(Mode::SCORE).0.lines() {
        assert_eq!(
            lines.by_ref().take_while(|line| !line.is_empty()).count(),
            12
        );
        writeln!(child.stdin.as_ref().unwrap(), "{swap}").unwrap();
    }
    assert_eq!(lines.last().unwrap(), "GAMEOVER score=64200 steps=10");
    assert!(child.wait().unwrap().success());
}

fn report(cores: &str, arguments: &str) -> Value {
    let mut command = Command::new(program("sprout"));
    command
        .env("RAYON_NUM_THREADS", cores)
        .args(["ai", "--json"]);
    let output = command.args(arguments.split(' ')).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
    let mut report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert!(report["ms_per_move"].take().as_f64().unwrap() > 0.0);
    report
}

#[test]
fn ai_results_do_not_depend_on_the_cores() {
    for player in ["random", "greedy", "best"] {
        let arguments =
            format!("--player {player} --mode 2 --games 20 --seed 4294967290 --budget 500");
        assert_eq!(report("1", &arguments), report("7", &arguments));
    }
}

#[test]
fn ai_reports_the_games_of_its_seeds() {
    let score = |seed| {
        contest::play(
            Game::new(Mode::Score { steps: 2 }, seed),
            &mut Best::default(),
            || 0,
        )
    };
    let report = report("2", "--steps 2 --games 2 --seed 7");
    assert_eq!(report["mean"], f64::from(score(7) + score(8)) / 2.0);
    assert_eq!(report["p10"], score(7).min(score(8)));
}

#[test]
fn ai_shows_progress_on_a_terminal_and_then_its_report() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(
        program("sprout"),
        &["ai", "--games", "10000000"],
        home.path(),
    );
    terminal.wait_for("/10000000 games");
    terminal.press("\x03");
    assert!(!terminal.finish().success());

    let (_, report, _) = piped(
        program("sprout"),
        &["ai", "--player", "greedy", "--games", "1"],
        "",
    );
    assert!(
        report.contains("mean                 64200 points\n"),
        "{report}"
    );
}

#[test]
fn bad_options_get_status_2() {
    for arguments in [
        "--mode 3",
        "--steps 0",
        "--target 0",
        "ai --games 0",
        "ai --player me",
    ] {
        let (status, _, errors) = piped(
            program("sprout"),
            &arguments.split(' ').collect::<Vec<_>>(),
            "",
        );
        assert!(status == 2 && errors.contains("invalid value"), "{errors}");
    }
}

#[test]
fn a_bad_option_is_quoted_without_its_control_codes() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(program("sprout"), &["--mode", "\x1b[2J"], home.path());
    terminal.wait_for("[2J' for '--mode");
    assert_eq!(terminal.finish().exit_code(), 2);
}

#[test]
fn the_mouse_drags_a_gem_wherever_the_screen_is_centred() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(
        program("sprout"),
        &["--seed", "1", "--mode", "1"],
        home.path(),
    );
    terminal.wait_for("SPROUT CRUSH");
    assert_eq!(
        terminal.screen().mouse_protocol_encoding(),
        vt100::MouseProtocolEncoding::Sgr
    );
    terminal.resize(100, 31);
    terminal.wait_for(&format!("\n{:57}SPROUT CRUSH", ""));
    // From row 0 to row 1 of column 4, as xterm reports it: press, drag, release.
    terminal.press("\x1b[<0;32;7M\x1b[<32;32;8M\x1b[<0;32;8m");
    terminal.wait_for("Score                    300");
    terminal.press("\x1b");
    terminal.wait_for("Abandon this game?");
    terminal.press("н");
    terminal.wait_for("Watch the computer race");
    terminal.press("\x1b");
    assert!(terminal.finish().success());
}
