//! What is at the other end of our standard input and output.

use std::io::{self, ErrorKind, Write};

/// Standard output, whose `flush` also fails once the reader has left.
///
/// A program that prints a little and then hangs would never find that out by writing.
#[derive(Default)]
pub struct Output {
    used: bool,
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.used = true;
        io::stdout().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()?;
        if self.used && reader_has_left() {
            return Err(ErrorKind::BrokenPipe.into());
        }
        Ok(())
    }
}

#[cfg(unix)]
fn reader_has_left() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = io::stdout();
    let mut watched = [PollFd::new(&stdout, PollFlags::empty())];
    let asked = poll(&mut watched, Some(&Timespec::default()));
    asked.is_ok() && (watched[0].revents()).intersects(PollFlags::ERR | PollFlags::HUP)
}

#[cfg(not(unix))]
fn reader_has_left() -> bool {
    false
}

/// Whether a pipe or a file on standard input holds something that nobody has read.
#[cfg(unix)]
pub fn input_is_waiting() -> bool {
    use std::io::IsTerminal;
    let stdin = io::stdin();
    !stdin.is_terminal() && rustix::io::ioctl_fionread(&stdin).is_ok_and(|count| count > 0)
}

#[cfg(not(unix))]
pub fn input_is_waiting() -> bool {
    false
}
