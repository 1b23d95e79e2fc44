//! Installs the programs that a task needs and the machine lacks.

use std::{env, path::PathBuf, process::Command};

use anyhow::{Result, bail, ensure};

use crate::shell::{self, succeeds};

/// An outside program.
#[derive(Clone, Copy)]
pub struct Tool {
    /// Its name in messages.
    pub name: &'static str,
    /// Whether it is there.
    pub present: fn() -> bool,
    /// Its package on Debian and Ubuntu.
    pub package: &'static str,
}

/// The DOSBox that the tests drive. Its forks draw another window, though Staging has the same name.
pub const DOSBOX: Tool = Tool {
    name: "DOSBox 0.74 (not Staging or DOSBox-X)",
    present: || {
        let version = Command::new("dosbox").arg("-version").output();
        version
            .is_ok_and(|version| String::from_utf8_lossy(&version.stdout).contains("version 0.74"))
    },
    package: "dosbox",
};
/// Any DOSBox that `pokets run` can use.
pub const ANY_DOSBOX: Tool = Tool {
    name: "DOSBox",
    present: || {
        shell::pokets()
            .is_ok_and(|mut pokets| succeeds(pokets.args(["run", "--headless", "--", "/?"])))
    },
    package: "dosbox",
};
/// A display without a monitor.
pub const XVFB: Tool = Tool {
    name: "Xvfb",
    present: || on_path("Xvfb"),
    package: "xvfb",
};
/// Gives a command a terminal.
pub const SCRIPT: Tool = Tool {
    name: "script",
    present: || on_path("script"),
    package: "bsdutils",
};
/// Lints the shell scripts.
pub const SHELLCHECK: Tool = Tool {
    name: "ShellCheck",
    present: || on_path("shellcheck"),
    package: "shellcheck",
};
/// Presses real keys.
pub const XDOTOOL: Tool = Tool {
    name: "xdotool",
    present: || on_path("xdotool"),
    package: "xdotool",
};
/// What a DOSBox window with real keys needs.
pub const WINDOW: &[Tool] = &[DOSBOX, XVFB, XDOTOOL];
/// Re-saves pictures. Its `convert` is too common a name to look for.
pub const IMAGEMAGICK: Tool = Tool {
    name: "ImageMagick",
    present: || on_path("mogrify"),
    package: "imagemagick",
};
/// Re-saves GIFs.
pub const GIFSICLE: Tool = Tool {
    name: "gifsicle",
    present: || on_path("gifsicle"),
    package: "gifsicle",
};
/// Scans the QR code on a label.
pub const ZBAR: Tool = Tool {
    name: "zbarimg",
    present: || on_path("zbarimg"),
    package: "zbar-tools",
};
/// Re-saves pictures.
pub const NETPBM: Tool = Tool {
    name: "netpbm",
    present: || on_path("giftopnm"),
    package: "netpbm",
};
/// Re-saves pictures as WebP.
pub const WEBP: Tool = Tool {
    name: "cwebp",
    present: || on_path("cwebp"),
    package: "webp",
};
/// Re-saves pictures. The system's Python may be hidden behind another on the path.
pub const PILLOW: Tool = Tool {
    name: "Pillow",
    present: || {
        ["python3", "/usr/bin/python3"]
            .iter()
            .any(|py| succeeds(Command::new(py).args(["-c", "import PIL"])))
    },
    package: "python3-pil",
};
/// Checks and writes checksum lists.
pub const CKSFV: Tool = Tool {
    name: "cksfv",
    present: || on_path("cksfv"),
    package: "cksfv",
};
/// Checks and writes checksum lists.
pub const RHASH: Tool = Tool {
    name: "rhash",
    present: || on_path("rhash"),
    package: "rhash",
};
/// Measures peak memory.
pub const GNU_TIME: Tool = Tool {
    name: "GNU time",
    present: || succeeds(Command::new("time").arg("--version")),
    package: "time",
};
/// Takes screenshots of pages, and runs the web page's tests.
pub const CHROMIUM: Tool = Tool {
    name: "Chromium",
    present: || chromium().is_some(),
    package: "chromium",
};

/// Runs one of the web page's tests.
pub const FIREFOX: Tool = Tool {
    name: "Firefox",
    present: || firefox().is_some(),
    package: "firefox-esr",
};

/// The browser that `POKETS_FIREFOX` names, or else one on the path.
pub fn firefox() -> Option<PathBuf> {
    browser("POKETS_FIREFOX", &["firefox-esr", "firefox"])
}

/// The browser that `POKETS_CHROMIUM` names, or else one on the path.
pub fn chromium() -> Option<PathBuf> {
    browser(
        "POKETS_CHROMIUM",
        &["chromium", "chromium-browser", "google-chrome"],
    )
}

fn browser(variable: &str, names: &[&str]) -> Option<PathBuf> {
    let mut names = (env::var_os(variable).into_iter()).chain(names.iter().map(Into::into));
    names.find_map(|name| which::which(name).ok())
}

/// Whether `program` is on the path.
pub fn on_path(program: &str) -> bool {
    which::which(program).is_ok()
}

/// Installs those of `tools` that are missing with apt, or fails with what to install.
pub fn require(tools: &[Tool]) -> Result<()> {
    let missing: Vec<_> = tools.iter().filter(|tool| !(tool.present)()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = Vec::from_iter(missing.iter().map(|tool| tool.name)).join(", ");
    ensure!(
        on_path("apt-get"),
        "this task needs {names} on the path. Install that, then try again."
    );
    let is_root = shell::read(Command::new("id").arg("-u"))?.trim() == "0";
    let apt = if is_root { "apt-get" } else { "sudo apt-get" };
    let packages = Vec::from_iter(missing.iter().map(|tool| tool.package)).join(" ");
    let line = format!("{apt} update && {apt} install -y --no-install-recommends {packages}");
    ensure!(
        is_root || succeeds(Command::new("sudo").args(["-n", "true"])),
        "this task needs {names}. Run this, then try again:\n    {line}"
    );
    shell::step(&format!("Installing {names}: {line}"));
    let mut sh = Command::new("sh");
    shell::run(
        sh.args(["-c", &line])
            .env("DEBIAN_FRONTEND", "noninteractive"),
    )?;
    match missing.iter().find(|tool| !(tool.present)()) {
        Some(tool) => bail!("{} still does not work; install it by hand", tool.name),
        None => Ok(()),
    }
}

/// Adds a component of the Rust toolchain, such as clippy, if `cargo SUBCOMMAND` is missing.
pub fn require_component(subcommand: &str, component: &str) -> Result<()> {
    if succeeds(shell::cargo().args([subcommand, "--version"])) {
        return Ok(());
    }
    cargo_pokets::shell::add_component(shell::root(), component)
}

/// The source of this compiler's standard library, which the DOS build compiles.
pub fn rust_source() -> Result<PathBuf> {
    cargo_pokets::rust_source(shell::root(), &shell::target())
}
