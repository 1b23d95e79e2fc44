//! A crate's copy of the platform.

use std::fs::{self, File};
use std::{io, path::Path, time::SystemTime};

use pokets_loader::Crc32;
use walkdir::WalkDir;

/// In a build folder, the checksums of the copy that it was last given.
const NOTE: &str = "platform.sums";

/// Gives the files of `copy` today's date, unless they are those that `build` was last given.
///
/// Cargo tells a changed file by its date, and an upgrade may move in files that are older than the
/// last build. It would then link a program from parts of both platforms.
pub fn redate_if_changed(copy: &Path, build: &Path) -> io::Result<()> {
    let walk = WalkDir::new(copy).sort_by_file_name().into_iter();
    let (mut files, mut sums) = (Vec::new(), String::new());
    for entry in walk.filter_entry(|entry| entry.file_name() != "target") {
        let path = entry?.into_path();
        if path.is_file() {
            sums += &Crc32::of(&fs::read(&path)?).to_string();
            files.push(path);
        }
    }
    if fs::read_to_string(build.join(NOTE)).is_ok_and(|noted| noted == sums) {
        return Ok(());
    }
    for path in files {
        // A crate that is read-only must still build.
        let file = File::options().write(true).open(path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
    }
    fs::create_dir_all(build)?;
    fs::write(build.join(NOTE), sums)
}
