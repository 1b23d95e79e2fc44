mod held_keys;
mod keeping;
mod person;
mod records;
mod screens;

use super::{records::ENTRIES, session::RELEASE_MS, *};
use crate::{
    pokets::player::{Demo, Plan},
    pokets::rules::{
        Kind,
        tests::{game_with, keys},
    },
    rng::Rng,
    screen::{COLUMNS, Colour, Language},
    store::mock::MockFolder,
    tests::has_whole,
};

type Run = Session<MockFolder>;

fn press(session: &mut Run, text: &str) {
    keys(text).for_each(|key| session.key(key));
}

fn wait(session: &mut Run, ms: u32) {
    (0..ms / 50).for_each(|_| _ = session.advance(50));
}

fn screen(session: &Run) -> Screen {
    let mut screen = Screen::new();
    session.draw(&mut screen);
    screen
}

#[track_caller]
fn assert_shows(session: &Run, text: &str) {
    let screen = screen(session).to_string();
    assert!(has_whole(&screen, text), "no {text:?} in\n{screen}");
}

fn title(disk: &MockFolder) -> Run {
    Session::new(Options::new(1), disk.clone())
}

/// A disk with one file on it.
fn disk_with(name: &[u8; 3], bytes: &[u8]) -> MockFolder {
    let disk = MockFolder::default();
    disk.files.borrow_mut().insert(*name, bytes.to_vec());
    disk
}

fn files(disk: &MockFolder) -> Vec<String> {
    disk.files
        .borrow()
        .keys()
        .map(|name| String::from_utf8_lossy(name).into())
        .collect()
}

/// The demo's game of seed 1 at level 10, with its last piece over the gap that it fills.
const LAST_PIECE: &[u8] = include_bytes!("../../../../tests/fixtures/TETRIS-1.SV1");

/// That game, going on.
fn about_to_win() -> (Run, MockFolder) {
    let disk = disk_with(b"SV1", LAST_PIECE);
    let mut session = title(&disk);
    press(&mut session, " x");
    (session, disk)
}

/// Holds `key` for `ms`, as a keyboard that does or does not say so.
fn hold(session: &mut Run, key: Key, ms: u32, says_so: bool) {
    let stroke = |stroke| if says_so { stroke } else { Stroke::Unknown };
    session.press(Press::new(key, stroke(Stroke::Fresh)));
    for now in 1..=ms {
        session.advance(1);
        if now >= 500 && (now - 500) % 33 == 0 {
            session.press(Press::new(key, stroke(Stroke::Held)));
        }
    }
}

fn type_text(session: &mut Run, text: &str) {
    text.chars()
        .for_each(|c| session.press(Press::from_char(c, Stroke::Fresh)));
}

fn playing(disk: &MockFolder) -> Run {
    let mut session = title(disk);
    press(&mut session, " ");
    session
}

fn lose(session: &mut Run, score: u32) {
    while session.in_play() {
        press(session, " ");
    }
    session.game.position.score = score;
    wait(session, GUARD_MS);
}

fn record(disk: &MockFolder, score: u32, typed: &str) -> Run {
    let mut session = playing(disk);
    lose(&mut session, score);
    press(&mut session, " ");
    type_text(&mut session, &format!("{typed}\r"));
    session
}

/// The names and scores that a new run finds.
fn table(disk: &MockFolder) -> Vec<String> {
    let title = screen(&title(disk)).to_string();
    let rows = title
        .lines()
        .skip(10)
        .take(ENTRIES)
        .map(|row| row.chars().skip(53).take(25).collect::<String>());
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" "))
        .filter(|row| !row.is_empty())
        .collect()
}

#[test]
fn the_title_starts_the_demo_and_any_key_ends_it() {
    let disk = MockFolder::default();
    let mut session = Session::new(Options::new(1), disk.clone());
    for key in ["x", "\x1b", " "] {
        wait(&mut session, TITLE_MS + 2000);
        assert_shows(&session, "DEMO");
        assert!(session.outcome().pieces > 0);
        press(&mut session, key);
        assert_eq!(session.scene, Scene::Title);
    }
    wait(&mut session, GUARD_MS);
    press(&mut session, " ");
    assert_eq!(
        session.game,
        playing(&disk).game,
        "the seed is still the person's"
    );
}

#[test]
fn the_demo_plays_one_game_however_time_is_sliced_and_leaves_the_records_alone() {
    let disk = MockFolder::default();
    let demo = || {
        Session::new(
            Options {
                demo: true,
                ..Options::new(5)
            },
            disk.clone(),
        )
    };
    let (mut fast, mut slow, mut rng) = (demo(), demo(), Rng::new(1));
    fast.play_out();
    while !slow.finished() {
        slow.advance(rng.below(LONGEST_STEP_MS));
    }
    assert_eq!(
        (slow.outcome(), slow.outcome().ending),
        (fast.outcome(), Ending::Victory)
    );
    assert!(disk.files.borrow().is_empty());
}

#[test]
fn a_limit_on_pieces_stops_the_game() {
    let limited = |demo, pieces| {
        Session::new(
            Options {
                demo,
                pieces: Some(pieces),
                ..Options::new(1)
            },
            MockFolder::default(),
        )
    };
    for (pieces, line) in [
        (0, "STOPPED score=0 prizes=0 lines=0 pieces=0"),
        (2, "STOPPED score=80 prizes=0 lines=0 pieces=2"),
    ] {
        let (mut computer, mut person) = (limited(true, pieces), limited(false, pieces));
        computer.play_out();
        press(&mut person, "     ");
        assert!(person.finished());
        assert_eq!(
            [computer.outcome().to_string(), person.outcome().to_string()],
            [line; 2]
        );
    }
}

#[test]
fn any_keys_at_any_time_draw_a_screen_that_changes_only_when_it_says_so() {
    let choices: Vec<_> = keys("<>v^t     0123phnlm\r\x08\u{7f}é").collect();
    for seed in 0..12 {
        let mut session = Session::new(Options::new(seed), MockFolder::default());
        let (mut rng, mut still) = (Rng::new(seed), 0);
        for _ in 0..1500 {
            if rng.below(3) == 0 {
                session.key(choices[rng.below(choices.len() as u32) as usize]);
            }
            let before = screen(&session);
            if !session.advance(rng.below(LONGEST_STEP_MS)) {
                assert_eq!(screen(&session).cells(), before.cells());
                still += 1;
            }
        }
        assert!(still > 750, "only {still} steps spared a drawing");
    }
}

#[test]
fn a_session_that_says_it_is_idle_is() {
    let choices: Vec<_> = keys("<v^    0phnlm\r").collect();
    for seed in 0..6 {
        let mut session = title(&MockFolder::default());
        let (mut rng, mut naps) = (Rng::new(seed), 0);
        for _ in 0..2000 {
            if rng.below(12) == 0 {
                session.key(choices[rng.below(choices.len() as u32) as usize]);
            }
            let idle_ms = session.idle_ms().min(20_000);
            for _ in 1..idle_ms / 10 {
                assert!(!session.advance(10) && session.tone() == 0, "{session:?}");
            }
            naps += u32::from(idle_ms >= 20);
            session.advance(100);
        }
        assert!(naps > 500, "it was idle only {naps} times");
    }
}

#[test]
fn menus_and_the_pause_let_the_front_end_sleep() {
    let mut session = title(&MockFolder::default());
    assert_eq!(session.idle_ms(), TITLE_MS - GUARD_MS);
    for keys in [" p", "x                    "] {
        press(&mut session, keys);
        wait(&mut session, 2000);
        assert_eq!(session.idle_ms(), UNTIL_INPUT);
    }
}
