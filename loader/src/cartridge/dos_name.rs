//! Names as DOS spells them: eight characters, a dot and three more.

use std::borrow::Cow;

use yore::code_pages::CP437;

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

pub fn is_allowed(c: char) -> bool {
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

/// A path inside `folder`, which may be the root.
pub fn join(folder: &str, path: &str) -> String {
    format!("{folder}/{path}")
        .trim_start_matches('/')
        .to_owned()
}
