//! The text screen: taken over, drawn on, and put back as it was found.

use pokets_runtime::screen::{COLUMNS, Cell, Colour, ROWS, Screen};

use crate::{
    assembly::asm,
    far::{self, Far},
    font, mouse,
};

/// The functions of INT 10h that we use. None takes a pointer.
#[derive(Clone, Copy)]
pub enum Service {
    Mode(u8),
    CursorShape(u16),
    CursorPlace(u16),
    Font8x14,
    Font8x8,
}

const COLOUR_TEXT: u8 = 3;
const MONOCHROME_TEXT: u8 = 7;
const GRAPHICS: u8 = 0x13;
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

/// The video state that the program started with. The screen's text is at [`far::annex`].
// SAFETY: all zeros is a valid value of every field.
static mut BEFORE: BiosVideo = unsafe { core::mem::zeroed() };
/// Whether `BEFORE` is waiting to be put back. These two flags stand alone, so that the
/// optimiser can drop the code behind them from a program that never sets them.
static mut TAKEN: bool = false;
static mut IN_GRAPHICS: bool = false;
/// What video memory holds, which is slow to read on a real card.
// SAFETY: all zeros is a valid cell.
static mut SHOWN: [Cell; COLUMNS * ROWS] = unsafe { core::mem::zeroed() };

/// The number of the latest [`Claim`].
static mut OWNER: u16 = 0;

/// Restores the screen when it is dropped, unless a later claim has been made: in `screen = open()`
/// the old value goes only once the new one has the screen.
#[derive(Debug)]
pub struct Claim(u16);

impl Claim {
    /// Ends any earlier use of the screen.
    pub fn new() -> Self {
        restore();
        // SAFETY: DOS has one thread.
        unsafe {
            OWNER = OWNER.wrapping_add(1);
            Self(OWNER)
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // SAFETY: DOS has one thread.
        if self.0 == unsafe { OWNER } {
            restore();
        }
    }
}

/// Remembers the screen, and returns whether its mode suits 80x25 text.
fn remember() -> bool {
    // SAFETY: the first target is exactly `BEFORE`, of which any bytes are a valid value, and the
    // second is ours. No video page starts past 32 KiB. DOS has one thread.
    unsafe {
        far::copy(
            Far::bios(0x49),
            Far::near(&raw mut BEFORE),
            size_of::<BiosVideo>() as u16,
        );
        if let Some(annex) = far::annex() {
            far::copy(memory(BEFORE.page_start), annex, far::ANNEX_LEN);
        }
        TAKEN = true;
        (&raw const BEFORE).as_ref_unchecked().suits_us()
    }
}

/// Remembers the screen and switches to mode 13h. Returns whether the card has that mode.
pub fn take_over_for_graphics() -> bool {
    remember();
    // SAFETY: DOS has one thread.
    unsafe { IN_GRAPHICS = true };
    bios(Service::Mode(GRAPHICS));
    mode() == GRAPHICS
}

/// Remembers the screen and switches to 80x25 text without a cursor.
pub fn take_over() {
    if !remember() {
        let mode = if monochrome() {
            MONOCHROME_TEXT
        } else {
            COLOUR_TEXT
        };
        bios(Service::Mode(mode));
    }
    bios(Service::CursorShape(NO_CURSOR));
}

/// Undoes [`take_over`], if that has happened.
pub fn restore() {
    // SAFETY: DOS has one thread.
    if !unsafe { (&raw mut TAKEN).replace(false) } {
        return;
    }
    mouse::hide();
    font::restore();
    // SAFETY: only `remember` writes it.
    let before = unsafe { (&raw const BEFORE).as_ref_unchecked() };
    // Without the old text, setting the mode at least clears ours away.
    let annex = far::annex();
    // SAFETY: DOS has one thread.
    if unsafe { (&raw mut IN_GRAPHICS).replace(false) } || !before.suits_us() || annex.is_none() {
        bios(Service::Mode(before.mode));
    }
    if before.mode <= COLOUR_TEXT || before.mode == MONOCHROME_TEXT {
        // More than 25 rows is the same mode with a shorter font.
        if usize::from(before.last_row) >= ROWS {
            bios(if before.font_height == 8 {
                Service::Font8x8
            } else {
                Service::Font8x14
            });
        }
        if let Some(annex) = annex {
            // SAFETY: the source is ours, and the target is video memory.
            unsafe { far::copy(annex, memory(0), far::ANNEX_LEN) };
        }
        bios(Service::CursorPlace(
            before.cursor_places[usize::from(before.page & 7)],
        ));
        bios(Service::CursorShape(before.cursor_shape));
    }
}

/// Makes the next [`show`] write every cell that can be seen.
pub fn forget_shown() {
    // SAFETY: all zeros is a valid cell, and no reference to `SHOWN` is alive.
    unsafe { (&raw mut SHOWN).write_bytes(0, 1) };
}

/// Writes the cells that differ from those on show.
pub fn show(screen: &Screen) {
    mouse::out_of_the_way(|| write_changes(screen));
}

fn write_changes(screen: &Screen) {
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

fn mode() -> u8 {
    far::bios_word(0x49) as u8
}

fn monochrome() -> bool {
    mode() == MONOCHROME_TEXT
}

fn memory(offset: u16) -> Far {
    Far::new(if monochrome() { 0xB000 } else { 0xB800 }, offset)
}

/// Asks the BIOS for a service on page 0.
#[inline(always)]
pub fn bios(service: Service) {
    let (function, argument) = match service {
        Service::Mode(mode) => (mode.into(), 0),
        Service::CursorShape(shape) => (0x0100, shape),
        Service::CursorPlace(place) => (0x0200, place),
        Service::Font8x14 => (0x1111, 0),
        Service::Font8x8 => (0x1112, 0),
    };
    // SAFETY: none of these takes a pointer.
    unsafe { interrupt(function, argument) }
}

/// Calls INT 10h with `argument` in both CX and DX.
///
/// # Safety
/// `function` must take no pointer.
unsafe fn interrupt(function: u16, argument: u16) {
    // SAFETY: the caller vouches for the function, and all registers are put back.
    unsafe {
        asm!("pushad", "mov cx, dx", "xor bx, bx", "int 0x10", "popad", in("ax") function, in("dx") argument);
    }
}
