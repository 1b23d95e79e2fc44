//! What the player sees and hears.

use super::*;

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
fn the_panels_teach_the_terms() {
    let mut session = playing(&MockFolder::default());
    press(&mut session, "^^^  ");
    for row in [
        "Pays          40,000",
        "Lines 0 of 4",
        "Cells 8, at most 7",
        "A prize resets",
        "Wins no prize",
        "│ 4 needs    9 needs   │",
        "│   level 4    level 9 │",
    ] {
        assert_shows(&session, row);
    }
    press(&mut session, "^^^^^^^p");
    for row in [
        "Cells 8, at most 0",
        "multiple of 4 lines",
        "a * beside your record",
    ] {
        assert_shows(&session, row);
    }
}

#[test]
fn the_best_level_is_the_highest_at_which_the_drop_wins() {
    let wells: [&[&str]; 4] = [
        &["#####....####"],
        &["###..........", "#####....####"],
        &["#####.....###", "#####....####"],
        &["#####.....###"],
    ];
    for (picture, prizes, lines) in wells.iter().flat_map(|picture| {
        (0..12).flat_map(move |prizes| {
            [0, 1, 3, 8, 11, 99, 1500].map(|lines| (picture, prizes, lines))
        })
    }) {
        let mut game = game_with(picture, Kind::I);
        (game.position.prizes, game.position.lines) = (prizes, lines);
        let wins = |&level: &u32| {
            let mut game = game.clone();
            game.position.level = level;
            game.key(Key::SPACE);
            game.status == Status::Prize
        };
        let best = game.position.best_for_drop().map(|prize| prize.level);
        assert_eq!(best, (0..=999).rfind(wins), "{picture:?} {prizes} {lines}");
    }
}

#[test]
fn cleared_lines_flash_while_play_goes_on() {
    let mut session = playing(&MockFolder::default());
    session.game = game_with(
        &[
            "#####.#######",
            "#####.######.",
            "#####.#######",
            "#####.##....#",
        ],
        Kind::I,
    );
    session.game.position.level = 10;
    press(&mut session, "v");
    while session.game.position.falling.column() > 5 {
        press(&mut session, "<");
    }
    press(&mut session, " ");
    let flashing = |session: &Run| -> Vec<_> {
        let text = screen(session).to_string();
        let rows = text
            .lines()
            .enumerate()
            .filter(|(_, row)| row.contains("████"));
        rows.map(|(number, _)| 22 - number).collect()
    };
    assert_eq!(flashing(&session), [3, 1]);

    let mut unwatched = session.game.clone();
    press(&mut session, "<");
    wait(&mut session, 500);
    unwatched.key(Key::LEFT);
    unwatched.advance(500);
    assert_eq!((flashing(&session), &session.game), (vec![], &unwatched));
}

#[test]
fn a_victory_shows_the_totals_under_falling_confetti() {
    let (mut session, _) = about_to_win();
    hold(&mut session, Key::UP, 5000, true);
    press(&mut session, " ");
    let first = screen(&session);
    wait(&mut session, 500);
    assert_ne!(screen(&session).cells(), first.cells());
    for row in [
        "VICTORY!",
        "Score            1,026,000",
        "Prizes                   1",
        "Lines                  100",
        "Pieces                 325",
    ] {
        assert_shows(&session, row);
    }
}

#[test]
fn each_event_has_its_own_sound_unless_muted() {
    let listen = |session: &mut Run, keys| {
        press(session, keys);
        let notes = (0..30).map(|_| (session.tone(), session.advance(110)).0);
        let notes: Vec<_> = notes.collect();
        assert_eq!(notes.last(), Some(&0), "every tune ends");
        notes
    };
    for (muted, keys, tunes) in [
        (false, " ", 7),
        (true, " ", 1),
        (false, "m ", 1),
        (true, "m ", 7),
    ] {
        let start = |picture, level, score| {
            let mut session = Session::new(
                Options {
                    muted,
                    ..Options::new(1)
                },
                MockFolder::default(),
            );
            press(&mut session, keys);
            session.game = game_with(picture, Kind::I);
            (session.game.position.level, session.game.position.score) = (level, score);
            session
        };
        let line: &[&str] = &["#####....####"];
        let mut heard = vec![
            listen(&mut start(&[], 0, 0), "<9"),
            listen(&mut start(&[], 0, 0), "0"),
            listen(&mut start(&[], 0, 0), " "),
            listen(&mut start(line, 5, 0), " "),
            listen(&mut start(line, 0, 0), " "),
            listen(&mut start(&[], 0, 999_999), " "),
            listen(&mut start(&[".############"; 20], 0, 0), " "),
        ];
        heard.sort();
        heard.dedup();
        assert_eq!(heard.len(), tunes, "silence and six events");
    }
}

#[test]
fn no_russian_screen_has_an_english_word() {
    let disk = disk_with(b"SV1", LAST_PIECE);
    let options = Options {
        language: Language::Russian,
        ..Options::new(1)
    };
    let mut session = Session::new(options, disk);
    let check = |session: &Run, expected: &str| {
        assert_shows(session, expected);
        let text = screen(session).to_string();
        for word in text.split(|c: char| !c.is_ascii_alphabetic()) {
            assert!(
                word.len() < 2 || ["POKETS", "Esc", "Tab", "Enter", "English"].contains(&word),
                "{word} in\n{text}"
            );
        }
    };
    // The letters are those on the keys N, X, H and M of a Russian keyboard.
    for (keys, expected) in [
        ("", "счёт 25 570"),
        ("т", "Стереть"),
        ("ч ", "ПАУЗА"),
        ("р", "Кладите"),
        ("чь", "звук выключен"),
    ] {
        type_text(&mut session, keys);
        check(&session, expected);
    }
    hold(&mut session, Key::UP, 5000, true);
    for expected in ["ПРИЗ! 1 000 000", "ПОБЕДА!", "Ваше имя"] {
        wait(&mut session, GUARD_MS);
        check(&session, expected);
        type_text(&mut session, " ");
    }
    type_text(&mut session, "\r");
    wait(&mut session, TITLE_MS);
    check(&session, "ДЕМО");
}
