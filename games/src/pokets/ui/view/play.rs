//! The well, the next piece and the pockets.

use super::blocks::{self, Look};
use crate::{
    pokets::rules::{Cell, Game, HEIGHT, POCKETS, Position, ROWS, STRIDE, Status, WIDTH},
    screen::Screen,
    text,
};

/// `flashing` has a bit for each row that was just cleared.
pub fn game(screen: &mut Screen, game: &Game, flashing: u32) {
    let position = &game.position;
    let well = &position.well;
    for row in 0..ROWS {
        blocks::go_to(screen, row * STRIDE);
        if flashing >> row & 1 == 1 {
            screen.print(text!("{on black}{white}██████████████████████████"), &[]);
        } else if row < well.height.max(HEIGHT) {
            for cell in &well.cells[row * STRIDE..][..WIDTH] {
                match *cell {
                    Cell::Block(kind) => Look::block(kind),
                    _ => Look::EMPTY,
                }
                .put(screen);
            }
        }
    }
    if game.status == Status::Playing {
        let falling = position.falling;
        blocks::piece(screen, well.dropped(falling), Look::SHADOW);
        blocks::piece(screen, falling, Look::block(falling.shape.kind));
    }
    blocks::sample(screen, (64, 4), position.next);
    for pocket in 0..POCKETS as u8 {
        self::pocket(screen, position, pocket);
    }
}

fn pocket(screen: &mut Screen, position: &Position, pocket: u8) {
    let (left, bottom) = (57 + pocket / 5 * 11, 9 + pocket % 5 * 3);
    screen.at(left, bottom);
    let number = pocket.into();
    match position.pockets[usize::from(pocket)] {
        Some(kind) => {
            screen.print(
                text!("{on black}{ink}{n}"),
                &[blocks::ink(kind).into(), number],
            );
            blocks::sample(screen, (left + 2, bottom), kind);
        }
        None if position.is_open(pocket.into()) => {
            screen.print(text!("{on black}{grey}{n} {en}empty{ru}пусто"), &[number]);
        }
        None => screen.print(
            text!("{on black}{dim}{n} {en}needs\n  level {ru}нужен\n  уров. {all}{n}"),
            &[number, number],
        ),
    }
}
