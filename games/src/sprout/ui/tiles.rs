//! How gems and the cursor look. Each colour also has a symbol of its own.

use crate::screen::cp437::glyph;
use crate::screen::{Colour, Screen};
use crate::sprout::{Cell, Gem};

/// The body, the highlight and the symbol of each colour of gem.
const LOOKS: [(Colour, Colour, u8); 5] = [
    (Colour::Maroon, Colour::Red, glyph('♥')),
    (Colour::Navy, Colour::Blue, glyph('♦')),
    (Colour::Forest, Colour::Green, glyph('♣')),
    (Colour::Brown, Colour::Yellow, glyph('▲')),
    (Colour::Purple, Colour::Magenta, glyph('○')),
];

/// The corners in reading order, and the side, of a bracket round some gems.
pub(super) type Bracket = [u8; 5];
pub(super) const THIN: Bracket = [glyph('┌'), glyph('┐'), glyph('└'), glyph('┘'), glyph('│')];
pub(super) const DOUBLE: Bracket = [glyph('╔'), glyph('╗'), glyph('╚'), glyph('╝'), glyph('║')];

/// Where the tile of `cell` starts. Tiles are 3x2, with a column between them.
pub(super) fn place(cell: Cell) -> (u8, u8) {
    (4 + 4 * cell.column, 2 + 2 * cell.row)
}

/// Draws `gem` at the pen's line start, lit up if it is about to go.
pub(super) fn gem(screen: &mut Screen, gem: Gem, flashing: bool) {
    let (mut body, mut top, mut ink) = (Colour::Teal, Colour::Cyan, Colour::White);
    let mut face = [b'(', gem.glyph(), b')'];
    if let Some(colour) = gem.colour() {
        (body, top, face[1]) = LOOKS[colour as usize];
        let side = if gem == Gem::Cross(colour) {
            gem.glyph()
        } else {
            b' '
        };
        (face[0], face[2]) = (side, side);
    } else if gem == Gem::Lightning {
        (body, top, ink) = (Colour::Grey, Colour::White, Colour::Black);
        (face[0], face[2]) = (b'/', b'/');
    }
    if let Gem::Cross(_) = gem {
        top = Colour::White;
    }
    let mut cap = const { glyph('▄') };
    if flashing {
        (body, ink, cap) = (Colour::Black, top, b'*');
        (face[0], face[2]) = (b'*', b'*');
    }
    screen.set_attribute(top.on(Colour::Black));
    screen.repeat(cap, 3);
    screen.new_line();
    screen.set_attribute(ink.on(body));
    screen.write(&face);
    // Markup changes only the ink, so whatever came next would keep this paper.
    screen.set_attribute(Colour::Grey.on(Colour::Black));
}

/// Draws `bracket` in the gaps on both sides of the cells from `first` to `last`.
pub(super) fn bracket(
    screen: &mut Screen,
    [first, last]: [Cell; 2],
    bracket: &Bracket,
    ink: Colour,
) {
    let ((left, top), (right, bottom)) = (place(first), place(last));
    screen.set_attribute(ink.on(Colour::Black));
    for (side, column) in [left - 1, right + 3].into_iter().enumerate() {
        screen.at(column, top);
        screen.put(bracket[side]);
        for _ in top..=bottom {
            screen.new_line();
            screen.put(bracket[4]);
        }
        screen.new_line();
        screen.put(bracket[2 + side]);
    }
}
