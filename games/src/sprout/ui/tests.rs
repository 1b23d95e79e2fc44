//! The program, driven by keys and judged by its screen.

use std::collections::HashSet;

use super::*;
use crate::sprout::rules::cells::Cells;
use crate::sprout::{Cell, Gem, Greedy, Mode, Move, Player, Position, contest};
use crate::store::mock::MockFolder;

type Program = Sprout<MockFolder>;

fn start(line: &str, folder: &MockFolder) -> Program {
    let settings = Settings::from_dos(line.as_bytes(), 1).unwrap();
    Sprout::new(settings, Best::with_budget(0), folder.clone())
}

fn fresh(line: &str) -> Program {
    start(line, &MockFolder::default())
}

fn screen(program: &Program) -> Screen {
    let mut screen = Screen::new();
    program.draw(&mut screen);
    screen
}

/// Whether `text` is on the screen, taking any run of spaces for one.
fn shows(program: &Program, text: &str) -> bool {
    let shown = screen(program).to_string();
    let words: Vec<_> = shown.split_whitespace().collect();
    crate::tests::has_whole(&words.join(" "), text)
}

fn press(program: &mut Program, keys: &str) {
    for key in keys.chars() {
        program.key(match key {
            '↑' => Key::UP,
            '↓' => Key::DOWN,
            '←' => Key::LEFT,
            '→' => Key::RIGHT,
            _ => Key(key as u8),
        });
    }
}

fn wait(program: &mut Program, seconds: u32) {
    for _ in 0..seconds * 20 {
        program.advance(50);
    }
}

fn position(program: &Program) -> Position {
    *program.round.as_ref().unwrap().game.position()
}

/// The keys that make `swap` from anywhere.
fn keys(swap: Move) -> String {
    let [from, to] = swap.cells();
    let way = "↓".repeat(from.row.into()) + &"→".repeat(from.column.into());
    format!(
        "{}{way} {}",
        "↑←".repeat(9),
        if from.row == to.row { '→' } else { '↓' }
    )
}

fn play_out(program: &mut Program, player: &mut dyn Player) -> u32 {
    while !position(program).is_over() {
        press(program, &keys(player.choose(&position(program)).unwrap()));
        wait(program, 60);
    }
    position(program).result()
}

#[test]
fn the_menu_chooses_the_mode_and_sets_its_limit() {
    let mut program = fresh("/STEPS 2");
    press(&mut program, "←←←→↓→→");
    assert!(shows(&program, "1 Highest score in 2 steps ◄ ► none yet"));
    assert!(shows(&program, "► 2 Fewest steps to 20,000"));
    press(&mut program, "\r");
    assert_eq!(position(&program).mode, Mode::Race { target: 20_000 });
    press(&mut program, "\x1by1");
    assert_eq!(
        position(&program),
        *Game::new(Mode::Score { steps: 2 }, 2).position()
    );
    press(&mut program, "\x1bY");
    assert!(!program.finished());
    press(&mut program, "\x1b");
    assert!(program.finished());
}

#[test]
fn every_gem_differs_from_the_others_without_its_colour() {
    let coloured = crate::sprout::Colour::ALL.into_iter();
    let gems = coloured.flat_map(|colour| [Gem::Plain(colour), Gem::Cross(colour)]);
    let look = |gem| {
        let mut screen = Screen::new();
        view::tiles::gem(&mut screen, gem, false);
        screen.to_string()
    };
    let looks: HashSet<_> = gems.chain([Gem::Lightning, Gem::Bomb]).map(look).collect();
    assert_eq!(looks.len(), 12);
}

#[test]
fn no_gems_colour_leaks_into_the_panel() {
    let mut program = fresh("/DEMO /STEPS 1");
    for _ in 0..100 {
        program.advance(200);
        let shown = screen(&program);
        let mut panel = shown.cells().chunks(80).flat_map(|row| &row[44..]);
        assert!(panel.all(|cell| cell.attribute >> 4 == 0));
    }
    assert!(shows(&program, "GAME OVER") && shows(&program, "in 1 step "));
}

#[test]
fn keys_play_the_same_game_as_the_rules_and_the_record_lasts() {
    let folder = MockFolder::default();
    let mut program = start("/MODE 1", &folder);
    let score = play_out(&mut program, &mut Greedy);
    assert_eq!(
        score,
        contest::play(Game::new(Mode::SCORE, 1), &mut Greedy, || 0)
    );
    assert!(shows(&program, "Final score 64,200") && shows(&program, "A new best result!"));
    assert!(shows(&start("", &folder), "10 steps ◄ ► 64,200"));

    let mut program = start("/MODE 1", &folder);
    play_out(&mut program, &mut crate::sprout::Random::new(1));
    assert!(shows(&program, "Best result 64,200") && !shows(&program, "A new best"));
}

#[test]
fn an_illegal_swap_is_explained_and_free() {
    let mut program = fresh("/MODE 1");
    let before = position(&program);
    press(&mut program, " ↑");
    assert!(shows(&program, "That swap makes no line"));
    assert_eq!(position(&program), before);
}

#[test]
fn each_wave_is_shown_in_turn_and_ends_on_the_real_board() {
    let mut program = fresh("/MODE 1 /STEPS 30");
    let (mut longest, mut game) = (0, Game::new(Mode::Score { steps: 30 }, 1));
    while let Some(swap) = Greedy.choose(game.position())
        && let Some(outcome) = game.play(swap)
    {
        press(&mut program, &keys(swap));
        let (mut flashes, mut last) = (Vec::new(), None);
        while let Phase::Moving(animation) = &program.round.as_ref().unwrap().phase {
            let wave = animation.cascade.outcome.waves;
            last = Some((animation.board, animation.cascade.outcome));
            if animation.flashing.any() && animation.effect.is_none() {
                assert!(shows(&program, "***") && shows(&program, &format!("Wave {wave}: +")));
                assert!(shows(&program, &format!("Combo {}", wave - 1)));
                flashes.push(wave);
            }
            program.advance(200);
        }
        flashes.dedup();
        assert!(flashes.into_iter().eq(1..=outcome.waves));
        assert_eq!(last, Some((game.position().board, outcome)));
        longest = longest.max(outcome.waves);
    }
    assert!(longest > 3);
}

#[test]
fn a_hint_is_one_key_from_played_and_rules_out_a_record() {
    let folder = MockFolder::default();
    let mut program = start("/MODE 1 /STEPS 1", &folder);
    let swap = Best::with_budget(0).choose(&position(&program)).unwrap();
    let [from, to] = swap.cells();
    press(&mut program, "h");
    assert!(shows(&program, "Thinking"));
    wait(&mut program, 1);
    assert!(shows(
        &program,
        &format!(
            "Hint: take the gem at row {}, column {}",
            from.row, from.column
        )
    ));
    press(&mut program, if from.row == to.row { "→ " } else { "↓ " });
    assert!(shows(&program, "With hints, so no record") && folder.files.borrow().is_empty());
}

#[test]
fn the_computer_can_be_watched_and_paused_and_sets_no_record() {
    let folder = MockFolder::default();
    let mut program = start("/DEMO /MODE 2", &folder);
    press(&mut program, " ");
    wait(&mut program, 60);
    assert!(shows(&program, "Paused") && position(&program).steps == 0);
    press(&mut program, " ");
    wait(&mut program, 300);
    let steps = contest::play(Game::new(Mode::RACE, 1), &mut Best::with_budget(0), || 0);
    assert!(shows(&program, &format!("Target reached at step {steps}")));
    assert!(shows(&program, "RACE WON!") && !shows(&program, "GAME OVER"));
    assert!(folder.files.borrow().is_empty());
}

/// A one-step game whose move is still being shown.
fn last_move_falling(folder: &MockFolder) -> Program {
    let mut program = start("/MODE 1 /STEPS 1", folder);
    let swap = Greedy.choose(&position(&program)).unwrap();
    press(&mut program, &keys(swap));
    program
}

#[test]
fn a_held_key_does_not_skip_the_result() {
    let mut program = last_move_falling(&MockFolder::default());
    // The press skips the animation; under X its first repeat comes 660 ms later.
    press(&mut program, "\r");
    for _ in 0..20 {
        program.advance(33);
    }
    for _ in 0..100 {
        press(&mut program, "\r");
        program.advance(33);
    }
    assert!(shows(&program, "GAME OVER"));
    wait(&mut program, 1);
    press(&mut program, "\r");
    assert!(shows(&program, "seed 2") && position(&program).steps == 0);
}

#[test]
fn leaving_during_the_last_move_keeps_the_record() {
    let folder = MockFolder::default();
    // As when the window is closed: nothing more is called.
    let program = last_move_falling(&folder);
    assert!(shows(&program, "Best result none yet"));
    assert!(
        Records::load(folder)
            .best(Mode::Score { steps: 1 })
            .is_some()
    );
}

#[test]
fn a_failed_save_is_reported_and_play_goes_on() {
    let mut program = last_move_falling(&MockFolder {
        failing: 0..usize::MAX,
        ..MockFolder::default()
    });
    wait(&mut program, 60);
    assert!(shows(
        &program,
        "Not saved: pokets/ is not a folder, or its disk is missing, full or protected"
    ));
    press(&mut program, "\r");
    assert!(shows(&program, "seed 2") && !shows(&program, "none yet"));
}

#[test]
fn a_version_1_file_is_still_read() {
    let folder = MockFolder::default();
    let file = include_bytes!("../../../tests/fixtures/SPROUT-1.REL");
    folder.files.borrow_mut().insert(*b"REL", file.into());
    let records = Records::load(folder);
    let modes = [
        Mode::SCORE,
        Mode::RACE,
        Mode::Score { steps: 3 },
        Mode::Race { target: 3 },
    ];
    assert_eq!(
        modes.map(|mode| records.best(mode)),
        [Some(64_200), Some(4), Some(9_000), None]
    );
}

#[test]
fn other_limits_never_crowd_out_the_standard_records() {
    let folder = MockFolder::default();
    let (mut one, mut other) = (Records::load(folder.clone()), Records::load(folder.clone()));
    assert_eq!(
        [5, 6, 5, 4].map(|steps| one.offer(Mode::RACE, steps).unwrap()),
        [true, false, false, true]
    );
    assert_eq!(other.offer(Mode::RACE, 5), Ok(false));
    for steps in (11..=30).chain([20]) {
        let best = other.best(Mode::Score { steps }).unwrap_or(steps);
        assert_eq!(other.offer(Mode::Score { steps }, best + 1), Ok(true));
    }
    let records = Records::load(folder);
    assert_eq!(records.best(Mode::RACE), Some(4));
    let best = |steps| records.best(Mode::Score { steps });
    assert_eq!(
        [16, 17, 20, 30].map(best),
        [None, Some(18), Some(22), Some(31)]
    );
}

#[test]
fn dos_options() {
    let read = |line: &'static str| Settings::from_dos(line.as_bytes(), 9);
    let settings = read("/seed=7/Mode 2 /TARGET:500 /steps 3 /demo /fast").unwrap();
    assert_eq!((settings.seed, settings.steps), (7, Some(3)));
    assert_eq!(settings.chosen_mode(), Mode::Race { target: 500 });
    let mode = |line| read(line).unwrap().chosen_mode();
    assert_eq!(mode("/TARGET 18000"), Mode::RACE);
    assert_eq!(mode("/TARGET 5 /STEPS 10"), Mode::SCORE);
    assert_eq!(mode("/TARGET 5 /MODE 1"), Mode::SCORE);
    assert_eq!(read(""), Ok(Settings::new(9)));
    assert_eq!(read("/?"), Err(Refusal::Help));
    assert_eq!(read("/SPEED 1"), Err(Refusal::Unknown(b"/SPEED")));
    assert_eq!(read("/steps 0"), Err(Refusal::Number(b"/steps", [1, 999])));
    assert_eq!(read("/MODE"), Err(Refusal::Number(b"/MODE", [1, 2])));
    assert_eq!(read("/FAST"), Err(Refusal::FastAlone));
}

/// Holds `key` for three seconds, on a keyboard that does not tell repeats from presses.
fn hold(program: &mut Program, key: Key) {
    for tick in 0..90 {
        if tick == 0 || tick >= 15 {
            program.key(key);
        }
        program.advance(33);
    }
    wait(program, 1);
}

#[test]
fn a_game_is_abandoned_only_by_a_yes() {
    let mut program = fresh("/MODE 1");
    let swap = Greedy.choose(&position(&program)).unwrap();
    press(&mut program, &keys(swap));
    let before = position(&program);
    for no in ["n", "\x1b"] {
        hold(&mut program, Key::ESC);
        press(&mut program, "\r ←h");
        wait(&mut program, 60);
        assert!(shows(&program, "Abandon this game?"));
        press(&mut program, no);
        wait(&mut program, 60);
        assert!(!shows(&program, "Abandon") && position(&program) == before);
    }
    press(&mut program, "\x1b");
    // The Y key under a Russian layout.
    program.press(Press::from_char('н', Stroke::Unknown));
    assert!(program.round.is_none() && !program.finished());
}

#[test]
fn no_held_key_carries_into_a_new_screen() {
    let mut program = fresh("");
    hold(&mut program, Key::SPACE);
    assert!(!program.round.as_ref().unwrap().picked);

    let mut program = fresh("");
    press(&mut program, "↑");
    hold(&mut program, Key::SPACE);
    assert!(!shows(&program, "Paused") && position(&program).steps > 0);
    hold(&mut program, Key::ESC);
    assert!(program.round.is_none() && !program.finished());
}

#[test]
fn the_panel_counts_down_and_explains_the_marks() {
    let mut program = fresh("/MODE 1");
    assert!(shows(&program, "Steps left 10") && shows(&program, "One for each score reached:"));
    assert!(shows(&program, "1│6,000│12,000│15,000│30,000"));
    let swap = Greedy.choose(&position(&program)).unwrap();
    press(&mut program, &keys(swap));
    assert!(shows(&program, "Steps left 9"));
    let race = fresh("/MODE 2");
    assert!(shows(&race, "Points to go 18,000") && shows(&race, "Steps left: 30"));
    assert!(shows(
        &fresh("/MODE 1 /STEPS 3"),
        "Only in the standard games"
    ));
}

/// Presses the button at the first place, drags it through the rest, and lets it go.
fn drag(program: &mut Program, places: &[(u8, u8)]) {
    for &(column, row) in places {
        program.mouse(Mouse::new(column, row, true));
    }
    let (column, row) = places[places.len() - 1];
    program.mouse(Mouse::new(column, row, false));
}

fn click_on(program: &mut Program, text: &str) {
    let shown = screen(program).to_string();
    let place = shown
        .lines()
        .zip(0..)
        .find_map(|(line, row)| Some((line[..line.find(text)?].chars().count() as u8, row)));
    drag(
        program,
        &[place.unwrap_or_else(|| panic!("no {text}:\n{shown}"))],
    );
}

fn middle(cell: Cell) -> (u8, u8) {
    (5 + 4 * cell.column(), 3 + 2 * cell.row())
}

#[test]
fn the_mouse_alone_plays_a_whole_game() {
    let mut program = fresh("/STEPS 9");
    drag(&mut program, &[(52, 6)]);
    click_on(&mut program, "Highest score in 10 steps");
    while !position(&program).is_over() {
        let before = position(&program);
        let [a, b] = Greedy.choose(&before).unwrap().cells().map(middle);
        match before.steps % 3 {
            0 => [a, b]
                .into_iter()
                .for_each(|place| drag(&mut program, &[place])),
            1 => drag(&mut program, &[b, (b.0 + 1, b.1), a, (5, 3)]),
            _ => [&[a][..], &[a, b]]
                .into_iter()
                .for_each(|way| drag(&mut program, way)),
        }
        wait(&mut program, 60);
        assert_eq!(position(&program).steps, before.steps + 1);
    }
    assert!(shows(&program, "Final score 64,200"));
    for label in [
        "again",
        "mute",
        "menu",
        "play on",
        "hint",
        "menu",
        "abandon it",
        "unmute",
        "quit",
    ] {
        assert!(!program.finished());
        click_on(&mut program, label);
    }
    assert!(program.finished() && !program.jukebox.muted);
}

#[test]
fn a_second_click_lets_a_gem_go_and_a_far_one_picks_another() {
    let mut program = fresh("/MODE 1");
    let mut click = |place| {
        drag(&mut program, &[place]);
        let round = program.round.as_ref().unwrap();
        round.picked.then_some(middle(round.cursor))
    };
    let picked = [(5, 3), (41, 21), (79, 0), (41, 21)].map(&mut click);
    assert_eq!(picked, [Some((5, 3)), Some((41, 21)), Some((41, 21)), None]);
}

/// The pitches and the screens of a move that sets off `gem` in the middle of the board.
fn setting_off(gem: Gem, options: &str) -> (Vec<u16>, String) {
    let mut program = fresh(options);
    let board = &mut program.round.as_mut().unwrap().game.position.board;
    let row = |column| Cell::new(4, column).unwrap();
    let ruby = Gem::Plain(crate::sprout::Colour::Ruby);
    for (column, gem) in [(2, ruby), (3, ruby), (5, gem)] {
        board.remove(Cells::of(row(column)));
        board.put(Cells::of(row(column)), gem);
    }
    press(&mut program, " →");
    let (mut heard, mut seen) = (Vec::new(), String::new());
    for _ in 0..9 {
        program.advance(55);
        heard.push(program.tone());
        seen += &screen(&program).to_string();
    }
    (heard, seen)
}

#[test]
fn each_special_gem_has_an_effect_and_a_sound_of_its_own() {
    let specials = [
        (Gem::Cross(crate::sprout::Colour::Ruby), "▀▀▀▀▀▀▀▀"),
        (Gem::Bomb, "▓█▓▒▓█▓▒"),
        (Gem::Lightning, "▄█▀"),
    ];
    let mut tunes = HashSet::new();
    for (gem, _) in specials {
        let (heard, seen) = setting_off(gem, "/MODE 1");
        for (other, effect) in specials {
            assert_eq!(seen.contains(effect), other == gem, "{gem:?}:\n{seen}");
        }
        assert!(tunes.insert(heard));
        assert_eq!(setting_off(gem, "/MODE 1 /MUTE").0, [0; 9]);
    }
}

#[test]
fn it_falls_silent_and_sleeps_whenever_it_waits() {
    let mut program = fresh("/STEPS 1");
    assert_eq!(program.idle_ms(), UNTIL_INPUT);
    press(&mut program, "\r ");
    assert!(program.tone() > 0);
    press(&mut program, "m");
    assert!(program.tone() == 0 && shows(&program, "M unmute"));
    press(&mut program, " M");
    let swap = Greedy.choose(&position(&program)).unwrap();
    press(&mut program, &keys(swap));
    let mut heard = Vec::new();
    while program.idle_ms() == 0 {
        program.advance(110);
        heard.push(program.tone());
    }
    assert!(shows(&program, "GAME OVER") && heard.pop() == Some(0));
    assert!(heard.ends_with(&sounds::FANFARE[1..]));
}
