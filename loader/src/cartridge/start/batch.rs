//! The commands of a batch file or an `[autoexec]` section. They are read here, and never run.

use crate::cartridge::dos_name::join;

/// One command, without any `CALL`, `IF` or `LOADHIGH` before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// Where it would run, as a DOS path from the root of the drive.
    pub folder: String,
    /// Its first word as a DOS path, in upper case.
    pub word: String,
    pub arguments: String,
}

/// The commands among `lines`, which start in `folder`. Changes of folder are followed.
pub fn commands(lines: impl Iterator<Item = String>, folder: &str) -> Vec<Command> {
    let (mut folder, mut commands) = (folder.to_owned(), Vec::new());
    for line in lines {
        // Input and output are ours to direct.
        let line = line.split(['<', '>', '|']).next().unwrap_or_default();
        let (word, arguments) = command(line.trim_start_matches(['@', ' ', '\t']));
        let word = word.to_ascii_uppercase();
        match word.strip_prefix("CHDIR").or(word.strip_prefix("CD")) {
            Some("") => folder = follow(&folder, &as_path(arguments)),
            Some(path) if path.starts_with(['\\', '.']) => folder = follow(&folder, &as_path(path)),
            _ if word.is_empty() || word.starts_with([':', '#']) || word.ends_with(':') => {}
            _ if matches!(&word[..], "REM" | "ECHO" | "ECHO.") => {}
            _ => commands.push(Command {
                folder: folder.clone(),
                word: as_path(&word),
                arguments: arguments.to_owned(),
            }),
        }
    }
    commands
}

/// Where `path` leads from `folder`.
pub fn follow(folder: &str, path: &str) -> String {
    let whole = join(if path.starts_with('/') { "" } else { folder }, path);
    let mut parts = Vec::new();
    for part in whole.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()),
            // DOS goes no deeper, and a long file of `CD`s must not make a longer path of each.
            _ if parts.len() == 32 => {}
            _ => parts.push(&part[..part.floor_char_boundary(64)]),
        }
    }
    parts.join("/")
}

/// In upper case, with `/` between its parts and no drive.
pub fn as_path(word: &str) -> String {
    let path = word
        .trim_matches('"')
        .to_ascii_uppercase()
        .replace('\\', "/");
    match path.split_once(':') {
        Some((_, path)) => path.to_owned(),
        None => path,
    }
}

fn command(mut line: &str) -> (&str, &str) {
    let skip = |text| split_word(text, char::is_whitespace).1;
    loop {
        // A switch or a value may follow a command with no space.
        let (word, rest) = split_word(line, |c| c.is_whitespace() || "/=".contains(c));
        line = match &word.to_ascii_uppercase()[..] {
            "CALL" | "LH" | "LOADHIGH" | "LOADFIX" if rest.starts_with(['-', '/']) => skip(rest),
            "CALL" | "LH" | "LOADHIGH" | "LOADFIX" => rest,
            "IF" | "NOT" => match &split_word(rest, char::is_whitespace).0.to_ascii_uppercase()[..]
            {
                "NOT" => rest,
                "EXIST" | "ERRORLEVEL" => skip(skip(rest).trim_start_matches(['=', ' '])),
                _ => skip(
                    rest.split_once("==")
                        .map_or("", |(_, right)| right.trim_start()),
                ),
            },
            _ => return (word, rest),
        };
    }
}

fn split_word(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let quoted = text.strip_prefix('"').and_then(|text| text.split_once('"'));
    let (word, rest) = quoted.unwrap_or(text.split_at(text.find(ends).unwrap_or(text.len())));
    (word, rest.trim())
}
