//! The hidden layout. Its order of pixels is 16 plain streams, so a small buffer for each will do.

use core::ops::Range;

use pokets_formats::crc32;
use pokets_formats::hidden::{HEADER_COLUMNS, LANES, MAX_DEPTH, Step, Stretch, label};
use pokets_formats::parcel::{self, DEFLATE, Record, Refusal, STORED};

use super::Claim;
use crate::inflate::inflate;
use crate::name::ShortName;
use crate::picture::Raster;
use crate::report::{Failure, Result};
use crate::stream::{BLOCK, Input, Output, Source, Task};
use crate::{Console, Window};

/// So many columns are in memory at a time.
const LOADED: usize = 768;

#[inline(never)]
pub fn extract(
    console: &dyn Console,
    raster: &mut Raster,
    window: Option<&mut dyn Window>,
    output: &mut Output,
) -> Result<Claim> {
    let area = raster.grid.area();
    let lanes = &mut Lanes {
        labels: &raster.grid.meanings(label),
        raster,
        task: Task(console, "Extracting"),
        end: HEADER_COLUMNS,
        first: None,
        indices: &mut [[0; _]; _],
    };
    let mut buffer = [0; BLOCK];
    let header = &mut buffer[..parcel::LENGTH];
    spelling(Stretch::header(area).ok_or(Failure::NothingFound)?, lanes).read(header)?;
    let record = Record::parse(header).map_err(|refusal| match refusal {
        Refusal::Absent => Failure::NothingFound,
        Refusal::Damaged => Failure::Damaged,
        Refusal::Unknown => Failure::UnknownVersion,
        Refusal::TooLarge => Failure::TooLarge,
    })?;

    (lanes.end, lanes.first) = (area / LANES, None);
    let stretch = Stretch::body(area, record.body_length).ok_or(Failure::Damaged)?;
    let body = &mut spelling(stretch, lanes);
    let name = &mut buffer[..record.name_length.into()];
    body.read(name)?;
    let name = ShortName::of_stored(name);
    match record.compression {
        STORED => output.copy(body)?,
        DEFLATE => {
            let window = window.ok_or(Failure::NoMemory)?;
            match inflate(
                &mut Input::new(body, &mut buffer),
                record.length,
                window,
                output,
            ) {
                Err(Failure::Corrupt) => return Err(Failure::Damaged),
                other => other?,
            }
            while body.read(&mut buffer)? > 0 {}
        }
        _ => return Err(Failure::UnknownVersion),
    }
    // Only this checksum covers the name.
    if body.crc32 != record.body_crc32 {
        return Err(Failure::Damaged);
    }
    Ok(Claim {
        name,
        length: record.length,
        crc32: record.crc32,
    })
}

/// Some successive columns of the picture.
struct Lanes<'a, 'b> {
    raster: &'a mut Raster<'b>,
    /// The label for each palette index.
    labels: &'a [u8; 256],
    task: Task<'a>,
    /// No column from this one on is needed.
    end: usize,
    /// The first of the columns that are loaded.
    first: Option<usize>,
    /// In the order in which the lanes are visited.
    indices: &'a mut [[u8; LOADED]; LANES],
}

impl Lanes<'_, '_> {
    /// Loads a column if need be, and returns its place among the `indices` of each lane.
    fn load(&mut self, steps: &[Step; LANES]) -> Result<usize> {
        // The first visit is to the lane that starts at pixel 0.
        let column = steps[0].pixel;
        if let Some(place @ ..LOADED) = self.first.map(|first| column - first) {
            return Ok(place);
        }
        self.task.reach(column, self.end);
        for (step, lane) in steps.iter().zip(&mut *self.indices) {
            self.raster
                .read(step.pixel, &mut lane[..LOADED.min(self.end - column)])?;
        }
        self.first = Some(column);
        Ok(0)
    }
}

/// The bytes that the pixels of a stretch spell. A read is short only at their end.
struct Spelling<'a, 'b, 'c, Columns> {
    lanes: &'a mut Lanes<'b, 'c>,
    columns: Columns,
    left: usize,
    /// Of all that has been read.
    crc32: u32,
    sum: usize,
    /// The bits that do not yet make a byte, and how many they are.
    pending: u32,
    count: u32,
    /// The bytes that the last column completed.
    spelt: [u8; LANES * MAX_DEPTH / 8],
    unread: Range<usize>,
}

fn spelling<'a, 'b, 'c>(
    stretch: Stretch,
    lanes: &'a mut Lanes<'b, 'c>,
) -> Spelling<'a, 'b, 'c, impl Iterator<Item = [Step; LANES]>> {
    Spelling {
        lanes,
        columns: stretch.columns(),
        left: stretch.length(),
        crc32: 0,
        sum: 0,
        pending: 0,
        count: 0,
        spelt: [0; _],
        unread: 0..0,
    }
}

impl<Columns: Iterator<Item = [Step; LANES]>> Spelling<'_, '_, '_, Columns> {
    fn spell_column(&mut self) -> Result {
        let steps = self.columns.next().ok_or(Failure::Damaged)?;
        let place = self.lanes.load(&steps)?;
        for (step, lane) in steps.iter().zip(&*self.lanes.indices) {
            let label = self.lanes.labels[usize::from(lane[place])];
            self.pending |= (step.read(label, &mut self.sum) as u32) << self.count;
            self.count += step.bits;
            if self.count >= 8 {
                self.spelt[self.unread.end] = self.pending as u8;
                self.unread.end += 1;
                (self.pending, self.count) = (self.pending >> 8, self.count - 8);
            }
        }
        Ok(())
    }
}

impl<Columns: Iterator<Item = [Step; LANES]>> Source for Spelling<'_, '_, '_, Columns> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize> {
        let count = buffer.len().min(self.left);
        for byte in &mut buffer[..count] {
            while self.unread.is_empty() {
                self.unread = 0..0;
                self.spell_column()?;
            }
            *byte = self.spelt[self.unread.start];
            self.unread.start += 1;
        }
        self.left -= count;
        self.crc32 = crc32::extend(self.crc32, &buffer[..count]);
        Ok(count)
    }
}
