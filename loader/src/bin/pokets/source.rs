//! The game in whatever `run` is given: a picture, a folder, a ZIP or a program.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::Error::{OtherFormat, Undecodable};
use pokets_loader::cartridge::{Cartridge, Error, is_zip};
use pokets_loader::{Crc32, Finding, Origin, Payload, Pile, Reason, is_album};

use crate::failure::{About, Failure, Outcome};
use crate::{cartridge, gather, input, paths, progress};

/// What messages call the game that is played when none is named.
pub const BUILT_IN: &str = "the built-in game";
const BUILT_IN_GAME: &[u8] = include_bytes!("../../../assets/pokets.gif");

/// The game, and whether it came out of a picture.
pub fn load(source: Option<&Path>, crc32: Option<Crc32>) -> Outcome<(Cartridge, bool)> {
    let path = source.unwrap_or(Path::new(BUILT_IN));
    let plain = |game| Ok((cartridge::checked(game, path)?, false));
    let mut pile = Pile::expecting(crc32);
    let name = path.to_string_lossy();
    match source {
        None => _ = pile.add_file(&name, 0, BUILT_IN_GAME, &|_| {}),
        Some(_) if crc32.is_none() && cartridge::is_batch_file(path) => {
            return Ok((cartridge::around_batch_file(path)?, false));
        }
        Some(_) => match on_disk(path)? {
            Some(Ok(files)) if is_album(&files) => pile.add_paths(&[path], &|_| {}),
            Some(game) if crc32.is_none() => return plain(game),
            _ if paths::is_folder(path) => {
                let failure = Failure::new("a folder has no checksum").about(path);
                return Err(failure.remedy("Leave out --crc32."));
            }
            _ => match input::sniff(path)? {
                (Some(_), reader) => _ = pile.add_file(&name, input::length(path), reader, &|_| {}),
                (None, reader) => {
                    cartridge::check_kind(path)?;
                    let file = input::payload(path, input::not_a_picture(path, reader)?)?;
                    let game = Cartridge::from_payload(&file);
                    if !game.as_ref().is_ok_and(is_album) {
                        crc32
                            .map(|crc32| pokets_loader::Error::unless_equal(crc32, file.crc32()))
                            .transpose()
                            .about(path)?;
                        return match game {
                            Err(Error::NotAProgram) => Err(neither(&file).about(path)),
                            game => plain(game),
                        };
                    }
                    pile.add_file(&name, 0, file.bytes(), &|_| {});
                }
            },
        },
    }
    open(&pile, crc32)
}

/// Like [`load`], but the source may be a set of disks.
pub fn load_all(sources: &[PathBuf], crc32: Option<Crc32>) -> Outcome<(Cartridge, bool)> {
    if sources.len() <= 1 {
        return progress::show("Verifying", |_| {
            load(sources.first().map(PathBuf::as_path), crc32)
        });
    }
    if let Some(game) = floppies(sources).filter(|_| crc32.is_none()) {
        return Ok((cartridge::checked(game, &sources[0])?, false));
    }
    let pile = gather::read(Pile::expecting(crc32).with_games(), sources);
    let is_picture = |found: &Finding| {
        found.seen.is_some()
            || matches!(
                &found.set,
                Err(Reason::Picture(Undecodable { .. } | OtherFormat(_)))
            )
    };
    if sources[0].exists() && !pile.findings().iter().any(is_picture) {
        return Err(Failure::new("several files were given, and none is a picture").remedy(
            "Only pictures and floppy images can be given several at a time. A game's files go in one folder, and its arguments after --.",
        ));
    }
    open(&pile, crc32)
}

fn open(pile: &Pile, crc32: Option<Crc32>) -> Outcome<(Cartridge, bool)> {
    let opened = gather::open(pile, crc32)?;
    let game = cartridge::checked(Cartridge::from_payload(&opened.payload), &opened.path)?;
    Ok((game, opened.origin != Origin::NoPicture))
}

/// The files of a folder or a ZIP. Read from the disk, a ZIP need not fit in a picture.
fn on_disk(path: &Path) -> Outcome<Option<Result<Cartridge, Error>>> {
    Ok(if paths::is_folder(path) {
        Some(Cartridge::from_folder(path))
    } else if is_zip_file(path) {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        Some(Cartridge::from_zip_file(
            &name,
            File::open(path).about(path)?,
        ))
    } else {
        None
    })
}

/// The game on several floppy images. A pipe is left unread.
fn floppies(sources: &[PathBuf]) -> Option<Result<Cartridge, Error>> {
    let read = |path: &PathBuf| {
        let is_file = !paths::is_dash(path) && path.is_file();
        let (format, reader) = is_file.then(|| input::sniff(path))?.ok()?;
        format.is_none().then(|| input::payload(path, reader))?.ok()
    };
    Cartridge::from_floppies(sources.iter().map(read).collect::<Option<_>>()?)
}

/// This is also what a failed download of a picture looks like.
fn neither(file: &Payload) -> Failure {
    let cause = match file.bytes() {
        [] => "the file is empty".to_owned(),
        _ => format!("not a picture, and {}", Error::NotAProgram),
    };
    Failure::new(cause).remedy(
        "Check that it is the right file, or download it again. A .COM program needs a name that ends in .COM.",
    )
}

fn is_zip_file(path: &Path) -> bool {
    let mut start = [0; 8];
    let mut read = || File::open(path)?.read_exact(&mut start);
    !paths::is_dash(path) && path.is_file() && read().is_ok() && is_zip(&start)
}
