//! The release files.

use std::{fmt::Write, fs, path::Path};

use anyhow::{Context, Result};
use pokets_loader::{Format, Layout, Payload};

use crate::{
    art,
    cross::{self, Program},
    shell,
};

/// At this size an 8-bit BMP is 65,078 bytes: long enough for the 2010 recipe
/// to copy 40,874 of them, and under the 64 KiB that it assumes.
const WIDTH: u32 = 320;
const HEIGHT: u32 = 200;

/// Writes each program, a GIF and a BMP that hold it, and POKETS.SFV, then verifies them.
pub fn write(folder: &Path) -> Result<()> {
    write_only(cross::SHIPPED, folder)
}

/// The same, for some of the programs.
pub fn write_only(programs: &[Program], folder: &Path) -> Result<()> {
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let scratch = tempfile::tempdir()?;
    let cover = scratch.path().join("art.png");
    let mut list = String::from("; Check these files with: pokets verify POKETS.SFV\r\n");
    let mut pictures = Vec::new();

    for program in programs {
        let (name, exe_name) = (program.name, program.exe_name());
        shell::step(&format!("Building {exe_name} and its pictures"));
        let exe = program.exe()?;
        fs::write(folder.join(&exe_name), &exe)?;

        let data_rows = Layout::Classic.band_rows(&Payload::new(&exe_name, exe)?, WIDTH);
        let art = art::titled(name, WIDTH, HEIGHT - data_rows)?;
        fs::write(&cover, art.encode(Format::Png)?)?;
        let files = [exe_name, format!("{name}.GIF"), format!("{name}.BMP")];
        for picture in &files[1..] {
            let mut embed = shell::pokets()?;
            embed
                .current_dir(folder)
                .args(["embed", &files[0], "--layout", "classic", "--force"]);
            shell::run(embed.args(["-o", picture, "--cover"]).arg(&cover))?;
            pictures.push(picture.clone());
        }
        for file in files {
            write!(
                list,
                "{file} {:08X}\r\n",
                crc32fast::hash(&fs::read(folder.join(&file))?)
            )?;
        }
    }

    fs::write(folder.join("POKETS.SFV"), list)?;
    shell::step("Verifying the checksums");
    shell::run(
        shell::pokets()?
            .current_dir(folder)
            .args(["verify", "POKETS.SFV"])
            .args(pictures),
    )
}
