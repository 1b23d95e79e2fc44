//! Looks at the machine for the tests' helper, PROBES.EXE. No game uses this.

use core::arch::asm;

use crate::{
    far::{self, Far},
    interrupts, video,
};

const PAINT: u8 = 0xA5;

unsafe extern "C" {
    static __bss_end: u8;
    static __stack_top: u8;
}

/// The word at `segment:offset`.
pub fn peek(segment: u16, offset: u16) -> u16 {
    far::peek(Far::new(segment, offset))
}

/// Gives back the vectors that every program hooks, so that `peek` sees those of DOS.
pub fn unhook() {
    interrupts::restore();
}

/// Sets a BIOS video mode, with the 8x8 font if `short_font`.
pub fn set_video_mode(mode: u8, short_font: bool) {
    video::bios(mode.into(), 0);
    if short_font {
        video::bios(video::LOAD_8X8_FONT, 0);
    }
}

/// Paints all memory between our data and our stack. The next program that
/// DOS loads here finds it so, instead of the zeros that emulators start with.
pub fn paint_free_memory() {
    // SAFETY: nothing lives between the end of the data and the stack pointer.
    unsafe {
        asm!("mov cx, sp", "sub cx, di", "rep stosb",
             inout("di") &raw const __bss_end => _, in("al") PAINT, out("cx") _);
    }
}

/// How far the last program's stack reached into the paint, given where its data ended.
pub fn deepest_stack_use(data_end: u16) -> u16 {
    let top = (&raw const __stack_top).addr() as u16;
    let touched = |&offset: &u16| peek(far::own_segment(), offset) as u8 != PAINT;
    top - (data_end..top).find(touched).unwrap_or(top)
}
