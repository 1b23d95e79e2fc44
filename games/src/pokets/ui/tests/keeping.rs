//! Nothing is lost: saved games, and victories however they are left.

use super::*;

const SOME_PLAY: &str = "^^^01<<< v>>> 2 1v<t";

fn resumed(disk: &MockFolder) -> Run {
    let mut session = Session::new(Options::new(77), disk.clone());
    assert_shows(&session, "play on with the saved game");
    press(&mut session, " ");
    session
}

#[test]
fn esc_a_pause_and_a_closed_window_keep_the_very_same_game() {
    let ways: [fn(&mut Run); 4] = [
        |session| session.key(Key::ESC),
        |session| session.close(),
        |session| session.pause(),
        |session| {
            session.key(Key::PAUSE);
            session.advance(0);
            assert_shows(session, "Saved");
        },
    ];
    for leave in ways {
        let disk = MockFolder::default();
        let mut session = playing(&disk);
        press(&mut session, SOME_PLAY);
        wait(&mut session, 950);
        leave(&mut session);
        assert_shows(&title(&disk), "saved game, score 120");
        let again = resumed(&disk);
        assert_eq!((&again.game, again.paused), (&session.game, true));
        assert_eq!(
            (files(&disk), disk.unlocked_writes.get()),
            (vec!["SV1".into()], 0)
        );
    }
}

#[test]
fn a_prize_is_saved_and_a_hint_is_remembered() {
    let disk = MockFolder::default();
    let mut session = playing(&disk);
    press(&mut session, "phx");
    session.game = game_with(&["#####....####"], Kind::I);
    press(&mut session, " ");
    session.advance(0);
    let mut again = resumed(&disk);
    assert_shows(&again, "PRIZE! 10,000");
    assert!(again.used_hint);
    for run in [&mut session, &mut again] {
        wait(run, GUARD_MS);
        press(run, " ");
    }
    assert_eq!(again.game, session.game);
}

#[test]
fn a_version_1_game_opens_whole_and_is_what_we_write() {
    let disk = MockFolder::default();
    let mut session = playing(&disk);
    let (mut demo, mut paused) = (Demo::default(), false);
    loop {
        let key = demo.key(&session.game.position, paused);
        if key == Key::UP && session.game.position.pieces == 324 {
            break;
        }
        paused ^= key == Key::PAUSE;
        session.game.key(key);
    }
    session.game.position.well.cleared = 0;
    session.close();
    assert_eq!(disk.files.borrow()[b"SV1"], LAST_PIECE);
    assert_eq!(about_to_win().0.game, session.game);
}

#[test]
fn a_victory_is_recorded_once_wherever_it_is_left() {
    for (screens, keys, entry) in [
        (0, "", "1,026,000"),
        (0, "\x1b", "1,026,000"),
        (1, "\x1b", "1,026,000"),
        (2, "An", "1,026,000"),
        (2, "An\x1b", "An 1,026,000"),
        (2, "Ann\r\x1b", "Ann 1,026,000"),
    ] {
        let (mut session, disk) = about_to_win();
        hold(&mut session, Key::UP, 5000, true);
        for _ in 0..screens {
            wait(&mut session, GUARD_MS);
            press(&mut session, " ");
        }
        press(&mut session, keys);
        assert_eq!(
            (table(&disk), files(&disk)),
            (vec![entry.into()], vec!["REL".into()]),
            "{keys:?}"
        );
        assert_eq!(disk.unlocked_writes.get(), 0);
    }
}

#[test]
fn an_equal_nameless_victory_does_not_replace_the_first() {
    let disk = MockFolder::default();
    for _ in 0..2 {
        disk.files.borrow_mut().insert(*b"SV1", LAST_PIECE.to_vec());
        let mut session = resumed(&disk);
        press(&mut session, "x");
        hold(&mut session, Key::UP, 5000, true);
    }
    assert_eq!(table(&disk), ["1,026,000"; 2]);
}

#[test]
fn a_failure_at_any_step_of_a_victory_leaves_the_record_or_the_game() {
    for (step, length) in (0..40).flat_map(|step| [(step, 1), (step, 1000)]) {
        let (mut session, disk) = about_to_win();
        let first = session.folder.operations + step;
        session.folder.failing = first..first + length;
        session.game.position.level = 99;
        press(&mut session, " \x1b");
        // So the last steps fail nothing, and no step was left untried.
        assert!(step < 39 || session.folder.operations < first);
        assert!(
            !table(&disk).is_empty() || title(&disk).offer.is_some(),
            "step {step}"
        );
    }
}

#[test]
fn a_lost_game_is_not_offered_again() {
    let (mut session, disk) = about_to_win();
    press(&mut session, "<<<<<<");
    lose(&mut session, 500);
    assert!(files(&disk).is_empty());
}

#[test]
fn a_new_game_asks_before_the_saved_one_goes() {
    let disk = disk_with(b"SV1", LAST_PIECE);
    let mut session = title(&disk);
    press(&mut session, "n");
    assert_shows(&session, "Give up the saved game, score 25,570?");
    press(&mut session, " n\x1b");
    assert_eq!(disk.files.borrow()[b"SV1"], LAST_PIECE);

    let mut session = title(&disk);
    press(&mut session, "n\r");
    assert_eq!(session.game, playing(&MockFolder::default()).game);
    assert!(files(&disk).is_empty());
}

#[test]
fn two_games_at_once_are_both_kept_and_the_better_is_offered_first() {
    let disk = MockFolder::default();
    let (mut first, mut second) = (playing(&disk), playing(&disk));
    press(&mut first, " px");
    press(&mut second, "  \x1b");
    press(&mut first, "\x1b");
    let mut session = resumed(&disk);
    assert_eq!(session.game, second.game);
    press(&mut session, "x");
    lose(&mut session, 0);
    assert_eq!(resumed(&disk).game, first.game);
}

#[test]
fn a_game_resumed_twice_becomes_two_and_neither_erases_the_other() {
    let endings: [fn(&mut Run); 2] = [|run| press(run, "\x1b"), |run| lose(run, 0)];
    for end in endings {
        let disk = MockFolder::default();
        press(&mut playing(&disk), "\x1b");
        let (mut first, mut second) = (resumed(&disk), resumed(&disk));
        press(&mut first, "x   \x1b");
        press(&mut second, "x");
        end(&mut second);
        assert_eq!(resumed(&disk).game, first.game);
    }
}

#[test]
fn giving_up_spares_a_game_that_was_saved_after_the_offer() {
    let disk = MockFolder::default();
    press(&mut playing(&disk), "\x1b");
    let (mut waiting, mut other) = (title(&disk), resumed(&disk));
    press(&mut other, "x   \x1b");
    press(&mut waiting, "n\r");
    assert_eq!(resumed(&disk).game, other.game);
}

#[test]
fn a_saved_game_past_the_limit_on_pieces_stops_at_once_and_is_kept() {
    let disk = disk_with(b"SV1", LAST_PIECE);
    let options = Options {
        pieces: Some(2),
        ..Options::new(1)
    };
    let mut session = Session::new(options, disk.clone());
    press(&mut session, " ");
    assert!(session.finished());
    assert_eq!(disk.files.borrow()[b"SV1"], LAST_PIECE);
}

#[test]
fn a_game_that_could_not_be_read_is_not_replaced() {
    let disk = disk_with(b"SV1", LAST_PIECE);
    let mut session = playing(&MockFolder {
        failing: 0..3,
        ..disk.clone()
    });
    press(&mut session, " \x1b");
    assert_eq!(files(&disk), ["SV1", "SV2"]);
    assert_eq!(disk.files.borrow()[b"SV1"], LAST_PIECE);
}

#[test]
fn a_save_that_fails_says_so() {
    let mut session = playing(&MockFolder {
        failing: 0..usize::MAX,
        ..MockFolder::default()
    });
    press(&mut session, "p");
    assert!(session.advance(0));
    assert_shows(&session, "Not saved: pokets/");
    press(&mut session, "\x1b");
    assert!(session.finished() && session.unsaved());
}

/// Presses `keys` every `every_ms` for a minute, with a front end that does or does not sleep.
/// Returns for each save the time since the last, and whether a piece had just landed or fallen.
fn saves_in_play(keys: &str, every_ms: u32, sleeps: bool) -> Vec<(u32, bool, bool)> {
    let disk = MockFolder::default();
    let mut session = playing(&disk);
    let (mut saves, mut now, mut last_save, mut last_key) = (Vec::new(), 0, 0, 0);
    let (mut landed, mut fell, mut asleep_ms) = (false, false, 0);
    while now < 60_000 && session.in_play() {
        if sleeps && asleep_ms == 0 {
            asleep_ms = session.idle_ms().min(every_ms - (now - last_key));
        }
        let ms = if sleeps {
            asleep_ms.clamp(15, LONGEST_STEP_MS)
        } else {
            55
        };
        let (before, operations) = (session.game.clone(), session.folder.operations);
        (now, asleep_ms) = (now + ms, asleep_ms.saturating_sub(ms));
        session.advance(ms);
        if session.folder.operations > operations {
            assert_eq!(resumed(&disk).game, before);
            saves.push((now - last_save, landed, fell));
            last_save = now;
        }
        fell = session.game.position.falling.at != before.position.falling.at;
        if now - last_key >= every_ms {
            let operations = session.folder.operations;
            press(&mut session, keys);
            assert!(
                !session.in_play() || session.folder.operations == operations,
                "a key waited"
            );
            last_key = now;
        }
        landed = session.game.position.pieces != before.position.pieces;
    }
    assert!(saves.len() >= 4 && now - last_save <= 10_000, "{saves:?}");
    saves
}

#[test]
fn play_is_saved_every_ten_seconds_at_the_quietest_moment_that_comes() {
    for sleeps in [false, true] {
        for (gap, landed, _) in saves_in_play(" <", 3000, sleeps) {
            assert!((5000..10_000).contains(&gap) && landed, "{gap}");
        }
        for (gap, landed, fell) in saves_in_play("", 60_000, sleeps) {
            assert!((5000..10_000).contains(&gap) && (landed || fell), "{gap}");
        }
        // Each Tab starts the row's time again, so for 14 seconds nothing falls by itself.
        for (gap, ..) in saves_in_play("t", 700, sleeps) {
            assert!((5000..10_000).contains(&gap), "{gap}");
        }
    }
}

#[test]
fn a_game_that_stands_still_is_not_saved_again() {
    let (mut paused, mut at_a_prize) = (about_to_win().0, about_to_win().0);
    wait(&mut paused, 500);
    press(&mut paused, "p");
    press(&mut at_a_prize, " ");
    for session in [&mut paused, &mut at_a_prize] {
        session.advance(0);
        assert_shows(session, "Saved");
        let operations = session.folder.operations;
        wait(session, 60_000);
        assert_eq!(session.folder.operations, operations);
    }
}

#[test]
fn not_saved_stays_on_every_screen_until_a_save_succeeds() {
    let mut session = playing(&MockFolder {
        failing: 0..usize::MAX,
        ..MockFolder::default()
    });
    let is_warned = |session: &Run| screen(session).to_string().contains("Not saved: pokets/");
    // The front end draws only when it is told to.
    let drawn_in = |session: &mut Run, ms: u32| {
        let mut last = None;
        for _ in 0..ms / 50 {
            if session.advance(50) {
                last = Some(is_warned(session));
            }
        }
        last
    };
    assert_eq!(drawn_in(&mut session, 4000), Some(false));
    assert_eq!(drawn_in(&mut session, 4200), Some(true));
    for keys in ["<", "p", "h", "x"] {
        press(&mut session, keys);
        assert!(is_warned(&session), "{keys}");
    }
    lose(&mut session, 500);
    for (keys, scene) in [
        ("", Scene::Game),
        (" ", Scene::Naming),
        ("\r", Scene::Title),
        (" ", Scene::Game),
    ] {
        press(&mut session, keys);
        assert_eq!((session.scene, is_warned(&session)), (scene, true));
        wait(&mut session, GUARD_MS);
    }
    session.folder.failing = 0..0;
    assert_eq!(drawn_in(&mut session, 10_000), Some(false));
    assert!(!session.unsaved());
}

#[test]
fn a_damaged_game_is_not_offered_and_is_set_aside() {
    let disk = disk_with(b"SV1", &LAST_PIECE[..100]);
    press(&mut playing(&disk), "\x1b");
    assert_eq!(files(&disk), ["B00", "SV1"]);
}

#[test]
fn a_changed_snapshot_is_refused_if_impossible_and_otherwise_plays() {
    let mut snapshot = [0; _];
    about_to_win().0.game.write(&mut snapshot);
    let mut played = 0;
    for (index, byte) in
        (0..snapshot.len()).flat_map(|index| [0, 1, 2, 0x7F, 0xFF].map(|byte| (index, byte)))
    {
        let mut changed = snapshot;
        changed[index] = byte;
        let mut session = playing(&MockFolder::default());
        let read = session.game.read(&changed).is_some();
        let possible = match (index / 4, index % 4) {
            _ if changed == snapshot => Some(true),
            // The generator, then the pockets and the bottom row.
            (6, _) => Some(true),
            _ if (45..55 + 13).contains(&index) => Some(true),
            // The high bytes of the level, the counts, the time, the status and the falling piece.
            (1..=10, 2 | 3) => Some(false),
            // The next piece.
            (11, 0) => Some(matches!(byte, 1 | 2)),
            _ => None,
        };
        assert_eq!(read, possible.unwrap_or(read), "byte {index} = {byte}");
        if read && session.in_play() {
            let pieces = session.game.position.pieces;
            screen(&session);
            press(&mut session, "phx^v0 ");
            wait(&mut session, 100);
            screen(&session);
            assert!(
                session.game.position.pieces > pieces,
                "byte {index} = {byte}"
            );
            played += 1;
        }
    }
    assert!(played > 1400, "only {played} of 1,705 were played");
}

#[test]
fn a_demo_leaves_the_saved_game_alone() {
    let disk = disk_with(b"SV1", LAST_PIECE);
    let mut session = title(&disk);
    wait(&mut session, TITLE_MS + 100_000);
    assert!(session.computer_plays);
    session.pause();
    session.close();
    assert_eq!(
        *disk.files.borrow(),
        *disk_with(b"SV1", LAST_PIECE).files.borrow()
    );
}

#[test]
fn a_game_stopped_by_its_limit_on_pieces_is_not_offered_to_the_next_run() {
    let disk = MockFolder::default();
    let mut session = Session::new(
        Options {
            pieces: Some(2),
            ..Options::new(1)
        },
        disk.clone(),
    );
    press(&mut session, "  px ");
    assert!(session.finished() && files(&disk).is_empty());
}
