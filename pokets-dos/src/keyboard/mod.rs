//! Keys: as they are typed, with [`poll`] and [`wait`], or as they are held, with [`Keys`].

mod held;
mod hooks;

pub use pokets_runtime::app::Key;
use pokets_runtime::app::{Press, Stroke};

use crate::{assembly::asm, interrupts};
pub use held::{
    ALT, CTRL, Keys, LEFT_ALT, LEFT_CTRL, LEFT_SHIFT, RIGHT_ALT, RIGHT_CTRL, RIGHT_SHIFT,
};
pub(crate) use hooks::CTRL_C;

/// The character that the BIOS gives the grey arrows; the keypad's get 0.
const GREY: u8 = 0xE0;
/// The scan code of Home. With a lower one, that character is a Russian driver's letter р.
const FIRST_GREY_KEY: u8 = 0x47;

const SET_REPEAT: u16 = 0x0305;
const GET_REPEAT: u16 = 0x0306;
/// Half a second's delay, then 30 repeats a second. A PC starts with 11, too few to raise a level in time.
const QUICK_REPEAT: u16 = 0x0100;

/// The repeat setting to go back to, plus one; 0 while it is untouched.
static mut REPEAT_BEFORE: u16 = 0;

/// Makes held keys repeat quickly, and Pause a key. Call it once.
pub(crate) fn take_over() {
    hooks::install();
    // Many BIOSes cannot tell the old setting. They leave BX alone, and so ours stays.
    let before = repeat_service(GET_REPEAT, QUICK_REPEAT);
    // SAFETY: DOS has one thread, and no interrupt handler writes this.
    unsafe { REPEAT_BEFORE = before.wrapping_add(1) };
    repeat_service(SET_REPEAT, QUICK_REPEAT);
}

/// Undoes [`take_over`], if that has happened.
pub(crate) fn restore() {
    // SAFETY: as in `take_over`.
    if let Some(before) = unsafe { REPEAT_BEFORE }.checked_sub(1) {
        repeat_service(SET_REPEAT, before);
    }
}

fn repeat_service(function: u16, mut setting: u16) -> u16 {
    // SAFETY: INT 16h function 03h takes no pointer and changes only AX and BX.
    unsafe { asm!("int 0x16", inout("ax") function => _, inout("bx") setting) };
    setting
}

/// The next key, if one is waiting. Ctrl-C and Ctrl-Break end the program here.
/// Under a Russian layout, a letter counts as the Latin one on the same key.
pub fn poll() -> Option<Key> {
    // Outside a game no hook catches Ctrl-Break, and the BIOS only queues an empty key.
    check_interrupt();
    let key = next_press()?.key;
    if key == CTRL_C {
        interrupt();
    }
    Some(key)
}

/// The next key, with Ctrl-C and Ctrl-Break as [`CTRL_C`].
pub(crate) fn next_press() -> Option<Press> {
    bios_key().or_else(|| Some(Press::new(hooks::take_key()?, Stroke::Fresh)))
}

/// Waits for the next key.
pub fn wait() -> Key {
    loop {
        match poll() {
            Some(key) => return key,
            None => interrupts::idle(),
        }
    }
}

/// Ends the program if the next key is Ctrl-C or Ctrl-Break, and leaves any other
/// for the next program. Long work without a screen should call this now and then.
pub fn check_interrupt() {
    let word: u16;
    // SAFETY: INT 16h function 11h (is a key waiting?) changes only AX.
    unsafe {
        asm!("mov ah, 0x11", "int 0x16", "jnz 2f", "mov al, 0xFF", "2:", out("ax") word);
    }
    if word == 0 || word as u8 == CTRL_C.0 {
        take_word();
        interrupt();
    }
}

/// Ends the program as DOS does at a Ctrl-C: through its handler.
pub(crate) fn interrupt() -> ! {
    // SAFETY: this never returns. Nor does our handler, which is there but for `probe::unhook`.
    unsafe { asm!("2: int 0x23", "jmp 2b", options(noreturn)) }
}

/// Takes the next key's character and scan code from the BIOS; 0 if there is none.
fn take_word() -> u16 {
    let word: u16;
    // SAFETY: INT 16h functions 11h (is a key waiting?) and 10h (take it) change only AX.
    unsafe {
        asm!(
            "mov ah, 0x11", "int 0x16", "mov ax, 0", "jz 2f",
            "mov ah, 0x10", "int 0x16", "2:",
            out("ax") word,
        );
    }
    word
}

fn bios_key() -> Option<Press> {
    let [glyph, scan_code] = take_word().to_le_bytes();
    let stroke = hooks::stroke(scan_code);
    match (glyph, scan_code) {
        // No key, or the empty one that the BIOS queues for Ctrl-Break.
        (0, 0) => None,
        (0, ..0x80) | (GREY, FIRST_GREY_KEY..0x80) => {
            Some(Press::new(Key::from_scan_code(scan_code), stroke))
        }
        (0, _) => Some(Press::new(Key::OTHER, stroke)),
        _ => Some(Press::typed(glyph, stroke)),
    }
}
