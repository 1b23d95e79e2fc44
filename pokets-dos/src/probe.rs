//! Looks at the machine for the tests' helper, PROBES.EXE. No game uses this.

use crate::{
    assembly::asm,
    far::{self, Far},
    graphics::Frame,
    interrupts, port,
    video::{self, Service},
};

const PAINT: u8 = 0xA5;

/// The word at `segment:offset`. It panics at offset 0xFFFF, where a 386 would fault.
pub fn peek(segment: u16, offset: u16) -> u16 {
    assert!(offset < 0xFFFF);
    // SAFETY: the word lies within the segment.
    unsafe { far::peek(Far::new(segment, offset)) }
}

/// Gives back the vectors that every program hooks, so that [`state`] sees those of DOS.
pub fn unhook() {
    interrupts::restore();
}

/// The video mode, its rows, the cursor's place and shape, digests of the screen's text and of
/// the interrupt table, and whether the speaker is on.
pub fn state() -> [u32; 7] {
    let digest = |segment, words: u16| {
        (0..words).fold(0u32, |sum, i| {
            sum.wrapping_mul(31)
                .wrapping_add(peek(segment, i * 2).into())
        })
    };
    let (mode, rows) = (far::bios_word(0x49) & 255, (far::bios_word(0x84) & 255) + 1);
    // SAFETY: reading the system control port changes nothing.
    let speaker = unsafe { port::read(0x61) } >> 1 & 1;
    [
        mode.into(),
        rows.into(),
        far::bios_word(0x50).into(),
        far::bios_word(0x60).into(),
        digest(if mode == 7 { 0xB000 } else { 0xB800 }, rows * 80),
        digest(0, 512),
        speaker.into(),
    ]
}

/// Whether the monitor shows `frame`, from wherever in its memory the VGA has been told to start.
pub fn screen_shows(frame: &mut Frame) -> bool {
    // SAFETY: these only read registers. Reading the status makes the attribute port take a number.
    let [high, low, panning] =
        [(0x3D4, 0x0C), (0x3D4, 0x0D), (0x3C0, 0x33)].map(|(at, register)| unsafe {
            port::read(0x3DA);
            port::write(at, register);
            u16::from(port::read(at + 1))
        });
    let start = (high << 8 | low) * 4 + panning / 2;
    (0..200).all(|y| {
        let [mut shown, mut expected] = [[0; 320]; 2];
        frame.bytes().read(usize::from(y) * 320, &mut expected);
        // SAFETY: it is video memory, and no start is so late that a row passes its end.
        unsafe { far::read(Far::new(0xA000, start + y * 320), &mut shown) };
        shown == expected
    })
}

/// Sets a BIOS video mode, with the 8x8 font if `short_font`.
pub fn set_video_mode(mode: u8, short_font: bool) {
    video::bios(Service::Mode(mode));
    if short_font {
        video::bios(Service::Font8x8);
    }
}

/// Paints all memory between our data and our stack. The next program that
/// DOS loads here finds it so, instead of the zeros that emulators start with.
pub fn paint_free_memory() {
    // SAFETY: nothing lives between the end of the data and the stack pointer.
    unsafe {
        asm!("mov di, offset __bss_end", "mov cx, sp", "sub cx, di", "rep stosb",
             out("di") _, in("al") PAINT, out("cx") _);
    }
}

/// How far the last program's stack reached into the paint, given where its data ended.
pub fn deepest_stack_use(data_end: u16) -> u16 {
    let top: u16;
    // SAFETY: only loads a constant.
    unsafe { asm!("mov {:x}, offset __stack_top", out(reg) top, options(pure, nomem, nostack)) };
    let touched = |&offset: &u16| peek(far::own_segment(), offset) as u8 != PAINT;
    top - (data_end..top).find(touched).unwrap_or(top)
}
