//! Keys, from the BIOS and from the hooks that catch what it hides.

use core::arch::asm;

use pokets_games::app::Key;

use crate::{interrupts, process};

pub const CTRL_C: Key = Key(3);

/// The character that the BIOS gives the grey arrows; the keypad's get 0.
const GREY: u8 = 0xE0;

/// The next key, if one is waiting. Ctrl-C and Ctrl-Break end the program here.
pub fn poll() -> Option<Key> {
    let key = bios_key().or_else(interrupts::take_key)?;
    if key == CTRL_C {
        process::interrupted();
    }
    Some(key)
}

fn bios_key() -> Option<Key> {
    let word: u16;
    // SAFETY: INT 16h functions 11h (is a key waiting?) and 10h (take it) change only AX.
    unsafe {
        asm!(
            "mov ah, 0x11", "int 0x16", "mov ax, 0", "jz 2f",
            "mov ah, 0x10", "int 0x16", "2:",
            out("ax") word, options(nostack),
        );
    }
    match word.to_le_bytes() {
        // No key, or the empty one that the BIOS queues for Ctrl-Break.
        [0, 0] => None,
        [0 | GREY, scan_code @ ..0x80] => Some(Key::from_scan_code(scan_code)),
        [ascii @ 1..0x80, _] => Some(Key(ascii)),
        _ => Some(Key::OTHER),
    }
}
