//! Record files in the user's data folder.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::PathBuf,
};

use etcetera::BaseStrategy;
use pokets_games::store::{Extension, Fault, Folder};

/// The files `pokets/NAME.*` of one game, in the same format as on DOS.
#[derive(Debug)]
pub struct RecordFolder {
    /// The path without its extension; none if the user has no home.
    stem: Option<PathBuf>,
    /// `NAME.LCK`, while it is locked. The system frees it however the program ends.
    lock: Option<File>,
}

impl RecordFolder {
    /// The files called `name`.
    pub fn new(name: &str) -> Self {
        let base = etcetera::choose_base_strategy().ok();
        Self {
            stem: base.map(|base| base.data_dir().join("pokets").join(name)),
            lock: None,
        }
    }

    fn path(&self, file: &Extension) -> Result<PathBuf, Fault> {
        let stem = self.stem.as_ref().ok_or(Fault::Missing)?;
        Ok(stem.with_extension(&*String::from_utf8_lossy(file)))
    }

    fn create(&self, file: &Extension) -> Result<File, Fault> {
        let path = self.path(file)?;
        fs::create_dir_all(path.parent().ok_or(Fault::Missing)?).map_err(fault)?;
        File::create(path).map_err(fault)
    }
}

fn fault(error: io::Error) -> Fault {
    if error.kind() == io::ErrorKind::NotFound {
        Fault::Missing
    } else {
        Fault::Failed
    }
}

impl Folder for RecordFolder {
    fn read(&mut self, file: &Extension, mut buffer: &mut [u8]) -> Result<usize, Fault> {
        let mut start = File::open(self.path(file)?)
            .map_err(fault)?
            .take(buffer.len() as u64);
        io::copy(&mut start, &mut buffer)
            .map(|len| len as usize)
            .map_err(fault)
    }

    fn write(&mut self, file: &Extension, bytes: &[u8]) -> Result<(), Fault> {
        let mut file = self.create(file)?;
        file.write_all(bytes)
            .and_then(|()| file.sync_all())
            .map_err(fault)
    }

    fn rename(&mut self, from: &Extension, to: &Extension) -> Result<(), Fault> {
        fs::rename(self.path(from)?, self.path(to)?).map_err(fault)
    }

    fn remove(&mut self, file: &Extension) -> Result<(), Fault> {
        fs::remove_file(self.path(file)?).map_err(fault)
    }

    fn lock(&mut self) -> Result<(), Fault> {
        // A second lock of our own would wait for the first for ever.
        self.unlock();
        let file = self.create(b"LCK")?;
        // Some network disks have no locks; a save without one is better than none.
        let _ = file.lock();
        self.lock = Some(file);
        Ok(())
    }

    fn unlock(&mut self) {
        self.lock = None;
    }
}
