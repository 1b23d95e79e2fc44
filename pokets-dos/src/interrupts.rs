//! The interrupt vectors that a program takes over, and gives back.

use crate::{assembly::asm, far::Far};

pub const DIVIDE_ERROR: u8 = 0x00;
pub const INVALID_OPCODE: u8 = 0x06;
pub const TIMER: u8 = 0x08;
pub const SYSTEM_SERVICES: u8 = 0x15;
pub const CTRL_BREAK: u8 = 0x1B;
pub const CTRL_C: u8 = 0x23;
pub const CRITICAL_ERROR: u8 = 0x24;

/// What each hooked vector held before; 0 for the rest.
pub static mut SAVED: [Far; CRITICAL_ERROR as usize + 1] = [Far(0); _];

pub const HANDLER_STACK_BYTES: usize = 1024;
/// For handlers in Rust: one may interrupt DOS or the BIOS on a small stack in another segment.
pub static mut HANDLER_STACK: [u32; HANDLER_STACK_BYTES / 4] = [0; _];

/// Assembly for a handler, which calls `{work}` on the `{stack}` of that `{size}`. It sets up what
/// compiled code assumes, and puts every register back. Interrupts stay off, so the stack has one user.
macro_rules! call_on_handler_stack {
    () => {
        "push ds; push es; push ax; push cs; pop ds; push cs; pop es
         mov [{stack} + {size} - 4], esp; mov [{stack} + {size} - 8], ss
         mov ax, cs; mov ss, ax; mov esp, offset {stack} + {size} - 8
         pushad; cld; call {work}; popad
         mov ss, [{stack} + {size} - 8]; mov esp, [{stack} + {size} - 4]
         pop ax; pop es; pop ds"
    };
}
pub(crate) use call_on_handler_stack;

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

/// Sets a vector until the program ends, in place of any earlier handler of ours.
///
/// # Safety
/// `handler` must be an interrupt routine.
pub unsafe fn hook(vector: u8, handler: unsafe extern "C" fn()) {
    // SAFETY: `restore` removes the handler. Interrupts stay off until the old one can be chained to.
    unsafe {
        asm!("cli", options(nostack));
        let before = exchange(vector, Far::near(handler as *const ()));
        if SAVED[usize::from(vector)].0 == 0 {
            SAVED[usize::from(vector)] = before;
        }
        asm!("sti");
    }
}

/// Sets a vector and returns what it held.
///
/// # Safety
/// `handler` must be an interrupt routine for as long as it is set.
pub unsafe fn exchange(vector: u8, mut handler: Far) -> Far {
    // SAFETY: the table is at segment 0, and compiled code does not use FS.
    unsafe {
        asm!("push 0", "pop fs", "xchg {:e}, fs:[bx]",
             inout(reg) handler.0, in("bx") u16::from(vector) * 4);
    }
    handler
}

/// Runs `work` with interrupts off. After a millisecond of that, the clock would lose time.
pub fn without<T>(work: impl FnOnce() -> T) -> T {
    let flags: u16;
    // SAFETY: only turns interrupts off.
    unsafe { asm!("pushf", "pop {:x}", "cli", out(reg) flags) };
    let result = work();
    // SAFETY: only puts the flags back as they were.
    unsafe { asm!("push {:x}", "popf", in(reg) flags) };
    result
}

/// Rests the processor until the next interrupt: a tick or a key.
pub fn idle() {
    // SAFETY: interrupts are on, so the timer ends the wait.
    unsafe { asm!("sti", "hlt") }
}
