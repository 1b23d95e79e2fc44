//! INT 21h, the gate to DOS.

use core::arch::asm;

use pokets_games::store::Fault;

const FLUSH_DISKS: u16 = 0x0D00;
pub const MAKE_FOLDER: u16 = 0x3900;
pub const CREATE: u16 = 0x3C00;
pub const OPEN_TO_READ: u16 = 0x3D00;
const CLOSE: u16 = 0x3E00;
const READ: u16 = 0x3F00;
const WRITE: u16 = 0x4000;
pub const DELETE: u16 = 0x4100;
pub const EXIT: u16 = 0x4C00;
pub const RENAME: u16 = 0x5600;

const FILE_NOT_FOUND: u16 = 2;
const PATH_NOT_FOUND: u16 = 3;

/// Calls a file function that reports errors in the carry flag. DI gets the
/// same value as BX, since no function takes both.
///
/// # Safety
/// The registers must be what `function` expects.
pub unsafe fn call(function: u16, dx: *const u8, cx: usize, bx_di: usize) -> Result<u16, Fault> {
    let (result, failed): (u16, u8);
    // SAFETY: the caller vouches for the arguments; these functions change only AX.
    unsafe {
        asm!(
            "mov di, bx", "int 0x21", "setc cl",
            inout("ax") function => result, in("bx") bx_di, in("cx") cx, in("dx") dx,
            lateout("cl") failed, out("di") _,
        );
    }
    match (failed, result) {
        (0, _) => Ok(result),
        (_, FILE_NOT_FOUND | PATH_NOT_FOUND) => Err(Fault::Missing),
        _ => Err(Fault::Failed),
    }
}

/// Makes a disk cache such as SMARTDRV write what it holds.
pub fn flush_disks() {
    // SAFETY: takes no argument and changes only AX.
    unsafe { asm!("int 0x21", inout("ax") FLUSH_DISKS => _) };
}

pub fn read(handle: u16, buffer: &mut [u8]) -> Result<usize, Fault> {
    // SAFETY: DOS writes at most `buffer.len()` bytes there.
    unsafe { call(READ, buffer.as_mut_ptr(), buffer.len(), handle.into()) }.map(usize::from)
}

/// Returns how much was written: a full disk is no error to DOS. Writing nothing truncates a file.
pub fn write(handle: u16, bytes: &[u8]) -> Result<usize, Fault> {
    // SAFETY: DOS reads `bytes.len()` bytes from there.
    unsafe { call(WRITE, bytes.as_ptr(), bytes.len(), handle.into()) }.map(usize::from)
}

pub fn close(handle: u16) -> Result<u16, Fault> {
    // SAFETY: takes no pointer.
    unsafe { call(CLOSE, core::ptr::null(), 0, handle.into()) }
}
