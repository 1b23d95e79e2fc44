//! The services of `pokets-dos`, and its examples.

use std::fs;

use anyhow::Result;
use cargo_pokets::Package;
use pokets_tests::{SAVE_ERRORLEVEL, WINDOW, have};
use xtask::{cross::PROBES, rig::Machine, setup::DOSBOX, shell};

/// A machine with PROBES.EXE and an example of one of our packages.
pub fn with_example(package: &str, example: &str) -> Result<Machine> {
    let mut package = Package::find(shell::root(), Some(package))?;
    (package.locked, package.quiet) = (true, true);
    // As anyone's program is built.
    package.settings.check_stack = None;
    let program = package.program(example)?;
    let machine = Machine::with(&[PROBES])?;
    fs::write(
        machine.d().join(program.exe_name()?),
        package.build(program)?.exe()?,
    )?;
    Ok(machine)
}

/// Runs `command` in used memory, and returns its errorlevel and then its output.
pub fn run(machine: &Machine, command: &str) -> Result<String> {
    machine.run(&["PROBES PAINT", &format!("{command} > OUT"), SAVE_ERRORLEVEL])?;
    Ok(format!(
        "{} {}",
        machine.text("LEVEL")?,
        machine.text("OUT")?
    ))
}

pub fn between_probes(command: &str) -> [&str; 5] {
    [
        "echo Still here",
        "PROBES STATE > BEFORE",
        command,
        SAVE_ERRORLEVEL,
        "PROBES STATE > AFTER",
    ]
}

#[track_caller]
pub fn assert_restored(machine: &Machine, errorlevel: &str) -> Result<()> {
    assert!(machine.text("BEFORE")?.ends_with("speaker=0"));
    assert_eq!(machine.text("AFTER")?, machine.text("BEFORE")?);
    assert_eq!(machine.text("LEVEL")?, errorlevel);
    Ok(())
}

#[test]
fn hello_prints_a_line() -> Result<()> {
    if have(&[DOSBOX]) {
        let machine = with_example("pokets-dos", "hello")?;
        assert_eq!(run(&machine, "HELLO")?, "0 Hello from DOS!");
        assert_eq!(fs::read(machine.d().join("OUT"))?, b"Hello from DOS!\r\n");
        let size = fs::metadata(machine.d().join("HELLO.EXE"))?.len();
        assert!(size <= 1100, "HELLO.EXE is {size} bytes");
    }
    Ok(())
}

#[test]
fn lines_sorts_a_file_on_the_heap() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = with_example("pokets-dos", "lines")?;
    let numbers = (0..1500).map(|n| format!("{:04}\n", n * 7 % 1000));
    fs::write(
        machine.d().join("FROM"),
        numbers.collect::<String>() + "\x1A",
    )?;
    assert_eq!(
        run(&machine, r"LINES D:\FROM TO")?,
        "0 Kept 1000 of 1500 lines."
    );
    let sorted: String = (0..1000).map(|n| format!("{n:04}\r\n")).collect();
    assert_eq!(machine.text("TO")?, sorted.trim_end());

    assert_eq!(run(&machine, "LINES NONE TO")?, "1 ");
    assert_eq!(run(&machine, "LINES FROM")?, "2 ");
    assert_eq!(machine.text("TO")?, sorted.trim_end());
    Ok(())
}

#[test]
fn paint_follows_the_keys_and_the_mouse_and_restores_the_machine() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = with_example("pokets-dos", "paint")?;
    let mut window = machine.start(&between_probes("PAINT"))?;
    let (black, green) = ([0, 0, 0], [0, 255, 0]);
    window.wait_for_colour((316, 196), green)?;
    window.press("Left")?;
    window.wait_for_colour((300, 196), green)?;
    window.point_at((500, 17))?;
    window.button(1, true)?;
    window.wait_for_colour((494, 10), [255, 16, 0])?;
    window.button(1, false)?;
    window.button(3, true)?;
    window.wait_for_colour((300, 196), black)?;
    window.button(3, false)?;
    window.press("Escape")?;
    window.finish()?;
    assert_restored(&machine, "0")
}

#[test]
fn files_far_buffers_the_heap_pixels_and_sound() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let mut machine = with_example("pokets-programs", "services")?;
    machine.cycles = "max";
    let files = "0 line 8 70002\r\nfile not found\r\npath not found\r\npath not found\r\npath not found\r\nOk(())";
    for (service, result) in [
        ("FILES", files),
        // DOSBox has 632 KB. The last write is out of range.
        ("FAR", "101 \\x02\\x01far!\\x02 8 8\r\nNone"),
        ("HEAP", "101 00 01 02 03 04 true"),
        ("PIXELS", "0 [2, 1, 4, 5, 6, 1, 7, 3]"),
        ("SOUND", "0 true 0 1"),
    ] {
        assert_eq!(run(&machine, &format!("SERVICES {service}"))?, result);
    }
    let file = fs::read(machine.d().join("SUB/B.TXT"))?;
    assert!(file.starts_with(b"line 1\r\n") && file[70_000..] == *b"end");

    machine.run(&between_probes("SERVICES SOUND > OUT"))?;
    assert_restored(&machine, "0")
}

#[test]
fn a_full_heap_is_named_and_ctrl_c_ends_sound_mouse_and_screen() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = with_example("pokets-programs", "services")?;
    let commands = [
        &["SERVICES HEAP", "pause"][..],
        &between_probes("SERVICES TEXT"),
    ]
    .concat();
    let mut window = machine.start(&commands)?;
    window.wait_for("Out of memory.")?;
    window.press("space")?;
    window.wait_for("Click")?;
    window.click(33, 7)?;
    window.wait_for("((33, 7), (33, 7))")?;
    window.press("ctrl+c")?;
    window.finish()?;
    assert_restored(&machine, "130")
}
