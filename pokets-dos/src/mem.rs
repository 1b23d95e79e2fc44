//! The memory functions that the compiler calls. String instructions are a
//! tenth of the size of the portable versions, and quicker on a 386.
//!
//! Arguments are on the stack, above a 32-bit return address; addresses and
//! lengths fit in 16 bits because everything is in one segment.

use core::arch::naked_asm;

// SAFETY: this is C's `memcpy`; it keeps SI and DI, as the C convention asks.
#[unsafe(no_mangle)]
#[unsafe(naked)]
unsafe extern "C" fn memcpy(to: *mut u8, from: *const u8, len: usize) -> *mut u8 {
    naked_asm!(
        "push si",
        "push di",
        "mov di, sp",
        "mov eax, [di + 8]",
        "mov si, [di + 12]",
        "mov cx, [di + 16]",
        "mov di, ax",
        "shr cx, 1",
        "rep movsw",
        "adc cx, cx",
        "rep movsb",
        "pop di",
        "pop si",
        "ret",
    )
}

// SAFETY: this is C's `memset`; it keeps DI.
#[unsafe(no_mangle)]
#[unsafe(naked)]
unsafe extern "C" fn memset(to: *mut u8, byte: i32, len: usize) -> *mut u8 {
    naked_asm!(
        "push di",
        "mov di, sp",
        "push dword ptr [di + 6]",
        "mov al, [di + 10]",
        "mov cx, [di + 14]",
        "mov di, [di + 6]",
        "rep stosb",
        "pop eax",
        "pop di",
        "ret",
    )
}

// SAFETY: this is C's `memmove`; it keeps SI and DI and leaves the direction flag clear.
#[unsafe(no_mangle)]
#[unsafe(naked)]
unsafe extern "C" fn memmove(to: *mut u8, from: *const u8, len: usize) -> *mut u8 {
    naked_asm!(
        "mov eax, [esp + 4]",
        "mov dx, [esp + 8]",
        "cmp ax, dx",
        "jbe memcpy",
        // The target is above the source: copy from the last byte down.
        "mov cx, [esp + 12]",
        "pusha",
        "mov si, dx",
        "mov di, ax",
        "add si, cx",
        "add di, cx",
        "dec si",
        "dec di",
        "std",
        "rep movsb",
        "cld",
        "popa",
        "ret",
    )
}
