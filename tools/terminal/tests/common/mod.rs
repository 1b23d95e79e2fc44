//! Runs a program on a real pseudo-terminal and reads its screen.

#![allow(dead_code, reason = "each test program uses a part")]

pub mod emulator;

use std::{
    io::{Read, Write},
    path::Path,
    process::Command,
    sync::{Arc, Mutex},
    thread::{self, sleep},
    time::{Duration, Instant},
};

use emulator::Emulator;
use portable_pty::{Child, CommandBuilder, ExitStatus, PtyPair, PtySize, native_pty_system};

/// Only a hang takes this long, even on a loaded machine.
pub const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pty: PtyPair,
    input: Box<dyn Write + Send>,
    emulator: Arc<Mutex<Emulator>>,
    child: Box<dyn Child + Send + Sync>,
    settings_before: String,
}

/// The path of one of our programs. It is not compiled in, because a checkout may have moved.
pub fn program(name: &str) -> &'static str {
    let path = std::env::var(format!("CARGO_BIN_EXE_{name}"));
    path.expect("cargo runs the tests").leak()
}

fn size((cols, rows): (u16, u16)) -> PtySize {
    PtySize {
        rows,
        cols,
        ..PtySize::default()
    }
}

impl Terminal {
    /// Starts `program` on 80x25, with `home` as the user's home folder.
    pub fn start(program: &str, arguments: &[&str], home: &Path) -> Self {
        let pty = native_pty_system().openpty(size((80, 25))).unwrap();
        let settings_before = format!("{:?}", pty.master.get_termios());
        let mut command = CommandBuilder::new(program);
        command.args(arguments);
        command.env("HOME", home);
        for name in [
            "XDG_DATA_HOME",
            "NO_COLOR",
            "LANGUAGE",
            "LC_ALL",
            "LC_MESSAGES",
            "LANG",
        ] {
            command.env_remove(name);
        }
        let child = pty.slave.spawn_command(command).unwrap();

        let emulator = Arc::new(Mutex::new(Emulator::new(80, 25)));
        let (mut output, screen) = (pty.master.try_clone_reader().unwrap(), emulator.clone());
        thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(len @ 1..) = output.read(&mut buffer) {
                screen.lock().unwrap().feed(&buffer[..len]);
            }
        });
        let input = pty.master.take_writer().unwrap();
        Self {
            pty,
            input,
            emulator,
            child,
            settings_before,
        }
    }

    /// Types `keys`, in which arrows stand for the cursor keys.
    pub fn press(&mut self, keys: &str) {
        let arrows = [
            ("↑", "\x1b[A"),
            ("↓", "\x1b[B"),
            ("→", "\x1b[C"),
            ("←", "\x1b[D"),
        ];
        let bytes = arrows.iter().fold(keys.to_owned(), |keys, (arrow, code)| {
            keys.replace(arrow, code)
        });
        self.input.write_all(bytes.as_bytes()).unwrap();
    }

    /// Plays POKETS from its title to the question for a name, in English.
    pub fn lose_at_pokets(&mut self) {
        self.wait_for("Space: play");
        // The other key shows that no Space is a repeat.
        self.press(&" ↓".repeat(25));
        self.wait_for("Space: go on");
        self.press(" ");
        self.wait_for("Your name");
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator.lock().unwrap().resize(columns, rows);
        self.pty.master.resize(size((columns, rows))).unwrap();
    }

    pub fn process_id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    /// Sends the program a signal, named as `kill -s` names it.
    pub fn signal(&self, name: &str) {
        let kill = format!("kill -s {name} {}", self.process_id());
        let status = Command::new("sh").args(["-c", &kill]).status().unwrap();
        assert!(status.success(), "{kill}");
    }

    pub fn screen(&self) -> vt100::Screen {
        self.emulator.lock().unwrap().screen().clone()
    }

    /// The screen as lines without trailing spaces, as the games' `Screen` displays.
    pub fn text(&self) -> String {
        self.screen()
            .rows(0, u16::MAX)
            .map(|row| format!("{}\n", row.trim_end()))
            .collect()
    }

    pub fn wait_for(&self, text: &str) {
        self.wait_until(text, |terminal| terminal.text().contains(text));
    }

    pub fn wait_until(&self, what: &str, test: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !test(self) {
            assert!(
                Instant::now() < deadline,
                "the screen never showed {what}:\n{}",
                self.text()
            );
            sleep(Duration::from_millis(10));
        }
    }

    /// Waits for the program to end, and checks that it left the terminal as it found it.
    pub fn finish(&mut self) -> ExitStatus {
        let deadline = Instant::now() + PATIENCE;
        while self.child.try_wait().unwrap().is_none() {
            assert!(
                Instant::now() < deadline,
                "the program did not end:\n{}",
                self.text()
            );
            sleep(Duration::from_millis(10));
        }
        self.wait_until_restored();
        self.child.wait().unwrap()
    }

    /// Waits until the terminal is as the program found it.
    pub fn wait_until_restored(&self) {
        self.wait_until("the first screen and its settings", |terminal| {
            let screen = terminal.screen();
            !screen.alternate_screen()
                && !screen.hide_cursor()
                && screen.bgcolor() == vt100::Color::Default
                && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
                && format!("{:?}", terminal.pty.master.get_termios()) == terminal.settings_before
        });
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}

/// Runs `program` on `input` without a terminal: its status, output and errors.
pub fn piped(program: &str, arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(input.as_bytes()).unwrap();
    std::io::Seek::rewind(&mut file).unwrap();
    let mut command = Command::new(program);
    let output = command.args(arguments).stdin(file).output().unwrap();
    let [out, errors] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.code().unwrap(), out, errors)
}
