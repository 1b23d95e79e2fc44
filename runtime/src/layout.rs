//! The Russian keyboard: which letter shares a key cap with which ASCII character.
//! Letters are in [code page 866](crate::screen::cp866).

/// The keys of А to Я, а to я, Ё and ё.
const KEYS: &[u8; 66] = b"F<DULT:PBQRKVYJGHCNEA{WXIO}SM\">Zf,dult;pbqrkvyjghcnea[wxio]sm'.z~`";

/// The code page has frames between its first 48 letters and the rest.
const BEFORE_FRAMES: u8 = 48;
const FRAMES: u8 = 48;

/// What the key of a Russian letter types on a US keyboard.
pub fn latin(letter: u8) -> Option<u8> {
    let index = match letter {
        0x80..0xB0 => letter - 0x80,
        0xE0.. => letter - 0x80 - FRAMES,
        _ => return None,
    };
    KEYS.get(usize::from(index)).copied()
}

/// The Russian letter on the key that types `latin` on a US keyboard.
pub fn russian(latin: u8) -> Option<u8> {
    let index = KEYS.iter().position(|&key| key == latin)? as u8;
    Some(0x80 + index + if index < BEFORE_FRAMES { 0 } else { FRAMES })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        app::{Key, Press, Stroke},
        screen::cp866,
    };

    #[test]
    fn the_rows_are_those_of_a_russian_keyboard() {
        let us = "`qwertyuiop[]asdfghjkl;'zxcvbnm,.~QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>";
        let ru = "ёйцукенгшщзхъфывапролджэячсмитьбюЁЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮ";
        for (key, letter) in us.bytes().zip(ru.chars()) {
            let press = Press::from_char(letter, Stroke::Fresh);
            assert_eq!((press.key, Some(press.glyph)), (Key(key), russian(key)));
            assert_eq!(cp866::CHARS[usize::from(press.glyph)], letter);
        }
        assert_eq!((0..=255).filter_map(latin).count(), 66);
    }

    #[test]
    fn other_letters_type_nothing() {
        for c in ['é', 'і', '░', '\u{80}'] {
            let press = Press::from_char(c, Stroke::Fresh);
            assert_eq!((press.key, press.glyph), (Key::OTHER, 0));
        }
    }
}
