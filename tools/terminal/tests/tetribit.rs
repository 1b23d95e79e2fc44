//! The `tetribit` command.

#![cfg(unix)]

mod common;

use std::{
    fs,
    io::{Read, Write},
    process::{Command, Stdio},
    thread,
};

use common::{Terminal, piped, program};
use tempfile::tempdir;

const GAME: &str = "252 1\n12 0 0 0 2 0 0 0 0\n";

#[test]
fn a_file_and_standard_input_give_the_same_transcript() {
    let folder = tempdir().unwrap();
    let file = folder.path().join("my game é.txt");
    fs::write(&file, GAME).unwrap();
    let (status, transcript, errors) = piped(program("tetribit"), &[], GAME);
    assert_eq!((status, transcript.len(), &*errors), (0, 10 * 73 + 22, ""));
    assert!(transcript.ends_with("\n\nGAME OVER!\nScore:9.25\n"));
    assert_eq!(piped(program("tetribit"), &["-"], GAME).1, transcript);
    assert_eq!(
        piped(program("tetribit"), &[file.to_str().unwrap()], "").1,
        transcript
    );
}

#[test]
fn a_bad_game_gets_its_line_and_status_2() {
    let (status, frames, errors) = piped(program("tetribit"), &[], "0\n1\n\n0");
    assert_eq!((status, frames.len()), (2, 73));
    assert_eq!(
        errors,
        "tetribit: standard input: line 4: the piece of move 1 is 0, which has no cells\n"
    );
}

#[test]
fn a_file_that_cannot_be_read_is_named_as_text() {
    for (file, message) in [
        ("no\x1b[2Jfile", r#""no\u{1b}[2Jfile": No such file"#),
        (".", r#"".": Is a directory"#),
    ] {
        let (status, _, errors) = piped(program("tetribit"), &[file], "");
        assert!(status == 2 && errors.contains(message), "{errors}");
    }
}

#[test]
fn an_endless_game_streams_until_its_reader_leaves() {
    let mut command = Command::new(program("tetribit"));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    thread::spawn(move || {
        let mut text = format!("0 {}\n", u64::MAX);
        while input.write_all(text.as_bytes()).is_ok() {
            text = "255 0 0 0 0 0 0 0 0\n".repeat(100);
        }
    });
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut vec![0; 10_000_000])
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn a_typed_game_is_answered_move_by_move() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(program("tetribit"), &[], home.path());
    terminal.press("252 2\r");
    terminal.wait_for("######..");
    terminal.press("1 0 0 0 0 0 0 0 0\r");
    terminal.wait_for("######.#");
    terminal.press("2 0 0 0 0 0 0 0 0\r");
    terminal.wait_for("Score:9.25");
    assert!(terminal.finish().success());
}

#[test]
fn watching_ends_with_the_score_or_with_the_fault() {
    let home = tempdir().unwrap();
    let file = home.path().join("game");
    for (game, last_screen, status) in [(GAME, " 9.25 ", 0), ("0 1\n1 x", "line 2: shift 1", 2)] {
        fs::write(&file, game).unwrap();
        let mut terminal = Terminal::start(
            program("tetribit"),
            &["--watch", file.to_str().unwrap()],
            home.path(),
        );
        terminal.wait_for(last_screen);
        assert!(terminal.screen().alternate_screen());
        terminal.press("q");
        assert_eq!(terminal.finish().exit_code(), status);
    }
}

#[test]
fn no_complaint_about_an_argument_quotes_its_control_codes() {
    let (sprout, word) = (program("sprout"), "a\x1b[2J\r\n\u{9b}\x07z");
    let option = format!("--{word}");
    for (game, arguments) in [
        (program("tetribit"), &[&*option][..]),
        (program("tetribit"), &["file", word]),
        (program("tetribit"), &[&format!("--watch={word}")]),
        (sprout, &[word]),
        (sprout, &["--demo", word]),
        (sprout, &["ai", "--player", word]),
    ] {
        let mut command = Command::new(game);
        // Into a pipe, clap would drop some of them along with its own colours.
        let output = command.args(arguments).env("CLICOLOR_FORCE", "1").output();
        let errors = String::from_utf8(output.unwrap().stderr).unwrap();
        assert!(
            errors.contains("a\u{fffd}[2J\u{fffd}\u{fffd}\u{fffd}\u{fffd}z"),
            "{errors:?}"
        );
        assert!(!errors.contains(['\r', '\u{9b}', '\x07']), "{errors:?}");
    }
}

#[test]
fn without_a_game_it_explains_itself_and_enter_shows_one() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(program("tetribit"), &[], home.path());
    terminal.wait_for("It is not played with keys.");
    terminal.wait_for("Press Enter to watch a built-in game");
    terminal.press("\r");
    terminal.wait_for(" of 17");
    terminal.press("↑↑↑↑");
    terminal.wait_for(" 13.83 ");
    // The Q key under a Russian layout.
    terminal.press("й");
    assert!(terminal.finish().success());
}
