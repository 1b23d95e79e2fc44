//! The game in whatever `run` is given: a picture, a folder, a ZIP or a program.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::Error::{NotAPicture, OtherFormat, Undecodable};
use pokets_loader::cartridge::{Cartridge, Error, is_zip};
use pokets_loader::{Crc32, Finding, Origin, Pile, Reason, is_album};

use crate::failure::{Failure, Outcome};
use crate::{cartridge, gather, input, paths, progress};

/// What messages call the game that is played when none is named.
pub const BUILT_IN: &str = "the built-in game";
const BUILT_IN_GAME: &[u8] = include_bytes!("../../../assets/pokets.gif");

/// The game, and whether it came out of a picture.
pub fn load(sources: &[PathBuf], crc32: Option<Crc32>) -> Outcome<(Cartridge, bool)> {
    match (progress::show("Reading", |_| on_disk(sources)), crc32) {
        (Some(game), None) => return Ok((game?, false)),
        (Some(_), Some(_)) if paths::is_folder(&sources[0]) => {
            let failure = Failure::new("a folder has no checksum").about(&sources[0]);
            return Err(failure.remedy("Leave out --crc32."));
        }
        _ => {}
    }
    let mut pile = gather::read(Pile::expecting(crc32).with_games(), sources);
    match (sources, pile.findings()) {
        ([], _) => _ = pile.add_file(BUILT_IN, 0, BUILT_IN_GAME, &|_| {}),
        ([path], [only]) if matches!(only.set, Err(Reason::Picture(NotAPicture))) => {
            return Err(neither(path));
        }
        ([first, _, ..], all) if first.exists() && !all.iter().any(is_picture) => {
            return Err(Failure::new("several files were given, and none is a picture").remedy(
                "Only pictures and floppy images can be given several at a time. A game's files go in one folder, and its arguments after --.",
            ));
        }
        _ => {}
    }
    let opened = gather::open(&pile, crc32)?;
    let game = cartridge::checked(Cartridge::from_payload(&opened.payload), &opened.path)?;
    Ok((game, opened.origin != Origin::NoPicture))
}

fn is_picture(found: &Finding) -> bool {
    let is_unread = matches!(
        found.set,
        Err(Reason::Picture(Undecodable { .. } | OtherFormat(_)))
    );
    found.seen.is_some() || is_unread
}

/// A game that is read where it lies, and so need not fit in a picture. All else is for a pile.
fn on_disk(sources: &[PathBuf]) -> Option<Outcome<Cartridge>> {
    let game = match sources {
        [path] if cartridge::is_batch_file(path) => {
            return Some(cartridge::around_batch_file(path));
        }
        [path] if paths::is_folder(path) => Cartridge::from_folder(path),
        [path] => Cartridge::from_zip_file(&path.file_name()?.to_string_lossy(), zip_file(path)?),
        [] => return None,
        _ => floppies(sources)?,
    };
    let has_pictures = game.as_ref().is_ok_and(is_album) && sources.len() == 1;
    (!has_pictures).then(|| cartridge::checked(game, &sources[0]))
}

/// The game on several floppy images. A pipe is left unread.
fn floppies(sources: &[PathBuf]) -> Option<Result<Cartridge, Error>> {
    let read = |path: &PathBuf| {
        let (format, reader) = paths::is_file(path).then(|| input::sniff(path))?.ok()?;
        format.is_none().then(|| input::payload(path, reader))?.ok()
    };
    Cartridge::from_floppies(sources.iter().map(read).collect::<Option<_>>()?)
}

/// This is also what a failed download of a picture looks like.
fn neither(path: &Path) -> Failure {
    let cause = match paths::is_file(path) && input::length(path) == 0 {
        true => "the file is empty".to_owned(),
        false => format!("not a picture, and {}", Error::NotAProgram),
    };
    Failure::new(cause).about(path).remedy(
        "Check that it is the right file, or download it again. A .COM program needs a name that ends in .COM.",
    )
}

fn zip_file(path: &Path) -> Option<File> {
    let (mut file, mut start) = (
        paths::is_file(path).then(|| File::open(path))?.ok()?,
        [0; 8],
    );
    (file.read_exact(&mut start).is_ok() && is_zip(&start)).then_some(file)
}
