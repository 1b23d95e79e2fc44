//! The rules, numbered as in docs/reference/pokets-rules.md.

use super::{game::ms_a_row, *};
use crate::{app::Key, rng::Rng};

pub fn new_game(seed: u32) -> Game {
    let mut game = Game::unstarted();
    game.start(seed);
    game
}

/// A game with `picture` at the bottom of the well and `falling` just entered.
pub fn game_with(picture: &[&str], falling: Kind) -> Game {
    let mut game = new_game(1);
    let well = &mut game.position.well;
    for (row, line) in picture.iter().rev().enumerate() {
        assert_eq!(line.len(), WIDTH);
        for (column, _) in line.match_indices('#') {
            well.cells[row * STRIDE + column] = Cell::Block(Kind::O);
            (well.blocks, well.height) = (well.blocks + 1, row + 1);
        }
    }
    game.position.falling = Piece::entering(falling);
    game
}

/// The keys that `text` stands for: `<`, `>`, `v`, `^`, `t` for Tab, or themselves.
pub fn keys(text: &str) -> impl Iterator<Item = Key> {
    text.bytes().map(|byte| match byte {
        b'<' => Key::LEFT,
        b'>' => Key::RIGHT,
        b'v' => Key::DOWN,
        b'^' => Key::UP,
        b't' => Key::TAB,
        _ => Key(byte),
    })
}

fn press(game: &mut Game, text: &str) {
    keys(text).for_each(|key| game.key(key));
}

fn picture(game: &Game) -> Vec<String> {
    let well = &game.position.well;
    let symbol = |cell: &Cell| if *cell == Cell::Empty { '.' } else { '#' };
    let rows = well.cells.chunks(STRIDE).take(well.height);
    rows.rev()
        .map(|row| row[..WIDTH].iter().map(symbol).collect())
        .collect()
}

fn falling_row(game: &Game) -> usize {
    game.position.falling.at / STRIDE
}

/// Lands an I that clears the one line and leaves `blocks`, as the `lines`th line.
fn finish_line(level: u32, prizes: u32, lines: u32, blocks: usize) -> Game {
    let rest = format!(
        "{:.<9}{}",
        "#".repeat(blocks.min(5)),
        "#".repeat(blocks.saturating_sub(5).min(4))
    );
    let top = format!("{:.<13}", "#".repeat(blocks.saturating_sub(9)));
    let mut game = game_with(&[&top, &format!("{rest:.<13}"), "#####....####"], Kind::I);
    let position = &mut game.position;
    (position.level, position.prizes, position.lines) = (level, prizes, lines - 1);
    press(&mut game, " ");
    game
}

#[test]
fn rule_1_the_well_is_13_by_20_and_pieces_enter_above_it() {
    assert_eq!((WIDTH, HEIGHT), (13, 20));
    for kind in Kind::ALL {
        assert!(
            Piece::entering(kind)
                .cells()
                .all(|index| (20..22).contains(&(index / STRIDE)))
        );
    }
    let mut game = game_with(&[], Kind::O);
    press(&mut game, &"<".repeat(20));
    press(&mut game, " ");
    game.position.falling = Piece::entering(Kind::O);
    press(&mut game, &">".repeat(20));
    press(&mut game, " ");
    assert_eq!(picture(&game), ["##.........##", "##.........##"]);
}

#[test]
fn rule_2_there_are_seven_tetrominoes_that_turn_clockwise() {
    let turns: [(Kind, &[&str]); 7] = [
        (Kind::I, &["####", "#/#/#/#"]),
        (Kind::O, &["##/##"]),
        (Kind::S, &[".##/##.", "#./##/.#"]),
        (Kind::Z, &["##./.##", ".#/##/#."]),
        (Kind::T, &[".#./###", "#./##/#.", "###/.#.", ".#/##/.#"]),
        (Kind::J, &["#../###", "##/#./#.", "###/..#", ".#/.#/##"]),
        (Kind::L, &["..#/###", "#./#./##", "###/#..", "##/.#/.#"]),
    ];
    for (kind, pictures) in turns {
        for (turn, expected) in pictures.iter().cycle().take(5).enumerate() {
            let mut game = game_with(&[], kind);
            press(&mut game, &format!("{}<<<<<<< ", "v".repeat(turn)));
            let expected: Vec<_> = expected
                .split('/')
                .map(|row| format!("{row:.<13}"))
                .collect();
            assert_eq!(picture(&game), expected, "{kind:?} after {turn} turns");
        }
    }
}

#[test]
fn rule_2_pieces_are_uniform_and_the_next_one_is_what_comes() {
    let mut counts = [0; 7];
    for seed in 0..2000 {
        let mut game = new_game(seed);
        for _ in 0..7 {
            let next = game.position.next;
            press(&mut game, " ");
            assert_eq!(game.position.falling.shape.kind, next);
            counts[next as usize] += 1;
        }
    }
    assert!(
        counts.iter().all(|count| (1870..2130).contains(count)),
        "{counts:?}"
    );
}

#[test]
fn rule_3_a_piece_scores_40_and_a_line_130_without_a_bonus() {
    let mut game = new_game(1);
    press(&mut game, " ");
    assert_eq!(game.position.score, 40);

    let mut game = game_with(&["######.######"; 4], Kind::I);
    game.position.level = 50;
    press(&mut game, "v ");
    assert_eq!(
        (game.position.score, game.position.lines),
        (40 + 4 * 130, 4)
    );
    assert_eq!(landing_points(65, 20), 5200);
}

#[test]
fn rule_3_rows_above_cleared_lines_drop_whole() {
    let mut game = game_with(
        &[
            "#...........#",
            "######.######",
            ".#####.#####.",
            "######.######",
        ],
        Kind::I,
    );
    press(&mut game, "v ");
    assert_eq!(picture(&game), ["#.....#.....#", ".###########."]);
}

#[test]
fn rule_4_a_million_wins_and_the_last_points_count_in_full() {
    for (score, status) in [(999_959, Status::Playing), (999_960, Status::Won)] {
        let mut game = new_game(1);
        game.position.score = score;
        press(&mut game, " ");
        assert_eq!(game.status, status);
    }
    for score in [990_000, 999_990] {
        let mut game = game_with(&["#####....####"], Kind::I);
        (
            game.position.score,
            game.position.level,
            game.position.lines,
        ) = (score, 99, 99);
        press(&mut game, "  ");
        assert_eq!(
            (game.status, game.position.score),
            (Status::Won, score + 1_000_170)
        );
    }
}

#[test]
fn rule_5_the_game_is_lost_when_a_piece_cannot_enter() {
    let mut game = game_with(&["......#......"; 19], Kind::I);
    press(&mut game, " ");
    assert_eq!(
        game.status,
        Status::Playing,
        "a well full to the brim leaves room to enter"
    );
    press(&mut game, " ");
    assert_eq!(game.status, Status::Lost);

    let lost = game.position.clone();
    press(&mut game, "<v^0t ");
    game.advance(5000);
    assert_eq!(game.position, lost);
}

#[test]
fn rule_6_only_up_raises_the_level_and_it_stops_at_999() {
    let mut game = new_game(1);
    press(&mut game, "<>vt0 ");
    game.advance(20_000);
    assert_eq!(game.position.level, 0);
    press(&mut game, &"^".repeat(99));
    assert_eq!(game.position.level, 99);
    press(&mut game, &"^".repeat(2000));
    assert_eq!(game.position.level, 999);
}

#[test]
fn rule_7_speed_rises_with_the_level_and_flattens_out() {
    for (level, ms) in [(0, 800), (10, 450)] {
        let mut game = new_game(1);
        game.position.level = level;
        assert!(!game.advance(ms - 1) && game.advance(1));
        assert_eq!(falling_row(&game), 19);
    }
    assert!((0..999).all(|level| ms_a_row(level + 1) <= ms_a_row(level)));
    assert!((0..50).all(|level| ms_a_row(level + 1) < ms_a_row(level)));
}

#[test]
fn rule_7_holding_up_reaches_level_99_within_one_fall() {
    let mut game = new_game(1);
    // The first repeat of a held key comes after half a second.
    game.advance(500);
    while game.position.level < 99 {
        game.key(Key::UP);
        game.advance(34);
    }
    assert_eq!(game.position.pieces, 0);
    assert!(falling_row(&game) >= 4, "room for the last rows of a stack");
}

#[test]
fn rules_8_9_and_11_the_authors_examples_hold_and_nothing_less_does() {
    let examples = [
        (0, 0, 10, 1, 10_000),
        (0, 10, 0, 11, 10_000),
        (10, 0, 0, 11, 110_000),
        (99, 0, 0, 100, 1_000_000),
    ];
    for (level, prizes, blocks, lines, pays) in examples.into_iter().chain([(3, 2, 5, 6, 40_000)]) {
        let won = finish_line(level, prizes, lines, blocks);
        assert_eq!(won.position.well.blocks as usize, blocks);
        assert_eq!(
            (won.status, won.position.score, won.position.prizes),
            (Status::Prize, 170 + pays, prizes + 1)
        );
        assert_eq!(
            finish_line(level, prizes, lines, blocks + 1).position.score,
            170
        );
        if lines > 1 {
            assert_eq!(
                finish_line(level, prizes, lines - 1, blocks).position.score,
                170
            );
        }
    }
    let mut no_line = new_game(1);
    press(&mut no_line, " ");
    assert_eq!(no_line.status, Status::Playing);
}

#[test]
fn rule_10_after_a_prize_only_the_score_and_the_count_remain() {
    let mut game = game_with(&["##...........", "#####....####"], Kind::I);
    game.position.lines = 3;
    press(&mut game, "^^^0123 ");
    let at_the_prize = game.position.clone();
    press(&mut game, "<v^0t");
    game.advance(9000);
    assert_eq!(
        (game.status, &game.position),
        (Status::Prize, &at_the_prize)
    );

    press(&mut game, " ");
    let position = &game.position;
    assert_eq!(
        (game.status, position.score, position.prizes),
        (Status::Playing, 40_170, 1)
    );
    assert_eq!(
        (position.level, position.lines, position.pockets),
        (0, 0, [None; 10])
    );
    assert_eq!(
        (&position.well, falling_row(&game)),
        (&new_game(1).position.well, 20)
    );
}

#[test]
fn rule_13_each_level_opens_a_pocket() {
    for level in 0..12 {
        let mut game = new_game(1);
        press(&mut game, &format!("{}0123456789:/", "^".repeat(level)));
        let filled = game.position.pockets.map(|pocket| pocket.is_some());
        assert_eq!(filled, std::array::from_fn(|pocket| pocket <= level));
    }
}

#[test]
fn rule_14_a_digit_swaps_its_pocket_with_the_next_piece() {
    let mut game = new_game(2);
    let start = game.clone();
    press(&mut game, "1");
    assert_eq!(game, start, "a closed pocket does nothing");

    let mut one_piece_on = start.clone();
    press(&mut one_piece_on, " ");
    let (first, second) = (start.position.next, one_piece_on.position.next);
    assert_ne!(first, second);
    for (pocket, next) in [(first, second), (second, first)].repeat(3) {
        press(&mut game, "0");
        assert_eq!(
            (game.position.pockets[0], game.position.next),
            (Some(pocket), next)
        );
        assert_eq!(game.position.falling, start.position.falling);
    }
}

#[test]
fn tab_tucks_a_piece_under_an_overhang_and_never_lands_it() {
    let mut game = game_with(&["#####........", "#............"], Kind::I);
    press(&mut game, &"t".repeat(30));
    assert!(!game.advance(799));
    press(&mut game, "<<<<<< ");
    assert_eq!(picture(&game), ["#####........", "#####........"]);
}

#[test]
fn a_turn_beside_a_wall_nudges_the_piece() {
    for shape in &SHAPES {
        for wall in ["<", ">"] {
            let mut game = new_game(1);
            game.position.falling.shape = shape;
            press(&mut game, &format!("{}v", wall.repeat(9)));
            assert_eq!(
                game.position.falling.shape,
                &SHAPES[usize::from(shape.turned)]
            );
        }
    }
}

#[test]
fn a_turn_with_no_room_does_nothing() {
    let mut game = game_with(&["######.#####."; 8], Kind::I);
    press(&mut game, &format!("v{}", "t".repeat(16)));
    let before = game.position.falling;
    press(&mut game, "v");
    assert_eq!(game.position.falling, before);
}

/// Checks what must hold after any key and any wait. The last line is rule 12.
pub fn check_invariants(game: &Game) {
    let position = &game.position;
    let rows = picture(game);
    let blocks = position
        .well
        .cells
        .iter()
        .filter(|cell| matches!(cell, Cell::Block(_)))
        .count();
    assert_eq!(position.well.blocks as usize, blocks);
    assert_eq!(rows.concat().matches('#').count(), blocks);
    assert!(
        rows.iter()
            .all(|row| row.contains('.') && row.contains('#'))
    );
    assert!(game.status != Status::Playing || position.well.fits(position.falling));
    let from_prizes = position.score - landing_points(position.pieces, position.total_lines);
    assert!(from_prizes.is_multiple_of(10_000) && from_prizes >= position.prizes * 10_000);
    assert!((position.well.blocks + 13 * position.lines).is_multiple_of(4));
}

#[test]
fn rule_12_and_the_counts_hold_in_random_play_and_a_seed_repeats() {
    let choices: Vec<_> = keys("<<<<>>>>vv^t 0159").collect();
    for seed in 0..300 {
        let play = || {
            let (mut game, mut rng) = (new_game(seed), Rng::new(!seed));
            while game.status != Status::Lost {
                game.key(choices[rng.below(choices.len() as u32) as usize]);
                game.advance(rng.below(200));
                check_invariants(&game);
            }
            game
        };
        assert_eq!(play(), play());
    }
}
