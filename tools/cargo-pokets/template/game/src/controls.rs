//! What the player wants, by the keys or by a joystick.

use pokets_dos::{
    joystick::{Button, Joystick},
    keyboard::{Key, Keys},
};

pub struct Wish {
    /// -1 is to the left, and 1 to the right.
    pub run: i32,
    pub jump: bool,
    pub start: bool,
    pub pause: bool,
    pub leave: bool,
}

pub struct Controls(Option<Joystick>);

impl Controls {
    pub fn new() -> Self {
        Self(Joystick::find())
    }

    pub fn read(&mut self) -> Wish {
        let keys = Keys::read();
        let stick = self.0.as_mut().map(Joystick::read).unwrap_or_default();
        let arrows = i32::from(keys.is_down(Key::RIGHT)) - i32::from(keys.is_down(Key::LEFT));
        let pressed = |key, button| keys.was_pressed(key) || stick.was_pressed(button);
        Wish {
            run: (arrows + stick.direction().0).signum(),
            jump: keys.is_down(Key::SPACE) || keys.is_down(Key::UP) || stick.is_down(Button::First),
            start: pressed(Key::ENTER, Button::First) || keys.was_pressed(Key::SPACE),
            pause: pressed(Key(b'p'), Button::Second) || keys.was_pressed(Key::PAUSE),
            leave: keys.was_pressed(Key::ESC),
        }
    }
}
