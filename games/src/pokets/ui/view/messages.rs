//! What is drawn over a game: banners on the bottom row, and message boxes.

use super::blocks::{self, Look};
use crate::{
    pokets::{
        player::Plan,
        rules::{Game, Status},
    },
    screen::{Colour, Screen},
    text,
};

pub fn demo_banner(screen: &mut Screen, thinking: bool) {
    screen.print(
        text!("{26,24}{on grey}{black}   DEMO: any key ends it    "),
        &[],
    );
    if thinking {
        screen.print(text!("{26,0}      PAUSED to think       "), &[]);
    }
}

/// Leaves the well and the pockets in view.
pub fn pause(screen: &mut Screen, hint: Option<&Plan>) {
    screen.print(
        text!("{26,0}{on grey}{black}   PAUSED: any key goes on  {26,24}"),
        &[],
    );
    let Some(plan) = hint else {
        return screen.print(text!("      H shows a hint        "), &[]);
    };
    screen.print(text!("{18,24} Land it on [] at level {n}"), &[plan.level]);
    match plan.pocket {
        Some(pocket) => screen.print(text!(", first swap pocket {n} "), &[pocket.into()]),
        None => screen.print(text!(", keep the next piece "), &[]),
    }
    blocks::piece(screen, plan.place, Look::HINT);
}

fn message_box(screen: &mut Screen, paper: Colour) {
    screen.set_attribute(Colour::White.on(paper));
    screen.print(text!("{25,8}{box 30,9}{28,10}{yellow}"), &[]);
}

/// A prize, victory or game over. The prompt appears when Space will be heard.
pub fn message(screen: &mut Screen, game: &Game, prompt: bool) {
    let (paper, headline) = match game.status {
        Status::Prize => (Colour::Purple, text!("☼ PRIZE! {#} ☼")),
        Status::Won => (Colour::Navy, text!("☼ ☼ ☼   VICTORY!   ☼ ☼ ☼")),
        _ => (Colour::Maroon, text!("GAME OVER")),
    };
    message_box(screen, paper);
    screen.print(headline, &[game.position.prize().pays()]);
    screen.print(text!("\n\n{white}Score {#}\n\n"), &[game.position.score]);
    if prompt {
        screen.print(text!("Space: go on  Esc: leave"), &[]);
    }
}

pub fn name_entry(screen: &mut Screen, place: usize, name: &[u8], len: usize) {
    message_box(screen, Colour::Navy);
    screen.print(
        text!("Place {n} in the records!\n\n{white}Your name: \n\nEnter: save   Esc: leave{39,12}{yellow}"),
        &[place as u32 + 1],
    );
    for (index, &letter) in name.iter().enumerate() {
        screen.put(if index < len { letter } else { b'_' });
    }
}
