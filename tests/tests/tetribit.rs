//! TETRIBIT.EXE, out of its picture, beside the native command.

use std::{convert::Infallible, fs, path::PathBuf, process::Command};

use anyhow::Result;
use pokets_games::{
    rng::Rng,
    tetribit::{LEAST_BUFFER, transcribe},
};
use pokets_tests::{SAVE_ERRORLEVEL, WINDOW, corpus, dist, have, machine_with};
use xtask::{cross::TETRIBIT, setup::DOSBOX, shell};

/// Checks that DOS prints each script's transcript, with CRLF for LF.
fn check_on_dos(cases: &[(Vec<u8>, String)]) -> Result<()> {
    let mut machine = machine_with(TETRIBIT)?;
    machine.cycles = "max";
    let mut batch = String::new();
    for (number, (script, _)) in cases.iter().enumerate() {
        fs::write(machine.d().join(format!("{number}.IN")), script)?;
        batch += &format!("PROBES PAINT\r\nTETRIBIT < {number}.IN > {number}.OUT\r\n");
    }
    fs::write(machine.d().join("ALL.BAT"), batch)?;
    machine.run(&["call ALL.BAT"])?;
    for (number, (script, expected)) in cases.iter().enumerate() {
        let printed = fs::read_to_string(machine.d().join(format!("{number}.OUT")))?;
        assert!(
            printed == expected.replace('\n', "\r\n"),
            "{}",
            script.escape_ascii()
        );
    }
    Ok(())
}

#[test]
fn the_corpus_passes_natively_and_on_dos() -> Result<()> {
    let Some(corpus) = corpus() else {
        return Ok(());
    };
    let tetribit = shell::build("pokets-terminal", "tetribit")?;
    let mut cases = Vec::new();
    for folder in ["tetribit", "tetribit/edge"] {
        for entry in fs::read_dir(corpus.join(folder))? {
            let script: PathBuf = entry?.path();
            if script
                .extension()
                .is_some_and(|extension| extension == "in")
            {
                let expected = fs::read_to_string(script.with_extension("ref"))?;
                let output = Command::new(&tetribit).arg(&script).output()?;
                assert!(
                    output.status.success() && output.stdout == expected.as_bytes(),
                    "{script:?}"
                );
                cases.push((fs::read(script)?, expected));
            }
        }
    }
    assert!(!cases.is_empty());
    if have(&[DOSBOX]) {
        check_on_dos(&cases)?;
    }
    Ok(())
}

#[test]
fn dos_prints_what_the_host_prints() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let mut scripts: Vec<Vec<u8>> = vec![
        "\u{feff}252\r\n\r\n1\r\n12\t+3 0 -1 0 0 1024 0 0\x1a".into(),
        "\u{feff}18446744073709551615 0"
            .encode_utf16()
            .flat_map(u16::to_be_bytes)
            .collect(),
    ];
    // A bar clears a row with each move, which tries the score's soft floats.
    for rows in [1, 34, 60, 99, 100, 200, 3180, 3181] {
        let moves = "255 0 0 0 0 0 0 0 0\n".repeat(rows);
        scripts.push(format!("{} {rows} {moves}", 1u64 << 48 | 7).into());
    }
    let mut rng = Rng::new(1);
    for _ in 0..20 {
        let mut script = format!("{} 30", rng.next_u32() | rng.next_u32());
        for _ in 0..30 {
            script += &format!("\n{}", (1 + rng.below(0x304)) << rng.below(6));
            script.extend((0..8).map(|_| format!(" {}", rng.below(13) as i32 - 6)));
        }
        scripts.push(script.into());
    }
    let with_transcript = |script: Vec<u8>| {
        let mut text = String::new();
        let write = |piece: &[u8]| {
            text += &String::from_utf8_lossy(piece);
            Ok::<_, Infallible>(())
        };
        transcribe(&script[..], &mut [0; LEAST_BUFFER], write).unwrap();
        (script, text)
    };
    check_on_dos(&scripts.into_iter().map(with_transcript).collect::<Vec<_>>())
}

#[test]
fn the_loader_runs_the_picture_on_a_file() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let script = tempfile::NamedTempFile::new()?;
    fs::write(&script, "252 1 3 0 0 0 0 0 0 0 0")?;
    let home = tempfile::tempdir()?;
    let mut run = shell::pokets()?;
    run.env("HOME", home.path()).env_remove("XDG_DATA_HOME");
    run.arg("run").arg(dist().join("TETRIBIT.GIF"));
    let printed = shell::read(run.args(["--headless", "--stdin"]).arg(script.path()))?;
    assert!(printed.trim_end().ends_with("Score:9.25"), "{printed}");
    Ok(())
}

#[test]
fn mistakes_get_a_message_on_the_screen_and_errorlevel_2() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(TETRIBIT)?;
    fs::write(machine.d().join("BAD"), "0\r\n1\r\n65536")?;
    let mut window = machine.start(&[
        "TETRIBIT /?",
        "TETRIBIT BAD",
        "TETRIBIT < BAD > OUT",
        SAVE_ERRORLEVEL,
        "pause",
    ])?;
    window.wait_for("TETRIBIT: line 3: the piece of move 1 does not fit in 16 bits")?;
    window.wait_for("\nTETRIBIT < FILE\n")?;
    window.wait_for("read from standard input")?;
    window.press("space")?;
    window.finish()?;
    assert_eq!(machine.text("LEVEL")?, "2");
    assert_eq!(machine.text("OUT")?, ["........"; 8].join("\r\n"));
    Ok(())
}

#[test]
fn with_nothing_redirected_it_explains_itself_shows_a_game_and_takes_one() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(TETRIBIT)?;
    let mut window = machine.start(&["TETRIBIT", SAVE_ERRORLEVEL])?;
    window.wait_for("It is not played with keys.")?;
    window.press("Return Up Up Up Up")?;
    window.wait_for("GAME OVER!")?;
    window.wait_for(" 13.83 ")?;
    window.press("Escape")?;
    window.wait_for("watch a built-in game")?;
    window.press("t")?;
    window.wait_for("Type the map")?;
    window.press("0 space 0 Return")?;
    window.wait_for("Score:9.00")?;
    window.wait_for("Press a key.")?;
    window.press("space")?;
    window.finish()?;
    assert_eq!(machine.text("LEVEL")?, "0");
    Ok(())
}
