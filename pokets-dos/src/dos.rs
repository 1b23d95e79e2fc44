//! INT 21h, the gate to DOS.

use crate::assembly::asm;

use pokets_runtime::store::Fault;

use crate::fs::Error;

const FLUSH_DISKS: u16 = 0x0D00;
pub const MAKE_FOLDER: u16 = 0x3900;
pub const CREATE: u16 = 0x3C00;
pub const OPEN_TO_READ: u16 = 0x3D00;
pub const OPEN_TO_EDIT: u16 = 0x3D02;
const CLOSE: u16 = 0x3E00;
const READ: u16 = 0x3F00;
const WRITE: u16 = 0x4000;
pub const DELETE: u16 = 0x4100;
pub const SEEK: u16 = 0x4200;
const DEVICE_INFO: u16 = 0x4400;
pub const EXIT: u16 = 0x4C00;
pub const RENAME: u16 = 0x5600;

/// Set by the critical-error handler. Only it can tell a missing file from an unreadable
/// folder: after a failed search, DOS reports both as "not found".
pub static mut DISK_FAILED: bool = false;

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::FILE_NOT_FOUND | Error::PATH_NOT_FOUND => Self::Missing,
            _ => Self::Failed,
        }
    }
}

/// Calls a file function that reports errors in the carry flag. DI gets the
/// same value as BX, since no function takes both.
///
/// # Safety
/// The registers must be what `function` expects.
pub unsafe fn call(function: u16, dx: *const u8, cx: usize, bx_di: usize) -> Result<u16, Error> {
    let (result, failed): (u16, u8);
    // SAFETY: the caller vouches for the arguments; these functions change only AX.
    let disk_failed = unsafe {
        DISK_FAILED = false;
        asm!(
            "mov di, bx", "int 0x21", "setc cl",
            inout("ax") function => result, in("bx") bx_di, in("cx") cx, in("dx") dx,
            lateout("cl") failed, out("di") _,
        );
        DISK_FAILED
    };
    match failed {
        _ if disk_failed => Err(Error::DISK_ERROR),
        0 => Ok(result),
        _ => Err(Error(result)),
    }
}

/// Makes a disk cache such as SMARTDRV write what it holds.
pub fn flush_disks() {
    // SAFETY: takes no argument and changes only AX.
    unsafe { asm!("int 0x21", inout("ax") FLUSH_DISKS => _) };
}

pub fn read(handle: u16, buffer: &mut [u8]) -> Result<usize, Error> {
    // SAFETY: DOS writes at most `buffer.len()` bytes there.
    unsafe { call(READ, buffer.as_mut_ptr(), buffer.len(), handle.into()) }.map(usize::from)
}

/// Returns how much was written: a full disk is no error to DOS. Writing nothing truncates a file.
pub fn write(handle: u16, bytes: &[u8]) -> Result<usize, Error> {
    // SAFETY: DOS reads `bytes.len()` bytes from there.
    unsafe { call(WRITE, bytes.as_ptr(), bytes.len(), handle.into()) }.map(usize::from)
}

pub fn close(handle: u16) -> Result<u16, Error> {
    // SAFETY: takes no pointer.
    unsafe { call(CLOSE, core::ptr::null(), 0, handle.into()) }
}

pub fn is_console(handle: u16) -> bool {
    const DEVICE: u8 = 0x80;
    const KEYBOARD_OR_SCREEN: u8 = 0b11;
    let info: u8;
    // SAFETY: takes no pointer, and changes only AX and DX.
    unsafe {
        asm!("int 0x21", inout("ax") DEVICE_INFO => _, in("bx") handle, inout("dl") 0u8 => info);
    }
    info & DEVICE != 0 && info & KEYBOARD_OR_SCREEN != 0
}
