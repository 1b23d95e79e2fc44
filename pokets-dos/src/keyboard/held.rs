//! Which keys are down now.

use pokets_runtime::app::Key;

use super::hooks::{self, KeySet};

/// The left Shift key, for [`Keys`].
pub const LEFT_SHIFT: Key = Key::from_scan_code(0x2A);
/// The right Shift key, for [`Keys`].
pub const RIGHT_SHIFT: Key = Key::from_scan_code(0x36);
/// The left Ctrl key, for [`Keys`].
pub const LEFT_CTRL: Key = Key::from_scan_code(hooks::LEFT_CTRL);
/// The right Ctrl key, for [`Keys`].
pub const RIGHT_CTRL: Key = Key::from_scan_code(hooks::LEFT_CTRL + 1);
/// The left Alt key, for [`Keys`].
pub const LEFT_ALT: Key = Key::from_scan_code(hooks::LEFT_ALT);
/// The right Alt key, for [`Keys`].
pub const RIGHT_ALT: Key = Key::from_scan_code(hooks::LEFT_ALT + 1);
/// Either Ctrl key, for [`Keys`].
pub const CTRL: Key = Key::from_scan_code(hooks::CTRL);
/// Either Alt key, for [`Keys`].
pub const ALT: Key = Key::from_scan_code(hooks::ALT);

/// Whether the last reading found a Ctrl-C.
static mut CTRL_C_TYPED: bool = false;

/// The scan code of each ASCII character's key on a US keyboard; 0, which no key has, for the rest.
static SCAN_CODES: [u8; 128] = {
    let caps = b"\0\x1B1234567890-=\x08\tqwertyuiop[]\r\0asdfghjkl;'`\0\\zxcvbnm,./\0\0\0 ";
    let (mut codes, mut code) = ([0; 128], caps.len());
    while code > 0 {
        code -= 1;
        codes[caps[code] as usize] = code as u8;
        codes[caps[code].to_ascii_uppercase() as usize] = code as u8;
    }
    // Only the keypad has these without Shift.
    (codes[b'*' as usize], codes[b'+' as usize]) = (0x37, 0x4E);
    codes
};

/// The whole keyboard at one moment. Read it once a frame:
///
/// ```no_run
/// use pokets_dos::keyboard::{Key, Keys};
///
/// let keys = Keys::read();
/// let running = keys.is_down(Key::RIGHT) || keys.is_down(Key(b'd'));
/// let jumping = keys.was_pressed(Key::SPACE);
/// ```
///
/// A character stands for the key that has it, without Shift, on a US keyboard. So W, A, S and D
/// lie together under any layout. The keypad's arrows count as the grey ones.
#[derive(Clone, Copy, Debug, Default)]
pub struct Keys {
    down: KeySet,
    pressed: KeySet,
}

impl Keys {
    /// Looks at the keyboard; the first call starts to watch it. This uses up the keys that
    /// [`poll`](super::poll) would give. Ctrl-Break ends the program here. So does Ctrl-C,
    /// unless the program asks about a Ctrl key, which makes that a key of the game.
    pub fn read() -> Self {
        // One reading late, so that the program has had its chance to ask.
        // SAFETY: DOS has one thread, and no interrupt handler uses this.
        if unsafe { (&raw mut CTRL_C_TYPED).replace(false) } && !hooks::ctrl_is_a_key() {
            super::interrupt();
        }
        let (mut down, mut pressed) = hooks::take_down_and_pressed();
        add_either(&mut down);
        add_either(&mut pressed);
        // Left there, repeats would fill the BIOS's queue, beep, and reach the DOS prompt.
        let mut paused = false;
        while let Some(press) = super::bios_key() {
            paused |= press.key == Key::PAUSE;
            // SAFETY: as above.
            unsafe { CTRL_C_TYPED |= press.key == hooks::CTRL_C };
        }
        if hooks::take_key().is_some() {
            super::interrupt();
        }
        // Only the queue tells Pause from Num Lock, whose scan code it shares.
        let (word, bit) = place(Key::PAUSE);
        pressed[word] = pressed[word] & !bit | if paused { bit } else { 0 };
        Self { down, pressed }
    }

    /// Whether `key` is held. A tap that began and ended since the last reading counts once.
    pub fn is_down(&self, key: Key) -> bool {
        let (word, bit) = asked_for(key);
        (self.down[word] | self.pressed[word]) & bit != 0
    }

    /// Whether `key` has gone down since the last reading. A held key's repeats do not count.
    pub fn was_pressed(&self, key: Key) -> bool {
        let (word, bit) = asked_for(key);
        self.pressed[word] & bit != 0
    }
}

/// Adds [`CTRL`] and [`ALT`] to a set that has their left or right key.
fn add_either(set: &mut KeySet) {
    let mut add = |(word, bit): (usize, u32), (sides, left): (usize, u32)| {
        if set[sides] & (left | left << 1) != 0 {
            set[word] |= bit;
        }
    };
    add(const { place(CTRL) }, const { place(LEFT_CTRL) });
    add(const { place(ALT) }, const { place(LEFT_ALT) });
}

fn asked_for(key: Key) -> (usize, u32) {
    if matches!(key, CTRL | LEFT_CTRL | RIGHT_CTRL) {
        hooks::make_ctrl_a_key();
    }
    place(key)
}

/// Where a [`KeySet`] keeps `key`.
const fn place(key: Key) -> (usize, u32) {
    let code = match key.0 {
        character @ ..0x80 => SCAN_CODES[character as usize],
        named => named & 0x7F,
    };
    (code as usize / 32, 1 << (code % 32))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_name_their_keys() {
        let codes = [
            0x01, 0x0B, 0x0F, 0x11, 0x11, 0x1C, 0x1E, 0x2C, 0x35, 0x39, 0, 0x37, 0x4E,
        ];
        for (character, code) in b"\x1B0\twW\raz/ !*+".iter().zip(codes) {
            assert_eq!(place(Key(*character)), place(Key::from_scan_code(code)));
        }
    }
}
