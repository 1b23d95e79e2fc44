//! Files that do not outlive the program, unless they are kept.

use core::mem::ManuallyDrop;
use core::ops::{Deref, DerefMut};

use crate::{
    assembly::asm,
    dos,
    fs::{self, Error, File, Result},
};

const GET_BREAK: u16 = 0x3300;
const SET_BREAK: u16 = 0x3301;
const CREATE_NEW: u16 = 0x5B00;
const FILE_EXISTS: Error = Error(80);

/// The handle of each temporary file that is there, by the digit in its name.
static mut HANDLES: [Option<u16>; 10] = [None; _];
/// Whether there has been one. It stands alone, so that the optimiser can drop all this from other programs.
static mut USED: bool = false;

/// A new file in the current folder, to read and write. It is deleted when it is dropped, and
/// however the program ends. Do not change the current folder meanwhile.
///
/// ```no_run
/// let mut save = pokets_dos::fs::TempFile::create()?;
/// save.write(b"level 2")?;
/// save.keep("GAME.SAV")?;
/// # Ok::<(), pokets_dos::fs::Error>(())
/// ```
#[derive(Debug)]
pub struct TempFile {
    /// `finish` closes it.
    file: ManuallyDrop<File>,
    digit: usize,
}

impl TempFile {
    /// Makes the first of `TEMP0.$$$` to `TEMP9.$$$` that is not there.
    #[expect(
        clippy::needless_range_loop,
        reason = "a `static mut` must not be borrowed"
    )]
    pub fn create() -> Result<Self> {
        for digit in 0..10 {
            // SAFETY: the name ends with a zero byte, and CX = 0 means no attributes.
            match unsafe { dos::call(CREATE_NEW, name(digit).as_ptr(), 0, 0) } {
                Err(FILE_EXISTS) => {}
                created => {
                    let handle = created?;
                    // SAFETY: DOS has one thread, and Ctrl-C is seen only within a service.
                    unsafe { (HANDLES[digit], USED) = (Some(handle), true) };
                    let file = ManuallyDrop::new(File(handle));
                    return Ok(Self { file, digit });
                }
            }
        }
        Err(Error::ACCESS_DENIED)
    }

    /// Closes it and gives it a name on the same drive, in place of any file that has that name.
    /// That file goes only once this one is whole, and Ctrl-C cannot come between the two steps.
    pub fn keep(self, path: impl AsRef<[u8]>) -> Result<()> {
        let (digit, path) = (ManuallyDrop::new(self).digit, path.as_ref());
        finish(digit, Some(path))
    }
}

impl Deref for TempFile {
    type Target = File;

    fn deref(&self) -> &File {
        &self.file
    }
}

impl DerefMut for TempFile {
    fn deref_mut(&mut self) -> &mut File {
        &mut self.file
    }
}

impl Drop for TempFile {
    fn drop(&mut self) {
        let _ = finish(self.digit, None);
    }
}

/// Deletes those that are still there.
pub(crate) fn remove_all() {
    // SAFETY: as in `create`.
    if unsafe { USED } {
        for digit in 0..10 {
            let _ = finish(digit, None);
        }
    }
}

/// Closes a temporary file and moves it to `path`. With no path, or if that fails, deletes it.
fn finish(digit: usize, path: Option<&[u8]>) -> Result<()> {
    // SAFETY: as in `create`.
    let Some(handle) = (unsafe { (&raw mut HANDLES[digit]).replace(None) }) else {
        return Ok(());
    };
    // With BREAK=ON, DOS looks for Ctrl-C in every file service, though not in this one.
    let before = break_service(GET_BREAK, 0);
    break_service(SET_BREAK, 0);
    let name = &name(digit)[..9];
    let mut result = dos::close(handle).map(drop);
    if let (Ok(()), Some(path)) = (result, path) {
        result = match fs::remove(path) {
            Ok(()) | Err(Error::FILE_NOT_FOUND) => fs::rename(name, path),
            Err(error) => Err(error),
        };
    }
    if result.is_err() || path.is_none() {
        let _ = fs::remove(name);
    }
    break_service(SET_BREAK, before);
    result
}

fn name(digit: usize) -> [u8; 10] {
    let mut name = *b"TEMP0.$$$\0";
    name[4] += digit as u8;
    name
}

fn break_service(function: u16, mut setting: u8) -> u8 {
    // SAFETY: INT 21h function 33h takes no pointer, and changes only AX and DL.
    unsafe { asm!("int 0x21", inout("ax") function => _, inout("dl") setting) };
    setting
}
