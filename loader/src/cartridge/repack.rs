//! A game's archive as it goes in a picture, which need not be byte for byte as it came.

use rawzip::CompressionMethod;

use super::listing::Listing;
use super::{Cartridge, is_zip};
use crate::{MAX_PAYLOAD, Payload};

/// The same game with its files stored as they are, so that they can be compressed as one stream.
///
/// `None` if it is like that already, is no ZIP of a game, or would be too large.
pub fn repack(zip: &Payload) -> Option<Payload> {
    let bytes = is_zip(zip.bytes()).then(|| Box::new(zip.bytes().to_vec()))?;
    let game = Cartridge::from_archive("", bytes.len() as u64, bytes, Listing::keeping_all());
    let game = game.ok().filter(Cartridge::is_for_dos)?;
    let stored = game.zip(CompressionMethod::STORE, MAX_PAYLOAD).ok()?;
    let stored = Payload::new(zip.name().unwrap_or_default(), stored).ok()?;
    (stored != *zip).then_some(stored)
}
