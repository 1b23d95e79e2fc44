//! Whose saves a game gets.
//!
//! Two copies are one game if they have the same files, or the same `name` setting. Anything else
//! starts fresh, and if it looks like a new version of a game that has been played, the player is
//! asked once whether to copy those saves.

use std::collections::BTreeSet;

use super::placement::starts;
use super::version::Version;
use crate::cartridge::program::Program;
use crate::cartridge::{Cartridge, Result};

/// Where a game's saves are kept, and where they may come from.
///
/// A host [finds](Self::find) them, keeps other runs from the [game](Version::game), puts any
/// [offer](Self::offer) to the player and carries out the [inheritance](Self::inherit). It then
/// [shows](Self::see) what is on the drive, and stores the version once DOSBox has started.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Saves {
    /// The game's own version.
    pub version: Version,
    /// Whether a file that differs between two versions beats what the game wrote to the older one.
    /// Its maker wants to see an edit, while a player wants to keep a table of scores.
    pub edits_win: bool,
    /// The version as this very copy would begin it.
    pub(super) unplayed: Version,
    pub(super) is_installer: bool,
    pub(super) was_played: bool,
    /// Another version of the same game, if that was played last.
    pub(super) last: Option<Version>,
    /// Games of which this may be a new version, the last played first.
    pub(super) lookalikes: Vec<Version>,
    /// The programs on its `C:` that it did not come with.
    pub(super) made: Vec<Program>,
    /// The paths of those that it did not inherit.
    pub(super) installed: BTreeSet<String>,
}

impl Saves {
    /// Finds a game among the versions that have been `played`, of which the last played is first.
    ///
    /// It has the cartridge check every file, so it fails if any is damaged.
    pub fn find(game: &Cartridge, played: &[Version]) -> Result<Self> {
        let is_installer = game.start(None).is_ok_and(|start| start.is_installer());
        Ok(Self::among(Version::of(game)?, is_installer, played))
    }

    /// The same, when more may have been played since.
    pub fn find_again(self, played: &[Version]) -> Self {
        Self::among(self.unplayed, self.is_installer, played)
    }

    fn among(new: Version, is_installer: bool, played: &[Version]) -> Self {
        let has_files = |old: &Version| old.identity.has_files_of(&new.identity);
        let has_name = |old: &Version| {
            (new.name_settings()).any(|ours| old.name_settings().any(|theirs| theirs == ours))
        };
        let latest = |old: &Version| played.iter().find(|other| other.game() == old.game());

        // Earlier releases kept some copies of the same files apart, and each keeps its saves.
        let own = (played.iter())
            .filter(|old| has_files(old) && old.lies_like(&new))
            .min_by_key(|old| {
                let is_other_kind = old.identity.is_single() != new.identity.is_single();
                (is_other_kind, old.identity != new.identity)
            });
        let mut version = own.unwrap_or(&new).clone();
        version.update(&new);

        let is_same_game = |old: &&Version| {
            let had_dot_files =
                || old.game.is_none() && new.identity.is_without_dot_files(&old.identity);
            old.game() == version.game()
                || (has_files(old) && !old.lies_like(&new))
                || (own.is_none() && old.identity.has_hard_disk_of(&new.identity))
                || (own.is_none() && (has_name(old) || had_dot_files()))
        };
        let last = played.iter().find(is_same_game).and_then(latest);
        version.game = Some(last.unwrap_or(&version).game().to_owned());

        let is_alike = |old: &&Version| match own {
            None => last.is_none() && looks_alike(old, &new),
            // Files that were played with no name have saves of their own, and so has that name.
            Some(own) if has_name(old) && !has_name(own) => old.game() != version.game(),
            Some(own) => own.offered.as_deref() == Some(old.key()),
        };
        let lookalikes = played.iter().filter(is_alike).filter_map(latest);
        Self {
            lookalikes: lookalikes.cloned().collect(),
            last: last.filter(|last| last.key() != version.key()).cloned(),
            was_played: own.is_some(),
            version,
            edits_win: false,
            unplayed: new,
            is_installer,
            made: Vec::new(),
            installed: BTreeSet::new(),
        }
    }

    /// The version whose store has the game's saves now: the one that was played last.
    pub fn holder(&self) -> &Version {
        self.last.as_ref().unwrap_or(&self.version)
    }

    /// Whether any version of the game has been played.
    pub fn is_known(&self) -> bool {
        self.was_played || self.last.is_some()
    }

    /// Whether it looks like a new version of another game that has been played.
    pub fn has_lookalike(&self) -> bool {
        !self.lookalikes.is_empty()
    }
}

/// A guess, which only decides whether to ask: the two are called alike, and so are their starts.
fn looks_alike(old: &Version, new: &Version) -> bool {
    // All that the first release kept of a name is the title.
    let is_called = |name: &String| match old.names[..] {
        _ if name.is_empty() => false,
        [] => [name, new.identity.title()].contains(&old.identity.title()),
        _ => old.names.contains(name),
    };
    let are_named = [old, new].map(|version| version.name_settings().next().is_some());
    are_named != [true, true] && new.names.iter().any(is_called) && starts(old, new).is_some()
}
