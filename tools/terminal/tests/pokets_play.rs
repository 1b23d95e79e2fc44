//! `pokets-play` on a real pseudo-terminal.

#![cfg(unix)]

mod common;

use std::{fs, process::Command};

use common::{Terminal, program};
use pokets_games::{
    app::{App, Key},
    pokets::{Options, Session},
    screen::Screen,
    store::NoFolder,
};
use tempfile::{TempDir, tempdir};

fn start_game(home: &TempDir) -> Terminal {
    let mut terminal = Terminal::start(program("pokets-play"), &["--seed", "2"], home.path());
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
    let mut terminal = Terminal::start(program("pokets-play"), &["--seed", "2"], home.path());
    terminal.lose_at_pokets();
    terminal.press("Мудmanx\x7f\r");
    terminal.wait_for("Space: play");
    assert!(home.path().join(".local/share/pokets/TETRIS.REL").exists());
    Terminal::start(program("pokets-play"), &[], home.path()).wait_for(" 1 Мудman ");
}

#[test]
fn every_way_out_saves_the_game_and_restores_the_terminal() {
    // The second Ctrl-C is under a Russian layout, as terminals with the kitty protocol send it.
    for way in ["\x1b", "\x03", "\x1b[1089;5u", "TERM", "HUP", "INT"] {
        let home = tempdir().unwrap();
        let mut terminal = start_game(&home);
        terminal.press("← ");
        terminal.wait_for("Score             40");
        if way.starts_with(char::is_control) {
            terminal.press(way);
            let status = if way == "\x1b" { 0 } else { 130 };
            assert_eq!(terminal.finish().exit_code(), status, "{way:?}");
        } else {
            terminal.signal(way);
            assert!(terminal.finish().signal().is_some(), "{way}");
        }
        Terminal::start(program("pokets-play"), &[], home.path()).wait_for("saved game, score 40 ");
    }
}

#[test]
fn a_game_that_could_not_be_saved_is_reported_on_leaving() {
    let home = tempdir().unwrap();
    fs::write(home.path().join(".local"), "a file").unwrap();
    let mut terminal = start_game(&home);
    terminal.press("← \x03");
    terminal.finish();
    terminal.wait_for("pokets-play: not saved");
}

#[test]
#[cfg(target_os = "linux")]
fn the_language_follows_the_option_then_the_locale() {
    let home = tempdir().unwrap();
    let (english, russian) = ("Space: play", "Пробел: играть");
    for (locale, options, title) in [
        (&["LANG=ru_RU.UTF-8"][..], &[][..], russian),
        (&["LANG=en_GB.UTF-8", "LC_MESSAGES=ru_UA"], &[], russian),
        (&["LANG=ru", "LC_ALL="], &[], russian),
        (&["LANG=ru_RU.UTF-8", "LC_ALL=C"], &[], english),
        (&["LANG=tt_RU.UTF-8"], &[], english),
        (&["LANG=ru_RU.UTF-8"], &["--lang", "en"], english),
        (&[], &["--lang", "RU", "--mute"], russian),
    ] {
        let command = [locale, &[program("pokets-play")], options].concat();
        let mut terminal = Terminal::start("env", &command, home.path());
        terminal.wait_for(title);
        terminal.press("д");
        terminal.wait_for(if title == english { russian } else { english });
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
    let output = Command::new(program("pokets-play"))
        .args(arguments)
        .arg("--fast")
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), line);

    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(program("pokets-play"), &arguments, home.path());
    assert!(terminal.finish().success());
    terminal.wait_for(&line);
    assert_eq!(home.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_bad_option_or_no_terminal_is_an_error_that_says_why() {
    for (arguments, cause) in [(&["--seed", "x"][..], "--seed"), (&[], "needs a terminal")] {
        let output = Command::new(program("pokets-play"))
            .args(arguments)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause));
    }
}
