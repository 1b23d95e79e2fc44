use super::{tiling::Tiler, *};
use crate::pokets::rules::{
    Game, Kind, Status,
    tests::{check_invariants, game_with, new_game},
};

const _: () = assert!(1000 <= 30 * KEY_MS, "at most 30 keys a second");

/// Plays with nothing but keys, one every `KEY_MS`, showing each to `watch` first.
fn play(mut game: Game, mut watch: impl FnMut(&Game, Key)) -> Game {
    let (mut demo, mut paused) = (Demo::default(), false);
    while matches!(game.status, Status::Playing | Status::Prize) && game.position.pieces < 2000 {
        let key = if game.status == Status::Prize {
            Key::SPACE
        } else {
            demo.key(&game.position, paused)
        };
        watch(&game, key);
        paused ^= key == Key::PAUSE;
        game.advance(KEY_MS);
        game.key(key);
    }
    game
}

#[test]
fn it_wins_200_seeds_in_little_more_than_the_fewest_pieces() {
    let games = (1..=200).map(|seed| play(new_game(seed), |_, _| {}));
    let mut wins: Vec<_> = games
        .filter(|game| game.status == Status::Won)
        .map(|game| game.position.pieces)
        .collect();
    wins.sort_unstable();
    assert_eq!(wins.len(), 200);
    assert!(wins[100] <= 325, "a median of {}", wins[100]);
}

#[test]
fn it_wins_the_authors_way() {
    let (mut swaps, mut drops, mut last_prize) = (0, Vec::new(), None);
    play(new_game(1), |game, key| {
        check_invariants(game);
        swaps += u32::from(key.0.is_ascii_digit());
        match game.status {
            Status::Playing if key == Key::SPACE => drops.push(game.position.level),
            Status::Prize => last_prize = Some((game.position.well.blocks, game.position.lines)),
            _ => {}
        }
    });
    assert!(swaps > 100);
    assert_eq!(last_prize, Some((0, 100)), "an empty well");
    assert_eq!(
        drops.last_chunk(),
        Some(&[10, 10, 99]),
        "a late rise in level"
    );
}

#[test]
fn it_digs_out_of_a_mess_left_by_a_person() {
    for seed in 0..10 {
        let mut game = new_game(seed);
        (0..5).for_each(|_| game.key(Key::SPACE));
        assert_eq!(play(game, |_, _| {}).status, Status::Won, "seed {seed}");
    }
}

#[test]
fn a_plan_empties_the_well_and_raises_the_level_for_the_winning_prize() {
    let mut position = game_with(&["####..#######", "####..#######"], Kind::O).position;
    (position.lines, position.level, position.pieces) = (98, 10, 324);
    position.pockets = [Some(Kind::S); 10];
    let plan = Plan::new(&position);
    assert_eq!((plan.place.at, plan.level), (4, 99));
}

#[test]
fn a_plan_fetches_the_piece_that_finishes_the_tiling() {
    let mut position = game_with(&["..#####...###", "..######.####"], Kind::O).position;
    (position.lines, position.level, position.pieces) = (98, 10, 323);
    (position.next, position.pockets) = (Kind::S, [Some(Kind::Z); 10]);
    position.pockets[7] = Some(Kind::T);
    let plan = Plan::new(&position);
    assert_eq!((plan.place.at, plan.pocket), (0, Some(7)));
}

#[test]
fn the_tiler_keeps_to_its_stock_and_its_budget() {
    let can_fill = |stock: &[Kind], budget| {
        let mut tiler = Tiler {
            stock: [0; 7],
            budget,
        };
        stock
            .iter()
            .for_each(|&kind| tiler.stock[kind as usize] += 1);
        tiler.can_fill(
            &mut game_with(&["#########...."; 2], Kind::I).position.well,
            2,
        )
    };
    assert!(can_fill(&[Kind::L, Kind::L], 99) && can_fill(&[Kind::O, Kind::S, Kind::O], 99));
    assert!(!can_fill(
        &[Kind::L, Kind::J, Kind::O, Kind::I, Kind::T, Kind::T],
        99
    ));
    assert!(!can_fill(&[Kind::L, Kind::L], 1));
}
