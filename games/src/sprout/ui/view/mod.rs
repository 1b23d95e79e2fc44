//! What the screens look like, and where on them the mouse can press a key.

pub(super) mod board;
mod effects;
pub(super) mod menu;
pub(super) mod panel;
pub(super) mod tiles;

use core::ops::Range;

use super::Scene;
use crate::app::{Key, Mouse};
use crate::screen::Screen;
use crate::text;

/// Some rows and columns that stand for a key.
struct Button(Scene, Range<u8>, Range<u8>, Key);

/// The first that fits counts.
static BUTTONS: [Button; 15] = [
    Button(Scene::Menu, 6..8, 48..51, Key::LEFT),
    Button(Scene::Menu, 6..8, 51..54, Key::RIGHT),
    Button(Scene::Menu, 6..10, 11..70, Key::ENTER),
    Button(Scene::Menu, 24..25, 51..60, Key(b'm')),
    Button(Scene::Menu, 24..25, 62..70, Key::ESC),
    Button(Scene::Playing, 20..21, 48..76, Key(b'h')),
    Button(Scene::Playing, 21..22, 48..62, Key(b'm')),
    Button(Scene::Playing, 21..22, 64..76, Key::ESC),
    Button(Scene::Watching, 18..19, 48..76, Key::SPACE),
    Button(Scene::Watching, 21..22, 48..62, Key(b'm')),
    Button(Scene::Watching, 21..22, 64..76, Key::ESC),
    Button(Scene::Question, 13..14, 10..23, Key(b'y')),
    Button(Scene::Question, 13..14, 26..37, Key(b'n')),
    Button(Scene::Result, 21..22, 48..62, Key::ENTER),
    Button(Scene::Result, 21..22, 64..76, Key::ESC),
];

/// The key that is named under the mouse.
pub(super) fn key_at(scene: Scene, mouse: Mouse) -> Option<Key> {
    let under = |Button(place, rows, columns, _): &&Button| {
        *place == scene && rows.contains(&mouse.row) && columns.contains(&mouse.column)
    };
    BUTTONS.iter().find(under).map(|button| button.3)
}

/// Says what M would do.
fn mute_label(screen: &mut Screen, muted: bool) {
    let label = match muted {
        true => text!("{yellow}unmute"),
        false => text!("{grey}mute"),
    };
    screen.print(label, &[]);
}

/// Asks whether to abandon the game.
pub(super) fn question(screen: &mut Screen) {
    screen.print(
        text!(
            "{7,9}{yellow}{box 33,6} Abandon this game? ",
            "{10,11}{grey}Its score will not be kept.",
            "{10,13}{white}Y {grey}abandon it     {white}N {grey}play on",
        ),
        &[],
    );
}
