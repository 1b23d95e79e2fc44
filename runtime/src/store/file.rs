//! The steps of loading and saving one record file.

use super::{Extension, Fault, Folder, Tag};

const TAG_LEN: usize = size_of::<Tag>();
const CRC_LEN: usize = 4;

/// Longer than any file of ours, so that a longer foreign file cannot pass for one.
type Buffer = [u8; 384];

/// The CRC32 of any bytes that end with their own CRC32.
const CRC_RESIDUE: u32 = 0x2144_DF1C;

/// One kind of record file. A game with just one uses a [`Store`](super::Store); with
/// several in a folder it uses these, and [locks](Folder::lock) the folder around changes.
#[derive(Clone, Copy, Debug)]
pub struct RecordFile {
    tag: Tag,
    /// The tag of another version that opens too.
    also: Tag,
    current: Extension,
    next: Extension,
}

impl RecordFile {
    /// The most bytes that a body may have. The methods panic on a longer one.
    pub const LONGEST_BODY: usize = size_of::<Buffer>() - TAG_LEN - CRC_LEN - 1;

    /// The file that starts with `tag`. It is written as `next`, then renamed to `current`.
    pub const fn new(tag: &Tag, current: &Extension, next: &Extension) -> Self {
        Self {
            tag: *tag,
            also: *tag,
            current: *current,
            next: *next,
        }
    }

    /// Also opens, and replaces, a version with another `tag` and a body of the same length.
    pub const fn or_version(self, tag: &Tag) -> Self {
        Self { also: *tag, ..self }
    }

    /// Fills `body` from the newest whole file. Nothing on the disk changes.
    ///
    /// # Errors
    /// [`Fault::Missing`] if there is no whole file. After [`Fault::Failed`] there may
    /// be one, so the caller must not save over it.
    pub fn load(&self, folder: &mut impl Folder, body: &mut [u8]) -> Result<(), Fault> {
        let mut buffer = [0; _];
        for name in [&self.next, &self.current] {
            match self.read(folder, name, body.len(), &mut buffer) {
                Ok(true) => {
                    body.copy_from_slice(&buffer[TAG_LEN..][..body.len()]);
                    return Ok(());
                }
                Err(Fault::Failed) => return Err(Fault::Failed),
                _ => {}
            }
        }
        Err(Fault::Missing)
    }

    /// Saves `body`. After an error the file saved before is still there.
    pub fn save(&self, folder: &mut impl Folder, body: &[u8]) -> Result<(), Fault> {
        let len = body.len();
        assert!(len <= Self::LONGEST_BODY);
        // An earlier save may have been cut off, leaving the only table in `next`.
        self.promote(folder, len)?;

        let mut buffer: Buffer = [0; _];
        let (content, crc) = buffer.split_at_mut(TAG_LEN + len);
        content[..TAG_LEN].copy_from_slice(&self.tag);
        content[TAG_LEN..].copy_from_slice(body);
        crc[..CRC_LEN].copy_from_slice(&crc32(content).to_le_bytes());
        if folder
            .write(&self.next, &buffer[..TAG_LEN + len + CRC_LEN])
            .is_err()
            || self.read(folder, &self.next, len, &mut buffer) != Ok(true)
        {
            let _ = folder.remove(&self.next);
            return Err(Fault::Failed);
        }
        // `load` finds the records from here on, whether or not this works.
        let _ = self.promote(folder, len);
        Ok(())
    }

    /// Deletes the file, if it is whole and its body has `len` bytes.
    pub fn remove(&self, folder: &mut impl Folder, len: usize) -> Result<(), Fault> {
        self.promote(folder, len)?;
        self.free_current(folder, len)
    }

    /// Frees the name `next`, making its file the current one if it is whole.
    fn promote(&self, folder: &mut impl Folder, len: usize) -> Result<(), Fault> {
        if self.keep_if_ours(folder, &self.next, len)? {
            self.free_current(folder, len)?;
            folder.rename(&self.next, &self.current)?;
        }
        Ok(())
    }

    fn free_current(&self, folder: &mut impl Folder, len: usize) -> Result<(), Fault> {
        if self.keep_if_ours(folder, &self.current, len)? {
            folder.remove(&self.current)?;
        }
        Ok(())
    }

    /// Sets a damaged or foreign file aside. Returns whether a file is left under `name`.
    fn keep_if_ours(
        &self,
        folder: &mut impl Folder,
        name: &Extension,
        len: usize,
    ) -> Result<bool, Fault> {
        let mut buffer = [0; _];
        match self.read(folder, name, len, &mut buffer) {
            Ok(false) => {}
            Err(Fault::Missing) => return Ok(false),
            other => return other,
        }
        for number in 0..100 {
            let backup = &[b'B', b'0' + number / 10, b'0' + number % 10];
            match self.read(folder, backup, len, &mut buffer) {
                Ok(_) => {}
                Err(Fault::Missing) => return folder.rename(name, backup).map(|()| false),
                Err(Fault::Failed) => break,
            }
        }
        Err(Fault::Failed)
    }

    /// Reads a file and tells whether it is ours and whole, with a body of `len` bytes.
    fn read(
        &self,
        folder: &mut impl Folder,
        name: &Extension,
        len: usize,
        buffer: &mut Buffer,
    ) -> Result<bool, Fault> {
        let file_len = TAG_LEN + len + CRC_LEN;
        Ok(folder.read(name, buffer)? == file_len
            && buffer
                .first_chunk()
                .is_some_and(|tag| *tag == self.tag || *tag == self.also)
            && crc32(&buffer[..file_len]) == CRC_RESIDUE)
    }
}

/// The CRC32 of zip and PNG, a bit at a time: a table would take a sixteenth of the EXE.
pub(super) fn crc32(bytes: &[u8]) -> u32 {
    let mut crc = !0u32;
    for &byte in bytes {
        crc ^= u32::from(byte);
        for _ in 0..8 {
            crc = (crc >> 1) ^ if crc & 1 == 1 { 0xEDB8_8320 } else { 0 };
        }
    }
    !crc
}
