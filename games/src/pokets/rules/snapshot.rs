//! A game as bytes, exact down to the pieces to come. docs/reference/record-files.md has the layout.

use core::ptr;

use super::{
    Cell, Game, Kind, POCKETS, Piece, ROWS, SHAPES, STRIDE, Status, WIDTH, position::TOP_LEVEL,
};
use crate::rng::Rng;

const NUMBERS: usize = 11;
const KINDS: usize = 1 + POCKETS + ROWS * WIDTH;
/// More pieces, lines or prizes than any game has. Sums stay far from overflow below it.
const TOO_MANY: u32 = 1 << 15;

/// Little-endian numbers, then a byte for the next piece, each pocket and each cell.
pub type Snapshot = [u8; 4 * NUMBERS + KINDS];

const STATUSES: [Status; 3] = [Status::Playing, Status::Prize, Status::Won];

fn code(kind: Option<Kind>) -> u8 {
    kind.map_or(0, |kind| kind as u8 + 1)
}

fn kind(code: u8) -> Option<Kind> {
    Kind::ALL.get(usize::from(code).wrapping_sub(1)).copied()
}

/// Where the `number`th cell of a snapshot, which has no walls, is in the well.
fn index_of(number: usize) -> usize {
    number / WIDTH * STRIDE + number % WIDTH
}

fn number_in(snapshot: &Snapshot, index: usize) -> u32 {
    u32::from_le_bytes(snapshot.as_chunks().0[index])
}

impl Game {
    pub fn score_in(snapshot: &Snapshot) -> u32 {
        number_in(snapshot, 0)
    }

    pub fn write(&self, snapshot: &mut Snapshot) {
        let position = &self.position;
        let shape = SHAPES
            .iter()
            .take_while(|&shape| !ptr::eq(shape, position.falling.shape));
        let values: [u32; NUMBERS] = [
            position.score,
            position.level,
            position.prizes,
            position.lines,
            position.total_lines,
            position.pieces,
            self.rng.state(),
            self.waited_ms,
            self.status as u32,
            shape.count() as u32,
            position.falling.at as u32,
        ];
        let (numbers, kinds) = snapshot.split_at_mut(4 * NUMBERS);
        for (bytes, value) in numbers.as_chunks_mut().0.iter_mut().zip(&values) {
            *bytes = value.to_le_bytes();
        }
        let (hand, cells) = kinds.split_at_mut(1 + POCKETS);
        hand[0] = code(Some(position.next));
        for (byte, &pocket) in hand[1..].iter_mut().zip(&position.pockets) {
            *byte = code(pocket);
        }
        for (number, byte) in cells.iter_mut().enumerate() {
            *byte = code(match position.well.cells[index_of(number)] {
                Cell::Block(kind) => Some(kind),
                _ => None,
            });
        }
    }

    /// Becomes the game in `snapshot`. If no game can be like that, the
    /// result is `None` and this one must be started afresh.
    pub fn read(&mut self, snapshot: &Snapshot) -> Option<()> {
        let number = |index| number_in(snapshot, index);
        let position = &mut self.position;
        position.score = number(0);
        position.level = number(1);
        position.prizes = number(2);
        position.lines = number(3);
        position.total_lines = number(4);
        position.pieces = number(5);
        self.rng = Rng::new(number(6));
        self.waited_ms = number(7);
        self.status = *STATUSES.get(number(8) as usize)?;
        position.falling = Piece {
            shape: SHAPES.get(number(9) as usize)?,
            at: number(10) as usize,
        };

        let (hand, cells) = snapshot[4 * NUMBERS..].split_at(1 + POCKETS);
        position.next = kind(hand[0])?;
        for (pocket, &byte) in position.pockets.iter_mut().zip(&hand[1..]) {
            *pocket = kind(byte);
        }
        let well = &mut position.well;
        well.empty();
        for (number, &byte) in cells.iter().enumerate() {
            if let Some(kind) = kind(byte) {
                well.cells[index_of(number)] = Cell::Block(kind);
                (well.blocks, well.height) = (well.blocks + 1, number / WIDTH + 1);
            }
        }

        let counts = position.prizes | position.lines | position.total_lines | position.pieces;
        (position.level <= TOP_LEVEL
            && (counts | self.waited_ms) < TOO_MANY
            && (self.status != Status::Playing
                || well.fits(position.falling) && !position.is_won()))
        .then_some(())
    }
}
