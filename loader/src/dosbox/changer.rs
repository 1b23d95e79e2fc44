//! Changing the floppy in a drive while the game runs.
//!
//! DOSBox mounts nothing once it is locked, and 0.74 cannot change floppies at all. So the drive is a
//! link, which is pointed at one disk's folder after another.

use std::cell::Cell;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::{fs, io, thread};

use super::question::can_ask;

pub struct Changer<'a> {
    link: PathBuf,
    disks: Vec<PathBuf>,
    inserted: Cell<usize>,
    typed: Receiver<String>,
    tell: &'a dyn Fn(&str),
}

impl<'a> Changer<'a> {
    /// Inserts the first disk. It listens at the terminal if it `may_listen` and there is one.
    pub fn new(
        link: PathBuf,
        disks: Vec<PathBuf>,
        may_listen: bool,
        tell: &'a dyn Fn(&str),
    ) -> io::Result<Self> {
        point(&link, &disks[0])?;
        let (sender, typed) = mpsc::channel();
        let how = if may_listen && can_ask() {
            // Nothing can call off a read, so the thread ends with the process.
            thread::spawn(move || {
                let mut lines = io::stdin().lines().map_while(Result::ok);
                lines.try_for_each(|line| sender.send(line))
            });
            "press Enter here for the next one, or type its number"
        } else {
            "run it from a terminal, where Enter inserts the next one"
        };
        let count = disks.len();
        tell(&format!(
            "Floppy 1 of {count} is in the drive. If the game asks for another, {how}."
        ));
        Ok(Self {
            link,
            disks,
            inserted: Cell::new(0),
            typed,
            tell,
        })
    }

    /// Does what has been typed since the last call.
    pub fn follow(&self) {
        let count = self.disks.len();
        for line in self.typed.try_iter() {
            let number = match line.trim().parse() {
                _ if line.trim().is_empty() => (self.inserted.get() + 1) % count + 1,
                Ok(number) if (1..=count).contains(&number) => number,
                _ => {
                    (self.tell)(&format!("Type a number from 1 to {count}, or only Enter."));
                    continue;
                }
            };
            self.inserted.set(number - 1);
            (self.tell)(&match point(&self.link, &self.disks[number - 1]) {
                Ok(()) => format!("Floppy {number} of {count} is in the drive."),
                Err(error) => format!("warning: cannot change the floppy: {error}"),
            });
        }
    }
}

fn point(link: &Path, disk: &Path) -> io::Result<()> {
    #[cfg(unix)]
    use std::os::unix::fs::symlink;
    #[cfg(windows)]
    use std::os::windows::fs::symlink_dir as symlink;

    // A game that keeps looking for the next disk must never find the drive gone.
    let new = link.with_extension("new");
    symlink(disk, &new)?;
    // Windows takes a link to a folder for a folder, which a rename does not replace.
    if cfg!(windows) {
        let _ = fs::remove_dir(link);
    }
    fs::rename(new, link)
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_drive_is_there_throughout_a_change() {
        let folder = tempfile::tempdir().unwrap();
        let link = folder.path().join("floppy");
        point(&link, folder.path()).unwrap();
        thread::scope(|scope| {
            let changes = scope.spawn(|| (0..2000).try_for_each(|_| point(&link, folder.path())));
            while !changes.is_finished() {
                assert!(link.symlink_metadata().is_ok());
            }
            changes.join().unwrap().unwrap();
        });
    }
}
