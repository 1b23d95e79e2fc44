//! The title screen: the name, the rules in brief, and the records.

use super::blocks::Look;
use crate::{
    pokets::{
        rules::SHAPES,
        ui::records::{self, Entry},
    },
    screen::{Colour, Screen},
    text,
};

const LOGO: [u32; 5] = bitmap([
    b"###.###.#.#.###.###.###",
    b"#.#.#.#.#.#.#....#..#..",
    b"###.#.#.##..##...#..###",
    b"#...#.#.#.#.#....#....#",
    b"#...###.#.#.###..#..###",
]);

/// Each row as bits, leftmost lowest.
const fn bitmap(picture: [&[u8; 23]; 5]) -> [u32; 5] {
    let mut rows = [0; 5];
    let mut i = 0;
    while i < 5 * 23 {
        rows[i / 23] |= ((picture[i / 23][i % 23] == b'#') as u32) << (i % 23);
        i += 1;
    }
    rows
}

/// `newest` is the place to highlight, if it is in the table.
pub fn title(screen: &mut Screen, entries: &[Entry], newest: usize) {
    screen.print(
        text!(
            "{en}{25,7}Tetris with prizes and pockets",
            "{7,8}The idea is by the author of the story \"Plyushka nomer raz\" (2010)",
            "{ru}{25,7}Тетрис с призами и карманами",
            "{12,8}Идея принадлежит автору рассказа \"Плюшка номер раз\" (2010)",
            "{all}{1,9}{teal}{box 46,13}",
            "{en} How to win \n\n",
            "{grey}Score {yellow}1,000,000{grey}. A piece gives 40 and a\n",
            "line 130, but prizes give far more.\n\n",
            "{en}A {yellow}prize{grey} pays 10,000 x (level + 1) for a\n",
            "well emptied, or nearly, after enough\n",
            "lines. You raise the level; each level\n",
            "and each prize asks for one line more.\n\n",
            "{en}Each level up to 9 opens a {yellow}pocket{grey}. Its\n",
            "digit swaps it with the next piece.",
            "{ru} Как победить \n\n",
            "{grey}Наберите {yellow}1 000 000{grey}. Фигура даёт 40, линия\n",
            "130, но призы дают куда больше.\n\n",
            "{ru}{yellow}Приз{grey} в 10 000 x (уровень + 1) дают за\n",
            "пустой или почти пустой стакан. Уровень\n",
            "повышаете вы; каждый уровень и каждый приз\n",
            "требуют убрать на одну линию больше.\n\n",
            "{ru}Каждый уровень до 9 открывает {yellow}карман{grey}. Его\n",
            "цифра меняет его со следующей фигурой.",
            "{all}{48,9}{teal}{box 31,13}",
            "{en} Records {50,20}{dim}* used a hint{ru} Рекорды {50,20}{dim}* с подсказкой",
        ),
        &[],
    );
    screen.at(50, 10);
    for (place, entry) in entries.iter().enumerate() {
        let ink = if place == newest {
            Colour::Yellow
        } else {
            Colour::Grey
        };
        screen.print(text!("{ink}{#2} "), &[ink as u32, place as u32 + 1]);
        if records::score(entry) > 0 {
            screen.write(records::name(entry));
            screen.print(text!("{#12}"), &[records::score(entry)]);
            if records::used_hint(entry) {
                screen.put(b'*');
            }
        }
        screen.new_line();
    }
    logo(screen);
}

/// The keys. `saved` is the score of the game on offer.
pub fn choices(screen: &mut Screen, saved: Option<u32>, giving_up: bool) {
    screen.print(
        text!(
            "{3,24}{on black}{white}L{grey}{en} Russian (Русский){ru} English{all}",
            "{67,24}{white}Esc{grey}{en} leave{ru} выход{all}{3,23}{white}",
        ),
        &[],
    );
    screen.print(
        match saved {
            None => text!("{en}{34,23}Space: play{ru}{33,23}Пробел: играть"),
            Some(_) if giving_up => text!(
                "{red}{en}Give up the saved game, score {#}? {white}Enter: yes   Other keys: no",
                "{ru}Стереть сохранённую игру, счёт {#}? {white}Enter: да   Другие клавиши: нет",
            ),
            Some(_) => text!(
                "{en}Space: play on with the saved game, score {ru}Пробел: продолжить сохранённую игру, счёт {all}",
                "{yellow}{#}{64,23}{white}N{grey}{en} new game{ru} новая игра",
            ),
        },
        &[saved.unwrap_or(0)],
    );
}

pub fn logo(screen: &mut Screen) {
    for (row, bits) in (1..).zip(&LOGO) {
        for column in 0..23 {
            if bits >> column & 1 == 1 {
                screen.at(17 + column * 2, row);
                Look::block(SHAPES[usize::from(column / 4)].kind).put(screen);
            }
        }
    }
}
