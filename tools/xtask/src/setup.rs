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
    /// Its packages for apt, dnf, pacman and Homebrew; empty where there is none.
    pub packages: [&'static str; 4],
}

/// The DOSBox that the tests drive. Its forks draw another window, though Staging has the same name.
pub const DOSBOX: Tool = Tool {
    name: "DOSBox 0.74 (not Staging or DOSBox-X)",
    present: || {
        let version = Command::new("dosbox").arg("-version").output();
        version
            .is_ok_and(|version| String::from_utf8_lossy(&version.stdout).contains("version 0.74"))
    },
    packages: ["dosbox", "", "dosbox", ""],
};
/// Any DOSBox that `pokets run` can use.
pub const ANY_DOSBOX: Tool = Tool {
    name: "DOSBox",
    present: || {
        shell::pokets()
            .is_ok_and(|mut pokets| succeeds(pokets.args(["run", "--headless", "--", "/?"])))
    },
    packages: ["dosbox", "dosbox-staging", "dosbox", "dosbox-x"],
};
/// A display without a monitor.
pub const XVFB: Tool = Tool {
    name: "Xvfb",
    present: || on_path("Xvfb"),
    packages: ["xvfb", "xorg-x11-server-Xvfb", "xorg-server-xvfb", ""],
};
/// Presses real keys.
pub const XDOTOOL: Tool = Tool {
    name: "xdotool",
    present: || on_path("xdotool"),
    packages: ["xdotool"; 4],
};
/// What a DOSBox window with real keys needs.
pub const WINDOW: &[Tool] = &[DOSBOX, XVFB, XDOTOOL];
/// Re-saves pictures. Its `convert` is too common a name to look for.
pub const IMAGEMAGICK: Tool = Tool {
    name: "ImageMagick",
    present: || on_path("mogrify"),
    packages: ["imagemagick", "ImageMagick", "imagemagick", "imagemagick"],
};
/// Re-saves GIFs.
pub const GIFSICLE: Tool = Tool {
    name: "gifsicle",
    present: || on_path("gifsicle"),
    packages: ["gifsicle"; 4],
};
/// Re-saves pictures.
pub const NETPBM: Tool = Tool {
    name: "netpbm",
    present: || on_path("giftopnm"),
    packages: ["netpbm", "netpbm-progs", "netpbm", "netpbm"],
};
/// Re-saves pictures as WebP.
pub const WEBP: Tool = Tool {
    name: "cwebp",
    present: || on_path("cwebp"),
    packages: ["webp", "libwebp-tools", "libwebp-utils", "webp"],
};
/// Re-saves pictures. The system's Python may be hidden behind another on the path.
pub const PILLOW: Tool = Tool {
    name: "Pillow",
    present: || {
        ["python3", "/usr/bin/python3"]
            .iter()
            .any(|py| succeeds(Command::new(py).args(["-c", "import PIL"])))
    },
    packages: ["python3-pil", "python3-pillow", "python-pillow", "pillow"],
};
/// Checks and writes checksum lists.
pub const CKSFV: Tool = Tool {
    name: "cksfv",
    present: || on_path("cksfv"),
    packages: ["cksfv"; 4],
};
/// Checks and writes checksum lists.
pub const RHASH: Tool = Tool {
    name: "rhash",
    present: || on_path("rhash"),
    packages: ["rhash"; 4],
};
/// Measures peak memory.
pub const GNU_TIME: Tool = Tool {
    name: "GNU time",
    present: || succeeds(Command::new("time").arg("--version")),
    packages: ["time", "time", "time", "gnu-time"],
};
/// Takes screenshots of pages, and runs the web page's tests.
pub const CHROMIUM: Tool = Tool {
    name: "Chromium",
    present: || chromium().is_some(),
    packages: ["chromium"; 4],
};

/// The browser that `POKETS_CHROMIUM` names, or else one on the path.
pub fn chromium() -> Option<PathBuf> {
    let names = ["chromium", "chromium-browser", "google-chrome"].map(Into::into);
    let mut names = env::var_os("POKETS_CHROMIUM").into_iter().chain(names);
    names.find_map(|name| which::which(name).ok())
}

/// The install command of each package manager, in the order of [`Tool::packages`].
const MANAGERS: [&[&str]; 4] = [
    &["apt-get", "install", "-y", "--no-install-recommends"],
    &["dnf", "install", "-y"],
    &["pacman", "-S", "--needed", "--noconfirm"],
    &["brew", "install"],
];

/// Whether `program` is on the path.
pub fn on_path(program: &str) -> bool {
    which::which(program).is_ok()
}

/// Installs those of `tools` that are missing, or fails with the command that would.
pub fn require(tools: &[Tool]) -> Result<()> {
    let missing: Vec<_> = tools.iter().filter(|tool| !(tool.present)()).collect();
    if missing.is_empty() {
        return Ok(());
    }
    let names = missing
        .iter()
        .map(|tool| tool.name)
        .collect::<Vec<_>>()
        .join(", ");
    let Some(manager) = MANAGERS.iter().position(|words| on_path(words[0])) else {
        bail!("{names} must be installed and on the path; no known package manager was found");
    };
    let mut commands = install_commands(&missing, manager)?;

    let needs_sudo =
        MANAGERS[manager][0] != "brew" && shell::read(Command::new("id").arg("-u"))?.trim() != "0";
    if needs_sudo {
        commands
            .iter_mut()
            .for_each(|words| words.insert(0, "sudo"));
    }
    let line = commands
        .iter()
        .map(|words| words.join(" "))
        .collect::<Vec<_>>()
        .join(" && ");
    if needs_sudo && !succeeds(Command::new("sudo").args(["-n", "true"])) {
        bail!("missing: {names}. Run this, then try again:\n    {line}");
    }
    shell::step(&format!("Installing {names}: {line}"));
    for words in commands {
        shell::run(
            Command::new(words[0])
                .args(&words[1..])
                .env("DEBIAN_FRONTEND", "noninteractive"),
        )?;
    }
    for tool in missing {
        ensure!(
            (tool.present)(),
            "{} still does not work; install it by hand",
            tool.name
        );
    }
    Ok(())
}

/// The commands with which the manager at this place in [`MANAGERS`] installs `tools`.
fn install_commands(tools: &[&Tool], manager: usize) -> Result<Vec<Vec<&'static str>>> {
    let program = MANAGERS[manager][0];
    let unpackaged = tools
        .iter()
        .filter(|tool| tool.packages[manager].is_empty());
    let unpackaged: Vec<_> = unpackaged.map(|tool| tool.name).collect();
    ensure!(
        unpackaged.is_empty(),
        "this task needs {} on the path, which {program} does not offer. Install that by hand, or use \
         Debian or Ubuntu. `cargo xtask play` works here, and plain `cargo test` skips what it cannot run.",
        unpackaged.join(" and ")
    );
    let packages = tools.iter().map(|tool| tool.packages[manager]);
    let install = MANAGERS[manager].iter().copied().chain(packages).collect();
    Ok(match program {
        "apt-get" => vec![vec![program, "update"], install],
        _ => vec![install],
    })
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_dosbox_will_do_for_play_but_the_tests_say_what_they_need() {
        for (manager, line) in [
            (1, "dnf install -y dosbox-staging"),
            (3, "brew install dosbox-x"),
        ] {
            assert_eq!(
                install_commands(&[&ANY_DOSBOX], manager)
                    .unwrap()
                    .concat()
                    .join(" "),
                line
            );
            let refusal = install_commands(&[&GIFSICLE, &DOSBOX], manager).unwrap_err();
            assert!(
                refusal.to_string().contains("needs DOSBox 0.74"),
                "{refusal}"
            );
        }
    }
}
