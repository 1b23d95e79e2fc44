//! What is drawn over a game: banners on the top and bottom rows, and message boxes.

use super::blocks::{self, Look};
use crate::{
    pokets::{
        player::Plan,
        rules::{Game, Status},
        ui::name::Name,
    },
    rng::Rng,
    screen::{COLUMNS, Colour, ROWS, Screen, cp437::glyph},
    text,
};

pub fn demo_banner(screen: &mut Screen, thinking: bool) {
    screen.print(
        text!("{26,24}{on grey}{black}{en}   DEMO: any key ends it    {ru} ДЕМО: любая клавиша - стоп "),
        &[],
    );
    if thinking {
        screen.print(
            text!("{26,0}{en}      PAUSED to think       {ru}       ПАУЗА: думаю         "),
            &[],
        );
    }
}

/// Leaves the well and the pockets in view.
pub fn pause(screen: &mut Screen, hint: Option<&Plan>) {
    screen.print(
        text!("{on grey}{black}{en}{26,0}   PAUSED: any key goes on  {ru}{24,0} ПАУЗА: любая клавиша - дальше {all}{1,24}"),
        &[],
    );
    screen.repeat(b' ', 78);
    let Some(plan) = hint else {
        return screen.print(
            text!(
                "{3,24}{en}H shows a hint, but puts a * beside your record",
                "{ru}H/Р даст подсказку, но рекорд получит пометку *{all}",
                "{57,24}Esc{en} saves and leaves{ru} сохранит и выйдет",
            ),
            &[],
        );
    };
    screen.print(
        text!("{15,24}{en}Land it on [] at level {ru}Кладите на [] на уровне {all}{n}, "),
        &[plan.level],
    );
    match plan.pocket {
        Some(pocket) => screen.print(
            text!("{en}first swap pocket {ru}сперва нажав карман {all}{n}"),
            &[pocket.into()],
        ),
        None => screen.print(
            text!("{en}keep the next piece{ru}следующую не меняйте"),
            &[],
        ),
    }
    blocks::piece(screen, plan.place, Look::HINT);
}

/// Confetti over the whole screen, which falls while `ms_left` runs down.
pub fn confetti(screen: &mut Screen, ms_left: u32) {
    const SHAPES: [u8; 4] = [glyph('☼'), glyph('♦'), glyph('■'), b'*'];
    let mut rng = Rng::new(0);
    for column in (0..COLUMNS as u8).chain(0..COLUMNS as u8) {
        let [height, speed, shape, ink] = rng.next_u32().to_le_bytes();
        let ms_a_row = 100 + u32::from(speed);
        let rows_up = (u32::from(height) + ms_left / ms_a_row) % ROWS as u32;
        screen.at(column, ROWS as u8 - 1 - rows_up as u8);
        screen.set_attribute(Colour::Blue as u8 + ink % 7);
        screen.put(SHAPES[usize::from(shape) % SHAPES.len()]);
    }
}

fn message_box(screen: &mut Screen, paper: Colour) {
    screen.set_attribute(Colour::White.on(paper));
    screen.print(text!("{25,7}{box 30,12}{27,9}{yellow}"), &[]);
}

/// A prize, victory or game over. The prompt appears when Space will be heard.
pub fn message(screen: &mut Screen, game: &Game, prompt: bool) {
    let position = &game.position;
    let (paper, headline) = match game.status {
        Status::Prize => (Colour::Purple, text!("☼ {en}PRIZE{ru}ПРИЗ{all}! {#} ☼")),
        Status::Won => (
            Colour::Navy,
            text!(" ☼ ☼ ☼   {en}VICTORY!{ru}ПОБЕДА! {all}   ☼ ☼ ☼"),
        ),
        _ => (Colour::Maroon, text!("{en}GAME OVER{ru}ИГРА ОКОНЧЕНА")),
    };
    message_box(screen, paper);
    screen.print(headline, &[position.prize().pays()]);
    screen.print(
        text!("\n\n{white}{en}Score{ru}Счёт {all}{#21}\n"),
        &[position.score],
    );
    screen.print(
        if game.status == Status::Prize && !position.is_won() {
            text!(
                "{en}Level, lines, well and\npockets start afresh. The\nnext prize needs one more\nline.",
                "{ru}Уровень, линии, стакан и\nкарманы обнулятся. Новому\nпризу нужно на линию\nбольше.",
            )
        } else {
            text!("{en}Prizes\nLines\nPieces{ru}Призы\nЛинии\nФигуры{all}{43,12}{#10}\n{#10}\n{#10}")
        },
        &[position.prizes, position.total_lines, position.pieces],
    );
    if prompt {
        screen.print(
            text!("{27,17}{yellow}{en}Space: go on    Esc: leave{ru}Пробел: дальше  Esc: выход"),
            &[],
        );
    }
}

pub fn name_entry(screen: &mut Screen, place: usize, name: &Name) {
    message_box(screen, Colour::Navy);
    screen.print(
        text!(
            "{en}Place {n} in the records!\n\n{white}Your name:\n\n\n\n\n\nEnter: save     Esc: leave",
            "{ru}{n}-е место в рекордах!\n\n{white}Ваше имя:\n\n\n\n\n\nEnter: готово   Esc: выход{all}",
            "{27,14}{grey}Tab: {en}type in {ru}печатать ",
        ),
        &[place as u32 + 1],
    );
    screen.print(
        if name.russian_keys {
            text!("{en}Latin{ru}латиницей")
        } else {
            text!("{en}Russian{ru}по-русски")
        },
        &[],
    );
    screen.print(text!("{38,11}{yellow}"), &[]);
    for glyph in name.glyphs {
        screen.put(if glyph == 0 { b'_' } else { glyph });
    }
}
