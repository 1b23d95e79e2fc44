//! What a held key may and may not do.

use super::*;

/// Long enough for a press to prove that no repeat follows it.
const TAP_MS: u32 = 120;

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
        assert_shows(&session, "Lines 1 of 1");
        wait(&mut session, RELEASE_MS);
        assert_shows(&session, "Space: go on");
        hold(&mut session, Key::SPACE, TAP_MS, false);
        assert!(session.in_play());
        assert_shows(&session, "Lines 0 of 2");
    }
}

#[test]
fn space_held_on_the_title_drops_nothing() {
    for says_so in [false, true] {
        let mut session = title(&MockFolder::default());
        hold(&mut session, Key::SPACE, 3000, says_so);
        assert_eq!((session.in_play(), session.outcome().pieces), (true, 0));
        wait(&mut session, 300);
        hold(&mut session, Key::SPACE, TAP_MS, says_so);
        assert_eq!(session.outcome().pieces, 1, "a fresh press does");
    }
}

#[test]
fn no_held_key_carries_into_the_next_screen() {
    for says_so in [false, true] {
        let disk = MockFolder::default();
        let mut session = title(&disk);
        let mut check = |key, text: &str| {
            hold(&mut session, key, 1520, says_so);
            assert_shows(&session, text);
            wait(&mut session, 300);
        };
        check(Key(b'l'), "Пробел: играть");
        check(Key(b'l'), "Space: play");
        check(Key(b'm'), "sound is off");
        check(Key::SPACE, "Score              0");
        check(Key(b'p'), "PAUSED");
        check(Key::UP, "Level              0");

        let mut session = title(&MockFolder::default());
        wait(&mut session, TITLE_MS);
        hold(&mut session, Key::ESC, 2000, says_so);
        assert_eq!(session.scene, Scene::Title, "Esc ends the demo and no more");

        let (mut session, _) = about_to_win();
        press(&mut session, " ");
        wait(&mut session, GUARD_MS);
        hold(&mut session, Key::SPACE, 3000, says_so);
        assert_eq!((session.in_play(), session.outcome().pieces), (true, 325));
    }
}

#[test]
fn a_held_up_stops_at_the_best_level_and_a_fresh_press_goes_past() {
    for says_so in [false, true] {
        let (mut session, _) = about_to_win();
        session.game.position.level = 90;
        assert_shows(&session, "Wins         910,000");
        assert_shows(&session, "Best level        99");
        assert_shows(&session, "Hold ↑ for 1,000,000");
        hold(&mut session, Key::UP, 1500, says_so);
        assert_shows(&session, "Wins       1,000,000");
        assert_shows(&session, "A held ↑ stops here");

        wait(&mut session, 250);
        hold(&mut session, Key::UP, TAP_MS, says_so);
        assert_eq!(session.game.position.level, 100);
        assert_shows(&session, "Wins no prize");
        assert_shows(&session, "The level is too high");
    }
}

#[test]
fn up_held_in_a_pause_does_what_the_screen_promises() {
    for says_so in [false, true] {
        let (mut session, _) = about_to_win();
        session.game.position.level = 90;
        press(&mut session, "p");
        assert_shows(&session, "Hold ↑ for 1,000,000");
        hold(&mut session, Key::UP, 1500, says_so);
        assert_eq!(session.game.position.level, 99);
    }
}

#[test]
fn it_stops_there_even_if_the_first_press_arrived() {
    for says_so in [false, true] {
        let (mut session, _) = about_to_win();
        session.game.position.level = 98;
        hold(&mut session, Key::UP, 1500, says_so);
        assert_eq!(session.game.position.level, 99);
    }
}
