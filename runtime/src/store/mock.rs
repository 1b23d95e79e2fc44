//! A folder in memory that can fail on cue.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
};

use super::{Extension, Fault, Folder};

/// Clones share one disk, as two runs of a program do.
#[derive(Clone, Debug, Default)]
pub struct MockFolder {
    /// Each file's bytes.
    pub files: Rc<RefCell<BTreeMap<Extension, Vec<u8>>>>,
    /// The operations, counted from 0, that fail. A failing write stops half way.
    pub failing: std::ops::Range<usize>,
    /// How many operations have been tried.
    pub operations: usize,
    /// Whether some clone holds the lock.
    pub locked: Rc<Cell<bool>>,
    /// How many files were written without it.
    pub unlocked_writes: Rc<Cell<usize>>,
}

impl MockFolder {
    fn step(&mut self) -> Result<(), Fault> {
        self.operations += 1;
        if self.failing.contains(&(self.operations - 1)) {
            Err(Fault::Failed)
        } else {
            Ok(())
        }
    }
}

impl Folder for MockFolder {
    fn lock(&mut self) -> Result<(), Fault> {
        assert!(!self.locked.replace(true), "this would wait for ever");
        Ok(())
    }

    fn unlock(&mut self) {
        self.locked.set(false);
    }

    fn read(&mut self, file: &Extension, buffer: &mut [u8]) -> Result<usize, Fault> {
        self.step()?;
        let files = self.files.borrow();
        let bytes = files.get(file).ok_or(Fault::Missing)?;
        let len = bytes.len().min(buffer.len());
        buffer[..len].copy_from_slice(&bytes[..len]);
        Ok(len)
    }

    fn write(&mut self, file: &Extension, bytes: &[u8]) -> Result<(), Fault> {
        self.unlocked_writes
            .update(|count| count + usize::from(!self.locked.get()));
        let already_cut = self.operations > self.failing.start;
        let result = self.step();
        if result.is_ok() || !already_cut {
            let len = if result.is_ok() {
                bytes.len()
            } else {
                bytes.len() / 2
            };
            let old = self.files.borrow_mut().insert(*file, bytes[..len].to_vec());
            assert_eq!(old, None, "a file was overwritten");
        }
        result
    }

    fn rename(&mut self, from: &Extension, to: &Extension) -> Result<(), Fault> {
        self.step()?;
        let mut files = self.files.borrow_mut();
        let bytes = files.remove(from).ok_or(Fault::Missing)?;
        assert_eq!(files.insert(*to, bytes), None, "a file was renamed over");
        Ok(())
    }

    fn remove(&mut self, file: &Extension) -> Result<(), Fault> {
        self.step()?;
        self.files
            .borrow_mut()
            .remove(file)
            .map(drop)
            .ok_or(Fault::Missing)
    }
}
