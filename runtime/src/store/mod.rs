//! A small record file that survives a power cut at any step of saving it.
//!
//! The file is an 8-byte tag, a body of fixed length, and the little-endian
//! CRC32 of both. A new version is written as `NAME.NEW`, read back, and only
//! then renamed to `NAME.REL`; a whole `NAME.NEW` is therefore always the
//! newest. Any other file under either name is renamed to `NAME.B00`,
//! `NAME.B01` and so on, never overwritten.

#[cfg(any(test, feature = "mock"))]
pub mod mock;
mod notice;
#[cfg(test)]
mod tests;

pub use notice::not_saved;

/// Names the program and the version of the body's layout.
pub type Tag = [u8; 8];

/// The part of a file's name after the dot.
pub type Extension = [u8; 3];

const CURRENT: &Extension = b"REL";
const NEXT: &Extension = b"NEW";
const TAG_LEN: usize = size_of::<Tag>();
const CRC_LEN: usize = 4;

/// Longer than any file of ours, so that a longer foreign file cannot pass for one.
type Buffer = [u8; 256];

/// The CRC32 of any bytes that end with their own CRC32.
const CRC_RESIDUE: u32 = 0x2144_DF1C;

/// Why a file operation failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// The file, or the way to it, does not exist.
    Missing,
    /// Anything else: a full, protected or unreadable disk.
    Failed,
}

/// The files of one game's records. They differ only in their extension.
pub trait Folder {
    /// What messages call it, in at most seven characters.
    const NAME: &[u8] = b"pokets/";

    /// Reads the start of a file, filling as much of `buffer` as it can.
    fn read(&mut self, file: &Extension, buffer: &mut [u8]) -> Result<usize, Fault>;
    /// Creates a file, and its folder if need be, and flushes it to the disk.
    fn write(&mut self, file: &Extension, bytes: &[u8]) -> Result<(), Fault>;
    /// Renames a file to a name that is free.
    fn rename(&mut self, from: &Extension, to: &Extension) -> Result<(), Fault>;
    /// Deletes a file.
    fn remove(&mut self, file: &Extension) -> Result<(), Fault>;
}

/// A machine with nowhere to keep records.
#[derive(Clone, Copy, Debug)]
pub struct NoFolder;

impl Folder for NoFolder {
    fn read(&mut self, _: &Extension, _: &mut [u8]) -> Result<usize, Fault> {
        Err(Fault::Missing)
    }

    fn write(&mut self, _: &Extension, _: &[u8]) -> Result<(), Fault> {
        Err(Fault::Failed)
    }

    fn rename(&mut self, _: &Extension, _: &Extension) -> Result<(), Fault> {
        Err(Fault::Missing)
    }

    fn remove(&mut self, _: &Extension) -> Result<(), Fault> {
        Err(Fault::Missing)
    }
}

/// A record file whose body is `N` bytes long.
#[derive(Debug)]
pub struct Store<F, const N: usize> {
    folder: F,
    tag: &'static Tag,
    /// The last load could not read a file, which may hold records that the caller lacks.
    unreadable: bool,
}

impl<F: Folder, const N: usize> Store<F, N> {
    const FILE_LEN: usize = TAG_LEN + N + CRC_LEN;

    /// The file in `folder` that starts with `tag`.
    pub const fn new(folder: F, tag: &'static Tag) -> Self {
        const { assert!(Self::FILE_LEN < size_of::<Buffer>()) };
        Self {
            folder,
            tag,
            unreadable: false,
        }
    }

    /// Fills `body` from the newest whole file. With none, `body` stays as it is.
    /// Nothing on the disk changes.
    pub fn load(&mut self, body: &mut [u8; N]) {
        let mut buffer = [0; _];
        let mut found = self.read(NEXT, &mut buffer);
        if matches!(found, Ok(false) | Err(Fault::Missing)) {
            found = self.read(CURRENT, &mut buffer);
        }
        self.unreadable = found == Err(Fault::Failed);
        if found == Ok(true) {
            body.copy_from_slice(&buffer[TAG_LEN..][..N]);
        }
    }

    /// Saves `body`. After an error the records saved before are still there.
    pub fn save(&mut self, body: &[u8; N]) -> Result<(), Fault> {
        if self.unreadable {
            return Err(Fault::Failed);
        }
        // An earlier save may have been cut off, leaving the only table in NEXT.
        self.promote()?;

        let mut buffer: Buffer = [0; _];
        let (content, crc) = buffer.split_at_mut(TAG_LEN + N);
        content[..TAG_LEN].copy_from_slice(self.tag);
        content[TAG_LEN..].copy_from_slice(body);
        crc[..CRC_LEN].copy_from_slice(&crc32(content).to_le_bytes());
        if self.folder.write(NEXT, &buffer[..Self::FILE_LEN]).is_err()
            || self.read(NEXT, &mut buffer) != Ok(true)
        {
            let _ = self.folder.remove(NEXT);
            return Err(Fault::Failed);
        }
        // `load` finds the records from here on, whether or not this works.
        let _ = self.promote();
        Ok(())
    }

    /// Frees the name NEXT, making its file the current one if it is whole.
    fn promote(&mut self) -> Result<(), Fault> {
        if self.keep_if_ours(NEXT)? {
            if self.keep_if_ours(CURRENT)? {
                self.folder.remove(CURRENT)?;
            }
            self.folder.rename(NEXT, CURRENT)?;
        }
        Ok(())
    }

    /// Sets a damaged or foreign `file` aside. Returns whether a file is left there.
    fn keep_if_ours(&mut self, file: &Extension) -> Result<bool, Fault> {
        let mut buffer = [0; _];
        match self.read(file, &mut buffer) {
            Ok(false) => {}
            Err(Fault::Missing) => return Ok(false),
            other => return other,
        }
        for number in 0..100 {
            let backup = &[b'B', b'0' + number / 10, b'0' + number % 10];
            match self.read(backup, &mut buffer) {
                Ok(_) => {}
                Err(Fault::Missing) => return self.folder.rename(file, backup).map(|()| false),
                Err(Fault::Failed) => break,
            }
        }
        Err(Fault::Failed)
    }

    /// Reads `file` and tells whether it is ours and whole.
    fn read(&mut self, file: &Extension, buffer: &mut Buffer) -> Result<bool, Fault> {
        Ok(self.folder.read(file, buffer)? == Self::FILE_LEN
            && buffer.first_chunk() == Some(self.tag)
            && crc32(&buffer[..Self::FILE_LEN]) == CRC_RESIDUE)
    }
}

/// The CRC32 of zip and PNG, a bit at a time: a table would take a sixteenth of the EXE.
fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = !0u32;
    for &byte in bytes {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
        }
    }
    !crc
}
