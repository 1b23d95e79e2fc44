//! Running other programs, and writing files. `cargo xtask` shares this.

use std::{
    env,
    io::Write,
    path::Path,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};

/// Says what happens next.
pub fn step(what: &str) {
    eprintln!("==> {what}");
}

/// Runs `command` and fails if it does.
pub fn run(command: &mut Command) -> Result<()> {
    let status = command
        .status()
        .with_context(|| format!("cannot start {}", name(command)))?;
    ensure!(status.success(), "{} failed ({status})", name(command));
    Ok(())
}

/// Runs `command` and returns what it printed.
pub fn read(command: &mut Command) -> Result<String> {
    let output = command.stderr(Stdio::inherit()).output();
    let output = output.with_context(|| format!("cannot start {}", name(command)))?;
    ensure!(
        output.status.success(),
        "{} failed ({})",
        name(command),
        output.status
    );
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}

/// Whether `command` starts and succeeds. It prints nothing.
pub fn succeeds(command: &mut Command) -> bool {
    command
        .stdin(Stdio::null())
        .output()
        .is_ok_and(|output| output.status.success())
}

fn name(command: &Command) -> String {
    let program = Path::new(command.get_program())
        .file_name()
        .unwrap_or_default();
    let words: Vec<_> = [program]
        .into_iter()
        .chain(command.get_args())
        .map(|w| w.to_string_lossy())
        .collect();
    format!("`{}`", words.join(" "))
}

/// The cargo that started us, in `folder`.
pub fn cargo(folder: &Path) -> Command {
    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    cargo.current_dir(folder);
    // These describe the package that is running. Build scripts that watch them would rerun.
    for (name, _) in env::vars_os() {
        if name
            .to_str()
            .is_some_and(|n| n.starts_with("CARGO_PKG_") || n.starts_with("CARGO_MANIFEST_"))
        {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Adds a component to the Rust toolchain that serves `folder`.
pub fn add_component(folder: &Path, component: &str) -> Result<()> {
    step(&format!(
        "Installing {component}: rustup component add {component}"
    ));
    run(Command::new("rustup")
        .current_dir(folder)
        .args(["component", "add", component]))
}

/// Writes a file, and its folder if need be. Any old one stays until the new one is whole.
pub fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    pokets_loader::host::replace(path, |file| file.write_all(bytes))
        .with_context(|| format!("cannot write {}", path.display()))
}
