//! The bitboard engine against the array oracle.

use super::*;
use crate::sprout::rules::oracle::Grid;

/// Tries all 180 moves on both, and returns whether any led to a redraw.
fn compare_all_moves(board: &Board, rng: &Rng) -> bool {
    let pairs = Cell::all().flat_map(|a| Cell::all().filter(move |&b| a < b).map(move |b| (a, b)));
    let (mut legal, mut redrawn) = (0, false);
    for swap in pairs.filter_map(|(a, b)| Move::new(a, b)) {
        let (mut engine, mut oracle) = (*board, Grid::from(board));
        let outcome = engine.play(swap, &mut rng.clone());
        assert_eq!(
            outcome,
            oracle.play(swap, &mut rng.clone()),
            "{swap}\n{board}"
        );
        assert_eq!(Grid::from(&engine), oracle, "{swap}\n{board}");
        assert_eq!(
            outcome.is_some(),
            board.legal_moves().any(|other| other == swap)
        );
        legal += usize::from(outcome.is_some());
        redrawn |= outcome.is_some_and(|outcome| outcome.redrawn);
    }
    assert_eq!(board.legal_moves().len(), legal);
    redrawn
}

#[test]
fn on_boards_with_any_number_of_specials() {
    let rng = &mut Rng::new(1);
    for round in 0..1000 {
        let mut board = Board::deal(rng);
        for _ in 0..[0, 3, 10, 30, 400][round % 5] {
            let cell = cell(rng.below(10) as u8, rng.below(10) as u8);
            let colour = board.gem(cell).and_then(Gem::colour);
            let special = match (rng.below(4), colour) {
                (0 | 1, Some(colour)) => Gem::Cross(colour),
                (0 | 2, _) => Gem::Lightning,
                _ => Gem::Bomb,
            };
            board.remove(Cells::of(cell));
            board.put(Cells::of(cell), special);
        }
        compare_all_moves(&board, rng);
    }
}

#[test]
fn on_boards_about_to_die() {
    let board = board(&DEAD.replacen("rl", "zz", 1).replacen("eam", "eaM", 1));
    let redraws = (0..50).filter(|&seed| compare_all_moves(&board, &Rng::new(seed)));
    assert!(redraws.count() > 0);
}
