//! Whether a game that came out of a picture is true to what it was packed from.

use std::collections::BTreeMap;

use super::floppy::is_on_a_floppy;
use super::{Cartridge, Entry, Result, settings};

/// What [`Cartridge::compare`] found.
#[derive(Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Comparison {
    /// Empty if both have the same files.
    pub differences: Vec<Difference>,
    /// Each `key = value` that only the packed game has. Packing stores its maker's options so.
    pub added_settings: Vec<String>,
}

/// A file or an empty folder that is not the same in both, by its path.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Difference {
    /// It has other contents.
    #[error("{0:?} differs")]
    Changed(String),
    /// Only the original has it.
    #[error("{0:?} is missing")]
    Missing(String),
    /// Only the packed game has it.
    #[error("{0:?} is extra")]
    Extra(String),
}

impl Cartridge {
    /// Compares the files that would be packed of this with those of `packed`.
    ///
    /// `None` for a ZIP that is no game: that is never repacked, so only its very bytes will do.
    pub fn compare(&self, packed: &Self) -> Result<Option<Comparison>> {
        if self.archive.is_some() && !self.is_for_dos() {
            return Ok(None);
        }
        let mut found = self.compare_settings(packed)?;
        // A floppy that is given settings goes in a ZIP, as an image.
        let entries = if self.image.is_some() {
            packed.on_drive()
        } else {
            &packed.entries
        };
        let mut theirs = BTreeMap::from_iter(contents(entries).map(|it| (it.path(), it)));
        // A folder that wraps the whole game may be on one side only.
        let mut wrapper = "";
        if contents(&self.entries).all(|own| !theirs.contains_key(own.path())) {
            wrapper = self.wrapper();
            theirs = (contents(entries).map(|it| (inside(packed.wrapper(), it), it))).collect();
        }
        for own in contents(&self.entries) {
            let path = own.path().to_owned();
            match theirs.remove(inside(wrapper, own)) {
                None => found.differences.push(Difference::Missing(path)),
                Some(other)
                    if (own.size(), own.is_folder()) == (other.size(), other.is_folder())
                        && self.read_to_pack(own)? == packed.read_to_pack(other)? => {}
                Some(_) => found.differences.push(Difference::Changed(path)),
            }
        }
        let hidden = packed
            .left_out
            .iter()
            .filter(|it| !self.left_out.contains(it));
        let extra = theirs.into_keys().map(str::to_owned).chain(hidden.cloned());
        found.differences.extend(extra.map(Difference::Extra));
        Ok(Some(found))
    }

    fn compare_settings(&self, packed: &Self) -> Result<Comparison> {
        let (own, theirs) = (self.own_settings()?, packed.own_settings()?);
        let is_kept = own
            .iter()
            .all(|setting| theirs.iter().any(|it| it == setting));
        let added = theirs
            .iter()
            .filter(|&it| own.iter().all(|setting| setting != it));
        Ok(Comparison {
            differences: Vec::from_iter(
                (!is_kept).then(|| Difference::Changed(settings::FILE.into())),
            ),
            added_settings: added
                .map(|(key, value)| format!("{key} = {value}"))
                .collect(),
        })
    }

    fn read_to_pack(&self, file: &Entry) -> Result<Vec<u8>> {
        match self.floppy_in(file)? {
            Some(floppy) => Ok(floppy.blanked),
            None => self.read(file),
        }
    }
}

fn inside<'a>(wrapper: &str, entry: &'a Entry) -> &'a str {
    entry.path().strip_prefix(wrapper).unwrap_or(entry.path())
}

fn contents(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    let is_ours = |path| path == settings::FILE || is_on_a_floppy(path);
    entries
        .iter()
        .filter(move |entry| !is_ours(entry.dos_path()))
}
