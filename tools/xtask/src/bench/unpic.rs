//! UNPIC.EXE on a slow machine, by DOS's own clock, which a busy host does not disturb.

use std::fs;

use anyhow::{Result, ensure};
use pokets_loader::{Crc32, Embed, Format, Layout, Payload, Picture};

use crate::{
    cross::{POKETS, PROBES, UNPIC},
    dist,
    rig::Machine,
    setup, shell,
};

const TICK_SECONDS: f64 = 0.054_925;

pub fn run() -> Result<()> {
    setup::require(&[setup::DOSBOX])?;
    let machine = Machine::with(&[UNPIC, PROBES])?;
    let drive = machine.d();
    dist::write_classic(POKETS, &drive)?;
    let payload = Payload::new(&POKETS.exe_name(), POKETS.exe()?)?;
    let crc32 = payload.crc32();

    let art = image::open(shell::root().join("games/art/pokets.png"))?;
    for (name, width, height) in [("SMALL.GIF", 320, 200), ("LARGE.GIF", 640, 480)] {
        let art = art.thumbnail_exact(width, height).into_rgb8();
        let cover = Picture::from_rgb(width, height, art.pixels().map(|pixel| pixel.0).collect())?;
        let embed = Embed::new(&payload).cover(&cover).layout(Layout::Hidden);
        fs::write(drive.join(name), embed.picture()?.encode(Format::Gif)?)?;
    }
    // Without its marker, the picture is like one of 2010.
    let mut old = fs::read(drive.join("POKETS.BMP"))?;
    old[1078..0x440].fill(0);
    fs::create_dir(drive.join("OLD"))?;
    fs::write(
        drive.join("OLD/POKETS.GIF"),
        Picture::decode(&old)?.encode(Format::Gif)?,
    )?;

    println!(
        "UNPIC.EXE is {} bytes. At 3,000 cycles:",
        UNPIC.exe()?.len()
    );
    let time = |what: &str, words: &str| {
        let ticks = machine.ticks(&format!("UNPIC {words} > OUT"))?;
        ensure!(machine.text("OUT")?.contains("OK"), "UNPIC {words} failed");
        println!("  {what:<42} {:>5.1} s", f64::from(ticks) * TICK_SECONDS);
        Ok(())
    };
    for (what, words) in [
        ("classic GIF, 320x200", "POKETS.GIF"),
        ("classic BMP, 320x200", "POKETS.BMP"),
        ("hidden GIF, 320x200", "SMALL.GIF"),
        ("hidden GIF, 640x480", "LARGE.GIF"),
        (
            "GIF with no marker, 320x200",
            &format!(r"OLD\POKETS.GIF {crc32}"),
        ),
    ] {
        fs::remove_file(drive.join(POKETS.exe_name()))?;
        time(&format!("POKETS.EXE, {what}"), words)?;
    }
    let megabyte = vec![7; 1 << 20];
    fs::write(
        drive.join("ONE.SFV"),
        format!("ONE {}\r\n", Crc32::of(&megabyte)),
    )?;
    fs::write(drive.join("ONE"), megabyte)?;
    time("a list with one file of 1 MiB", "ONE.SFV")
}
