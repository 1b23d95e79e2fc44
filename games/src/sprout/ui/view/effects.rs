//! Special gems going off: a cross's beams, a bomb's fireball and lightning's bolts.

use super::tiles;
use crate::screen::{Colour as Ink, Screen, Text};
use crate::sprout::rules::blast::{row_and_column, square};
use crate::sprout::rules::cells::Cells;
use crate::sprout::ui::animation::{Animation, EFFECT_FRAMES};
use crate::sprout::{Cell, Gem};
use crate::text;

/// A fireball from its edge to its heart.
const HEAT: [Ink; EFFECT_FRAMES as usize] = [Ink::Red, Ink::Yellow, Ink::White];
/// How many cells a beam grows in a frame.
const BEAM_SPEED: u8 = 3;

/// Draws one `frame`, counted from 0, over the board.
pub(super) fn draw(screen: &mut Screen, animation: &Animation, frame: u8) {
    let mut struck = animation.flashing - animation.board.pairs().lines();
    for cell in animation.fired().iter() {
        match animation.board.gem(cell) {
            Some(Gem::Cross(colour)) => {
                let (reach, ink) = (BEAM_SPEED * (frame + 1), tiles::highlight(colour));
                let across = text!("{ink}▄▄▄▄\n{white}▀▀▀▀");
                paint(screen, around(cell, 0, reach), across, ink);
                let down = text!("{ink}▐{white}█{ink}▌\n▐{white}█{ink}▌");
                paint(screen, around(cell, reach, 0), down, ink);
                struck -= row_and_column(cell);
            }
            Some(Gem::Bomb) => {
                for (radius, ink) in (0..frame + 1).rev().zip(&HEAT) {
                    let fire = text!("{ink}▒▓▒░\n▓█▓▒");
                    paint(screen, around(cell, radius, radius), fire, *ink);
                }
                struck -= square(cell);
            }
            _ => {}
        }
    }
    // Only lightning can have taken the rest.
    let ink = if frame == 1 { Ink::White } else { Ink::Cyan };
    paint(screen, struck, tiles::BOLT, ink);
}

/// The cells up to `rows` above and below `centre`, and `columns` to each side.
fn around(centre: Cell, rows: u8, columns: u8) -> Cells {
    Cells::block(
        centre.row.saturating_sub(rows),
        centre.column.saturating_sub(columns),
        centre.row + rows + 1,
        centre.column + columns + 1,
    )
}

fn paint(screen: &mut Screen, cells: Cells, tile: Text, ink: Ink) {
    for cell in cells.iter() {
        tiles::go_to(screen, cell);
        screen.print(tile, &[ink as u32; 4]);
    }
}
