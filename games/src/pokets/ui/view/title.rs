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
            "{25,7}Tetris with prizes and pockets",
            "{1,9}{teal}{box 46,13} How to win \n\n",
            "{grey}Score {yellow}1,000,000{grey}. A piece gives 40 and a\n",
            "line 130, but prizes give far more.\n\n",
            "A {yellow}prize{grey} pays 10,000 x (level + 1) for a\n",
            "well emptied after enough lines.",
            "{48,9}{teal}{box 31,13} Records {50,20}{dim}* used a hint",
            "{28,23}{white}Space: play   Esc: leave",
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
            screen.put(if records::used_hint(entry) {
                b'*'
            } else {
                b' '
            });
        }
        screen.new_line();
    }
    for (row, bits) in (1..).zip(&LOGO) {
        for column in 0..23 {
            if bits >> column & 1 == 1 {
                screen.at(17 + column * 2, row);
                Look::block(SHAPES[usize::from(column / 4)].kind).put(screen);
            }
        }
    }
}
