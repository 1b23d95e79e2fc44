//! The game in whatever `run` is given: a picture, a folder, a ZIP or a program.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::Error::{NotAPicture, OtherFormat, Undecodable};
use pokets_loader::cartridge::{Cartridge, Error, is_zip};
use pokets_loader::{Crc32, Finding, Origin, Pile, Reason, is_album};

use crate::failure::{About, Failure, Outcome};
use crate::{cartridge, gather, input, paths, progress};

/// What messages call the game that is played when none is named.
const BUILT_IN: &str = "the built-in game";
const BUILT_IN_GAME: &[u8] = include_bytes!("../../../assets/pokets.gif");

/// A game, and where it came from.
pub struct Source {
    pub game: Cartridge,
    /// The first file that had a part of it.
    pub path: PathBuf,
    pub in_picture: bool,
}

pub fn load(sources: &[PathBuf], crc32: Option<Crc32>) -> Outcome<Source> {
    if let Some(game) = progress::show("Reading", |_| on_disk(sources)) {
        crc32.map_or(Ok(()), |expected| check_zip(sources, expected))?;
        return Ok(Source {
            game: game?,
            path: sources[0].clone(),
            in_picture: false,
        });
    }
    let mut pile = gather::read(Pile::expecting(crc32).with_games(), sources);
    match (sources, pile.findings()) {
        ([], _) => _ = pile.add_file(BUILT_IN, 0, BUILT_IN_GAME, &|_| {}),
        ([path], [only]) if is_unknown(only) => return Err(neither(path)),
        ([_, _, ..], all) if !all.iter().any(is_picture) => return Err(no_picture_among(all)),
        _ => {}
    }
    let opened = gather::open(&pile, crc32)?;
    Ok(Source {
        game: cartridge::checked(Cartridge::from_payload(&opened.payload), &opened.path)?,
        in_picture: opened.origin != Origin::NoPicture,
        path: opened.path,
    })
}

/// A file that is not there may have been meant as an argument of the game's.
fn no_picture_among(all: &[Finding]) -> Failure {
    let failure = match all.iter().find(|it| it.set.is_err() && !is_unknown(it)) {
        Some(Finding {
            file,
            set: Err(Reason::Game(error)),
            ..
        }) => return cartridge::failure(error, file.as_ref()),
        unread => unread.and_then(gather::failure),
    };
    failure.unwrap_or(Failure::new("several files were given, and none is a picture")).remedy(
        "Only pictures and floppy images can be given several at a time. A game's files go in one folder, and its arguments after --.",
    )
}

fn is_unknown(found: &Finding) -> bool {
    matches!(found.set, Err(Reason::Picture(NotAPicture)))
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
        [] => return None,
        [path] if cartridge::is_batch_file(path) => {
            return Some(cartridge::around_batch_file(path));
        }
        [path] if !paths::is_dash(path) && is_album(path) => return None,
        [path] if paths::is_folder(path) => Cartridge::from_folder(path),
        [path] => Cartridge::from_zip_file(&path.file_name()?.to_string_lossy(), zip_file(path)?),
        _ => floppies(sources)?,
    };
    Some(cartridge::checked(game, &sources[0]))
}

/// Of the games that are read [where they lie](on_disk), only a ZIP has a checksum.
fn check_zip(sources: &[PathBuf], expected: Crc32) -> Outcome {
    let path = &sources[0];
    if zip_file(path).is_none() {
        let failure = Failure::new("a game in a folder or on several floppies has no checksum");
        return Err(failure.about(path).remedy("Leave out --crc32."));
    }
    let found = File::open(path).and_then(Crc32::of_reader).about(path)?;
    pokets_loader::Error::unless_equal(expected, found).about(path)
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
