//! The table of records, and names.

use super::*;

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
    let fixture = include_bytes!("../../../../tests/fixtures/TETRIS-1.REL");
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
fn a_russian_name_makes_it_version_2_and_keeps_the_rest() {
    let fixture = include_bytes!("../../../../tests/fixtures/TETRIS-2.REL");
    let disk = disk_with(
        b"REL",
        include_bytes!("../../../../tests/fixtures/TETRIS-1.REL"),
    );
    record(&disk, 5200, "Мудman");
    record(&disk, 4000, "Ёжик Яшка");
    assert_eq!(disk.files.borrow()[b"REL"], fixture);
    assert_eq!(files(&disk), ["REL"]);
    assert_eq!(
        table(&disk_with(b"REL", fixture)),
        [
            "ELEVEN CHAR 1,026,000",
            "Hinted 31,040*",
            "Мудman 5,200",
            "Ёжик Яшка 4,000",
            "560"
        ]
    );
}

#[test]
fn tab_makes_latin_keys_type_russian() {
    let disk = MockFolder::default();
    record(&disk, 1, "\tVel\tman \t7я");
    assert_eq!(table(&disk), ["Мудman 7я 1"]);
}
