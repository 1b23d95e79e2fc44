//! What an action game needs of `pokets-dos`: drawing, a fine clock, held keys and tunes.

use std::{f64::consts::TAU, fs};

use anyhow::{Context, Result};
use pokets_tests::{SAVE_ERRORLEVEL, WINDOW, have};
use xtask::{rig::Machine, setup::DOSBOX};

use crate::services::{assert_restored, between_probes, run, with_example};

fn machine() -> Result<Machine> {
    with_example("pokets-programs", "action")
}

#[test]
fn a_stage_shows_exactly_what_was_drawn_and_clipped() -> Result<()> {
    if have(&[DOSBOX]) {
        let mut machine = machine()?;
        machine.cycles = "max";
        assert_eq!(run(&machine, "ACTION DRAW")?, "0 30");
    }
    Ok(())
}

#[test]
fn a_stage_or_a_backdrop_can_take_the_place_of_another() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = machine()?;
    machine.run(&between_probes("ACTION SWAP > OUT"))?;
    assert_eq!(machine.text("OUT")?, "19 [1, 2, 1]");
    assert_restored(&machine, "0")
}

/// Both clocks are timed by the VGA, in emulated time, so a busy host changes nothing.
#[test]
fn the_clock_counts_milliseconds_and_the_time_of_day_keeps_its_pace() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = machine()?;
    let clock = ["ACTION CLOCK > OUT"];
    machine.run(
        &[
            &clock[..],
            &between_probes("ACTION FAIL > NUL"),
            &["ACTION TICKS >> OUT"],
        ]
        .concat(),
    )?;
    let output = machine.text("OUT")?;
    let numbers: Vec<u32> = output.split_whitespace().flat_map(str::parse).collect();
    assert!(
        matches!(numbers[..], [1997 | 1998, 36 | 37, 1, 1, 2, 4, 36 | 37]),
        "{output}"
    );
    assert_failed_in_good_order(&machine)
}

/// IBM's BIOS runs the timer in mode 3, as DOSBox does, but many others use mode 2.
#[test]
fn the_timer_is_left_in_the_mode_that_the_bios_chose() -> Result<()> {
    // mov al, 34h; out 43h, al; mov al, 0; out 40h, al; out 40h, al; ret
    const SET_MODE_2: &[u8] = b"\xB0\x34\xE6\x43\xB0\x00\xE6\x40\xE6\x40\xC3";
    // mov al, 0E2h; out 43h, al; in al, 40h; shr al, 1; and al, 3; mov ah, 4Ch; int 21h
    const GET_MODE: &[u8] = b"\xB0\xE2\xE6\x43\xE4\x40\xD0\xE8\x24\x03\xB4\x4C\xCD\x21";
    if have(&[DOSBOX]) {
        let machine = machine()?;
        fs::write(machine.d().join("SET2.COM"), SET_MODE_2)?;
        fs::write(machine.d().join("GET.COM"), GET_MODE)?;
        machine.run(&["SET2", "ACTION FAIL", "GET", SAVE_ERRORLEVEL])?;
        assert_eq!(machine.text("LEVEL")?, "2");
    }
    Ok(())
}

/// A message has changed the screen's text and the cursor's place, but nothing else.
pub fn assert_failed_in_good_order(machine: &Machine) -> Result<()> {
    let (before, after) = (machine.text("BEFORE")?, machine.text("AFTER")?);
    let changed = before
        .split(' ')
        .zip(after.split(' '))
        .filter(|(a, b)| a != b);
    let changed: Vec<_> = changed.map(|(fact, _)| &fact[..6]).collect();
    assert_eq!(changed, ["cursor", "screen"], "{before}\n{after}");
    assert_eq!(machine.text("LEVEL")?, "101");
    Ok(())
}

#[test]
fn several_keys_are_down_at_once_and_no_tap_is_lost() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine()?;
    let mut window = machine.start(&between_probes("ACTION KEYS"))?;
    window.wait_for("-----00000")?;
    for (key, down, seen) in [
        ("Left", true, "X----10000"),
        ("w", true, "XX---11000"),
        ("space", true, "XXX--11100"),
        ("Shift_L", true, "XXXX-11110"),
        ("w", false, "X-XX-11110"),
        ("Shift_L", false, "X-X--11110"),
        ("Left", false, "--X--11110"),
        ("space", false, "-----11110"),
    ] {
        window.hold(key, down)?;
        window.wait_for(seen)?;
    }
    // The program looks ten times a second, and a tap is far shorter.
    window.press("Num_Lock w Pause")?;
    window.wait_for("-----12111")?;
    window.press("ctrl+c")?;
    window.finish()?;
    assert_restored(&machine, "130")
}

#[test]
fn each_ctrl_and_alt_is_a_key_of_its_own_and_ctrl_c_is_two_keys() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine()?;
    let mut window = machine.start(&between_probes("ACTION SIDES"))?;
    window.wait_for("-------")?;
    // By their codes: for the name of a right key, xdotool presses the left one too.
    let (left_ctrl, right_ctrl, left_alt, right_alt) = ("37", "105", "64", "108");
    for (key, down, seen) in [
        (left_ctrl, true, "X-X----"),
        ("c", true, "X-X---X"),
        (right_ctrl, true, "XXX---X"),
        ("c", false, "XXX----"),
        (left_ctrl, false, "-XX----"),
        (right_ctrl, false, "-------"),
        (right_alt, true, "----XX-"),
        (left_alt, true, "---XXX-"),
        (right_alt, false, "---X-X-"),
        (left_alt, false, "-------"),
    ] {
        window.hold(key, down)?;
        window.wait_for(seen)?;
    }
    window.press("Escape")?;
    window.finish()?;
    assert_restored(&machine, "0")
}

#[test]
fn a_joystick_is_read_if_there_is_one() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let mut machine = machine()?;
    machine.settings = "[joystick]\njoysticktype=none";
    assert_eq!(run(&machine, "ACTION STICK")?, "0 No joystick");

    // DOSBox lets keys move its joystick.
    let events = [
        "jaxis_0_0-",
        "jaxis_0_0+",
        "jaxis_0_1-",
        "jaxis_0_1+",
        "jbutton_0_0",
        "jbutton_0_1",
    ];
    let keys = events.iter().zip("adwsxz".bytes());
    let keys = keys.map(|(event, key)| format!("{event} \"key {key}\"\n"));
    fs::write(machine.d().join("KEYS.MAP"), String::from_iter(keys))?;
    machine.settings = "[joystick]\njoysticktype=2axis\n[sdl]\nmapperfile=d/KEYS.MAP";
    let mut window = machine.start(&between_probes("ACTION STICK"))?;
    window.wait_for("Stick ---")?;
    for (key, down, seen) in [
        ("a", true, "L--"),
        ("s", true, "LD-"),
        ("x", true, "LDX"),
        ("a", false, "-DX"),
        ("s", false, "--X"),
        ("d", true, "R-X"),
        ("w", true, "RUX"),
    ] {
        window.hold(key, down)?;
        window.wait_for(&format!("Stick {seen}"))?;
    }
    window.hold("z", true)?;
    window.finish()?;
    assert_restored(&machine, "0")
}

/// The notes that follow each other in a recording, as `A`, or `AG` for two at once.
fn notes_heard(wave: &[u8]) -> Vec<String> {
    const RATE: usize = 44_100;
    const NOTES: [(char, f64); 4] = [('A', 440.0), ('C', 1046.5), ('E', 659.3), ('G', 196.0)];
    let left: Vec<f64> = wave[44..]
        .chunks(4)
        .map(|pair| i16::from_le_bytes([pair[0], pair[1]]).into())
        .collect();
    let loudness = |samples: &[f64], hz: f64| {
        let part = |wave: fn(f64) -> f64| -> f64 {
            let phases = (0..).map(|n| f64::from(n) * hz * TAU / RATE as f64);
            samples
                .iter()
                .zip(phases)
                .map(|(sample, phase)| sample * wave(phase))
                .sum()
        };
        part(f64::sin).hypot(part(f64::cos)) * 2.0 / samples.len() as f64
    };
    let moments: Vec<String> = left
        .chunks_exact(RATE / 20)
        .map(|samples| {
            NOTES
                .iter()
                .filter(|note| loudness(samples, note.1) > 2000.0)
                .map(|note| note.0)
                .collect()
        })
        .collect();
    let lasting = moments.chunk_by(|a, b| a == b).filter(|run| run.len() >= 4);
    lasting.map(|run| run[0].clone()).collect()
}

/// The notes that are heard while `commands` run, with a space after each but the last.
pub fn heard_while(machine: &Machine, commands: &[&str]) -> Result<String> {
    let mut window = machine.start(&[&["pause"], commands].concat())?;
    window.wait_for("Press any key")?;
    // DOSBox records in emulated time.
    window.press("ctrl+F6 space")?;
    window.finish()?;
    let recording = fs::read_dir(machine.d().join("../capture"))?.next();
    let wave = fs::read(recording.context("DOSBox recorded nothing")??.path())?;
    Ok(notes_heard(&wave).join(" ").trim_start().into())
}

#[test]
fn tunes_are_heard_on_the_speaker_and_the_adlib_until_the_program_ends() -> Result<()> {
    if have(WINDOW) {
        let commands = [
            "ACTION MUSIC",
            "ACTION TICKS",
            "ACTION MUSIC ADLIB",
            "ACTION TICKS",
        ];
        // On the AdLib the effect's C rings on, so only the program's end can bring the last silence.
        assert_eq!(
            heard_while(&machine()?, &commands)?,
            "A E C E  AG EG ACG CEG "
        );
    }
    Ok(())
}
