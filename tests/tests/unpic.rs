//! UNPIC.EXE in DOSBox. `unpic/tests` runs its logic on many more pictures.

use std::{fs, path::Path, process::Command};

use anyhow::Result;
use pokets_loader::{Crc32, Embed, Format, Layout, Payload, Picture};
use pokets_tests::{SAVE_ERRORLEVEL, WINDOW, dist, have};
use xtask::{
    cross::{POKETS, PROBES, UNPIC},
    rig::Machine,
    setup::{DOSBOX, GIFSICLE, IMAGEMAGICK},
    shell,
};

fn machine() -> Result<Machine> {
    let mut machine = Machine::with(&[UNPIC, PROBES])?;
    machine.cycles = "max";
    Ok(machine)
}

/// Runs `command` in the root of C:, and returns its errorlevel.
fn run_on_c(machine: &Machine, command: &str) -> Result<String> {
    let command = format!(r"D:\{command}");
    machine.run(&["c:", &command, "d:", SAVE_ERRORLEVEL])?;
    machine.text("LEVEL")
}

fn names(folder: &Path) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        names.push(entry?.file_name().to_string_lossy().into_owned());
    }
    names.sort();
    Ok(names)
}

fn picture(layout: Layout, name: &str, bytes: &[u8], side: u32) -> Result<Picture> {
    let shade = |pixel: u32| [pixel % side, pixel / side, 99].map(|shade| shade as u8);
    let cover = Picture::from_rgb(side, side, (0..side * side).map(shade).collect())?;
    let payload = Payload::new(name, bytes.into())?;
    Ok(Embed::new(&payload)
        .cover(&cover)
        .layout(layout)
        .picture()?)
}

fn fixture(name: &str) -> Result<Vec<u8>> {
    Ok(fs::read(
        shell::root().join("loader/tests/fixtures").join(name),
    )?)
}

#[test]
fn it_takes_the_game_out_of_the_release_and_checks_the_list() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = machine()?;
    fs::create_dir(machine.d().join("DIST"))?;
    for name in names(&dist())? {
        fs::copy(dist().join(&name), machine.d().join("DIST").join(name))?;
    }
    let exe = POKETS.exe()?;
    assert_eq!(
        run_on_c(&machine, r"UNPIC D:\DIST\POKETS.GIF > D:\OUT")?,
        "0"
    );
    let said = format!(
        "Wrote POKETS.EXE: {} bytes, CRC32 {} OK",
        exe.len(),
        Crc32::of(&exe)
    );
    assert_eq!(machine.text("OUT")?, said);
    assert!(fs::read(machine.c().join("POKETS.EXE"))? == exe);
    assert_eq!(names(&machine.c())?, ["POKETS.EXE"]);

    // A sturdy picture takes long to sum, and proves no more than the others.
    let list = machine.text("DIST/POKETS.SFV")?;
    let lines = Vec::from_iter(list.lines().filter(|line| !line.contains(".PNG")));
    fs::write(machine.d().join("DIST/POKETS.SFV"), lines.join("\n"))?;
    let check = r"UNPIC D:\DIST\POKETS.SFV > D:\OUT";
    assert_eq!(run_on_c(&machine, check)?, "0");
    assert_eq!(machine.text("OUT")?.matches(": OK").count(), 12);
    fs::write(machine.d().join("DIST/SPROUT.GIF"), "changed")?;
    assert_eq!(run_on_c(&machine, check)?, "1");
    assert!(machine.text("OUT")?.contains("SPROUT.GIF: FAILED"));
    // A device would pass for an empty file, or wait for keys.
    fs::write(machine.d().join("DIST/POKETS.SFV"), "CON 00000000")?;
    assert_eq!(run_on_c(&machine, check)?, "2");
    Ok(())
}

#[test]
fn it_reads_what_other_programs_have_saved_within_its_stack() -> Result<()> {
    if !have(&[DOSBOX, IMAGEMAGICK, GIFSICLE]) {
        return Ok(());
    }
    let (machine, exe) = (machine()?, POKETS.plain_exe()?);
    // Unpacking would leave its own marks in the paint.
    fs::write(machine.d().join("UNPIC.EXE"), UNPIC.plain_exe()?)?;
    let tool = |line: &str| {
        let words = Vec::from_iter(line.split(' '));
        shell::run(
            Command::new(words[0])
                .args(&words[1..])
                .current_dir(machine.d()),
        )
    };
    for (layout, stem) in [(Layout::Classic, "C"), (Layout::Hidden, "H")] {
        let gif = picture(layout, "game.exe", &exe, 250)?.encode(Format::Gif)?;
        fs::write(machine.d().join(format!("{stem}.GIF")), gif)?;
        tool(&format!(
            "gifsicle --interlace -O2 {stem}.GIF -o {stem}I.GIF"
        ))?;
        tool(&format!(
            "mogrify -type Palette -compress RLE -format BMP {stem}.GIF"
        ))?;
    }
    // With its marker painted over, it is a picture like those of 2010.
    let mut old = picture(Layout::Classic, "", &exe, 200)?.encode(Format::Bmp)?;
    old[1078..0x440].fill(0);
    fs::write(
        machine.d().join("GAME.GIF"),
        Picture::decode(&old)?.encode(Format::Gif)?,
    )?;
    let unmarked = format!("GAME.GIF {}", Crc32::of(&exe));

    let measure = format!("PROBES STACK {} > DEPTH", UNPIC.symbol("__stack_limit")?);
    for words in ["CI.GIF", "C.BMP", "HI.GIF", "H.BMP", &unmarked] {
        machine.run(&["PROBES PAINT", &format!("UNPIC {words}"), &measure])?;
        assert!(fs::read(machine.d().join("GAME.EXE"))? == exe, "{words}");
        fs::remove_file(machine.d().join("GAME.EXE"))?;
        let depth: u64 = machine.text("DEPTH")?.parse()?;
        println!("{words}: {depth} bytes of stack");
        // The rest is for interrupts.
        assert!(
            (4000..UNPIC.symbol("__stack_size")? - 1500).contains(&depth),
            "{words}: {depth}"
        );
    }
    Ok(())
}

#[test]
fn the_picture_and_its_file_may_be_larger_than_memory() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let (machine, bytes) = (machine()?, POKETS.exe()?[..9001].repeat(80));
    for (layout, format) in [
        (Layout::Classic, Format::Bmp),
        (Layout::Hidden, Format::Gif),
    ] {
        let file = picture(layout, "a long name.data", &bytes, 256)?.encode(format)?;
        fs::write(machine.d().join("LARGE"), file)?;
        assert_eq!(run_on_c(&machine, r"UNPIC D:\LARGE")?, "0");
        assert!(
            fs::read(machine.c().join("ALONGNAM.DAT"))? == bytes,
            "{layout}"
        );
        fs::remove_file(machine.c().join("ALONGNAM.DAT"))?;
    }
    Ok(())
}

#[test]
fn it_replaces_nothing_unasked_and_leaves_nothing_behind() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = machine()?;
    let gif = fixture("hidden-v1-sparse-deflated.gif")?;
    let mut damaged = picture(Layout::Classic, "HELLO.TXT", b"hello", 16)?.encode(Format::Bmp)?;
    damaged[0x440] ^= 1;
    for (name, bytes) in [
        ("P.GIF", &gif[..]),
        ("CUT.GIF", &gif[..gif.len() / 2]),
        ("BAD.BMP", &damaged),
        ("YES", b"y\r\n"),
        ("NO", b"n\r\n"),
    ] {
        fs::write(machine.d().join(name), bytes)?;
    }
    let own = ["HELLO.TXT", "TEMP0.$$$"];
    for name in own {
        fs::write(machine.c().join(name), "mine")?;
    }
    for (words, errorlevel) in [
        (r"D:\BAD.BMP < D:\YES", "1"),
        (r"D:\CUT.GIF < D:\YES", "2"),
        (r"D:\P.GIF < D:\NO", "2"),
        (r"D:\P.GIF < D:\YES", "0"),
    ] {
        assert_eq!(fs::read(machine.c().join("HELLO.TXT"))?, b"mine");
        assert_eq!(
            run_on_c(&machine, &format!("UNPIC {words}"))?,
            errorlevel,
            "{words}"
        );
        assert_eq!(names(&machine.c())?, own);
    }
    let text = b"Hello from version 1.\n".repeat(50);
    assert_eq!(fs::read(machine.c().join("HELLO.TXT"))?, text);
    assert_eq!(fs::read(machine.c().join("TEMP0.$$$"))?, b"mine");
    Ok(())
}

#[test]
fn it_shows_progress_and_ctrl_c_leaves_nothing_behind() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let mut machine = machine()?;
    // This takes minutes, so the keys cannot come too late.
    machine.cycles = "fixed 500";
    fs::write(machine.d().join("P.GIF"), fixture("sturdy-v1.gif")?)?;
    let mut window = machine.start(&["c:", r"D:\UNPIC D:\P.GIF", "d:", SAVE_ERRORLEVEL])?;
    window.wait_for("Decoding")?;
    assert_eq!(names(&machine.c())?, ["TEMP0.$$$"]);
    window.press("ctrl+c")?;
    window.finish()?;
    assert_eq!(machine.text("LEVEL")?, "130");
    assert!(names(&machine.c())?.is_empty());
    Ok(())
}
