//! The games among other programs: job control, a lost terminal, idling, and shared records.

#![cfg(unix)]

mod common;

use std::{
    fs::{self, File},
    io::Read,
    thread::sleep,
    time::{Duration, Instant},
};

use common::{PATIENCE, Terminal, emulator::Emulator, program};
use portable_pty::{CommandBuilder, PtySize, native_pty_system};
use tempfile::{TempDir, tempdir};

#[test]
fn a_game_ends_when_its_terminal_goes_away_without_a_signal() {
    for game in [program("pokets-play"), program("sprout")] {
        let home = tempdir().unwrap();
        let size = PtySize {
            rows: 25,
            ..PtySize::default()
        };
        let pty = native_pty_system().openpty(size).unwrap();
        let mut command = CommandBuilder::new(game);
        command.env("XDG_DATA_HOME", home.path());
        // Only the controlling terminal sends SIGHUP.
        command.set_controlling_tty(false);
        let mut child = pty.slave.spawn_command(command).unwrap();
        // Output that was still on its way would fail, and end the game for that reason.
        let (mut output, mut emulator) = (
            pty.master.try_clone_reader().unwrap(),
            Emulator::new(80, 25),
        );
        while emulator.screen().cursor_position() < (24, 79) {
            let mut byte = [0];
            output.read_exact(&mut byte).unwrap();
            emulator.feed(&byte);
        }
        drop((output, pty));

        let deadline = Instant::now() + PATIENCE;
        while child.try_wait().unwrap().is_none() {
            if Instant::now() > deadline {
                child.kill().unwrap();
                panic!("{game} outlived its terminal");
            }
            sleep(Duration::from_millis(10));
        }
    }
}

#[test]
fn a_suspended_game_gives_the_terminal_back_and_resumes_paused() {
    let home = tempdir().unwrap();
    let mut terminal = Terminal::start(
        program("sprout"),
        &["--demo", "--steps", "999"],
        home.path(),
    );
    terminal.wait_for("The computer is playing");
    terminal.signal("TSTP");
    terminal.wait_until_restored();
    // Again and again, since it may not have stopped yet.
    terminal.wait_until("the paused game", |terminal| {
        terminal.signal("CONT");
        terminal.text().contains("Paused")
    });
    terminal.press("\x03");
    assert_eq!(terminal.finish().exit_code(), 130);
}

#[test]
fn ctrl_z_bg_and_fg_work_in_a_shell() {
    let home = tempdir().unwrap();
    let mut shell = Terminal::start("sh", &["-i"], home.path());
    shell.press(&format!("'{}' --mode 1\r", program("sprout")));
    for resume in ["fg\r", "bg; sleep 1; fg\r"] {
        shell.wait_for("Best result");
        shell.press("\x1a");
        shell.wait_until("the shell", |shell| !shell.screen().alternate_screen());
        shell.wait_for("Stopped");
        shell.press(&format!("printf '\\033[2J'; {resume}"));
    }
    shell.wait_for("Best result");
    // Without raw mode, a key would wait for Enter.
    shell.press(" ");
    shell.wait_for("lets it go");
    shell.press("\x03");
    shell.wait_until("the shell", |shell| !shell.screen().alternate_screen());
    shell.press("exit 0\r");
    assert!(shell.finish().success());
}

#[test]
#[cfg(target_os = "linux")]
fn a_menu_does_not_wake_the_processor() {
    for (game, text) in [
        (program("pokets-play"), "Space: play"),
        (program("sprout"), "Highest score"),
    ] {
        let home = tempdir().unwrap();
        let mut terminal = Terminal::start(game, &[], home.path());
        terminal.wait_for(text);
        terminal.press("↓");
        let status = format!("/proc/{}/status", terminal.process_id());
        let switches = || {
            let status = fs::read_to_string(&status).unwrap();
            status[status.find("voluntary_ctxt").unwrap()..].to_owned()
        };
        terminal.wait_until("its menu for a second without waking", |terminal| {
            let before = switches();
            sleep(Duration::from_secs(1));
            switches() == before && terminal.text().contains(text)
        });
    }
}

#[test]
fn games_that_save_at_once_all_keep_their_records() {
    let home = tempdir().unwrap();
    let start = |target: u32, more: &[&str]| {
        let arguments = ["--seed", "1", "--target", &target.to_string()];
        Terminal::start(program("sprout"), &[&arguments, more].concat(), home.path())
    };
    // Each has a target, and so a record, of its own; any move reaches it.
    let mut games: Vec<_> = (1..=12).map(|n| start(n, &["--mode", "2"])).collect();
    for game in &mut games {
        game.wait_for("Best result");
        game.press("↑↑↑↑ ");
        game.wait_for("╔");
    }
    games.iter_mut().for_each(|game| game.press("↓ "));
    for game in &games {
        game.wait_for("A new best result!");
    }
    for target in 1..=12 {
        let menu = start(target, &[]);
        menu.wait_for("quit");
        assert_eq!(
            menu.text().matches("none yet").count(),
            1,
            "{target} was lost"
        );
    }
}

#[test]
fn a_save_waits_for_the_lock_and_keeps_what_was_saved_meanwhile() {
    let (home, elsewhere) = (tempdir().unwrap(), tempdir().unwrap());
    let folder = |home: &TempDir| home.path().join(".local/share/pokets");
    let lose_as = |name: &str, home: &TempDir| {
        let mut terminal = Terminal::start(program("pokets-play"), &["--seed", "2"], home.path());
        terminal.lose_at_pokets();
        terminal.press(name);
        terminal.wait_for(name);
        terminal
    };
    let mut first = lose_as("Boris", &elsewhere);
    first.press("\r");
    first.wait_for("Space: play");

    let mut second = lose_as("Anna", &home);
    fs::create_dir_all(folder(&home)).unwrap();
    let lock = File::create(folder(&home).join("TETRIS.LCK")).unwrap();
    lock.lock().unwrap();
    second.press("\r");
    // Time for a game that takes no lock to save; a slow machine only makes this pass too easily.
    sleep(Duration::from_millis(500));
    let table = |home| folder(home).join("TETRIS.REL");
    fs::copy(table(&elsewhere), table(&home)).unwrap();
    drop(lock);
    second.wait_until("both names", |second| {
        second.text().contains(" Boris ") && second.text().contains(" Anna ")
    });
}
