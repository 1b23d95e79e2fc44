//! The command line of POKETS.EXE.

use std::fs;

use anyhow::Result;
use pokets_games::{
    pokets::{Options, Session},
    store::NoFolder,
};
use pokets_tests::{SAVE_ERRORLEVEL, have, machine_with};
use xtask::{cross::POKETS, rig::Machine, setup::DOSBOX};

/// What `POKETS arguments` prints, and its errorlevel.
fn run(machine: &Machine, arguments: &str) -> Result<(String, String)> {
    // Paint first: an emulator's zeroed memory would hide a missing initialisation.
    machine.run(&[
        "PROBES PAINT",
        &format!("POKETS {arguments} > OUT"),
        SAVE_ERRORLEVEL,
    ])?;
    Ok((machine.text("OUT")?, machine.text("LEVEL")?))
}

fn on_the_host(seed: u32, pieces: Option<u32>) -> (String, String) {
    let mut options = Options::new(seed);
    (options.demo, options.pieces) = (true, pieces);
    let mut session = Session::new(options, NoFolder);
    session.play_out();
    (session.outcome().to_string(), "0".into())
}

#[test]
fn the_demo_gives_the_same_line_as_on_the_host() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let mut machine = machine_with(POKETS)?;
    machine.cycles = "max";
    for seed in [0, 1, 2, 2010, u32::MAX] {
        let result = run(&machine, &format!("/DEMO /FAST /SEED {seed}"))?;
        assert!(result.0.starts_with("VICTORY score="), "{result:?}");
        assert_eq!(result, on_the_host(seed, None));
    }
    for arguments in [
        "/pieces 37 /Fast /seed 9 /dEMO",
        "/DEMO/FAST/SEED:9/PIECES=37",
        "/DEMO /SEED 9 /PIECES 37 /lang ru /mute",
    ] {
        assert_eq!(
            run(&machine, arguments)?,
            on_the_host(9, Some(37)),
            "{arguments}"
        );
    }
    assert_eq!(
        fs::read_dir(machine.c())?.count(),
        0,
        "the records are left alone"
    );
    Ok(())
}

#[test]
fn usage_goes_to_standard_output_and_a_bad_option_is_named() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let machine = machine_with(POKETS)?;
    let (usage, errorlevel) = run(&machine, "/?")?;
    assert!(
        [
            "/SEED n",
            "/DEMO",
            "/FAST",
            "/PIECES n",
            "/LANG RU",
            "/MUTE",
            "DOS 3.0"
        ]
        .iter()
        .all(|option| usage.contains(option))
    );
    assert_eq!(errorlevel, "0");

    let mistakes = [
        ("/DEMO /FATS", "/FATS"),
        ("DEMO", "DEMO"),
        ("/SEED", "/SEED"),
        ("/seed x", "/seed"),
        ("/SEED 4294967296", "/SEED"),
        ("/LANG", "/LANG"),
        ("/LANG DE", "/LANG"),
        ("/PIECES -1", "/PIECES"),
    ];
    for (arguments, word) in mistakes {
        let message = format!("Bad option or number: {word}. Try POKETS /?");
        assert_eq!(run(&machine, arguments)?, (message, "2".into()));
    }
    Ok(())
}
