//! Uses the archives as someone who had downloaded them would.

use std::{
    fs::{self, File},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use super::{Archive, DOS_LICENCES, LIST, PROGRAMS, licences};
use crate::{cross, rig::Machine, shell, web};

/// A domino that fills the bottom row.
const TETRIBIT_GAME: &str = "252 1  12 0 0 0 2 0 0 0 0\n";

/// Unpacks the archives of `release` outside the checkout, and runs every program in them.
pub fn all(release: &Path) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let home = scratch.path();
    ensure!(
        !home.starts_with(shell::root()),
        "the temporary folder must be outside the checkout"
    );
    for archive in Archive::ALL {
        archive.unpack(release, home)?;
        let names = match archive {
            Archive::Dos => DOS_LICENCES,
            _ => licences::FILES,
        };
        for name in names {
            let is_there = archive.folder(home).join(name).is_file();
            ensure!(is_there, "{} lacks {name}", archive.file_name());
        }
    }
    fs::write(home.join("GAME.TXT"), TETRIBIT_GAME)?;

    let [linux, windows] = [Archive::Linux, Archive::Windows].map(|archive| Host { archive, home });
    shell::step("Checking the DOS archive in DOSBox");
    let on_dos = linux.games_in_dosbox()?;
    unpic(&Archive::Dos.folder(home))?;
    shell::step("Checking the Linux archive");
    linux.check(release, &on_dos)?;
    shell::step("Checking the Windows archive under Wine");
    let result = windows.check(release, &on_dos);
    // Wine goes on writing to the folder for some seconds after its last program.
    shell::run(windows.command("wineserver").arg("--wait"))?;
    result?;
    shell::step("Checking the site in Chromium");
    web::check(&Archive::Site.folder(home))
}

/// The archive's own UNPIC.EXE must take each game out of the archive's GIF.
fn unpic(archive: &Path) -> Result<()> {
    let mut machine = Machine::new()?;
    machine.cycles = "max";
    let reader = cross::UNPIC.exe_name();
    fs::copy(archive.join(&reader), machine.d().join(reader))?;
    for game in cross::GAMES {
        let (picture, exe) = (format!("{}.GIF", game.name), game.exe_name());
        fs::copy(archive.join(&picture), machine.d().join(&picture))?;
        machine.run(&[&format!("UNPIC {picture}")])?;
        ensure!(
            fs::read(machine.d().join(&exe)).ok() == Some(fs::read(archive.join(&exe))?),
            "UNPIC did not take {exe} out of {picture}"
        );
    }
    Ok(())
}

/// What the games print for the same seed or input, on whichever system.
struct Results {
    pokets: String,
    tetribit: String,
    sprout: String,
}

/// The Linux or the Windows archive, unpacked in `home`.
struct Host<'a> {
    archive: Archive,
    home: &'a Path,
}

impl Host<'_> {
    fn games_in_dosbox(&self) -> Result<Results> {
        let run = |words: &str| self.print(&format!("pokets run --headless {words}"));
        let results = Results {
            pokets: run("POKETS/POKETS.PNG -- /DEMO /FAST /SEED 1")?,
            tetribit: run("POKETS/TETRIBIT.GIF --stdin GAME.TXT")?,
            sprout: run("POKETS/SPROUT.BMP -- /DEMO /FAST /SEED 1 /MODE 1")?,
        };
        expect("POKETS.EXE", &results.pokets, "VICTORY")?;
        expect("TETRIBIT.EXE", &results.tetribit, "Score:9.25")?;
        let built_in = run("-- /DEMO /FAST /SEED 1")?;
        expect("the built-in game", &built_in, &results.pokets)?;
        Ok(results)
    }

    fn check(&self, release: &Path, on_dos: &Results) -> Result<()> {
        for program in PROGRAMS {
            let version = self.print(&format!("{program} --version"))?;
            expect(program, &version, env!("CARGO_PKG_VERSION"))?;
        }
        shell::read(
            self.program("pokets")
                .current_dir(release)
                .args(["verify", LIST]),
        )?;
        self.print("pokets verify POKETS/POKETS.SFV")?;
        for program in cross::GAMES {
            for kind in ["PNG", "GIF", "BMP"] {
                self.extract(
                    &format!("POKETS/{}.{kind}", program.name),
                    &program.exe_name(),
                )?;
            }
        }
        for layout in ["classic", "hidden", "sturdy", "disk"] {
            self.print(&format!(
                "pokets embed POKETS/POKETS.EXE --cover POKETS/SPROUT.GIF --layout {layout} --force -o made.gif"
            ))?;
            self.extract("made.gif", "POKETS.EXE")?;
        }

        let pokets = self.print("pokets-play --demo --fast --seed 1")?;
        expect("pokets-play", &pokets, &on_dos.pokets)?;
        let game = File::open(self.home.join("GAME.TXT"))?;
        let tetribit = shell::read(self.program("tetribit").stdin(game))?;
        expect("tetribit", &tetribit, &on_dos.tetribit)?;
        // On DOS the computer judges 80 boards a move.
        let report = self.print("sprout ai --games 1 --seed 1 --budget 80 --json")?;
        let score = serde_json::from_str::<serde_json::Value>(&report)?["p10"].take();
        expect(
            "SPROUT.EXE, to agree with sprout,",
            &on_dos.sprout,
            &format!("score={score} "),
        )
    }

    /// Fails unless `picture` holds the DOS archive's `exe`.
    fn extract(&self, picture: &str, exe: &str) -> Result<()> {
        self.print(&format!("pokets extract {picture} --force -o TAKEN.EXE"))?;
        let (taken, original) = (
            self.home.join("TAKEN.EXE"),
            Archive::Dos.folder(self.home).join(exe),
        );
        ensure!(
            fs::read(&taken)? == fs::read(original)?,
            "{picture} gave other bytes than {exe}"
        );
        Ok(fs::remove_file(taken)?)
    }

    /// Runs a command line of plain words, and returns what it printed.
    fn print(&self, line: &str) -> Result<String> {
        let words: Vec<_> = line.split(' ').collect();
        let printed = shell::read(self.program(words[0]).args(&words[1..]))?;
        Ok(printed.replace('\r', ""))
    }

    fn program(&self, name: &str) -> Command {
        let path = self.archive.folder(self.home).join(name);
        match self.archive {
            Archive::Windows => {
                let mut wine = self.command("wine");
                wine.arg(path.with_extension("exe"));
                wine
            }
            _ => self.command(path),
        }
    }

    /// A command that sees none of the user's settings, records or displays.
    fn command(&self, program: impl Into<PathBuf>) -> Command {
        let mut command = Command::new(program.into());
        command.current_dir(self.home).env_clear();
        command.envs(std::env::var_os("PATH").map(|path| ("PATH", path)));
        command.env("HOME", self.home);
        // Wine's own errors show, except those of a first start with no display.
        let errors = "-all,err+all,err-winediag,err-systray,err-ole";
        command.env("WINEDEBUG", errors);
        // Or a new Wine offers to download .NET and a browser.
        command.env("WINEDLLOVERRIDES", "mscoree,mshtml=");
        command
    }
}

fn expect(who: &str, printed: &str, part: &str) -> Result<()> {
    ensure!(
        printed.contains(part),
        "{who} should print\n{part}\nbut printed\n{printed}"
    );
    Ok(())
}
