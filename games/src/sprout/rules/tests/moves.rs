//! The board and the moves: rules 1 to 15.

use super::*;

fn is_legal(picture: &str, at: [u8; 4]) -> bool {
    board(picture).is_legal(swap(at))
}

#[test]
fn rules_1_to_3_ten_by_ten_in_five_colours_and_four_kinds() {
    let text = board("rLez Q").to_string();
    let lines: Vec<_> = text.lines().collect();
    assert_eq!(lines[0], "   0  1  2  3  4  5  6  7  8  9");
    assert_eq!(lines[1], "0 ro l+ eo  z ao mo ao mo ao mo");
    assert_eq!(lines[2], "1  Q ao mo ao mo ao mo ao mo ao");
    assert_eq!(lines[10..], ["9 mo ao mo ao mo ao mo ao mo ao"]);
    assert_eq!(
        board("... ..r").gem(cell(1, 2)),
        Some(Gem::Plain(Colour::Ruby))
    );
    assert_eq!((Cell::new(10, 0), Cell::new(0, 10)), (None, None));
}

#[test]
fn rule_3_a_cross_matches_and_the_colourless_never_do() {
    assert!(is_legal("Rrlr", [0, 2, 0, 3]));
    assert!(!is_legal("zrlr", [0, 2, 0, 3]));
    assert!(!is_legal("rQrle", [0, 3, 0, 4]));
    assert!(!board("zzz QQQ").pairs().lines().any());
}

#[test]
fn rule_4_a_line_is_three_in_a_row_or_a_column() {
    check("rrlr", [0, 2, 0, 3], "###");
    check("r r l r", [2, 0, 3, 0], "# # #");
    assert!(!is_legal("rlr", [0, 1, 0, 2]), "two are too few");
    assert!(!is_legal("r... .r.. ..lr", [2, 2, 2, 3]), "a diagonal");
    assert!(!is_legal("........rr lr", [1, 0, 1, 1]), "round the side");
    assert!(
        !is_legal(".lr . . . . . . . r r", [0, 1, 0, 2]),
        "round the top"
    );
    assert!(
        !is_legal("lr . . . . . . . .r .r", [0, 0, 0, 1]),
        "round the bottom"
    );
}

#[test]
fn rule_5_the_first_board_is_plain_settled_and_alive() {
    let mut counts = [0; 5];
    for seed in 0..1000 {
        let board = Game::new(Mode::SCORE, seed).position.board;
        assert!(!(board.specials() | board.holes() | board.pairs().lines()).any());
        assert!(board.legal_moves().len() > 0);
        for colour in Colour::ALL {
            counts[colour as usize] += board.of_colour(colour).count();
        }
    }
    assert!(
        counts.iter().all(|count| (19_500..20_500).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn rule_6_a_seed_fixes_the_game() {
    let start = |seed| Game::new(Mode::SCORE, seed);
    let picture = "
        mllaellrrl
        rrmmlaamem
        mreelaelrr
        lelamraeme
        mrrmmareer
        marmlelaae
        rrerellrar
        errleararm
        laalrmlmel
        arlrermmae";
    assert_eq!(start(1).position.board, board(picture));
    assert_ne!(start(2).position.board, board(picture));
    assert_eq!(contest::play(start(1), &mut Greedy, || 0), 64_200);
}

#[test]
fn rule_7_a_move_is_two_cells_that_share_an_edge() {
    assert_eq!(swap([4, 5, 3, 5]), swap([3, 5, 4, 5]));
    assert_eq!(swap([4, 5, 3, 5]).to_string(), "3 5 4 5");
    for other in [cell(4, 5), cell(5, 6), cell(4, 7)] {
        assert_eq!(Move::new(cell(4, 5), other), None);
    }
}

#[test]
fn rule_8_a_swap_must_make_a_line() {
    let (_, after) = first_wave("rrlr", [0, 2, 0, 3], 1);
    assert_eq!(after.gem(cell(0, 3)), gem('l'));
    assert!(!is_legal("rrle", [0, 2, 0, 3]));
    assert!(!is_legal("RL", [0, 0, 0, 1]) && !is_legal("RR", [0, 0, 0, 1]));
}

#[test]
fn rule_9_lightning_takes_its_partners_colour() {
    let picture = "
        zr.l
        ..r.
        r..e";
    let removed = "
        ##..
        ..#.
        #...";
    assert_eq!(check(picture, [0, 0, 0, 1], removed), 400);
    check(
        "zR . ....r",
        [0, 0, 0, 1],
        "########## .# .#..# .# .# .# .# .# .# .#",
    );
}

#[test]
fn rules_10_and_11_a_bomb_takes_the_square_where_it_stood() {
    let square = "
        ......
        .#####
        .#####
        .#####
        .#####
        .#####";
    assert_eq!(check(". . . ...Q", [3, 3, 3, 4], square), 2500);
    check(".Q", [0, 1, 1, 1], "#### #### ####");
    let corner = ". . . . . . . .......### .......### .......###";
    check(". . . . . . . . . .........Q", [9, 8, 9, 9], corner);
}

#[test]
fn rule_12_lightning_with_a_bomb_is_illegal() {
    assert!(!is_legal("zQ", [0, 0, 0, 1]) && !is_legal("Q z", [0, 0, 1, 0]));
}

#[test]
fn rule_13_two_lightning_gems_just_vanish() {
    assert_eq!(check("zzr", [0, 0, 0, 1], "##"), 200);
}

#[test]
fn rule_14_two_bombs_both_explode() {
    check("QQ", [0, 0, 0, 1], "#### #### ####");
}

#[test]
fn rule_15_an_illegal_move_is_free_for_a_person_and_a_step_for_a_program() {
    let mut game = game("rrle", Mode::SCORE);
    let before = game.clone();
    assert_eq!(game.play(swap([0, 2, 0, 3])), None);
    assert_eq!((game.position, &game.rng), (before.position, &before.rng));

    struct Stubborn(Vec<u32>);
    impl Player for Stubborn {
        fn choose(&mut self, position: &Position) -> Option<Move> {
            assert_eq!(position.board, board("rrle"));
            self.0.push(position.steps);
            Some(swap([0, 2, 0, 3]))
        }
    }
    let mut player = Stubborn(Vec::new());
    assert_eq!(contest::play(game, &mut player, || 0), 0);
    assert_eq!(player.0, [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
}
