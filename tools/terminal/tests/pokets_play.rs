//! `pokets-play` on a real pseudo-terminal.

#![cfg(unix)]

mod common;

use std::process::Command;

use common::Terminal;
use pokets_games::{
    app::{App, Key},
    pokets::{Options, Session},
    screen::Screen,
    store::NoFolder,
};
use tempfile::{TempDir, tempdir};

const PROGRAM: &str = env!("CARGO_BIN_EXE_pokets-play");

fn start_game(home: &TempDir) -> Terminal {
    let mut terminal = Terminal::start(PROGRAM, &["--seed", "2"], home.path());
    terminal.wait_for("Space: play");
    terminal.press(" ");
    terminal.wait_for("Pockets");
    terminal
}

#[test]
fn it_shows_the_games_own_screen_in_colour() {
    let home = tempdir().unwrap();
    let mut terminal = start_game(&home);
    terminal.press("←←←↓ ↑↑1→ \t\t\t\t\t\t\t\tp");
    let expected = |tabs| {
        let mut session = Session::new(Options::new(2), NoFolder);
        let first = [
            Key::SPACE,
            Key::LEFT,
            Key::LEFT,
            Key::LEFT,
            Key::DOWN,
            Key::SPACE,
        ];
        let second = [Key::UP, Key::UP, Key(b'1'), Key::RIGHT, Key::SPACE];
        [&first[..], &second, &vec![Key::TAB; tabs], &[Key::PAUSE]]
            .concat()
            .into_iter()
            .for_each(|key| session.key(key));
        let mut screen = Screen::new();
        session.draw(&mut screen);
        screen.to_string()
    };
    // The piece may have fallen further by itself.
    terminal.wait_until("the same screen", |terminal| {
        (8..20).any(|tabs| terminal.text() == expected(tabs))
    });
    let score = terminal.screen().cell(2, 22).unwrap().fgcolor();
    assert_eq!(score, vt100::Color::Idx(227), "yellow");
    terminal.press("\x1b");
    assert!(terminal.finish().success());
}

#[test]
fn a_record_goes_to_the_data_folder_and_is_there_at_the_next_start() {
    let home = tempdir().unwrap();
    let mut terminal = start_game(&home);
    terminal.press(&" ".repeat(20));
    terminal.wait_for("Space: go on");
    terminal.press(" Annx\x7fa\r");
    terminal.wait_for("Space: play");
    assert!(home.path().join(".local/share/pokets/TETRIS.REL").exists());
    Terminal::start(PROGRAM, &[], home.path()).wait_for(" 1 Anna ");
}

#[test]
fn ctrl_c_and_signals_restore_the_terminal() {
    let home = tempdir().unwrap();
    let mut terminal = start_game(&home);
    terminal.press("\x03");
    assert_eq!(terminal.finish().exit_code(), 130);

    for signal in ["TERM", "HUP", "INT"] {
        let mut terminal = start_game(&home);
        terminal.signal(signal);
        assert!(terminal.finish().signal().is_some(), "{signal}");
    }
}

#[test]
fn a_small_terminal_gets_a_message_and_a_paused_game() {
    let home = tempdir().unwrap();
    let mut terminal = start_game(&home);
    terminal.resize(80, 24);
    terminal.wait_for("Need 80x25, have 80x24.");
    // The keys and the new size reach the program at the same moment; it must lose neither.
    terminal.signal("STOP");
    terminal.press("   ");
    terminal.resize(100, 31);
    terminal.signal("CONT");
    terminal.wait_for("PAUSED");
    terminal.wait_for("Score              0");
    terminal.resize(30, 5);
    terminal.wait_for("have 30x5.");
    terminal.press("\x1b");
    assert!(terminal.finish().success());
}

#[test]
fn the_demo_prints_its_line_with_or_without_a_screen() {
    let mut options = Options::new(7);
    (options.demo, options.pieces) = (true, Some(9));
    let mut session = Session::new(options, NoFolder);
    session.play_out();
    let line = format!("{}\n", session.outcome());

    let arguments = ["--demo", "--seed", "7", "--pieces", "9"];
    let output = Command::new(PROGRAM)
        .args(arguments)
        .arg("--fast")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), line);

    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(PROGRAM, &arguments, home.path());
    assert!(terminal.finish().success());
    terminal.wait_for(&line);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_bad_option_or_no_terminal_is_an_error_that_says_why() {
    for (arguments, cause) in [(&["--seed", "x"][..], "--seed"), (&[], "needs a terminal")] {
        let output = Command::new(PROGRAM).args(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
