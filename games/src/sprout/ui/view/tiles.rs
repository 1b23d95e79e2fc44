//! How gems and the cursor look. Each colour also has a symbol of its own.

use crate::app::Mouse;
use crate::screen::cp437::glyph;
use crate::screen::{Colour, Screen, Text};
use crate::sprout::{self, Cell, Gem};
use crate::text;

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

/// The cell whose tile is under the mouse.
pub(crate) fn cell_at(mouse: Mouse) -> Option<Cell> {
    Cell::new(
        mouse.row.checked_sub(2)? / 2,
        mouse.column.checked_sub(4)? / 4,
    )
}

pub(super) fn go_to(screen: &mut Screen, cell: Cell) {
    let (column, row) = place(cell);
    screen.at(column, row);
}

pub(super) fn highlight(colour: sprout::Colour) -> Colour {
    LOOKS[colour as usize].1
}

/// Lightning, and the gems that it strikes.
pub(super) const BOLT: Text = text!("{ink}▄█▀\n ▄▀");
const BOMB: Text = text!("{brown} ┌{yellow}*\n{grey}▐{black}{on grey}Q{grey}{on black}▌");

/// Draws `gem` at the pen's line start, lit up if it is about to go.
pub(crate) fn gem(screen: &mut Screen, gem: Gem, flashing: bool) {
    let look = gem.colour().map(|colour| LOOKS[colour as usize]);
    let (body, top, symbol) = look.unwrap_or((Colour::Black, Colour::Yellow, b'*'));
    let (cap, side, face) = match gem {
        _ if flashing => (text!("{ink}***\n"), b'*', [top.on(Colour::Black); 2]),
        Gem::Plain(_) => (text!("{ink}▄▄▄\n"), b' ', [Colour::White.on(body); 2]),
        // A white cross on the gem's colour, with the symbol at its heart.
        Gem::Cross(_) => (
            text!("{ink}▄{white}▄{ink}▄\n"),
            const { glyph('▀') },
            [Colour::White.on(body), body.on(Colour::Grey)],
        ),
        Gem::Lightning => return screen.print(BOLT, &[top as u32]),
        Gem::Bomb => return screen.print(BOMB, &[]),
    };
    screen.print(cap, &[top as u32; 2]);
    for (glyph, attribute) in [(side, face[0]), (symbol, face[1]), (side, face[0])] {
        screen.set_attribute(attribute);
        screen.put(glyph);
    }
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
