//! The seven tetrominoes and their turns.

use super::{HEIGHT, STRIDE, WIDTH};

/// One of the seven tetrominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    J,
    S,
    I,
    Z,
    T,
    O,
    L,
}

impl Kind {
    pub const ALL: [Self; 7] = [
        Self::J,
        Self::S,
        Self::I,
        Self::Z,
        Self::T,
        Self::O,
        Self::L,
    ];

    /// The piece as it enters, turning about the `@`, and how many different turns it has.
    const fn picture(self) -> ([&'static [u8; 4]; 2], usize) {
        match self {
            Self::J => ([b"#...", b"#@#."], 4),
            Self::S => ([b".##.", b"#@.."], 2),
            Self::I => ([b"....", b"#@##"], 2),
            Self::Z => ([b"##..", b".@#."], 2),
            Self::T => ([b".#..", b"#@#."], 4),
            Self::O => ([b".##.", b".@#."], 1),
            Self::L => ([b"..#.", b"#@#."], 4),
        }
    }
}

/// One turn of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// The cells, as steps in the well from the pivot: column by column, bottom up.
    pub offsets: [i8; 4],
    pub kind: Kind,
    /// The shape that a clockwise turn gives, as an index into [`SHAPES`].
    pub turned: u8,
}

/// Every shape. The first seven are the kinds as they enter.
pub static SHAPES: [Shape; 19] = {
    let mut shapes = [Shape {
        offsets: [0; 4],
        kind: Kind::O,
        turned: 0,
    }; _];
    let (mut first, mut unused) = (0, Kind::ALL.len());
    while first < Kind::ALL.len() {
        let kind = Kind::ALL[first];
        let (picture, turns) = kind.picture();
        let (mut index, mut turn) = (first, 0);
        while turn < turns {
            let turned = if turn + 1 == turns {
                first
            } else {
                unused + turn
            };
            shapes[index] = Shape {
                offsets: offsets(picture, turn),
                kind,
                turned: turned as u8,
            };
            (index, turn) = (turned, turn + 1);
        }
        (first, unused) = (first + 1, unused + turns - 1);
    }
    shapes
};

/// The cells of `picture` after `turns` clockwise turns.
const fn offsets(picture: [&[u8; 4]; 2], turns: usize) -> [i8; 4] {
    let (mut offsets, mut found) = ([0; 4], 0);
    let mut place = 0;
    while place < 25 {
        let (x, y) = (place / 5 - 2, place % 5 - 2);
        let (from_x, from_y) = [(x, y), (-y, x), (-x, -y), (y, -x)][turns];
        if matches!((from_x, from_y), (-1..=2, 0..=1))
            && picture[(1 - from_y) as usize][(from_x + 1) as usize] != b'.'
        {
            offsets[found] = y * STRIDE as i8 + x;
            found += 1;
        }
        place += 1;
    }
    offsets
}

/// A shape at a place in the well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Piece {
    pub shape: &'static Shape,
    /// The index of its pivot, which is always one of its cells.
    pub at: usize,
}

impl Piece {
    /// A new piece in the two rows above the well.
    pub fn entering(kind: Kind) -> Self {
        Self {
            shape: &SHAPES[kind as usize],
            at: HEIGHT * STRIDE + WIDTH / 2,
        }
    }

    /// The indices of its cells. One that is below the floor wraps to far out of range.
    pub fn cells(self) -> impl Iterator<Item = usize> {
        self.shape
            .offsets
            .iter()
            .map(move |&offset| self.at.wrapping_add_signed(offset.into()))
    }

    pub fn column(self) -> usize {
        self.at % STRIDE
    }

    pub fn shifted(self, step: isize) -> Self {
        Self {
            at: self.at.wrapping_add_signed(step),
            ..self
        }
    }

    pub fn turned(self) -> Self {
        Self {
            shape: &SHAPES[usize::from(self.shape.turned)],
            ..self
        }
    }
}
