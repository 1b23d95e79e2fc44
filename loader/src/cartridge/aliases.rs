//! The path that DOS sees for each entry of a cartridge.

use std::collections::{HashMap, HashSet};

use super::dos_name::{alias, can_spell, file_name, parent};
use super::entry::Entry;
use super::error::Warning;

/// DOS keeps 64 bytes for the current folder, and the last is a zero.
const DEEPEST_FOLDER: usize = 63;
const WARNINGS_SHOWN: usize = 10;

/// The folders that wrap the whole game, each with a `/` after it.
pub fn wrapper(entries: &[Entry]) -> &str {
    let first = entries.first().map_or("", Entry::path);
    let folders = first.match_indices('/').map(|(end, _)| &first[..=end]);
    let shared = folders.take_while(|folder| entries.iter().all(|e| e.path.starts_with(folder)));
    shared.last().unwrap_or_default()
}

/// Each path from its first part up to one of its parts.
fn steps(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.chain([path])
}

/// Gives each entry its DOS path, without the first `wrapper` bytes of its own.
///
/// We make up the aliases, so they are the same in every emulator.
pub fn assign(entries: &mut [Entry], wrapper: usize) {
    let paths = entries.iter().flat_map(|e| steps(&e.path[wrapper..]));
    let mut taken: HashSet<_> = paths.map(str::to_uppercase).collect();
    let mut aliases = HashMap::new();
    // The last number given to names that begin alike, so that no search starts again from 1.
    let mut numbers = HashMap::new();
    for entry in entries {
        let names = steps(&entry.path[wrapper..]).map(|step| {
            let name = file_name(step);
            if can_spell(name) {
                return name.to_ascii_uppercase();
            }
            let folder = step[..step.len() - name.len()].to_uppercase();
            let make_up = || {
                let number = numbers.entry(folder.clone() + &alias(name, 1)).or_insert(0);
                loop {
                    *number += 1;
                    let alias = alias(name, *number);
                    if taken.insert(folder.clone() + &alias) {
                        return alias;
                    }
                }
            };
            let alias = aliases.entry(step.to_uppercase()).or_insert_with(make_up);
            alias.clone()
        });
        entry.dos_path = names.collect::<Vec<_>>().join("/");
    }
}

pub fn is_too_deep(dos_path: &str) -> bool {
    parent(dos_path).len() > DEEPEST_FOLDER
}

/// The game never opens these, so what DOS calls them does not matter.
fn is_for_a_player(path: &str) -> bool {
    path.split('/').next() == Some(".jsdos") || path.to_ascii_lowercase().ends_with(".conf")
}

pub fn warnings(entries: &[Entry]) -> Vec<Warning> {
    let (wrapper, mut seen) = (wrapper(entries).len(), HashSet::new());
    let mut renamed = entries
        .iter()
        .filter(|entry| !is_for_a_player(&entry.path[wrapper..]))
        .flat_map(|entry| steps(&entry.path[wrapper..]).zip(entry.dos_path.split('/')))
        .filter(|(step, _)| !can_spell(file_name(step)) && seen.insert(*step))
        .map(|(path, alias)| Warning::Renamed {
            path: path.to_owned(),
            alias: alias.to_owned(),
        });
    let mut warnings: Vec<_> = renamed.by_ref().take(WARNINGS_SHOWN).collect();
    let more = renamed.count();
    warnings.extend((more > 0).then_some(Warning::MoreRenamed(more)));
    let deep = entries.iter().find(|entry| is_too_deep(&entry.dos_path));
    warnings.extend(deep.map(|entry| Warning::TooDeep(entry.path.clone())));
    warnings
}
