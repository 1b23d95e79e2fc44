//! SPROUT.EXE, out of its picture, with real keys.

use std::{fs, thread::sleep, time::Duration};

use anyhow::Result;
use pokets_games::{
    app::App,
    screen::Screen,
    sprout::{Best, Cell, Game, Greedy, Mode, Player, Settings, Sprout, contest},
    store::NoFolder,
    text,
};
use pokets_tests::{SAVE_ERRORLEVEL, WINDOW, have, host_key, machine_with};
use xtask::{cross::SPROUT, rig::Window, setup::DOSBOX};

fn dos_player() -> Best {
    Best::with_budget(Best::DOS_BUDGET)
}

/// A row and a column.
type Place = (usize, usize);

const FIRST_CURSOR: Place = (4, 4);

fn place(cell: Cell) -> Place {
    (cell.row().into(), cell.column().into())
}

/// The keys that lead from one place to another.
fn way(from: Place, to: Place) -> String {
    let steps = [
        ("Up ", from.0, to.0),
        ("Down ", to.0, from.0),
        ("Left ", from.1, to.1),
        ("Right ", to.1, from.1),
    ];
    steps
        .map(|(key, a, b)| key.repeat(a.saturating_sub(b)))
        .concat()
}

/// The game in DOSBox, and the same game on the host to hold it to.
struct Twins {
    window: Window,
    host: Sprout<NoFolder>,
}

impl Twins {
    /// Presses `keys` on both, lets any move settle, and waits until every
    /// glyph and colour agrees. Returns the screen's text.
    fn press(&mut self, keys: &str) -> Result<String> {
        self.window.press(keys)?;
        for name in keys.split_whitespace() {
            self.host.key(host_key(name));
        }
        for _ in 0..1000 {
            self.host.advance(55);
        }
        let mut screen = Screen::new();
        self.host.draw(&mut screen);
        // The mouse pointer, which waits in the corner.
        screen.print(text!("{0,0}{black}{on grey} "), &[]);
        self.window
            .wait_until(&format!("\n{screen}"), |shot| shot.shows(&screen))?;
        Ok(screen.to_string())
    }
}

#[test]
fn a_person_plays_gets_a_hint_and_finds_the_record_at_the_next_start() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(SPROUT)?;
    let settings = Settings::from_dos(b"/SEED 1 /STEPS 2", 0).unwrap();
    let mut window = machine.start(&[
        "PROBES PAINT",
        "SPROUT /SEED 1 /STEPS 2",
        "SPROUT /STEPS 2",
        SAVE_ERRORLEVEL,
    ])?;
    window.wait_for("Highest score")?;
    window.point(0, 0)?;
    let mut twins = Twins {
        window,
        host: Sprout::new(settings, dos_player(), NoFolder),
    };
    assert!(twins.press("Down Right")?.contains("19,000"));
    assert!(
        twins
            .press("Up Return space Up")?
            .contains("That swap makes no line")
    );

    let mut game = Game::new(Mode::Score { steps: 2 }, 1);
    let mut cursor = FIRST_CURSOR;
    while let Some(swap) = Greedy.choose(game.position())
        && game.play(swap).is_some()
    {
        let [from, to] = swap.cells().map(place);
        twins.press(&format!("{} space", way(cursor, from)))?;
        if game.position().is_over() {
            // From here on the twins differ: only DOS has a disk.
            twins.window.press(&way(from, to))?;
        } else {
            twins.press(&way(from, to))?;
        }
        cursor = to;
    }
    let score = game.position().score;
    let score = format!("{},{:03}", score / 1000, score % 1000);
    let Twins { mut window, .. } = twins;
    window.wait_for("A new best result!")?;
    window.wait_for(&format!("Final score {score}"))?;
    assert!(machine.c().join("DOS/SPROUT.REL").exists());

    window.press("Escape 1 h")?;
    let [gem, _] = dos_player()
        .choose(Game::new(Mode::Score { steps: 2 }, 2).position())
        .unwrap()
        .cells();
    window.wait_for(&format!(
        "Hint: take the gem at row {}, column {}",
        gem.row(),
        gem.column()
    ))?;
    window.press("Escape Escape")?;
    window.wait_for("Abandon this game?")?;
    window.press("y")?;
    window.wait_for("19,000")?;
    window.press("Escape")?;
    window.wait_for("18,000")?;
    window.wait_for(&score)?;
    window.press("Escape")?;
    window.finish()?;
    assert_eq!(machine.text("LEVEL")?, "0");
    Ok(())
}

#[test]
fn the_computer_is_watched_and_the_stack_keeps_to_its_room() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(SPROUT)?;
    // Unpacking would leave its own marks in the paint.
    fs::write(machine.d().join(SPROUT.exe_name()), SPROUT.plain_exe()?)?;
    let room = SPROUT.symbol("__stack_top")? - SPROUT.symbol("__stack_limit")?;
    let measure = |file| {
        Ok::<_, anyhow::Error>(format!(
            "PROBES STACK {} > {file}",
            SPROUT.symbol("__bss_end")?
        ))
    };
    let mut window = machine.start(&[
        "PROBES PAINT",
        "SPROUT /DEMO /FAST /STEPS 3 /SEED 1",
        &measure("FAST")?,
        "PROBES PAINT",
        "SPROUT /DEMO /MODE 2 /TARGET 5000 /SEED 1",
        &measure("WATCHED")?,
    ])?;
    window.wait_for("The computer is playing")?;
    let steps = contest::play(
        Game::new(Mode::Race { target: 5000 }, 1),
        &mut dos_player(),
        || 0,
    );
    window.wait_for(&format!("Target reached at step {steps}"))?;
    window.wait_for("RACE WON!")?;
    window.press("Escape Escape")?;
    window.finish()?;
    for file in ["FAST", "WATCHED"] {
        let depth: u64 = machine.text(file)?.parse()?;
        println!("{file}: {depth} bytes of stack, of {room}");
        // The rest is for interrupts, which use the stack of whatever is running.
        assert!((1000..=room - 1500).contains(&depth), "{depth} of {room}");
    }
    Ok(())
}

#[test]
fn the_command_line_and_the_same_results_as_on_the_host() -> Result<()> {
    if !have(&[DOSBOX]) {
        return Ok(());
    }
    let mut machine = machine_with(SPROUT)?;
    machine.cycles = "max";
    let run = |arguments: &str| -> Result<String> {
        machine.run(&[
            "PROBES PAINT",
            &format!("SPROUT {arguments} > OUT"),
            SAVE_ERRORLEVEL,
        ])?;
        Ok(format!(
            "{} {}",
            machine.text("LEVEL")?,
            machine.text("OUT")?
        ))
    };
    for seed in [0, 1, 2010, u32::MAX] {
        let result = |mode| contest::play(Game::new(mode, seed), &mut dos_player(), || 0);
        let line = run(&format!("/DEMO /FAST /SEED {seed}"))?;
        let expected = format!(
            "0 GAMEOVER score={} steps=10\r\nSlowest move: ",
            result(Mode::SCORE)
        );
        assert!(line.starts_with(&expected), "{line}");
        let line = run(&format!("/demo/fast/mode=2/seed:{seed}"))?;
        assert!(
            line.contains(&format!(" steps={}\r\n", result(Mode::RACE))),
            "{line}"
        );
    }
    assert!(run("/?")?.starts_with("0 Sprout Crush"));
    assert_eq!(run("/X")?, "2 Unknown option /X. Try SPROUT /?");
    assert_eq!(
        run("/STEPS 0")?,
        "2 /STEPS needs a number from 1 to 999. Try SPROUT /?"
    );
    assert_eq!(run("/FAST")?, "2 /FAST needs /DEMO. Try SPROUT /?");
    Ok(())
}

#[test]
fn a_failed_save_names_the_folder() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(SPROUT)?;
    fs::write(machine.c().join("DOS"), "a file")?;
    let mut window = machine.start(&["SPROUT /SEED 1 /STEPS 1 /MODE 1"])?;
    window.wait_for("Best result")?;
    let swap = Greedy.choose(Game::new(Mode::Score { steps: 1 }, 1).position());
    let [from, to] = swap.unwrap().cells().map(place);
    window.press(&format!(
        "{} space {}",
        way(FIRST_CURSOR, from),
        way(from, to)
    ))?;
    window.wait_for(
        r"Not saved: C:\DOS is not a folder, or its disk is missing, full or protected",
    )?;
    assert_eq!(fs::read_to_string(machine.c().join("DOS"))?, "a file");
    Ok(())
}

#[test]
fn the_mouse_clicks_and_drags_and_a_held_key_stops_at_the_question() -> Result<()> {
    if !have(WINDOW) {
        return Ok(());
    }
    let machine = machine_with(SPROUT)?;
    let mut window = machine.start(&["SPROUT /SEED 1", "PROBES STATE > STATE"])?;
    window.wait_for("Highest score")?;
    window.click(20, 6)?;
    window.wait_for("Best result")?;
    let mut game = Game::new(Mode::SCORE, 1);
    for drag in [false, true] {
        let swap = Greedy.choose(game.position()).unwrap();
        let [from, to] = swap
            .cells()
            .map(|at| (5 + 4 * at.column(), 3 + 2 * at.row()));
        window.point(from.0, from.1)?;
        window.button(1, true)?;
        window.wait_for("lets it go")?;
        if drag {
            window.point(to.0, to.1)?;
            window.wait_for("Wave")?;
            window.button(1, false)?;
        } else {
            window.button(1, false)?;
            window.click(to.0, to.1)?;
        }
        game.play(swap);
        let score = game.position().score;
        let score = format!(" {},{:03} │", score / 1000, score % 1000);
        window.wait_until(&score, |shot| {
            let text = shot.to_string();
            text.contains(&score) && !text.contains("Wave")
        })?;
    }
    window.hold("Escape", true)?;
    window.wait_for("Abandon this game?")?;
    // Long enough to repeat; a slow machine can only make this pass too easily.
    for _ in 0..15 {
        sleep(Duration::from_millis(100));
        assert!(window.look()?.to_string().contains("Abandon this game?"));
    }
    window.hold("Escape", false)?;
    window.click(12, 13)?;
    window.wait_for("Watch the computer race")?;
    window.click(66, 24)?;
    window.finish()?;
    assert!(machine.text("STATE")?.ends_with("speaker=0"));
    Ok(())
}
