//! What a program must do to be a good guest on any PC.

use std::fs;

use anyhow::{Context, Result};
use pokets_tests::{SAVE_ERRORLEVEL, WINDOW, have, machine_with};
use xtask::{
    cross::{POKETS, SPROUT, TETRIBIT},
    rig::Machine,
    setup::DOSBOX,
};

/// Runs `command` between two looks at mode, screen, cursor and interrupt vectors.
fn between_probes<'a>(set_up: &'a str, command: &'a str) -> [&'a str; 6] {
    [
        set_up,
        "echo Still here",
        "PROBES STATE > BEFORE",
        command,
        SAVE_ERRORLEVEL,
        "PROBES STATE > AFTER",
    ]
}

fn assert_restored(machine: &Machine, state: &str) -> Result<()> {
    assert!(
        machine.text("BEFORE")?.starts_with(state),
        "{}",
        machine.text("BEFORE")?
    );
    assert_eq!(machine.text("AFTER")?, machine.text("BEFORE")?);
    Ok(())
}

#[test]
fn esc_and_ctrl_c_restore_the_machine() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    for (key, errorlevel) in [("Escape", "0"), ("ctrl+c", "130")] {
        let machine = machine_with(POKETS)?;
        let mut window = machine.start(&between_probes("", "POKETS"))?;
        window.wait_for("Space: play")?;
        window.press("space")?;
        window.wait_for("Next prize")?;
        window.press(key)?;
        window.finish()?;
        assert_restored(&machine, "mode=3 rows=25")?;
        assert_eq!(machine.text("LEVEL")?, errorlevel);
    }
    Ok(())
}

#[test]
fn ctrl_c_stops_long_work_that_has_no_screen() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let long_game = format!("0 100000\n{}", "255 0 0 0 0 0 0 0 0\n".repeat(100_000));
    for (program, command) in [
        (POKETS, "POKETS /DEMO /FAST"),
        (SPROUT, "SPROUT /DEMO /FAST /STEPS 999"),
        (TETRIBIT, "TETRIBIT < GAME > OUT"),
    ] {
        let mut machine = machine_with(program)?;
        machine.cycles = "fixed 1000";
        fs::write(machine.d().join("GAME"), &long_game)?;
        let mut window = machine.start(&["echo Started", command, SAVE_ERRORLEVEL])?;
        window.wait_for("Started")?;
        window.press("ctrl+c")?;
        window.finish().context(command)?;
        assert_eq!(machine.text("LEVEL")?, "130", "{command}");
    }
    Ok(())
}

#[test]
fn a_panic_restores_the_machine_and_says_so() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let mut window = machine.start(&[
        between_probes("", "PROBES GLYPHS").join("\n").as_str(),
        "pause",
    ])?;
    window.wait_for("ABCDEFG")?;
    window.press("x")?;
    window.wait_for("Press any key")?;
    window.wait_for("Still here\nInternal error.\n")?;

    // The message has changed the screen's text and the cursor's place, but nothing else.
    let rest = |file| -> Result<Vec<String>> {
        let state = machine.text(file)?;
        Ok(state
            .split(' ')
            .filter(|fact| !fact.starts_with("screen") && !fact.starts_with("cursor"))
            .map(Into::into)
            .collect())
    };
    assert_eq!(rest("AFTER")?, rest("BEFORE")?);
    assert_eq!(machine.text("LEVEL")?, "101");
    Ok(())
}

#[test]
fn a_monochrome_or_80x50_screen_works_and_is_restored() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    for (set_up, state) in [
        ("PROBES MONO", "mode=7 rows=25"),
        ("PROBES ROWS50", "mode=3 rows=50"),
    ] {
        let machine = machine_with(POKETS)?;
        let mut window = machine.start(&between_probes(set_up, "POKETS"))?;
        window.wait_for("Space: play")?;
        window.press("space")?;
        window.wait_for("Next prize")?;
        window.press("Escape")?;
        window.finish()?;
        assert_restored(&machine, state)?;
    }
    Ok(())
}

#[test]
fn too_little_memory_gets_one_line() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    // LOADFIX takes that many KB of DOSBox's 632.
    for (taken, enough) in [(560, true), (570, false), (612, false)] {
        machine.run(&[
            &format!("loadfix -{taken}"),
            "POKETS /DEMO /FAST /PIECES 1 > OUT",
            SAVE_ERRORLEVEL,
        ])?;
        let (output, errorlevel) = (machine.text("OUT")?, machine.text("LEVEL")?);
        if enough {
            assert!(output.starts_with("STOPPED"), "{taken}: {output}");
        } else {
            assert_eq!([output, errorlevel], ["Needs 65 KB of free memory.", "1"]);
        }
    }
    Ok(())
}

/// DOSBox has no older processor, so the flags that one would read back are patched in.
#[test]
fn a_processor_before_the_386_gets_one_line() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let mut exe = POKETS.exe()?;
    // mov ax, 4000h; push ax; popf; pushf; pop ax
    let test = [0xB8, 0x00, 0x40, 0x50, 0x9D, 0x9C, 0x58];
    let at = exe
        .windows(test.len())
        .position(|code| code == test)
        .context("no processor test")?;
    for high_flags in [0xF0, 0x00] {
        exe[at..at + test.len()].copy_from_slice(&[0xB8, 0x02, high_flags, 0x90, 0x90, 0x90, 0x90]);
        fs::write(machine.d().join("OLD.EXE"), &exe)?;
        machine.run(&["OLD > OUT", SAVE_ERRORLEVEL])?;
        assert_eq!(
            [machine.text("OUT")?, machine.text("LEVEL")?],
            ["Needs a 386 or later.", "1"]
        );
    }
    Ok(())
}

#[test]
fn the_deepest_stack_leaves_half_its_room() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let room = POKETS.symbol("__stack_top")? - POKETS.symbol("__stack_limit")?;
    // PROBES.EXE is loaded over the game's first bytes, so look above the data of both.
    let data_end = POKETS
        .symbol("__bss_end")?
        .max(xtask::cross::PROBES.symbol("__bss_end")?);
    let measure = format!("PROBES STACK {data_end} > DEPTH");
    let mut machine = machine_with(POKETS)?;
    // Unpacking would leave its own marks in the paint.
    fs::write(machine.d().join("POKETS.EXE"), POKETS.plain_exe()?)?;
    machine.cycles = "max";
    let check = |what: &str| -> Result<()> {
        let depth: u64 = machine.text("DEPTH")?.parse()?;
        println!("{what}: {depth} bytes of stack, of {room}");
        assert!(
            (1000..=room / 2).contains(&depth),
            "{what}: {depth} of {room}"
        );
        Ok(())
    };

    machine.run(&["PROBES PAINT", "POKETS /DEMO /FAST /SEED 1", &measure])?;
    check("a whole demo and its result line")?;

    let mut window = machine.start(&["PROBES PAINT", "POKETS /SEED 1", &measure])?;
    window.wait_for("Space: play")?;
    window.press(&format!("space p h x {}", "space ".repeat(20)))?;
    window.wait_for("Space: go on")?;
    window.press("space A Return Escape")?;
    window.finish()?;
    assert!(machine.c().join("DOS/TETRIS.REL").exists());
    check("a game with a hint and a saved record")
}

#[test]
fn tetribit_keeps_to_its_stack() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let room = TETRIBIT.symbol("__stack_size")?;
    let measure = format!("PROBES STACK {} > DEPTH", TETRIBIT.symbol("__bss_end")?);
    let machine = Machine::with(&[xtask::cross::PROBES])?;
    fs::write(machine.d().join("TETRIBIT.EXE"), TETRIBIT.plain_exe()?)?;
    for (what, game, errorlevel) in [
        (
            "cleared lines and a score",
            "0 2\n255 0 0 0 0 0 0 0 0\n15 1 -1 0 0 0 0 0 0\n",
            "0",
        ),
        ("an error in the input", "0 1\n255 0 x\n", "2"),
    ] {
        fs::write(machine.d().join("GAME"), game)?;
        machine.run(&[
            "PROBES PAINT",
            "TETRIBIT < GAME > OUT",
            SAVE_ERRORLEVEL,
            &measure,
        ])?;
        let depth: u64 = machine.text("DEPTH")?.parse()?;
        println!("{what}: {depth} bytes of stack, of {room}");
        assert_eq!(machine.text("LEVEL")?, errorlevel);
        // The rest is for interrupts, which use the stack of whatever is running.
        assert!(
            (1000..=room - 1500).contains(&depth),
            "{what}: {depth} of {room}"
        );
    }
    Ok(())
}
