//! File names that are safe to create and to print, whoever chose them.

/// The longest name in bytes: what common file systems allow, and what a length byte can count.
const LONGEST: usize = 255;

/// Makes a plain, visible file name of `name`, or `None` if nothing is left of it.
///
/// The rules of DOS and Windows apply everywhere, so a picture gives the same name on any system.
pub fn make_safe(name: &str) -> Option<String> {
    let last_part = name.rsplit(['/', '\\']).next()?.trim();
    let mut safe: String = last_part
        .chars()
        .map(|c| if is_unsafe(c) { '_' } else { c })
        .collect();
    if safe.trim_matches('.').is_empty() {
        return None;
    }
    // A leading dot hides the file, and a leading dash makes it an option to the next command.
    if safe.starts_with(['.', '-']) || is_device(&safe) {
        safe.insert(0, '_');
    }
    safe.truncate(safe.floor_char_boundary(LONGEST));
    safe.truncate(
        safe.trim_end_matches(|c: char| c == '.' || c.is_whitespace())
            .len(),
    );
    // Cutting a long name short can uncover a device's.
    if is_device(&safe) {
        make_safe(&safe)
    } else {
        Some(safe)
    }
}

pub fn is_unsafe(c: char) -> bool {
    let invisible_or_reordering = matches!(
        c,
        '\u{AD}' | '\u{61C}' | '\u{200B}'..='\u{200F}' | '\u{2028}'..='\u{202E}' | '\u{2060}'..='\u{206F}' | '\u{FEFF}'
    );
    c.is_control() || invisible_or_reordering || r#"<>:"|?*"#.contains(c)
}

/// DOS and Windows open a device for these names in any folder and with any extension.
pub fn is_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_ascii_uppercase();
    match stem.strip_prefix("COM").or(stem.strip_prefix("LPT")) {
        Some(port) => port.chars().count() == 1 && port.chars().all(char::is_numeric),
        None => {
            ["CON", "PRN", "AUX", "NUL", "CLOCK$", "CONIN$", "CONOUT$"].contains(&stem.as_str())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::make_safe;

    #[test]
    fn ordinary_names_are_kept() {
        for name in [
            "POKETS.EXE",
            "my game (2).tar.gz",
            "țară 日本.txt",
            "COMMAND.COM",
            "console",
        ] {
            assert_eq!(make_safe(name).as_deref(), Some(name));
        }
    }

    #[test]
    fn hostile_names_are_tamed() {
        for (name, safe) in [
            ("../../etc/passwd", "passwd"),
            (r"C:\DOS\FORMAT.COM", "FORMAT.COM"),
            ("C:GAME.EXE", "C_GAME.EXE"),
            (".bashrc", "_.bashrc"),
            (" .profile", "_.profile"),
            ("-rf", "_-rf"),
            ("nul.txt", "_nul.txt"),
            ("Com1 .exe", "_Com1 .exe"),
            ("LPT²", "_LPT²"),
            ("trailing. . ", "trailing"),
            ("\x1B[2J\u{9B}x\r\n.exe", "_[2J_x__.exe"),
            ("photo\u{202E}fig.exe", "photo_fig.exe"),
            (&format!("CON{}x", " ".repeat(300)), "_CON"),
        ] {
            assert_eq!(make_safe(name).as_deref(), Some(safe), "{name:?}");
        }
    }

    #[test]
    fn some_names_leave_nothing() {
        for name in ["", ".", "..", "a/", "a/..", "   "] {
            assert_eq!(make_safe(name), None, "{name:?}");
        }
    }

    #[test]
    fn long_names_are_cut_between_characters() {
        assert_eq!(make_safe(&"é".repeat(200)), Some("é".repeat(127)));
    }
}
