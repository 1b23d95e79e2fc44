//! A terminal's keys and mouse as the games know them.

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use pokets_games::{
    app::{Key, Mouse, Press, Stroke},
    screen::{COLUMNS, ROWS},
};

/// Whether this is Ctrl and `letter`. Raw mode delivers Ctrl-C and Ctrl-Z as keys, not as signals.
pub fn is_control(event: &KeyEvent, letter: u8) -> bool {
    let on_that_key = |c| {
        Press::from_char(c, Stroke::Unknown)
            .key
            .0
            .eq_ignore_ascii_case(&letter)
    };
    event.modifiers.contains(KeyModifiers::CONTROL) && event.code.as_char().is_some_and(on_that_key)
}

/// A terminal sends the same for a repeat as for a fresh press, so the game tells them by their times.
pub fn translate(event: &KeyEvent) -> Press {
    // With Alt as well, it is how Windows reports AltGr.
    let control =
        event.modifiers & (KeyModifiers::CONTROL | KeyModifiers::ALT) == KeyModifiers::CONTROL;
    let key = match event.code {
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
        KeyCode::Char(c) if !control => return Press::from_char(c, Stroke::Unknown),
        _ => Key::OTHER,
    };
    Press::new(key, Stroke::Unknown)
}

/// What the left button did, on a screen whose corner is at `left` and `top`.
pub fn mouse(event: &MouseEvent, (left, top): (u16, u16)) -> Option<Mouse> {
    let column = event.column.saturating_sub(left).min(COLUMNS as u16 - 1);
    let row = event.row.saturating_sub(top).min(ROWS as u16 - 1);
    let inside = (left + column, top + row) == (event.column, event.row);
    let held = match event.kind {
        MouseEventKind::Down(MouseButton::Left) | MouseEventKind::Drag(MouseButton::Left)
            if inside =>
        {
            true
        }
        // Wherever it happens, or the game would think that the button is still down.
        MouseEventKind::Up(MouseButton::Left) => false,
        _ => return None,
    };
    Some(Mouse::new(column as u8, row as u8, held))
}
