//! The text screen: taken over, drawn on, and put back as it was found.

use core::arch::asm;

use pokets_games::screen::{COLUMNS, Cell, Colour, ROWS, Screen};

use crate::far::{self, Far};

const SET_MODE: u16 = 0x0000;
const SET_CURSOR_SHAPE: u16 = 0x0100;
const SET_CURSOR_PLACE: u16 = 0x0200;
const LOAD_8X14_FONT: u16 = 0x1111;
pub const LOAD_8X8_FONT: u16 = 0x1112;

const COLOUR_TEXT: u8 = 3;
const MONOCHROME_TEXT: u8 = 7;
const NO_CURSOR: u16 = 0x2000;

/// The BIOS's own record of the video state, at 0040:0049.
#[repr(C, packed)]
struct BiosVideo {
    mode: u8,
    columns: u16,
    page_size: u16,
    page_start: u16,
    cursor_places: [u16; 8],
    cursor_shape: u16,
    page: u8,
    not_ours: [u8; 33],
    last_row: u8,
    font_height: u8,
}

impl BiosVideo {
    /// Setting a mode needlessly blinks the monitor, drops a loaded font, and on
    /// some BIOSes leaves a monochrome screen black.
    fn suits_us(&self) -> bool {
        matches!(self.mode, COLOUR_TEXT | MONOCHROME_TEXT)
            && usize::from(self.last_row) < ROWS
            && self.page == 0
    }
}

/// The screen that the program started with.
struct Before {
    taken: bool,
    bios: BiosVideo,
    cells: [u8; 80 * 50 * 2],
}

// SAFETY: all zeros is a valid value of every field.
static mut BEFORE: Before = unsafe { core::mem::zeroed() };
/// What video memory holds, which is slow to read on a real card.
static mut SHOWN: [Cell; COLUMNS * ROWS] = [Cell {
    glyph: 0,
    attribute: 0,
}; _];

/// Remembers the screen and switches to 80x25 text without a cursor.
pub fn take_over() {
    // SAFETY: the only reference; no function here calls another that takes one.
    let before = unsafe { (&raw mut BEFORE).as_mut_unchecked() };
    // SAFETY: the target is exactly that field, and any bytes are a valid value of it.
    unsafe {
        far::copy(
            Far::bios(0x49),
            Far::near(&raw mut before.bios),
            size_of::<BiosVideo>() as u16,
        )
    };
    far::read(memory(before.bios.page_start), &mut before.cells);
    before.taken = true;
    if !before.bios.suits_us() {
        let mode = if monochrome() {
            MONOCHROME_TEXT
        } else {
            COLOUR_TEXT
        };
        bios(SET_MODE | u16::from(mode), 0);
    }
    bios(SET_CURSOR_SHAPE, NO_CURSOR);
}

/// Undoes [`take_over`], if that has happened.
pub fn restore() {
    // SAFETY: as in `take_over`.
    let Before {
        taken,
        bios: before,
        cells,
    } = unsafe { (&raw mut BEFORE).as_mut_unchecked() };
    if !core::mem::take(taken) {
        return;
    }
    if !before.suits_us() {
        bios(SET_MODE | u16::from(before.mode), 0);
    }
    if before.mode <= COLOUR_TEXT || before.mode == MONOCHROME_TEXT {
        // More than 25 rows is the same mode with a shorter font.
        if usize::from(before.last_row) >= ROWS {
            bios(
                if before.font_height == 8 {
                    LOAD_8X8_FONT
                } else {
                    LOAD_8X14_FONT
                },
                0,
            );
        }
        // SAFETY: the target is video memory.
        unsafe { far::copy(Far::near(cells), memory(0), cells.len() as u16) };
        bios(
            SET_CURSOR_PLACE,
            before.cursor_places[usize::from(before.page & 7)],
        );
        bios(SET_CURSOR_SHAPE, before.cursor_shape);
    }
}

/// Writes the cells that differ from those on show.
pub fn show(screen: &Screen) {
    // SAFETY: the only reference; nothing else uses `SHOWN`.
    let shown = unsafe { (&raw mut SHOWN).as_mut_unchecked() };
    let mut index = 0;
    loop {
        index += equal_run(&shown[index..], &screen.cells()[index..]);
        let Some(&(mut cell)) = screen.cells().get(index) else {
            return;
        };
        shown[index] = cell;
        if monochrome() {
            cell.attribute = without_colour(cell.attribute);
        }
        // SAFETY: the target is video memory.
        unsafe { far::copy(Far::near(&raw const cell), memory(index as u16 * 2), 2) };
    }
}

/// How many cells at the start of two equally long runs are the same. A string
/// instruction does this ten times faster than a loop, which a key press would wait for.
fn equal_run(a: &[Cell], b: &[Cell]) -> usize {
    let left: usize;
    // SAFETY: reads no further than the shorter run, and puts SI back.
    unsafe {
        asm!(
            "xchg si, ax", "cmp ax, ax", "repe cmpsw", "xchg si, ax", "je 2f", "inc cx", "2:",
            inout("ax") a.as_ptr() => _, inout("di") b.as_ptr() => _,
            inout("ecx") a.len().min(b.len()) => left,
            options(readonly, nostack),
        );
    }
    a.len() - left
}

/// A monochrome card knows only normal, bright and reversed, and underlines blue.
fn without_colour(attribute: u8) -> u8 {
    match attribute & 15 {
        0 => Colour::Black.on(Colour::Grey),
        1..=8 => Colour::Grey.on(Colour::Black),
        _ => Colour::White.on(Colour::Black),
    }
}

fn monochrome() -> bool {
    far::peek(Far::bios(0x49)) as u8 == MONOCHROME_TEXT
}

fn memory(offset: u16) -> Far {
    Far::new(if monochrome() { 0xB000 } else { 0xB800 }, offset)
}

/// Calls an INT 10h function on page 0. Its argument goes in both CX and DX.
pub fn bios(function: u16, argument: u16) {
    // SAFETY: none of the functions used takes a pointer, and all registers are put back.
    unsafe {
        asm!("pushad", "mov cx, dx", "xor bx, bx", "int 0x10", "popad", in("ax") function, in("dx") argument);
    }
}
