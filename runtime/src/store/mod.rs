//! A small record file that survives a power cut at any step of saving it.
//!
//! The file is an 8-byte tag, a body of fixed length, and the little-endian
//! CRC32 of both. A new version is written as `NAME.NEW`, read back, and only
//! then renamed to `NAME.REL`; a whole `NAME.NEW` is therefore always the
//! newest. Any other file under either name is renamed to `NAME.B00`,
//! `NAME.B01` and so on, never overwritten.

mod file;
#[cfg(any(test, feature = "mock"))]
pub mod mock;
mod notice;
#[cfg(test)]
mod tests;

pub use file::RecordFile;
pub use notice::not_saved;

/// Names the program and the version of the body's layout.
pub type Tag = [u8; 8];

/// The part of a file's name after the dot.
pub type Extension = [u8; 3];

const CURRENT: &Extension = b"REL";
const NEXT: &Extension = b"NEW";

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

    /// Waits until no other program holds these files, and holds them.
    /// A system that runs one program at a time has nothing to do.
    fn lock(&mut self) -> Result<(), Fault> {
        Ok(())
    }
    /// Lets go of the files. It also follows a [`lock`](Self::lock) that failed.
    fn unlock(&mut self) {}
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

/// The record file `NAME.REL`, whose body is `N` bytes long.
#[derive(Debug)]
pub struct Store<F, const N: usize> {
    folder: F,
    file: RecordFile,
    /// The last load could not read a file, which may hold records that the caller lacks.
    unreadable: bool,
}

impl<F: Folder, const N: usize> Store<F, N> {
    /// The file in `folder` that starts with `tag`.
    pub const fn new(folder: F, tag: &'static Tag) -> Self {
        const { assert!(N <= RecordFile::LONGEST_BODY) };
        Self {
            folder,
            file: RecordFile::new(tag, CURRENT, NEXT),
            unreadable: false,
        }
    }

    /// Fills `body` from the newest whole file. With none, `body` stays as it is.
    /// Nothing on the disk changes.
    pub fn load(&mut self, body: &mut [u8; N]) {
        self.unreadable = self.file.load(&mut self.folder, body) == Err(Fault::Failed);
    }

    /// Saves `body`. After an error the records saved before are still there.
    pub fn save(&mut self, body: &[u8; N]) -> Result<(), Fault> {
        if self.unreadable {
            return Err(Fault::Failed);
        }
        self.file.save(&mut self.folder, body)
    }

    /// Loads `body`, changes it and saves it, while other programs wait their turn.
    /// `change` runs once, even if the disk fails.
    pub fn update(
        &mut self,
        body: &mut [u8; N],
        change: impl FnOnce(&mut [u8; N]),
    ) -> Result<(), Fault> {
        let locked = self.folder.lock();
        self.load(body);
        change(body);
        let saved = locked.and_then(|()| self.save(body));
        self.folder.unlock();
        saved
    }
}
