//! Runs actionlint on our own workflow, the manual's, and the one that `cargo pokets new` writes.

use std::{fs, path::PathBuf, process::Command};

use anyhow::{Context, Result, ensure};

use crate::{setup::on_path, shell};

const ACTIONLINT: &str = "actionlint=1.7.12";
/// The page of the manual whose first block of YAML is a whole workflow.
const GUIDE: &str = "docs/guide/github-actions.md";
const TEMPLATE: &str = "tools/cargo-pokets/template/picture.yml.in";

/// The actionlint on the path. Debian has none, so otherwise micromamba installs one.
pub fn actionlint() -> Result<PathBuf> {
    if let Ok(path) = which::which("actionlint") {
        return Ok(path);
    }
    let prefix = shell::target().join(ACTIONLINT.replace('=', "-"));
    let program = prefix.join("bin/actionlint");
    if !shell::succeeds(Command::new(&program).arg("-version")) {
        ensure!(
            on_path("micromamba"),
            "this task needs actionlint on the path, or micromamba to install it. Install either, then try again."
        );
        let place = prefix.display();
        shell::step(&format!(
            "Installing {ACTIONLINT} from conda-forge into {place}"
        ));
        let _ = fs::remove_dir_all(&prefix);
        let mut create = Command::new("micromamba");
        create.args("create --yes --quiet --no-deps --channel conda-forge --prefix".split(' '));
        shell::read(create.arg(&prefix).arg(ACTIONLINT))?;
    }
    Ok(program)
}

/// Checks the workflows, and with them their use of action.yml.
pub fn lint() -> Result<()> {
    let actionlint = actionlint()?;
    shell::step("actionlint");
    let read = |path: &str| fs::read_to_string(shell::root().join(path));
    let (guide, new) = (read(GUIDE)?, read(TEMPLATE)?.replace("@EXE@", "CAVE"));
    let shown = guide
        .split("```yaml\n")
        .nth(1)
        .and_then(|rest| rest.split("```").next());
    ensure!(
        shown.context("the guide has no workflow")? == new,
        "{GUIDE} should show the workflow of {TEMPLATE}"
    );

    // It looks for a local action from the top of a repository, where a job would have put it.
    let repository = tempfile::tempdir()?;
    let top = repository.path();
    for folder in [".git", ".github/workflows", ".pokets"] {
        fs::create_dir_all(top.join(folder))?;
    }
    for place in ["action.yml", ".pokets/action.yml"] {
        fs::write(top.join(place), read("action.yml")?)?;
    }
    let workflows = top.join(".github/workflows");
    fs::write(workflows.join("picture.yml"), new)?;
    for ours in fs::read_dir(shell::root().join(".github/workflows"))? {
        let ours = ours?;
        fs::copy(ours.path(), workflows.join(ours.file_name()))?;
    }
    // Without the helpers that only some machines have, all get the same verdict.
    shell::run(
        Command::new(actionlint)
            .args(["-shellcheck=", "-pyflakes="])
            .current_dir(top),
    )
}
