//! Files. A path is bytes or a string, such as `r"C:\GAMES\SAVE.DAT"`, with names of 8.3 letters.
//!
//! ```no_run
//! use pokets_dos::fs::{self, File};
//!
//! fn copy(from: &[u8], to: &[u8]) -> fs::Result<()> {
//!     let (mut from, mut to) = (File::open(from)?, File::create(to)?);
//!     let mut buffer = [0; 512];
//!     loop {
//!         match from.read(&mut buffer)? {
//!             0 => return to.close(),
//!             len => to.write(&buffer[..len])?,
//!         }
//!     }
//! }
//! ```

use core::{fmt, mem::ManuallyDrop};

use crate::{assembly::asm, dos};
pub use crate::{dos::Error, temp_file::TempFile};

/// What a file operation gives.
pub type Result<T> = core::result::Result<T, Error>;

/// A place in a file, in bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SeekFrom {
    /// After the start.
    Start(u32),
    /// After the present place; before it if negative.
    Current(i32),
    /// After the end; before it if negative.
    End(i32),
}

/// An open file, which is closed when dropped. Nothing is buffered, so move many bytes at a time.
#[derive(Debug)]
pub struct File(pub(crate) u16);

impl File {
    /// Opens a file to read.
    pub fn open(path: impl AsRef<[u8]>) -> Result<Self> {
        Path::new(path.as_ref())?.call(dos::OPEN_TO_READ).map(Self)
    }

    /// Opens a file to read and write, keeping what it holds.
    pub fn edit(path: impl AsRef<[u8]>) -> Result<Self> {
        Path::new(path.as_ref())?.call(dos::OPEN_TO_EDIT).map(Self)
    }

    /// Makes an empty file to read and write, in place of any of that name.
    pub fn create(path: impl AsRef<[u8]>) -> Result<Self> {
        Path::new(path.as_ref())?.call(dos::CREATE).map(Self)
    }

    /// Reads into `buffer` and returns how many bytes came. A disk file fills it, unless it ends.
    pub fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        dos::read(self.0, buffer)
    }

    /// Writes all of `bytes`.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        dos::write(self.0, bytes)
    }

    /// Moves to a place, and returns how far that is from the start. `End(0)` gives the length.
    pub fn seek(&mut self, to: SeekFrom) -> Result<u32> {
        let (origin, distance) = match to {
            SeekFrom::Start(distance) => (0, distance),
            SeekFrom::Current(distance) => (1, distance.cast_unsigned()),
            SeekFrom::End(distance) => (2, distance.cast_unsigned()),
        };
        let (low, high, failed): (u16, u16, u8);
        // SAFETY: takes no pointer, and changes only AX and DX.
        unsafe {
            asm!(
                "int 0x21", "setc cl",
                inout("ax") dos::SEEK | origin => low, in("bx") self.0, in("cx") distance >> 16,
                inout("dx") distance as u16 => high, lateout("cl") failed,
            );
        }
        match failed {
            0 => Ok(u32::from(high) << 16 | u32::from(low)),
            _ => Err(Error(low)),
        }
    }

    /// Whether the name that opened it is a device's, such as `CON` or `NUL.TXT`.
    pub fn is_device(&self) -> bool {
        dos::device(self.0).is_some()
    }

    /// Closes it. Unlike dropping, this tells whether the last bytes reached the disk.
    pub fn close(self) -> Result<()> {
        dos::close(ManuallyDrop::new(self).0).map(drop)
    }
}

/// For `write!`. As in [`print!`](crate::print), `\n` becomes `\r\n`.
impl fmt::Write for File {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        dos::write_text(self.0, text)
    }
}

impl Drop for File {
    fn drop(&mut self) {
        let _ = dos::close(self.0);
    }
}

/// Deletes a file.
pub fn remove(path: impl AsRef<[u8]>) -> Result<()> {
    Path::new(path.as_ref())?.call(dos::DELETE).map(drop)
}

/// Makes a folder.
pub fn create_folder(path: impl AsRef<[u8]>) -> Result<()> {
    Path::new(path.as_ref())?.call(dos::MAKE_FOLDER).map(drop)
}

/// Moves a file to a free name on the same drive.
pub fn rename(from: impl AsRef<[u8]>, to: impl AsRef<[u8]>) -> Result<()> {
    let (from, to) = (Path::new(from.as_ref())?, Path::new(to.as_ref())?);
    let to = to.0.as_ptr().expose_provenance();
    // SAFETY: both paths end with a zero byte.
    unsafe { dos::call(dos::RENAME, from.0.as_ptr(), 0, to) }.map(drop)
}

/// A path that ends with a zero byte. DOS takes none longer than this.
struct Path([u8; 128]);

impl Path {
    fn new(path: &[u8]) -> Result<Self> {
        let mut ended = Self([0; _]);
        if path.len() >= ended.0.len() {
            return Err(Error::PATH_NOT_FOUND);
        }
        for (to, &byte) in ended.0.iter_mut().zip(path) {
            if byte == 0 {
                return Err(Error::PATH_NOT_FOUND);
            }
            *to = byte;
        }
        Ok(ended)
    }

    fn call(&self, function: u16) -> Result<u16> {
        // SAFETY: every caller names a function that takes one path, and CX = 0 means no attributes.
        unsafe { dos::call(function, self.0.as_ptr(), 0, 0) }
    }
}
