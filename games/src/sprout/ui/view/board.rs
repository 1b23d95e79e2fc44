//! The board, its cursor, and the line under it.

use super::{effects, tiles};
use crate::screen::{Colour as Ink, Screen};
use crate::sprout::ui::round::{Notice, Phase, Round};
use crate::sprout::{Cell, Gem, SIZE};
use crate::text;

pub(crate) fn draw(screen: &mut Screen, round: &Round) {
    let moving = match &round.phase {
        Phase::Moving(animation) => Some(animation),
        _ => None,
    };
    let board = moving.map_or(&round.game.position().board, |animation| &animation.board);
    screen.set_attribute(Ink::Dim.on(Ink::Black));
    for number in 0..SIZE {
        let (column, row) = tiles::place(Cell {
            row: number,
            column: number,
        });
        for (column, row) in [(column + 1, 1), (1, row + 1)] {
            screen.at(column, row);
            screen.put(b'0' + number);
        }
    }
    for cell in Cell::all() {
        if let Some(gem) = board.gem(cell) {
            tiles::go_to(screen, cell);
            tiles::gem(
                screen,
                gem,
                moving.is_some_and(|animation| {
                    animation.effect.is_none() && animation.flashing.has(cell)
                }),
            );
        }
    }
    if let Some(animation) = moving
        && let Some(frame) = animation.effect
    {
        return effects::draw(screen, animation, frame);
    }
    let cursor = [round.cursor; 2];
    let (cells, bracket, ink) = match (&round.phase, round.notice) {
        (Phase::Over, _) => return,
        (Phase::Pointing(swap), _) => (swap.cells, &tiles::DOUBLE, Ink::Yellow),
        _ if round.watching => return,
        (_, Notice::Hint(swap)) if round.picked && round.cursor == swap.cells[0] => {
            (swap.cells, &tiles::DOUBLE, Ink::Yellow)
        }
        _ if round.picked => (cursor, &tiles::DOUBLE, Ink::Yellow),
        _ => (cursor, &tiles::THIN, Ink::White),
    };
    tiles::bracket(screen, cells, bracket, ink);
}

pub(crate) fn notice(screen: &mut Screen, round: &Round) {
    screen.at(4, 23);
    let text = match (&round.phase, round.notice) {
        (Phase::Over, _) => return,
        _ if round.paused => text!("{white}Paused. Press a key to go on."),
        (Phase::Moving(animation), _) => {
            let waves = animation.cascade.outcome.waves;
            if waves > 0 {
                let text = text!("{grey}Wave {#}: {yellow}+{#}");
                screen.print(text, &[waves, animation.wave_points]);
            }
            return;
        }
        (_, Notice::Redrawn) => text!("{cyan}No move was left, so the board was redrawn."),
        (Phase::Thinking, _) => text!("{grey}Thinking..."),
        (_, Notice::Hint(swap)) => {
            let [from, to] = swap.cells;
            let text = text!("{cyan}Hint: take the gem at row {n}, column {n} ");
            screen.print(text, &[from.row.into(), from.column.into()]);
            if from.row == to.row {
                text!("to the right →")
            } else {
                text!("down ↓")
            }
        }
        _ if round.picked => text!("{grey}Swap it with an arrow or a click. Space lets it go."),
        (_, Notice::NoLine) => text!("{red}That swap makes no line of three."),
        (_, Notice::Mismatch) => text!("{red}Lightning and a bomb cannot be swapped."),
        (_, Notice::None) => match round.game.position().board.gem(round.cursor) {
            _ if round.watching => return,
            Some(Gem::Cross(_)) => text!("{grey}A cross: line it up to take its row and column."),
            Some(Gem::Bomb) => text!("{grey}A bomb: swap it to blast the 5x5 square around it."),
            Some(Gem::Lightning) => {
                text!("{grey}Lightning: swap it with a gem to take all of that colour.")
            }
            _ => return,
        },
    };
    screen.print(text, &[]);
}
