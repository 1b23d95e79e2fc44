//! A terminal's keys as the games know them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use pokets_games::app::Key;

/// Raw mode delivers Ctrl-C as a key, not as a signal.
pub fn is_interrupt(event: &KeyEvent) -> bool {
    event.modifiers.contains(KeyModifiers::CONTROL)
        && matches!(event.code, KeyCode::Char('c' | 'C'))
}

pub fn translate(event: &KeyEvent) -> Key {
    // With Alt as well, it is how Windows reports AltGr.
    let control =
        event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    match event.code {
        KeyCode::Left => Key::LEFT,
        KeyCode::Right => Key::RIGHT,
        KeyCode::Up => Key::UP,
        KeyCode::Down => Key::DOWN,
        KeyCode::Tab => Key::TAB,
        KeyCode::Enter => Key::ENTER,
        KeyCode::Esc => Key::ESC,
        KeyCode::Pause => Key::PAUSE,
        KeyCode::Backspace => Key::BACKSPACE,
        // Some terminals send Ctrl-H for Backspace.
        KeyCode::Char('h') if control => Key::BACKSPACE,
        KeyCode::Char(c) if c.is_ascii() && !control => Key(c as u8),
        _ => Key::OTHER,
    }
}
