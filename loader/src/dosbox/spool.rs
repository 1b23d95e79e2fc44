//! Following the files that DOSBox writes, while it writes them.

use std::fs::File;
use std::io::{ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::error::{At, Error, Result};

pub const POLL: Duration = Duration::from_millis(10);
const CHUNK: u64 = 1 << 20;
/// More than any C library buffers for a file.
const BUFFERED: usize = 64 << 10;
const TAIL: usize = 8 << 10;

/// Fails if the disk is full. DOSBox would only drop what it cannot write.
pub fn check_room(folder: &Path) -> Result<()> {
    let probe = tempfile::tempfile_in(folder).and_then(|mut file| file.write_all(&[1; 4096]));
    match probe.at(folder) {
        Err(full @ Error::DiskFull(_)) => Err(full),
        _ => Ok(()),
    }
}

/// A growing file, read once from start to end. One that this run does not have reads as empty.
pub struct Spool {
    path: PathBuf,
    file: Option<File>,
    read: u64,
}

impl Spool {
    pub fn open(path: PathBuf) -> Result<Self> {
        let file = match File::options().read(true).write(true).open(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            opened => Some(opened.at(&path)?),
        };
        Ok(Self {
            path,
            file,
            read: 0,
        })
    }

    /// Some of what is new, or nothing.
    fn next(&mut self) -> Result<Vec<u8>> {
        let (mut bytes, before) = (Vec::new(), self.read);
        if let Some(file) = &self.file {
            self.read += file.take(CHUNK).read_to_end(&mut bytes).at(&self.path)? as u64;
            if self.read / CHUNK > before / CHUNK {
                // Making room would hide that there was none.
                check_room(self.path.parent().unwrap_or(&self.path))?;
                release(file, self.read - BUFFERED as u64);
            }
        }
        Ok(bytes)
    }

    /// The same, leaving zeros at the end to be read again.
    ///
    /// DOSBox 0.74's `TYPE` lengthens the file before its text has left the buffer.
    fn next_settled(&mut self) -> Result<Vec<u8>> {
        let mut bytes = self.next()?;
        let end = bytes.iter().rev().take(BUFFERED);
        let zeros = end.take_while(|&&byte| byte == 0).count();
        if let (Some(file), 1..) = (&mut self.file, zeros) {
            bytes.truncate(bytes.len() - zeros);
            self.read -= zeros as u64;
            file.seek(SeekFrom::Start(self.read)).at(&self.path)?;
        }
        Ok(bytes)
    }
}

/// Gives the disk back the start of a file, so that endless output does not fill it.
#[cfg(target_os = "linux")]
fn release(file: &File, length: u64) {
    use rustix::fs::{FallocateFlags as Flags, fallocate};
    let _ = fallocate(file, Flags::PUNCH_HOLE | Flags::KEEP_SIZE, 0, length);
}

#[cfg(not(target_os = "linux"))]
fn release(_: &File, _: u64) {}

/// Passes a spool on. It has a thread, so that a reader who stalls cannot hold up the timeout.
pub struct Relay {
    /// Dropped to say that nothing more will be written.
    writing: Sender<()>,
    thread: JoinHandle<Result<()>>,
}

impl Relay {
    pub fn start(
        mut spool: Spool,
        is_batch: bool,
        mut output: impl Write + Send + 'static,
    ) -> Self {
        let (writing, finished) = mpsc::channel();
        let thread = thread::spawn(move || {
            let mut last_round = false;
            loop {
                let bytes = if is_batch && !last_round {
                    spool.next_settled()?
                } else {
                    spool.next()?
                };
                let written = output.write_all(&bytes).and_then(|()| output.flush());
                written.map_err(Error::Output)?;
                if bytes.is_empty() && last_round {
                    return Ok(());
                } else if bytes.len() < BUFFERED {
                    last_round = finished.recv_timeout(POLL) != Err(RecvTimeoutError::Timeout);
                }
            }
        });
        Self { writing, thread }
    }

    pub fn has_failed(&self) -> bool {
        self.thread.is_finished()
    }

    /// The thread, which ends when it has passed on the rest.
    pub fn finish(self) -> JoinHandle<Result<()>> {
        drop(self.writing);
        self.thread
    }
}

/// Keeps only the end of a spool.
pub struct Tail {
    spool: Spool,
    end: Vec<u8>,
}

impl Tail {
    pub fn new(spool: Spool) -> Self {
        let end = Vec::new();
        Self { spool, end }
    }

    /// Takes in some of what is new, and says whether there was any.
    pub fn follow(&mut self) -> bool {
        let bytes = self.spool.next().unwrap_or_default();
        self.end.extend(&bytes);
        self.end.drain(..self.end.len().saturating_sub(TAIL));
        !bytes.is_empty()
    }

    /// The end, once nothing writes any more.
    pub fn text(&mut self) -> String {
        while self.follow() {}
        String::from_utf8_lossy(&self.end).into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_that_arrives_after_its_room_is_not_read_as_zeros() {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        let mut spool = Spool::open(file.path().into()).unwrap();
        file.write_all(b"one ").unwrap();
        file.as_file().set_len(7).unwrap();
        assert_eq!(spool.next_settled().unwrap(), b"one ");
        file.write_all(b"two\0").unwrap();
        assert_eq!(spool.next_settled().unwrap(), b"two");
        assert_eq!(spool.next().unwrap(), b"\0");
    }
}
