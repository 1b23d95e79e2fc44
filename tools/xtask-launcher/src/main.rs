//! What `cargo xtask` starts. A newcomer waits for `play`, so that task is compiled alone and
//! unoptimised. The others get the optimised libraries that the tests and benchmarks use.

use std::process::{Command, ExitCode};
use std::{env, io, path::Path};

fn main() -> io::Result<ExitCode> {
    let is_play = env::args_os().skip(1).eq(["play"]);
    let program = if is_play { "play" } else { "xtask" };

    let mut cargo = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    // These describe this package. Build scripts that watch them would run again.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo.args(["build", "--package", "xtask", "--bin", program]);
    if is_play {
        let package =
            env::var_os("CARGO_MANIFEST_DIR").ok_or(io::Error::other("use `cargo xtask`"))?;
        cargo.args(["--package", "pokets-loader", "--bin", "pokets"]);
        cargo.args(["--no-default-features", "--config"]);
        cargo.arg(Path::new(&package).join("play.toml"));
    }
    eprintln!("==> Compiling the tools, which takes minutes only the first time");
    if !cargo.status()?.success() {
        return Ok(ExitCode::FAILURE);
    }

    let file = format!("{program}{}", env::consts::EXE_SUFFIX);
    let mut task = Command::new(env::current_exe()?.with_file_name(file));
    task.args(env::args_os().skip(1));
    // In this process's place, the task gets its signals and cannot outlive it.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut task));
    #[cfg(not(unix))]
    Ok(ExitCode::from(u8::from(!task.status()?.success())))
}
