//! A game's archive as it goes in a picture, which need not be byte for byte as it came.

use rawzip::CompressionMethod;

use super::listing::Listing;
use super::{Cartridge, Entry, Result, is_archive, is_zip};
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

/// Whether a picture that holds `found` is true to `original`: it has the same bytes, or the same files
/// of a floppy image or a game's ZIP.
pub fn is_packed_from(found: &Payload, original: &Payload) -> bool {
    let same_files = || {
        let [ours, theirs] = [found, original].map(Cartridge::from_payload);
        let (ours, theirs) = (ours.ok()?, theirs.ok()?);
        let may_differ = theirs.archive.is_none() || theirs.is_for_dos();
        Some(may_differ && ours.has_same_files(&theirs).ok()?)
    };
    let [ours, theirs] = [found, original].map(Payload::bytes);
    let are_alike = is_archive(ours) && is_archive(theirs) && is_zip(ours) == is_zip(theirs);
    ours == theirs || (are_alike && same_files() == Some(true))
}

impl Cartridge {
    /// Whether both would be packed with the same paths and contents.
    pub fn has_same_files(&self, other: &Self) -> Result<bool> {
        fn outline(entry: &Entry) -> (&str, u64, bool) {
            (entry.path(), entry.size(), entry.is_folder())
        }
        if !(self.entries.iter().map(outline)).eq(other.entries.iter().map(outline)) {
            return Ok(false);
        }
        for (ours, theirs) in self.files().zip(other.files()) {
            if self.read_to_pack(ours)? != other.read_to_pack(theirs)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn read_to_pack(&self, file: &Entry) -> Result<Vec<u8>> {
        match self.floppy_in(file)? {
            Some(floppy) => Ok(floppy.blanked),
            None => self.read(file),
        }
    }
}
