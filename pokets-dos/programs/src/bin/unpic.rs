//! UNPIC.EXE

#![no_main]
#![no_std]

use core::cell::Cell;

use pokets_dos::fs::{Error, File, SeekFrom, TempFile};
use pokets_dos::{FarBuffer, check_interrupt, clock, stdio};
use pokets_unpic::{Console, Fault, Read, Stream, System, WINDOW, Window, Write};

// The buffers and the tables of each step are on the stack, so that the next step has their room.
pokets_dos::program!(main, stack = 28 * 1024);

/// Progress is shown once this many ticks have passed, and then as often.
const PROGRESS_TICKS: u16 = 9;
const PROGRESS_LINE: [u8; 16] = *b"              %\r";

fn main(command_line: &[u8]) -> u8 {
    let dos = Dos {
        last_shown: Cell::new(clock::ticks()),
        shows_progress: Cell::new(false),
    };
    pokets_unpic::run(&dos, pokets_dos::arguments(command_line))
}

struct Dos {
    /// In ticks.
    last_shown: Cell<u16>,
    shows_progress: Cell<bool>,
}

impl Console for Dos {
    fn print(&self, stream: Stream, text: &[u8]) {
        if self.shows_progress.take() {
            stdio::write(stdio::Stream::Error, b"               \r");
        }
        let stream = match stream {
            Stream::Output => stdio::Stream::Output,
            Stream::Error => stdio::Stream::Error,
        };
        stdio::write(stream, text);
    }

    fn read_line(&self, buffer: &mut [u8]) -> usize {
        let length = stdio::read(buffer).unwrap_or(0);
        // Only the keyboard echoes the line's end.
        if !stdio::input_is_console() {
            self.print(Stream::Error, b"\r\n");
        }
        length
    }

    fn progress(&self, task: &str, per_cent: u8) {
        let now = clock::ticks();
        if now.wrapping_sub(self.last_shown.get()) >= PROGRESS_TICKS
            && stdio::is_console(stdio::Stream::Error)
        {
            let mut line = PROGRESS_LINE;
            line[..task.len()].copy_from_slice(task.as_bytes());
            if per_cent >= 10 {
                line[12] = b'0' + per_cent / 10;
            }
            line[13] = b'0' + per_cent % 10;
            stdio::write(stdio::Stream::Error, &line);
            self.last_shown.set(now);
            self.shows_progress.set(true);
        }
    }
}

impl System for Dos {
    type File = Opened;
    type Temporary = Temporary;
    type Window = FarWindow;

    fn open(&self, path: &[u8]) -> Result<Opened, Fault> {
        match File::open(path).map_err(fault)? {
            file if file.is_device() => Err(Fault::Denied),
            file => Ok(Opened(file)),
        }
    }

    fn temporary(&self) -> Result<Temporary, Fault> {
        TempFile::create().map(Temporary).map_err(fault)
    }

    fn keep(&self, file: Temporary, name: &[u8]) -> Result<(), Fault> {
        file.0.keep(name).map_err(fault)
    }

    fn window(&self) -> Option<FarWindow> {
        FarBuffer::new(WINDOW).map(FarWindow)
    }
}

struct Opened(File);

impl Read for Opened {
    fn length(&mut self) -> Result<usize, Fault> {
        length(&mut self.0)
    }

    fn read_at(&mut self, at: usize, buffer: &mut [u8]) -> Result<(), Fault> {
        read_at(&mut self.0, at, buffer)
    }
}

struct Temporary(TempFile);

impl Read for Temporary {
    fn length(&mut self) -> Result<usize, Fault> {
        length(&mut self.0)
    }

    fn read_at(&mut self, at: usize, buffer: &mut [u8]) -> Result<(), Fault> {
        read_at(&mut self.0, at, buffer)
    }
}

impl Write for Temporary {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        check_interrupt();
        self.0.write(bytes).map_err(fault)
    }
}

fn length(file: &mut File) -> Result<usize, Fault> {
    Ok(file.seek(SeekFrom::End(0)).map_err(fault)? as usize)
}

fn read_at(file: &mut File, at: usize, buffer: &mut [u8]) -> Result<(), Fault> {
    // DOS itself looks for Ctrl-C only while it reads or writes the console.
    check_interrupt();
    file.seek(SeekFrom::Start(at as u32)).map_err(fault)?;
    file.read(buffer).map(drop).map_err(fault)
}

fn fault(error: Error) -> Fault {
    match error {
        Error::FILE_NOT_FOUND | Error::PATH_NOT_FOUND => Fault::Missing,
        Error::ACCESS_DENIED => Fault::Denied,
        Error::DISK_FULL => Fault::DiskFull,
        Error::DISK_ERROR => Fault::Disk,
        _ => Fault::Other,
    }
}

struct FarWindow(FarBuffer);

impl Window for FarWindow {
    fn get(&self, index: usize) -> u8 {
        self.0.get(index)
    }

    fn set(&mut self, index: usize, byte: u8) {
        self.0.set(index, byte);
    }
}
