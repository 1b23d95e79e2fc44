//! Square cells, two characters wide, and the pieces made of them.

use crate::{
    pokets::rules::{Kind, Piece, ROWS, STRIDE},
    screen::{Colour, Screen, cp437::glyph},
};

/// The screen column of the well's first cell.
const WELL_LEFT: u8 = 27;
/// The screen row of the well's bottom row.
const WELL_BOTTOM: u8 = ROWS as u8;

/// Each kind's colour on a darker one, in the order of [`Kind`].
const COLOURS: [u8; 7] = [
    Colour::Blue.on(Colour::Navy),
    Colour::Green.on(Colour::Forest),
    Colour::Cyan.on(Colour::Teal),
    Colour::Red.on(Colour::Maroon),
    Colour::Magenta.on(Colour::Purple),
    Colour::Yellow.on(Colour::Brown),
    Colour::Brown.on(Colour::Maroon),
];

/// The two glyphs of a cell and their attribute.
#[derive(Clone, Copy)]
#[repr(align(4))] // One register holds it.
pub struct Look([u8; 2], u8);

impl Look {
    pub const EMPTY: Self = Self([b' ', glyph('·')], Colour::Dim as u8);
    pub const HINT: Self = Self(*b"[]", Colour::Black.on(Colour::Grey));
    /// The same for every kind, since a thin blue or brown is lost on black.
    pub const SHADOW: Self = Self([glyph('░'); 2], Colour::White as u8);

    /// Lit along its top and left, so that each cell stands out from those beside and below it.
    pub fn block(kind: Kind) -> Self {
        Self(const { [glyph('█'), glyph('▀')] }, COLOURS[kind as usize])
    }

    pub fn put(self, screen: &mut Screen) {
        screen.set_attribute(self.1);
        screen.put(self.0[0]);
        screen.put(self.0[1]);
    }
}

/// The colour of a kind.
pub fn ink(kind: Kind) -> u8 {
    COLOURS[kind as usize] & 15
}

/// Moves the pen to the cell of the well that has this index.
pub fn go_to(screen: &mut Screen, index: usize) {
    go_from(screen, (WELL_LEFT, WELL_BOTTOM), index);
}

/// Draws a piece in the well.
pub fn piece(screen: &mut Screen, piece: Piece, look: Look) {
    piece_from(screen, (WELL_LEFT, WELL_BOTTOM), piece, look);
}

/// Draws a kind as it enters, with its bottom left at `corner`.
pub fn sample(screen: &mut Screen, corner: (u8, u8), kind: Kind) {
    let shape = Piece::entering(kind).shape;
    piece_from(screen, corner, Piece { shape, at: 1 }, Look::block(kind));
}

fn piece_from(screen: &mut Screen, corner: (u8, u8), piece: Piece, look: Look) {
    for index in piece.cells() {
        go_from(screen, corner, index);
        look.put(screen);
    }
}

fn go_from(screen: &mut Screen, (left, bottom): (u8, u8), index: usize) {
    screen.at(
        left + (index % STRIDE * 2) as u8,
        bottom - (index / STRIDE) as u8,
    );
}
