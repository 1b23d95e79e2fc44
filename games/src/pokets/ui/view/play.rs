//! The well and the panels beside it.

use super::blocks::{self, Look};
use crate::{
    pokets::rules::{Cell, Game, HEIGHT, POCKETS, Position, Prize, STRIDE, Status, Well},
    screen::{Colour, Screen},
    text,
};

pub fn game(screen: &mut Screen, game: &Game) {
    let position = &game.position;
    let mut prize = position.prize();
    // Beside the announcement, show the conditions that were just met.
    prize.prizes -= u32::from(game.status == Status::Prize);
    panels(screen, position, prize);
    well(screen, &position.well);
    if game.status == Status::Playing {
        let kind = position.falling.shape.kind;
        blocks::piece(
            screen,
            position.well.dropped(position.falling),
            Look::shadow(kind),
        );
        blocks::piece(screen, position.falling, Look::block(kind));
    }
    blocks::sample(screen, (64, 4), position.next);
    for pocket in 0..POCKETS as u8 {
        self::pocket(screen, position, pocket);
    }
}

fn panels(screen: &mut Screen, position: &Position, prize: Prize) {
    let lines_to_go = prize.least_lines().saturating_sub(position.lines);
    let cells_to_go = position.well.blocks.saturating_sub(prize.most_blocks());
    let ink = |to_go| if to_go == 0 { Colour::Green } else { Colour::Red } as u32;
    screen.print(
        text!(
            "{1,1}{teal}{box 24,6} POKETS \n",
            "{grey}Score{yellow}{#15}\n",
            "{grey}Level{white}{#15}\n",
            "{grey}Lines{white}{#15}\n",
            "{grey}Prizes{white}{#14}",
            "{1,7}{teal}{box 24,7} Next prize \n",
            "{grey}Pays {yellow}{#15}\n",
            "{grey}Lines, at least{white}{#5}\n",
            "{ink}  still to clear{#4}\n",
            "{grey}Cells, at most{white}{#6}\n",
            "{ink}  still to go{#7}",
            "{1,14}{teal}{box 24,10} Keys \n",
            "{white}← →\n↓\n↑\nTab\nSpace\n0-9\nP\nEsc",
            "{10,15}{grey}move\nrotate\nraise level\none row down\ndrop\nswap pocket\npause, hint\nleave",
            "{55,1}{teal}{box 24,6} Next ",
            "{55,7}{box 24,17} Pockets ",
            "{26,2}{grey}{box 28,22}{26,2}                            ",
        ),
        &[
            position.score,
            position.level,
            position.lines,
            position.prizes,
            prize.pays(),
            prize.least_lines(),
            ink(lines_to_go),
            lines_to_go,
            prize.most_blocks(),
            ink(cells_to_go),
            cells_to_go,
        ],
    );
}

fn well(screen: &mut Screen, well: &Well) {
    for (index, cell) in well.cells.iter().enumerate() {
        if index % STRIDE == 0 {
            blocks::go_to(screen, index);
        }
        match *cell {
            Cell::Block(kind) => Look::block(kind),
            Cell::Empty if index < HEIGHT * STRIDE => Look::EMPTY,
            Cell::Empty => Look::ABOVE,
            Cell::Wall => continue,
        }
        .put(screen);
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
            screen.print(text!("{on black}{grey}{n} {dim}empty"), &[number])
        }
        None => screen.print(text!("{on black}{dim}{n} closed"), &[number]),
    }
}
