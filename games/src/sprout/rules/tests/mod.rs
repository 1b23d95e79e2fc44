//! The rules, each pinned by a picture.
//!
//! A picture is the top left corner of a board. `r`, `l` and `e` are ruby,
//! lapiz and emerald gems, their capitals are crosses, and `z` and `Q` are
//! themselves. A `.`, like all that lies outside the picture, belongs to a
//! chequerboard of amber and amethyst, which never joins in by accident.

mod agreement;
mod game;
mod moves;
mod waves;

use super::cascade::{Cascade, Wave};
use super::cells::Cells;
use crate::rng::Rng;
use crate::sprout::*;

fn cell(row: u8, column: u8) -> Cell {
    Cell::new(row, column).unwrap()
}

fn swap([a, b, c, d]: [u8; 4]) -> Move {
    Move::new(cell(a, b), cell(c, d)).unwrap()
}

fn symbol(picture: &str, cell: Cell) -> char {
    let row = picture.split_whitespace().nth(cell.row.into());
    row.and_then(|row| row.chars().nth(cell.column.into()))
        .unwrap_or('.')
}

fn gem(symbol: char) -> Option<Gem> {
    let named = |colour: &Colour| colour.letter() == symbol.to_ascii_lowercase();
    match (symbol, Colour::ALL.into_iter().find(named)) {
        ('z', _) => Some(Gem::Lightning),
        ('Q', _) => Some(Gem::Bomb),
        ('A'..='Z', colour) => colour.map(Gem::Cross),
        (_, colour) => colour.map(Gem::Plain),
    }
}

fn board(picture: &str) -> Board {
    let mut board = Board::EMPTY;
    for cell in Cell::all() {
        let filler = [Colour::Amber, Colour::Amethyst][usize::from(cell.row + cell.column) % 2];
        board.put(
            Cells::of(cell),
            gem(symbol(picture, cell)).unwrap_or(Gem::Plain(filler)),
        );
    }
    assert!(
        !board.pairs().lines().any(),
        "the picture has a line:\n{board}"
    );
    board
}

fn game(picture: &str, mode: Mode) -> Game {
    let mut game = Game::new(mode, 1);
    game.position.board = board(picture);
    game
}

/// The first wave of a legal move, and the board before anything falls.
fn first_wave(picture: &str, at: [u8; 4], seed: u32) -> (Wave, Board) {
    let board = board(picture);
    assert!(board.is_legal(swap(at)));
    let mut cascade = Cascade::new(&board, swap(at));
    (cascade.wave(&mut Rng::new(seed)).unwrap(), cascade.board)
}

/// Checks the first wave against a picture in which `#` is a cell left empty,
/// a special gem is new, and `.` is untouched. Returns the wave's points.
#[track_caller]
fn check(picture: &str, at: [u8; 4], expected: &str) -> u32 {
    let (wave, after) = first_wave(picture, at, 1);
    for cell in Cell::all() {
        let symbol = symbol(expected, cell);
        assert_eq!(wave.removed.has(cell), symbol != '.', "{cell:?}\n{after}");
        assert!(
            symbol == '.' || after.gem(cell) == gem(symbol),
            "{cell:?}\n{after}"
        );
    }
    wave.points
}

/// A board on which no move is legal.
const DEAD: &str = "
    rleamrleam
    eamrleamrl
    mrleamrlea
    leamrleamr
    amrleamrle
    rleamrleam
    eamrleamrl
    mrleamrlea
    leamrleamr
    amrleamrle";
