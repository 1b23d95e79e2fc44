//! Batch files as js-dos can run them.
//!
//! Its DOSBox can pause only inside the functions that it was built to pause in, and crashes in any other.
//! Those of `IF` and `LOADFIX` are not among them, so neither may be the one that starts a program.

use yore::code_pages::CP437;

use crate::cartridge::batch::{first_word, without_conditions};

/// They never wait, so they are safe after an `IF`.
const INSTANT: [&str; 6] = ["", "GOTO", "ECHO", "ECHO.", "SET", "REM"];

/// The same commands, with each program on a line of its own. Other lines stay as they are.
pub fn batch_for_page(batch: &[u8]) -> Vec<u8> {
    let text = CP437.decode(batch);
    let lines = text.split_inclusive('\n').enumerate();
    let lines = lines.map(|(number, line)| untangled(number, line).unwrap_or(line.to_owned()));
    CP437
        .encode_lossy(&String::from_iter(lines), b'?')
        .into_owned()
}

fn untangled(number: usize, line: &str) -> Option<String> {
    let line = line.trim_start_matches(['@', ' ', '\t']).trim_end();
    let command = without_conditions(line);
    let condition = &line[..line.len() - command.len()];
    let (word, arguments) = first_word(command);
    let (size, program) = match arguments.split_once(' ') {
        _ if !arguments.starts_with('-') => ("", arguments),
        parts => parts.unwrap_or((arguments, "")),
    };
    let is_loadfix = word.eq_ignore_ascii_case("loadfix") && !program.is_empty();
    // The memory is given back only the next time, since that would lose the program's errorlevel.
    let command = match is_loadfix {
        true => format!("@loadfix -f >nul\r\n@loadfix {size} >nul\r\n@{program}\r\n"),
        false => format!("@{command}\r\n"),
    };
    if condition.is_empty() || INSTANT.iter().any(|it| word.eq_ignore_ascii_case(it)) {
        return is_loadfix.then_some(command);
    }
    let [then, after] = ["then", "after"].map(|name| format!("pokets_{name}_{number}"));
    Some(format!(
        "@{condition}goto {then}\r\n@goto {after}\r\n:{then}\r\n{command}:{after}\r\n"
    ))
}

#[test]
fn only_lines_that_would_crash_are_changed() {
    let changed = |batch: &str| String::from_utf8(batch_for_page(batch.as_bytes())).unwrap();
    let plain = "@echo é\nif errorlevel 2 goto b\r\nloadfix -f\r\nlh game\x1A";
    assert_eq!(changed(plain), plain);
    assert_eq!(
        changed("IF not exist x LOADFIX -32 game /a")
            .replace("\r\n", ";")
            .replace("pokets_", ""),
        "@IF not exist x goto then_0;@goto after_0;:then_0;@loadfix -f >nul;@loadfix -32 >nul;@game /a;:after_0;"
    );
}
