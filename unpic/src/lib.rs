//! UNPIC: takes the file out of a classic or hidden picture on DOS itself, and checks lists.
//!
//! This crate is all of the program but its calls to DOS, which are behind [`System`], so it runs
//! on the host too. Neither a picture nor its file need fit in memory:
//!
//! ```text
//! GIF or BMP -> picture -> rows on disk -> layout -> temporary file -> its CRC32 -> its name
//! ```

#![no_std]
#![forbid(unsafe_code)]

mod checksum;
mod extract;
mod inflate;
mod layout;
mod list;
mod name;
mod picture;
mod report;
mod stream;
mod system;

use pokets_formats::crc32;

use report::{Failure, Result, TROUBLE};
pub use system::{Console, Fault, Read, Stream, System, WINDOW, Window, Write};

const USAGE: &[u8] = b"UNPIC takes the file out of a POKETS picture, and checks it.\r
\r
UNPIC PICTURE       writes the file that a GIF or a 256-colour BMP holds\r
UNPIC PICTURE CRC   the same if it has this CRC32, which also finds the program\r
\x20                   in a picture that was made for DEBUG\r
UNPIC LIST.SFV      checks the files of a list\r
\r
Errorlevel 0 is good, 1 is a failed check, and 2 is any other trouble.\r
";

/// Does what the `words` of a command line ask for, and returns the errorlevel.
pub fn run<'a>(system: &impl System, mut words: impl Iterator<Item = &'a [u8]>) -> u8 {
    match [(); 3].map(|()| words.next()) {
        [Some(b"/?"), ..] => {
            system.print(Stream::Output, USAGE);
            0
        }
        [_, Some(word), None] if crc32::parse(word).is_none() => {
            report::failure(system, word, Failure::NotACrc32)
        }
        [Some(path), word, None] => open(system, path, word.and_then(crc32::parse))
            .unwrap_or_else(|failure| report::failure(system, path, failure)),
        _ => {
            system.print(Stream::Error, USAGE);
            TROUBLE
        }
    }
}

fn open(system: &impl System, path: &[u8], expected: Option<u32>) -> Result<u8> {
    let mut file = system.open(path)?;
    match picture::Format::of(&mut file)? {
        Some(format) => extract::run(system, path, &mut file, format, expected),
        None if expected.is_none() && name::is_list(path) => list::check(system, path, &mut file),
        None => Err(Failure::OtherFormat),
    }
}
