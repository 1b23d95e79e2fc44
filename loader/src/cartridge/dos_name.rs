//! Names as DOS spells them: eight characters, a dot and three more.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use yore::code_pages::CP437;

use super::{Entry, Warning};

/// DOS keeps 64 bytes for the current folder, and the last is a zero.
const DEEPEST_FOLDER: usize = 63;
const WARNINGS_SHOWN: usize = 10;

/// A name that is not UTF-8 is in code page 437, as the ZIP standard says. Every byte has a letter
/// of its own there, so names from any other code page at least stay apart.
pub fn decode(name: &[u8]) -> Cow<'_, str> {
    str::from_utf8(name).map_or_else(|_| CP437.decode(name), Cow::Borrowed)
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The path without its last part.
pub fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// A name's stem and extension.
pub fn split(name: &str) -> (&str, &str) {
    name.rsplit_once('.')
        .filter(|(stem, _)| !stem.is_empty())
        .unwrap_or((name, ""))
}

fn is_allowed(c: char) -> bool {
    c.is_ascii_alphanumeric() || "!#$%&'()-@^_`{}~".contains(c)
}

pub fn can_spell(name: &str) -> bool {
    let (stem, extension) = split(name);
    (1..=8).contains(&stem.len())
        && extension.len() <= 3
        && !name.ends_with('.')
        && stem.chars().chain(extension.chars()).all(is_allowed)
}

/// The short name that Windows and DOSBox would make up, such as `LONGNA~1.TXT`.
pub fn alias(name: &str, number: usize) -> String {
    let spell = |part: &str, most| -> String {
        let kept = part.chars().filter(|c| !matches!(c, ' ' | '.'));
        kept.map(|c| if is_allowed(c) { c } else { '_' })
            .take(most)
            .collect()
    };
    let ((stem, extension), tail) = (split(name), format!("~{number}"));
    let (stem, extension) = (spell(stem, 8 - tail.len()), spell(extension, 3));
    let alias = format!("{stem}{tail}.{extension}");
    alias.trim_end_matches('.').to_ascii_uppercase()
}

/// How many bytes of each path name folders that wrap the whole game.
fn wrapper(entries: &[Entry]) -> usize {
    let first = entries.first().map_or("", Entry::path);
    let ends = first.match_indices('/').map(|(end, _)| end + 1);
    ends.take_while(|&end| entries.iter().all(|e| e.path.starts_with(&first[..end])))
        .last()
        .unwrap_or(0)
}

/// Each path from its first part up to one of its parts.
fn steps(path: &str) -> impl Iterator<Item = &str> {
    let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
    folders.chain([path])
}

/// Gives each entry its DOS path. We make up the aliases, so they are the same in every emulator.
pub fn assign(entries: &mut [Entry]) {
    let wrapper = wrapper(entries);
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

pub fn is_too_deep(entry: &Entry) -> bool {
    parent(&entry.dos_path).len() > DEEPEST_FOLDER
}

pub fn warnings(entries: &[Entry]) -> Vec<Warning> {
    let (wrapper, mut seen) = (wrapper(entries), HashSet::new());
    let mut renamed = entries
        .iter()
        .flat_map(|entry| steps(&entry.path[wrapper..]).zip(entry.dos_path.split('/')))
        .filter(|(step, _)| !can_spell(file_name(step)) && seen.insert(*step))
        .map(|(path, alias)| Warning::Renamed {
            path: path.to_owned(),
            alias: alias.to_owned(),
        });
    let mut warnings: Vec<_> = renamed.by_ref().take(WARNINGS_SHOWN).collect();
    let more = renamed.count();
    warnings.extend((more > 0).then_some(Warning::MoreRenamed(more)));
    let deep = entries.iter().find(|entry| is_too_deep(entry));
    warnings.extend(deep.map(|entry| Warning::TooDeep(entry.path.clone())));
    warnings
}
