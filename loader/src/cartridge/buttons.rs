//! The `buttons` setting: the keys that a game has on a phone's screen and on a gamepad.

use crate::dos::text::quote;

const MOST: usize = 16;
const LONGEST_LABEL: usize = 12;
/// A key with one of these labels takes that arrow's place, and is no button.
const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
/// Every key but the letters and digits.
const NAMED: &str = "Ctrl Alt Shift Space Enter Esc Tab Backspace Up Down Left Right Home End PageUp \
    PageDown Insert Delete Comma Period Minus F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12";

/// Checks a list such as `ctrl: Jump, space`, and spells it as `Ctrl:Jump, Space`.
pub(super) fn check(list: &str) -> Result<String, String> {
    let (mut items, mut buttons) = (Vec::new(), 0);
    for item in list.split(',').filter(|item| !item.trim().is_empty()) {
        let (key, label) = item.split_once(':').unwrap_or((item, ""));
        let (key, label) = (key_called(key.trim())?, label.trim());
        let is_plain = !label.contains(|c: char| c == ':' || c == '"' || c.is_control());
        if !is_plain || label.chars().count() > LONGEST_LABEL {
            return Err(format!(
                "a button's label is at most {LONGEST_LABEL} characters with no colon or quote, not {}",
                quote(label)
            ));
        }
        buttons += usize::from(!DIRECTIONS.iter().any(|it| label.eq_ignore_ascii_case(it)));
        items.push(match label {
            "" => key,
            _ => format!("{key}:{label}"),
        });
    }
    if items.is_empty() || buttons > MOST {
        return Err(format!(
            "buttons is a list of 1 to {MOST} keys, such as Ctrl:Jump, Alt:Pogo, Space"
        ));
    }
    Ok(items.join(", "))
}

fn key_called(name: &str) -> Result<String, String> {
    let named = NAMED.split(' ').find(|key| name.eq_ignore_ascii_case(key));
    match (named, name.as_bytes()) {
        (Some(key), _) => Ok(key.to_owned()),
        (_, [key]) if key.is_ascii_alphanumeric() => Ok(name.to_ascii_uppercase()),
        _ => Err(format!(
            "{} is not a key; each of the buttons is KEY or KEY:label, with a letter, a digit or one of {NAMED}",
            quote(name)
        )),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cartridge::Settings;

    #[test]
    fn the_setting_has_one_spelling_and_never_reaches_dosbox() {
        let ini = "Buttons = ctrl : Прыжок,ALT:Pogo stick, w:up, pageup, ; for phones";
        let settings = Settings::parse(ini.as_bytes()).unwrap();
        let spelt = "Ctrl:Прыжок, Alt:Pogo stick, W:up, PageUp";
        assert_eq!(settings.buttons(), Some(spelt));
        assert_eq!(settings.dosbox_config(), "");
        let again = Settings::parse(settings.to_string().as_bytes());
        assert_eq!(again.unwrap(), settings);
    }

    #[test]
    fn a_refusal_names_what_is_wrong() {
        let too_many = ["A"; MOST + 1].join(",");
        for (list, why) in [
            ("Ctrl Jump", "is not a key"),
            ("F13", "is not a key"),
            (":Jump", "is not a key"),
            ("A:thirteen long", "at most 12 characters"),
            ("A:b:c", "no colon"),
            (" , ", "1 to 16 keys"),
            (&too_many, "1 to 16 keys"),
        ] {
            assert!(check(list).unwrap_err().contains(why), "{list}");
        }
        assert!(check(&format!("{}, W:Up", &too_many[2..])).is_ok());
    }
}
