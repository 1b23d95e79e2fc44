use super::*;
use crate::{
    pokets::rules::{
        Kind,
        tests::{game_with, keys},
    },
    rng::Rng,
    screen::{COLUMNS, Colour},
    store::mock::MockFolder,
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
    assert!(screen.contains(text), "no {text:?} in\n{screen}");
}

fn playing(disk: &MockFolder) -> Run {
    let mut session = Session::new(Options::new(1), disk.clone());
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
    typed
        .bytes()
        .chain([b'\r'])
        .for_each(|byte| session.key(Key(byte)));
    session
}

/// The names and scores that a new run finds.
fn table(disk: &MockFolder) -> Vec<String> {
    let title = screen(&Session::new(Options::new(1), disk.clone())).to_string();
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
fn rules_2_and_15_a_pockets_digit_has_its_pieces_colour_or_none() {
    let mut session = playing(&MockFolder::default());
    session.game.position.level = 8;
    session.game.position.pockets[..7].copy_from_slice(&Kind::ALL.map(Some));
    let screen = screen(&session);
    let mut inks: Vec<_> = (0..10)
        .map(|pocket| {
            let row =
                &screen.cells()[(9 + pocket % 5 * 3) * COLUMNS + 57 + pocket / 5 * 11..][..10];
            assert_eq!(row[0].glyph, b'0' + pocket as u8);
            assert!(pocket >= 7 || row[4].attribute & 15 == row[0].attribute);
            row[0].attribute
        })
        .collect();
    assert_eq!(
        inks[7..],
        [Colour::Grey, Colour::Grey, Colour::Dim].map(|ink| ink as u8)
    );
    inks.extend([Colour::White as u8]);
    inks.sort_unstable();
    inks.dedup();
    assert_eq!(
        inks.len(),
        7 + 3,
        "seven colours, none of them grey or white"
    );
}

#[test]
fn the_prize_panel_is_live() {
    let mut session = playing(&MockFolder::default());
    press(&mut session, "^^^  ");
    for row in [
        "Pays          40,000",
        "Lines, at least    4",
        "still to clear   4",
        "Cells, at most     7",
        "still to go      1",
    ] {
        assert_shows(&session, row);
    }
}

#[test]
fn pause_stops_time_and_swallows_the_key_that_ends_it() {
    for pause in [Key::PAUSE, Key(b'p'), Key(b'P')] {
        let mut session = playing(&MockFolder::default());
        wait(&mut session, 400);
        let (game, view) = (session.game.clone(), screen(&session));
        session.key(pause);
        wait(&mut session, 60_000);
        assert_shows(&session, "PAUSED");
        assert_eq!(
            screen(&session).cells()[COLUMNS..24 * COLUMNS],
            view.cells()[COLUMNS..24 * COLUMNS]
        );
        press(&mut session, " ");
        assert_eq!((&session.game, session.paused), (&game, false));
    }
}

#[test]
fn a_held_space_does_not_skip_a_message() {
    for first_repeat_ms in [250, 500, 650] {
        let mut session = playing(&MockFolder::default());
        session.game = game_with(&["#####....####"], Kind::I);
        press(&mut session, " ");
        wait(&mut session, first_repeat_ms);
        for _ in 0..100 {
            press(&mut session, " ");
            wait(&mut session, 100);
        }
        assert_shows(&session, "PRIZE! 10,000");
        assert_shows(&session, "still to clear   0");
        wait(&mut session, RELEASE_MS);
        assert_shows(&session, "Space: go on");
        press(&mut session, " ");
        assert!(session.in_play());
        assert_shows(&session, "Lines              0");
    }
}

#[test]
fn a_winning_prize_leads_to_victory_and_the_records() {
    let disk = MockFolder::default();
    let mut session = playing(&disk);
    session.game = game_with(&["#####....####"], Kind::I);
    session.game.position.score = 995_000;
    for message in ["PRIZE!", "VICTORY!", "Place 1 in"] {
        press(&mut session, " ");
        assert_shows(&session, message);
        wait(&mut session, GUARD_MS);
    }
    press(&mut session, "Ann\r");
    assert_eq!(table(&disk), ["Ann 1,005,170"]);
}

#[test]
fn rule_16_the_table_keeps_the_best_ten_and_older_ties_stay_ahead() {
    let disk = MockFolder::default();
    for (score, name) in [50, 20, 90, 50, 10, 70, 30, 80, 60, 40, 15]
        .into_iter()
        .zip('A'..)
    {
        record(&disk, score, &name.to_string());
    }
    let expected = [
        "C 90", "H 80", "F 70", "I 60", "A 50", "D 50", "J 40", "G 30", "B 20", "K 15",
    ];
    assert_eq!(table(&disk), expected);

    let mut session = playing(&disk);
    lose(&mut session, 15);
    press(&mut session, " ");
    assert_eq!(session.scene, Scene::Title, "no name is asked for");
}

#[test]
fn a_name_is_printable_text_that_fits() {
    let disk = MockFolder::default();
    record(&disk, 2, "\x08  {#}\x07é Bx\x08o");
    record(&disk, 1, "abcdefghijklmnop");
    assert_eq!(table(&disk), ["{#} Bo 2", "abcdefghijk 1"]);
}

#[test]
fn two_runs_at_once_keep_each_others_records() {
    let disk = MockFolder::default();
    let mut slow = playing(&disk);
    lose(&mut slow, 10);
    press(&mut slow, " Slow");
    record(&disk, 20, "Quick");
    press(&mut slow, "\r");
    assert_eq!(table(&disk), ["Quick 20", "Slow 10"]);
}

#[test]
fn rule_17_esc_at_game_over_leaves_without_saving() {
    for before_esc in ["", " Ann"] {
        let disk = MockFolder::default();
        let mut session = playing(&disk);
        lose(&mut session, 500);
        assert_shows(&session, "GAME OVER");
        press(&mut session, &format!("{before_esc}\x1b"));
        assert!(session.finished() && disk.files.borrow().is_empty());
    }
}

#[test]
fn rule_17_without_a_disk_there_is_a_message_and_play_goes_on() {
    let mut session = record(
        &MockFolder {
            failing: 0..usize::MAX,
            ..MockFolder::default()
        },
        500,
        "Ann",
    );
    assert_shows(&session, "Not saved");
    assert_shows(&session, "1 Ann");
    wait(&mut session, GUARD_MS);
    press(&mut session, " ");
    assert!(session.in_play());
}

#[test]
fn rule_18_a_foreign_file_is_renamed_not_overwritten() {
    let disk = MockFolder::default();
    disk.files
        .borrow_mut()
        .insert(*b"REL", b"from 2010".to_vec());
    record(&disk, 500, "Ann");
    assert_eq!(table(&disk), ["Ann 500"]);
    assert_eq!(disk.files.borrow()[b"B00"], b"from 2010");
}

#[test]
fn a_version_1_file_opens_whole_and_is_what_we_write() {
    let fixture = include_bytes!("../../../tests/fixtures/TETRIS-1.REL");
    let disk = MockFolder::default();
    disk.files.borrow_mut().insert(*b"REL", fixture.to_vec());
    assert_eq!(
        table(&disk),
        ["ELEVEN CHAR 1,026,000", "Hinted 31,040*", "560"]
    );

    let disk = MockFolder::default();
    record(&disk, 560, "");
    record(&disk, 1_026_000, "ELEVEN CHAR");
    let mut hinted = playing(&disk);
    press(&mut hinted, "phx");
    lose(&mut hinted, 31_040);
    b" Hinted\r".iter().for_each(|&byte| hinted.key(Key(byte)));
    assert_eq!(disk.files.borrow()[b"REL"], fixture);
}

#[test]
fn a_hint_shows_the_demos_choice_and_marks_that_game_alone() {
    let disk = MockFolder::default();
    let mut session = playing(&disk);
    press(&mut session, "h");
    assert!(!session.used_hint, "only while paused");
    press(&mut session, "ph");
    assert_shows(&session, "swap pocket 0");
    let screen = screen(&session);
    for index in Plan::new(&session.game.position).place.cells() {
        assert_eq!(
            screen.cells()[(22 - index / 16) * COLUMNS + 27 + index % 16 * 2].glyph,
            b'['
        );
    }

    press(&mut session, "x");
    lose(&mut session, 900);
    press(&mut session, " Ann\r");
    wait(&mut session, GUARD_MS);
    press(&mut session, " ");
    lose(&mut session, 800);
    press(&mut session, " Bo\r");
    assert_eq!(table(&disk), ["Ann 900*", "Bo 800"]);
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
    let choices: Vec<_> = keys("<>v^t     0123ph\r\x08\u{7f}é").collect();
    for seed in 0..12 {
        let mut session = Session::new(Options::new(seed), MockFolder::default());
        let mut rng = Rng::new(seed);
        for _ in 0..1500 {
            if rng.below(3) == 0 {
                session.key(choices[rng.below(choices.len() as u32) as usize]);
            }
            let before = screen(&session);
            assert!(
                session.advance(rng.below(LONGEST_STEP_MS))
                    || screen(&session).cells() == before.cells()
            );
        }
    }
}
