//! INT 21h, the gate to DOS.

use core::fmt;

use pokets_runtime::store::Fault;

use crate::assembly::asm;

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

/// Why a file operation failed: the error code of DOS. It displays as words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Error(pub u16);

impl Error {
    /// There is no such file.
    pub const FILE_NOT_FOUND: Self = Self(2);
    /// There is no such folder or drive, or the path is not one that DOS can have.
    pub const PATH_NOT_FOUND: Self = Self(3);
    /// DOS has no handle left.
    pub const TOO_MANY_FILES: Self = Self(4);
    /// The file is read-only or a folder, or the name is taken.
    pub const ACCESS_DENIED: Self = Self(5);
    /// Not all bytes could be written.
    pub const DISK_FULL: Self = Self(39);
    /// The disk is missing, protected or damaged.
    pub const DISK_ERROR: Self = Self(83);
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::FILE_NOT_FOUND => "file not found",
            Self::PATH_NOT_FOUND => "path not found",
            Self::TOO_MANY_FILES => "too many open files",
            Self::ACCESS_DENIED => "access denied",
            Self::DISK_FULL => "the disk is full",
            Self::DISK_ERROR => "the disk is missing, protected or damaged",
            Self(code) => return write!(f, "DOS error {code}"),
        })
    }
}

impl core::error::Error for Error {}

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

/// Writes all of `bytes`. To DOS a full disk is no error, and writing nothing cuts a file short.
pub fn write(handle: u16, bytes: &[u8]) -> Result<(), Error> {
    let len = bytes.len();
    // SAFETY: DOS reads `len` bytes from there.
    let whole =
        len == 0 || unsafe { call(WRITE, bytes.as_ptr(), len, handle.into()) }? == len as u16;
    whole.then_some(()).ok_or(Error::DISK_FULL)
}

/// Writes `text` with the line ends of DOS.
pub fn write_text(handle: u16, text: &str) -> fmt::Result {
    let put = |bytes| write(handle, bytes).map_err(|_| fmt::Error);
    for line in text.as_bytes().split_inclusive(|&byte| byte == b'\n') {
        match line {
            [line @ .., b'\r', b'\n'] | [line @ .., b'\n'] => put(line).and(put(b"\r\n"))?,
            _ => put(line)?,
        }
    }
    Ok(())
}

pub fn close(handle: u16) -> Result<u16, Error> {
    // SAFETY: takes no pointer.
    unsafe { call(CLOSE, core::ptr::null(), 0, handle.into()) }
}

pub fn is_console(handle: u16) -> bool {
    const KEYBOARD_OR_SCREEN: u8 = 0b11;
    device(handle).is_some_and(|info| info & KEYBOARD_OR_SCREEN != 0)
}

/// The flags of the device behind `handle`, unless that is a file.
pub fn device(handle: u16) -> Option<u8> {
    const DEVICE: u8 = 0x80;
    let info: u8;
    // SAFETY: takes no pointer, and changes only AX and DX.
    unsafe {
        asm!("int 0x21", inout("ax") DEVICE_INFO => _, in("bx") handle, inout("dl") 0u8 => info);
    }
    (info & DEVICE != 0).then_some(info)
}
