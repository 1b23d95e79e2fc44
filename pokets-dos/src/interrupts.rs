//! The interrupt vectors that a program takes over, and gives back.

use crate::assembly::{asm, naked_asm};

use pokets_runtime::app::{Key, Stroke};

use crate::{dos, far::Far, keyboard, process};

const DIVIDE_ERROR: u8 = 0x00;
const INVALID_OPCODE: u8 = 0x06;
const SYSTEM_SERVICES: u8 = 0x15;
const CTRL_BREAK: u8 = 0x1B;
const CTRL_C: u8 = 0x23;
const CRITICAL_ERROR: u8 = 0x24;

type Handler = unsafe extern "C" fn();

/// What each hooked vector held before; 0 for the rest.
static mut SAVED: [Far; CRITICAL_ERROR as usize + 1] = [Far(0); _];
/// Ctrl-C after a Ctrl-Break, which the BIOS does not report as a key; otherwise 0.
static mut CAUGHT_KEY: u8 = 0;
/// How many more scan codes belong to the Pause key.
static mut PAUSE_CODES_LEFT: u8 = 0;
/// The scan code of the last key to go down, or of its release; 0 if the BIOS shows us none.
static mut LAST_CODE: u8 = 0;
/// The last key to repeat, until it is pressed anew: its repeats may still be in the BIOS's queue.
static mut REPEATED_CODE: u8 = 0;

/// Makes panics and Ctrl-C leave in good order, and disk errors fail without a prompt.
pub fn hook_failures() {
    hook(DIVIDE_ERROR, on_fault);
    hook(INVALID_OPCODE, on_fault);
    hook(CTRL_C, on_ctrl_c);
    hook(CRITICAL_ERROR, on_critical_error);
}

/// Turns Pause and Ctrl-Break into keys. Call it once.
pub fn hook_keys() {
    hook(SYSTEM_SERVICES, on_system_service);
    hook(CTRL_BREAK, on_ctrl_break);
}

/// Gives back every vector.
pub fn restore() {
    for vector in 0..=CRITICAL_ERROR {
        // SAFETY: no handler writes `SAVED`.
        let saved = unsafe { SAVED[usize::from(vector)] };
        if saved.0 != 0 {
            // SAFETY: this is the handler that was there before.
            unsafe { exchange(vector, saved) };
        }
    }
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

fn hook(vector: u8, handler: Handler) {
    // SAFETY: every handler below is an interrupt routine that `restore` removes before
    // the program ends. Interrupts stay off until the old one can be chained to.
    unsafe {
        asm!("cli", options(nostack));
        SAVED[usize::from(vector)] = exchange(vector, Far::near(handler as *const ()));
        asm!("sti");
    }
}

/// Sets a vector and returns what it held.
///
/// # Safety
/// `handler` must be an interrupt routine for as long as it is set.
unsafe fn exchange(vector: u8, mut handler: Far) -> Far {
    // SAFETY: the table is at segment 0, and compiled code does not use FS.
    unsafe {
        asm!("push 0", "pop fs", "xchg {:e}, fs:[bx]",
             inout(reg) handler.0, in("bx") u16::from(vector) * 4);
    }
    handler
}

/// Defines a handler that abandons whatever was running and continues in Rust.
macro_rules! leaving_handler {
    ($name:ident, $way_out:path) => {
        // SAFETY: sets up what compiled code assumes before it jumps there, never to return.
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                "mov ax, cs", "mov ds, ax", "mov es, ax",
                "mov ss, ax", "mov esp, offset __stack_top",
                "cld", "sti", "jmp {}", sym $way_out,
            )
        }
    };
}

leaving_handler!(on_fault, process::panicked);
leaving_handler!(on_ctrl_c, process::interrupted);

// SAFETY: AL = 3 tells DOS to fail the call instead of asking "Abort, Retry, Fail?".
#[unsafe(naked)]
unsafe extern "C" fn on_critical_error() {
    naked_asm!("mov byte ptr cs:[{}], 1", "mov al, 3", "iret", sym dos::DISK_FAILED)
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
        const keyboard::CTRL_C.0,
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
