//! Resolving and scoring a move: rules 16 to 27.

use std::collections::HashMap;

use super::*;

/// The last seven rows of a picture in which a cross took column 1.
const COLUMN_1: &str = ".# .# .# .# .# .# .#";

#[test]
fn rule_16_every_line_is_marked() {
    let picture = "
        rrl
        llr";
    assert_eq!(check(picture, [0, 2, 1, 2], "### ###"), 600);
}

#[test]
fn rule_17_parallel_lines_of_one_colour_are_one_group() {
    // The lapiz line goes, and what falls makes two lines of three.
    let bombs_made = |picture| {
        let rng = &mut Rng::new(1);
        let mut cascade = Cascade::new(&board(picture), swap([2, 3, 3, 3]));
        let wave = cascade.wave(rng).unwrap();
        cascade.board.sink(wave.gaps);
        assert_eq!(cascade.wave(rng).unwrap().removed.count(), 6);
        cascade.board.bombs().count()
    };
    let sharing_an_edge = "
        ...rr..
        ..rr.r.
        .rlel..
        ...l...";
    assert_eq!(bombs_made(sharing_an_edge), 1);
    let corner_to_corner = "
        ....r..
        ..rr.rr
        .rlel..
        ...l...";
    assert_eq!(bombs_made(corner_to_corner), 0);
    let two_colours = "
        ...ee..
        ..rr.e.
        .rlel..
        ...l...";
    assert_eq!(bombs_made(two_colours), 0);
}

#[test]
fn rule_18_a_group_makes_the_first_special_that_applies() {
    check("rrlrr ..r", [0, 2, 1, 2], "##z##");
    check("rrlr ..r", [0, 2, 1, 2], "##R#");
    check("rrlr ..r ..r", [0, 2, 0, 3], "##Q ..# ..#");
    // A T whose stem comes from above, then with arms of four and of five.
    check(".r. rlr .r. .r.", [0, 1, 1, 1], ". #Q# .# .#");
    check(".r.. rlrr .r .r", [0, 1, 1, 1], ". #R## .# .#");
    check("..r rrlrr ..r ..r", [0, 2, 1, 2], ". ##z## ..# ..#");
}

#[test]
fn rule_18_two_groups_make_two_specials() {
    check("rrlr llrl", [0, 2, 1, 2], "##R# ##L#");
}

#[test]
fn rule_19_a_later_special_appears_on_any_gem_that_fell() {
    // The lapiz line goes, and two rubies fall beside two that stay.
    let picture = "
        ..rr..
        rrllel";
    let mut places = HashMap::new();
    for seed in 0..1000 {
        let rng = &mut Rng::new(seed);
        let mut cascade = Cascade::new(&board(picture), swap([1, 4, 1, 5]));
        let wave = cascade.wave(rng).unwrap();
        cascade.board.sink(wave.gaps);
        cascade.wave(rng).unwrap();
        *places.entry(cascade.board.crosses().pop()).or_insert(0) += 1;
    }
    assert_eq!(places.len(), 2);
    for place in [cell(1, 2), cell(1, 3)] {
        assert!((440..560).contains(&places[&Some(place)]), "{places:?}");
    }
}

#[test]
fn rule_20_a_cross_takes_its_row_and_column() {
    check(
        "rRlr",
        [0, 2, 0, 3],
        &format!("########## .# .# {COLUMN_1}"),
    );
}

#[test]
fn rule_20_specials_fire_one_another_once_each() {
    // Cross, bomb, second bomb; the first bomb's square holds the cross again.
    let picture = "
        rRlr
        ....
        .Q..
        ...Q";
    let removed = "
        ##########
        ######
        ######
        ######
        ######
        .#####
        .# .# .# .#";
    check(picture, [0, 2, 0, 3], removed);
}

#[test]
fn rule_20_lightning_takes_the_colour_of_the_cross_that_hit_it() {
    let picture = "
        rRlr...z
        ........
        ...r.l..";
    check(
        picture,
        [0, 2, 0, 3],
        &format!("########## .# .#.# {COLUMN_1}"),
    );
}

#[test]
fn rule_20_lightning_hit_by_a_bomb_takes_any_colour() {
    let picture = "Q.z . . . . rle";
    let mut counts = [0; 5];
    for seed in 0..1000 {
        let (_, after) = first_wave(picture, [0, 0, 0, 1], seed);
        let gone = Colour::ALL.map(|colour| u32::from(!after.of_colour(colour).any()));
        assert_eq!(gone.iter().sum::<u32>(), 1);
        counts = std::array::from_fn(|colour| counts[colour] + gone[colour]);
    }
    assert!(
        counts.iter().all(|count| (160..240).contains(count)),
        "{counts:?}"
    );
}

/// Which of the witnesses in row 9, a ruby, a lapiz and an emerald, the lightning took.
fn struck(picture: &str, at: [u8; 4]) -> String {
    let rows = picture.split_whitespace().count();
    let picture = format!("{picture} {}.......rle", ". ".repeat(9 - rows));
    let (wave, _) = first_wave(&picture, at, 1);
    let gone = (7..)
        .zip("rle".chars())
        .filter(|&(column, _)| wave.removed.has(cell(9, column)));
    gone.map(|(_, letter)| letter).collect()
}

#[test]
fn rule_20_lightning_hit_twice_obeys_the_first_in_reading_order() {
    // Both crosses see it. The ruby one is higher; the lapiz one is further left.
    let picture = "
        zlRr
        Lrl.";
    assert_eq!(struck(picture, [0, 1, 1, 1]), "r");
    let picture = "
        zrLl
        Rlr.";
    assert_eq!(struck(picture, [0, 1, 1, 1]), "l");
}

#[test]
fn rule_20_a_chain_runs_to_its_end_before_the_next_gem_fires() {
    // The ruby cross fires the emerald one, which gets there before the lapiz one.
    let picture = "
        .lRr.E
        Lrl..z";
    assert_eq!(struck(picture, [0, 1, 1, 1]), "e");
}

#[test]
fn rule_21_a_blast_makes_no_special() {
    let picture = "
        zr.rr
        r.rr.";
    check(picture, [0, 0, 0, 1], "##.## #.##");
}

#[test]
fn rule_22_a_new_special_outlives_the_blasts_of_its_wave() {
    check(
        "rRlrr ..r",
        [0, 2, 1, 2],
        &format!("##z####### .# .# {COLUMN_1}"),
    );
}

#[test]
fn rule_23_gems_fall_straight_down() {
    let picture = "
        Ez
        lQ
        r.
        r.
        lr";
    let (outcome, after) = board(picture).forecast(swap([4, 0, 4, 1])).unwrap();
    let column = |column| (0..5).map(move |row| after.gem(cell(row, column)));
    assert!(column(0).eq("###El".chars().map(gem)), "{after}");
    assert!(column(1).take(2).eq("zQ".chars().map(gem)));
    assert_eq!(outcome.waves, 1);
}

#[test]
fn rule_23_new_gems_are_plain_evenly_coloured_and_may_make_lines() {
    let (_, emptied) = board("rrlr").forecast(swap([0, 2, 0, 3])).unwrap();
    let (mut counts, mut lines) = ([0; 5], 0);
    for seed in 0..5000 {
        let mut board = emptied;
        board.refill(&mut Rng::new(seed));
        assert!(!(board.holes() | board.specials()).any());
        for cell in emptied.holes().iter() {
            counts[board.gem(cell).and_then(Gem::colour).unwrap() as usize] += 1;
        }
        lines += u32::from(board.pairs().lines().any());
    }
    assert!(
        counts.iter().all(|count| (2850..3150).contains(count)),
        "{counts:?}"
    );
    assert!(lines > 100);
}

#[test]
fn rule_24_each_gem_removed_and_each_special_made_is_worth_100() {
    assert_eq!(check("rrlr", [0, 2, 0, 3], "###"), 300);
    assert_eq!(check("rrlr ..r", [0, 2, 1, 2], "##R#"), 500);
    // The line lies within the cross's row, and counts once.
    assert_eq!(first_wave("rRlr", [0, 2, 0, 3], 1).0.points, 1900);
}

#[test]
fn rules_25_and_26_each_wave_is_worth_a_tenth_more() {
    // The lapiz line drops a ruby into line, and that line drops an emerald.
    let picture = "
        ..r.e..
        lelrree
        .l.....";
    let (outcome, _) = board(picture).forecast(swap([1, 1, 2, 1])).unwrap();
    assert_eq!((outcome.waves, outcome.points), (3, 300 + 330 + 360));
}

#[test]
fn rule_26_the_combo_has_no_limit_and_starts_again_with_each_move() {
    let mut cascade = Cascade::new(&board("rrlr"), swap([0, 2, 0, 3]));
    assert_eq!(cascade.outcome.waves, 0);
    cascade.outcome.waves = 1000;
    assert_eq!(cascade.wave(&mut Rng::new(1)).unwrap().points, 30_300);
}

#[test]
fn rule_27_a_dead_board_is_redrawn_for_nothing() {
    // Two lightning gems are the only way on, and most refills bring no other.
    let picture = DEAD.replacen("rl", "zz", 1).replacen("eam", "eaM", 1);
    let mut redraws = 0;
    for seed in 0..50 {
        let mut game = game(&picture, Mode::SCORE);
        game.rng = Rng::new(seed);
        let outcome = game.play(swap([0, 0, 0, 1])).unwrap();
        let Position {
            board,
            score,
            steps,
            ..
        } = game.position;
        assert!(board.legal_moves().len() > 0 && !board.pairs().lines().any());
        if outcome.redrawn {
            redraws += 1;
            assert_eq!((score, steps), (200, 1));
            assert_eq!(board.specials(), Cells::of(cell(0, 4)));
            assert_eq!(board.crosses(), Cells::of(cell(0, 4)));
        }
    }
    assert!(redraws > 0);
    assert_eq!(board(DEAD).legal_moves().len(), 0);
}

#[test]
fn rule_27_specials_keep_their_cell_and_kind() {
    let mut board = board("zRQ");
    let mut colours = HashMap::new();
    for seed in 0..100 {
        board.redraw(&mut Rng::new(seed));
        assert_eq!(
            [board.gem(cell(0, 0)), board.gem(cell(0, 2))],
            [gem('z'), gem('Q')]
        );
        assert_eq!(board.crosses(), Cells::of(cell(0, 1)));
        colours.insert(board.gem(cell(0, 1)), seed);
    }
    assert_eq!(colours.len(), 5);
}
