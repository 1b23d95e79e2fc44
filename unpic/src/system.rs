//! What UNPIC needs of DOS.

/// Why a file service failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// There is no such file or folder.
    Missing,
    /// It is read-only, a folder or a device.
    Denied,
    /// Not all bytes could be written.
    DiskFull,
    /// The disk is missing, protected or damaged.
    Disk,
    /// Anything else.
    Other,
}

/// Bytes that can be read in any order.
pub trait Read {
    /// How many there are.
    fn length(&mut self) -> Result<usize, Fault>;
    /// Fills `buffer` with those from `at` on, as far as they go.
    fn read_at(&mut self, at: usize, buffer: &mut [u8]) -> Result<(), Fault>;
}

/// A file that is written from start to end, and only then read.
pub trait Write {
    /// Adds all of `bytes`.
    fn write(&mut self, bytes: &[u8]) -> Result<(), Fault>;
}

/// How far back Deflate can refer.
pub const WINDOW: usize = 32 << 10;

/// [`WINDOW`] bytes of memory, for which the program's own segment has no room.
pub trait Window {
    /// The byte at `index`.
    fn get(&self, index: usize) -> u8;
    /// Sets the byte at `index`.
    fn set(&mut self, index: usize, byte: u8);
}

/// Where text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stream {
    /// Results.
    Output,
    /// Failures and questions.
    Error,
}

/// The user.
pub trait Console {
    /// Prints `text` as it is.
    fn print(&self, stream: Stream, text: &[u8]);
    /// Reads a line of standard input into `buffer`, and returns its length.
    fn read_line(&self, buffer: &mut [u8]) -> usize;
    /// Says how far `task` has come. It is called many times a second.
    fn progress(&self, task: &str, per_cent: u8);
}

/// Files and memory.
pub trait System: Console {
    /// A file that is open to read.
    type File: Read;
    /// A file in the current folder that is deleted when it is dropped, or at Ctrl-C.
    type Temporary: Read + Write;
    /// See [`Window`].
    type Window: Window;

    /// Opens a file to read. A device is [`Fault::Denied`].
    fn open(&self, path: &[u8]) -> Result<Self::File, Fault>;
    /// Makes an empty temporary file.
    fn temporary(&self) -> Result<Self::Temporary, Fault>;
    /// Gives `file` a lasting `name`, in place of any file that has it.
    fn keep(&self, file: Self::Temporary, name: &[u8]) -> Result<(), Fault>;
    /// A window, if there is memory for one.
    fn window(&self) -> Option<Self::Window>;
}
