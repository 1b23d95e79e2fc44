//! A DOSBox that tests, screenshots and benchmarks can type into and look at.

mod display;
mod shot;

use std::{
    env, fs,
    ops::Range,
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::OnceLock,
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, anyhow, bail};
use cargo_pokets::Package;
use display::Display;
use shot::Font;
pub use shot::{PALETTE, Pixels, Shot};
use tempfile::TempDir;

/// Only a hang takes this long, even on a loaded machine.
const PATIENCE: Duration = Duration::from_secs(120);

/// A DOS program that can be put on a [`Machine`].
pub trait Program {
    /// Its file's name and contents.
    fn file(&self) -> Result<(String, Vec<u8>)>;
}

/// The rig's own need of PROBES.EXE.
struct Probes;

impl Program for Probes {
    fn file(&self) -> Result<(String, Vec<u8>)> {
        let inside = env::var_os("CARGO_MANIFEST_DIR").unwrap_or(".".into());
        let mut package = Package::find(inside.as_ref(), Some("pokets-programs"))?;
        (package.locked, package.quiet) = (true, true);
        let probes = package.program("dos-probes")?;
        Ok((probes.exe_name()?, package.build(probes)?.exe()?))
    }
}

/// A PC with a drive C: that lasts between runs, and the programs on D:.
pub struct Machine {
    folder: TempDir,
    /// DOSBox's `cycles` setting; its default speed, `fixed 3000`, unless changed.
    pub cycles: &'static str,
    /// Whether there is a drive C:.
    pub has_drive_c: bool,
    /// More sections for DOSBox's configuration.
    pub settings: &'static str,
}

impl Machine {
    /// A machine with empty drives.
    pub fn new() -> Result<Self> {
        let machine = Self {
            folder: tempfile::tempdir()?,
            cycles: "fixed 3000",
            has_drive_c: true,
            settings: "",
        };
        fs::create_dir(machine.c())?;
        fs::create_dir(machine.d())?;
        Ok(machine)
    }

    /// A machine with freshly built `programs` on D:.
    pub fn with(programs: &[impl Program]) -> Result<Self> {
        let machine = Self::new()?;
        for program in programs {
            let (name, exe) = program.file()?;
            fs::write(machine.d().join(name), exe)?;
        }
        Ok(machine)
    }

    /// The host folder behind C:.
    pub fn c(&self) -> PathBuf {
        self.folder.path().join("c")
    }

    /// The host folder behind D:, where commands run.
    pub fn d(&self) -> PathBuf {
        self.folder.path().join("d")
    }

    /// A text file on D:, without the line break at its end.
    pub fn text(&self, name: &str) -> Result<String> {
        let bytes =
            fs::read(self.d().join(name)).with_context(|| format!("DOS wrote no {name}"))?;
        Ok(String::from_utf8_lossy(&bytes).trim_end().to_owned())
    }

    /// Runs DOS `commands` to their end without a display.
    pub fn run(&self, commands: &[&str]) -> Result<()> {
        Process::spawn(self.dosbox(commands)?.env("SDL_VIDEODRIVER", "dummy"))?.wait()
    }

    /// Runs one DOS `command` and returns the timer ticks that it took. It needs PROBES.EXE.
    pub fn ticks(&self, command: &str) -> Result<u16> {
        self.run(&["PROBES TICKS > A", command, "PROBES TICKS > B"])?;
        let [before, after] = [self.text("A")?, self.text("B")?].map(|text| text.parse::<u16>());
        Ok(after?.wrapping_sub(before?))
    }

    /// Starts DOS `commands` on a display of their own. DOSBox ends when they do.
    pub fn start(&self, commands: &[&str]) -> Result<Window> {
        // First, because it can take longer than a title screen waits for a key.
        font()?;
        self.open(commands)
    }

    fn open(&self, commands: &[&str]) -> Result<Window> {
        let display = Display::start()?;
        let mut dosbox = self.dosbox(commands)?;
        let dosbox = Process::spawn(
            dosbox
                .env("SDL_VIDEODRIVER", "x11")
                .env("DISPLAY", display.name()),
        )?;
        Ok(Window { dosbox, display })
    }

    fn dosbox(&self, commands: &[&str]) -> Result<Command> {
        let config = format!(
            "[sdl]\noutput=surface\nusescancodes=false\nautolock=false\n[render]\nscaler=normal2x\n\
             [cpu]\ncore=auto\ncputype=386\ncycles={}\n[mixer]\nnosound=true\n[midi]\nmpu401=none\nmididevice=none\n\
             [dos]\nkeyboardlayout=none\n{}\n[autoexec]\n@echo off\n{}\nmount d d\nd:\n{}\nexit\n",
            self.cycles,
            self.settings,
            if self.has_drive_c { "mount c c" } else { "" },
            commands.join("\n"),
        );
        fs::write(self.folder.path().join("dosbox.conf"), config)?;
        let mut dosbox = Command::new("dosbox");
        dosbox
            .current_dir(&self.folder)
            .args(["-conf", "dosbox.conf"])
            .env("HOME", self.folder.path());
        dosbox
            .env("SDL_AUDIODRIVER", "dummy")
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        Ok(dosbox)
    }
}

/// A running DOSBox on its own display.
pub struct Window {
    dosbox: Process,
    display: Display,
}

impl Window {
    /// Taps keys, given as X names with spaces between: `Left Down space ctrl+c`.
    pub fn press(&mut self, keys: &str) -> Result<()> {
        keys.split_whitespace().try_for_each(|key| {
            self.display.xdotool(&format!("key {key}"))?;
            // Slower than the BIOS's buffer of 15 keys can fill.
            sleep(Duration::from_millis(30));
            Ok(())
        })
    }

    /// Taps `key` once a second until `text` is on the screen. This is for a screen that
    /// ignores keys at first: on a busy host, DOS's clock falls behind any wait of ours.
    pub fn press_until(&mut self, key: &str, text: &str) -> Result<Shot> {
        let found = patiently(Duration::ZERO, || {
            self.press(key)?;
            sleep(Duration::from_secs(1));
            Ok(Some(self.look()?).filter(|shot| shot.to_string().contains(text)))
        })?;
        match found {
            Some(shot) => Ok(shot),
            None => bail!("{key} never led to {text}:\n{}", self.look()?),
        }
    }

    /// Presses a key and leaves it down, or lets it go.
    pub fn hold(&mut self, key: &str, down: bool) -> Result<()> {
        self.display.xdotool(&format!(
            "{} --delay 0 {key}",
            if down { "keydown" } else { "keyup" }
        ))
    }

    /// Moves the mouse to the middle of a cell of the text screen.
    pub fn point(&mut self, column: u8, row: u8) -> Result<()> {
        // DOSBox draws a cell 8 pixels wide, but moves the pointer as if it were 9.
        let x = (usize::from(column) * 8 + 4) * 8 / 9;
        self.point_at((x, usize::from(row) * 16 + 8))
    }

    /// Moves the mouse to a pixel of the display, on which a pixel of mode 13h is two by two.
    pub fn point_at(&mut self, (x, y): (usize, usize)) -> Result<()> {
        self.display.xdotool(&format!("mousemove {x} {y}"))
    }

    /// Presses a mouse button and leaves it down, or lets it go: 1 is the left and 3 the right.
    pub fn button(&mut self, number: u8, down: bool) -> Result<()> {
        let action = if down { "mousedown" } else { "mouseup" };
        self.display.xdotool(&format!("{action} {number}"))
    }

    /// Clicks on a cell with the left button.
    pub fn click(&mut self, column: u8, row: u8) -> Result<()> {
        self.point(column, row)?;
        self.button(1, true)?;
        self.button(1, false)
    }

    /// The display as it is now.
    pub fn pixels(&self) -> Result<Pixels> {
        self.display.pixels()
    }

    /// The colours of some rows of pixels, which take far less time to get than all.
    pub fn colours(&self, rows: Range<usize>) -> Result<Vec<[u8; 3]>> {
        self.display.colours(rows)
    }

    /// The display as text.
    pub fn look(&self) -> Result<Shot> {
        Ok(Shot::read(&self.pixels()?, font()?))
    }

    /// Waits until `text` is on the screen, and fails if it never is. The rest of
    /// that shot may be half drawn, so wait for each text that matters.
    pub fn wait_for(&self, text: &str) -> Result<Shot> {
        self.wait_until(text, |shot| shot.to_string().contains(text))
    }

    /// Waits until the screen satisfies `test`; `what` names it in the error.
    pub fn wait_until(&self, what: &str, test: impl Fn(&Shot) -> bool) -> Result<Shot> {
        let look = || Ok(Some(self.look()?).filter(&test));
        match patiently(Duration::from_millis(25), look)? {
            Some(shot) => Ok(shot),
            None => bail!("the screen never showed {what}:\n{}", self.look()?),
        }
    }

    /// Waits until a pixel of the display has a colour, to the six bits of a VGA.
    pub fn wait_for_colour(&self, (x, y): (usize, usize), rgb: [u8; 3]) -> Result<()> {
        let colour = || anyhow::Ok(self.colours(y..y + 1)?[x]);
        let look =
            || Ok((colour()?.map(|level| level >> 2) == rgb.map(|level| level >> 2)).then_some(()));
        match patiently(Duration::from_millis(25), look)? {
            Some(()) => Ok(()),
            None => bail!("({x}, {y}) is {:?}, not {rgb:?}", colour()?),
        }
    }

    /// Writes the display to a PNG file.
    pub fn screenshot(&self, path: &Path) -> Result<()> {
        Ok(self.pixels()?.to_image().save(path)?)
    }

    /// Waits for the commands to end.
    pub fn finish(mut self) -> Result<()> {
        self.dosbox.wait()
    }
}

/// Repeats `attempt`, with a `pause` between, until it gives something or [`PATIENCE`] runs out.
fn patiently<T>(
    pause: Duration,
    mut attempt: impl FnMut() -> Result<Option<T>>,
) -> Result<Option<T>> {
    let deadline = Instant::now() + PATIENCE;
    loop {
        let found = attempt()?;
        if found.is_some() || Instant::now() > deadline {
            return Ok(found);
        }
        sleep(pause);
    }
}

/// DOSBox's font, learnt once from a program that shows every glyph.
fn font() -> Result<&'static Font> {
    static FONT: OnceLock<Result<Font, String>> = OnceLock::new();
    let learn = || {
        let machine = Machine::with(&[Probes])?;
        let window = machine.open(&["PROBES GLYPHS"])?;
        let look = || Ok(Font::learn(&window.pixels()?));
        patiently(Duration::from_millis(50), look)?
            .context("DOSBox never showed its font; the tests need DOSBox 0.74")?;
        // Once more, in case that frame was only half drawn.
        sleep(Duration::from_millis(200));
        look()?.context("the font vanished")
    };
    FONT.get_or_init(|| learn().map_err(|e: anyhow::Error| format!("{e:#}")))
        .as_ref()
        .map_err(|e| anyhow!("{e}"))
}

/// A child that is killed when dropped: a hung DOSBox ignores gentler signals.
struct Process(Child);

impl Process {
    fn spawn(command: &mut Command) -> Result<Self> {
        command
            .spawn()
            .map(Self)
            .with_context(|| format!("cannot start {}", command.get_program().display()))
    }

    fn wait(&mut self) -> Result<()> {
        patiently(Duration::from_millis(10), || Ok(self.0.try_wait()?))?
            .map(drop)
            .context("DOSBox did not end")
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
