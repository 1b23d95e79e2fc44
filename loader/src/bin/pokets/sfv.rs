//! `pokets sfv`.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use pokets_loader::{Crc32, sfv};
use same_file::Handle;
use walkdir::WalkDir;

use crate::failure::{About, Failure, Outcome};
use crate::{output, paths, progress, terminal};

/// It also keeps the first name from being taken for a picture's signature or a byte-order mark.
const HEADING: &str = "; Check these files with pokets verify, cksfv or rhash.\n";

/// Write a checksum list of files and folders
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets sfv dist -o dist/ALL.SFV
  pokets sfv GAME.EXE GAME.GIF > GAME.SFV")]
pub struct Args {
    /// Files, and folders to list with all that is in them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The list to write, whose names start from its own folder; - for standard output
    #[arg(short, long, value_name = "LIST", default_value = "-")]
    output: PathBuf,
    /// Replace the list if it exists
    #[arg(short, long)]
    force: bool,
}

pub fn sfv(args: &Args) -> Outcome {
    let lines = progress::show("Summing", |_| lines(args))?;
    let summary = match lines.len() {
        0 => {
            return Err(Failure::new("there are no files to list")
                .remedy("Name a file, or a folder that has some."));
        }
        1 => "1 file".into(),
        count => format!("{count} files"),
    };
    output::write(
        &args.output,
        &[HEADING.as_bytes(), &lines.concat()].concat(),
        args.force,
        summary,
    )
}

fn lines(args: &Args) -> Outcome<Vec<Vec<u8>>> {
    let home = real_folder_of(&args.output).about(&args.output)?;
    // A list that named itself could never be right.
    let list = if paths::is_dash(&args.output) {
        Handle::stdout().ok()
    } else {
        args.output
            .is_file()
            .then(|| Handle::from_path(&args.output).ok())
            .flatten()
    };
    let mut lines = Vec::new();
    for root in &args.paths {
        let from_home = relative(root, &home)?;
        for path in files_under(root) {
            let path = &*path?;
            let file = File::open(path).and_then(Handle::from_file).about(path)?;
            if list.as_ref() == Some(&file) {
                continue;
            }
            let crc32 = Crc32::of_reader(file.as_file()).about(path)?;
            let name = from_home.join(path.strip_prefix(root).unwrap_or(path));
            lines.push(line(&name, crc32).map_err(|failure| failure.about(path))?);
        }
    }
    Ok(lines)
}

/// The regular files at `root` and below it, by name. Links are followed.
pub fn files_under(root: &Path) -> impl Iterator<Item = Outcome<PathBuf>> {
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_map(move |entry| match entry {
        Err(error) => Some(Err(unreadable(error, root))),
        Ok(entry) if entry.file_type().is_file() => Some(Ok(entry.into_path())),
        Ok(entry) if entry.file_type().is_dir() => None,
        Ok(entry) => {
            let path = entry.path().display();
            terminal::warn(format_args!(
                "{path} is not a regular file, so it is left out"
            ));
            None
        }
    })
}

fn line(name: &Path, crc32: Crc32) -> Outcome<Vec<u8>> {
    let line = sfv::line(name, crc32).ok_or_else(|| {
        Failure::new("a list cannot hold this name: it has a line break, ends in white space or reads as another")
            .remedy("Rename the file.")
    })?;
    // We look for the very bytes first, and so find such a file for as long as it is there.
    if let (Some(text), [Ok(entry)]) = (name.to_str(), &sfv::parse(&line)[..])
        && Path::new(".").join(&entry.path) != Path::new(".").join(name)
    {
        terminal::warn(format_args!(
            "in a list, {text:?} also reads as {:?}; rename it to be safe",
            entry.path
        ));
    }
    Ok(line)
}

/// The one spelling of `path`. A link to a file keeps its own name.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    match path.file_name() {
        Some(name) if path.is_symlink() && !path.is_dir() => Ok(real_folder_of(path)?.join(name)),
        _ => fs::canonicalize(path),
    }
}

/// The way from the folder `home` to `path`.
fn relative(path: &Path, home: &Path) -> Outcome<PathBuf> {
    pathdiff::diff_paths(real_path(path).about(path)?, home)
        .filter(|way| way.is_relative())
        .ok_or_else(|| {
            Failure::new("it is on another drive than the list")
                .about(path)
                .remedy("Write the list on that drive.")
        })
}

fn real_folder_of(file: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(Path::new(".").join(file.parent().unwrap_or(file)))
}

fn unreadable(error: walkdir::Error, root: &Path) -> Failure {
    let path = error.path().unwrap_or(root).to_owned();
    match error.into_io_error() {
        Some(error) => Failure::from(pokets_loader::Error::Io(error)),
        None => {
            Failure::new("this link leads to a folder that holds it").remedy("Remove the link.")
        }
    }
    .about(&path)
}
