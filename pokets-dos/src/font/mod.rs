//! Russian letters on a VGA that has no code page loaded.
//!
//! The card has room for eight fonts. Ours is built in a spare place, so the
//! user's own is never touched, and going back to it is one register.

mod letters;

use crate::{assembly::asm, far, port};

use letters::{HEIGHT, LETTERS};

/// Functions of INT 10h.
const LOAD_GLYPHS: u16 = 0x1100;
const FIND_ROM_FONT: u16 = 0x1130;
const ROM_FONT_8X16: u16 = 0x0600;
/// Places 0 and 1 are those of a user with 512 glyphs.
const PLACE: u8 = 2;
const PLACE_AND_HEIGHT: u16 = u16::from_le_bytes([PLACE, HEIGHT as u8]);

const SEQUENCER: u16 = 0x3C4;
/// The sequencer's register that names a font for dim ink and one for bright.
const FONT_CHOICE: u8 = 3;
const BIOS_FONT_HEIGHT: u8 = 0x85;

static mut CHOICE_BEFORE: Option<u8> = None;

/// Shows the text screen in code page 866, if the card is a VGA.
pub fn show_cyrillic() {
    if far::bios_word(BIOS_FONT_HEIGHT) != HEIGHT as u16 {
        return;
    }
    load_rom_font();
    // The code page has frames between п and р.
    let (before_frames, after_frames) = LETTERS.split_at(48);
    load(0x80, before_frames);
    load(0xE0, after_frames);
    // SAFETY: DOS has one thread.
    unsafe { CHOICE_BEFORE = Some(choose(PLACE << 2 | PLACE)) };
}

/// Undoes [`show_cyrillic`], if that has happened.
pub fn restore() {
    // SAFETY: DOS has one thread.
    if let Some(choice) = unsafe { (&raw mut CHOICE_BEFORE).replace(None) } {
        choose(choice);
    }
}

/// Picks the fonts on show, and returns the choice before.
fn choose(choice: u8) -> u8 {
    // SAFETY: this register changes only how text looks.
    unsafe {
        port::write(SEQUENCER, FONT_CHOICE);
        let before = port::read(SEQUENCER + 1);
        port::write(SEQUENCER + 1, choice);
        before
    }
}

/// The BIOS has one function for this, but in DOSBox that always overwrites the user's font.
fn load_rom_font() {
    // SAFETY: the first call points ES:BP at the 256 glyphs that the second reads.
    // All registers are put back.
    unsafe {
        asm!(
            "pushad", "push es", "int 0x10",
            "mov ax, {load}", "mov bx, {place}", "mov cx, 256", "xor dx, dx", "int 0x10",
            "pop es", "popad",
            load = const LOAD_GLYPHS, place = const PLACE_AND_HEIGHT,
            in("ax") FIND_ROM_FONT, in("bx") ROM_FONT_8X16,
        );
    }
}

fn load(first: u16, glyphs: &[[u8; HEIGHT]]) {
    // SAFETY: the BIOS reads CX glyphs at ES:BP, and all registers are put back.
    unsafe {
        asm!(
            "pushad", "mov bp, di", "int 0x10", "popad",
            in("ax") LOAD_GLYPHS, in("bx") PLACE_AND_HEIGHT,
            in("cx") glyphs.len(), in("dx") first, in("di") glyphs.as_ptr(),
        );
    }
}
