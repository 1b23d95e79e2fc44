//! Readying a game's ZIP for a layout that compresses better than a ZIP does.

use rawzip::CompressionMethod;

use super::listing::Listing;
use super::program::Program;
use super::{Cartridge, is_zip};
use crate::{MAX_PAYLOAD, Payload};

/// The same game with its files stored as they are, so that they can be compressed as one stream.
///
/// `None` if it is like that already, is no ZIP with a DOS program, or would be too large.
pub fn repack(zip: &Payload) -> Option<Payload> {
    let bytes = is_zip(zip.bytes()).then(|| Box::new(zip.bytes().to_vec()))?;
    let game = Cartridge::from_archive("", bytes.len() as u64, bytes, Listing::keeping_litter());
    let game = game.ok()?;
    // Many a ZIP that is no game has a batch file or a Windows program.
    let is_for_dos = |program: &Program| !program.is_batch() && program.warning().is_none();
    if !game.examined().iter().any(is_for_dos) {
        return None;
    }
    let stored = game.zip_by(CompressionMethod::STORE, MAX_PAYLOAD).ok()?;
    let stored = Payload::new(zip.name().unwrap_or_default(), stored).ok()?;
    (stored != *zip).then_some(stored)
}
