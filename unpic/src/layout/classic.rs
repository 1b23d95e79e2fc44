//! The classic layout: a marker, the file and its name, from the bottom row up.

use pokets_formats::classic::{LONGEST_NAME, MARKER, Marker, VERSION, capacity};

use super::{Claim, band::Band};
use crate::name::ShortName;
use crate::picture::Raster;
use crate::report::{Failure, Result};
use crate::stream::{Cursor, Output, Task};
use crate::{Console, Read};

#[inline(never)]
pub fn extract(console: &dyn Console, raster: &mut Raster, output: &mut Output) -> Result<Claim> {
    let area = raster.grid.area();
    let band = &mut Band::of_colours(raster);
    let mut buffer = [0; LONGEST_NAME];
    band.read_at(0, &mut buffer[..MARKER])?;
    let marker = Marker::parse(&buffer[..MARKER.min(area)]).ok_or(Failure::NothingFound)?;
    if marker.version != VERSION {
        return Err(Failure::UnknownVersion);
    }
    if marker.length > capacity(area) {
        return Err(Failure::Damaged);
    }
    let end = MARKER + marker.length;
    let after = &mut buffer[..LONGEST_NAME.min(area - end)];
    band.read_at(end, after)?;
    output.copy(&mut Cursor {
        bytes: band,
        rest: MARKER..end,
        task: Task(console, "Extracting"),
    })?;
    Ok(Claim {
        name: marker.name(after).and_then(ShortName::of_stored),
        length: marker.length,
        crc32: marker.crc32,
    })
}
