//! Checking the files of an `.sfv` list.

use crate::name::split_folder;
use crate::report::{self, Failure, Message, Result};
use crate::stream::{BLOCK, Cursor, Input, Task};
use crate::{Fault, Stream, System, checksum};

type Syntax = pokets_formats::sfv::Syntax<false>;

/// Twice the longest path that DOS takes.
const LONGEST_LINE: usize = 256;
/// So much of a line is shown, if it names no file.
const QUOTED: usize = 24;
const CTRL_Z: u8 = 0x1A;

/// Checks each file of the `list` at `path`, and returns the worst errorlevel.
#[inline(never)]
pub fn check<S: System>(system: &S, path: &[u8], list: &mut S::File) -> Result<u8> {
    let mut cursor = Cursor::to_end(list, 0, Task(system, "Checking"))?;
    let mut buffer = [0; BLOCK];
    let mut input = Input::new(&mut cursor, &mut buffer);
    let (mut worst, mut ended) = (None, false);
    while !ended {
        let (mut line, mut length, mut is_whole) = ([0; LONGEST_LINE], 0, true);
        loop {
            ended = input.is_at_end()?;
            match if ended { b'\n' } else { input.byte()? } {
                b'\r' | b'\n' => break,
                CTRL_Z if !Syntax::is_comment(without_mark(&line[..length])) => {
                    ended = true;
                    break;
                }
                // Without its zeros, UTF-16 is ASCII.
                0 => {}
                _ if length == LONGEST_LINE => is_whole = false,
                byte => (line[length], length) = (byte, length + 1),
            }
        }
        let line = without_mark(&line[..length]);
        if !Syntax::trim(line).is_empty() && !Syntax::is_comment(line) {
            let checked = is_whole.then(|| check_line(system, split_folder(path).0, line));
            let quote = &line[..line.len().min(QUOTED)];
            let complain = || report::failure(system, quote, Failure::BadLine);
            worst = worst.max(Some(checked.flatten().unwrap_or_else(complain)));
        }
    }
    worst.ok_or(Failure::EmptyList)
}

/// Without the byte-order mark of UTF-8 or UTF-16.
fn without_mark(line: &[u8]) -> &[u8] {
    match line {
        [0xEF, 0xBB, 0xBF, rest @ ..] | [0xFF, 0xFE, rest @ ..] | [0xFE, 0xFF, rest @ ..] => rest,
        _ => line,
    }
}

/// The errorlevel for the file that `line` names, if it names one.
fn check_line(system: &impl System, folder: &[u8], line: &[u8]) -> Option<u8> {
    let mut best = None;
    for (name, expected) in Syntax::readings(line) {
        let name = Syntax::bare(name);
        let found = sum(system, folder, name);
        if best.is_none() || found.is_ok() {
            best = Some((name, expected, found));
        }
        if found.is_ok() {
            break;
        }
    }
    let (name, expected, found) = best?;
    let message = Message(system, Stream::Output);
    if found == Ok(expected) {
        message.name(name).text(": OK, ").crc32(expected).end();
        return Some(0);
    }
    message.name(name).text(": FAILED").end();
    Some(match found {
        Ok(found) => report::mismatch(system, name, expected, found),
        Err(failure) => report::failure(system, name, failure),
    })
}

fn sum(system: &impl System, folder: &[u8], name: &[u8]) -> Result<u32> {
    let folder = match name {
        [b'\\' | b'/', ..] | [_, b':', ..] => &[],
        _ => folder,
    };
    let mut path = [0; LONGEST_LINE];
    let path = path
        .get_mut(..folder.len() + name.len())
        .ok_or(Fault::Missing)?;
    for (to, &byte) in path.iter_mut().zip(folder.iter().chain(name)) {
        *to = if byte == b'/' { b'\\' } else { byte };
    }
    checksum::of_file(system, &mut system.open(path)?)
}
