//! What the end-to-end tests share.

pub mod install;

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::Result;
use pokets_games::app::Key;
use walkdir::{DirEntry, WalkDir};
use xtask::{cross::Program, rig::Machine, setup::Tool, shell};

pub use pokets_skip::corpus;
pub use xtask::setup::WINDOW;

/// Whether `tools` are all installed. If not, the test is to return early and
/// this says so; under `cargo xtask test`, which installs them, it panics.
pub fn have(tools: &[Tool]) -> bool {
    let Some(tool) = tools.iter().find(|tool| !(tool.present)()) else {
        return true;
    };
    pokets_skip::missing(tool.name);
    false
}

/// A folder with the release files.
pub fn dist() -> PathBuf {
    xtask::dist::current().expect("the release files build")
}

/// The files of the checkout at `root`, without what is built or fetched.
pub fn sources(root: &Path) -> Result<Vec<PathBuf>> {
    const MADE: [&str; 6] = [
        ".git",
        "artifacts",
        "corpus",
        "dist",
        "node_modules",
        "target",
    ];
    let is_made = |entry: &DirEntry| {
        entry.path() == shell::target() || MADE.iter().any(|made| entry.file_name() == *made)
    };
    let mut files = Vec::new();
    for entry in WalkDir::new(root)
        .min_depth(1)
        .into_iter()
        .filter_entry(|entry| !is_made(entry))
    {
        files.extend(Some(entry?.into_path()).filter(|path| path.is_file()));
    }
    Ok(files)
}

/// Copies the project's sources to a new folder.
pub fn copy_checkout(to: &Path) -> Result<()> {
    for file in sources(shell::root())? {
        let copy = to.join(file.strip_prefix(shell::root())?);
        fs::create_dir_all(copy.with_file_name(""))?;
        fs::copy(file, copy)?;
    }
    Ok(())
}

/// A machine with `program` on it, taken out of its release GIF as a user would.
pub fn machine_with(program: Program) -> Result<Machine> {
    let machine = Machine::with(&[xtask::cross::PROBES])?;
    let mut extract = shell::pokets()?;
    extract
        .arg("extract")
        .arg(dist().join(format!("{}.GIF", program.name)));
    shell::run(extract.arg("-o").arg(machine.d().join(program.exe_name())))?;
    Ok(machine)
}

/// The key that a game on the host gets for one that the rig presses by this X name.
pub fn host_key(name: &str) -> Key {
    match name {
        "Left" => Key::LEFT,
        "Right" => Key::RIGHT,
        "Up" => Key::UP,
        // With Num Lock off, the keypad's arrows have other codes than the grey ones.
        "Down" | "KP_Down" => Key::DOWN,
        "Tab" => Key::TAB,
        "space" => Key::SPACE,
        "Return" => Key::ENTER,
        "Escape" => Key::ESC,
        "Pause" => Key::PAUSE,
        _ => Key(name.as_bytes()[0]),
    }
}

/// A DOS command that writes the last errorlevel to the file `LEVEL`, for levels 0, 1, 2, 101 and 130.
pub const SAVE_ERRORLEVEL: &str = "set L=0
if errorlevel 1 set L=1
if errorlevel 2 set L=2
if errorlevel 3 set L=other
if errorlevel 101 if not errorlevel 102 set L=101
if errorlevel 130 if not errorlevel 131 set L=130
echo %L%>LEVEL";
