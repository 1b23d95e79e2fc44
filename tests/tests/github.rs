//! action.yml, run as a job would run it. `cargo` is a stand-in, which installs the `pokets` at hand.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs, path::PathBuf, process::Command};

use anyhow::{Context, Result};
use tempfile::TempDir;
use xtask::shell;

const CARGO: &str = r#"#!/bin/sh -e
echo "$PWD: $1 $2 $3 $4 $5" >> "$RUNNER_TEMP/installs"
mkdir -p "$6/bin"
ln -s "$POKETS_AT_HAND" "$6/bin/pokets"
"#;

struct Job(TempDir);

/// How a step ended.
struct Step {
    status: i32,
    log: String,
    summary: String,
}

impl Job {
    /// A job whose workspace has a game, its picture and a list of both.
    fn new() -> Result<Self> {
        let job = Self(tempfile::Builder::new().prefix("a job's ").tempdir()?);
        for folder in ["bin", "temp", "work/my dist"] {
            fs::create_dir_all(job.path(folder))?;
        }
        fs::write(job.path("bin/cargo"), CARGO)?;
        fs::set_permissions(job.path("bin/cargo"), PermissionsExt::from_mode(0o755))?;
        fs::write(job.path("work/my dist/GAME.DAT"), "123456789")?;
        for words in [
            "embed GAME.DAT -o game.gif",
            "sfv GAME.DAT game.gif -o GAME.SFV",
        ] {
            let mut pokets = shell::pokets()?;
            shell::read(
                pokets
                    .args(words.split(' '))
                    .current_dir(job.path("work/my dist")),
            )?;
        }
        Ok(job)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Runs the action's one step with these inputs, and the defaults for the rest.
    fn uses_the_action(&self, with: &[(&str, &str)]) -> Result<Step> {
        let action = fs::read_to_string(shell::root().join("action.yml"))?;
        let mut bash = Command::new("bash");
        for line in action.lines().filter(|line| line.contains("${{")) {
            let (variable, rest) = (line.trim().split_once(": ${{ inputs."))
                .filter(|(variable, _)| variable.starts_with("POKETS_"))
                .context("an input may only be the value of a variable")?;
            let input = rest.trim_end_matches(" }}");
            let default = || {
                let (_, rest) = action.split_once(&format!("\n  {input}:\n"))?;
                rest.lines().nth(1)?.split('"').nth(1)
            };
            let given = with.iter().find(|(name, _)| *name == input);
            bash.env(
                variable,
                given.map(|given| given.1).or_else(default).unwrap_or(""),
            );
        }
        let (_, run) = action.split_once("run: ").context("no command")?;
        let others = env::var_os("PATH").unwrap_or_default();
        let path = [self.path("bin")]
            .into_iter()
            .chain(env::split_paths(&others));
        fs::write(self.path("summary"), "")?;
        let output = bash
            .args(["--noprofile", "--norc", "-eo", "pipefail", "-c", run])
            .current_dir(self.path("work"))
            .env("PATH", env::join_paths(path)?)
            .env("POKETS_AT_HAND", shell::pokets()?.get_program())
            .env("GITHUB_ACTION_PATH", shell::root())
            .env("GITHUB_PATH", self.path("path"))
            .env("GITHUB_STEP_SUMMARY", self.path("summary"))
            .env("RUNNER_TEMP", self.path("temp"))
            .output()?;
        Ok(Step {
            status: output.status.code().context("it was killed")?,
            log: String::from_utf8([output.stdout, output.stderr].concat())?,
            summary: fs::read_to_string(self.path("summary"))?,
        })
    }

    #[track_caller]
    fn passes(&self, with: &[(&str, &str)], checks: usize) -> Result<()> {
        let Step {
            status,
            log,
            summary,
        } = self.uses_the_action(with)?;
        assert_eq!(
            (status, log.matches(": OK").count(), &*summary),
            (0, checks, ""),
            "{log}"
        );
        Ok(())
    }

    #[track_caller]
    fn fails(&self, with: &[(&str, &str)], status: i32, named: &str) -> Result<Step> {
        let step = self.uses_the_action(with)?;
        let Step { log, summary, .. } = &step;
        assert!(
            step.status == status && summary.contains(named),
            "{summary}\n{log}"
        );
        Ok(step)
    }
}

#[test]
fn the_action_installs_once_and_verifies_what_it_is_given() -> Result<()> {
    let job = Job::new()?;
    let (picture, list) = (("files", "my dist/*.gif"), ("files", "my dist/GAME.SFV"));
    job.passes(
        &[("files", "my dist/game.gif\r\n\n  my dist/GAME.SFV \n")],
        3,
    )?;
    job.passes(&[picture, ("same-as", "my dist/GAME.DAT")], 1)?;
    job.passes(&[picture, ("crc32", "CBF43926")], 1)?;
    job.passes(&[list, ("complete", "true")], 2)?;
    let both = ("files", "my dist/game.gif\nmy dist/GAME.SFV");
    job.passes(&[both, ("crc32", "CBF43926"), ("complete", "true")], 3)?;
    job.fails(&[both, ("crc32", "1")], 1, "my dist/game.gif")?;

    let installs = fs::read_to_string(job.path("temp/installs"))?;
    let root = shell::root().display();
    assert_eq!(
        installs,
        format!("{root}: install --locked --path loader --root\n")
    );
    let added = fs::read_to_string(job.path("path"))?;
    assert!(PathBuf::from(added.trim_end()).join("pokets").exists());

    job.fails(&[picture, ("crc32", "1")], 1, "my dist/game.gif")?;
    fs::write(job.path("work/my dist/EXTRA"), "")?;
    job.passes(&[list], 2)?;
    job.fails(&[list, ("complete", "true")], 1, "EXTRA")?;
    fs::write(job.path("work/my dist/GAME.DAT"), "changed")?;
    job.fails(
        &[picture, ("same-as", "my dist/GAME.DAT")],
        1,
        "my dist/game.gif",
    )?;
    job.fails(&[list], 1, "my dist/GAME.DAT")?;
    Ok(())
}

#[test]
fn a_step_that_has_checked_nothing_fails() -> Result<()> {
    let job = Job::new()?;
    job.fails(&[("files", " \n")], 2, "names no picture")?;
    job.fails(&[("files", "my dist/*.png")], 2, "my dist/*.png")?;
    let list = ("files", "my dist/GAME.SFV");
    job.fails(&[list, ("crc32", "1")], 2, "for pictures")?;
    fs::write(job.path("work/cut.gif"), "GIF89a")?;
    job.fails(&[("files", "**/*.gif")], 2, "cut.gif")?;
    job.fails(
        &[("files", "my dist/GAME.SFV"), ("complete", "yes")],
        2,
        "true or false",
    )?;
    Ok(())
}

#[test]
fn inputs_and_names_stay_text() -> Result<()> {
    let job = Job::new()?;
    for name in [
        "$(touch ran)",
        "`touch ran`",
        "\"; touch ran; '",
        "--help",
        "[a]*",
        "::error::x",
    ] {
        job.fails(&[("files", name)], 2, name)?;
        fs::copy(
            job.path("work/my dist/game.gif"),
            job.path("work").join(name),
        )?;
        job.passes(&[("files", name), ("same-as", name)], 1)?;
    }
    assert!(!job.path("work/ran").exists());

    fs::write(job.path("work/L.SFV"), "::error::<b>[x](y) 12345678\n")?;
    let Step { log, summary, .. } = job.fails(&[("files", "L.SFV")], 2, "<b>[x](y)")?;
    assert!(
        summary.lines().skip(2).all(|line| line.starts_with("    ")),
        "{summary}"
    );
    let token = log
        .lines()
        .next()
        .and_then(|line| line.strip_prefix("::stop-commands::"));
    assert!(
        log.ends_with(&format!("\n::{}::\n", token.context("commands are on")?)),
        "{log}"
    );
    Ok(())
}
