//! Readying a game's ZIP for a layout that compresses better than a ZIP does.

use rawzip::CompressionMethod;

use super::{Cartridge, is_zip};
use crate::{MAX_PAYLOAD, Payload};

/// The same game with its files stored as they are, so that they can be compressed as one stream.
///
/// `None` if it is like that already, is no ZIP with a DOS program, or would be too large.
pub fn repack(zip: &Payload) -> Option<Payload> {
    let game = is_zip(zip.bytes())
        .then(|| Cartridge::from_payload(zip))?
        .ok()?;
    if game.examined().is_empty() {
        return None;
    }
    let stored = game.zip_by(CompressionMethod::STORE, MAX_PAYLOAD).ok()?;
    let stored = Payload::new(zip.name().unwrap_or_default(), stored).ok()?;
    (stored != *zip).then_some(stored)
}
