//! What the end-to-end tests share.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::Result;
use pokets_games::app::Key;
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

/// A folder with the release files, built once for each test program.
pub fn dist() -> PathBuf {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    let build = || {
        let test_program = env::current_exe().expect("the test has a path");
        let folder = shell::target()
            .join("tmp/dist")
            .join(test_program.file_name().expect("and a name"));
        xtask::dist::write(&folder).expect("the release files build");
        folder
    };
    FOLDER.get_or_init(build).clone()
}

/// Copies the project's sources to a new folder.
pub fn copy_checkout(to: &Path) -> Result<()> {
    fn copy(from: &Path, to: &Path) -> Result<()> {
        fs::create_dir_all(to)?;
        for entry in fs::read_dir(from)? {
            let entry = entry?;
            let (path, name) = (entry.path(), entry.file_name());
            if path == shell::target()
                || [".git", "dist", "target"].iter().any(|made| name == *made)
            {
                continue;
            }
            match path.is_dir() {
                true => copy(&path, &to.join(name))?,
                false => _ = fs::copy(path, to.join(name))?,
            }
        }
        Ok(())
    }
    copy(shell::root(), to)
}

/// A machine with `program` on it, taken out of its release GIF as a user would.
pub fn machine_with(program: Program) -> Result<Machine> {
    let machine = Machine::with(&[xtask::cross::PROBES])?;
    let pictures = tempfile::tempdir()?;
    let [_, gif, _] = xtask::dist::write_classic(program, pictures.path())?;
    let mut extract = shell::pokets()?;
    extract.arg("extract").arg(pictures.path().join(gif));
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
