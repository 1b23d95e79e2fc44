//! Reading the commands of a batch file.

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

/// A line, as it is written.
pub struct Parts<'a> {
    /// Any `@`, `IF`, `CALL`, `COMMAND /C` or `LOADHIGH` before the command.
    pub head: &'a str,
    /// The rest of the line.
    pub command: &'a str,
    pub word: &'a str,
    /// Without any redirection.
    pub arguments: &'a str,
}

pub fn parts(line: &str) -> Parts<'_> {
    let plain = line
        .split(['<', '>', '|'])
        .next()
        .unwrap_or_default()
        .trim_end();
    let rest = command(plain.trim_start_matches(['@', ' ', '\t']));
    let (head, command) = line.split_at(plain.len() - rest.len());
    let (word, arguments) = first_word(rest);
    Parts {
        head,
        command,
        word,
        arguments,
    }
}

/// Whether a line starts with an `IF`.
pub fn is_conditional(parts: &Parts) -> bool {
    let (word, _) = first_word(parts.head.trim_start_matches(['@', ' ', '\t']));
    word.eq_ignore_ascii_case("IF")
}

/// The path that a line changes to, if it is a `CD`.
pub fn new_folder<'a>(parts: &Parts<'a>) -> Option<&'a str> {
    let rest = ["CHDIR", "CD"].iter().find_map(|name| {
        let (start, rest) = parts.word.split_at_checked(name.len())?;
        start.eq_ignore_ascii_case(name).then_some(rest)
    });
    match rest? {
        "" => Some(parts.arguments),
        path => path.starts_with(['\\', '.']).then_some(path),
    }
}

/// The commands among `lines`, which start in `folder`. Changes of folder are followed.
pub fn commands(lines: impl Iterator<Item = String>, folder: &str) -> Vec<Command> {
    let (mut folder, mut commands) = (folder.to_owned(), Vec::new());
    for line in lines {
        let parts = parts(&line);
        let word = parts.word.to_ascii_uppercase();
        match new_folder(&parts) {
            Some(path) => folder = follow(&folder, &as_path(path)),
            _ if word.is_empty() || word.starts_with([':', '#']) || word.ends_with(':') => {}
            _ if matches!(&word[..], "REM" | "ECHO" | "ECHO.") => {}
            _ => commands.push(Command {
                folder: folder.clone(),
                word: as_path(&word),
                arguments: parts.arguments.to_owned(),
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

/// A switch or a value may follow a command with no space.
pub fn first_word(line: &str) -> (&str, &str) {
    split_word(line, |c| c.is_whitespace() || "/=".contains(c))
}

/// The end of the line, from its real command on.
fn command(mut line: &str) -> &str {
    loop {
        line = without_conditions(line);
        let (word, rest) = first_word(line);
        line = match &word.to_ascii_uppercase()[..] {
            "CALL" | "LH" | "LOADHIGH" | "LOADFIX" if rest.starts_with(['-', '/']) => skip(rest),
            "CALL" | "LH" | "LOADHIGH" | "LOADFIX" => rest,
            "COMMAND" | "COMMAND.COM" | r"Z:\COMMAND" | r"Z:\COMMAND.COM" => {
                match rest.strip_prefix("/c").or(rest.strip_prefix("/C")) {
                    Some(inner) => inner.trim_start(),
                    None => return line,
                }
            }
            _ => return line,
        };
    }
}

/// The end of a trimmed line, after any `IF` and its condition.
pub fn without_conditions(mut line: &str) -> &str {
    loop {
        let (word, rest) = first_word(line);
        if !["IF", "NOT"].iter().any(|it| word.eq_ignore_ascii_case(it)) {
            return line;
        }
        line = match &split_word(rest, char::is_whitespace).0.to_ascii_uppercase()[..] {
            "NOT" => rest,
            "EXIST" | "ERRORLEVEL" => skip(skip(rest).trim_start_matches(['=', ' '])),
            _ => skip((rest.split_once("==")).map_or("", |(_, right)| right.trim_start())),
        };
    }
}

/// What follows the first word.
fn skip(text: &str) -> &str {
    split_word(text, char::is_whitespace).1
}

fn split_word(text: &str, ends: impl Fn(char) -> bool) -> (&str, &str) {
    let quoted = text.strip_prefix('"').and_then(|text| text.split_once('"'));
    let (word, rest) = quoted.unwrap_or(text.split_at(text.find(ends).unwrap_or(text.len())));
    (word, rest.trim())
}
