//! The game in whatever `run` is given: a picture, a folder, a ZIP or a program.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::cartridge::{Cartridge, Error, is_zip};
use pokets_loader::{Crc32, Payload, Picture};

use crate::failure::{About, Failure, Outcome};
use crate::{cartridge, gather, input, paths, payload, progress};

/// What messages call the game that is played when none is named.
pub const BUILT_IN: &str = "the built-in game";
const BUILT_IN_GAME: &[u8] = include_bytes!("../../../assets/pokets.gif");

/// The game, and whether it came out of a picture.
pub fn load(source: Option<&Path>, crc32: Option<Crc32>) -> Outcome<(Cartridge, bool)> {
    let path = source.unwrap_or(Path::new(BUILT_IN));
    let plain = |game| Ok((cartridge::checked(game, path)?, false));
    let picture = match source {
        None => Picture::decode(BUILT_IN_GAME).about(path)?,
        Some(_) if cartridge::is_folder(path) => {
            if crc32.is_some() {
                let failure = Failure::new("a folder has no checksum").about(path);
                return Err(failure.remedy("Leave out --crc32."));
            }
            return plain(Cartridge::from_folder(path));
        }
        Some(_) if crc32.is_none() && cartridge::is_batch_file(path) => {
            return Ok((cartridge::around_batch_file(path)?, false));
        }
        // Read from the disk, a ZIP need not fit in a picture.
        Some(_) if crc32.is_none() && is_zip_file(path) => {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            let file = File::open(path).about(path)?;
            return plain(Cartridge::from_zip_file(&name, file));
        }
        Some(_) => match input::sniff(path)? {
            (Some(format), reader) => input::read_picture(path, format, reader)?,
            (None, reader) => {
                cartridge::check_kind(path)?;
                let reader = input::not_a_picture(path, reader)?;
                let file = payload::verified(input::payload(path, reader)?, path, crc32)?;
                return match Cartridge::from_payload(&file) {
                    Err(Error::NotAProgram) => Err(neither(&file).about(path)),
                    game => plain(game),
                };
            }
        },
    };
    let payload = gather::one(&picture, path, crc32)?;
    let game = cartridge::checked(Cartridge::from_payload(&payload), path)?;
    Ok((game, true))
}

/// Like [`load`], but the source may be a set of disks.
pub fn load_all(sources: &[PathBuf], crc32: Option<Crc32>) -> Outcome<(Cartridge, bool)> {
    if sources.len() <= 1 {
        return progress::show("Verifying", |_| {
            load(sources.first().map(PathBuf::as_path), crc32)
        });
    }
    if sources[0].exists() && sources.iter().all(|path| is_no_picture(path)) {
        return Err(Failure::new("several files were given, and none is a picture").remedy(
            "Only pictures can be given several at a time. A game's files go in one folder, and its arguments after --.",
        ));
    }
    let (payload, path) = gather::several(sources, crc32)?;
    Ok((
        cartridge::checked(Cartridge::from_payload(&payload), path)?,
        true,
    ))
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

/// A pipe is left unread, so it may be one.
fn is_no_picture(path: &Path) -> bool {
    if paths::is_dash(path) {
        return false;
    }
    if !path.is_file() {
        return path.is_dir() || !path.exists();
    }
    input::sniff(path).is_ok_and(|(format, reader)| {
        format.is_none() && input::not_a_picture(path, reader).is_ok()
    })
}

fn is_zip_file(path: &Path) -> bool {
    let mut start = [0; 8];
    let mut read = || File::open(path)?.read_exact(&mut start);
    !paths::is_dash(path) && path.is_file() && read().is_ok() && is_zip(&start)
}
