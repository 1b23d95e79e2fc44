//! The release files.

use std::{
    env, fs,
    path::{Path, PathBuf},
    sync::Mutex,
};

use anyhow::{Context, Result};
use image::imageops::FilterType::Lanczos3;
use pokets_loader::legacy::{PlainBmp, Script};
use pokets_loader::{Embed, Format, Layout, Payload, Picture};

use crate::{
    cross::{self, Program, UNPIC},
    shell,
};

/// At this size an 8-bit BMP is 65,078 bytes: long enough for the 2010 recipe
/// to copy 40,874 of them, and under the 64 KiB that it assumes.
const CLASSIC: (u32, u32) = (320, 200);

const LIST: &str = "POKETS.SFV";
/// The 2010 recipe.
const BATCH: &str = "DEBUG POKETS.BMP <TEMP.TMP\r\nREN POKETS.BMP POKETS.EXE\r\n";
const SCRIPT: &str = "RCX\r\n9FAA\r\nW 540\r\nQ\r\n";

/// Writes each game, a sturdy PNG and a classic GIF and BMP that hold it, UNPIC.EXE, the 2010 recipe
/// and POKETS.SFV, then verifies them.
pub fn write(folder: &Path) -> Result<()> {
    let mut files = Vec::new();
    for &program in cross::GAMES {
        files.extend(write_classic(program, folder)?);
        let name = format!("{}.PNG", program.name);
        fs::write(folder.join(&name), sturdy(program)?)?;
        files.push(name);
    }
    fs::write(folder.join(UNPIC.exe_name()), UNPIC.exe()?)?;
    files.push(UNPIC.exe_name());
    for (name, text) in [("POKETS.BAT", BATCH), ("TEMP.TMP", SCRIPT)] {
        fs::write(folder.join(name), text)?;
        files.push(name.into());
    }

    shell::step("Listing and verifying the checksums");
    shell::run(
        shell::pokets()?
            .current_dir(folder)
            .args(["sfv", "--force", "-o", LIST])
            .args(files),
    )?;
    let list = fs::read_to_string(folder.join(LIST))? + &recipe_note(folder)?;
    fs::write(folder.join(LIST), list)?;
    shell::run(shell::pokets()?.current_dir(folder).args(["verify", LIST]))
}

/// A folder with the release files of this build, written when a program first asks for it.
pub fn current() -> Result<PathBuf> {
    static WRITTEN: Mutex<bool> = Mutex::new(false);
    // Not dist/, which `cargo xtask dist` may be rewriting for a test.
    let program = env::current_exe()?;
    let folder = shell::target()
        .join("tmp/dist")
        .join(program.file_name().context("no name")?);
    let mut written = WRITTEN.lock().expect("no build panics");
    if !*written {
        write(&folder)?;
        *written = true;
    }
    Ok(folder)
}

/// Writes a program and the classic GIF and BMP that hold it, and returns their names.
pub fn write_classic(program: Program, folder: &Path) -> Result<[String; 3]> {
    shell::step(&format!("Building {} and its pictures", program.exe_name()));
    fs::create_dir_all(folder).with_context(|| format!("cannot create {}", folder.display()))?;
    let payload = Payload::new(&program.exe_name(), program.exe()?)?;
    let (width, height) = CLASSIC;
    let height = height - Layout::Classic.band_rows(&payload, width);
    let banner = image::open(art(program, "-banner"))?.resize_to_fill(width, height, Lanczos3);
    let cover = Picture::from_rgb(
        width,
        height,
        banner.into_rgb8().pixels().map(|pixel| pixel.0).collect(),
    )?;
    let picture = |format| {
        Embed::new(&payload)
            .cover(&cover)
            .layout(Layout::Classic)
            .file(format)
    };

    let names = ["EXE", "GIF", "BMP"].map(|extension| format!("{}.{extension}", program.name));
    fs::write(folder.join(&names[0]), payload.bytes())?;
    fs::write(folder.join(&names[1]), picture(Format::Gif)?.bytes)?;
    fs::write(folder.join(&names[2]), picture(Format::Bmp)?.bytes)?;
    Ok(names)
}

/// Refreshes what docs/ publishes of this build: the README's picture, and the EXEs' checksums.
pub fn publish() -> Result<()> {
    let root = shell::root();
    write(&root.join("dist"))?;
    fs::copy(root.join("dist/POKETS.PNG"), root.join("docs/pokets.png"))?;
    let exes = cross::SHIPPED
        .iter()
        .map(|program| format!("dist/{}", program.exe_name()));
    shell::run(
        shell::pokets()?
            .current_dir(root)
            .args(["sfv", "--force", "-o", "docs/POKETS.SFV"])
            .args(exes),
    )
}

/// A program's sturdy picture, as a PNG.
fn sturdy(program: Program) -> Result<Vec<u8>> {
    let payload = Payload::new(&program.exe_name(), program.exe()?)?;
    let cover = Picture::decode(&fs::read(art(program, ""))?)?;
    let embed = Embed::new(&payload).cover(&cover).layout(Layout::Sturdy);
    let title = match program.name {
        "TETRIBIT" => "TetriBit",
        "SPROUT" => "Sprout Crush",
        name => name,
    };
    Ok(embed.title(title).file(Format::Png)?.bytes)
}

/// A program's cover. Its `-banner` has the title drawn in, as the classic layout adds none.
fn art(program: Program, suffix: &str) -> PathBuf {
    shell::root().join(format!(
        "games/art/{}{suffix}.png",
        program.name.to_lowercase()
    ))
}

/// The recipe copies more than our program, so what it writes has another checksum. A list cannot
/// have two files of one name, and so this is a comment.
fn recipe_note(folder: &Path) -> Result<String> {
    let bmp = PlainBmp::of(&Picture::decode(&fs::read(folder.join("POKETS.BMP"))?)?)?;
    let written = bmp.cut(bmp.span_of(&Script::parse(SCRIPT.as_bytes())?))?;
    Ok(format!(
        "; POKETS.BAT turns POKETS.BMP into a POKETS.EXE of {} bytes. Check that one with:\n\
         ; pokets verify POKETS.EXE --crc32 {}\n",
        written.bytes().len(),
        written.crc32()
    ))
}
