//! A configuration of DOSBox's, or a `DOSBOX.BAT`, which is all commands.

use super::Bundle;
use crate::cartridge::Entry;
use crate::cartridge::settings::without_comment;

/// What DOSBox Staging takes for the one of its two speeds that is not given.
const STAGING_REAL: &str = "3000";
const STAGING_PROTECTED: &str = "60000";

/// Takes its settings, and returns its commands.
pub fn read(bundle: &mut Bundle, file: &Entry, lines: Vec<String>) -> Vec<String> {
    if file.dos_path().ends_with(".BAT") {
        return lines;
    }
    let (mut section, mut commands) = (String::new(), Vec::new());
    let [mut cycles, mut real, mut protected] = [const { None }; 3];
    for line in lines {
        if line.is_empty() || line.starts_with('#') {
            continue;
        } else if let Some((heading, _)) = line.strip_prefix('[').and_then(|it| it.split_once(']'))
        {
            section = heading
                .trim()
                .chars()
                .take(32)
                .collect::<String>()
                .to_ascii_lowercase();
        } else if section == "autoexec" {
            commands.push(line);
        } else if let Some((key, value)) = line.split_once('=') {
            let key = key.trim().to_ascii_lowercase();
            let value = without_comment(value.trim()).to_ascii_lowercase();
            match (&section[..], &key[..]) {
                _ if value.is_empty() => {}
                ("cpu" | "", "cycles") => cycles = Some(value),
                ("cpu" | "", "cpu_cycles") => real = Some(value),
                ("cpu" | "", "cpu_cycles_protected") => protected = Some(value),
                _ => bundle.set(file, &section, &key, &value),
            }
        }
    }
    // In Staging too, the old key beats the new ones.
    if let Some(cycles) = cycles.or(staging_cycles(real.as_deref(), protected.as_deref())) {
        bundle.set(file, "cpu", "cycles", &cycles);
    }
    commands
}

/// Staging's speeds for real and for protected mode, in the words that every DOSBox knows.
fn staging_cycles(real: Option<&str>, protected: Option<&str>) -> Option<String> {
    real.or(protected)?;
    let speeds = (
        real.unwrap_or(STAGING_REAL),
        protected.unwrap_or(STAGING_PROTECTED),
    );
    Some(match speeds {
        (real @ "max", _) | (real, "auto") => real.to_owned(),
        (real, protected) if real == protected => real.to_owned(),
        (real, "max") => format!("auto {real}"),
        (real, protected) => format!("auto {real} limit {protected}"),
    })
}
