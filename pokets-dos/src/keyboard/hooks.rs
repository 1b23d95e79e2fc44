//! The interrupt handlers that catch what the BIOS hides: Pause, Ctrl-Break, repeats and releases.

use pokets_runtime::app::{Key, Stroke};

use crate::assembly::{asm, naked_asm};
use crate::interrupts::{self, CTRL_BREAK, SAVED, SYSTEM_SERVICES};

pub const CTRL_C: Key = Key(3);

/// Ctrl-C after a Ctrl-Break, which the BIOS does not report as a key; otherwise 0.
static mut CAUGHT_KEY: u8 = 0;
/// How many more scan codes belong to the Pause key.
static mut PAUSE_CODES_LEFT: u8 = 0;
/// The scan code of the last key to go down, or of its release; 0 if the BIOS shows us none.
static mut LAST_CODE: u8 = 0;
/// The last key to repeat, until it is pressed anew: its repeats may still be in the BIOS's queue.
static mut REPEATED_CODE: u8 = 0;

/// A bit for each scan code.
pub type KeySet = [u32; 4];

/// Both Ctrl keys have this scan code, and the right one sends E0 first. Alt is the same.
pub const CTRL: u8 = 0x1D;
pub const ALT: u8 = 0x38;
/// Codes that no keyboard has, by which a [`KeySet`] knows the left key. The right one's is the next.
pub const LEFT_CTRL: u8 = 0x62;
pub const LEFT_ALT: u8 = 0x64;
const C: u8 = 0x2E;

/// Whether the BIOS is kept from seeing Ctrl-C.
static mut CTRL_IS_A_KEY: bool = false;

/// Whether the three below are kept. It stands alone, so that the optimiser can drop them.
static mut WATCHING: bool = false;
static mut DOWN: KeySet = [0; _];
/// The keys that have gone down since they were last taken.
static mut PRESSED: KeySet = [0; _];
static mut CODE_BEFORE: u8 = 0;

/// Turns Pause and Ctrl-Break into keys.
pub fn install() {
    // SAFETY: all are interrupt routines, and none uses `WATCHING`.
    unsafe {
        match WATCHING {
            true => interrupts::hook(SYSTEM_SERVICES, on_watched_service),
            false => interrupts::hook(SYSTEM_SERVICES, on_system_service),
        }
        interrupts::hook(CTRL_BREAK, on_ctrl_break);
    }
}

/// The keys that are down, and those that have gone down since the last call.
pub fn take_down_and_pressed() -> (KeySet, KeySet) {
    // SAFETY: the handler cannot run while the sets are used.
    unsafe {
        if !WATCHING {
            WATCHING = true;
            install();
        }
        interrupts::without(|| (DOWN, (&raw mut PRESSED).replace([0; _])))
    }
}

/// From now on, Ctrl and C together are only two keys.
pub fn make_ctrl_a_key() {
    // SAFETY: the handler only reads this byte. Other targets have threads, and no handler.
    #[cfg(target_os = "none")]
    unsafe {
        (&raw mut CTRL_IS_A_KEY).write_volatile(true);
    }
}

pub fn ctrl_is_a_key() -> bool {
    // SAFETY: the handler only reads it.
    unsafe { CTRL_IS_A_KEY }
}

/// The key that a handler caught, if any.
pub fn take_key() -> Option<Key> {
    let mut key = 0;
    // SAFETY: one instruction, so a handler cannot come between the read and the write.
    unsafe { asm!("xchg {}, [{}]", inout(reg_byte) key, sym CAUGHT_KEY, options(nostack)) };
    (key != 0).then_some(Key(key))
}

/// Whether the key with this scan code, just taken from the BIOS, was a repeat.
pub fn stroke(scan_code: u8) -> Stroke {
    // SAFETY: single bytes, which a handler may change at any time.
    let (last, repeated) = unsafe {
        (
            (&raw const LAST_CODE).read_volatile(),
            (&raw const REPEATED_CODE).read_volatile(),
        )
    };
    // Some drivers give a national letter no scan code.
    if last == 0 || scan_code == 0 {
        Stroke::Unknown
    } else if scan_code == repeated {
        Stroke::Held
    } else {
        Stroke::Fresh
    }
}

// SAFETY: runs inside the keyboard interrupt, so it only leaves a note.
#[unsafe(naked)]
unsafe extern "C" fn on_ctrl_break() {
    naked_asm!(
        "mov byte ptr cs:[{}], {}",
        // Clear the BIOS's break flag, or DOS would act on the key again once we have gone.
        "push ds", "push 0", "pop ds", "and byte ptr [0x471], 0x7F", "pop ds",
        "iret",
        sym CAUGHT_KEY,
        const CTRL_C.0,
    )
}

/// The BIOS offers every scan code to function 4Fh first. Left alone, it would
/// handle Pause by freezing the program and swallowing the next key, so the
/// key's codes (E1 1D 45, then E1 9D C5) are taken from it here.
/// Other codes are watched: a key that goes down twice with no release between is held.
// SAFETY: changes no register; all else goes to the old handler with its flags intact.
#[unsafe(naked)]
unsafe extern "C" fn on_system_service() {
    naked_asm!(
        "pushf",
        "cmp ax, 0x4FE1",
        "jne 2f",
        "mov byte ptr cs:[{left}], 3",
        "2: cmp ah, 0x4F",
        "jne 4f",
        "cmp byte ptr cs:[{left}], 0",
        "je 5f",
        "dec byte ptr cs:[{left}]",
        "cmp al, 0x45",
        "jne 3f",
        // Queue it as an ordinary key, to keep its place among the others.
        "pusha", "mov ah, 0x05", "mov cx, {pause}", "int 0x16", "popa",
        "3: popf",
        "clc", // no carry: the BIOS drops the code
        ".byte 0xCA, 2, 0", // a 16-bit `retf 2`; the mnemonic assembles to the 32-bit one
        "5: cmp al, cs:[{last}]",
        "jne 6f",
        "mov cs:[{repeated}], al",
        "jmp 4f",
        // A release has the top bit set, and only that of the last key counts.
        "6: test al, al",
        "jns 7f",
        "push ax", "and al, 0x7F", "cmp al, cs:[{last}]", "pop ax",
        "jne 4f",
        "7: mov cs:[{last}], al",
        "cmp al, cs:[{repeated}]",
        "jne 4f",
        "mov byte ptr cs:[{repeated}], 0",
        "4: popf",
        ".byte 0x2E, 0xFF, 0x2E", // a 16-bit `jmp far cs:[...]`, likewise
        ".short {saved} + 4 * {vector}",
        left = sym PAUSE_CODES_LEFT,
        last = sym LAST_CODE,
        repeated = sym REPEATED_CODE,
        pause = const (Key::PAUSE.0 as u16 & 0x7F) << 8,
        saved = sym SAVED,
        vector = const SYSTEM_SERVICES,
    )
}

/// Notes each key that goes down or up, and then does as [`on_system_service`].
// SAFETY: changes no register, and no flag unless it drops the code. A bit's number is below 128.
#[unsafe(naked)]
unsafe extern "C" fn on_watched_service() {
    naked_asm!(
        "pushf", "push ax",
        "cmp ah, 0x4F", "jne 4f",
        "cmp byte ptr cs:[{pause_left}], 0", "jne 4f",
        "mov ah, al", "xchg ah, cs:[{before}]",
        // The top bit marks a release. The prefixes E0 and E1 release keys that no keyboard has.
        "push bx", "movzx bx, al", "and bl, 0x7F",
        // Around a grey key, a keyboard may send E0 2A or E0 36 as if Shift had moved.
        "cmp ah, 0xE0", "jne 2f", "cmp bl, 0x2A", "je 8f", "cmp bl, 0x36", "je 8f",
        "2: cmp bl, {CTRL}", "jne 5f", "mov bl, {LEFT_CTRL}", "jmp 6f",
        "5: cmp bl, {ALT}", "jne 7f", "mov bl, {LEFT_ALT}",
        "6: cmp ah, 0xE0", "jne 7f", "inc bx",
        "7: test al, al", "js 3f",
        "bts cs:[{down}], bx", "jc 8f",
        "bts cs:[{pressed}], bx", "jmp 8f",
        "3: btr cs:[{down}], bx",
        "8: pop bx",
        // Any call of DOS might act on a Ctrl-C in the BIOS's queue.
        "cmp al, {C}", "jne 4f", "cmp byte ptr cs:[{ctrl_is_a_key}], 0", "je 4f",
        "test byte ptr cs:[{down} + {LEFT_CTRL} / 8], {either_ctrl}", "jz 4f",
        "pop ax", "popf", "clc", ".byte 0xCA, 2, 0", // drops the code, as above
        "4: pop ax", "popf",
        "jmp {next}",
        CTRL = const CTRL,
        ALT = const ALT,
        C = const C,
        LEFT_CTRL = const LEFT_CTRL,
        LEFT_ALT = const LEFT_ALT,
        either_ctrl = const 0b11 << (LEFT_CTRL % 8),
        ctrl_is_a_key = sym CTRL_IS_A_KEY,
        pause_left = sym PAUSE_CODES_LEFT,
        before = sym CODE_BEFORE,
        down = sym DOWN,
        pressed = sym PRESSED,
        next = sym on_system_service,
    )
}
