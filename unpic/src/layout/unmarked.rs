//! Pictures that were made for `DEBUG`: a program lies somewhere in their palette indices.

use core::ops::Range;

use pokets_formats::crc32;
use pokets_formats::mz::FIXED_LENGTH;
use pokets_formats::unmarked::{LONGEST_OVERLAY, MOST_PROGRAMS, program_length};

use super::{Claim, band::Band};
use crate::picture::Raster;
use crate::report::Result;
use crate::stream::{BLOCK, Cursor, Input, Output, Task};
use crate::{Console, Read, checksum};

/// Writes the program that has `crc32`, if there is one.
#[inline(never)]
pub fn extract(
    console: &dyn Console,
    raster: &mut Raster,
    crc32: u32,
    output: &mut Output,
) -> Result<Option<Claim>> {
    let (bytes, task) = (&mut Band::of_indices(raster), Task(console, "Searching"));
    let mut from = 0;
    for _ in 0..MOST_PROGRAMS {
        let Some(program) = next_program(bytes, from, task)? else {
            break;
        };
        if let Some(end) = end_with(crc32, bytes, program.clone(), task)? {
            let (rest, task) = (program.start..end, Task(console, "Extracting"));
            let length = rest.len();
            output.copy(&mut Cursor { bytes, rest, task })?;
            return Ok(Some(Claim {
                name: None,
                length,
                crc32,
            }));
        }
        from = program.start + 1;
    }
    Ok(None)
}

/// The first stretch from `from` on that looks like a whole program, by its header.
fn next_program(bytes: &mut dyn Read, from: usize, task: Task) -> Result<Option<Range<usize>>> {
    let (mut buffer, total) = ([0; BLOCK + FIXED_LENGTH], bytes.length()?);
    let mut place = BLOCK;
    for at in from..total {
        if place == BLOCK {
            task.reach(at, total);
            bytes.read_at(at, &mut buffer)?;
            place = 0;
        }
        if let Some(length) = program_length(&buffer[place..], total - at) {
            return Ok(Some(at..at + length));
        }
        place += 1;
    }
    Ok(None)
}

/// Where `program` must end to have `crc32`, counting any data that was appended to it.
fn end_with(
    crc32: u32,
    bytes: &mut dyn Read,
    program: Range<usize>,
    task: Task,
) -> Result<Option<usize>> {
    let (mut end, last) = (
        program.end,
        bytes.length()?.min(program.end + LONGEST_OVERLAY),
    );
    let mut cursor = Cursor {
        bytes,
        rest: program,
        task,
    };
    let mut sum = checksum::of_rest(&mut cursor)?;
    cursor.rest = end..last;
    let mut buffer = [0; BLOCK];
    let mut overlay = Input::new(&mut cursor, &mut buffer);
    while sum != crc32 {
        if end == last {
            return Ok(None);
        }
        sum = crc32::extend(sum, &[overlay.byte()?]);
        end += 1;
    }
    Ok(Some(end))
}
