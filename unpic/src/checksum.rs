//! The CRC32 of more bytes than fit in memory.

use pokets_formats::crc32;

use crate::report::Result;
use crate::stream::{BLOCK, Cursor, Source, Task};
use crate::{Console, Read};

/// Of all that `source` has left.
#[inline(never)]
pub fn of_rest(source: &mut dyn Source) -> Result<u32> {
    let (mut sum, mut buffer) = (0, [0; 2 * BLOCK]);
    loop {
        match source.read(&mut buffer)? {
            0 => return Ok(sum),
            count => sum = crc32::extend(sum, &buffer[..count]),
        }
    }
}

pub fn of_file(console: &dyn Console, file: &mut dyn Read) -> Result<u32> {
    of_rest(&mut Cursor::to_end(file, 0, Task(console, "Checking"))?)
}
