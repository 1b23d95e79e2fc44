//! The menu, with the rules in brief.

use super::tiles;
use crate::app::Mouse;
use crate::screen::cp437::glyph;
use crate::screen::{Colour as Ink, Screen};
use crate::sprout::ui::ITEMS;
use crate::sprout::{Colour, Gem, Mode};
use crate::text;

const FIRST_ROW: u8 = 6;

/// The item in the mouse's row.
pub(crate) fn item_at(mouse: Mouse) -> Option<u8> {
    Some(mouse.row.wrapping_sub(FIRST_ROW)).filter(|&item| item < ITEMS)
}

pub(crate) fn draw(
    screen: &mut Screen,
    modes: [Mode; 2],
    item: u8,
    best: [Option<u32>; 2],
    muted: bool,
) {
    screen.print(
        text!(
            "{12,1}{green}█▀▀▀ █▀▀█ █▀▀█ █▀▀█ █  █ ▀▀█▀▀   {red}█▀▀▀ █▀▀█ █  █ █▀▀▀ █  █\n",
            "{green}▀▀▀█ █▀▀▀ █▀█▀ █  █ █  █   █     {red}█    █▀█▀ █  █ ▀▀▀█ █▀▀█\n",
            "{forest}▀▀▀▀ ▀    ▀  ▀ ▀▀▀▀ ▀▀▀▀   ▀     {maroon}▀▀▀▀ ▀  ▀ ▀▀▀▀ ▀▀▀▀ ▀  ▀",
            "{10,5}{dim}{box 61,6}{62,5}{grey} Best ",
            "{32,13}Swap two neighbours to line up three.",
            "{16,15}{white}Cross      {grey}four in a row  Takes its row and column.\n\n",
            "{white}Bomb       {grey}an L or a T    Swap it to blast 5x5.\n\n",
            "{white}Lightning  {grey}five in a row  Swap it to take a colour.",
            "{11,21}Each further wave of a move scores a tenth more.",
            "{11,22}Marks are a contest's grades: 5 for score, 1 for the race.",
            "{11,24}{white}↑↓ {grey}choose   {white}←→ {grey}the limit   {white}Enter {grey}start",
            "{62,24}{white}Esc {grey}quit{52,24}{white}M ",
        ),
        &[],
    );
    super::mute_label(screen, muted);
    for (colour, column) in Colour::ALL.into_iter().zip((11..).step_by(4)) {
        screen.at(column, 12);
        tiles::gem(screen, Gem::Plain(colour), false);
    }
    for (gem, row) in [
        (Gem::Cross(Colour::Ruby), 14),
        (Gem::Bomb, 16),
        (Gem::Lightning, 18),
    ] {
        screen.at(11, row);
        tiles::gem(screen, gem, false);
    }
    for line in 0..ITEMS {
        let (ink, paper, pointer) = match line == item {
            true => (Ink::Black, Ink::Grey, const { glyph('►') }),
            false => (Ink::Grey, Ink::Black, b' '),
        };
        screen.set_attribute(ink.on(paper));
        screen.at(11, FIRST_ROW + line);
        screen.repeat(b' ', 59);
        screen.at(12, FIRST_ROW + line);
        screen.write(&[pointer, b' ', b'1' + line]);
        screen.write(b"  ");
        match modes.get(usize::from(line)) {
            Some(&mode) => goal(screen, mode),
            None if line == 2 => screen.print(text!("Watch the computer play for score"), &[]),
            None => screen.print(text!("Watch the computer race"), &[]),
        }
        if let Some(&best) = best.get(usize::from(line)) {
            screen.at(49, FIRST_ROW + line);
            screen.print(text!("◄  ►"), &[]);
            screen.at(57, FIRST_ROW + line);
            best_result(screen, best);
        }
    }
}

pub(super) fn goal(screen: &mut Screen, mode: Mode) {
    match mode {
        Mode::Score { steps } => {
            screen.print(text!("Highest score in {#} step"), &[steps]);
            screen.repeat(b's', u8::from(steps != 1));
        }
        Mode::Race { target } => screen.print(text!("Fewest steps to {#}"), &[target]),
    }
}

pub(super) fn best_result(screen: &mut Screen, best: Option<u32>) {
    match best {
        Some(best) => screen.print(text!("{#10}"), &[best]),
        None => screen.print(text!("  none yet"), &[]),
    }
}
