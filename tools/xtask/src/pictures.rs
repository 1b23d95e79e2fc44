//! The committed pictures of the real game.

use std::{
    fs::{self, File},
    thread::sleep,
    time::{Duration, Instant},
};

use anyhow::Result;

use crate::{
    cross::POKETS,
    rig::{Machine, PALETTE, Pixels},
    setup, shell,
};

/// An opening for seed 2010 that leaves a colourful well: arrows, `_` for Space and `t` for Tab.
const OPENING: &str = "\
    ^^^^^^^012345>>_<_<<<<_v<<<<<<_>_vv<<<_v>>>_>>>>>_v<_>_>>>>>_<<_<<<<<_<<_vv>_<<<<_vv>>_v\
    vv>>>>>>_<<<_v<_v>>>>>_v>>>>>_v<<<<<<_>_vv<<<_v<_ttttt";

/// Hides the game in a screenshot of itself: loader/assets/pokets.gif.
pub fn refresh_built_in_game() -> Result<()> {
    setup::require(setup::WINDOW)?;
    let machine = Machine::with(&[POKETS])?;
    let screenshot = machine.d().join("screenshot.png");
    let mut window = machine.start(&["POKETS /SEED 2010"])?;
    window.wait_for("Space: play")?;
    window.press("space")?;
    window.wait_for("Pockets")?;
    for key in OPENING.split_inclusive(|_| true) {
        window.press(match key {
            "<" => "Left",
            ">" => "Right",
            "^" => "Up",
            "v" => "Down",
            "_" => "space",
            "t" => "Tab",
            digit => digit,
        })?;
    }
    sleep(Duration::from_millis(200));
    window.screenshot(&screenshot)?;

    let mut embed = shell::pokets()?;
    embed
        .current_dir(shell::root())
        .arg("embed")
        .arg(machine.d().join(POKETS.exe_name()));
    shell::run(embed.arg("--cover").arg(screenshot).args([
        "-o",
        "loader/assets/pokets.gif",
        "--force",
    ]))
}

/// Puts the game on the smallest disk, for the README: docs/disk.jpg.
pub fn refresh_disk() -> Result<()> {
    let words = "embed dist/POKETS.EXE --cover games/art/pokets.png --size 640 -fo docs/disk.jpg";
    let mut embed = shell::pokets()?;
    shell::run(embed.current_dir(shell::root()).args(words.split(' ')))
}

/// Films the end of a demo game at DOSBox's default speed: docs/pokets-demo.gif.
pub fn refresh_recording() -> Result<()> {
    setup::require(setup::WINDOW)?;
    shell::step("Filming the demo, which takes two minutes");
    let machine = Machine::with(&[POKETS])?;
    let window = machine.start(&["POKETS /DEMO /SEED 1"])?;
    window.wait_until("line 85", |shot| {
        let text = shot.to_string();
        let lines = text
            .split_once("│ Lines ")
            .and_then(|(_, rest)| rest.split_whitespace().next());
        lines
            .and_then(|lines| lines.parse().ok())
            .is_some_and(|lines: u32| lines >= 85)
    })?;

    let mut frames = Vec::new();
    while !window.look()?.to_string().contains("VICTORY") {
        frames.push((Instant::now(), window.pixels()?));
        sleep(Duration::from_millis(45));
    }
    // The demo ends three seconds into the celebration.
    for _ in 0..10 {
        sleep(Duration::from_millis(150));
        frames.push((Instant::now(), window.pixels()?));
    }
    frames.dedup_by(|next, kept| next.1 == kept.1);

    let path = shell::root().join("docs/pokets-demo.gif");
    write_film(File::create(&path)?, &frames)?;
    eprintln!(
        "{}: {} frames, {} bytes",
        path.display(),
        frames.len(),
        fs::metadata(&path)?.len()
    );
    Ok(())
}

fn write_film(file: File, frames: &[(Instant, Pixels)]) -> Result<()> {
    const UNCHANGED: u8 = PALETTE.len() as u8;
    const LAST_FRAME: Duration = Duration::from_secs(2);
    let (width, height) = (Pixels::WIDTH as u16, Pixels::HEIGHT as u16);
    let mut film = gif::Encoder::new(
        file,
        width,
        height,
        &[PALETTE.as_flattened(), &[0; 3]].concat(),
    )?;
    film.set_repeat(gif::Repeat::Infinite)?;

    let mut shown = &vec![UNCHANGED; Pixels::WIDTH * Pixels::HEIGHT];
    for (index, (taken, pixels)) in frames.iter().enumerate() {
        let changes = pixels
            .0
            .iter()
            .zip(shown)
            .map(|(new, old)| if new == old { UNCHANGED } else { *new });
        let mut frame = gif::Frame::from_indexed_pixels(
            width,
            height,
            changes.collect::<Vec<_>>(),
            Some(UNCHANGED),
        );
        let lasts = frames
            .get(index + 1)
            .map_or(LAST_FRAME, |(next, _)| *next - *taken);
        frame.delay = (lasts.as_millis() / 10) as u16;
        film.write_frame(&frame)?;
        shown = &pixels.0;
    }
    Ok(())
}
