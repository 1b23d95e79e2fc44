//! A DOS in memory, whose disk can fill up or fail.

use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use pokets_unpic::{Console, Fault, Read, Stream, System, WINDOW, Window, Write};

#[derive(Default)]
pub struct Machine {
    pub files: RefCell<BTreeMap<Vec<u8>, Vec<u8>>>,
    /// What the user types when asked.
    pub answer: &'static [u8],
    pub lacks_memory: bool,
    pub disk: Rc<Disk>,
    pub printed: RefCell<String>,
    pub progress: RefCell<Vec<(String, u8)>>,
}

#[derive(Default)]
pub struct Disk {
    /// How many more bytes can be written.
    pub room: Cell<Option<usize>>,
    /// How many more reads succeed.
    pub reads: Cell<Option<usize>>,
}

fn spend(budget: &Cell<Option<usize>>, amount: usize, fault: Fault) -> Result<(), Fault> {
    let left = budget
        .get()
        .map(|left| left.checked_sub(amount).ok_or(fault));
    budget.set(left.transpose()?);
    Ok(())
}

impl Machine {
    pub fn with(files: &[(&str, &[u8])]) -> Self {
        let files = files
            .iter()
            .map(|&(name, bytes)| (name.into(), bytes.into()));
        Self {
            files: RefCell::new(files.collect()),
            ..Self::default()
        }
    }

    /// Runs UNPIC, and returns its errorlevel.
    pub fn run(&self, command_line: &str) -> u8 {
        self.printed.take();
        pokets_unpic::run(self, command_line.split_whitespace().map(str::as_bytes))
    }

    #[track_caller]
    pub fn expect(&self, command_line: &str, errorlevel: u8, words: &str) {
        let found = self.run(command_line);
        let printed = self.printed.borrow();
        assert!(
            found == errorlevel && printed.contains(words),
            "{found}: {printed}"
        );
        assert!(printed.lines().all(|line| line.len() < 80), "{printed}");
    }

    pub fn names(&self) -> Vec<String> {
        let files = self.files.borrow();
        Vec::from_iter(
            files
                .keys()
                .map(|name| String::from_utf8_lossy(name).into()),
        )
    }

    pub fn file(&self, name: &str) -> Vec<u8> {
        self.files.borrow()[name.as_bytes()].clone()
    }
}

pub struct File(Vec<u8>, Rc<Disk>);

impl Read for File {
    fn length(&mut self) -> Result<usize, Fault> {
        Ok(self.0.len())
    }

    fn read_at(&mut self, at: usize, buffer: &mut [u8]) -> Result<(), Fault> {
        spend(&self.1.reads, 1, Fault::Disk)?;
        let rest = self.0.get(at..).unwrap_or_default();
        let count = rest.len().min(buffer.len());
        buffer[..count].copy_from_slice(&rest[..count]);
        Ok(())
    }
}

impl Write for File {
    fn write(&mut self, bytes: &[u8]) -> Result<(), Fault> {
        spend(&self.1.room, bytes.len(), Fault::DiskFull)?;
        self.0.extend(bytes);
        Ok(())
    }
}

pub struct Memory(Vec<u8>);

impl Window for Memory {
    fn get(&self, index: usize) -> u8 {
        self.0[index]
    }

    fn set(&mut self, index: usize, byte: u8) {
        self.0[index] = byte;
    }
}

impl Console for Machine {
    fn print(&self, _: Stream, text: &[u8]) {
        *self.printed.borrow_mut() += &String::from_utf8_lossy(text);
    }

    fn read_line(&self, buffer: &mut [u8]) -> usize {
        self.print(Stream::Error, b"\r\n");
        buffer[..self.answer.len()].copy_from_slice(self.answer);
        self.answer.len()
    }

    fn progress(&self, task: &str, per_cent: u8) {
        assert!(per_cent < 100 && task.len() < 12, "it must fit its line");
        self.progress.borrow_mut().push((task.into(), per_cent));
    }
}

impl System for Machine {
    type File = File;
    type Temporary = File;
    type Window = Memory;

    fn open(&self, path: &[u8]) -> Result<File, Fault> {
        let bytes = self.files.borrow().get(&path.to_ascii_uppercase()).cloned();
        Ok(File(bytes.ok_or(Fault::Missing)?, self.disk.clone()))
    }

    fn temporary(&self) -> Result<File, Fault> {
        Ok(File(Vec::new(), self.disk.clone()))
    }

    fn keep(&self, file: File, name: &[u8]) -> Result<(), Fault> {
        self.files.borrow_mut().insert(name.into(), file.0);
        Ok(())
    }

    fn window(&self) -> Option<Memory> {
        (!self.lacks_memory).then(|| Memory(vec![0; WINDOW]))
    }
}
