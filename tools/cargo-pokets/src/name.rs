//! What a program is called on DOS.

use anyhow::{Result, ensure};

const LONGEST: usize = 8;

/// The name of a cargo target as DOS can have it: its first eight letters, as capitals.
///
/// A leading `dos-` is dropped, so that a workspace can hold a host program of the same name.
pub fn dos_name(target: &str) -> Result<String> {
    let name = target.strip_prefix("dos-").unwrap_or(target);
    let allowed = |c: char| c.is_ascii_alphanumeric() || c == '-' || c == '_';
    ensure!(
        !name.is_empty() && name.chars().all(allowed),
        "{target:?} cannot name a DOS program: use the letters A to Z, digits, - and _"
    );
    let mut name = name[..name.len().min(LONGEST)].to_ascii_uppercase();
    if name.len() == LONGEST && name.ends_with(['-', '_']) {
        name.pop();
    }
    ensure!(
        !pokets_loader::cartridge::is_device(&name),
        "{target:?} cannot name a DOS program: {name} is a device there"
    );
    Ok(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_cut_to_eight_capitals_or_refused() {
        for (target, name) in [
            ("hello", "HELLO"),
            ("dos-sprout", "SPROUT"),
            ("my_long-game", "MY_LONG"),
            ("console", "CONSOLE"),
        ] {
            assert_eq!(dos_name(target).unwrap(), name);
        }
        for target in ["", "dos-", "a b", "a.b", "игра", "con", "Lpt1"] {
            assert!(dos_name(target).is_err(), "{target}");
        }
    }
}
