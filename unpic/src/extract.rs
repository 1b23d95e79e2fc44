//! From a picture to a checked file under its name.

use pokets_formats::mz::{FIXED_LENGTH, MzHeader};

use crate::layout::{Claim, classic, hidden, unmarked};
use crate::name::ShortName;
use crate::picture::{self, Format, Grid, Raster};
use crate::report::{self, Failure, Message, Result};
use crate::stream::{LONGEST_WRITE, Output};
use crate::{Fault, Read, Stream, System, Window, checksum};

/// Takes the file out of the `picture` at `path`, and returns the errorlevel.
pub fn run<S: System>(
    system: &S,
    path: &[u8],
    picture: &mut S::File,
    format: Format,
    expected: Option<u32>,
) -> Result<u8> {
    let (mut file, claim) = take_out(system, picture, format, expected)?;
    if let Some(expected) = expected.filter(|&expected| expected != claim.crc32) {
        return Ok(report::mismatch(system, path, expected, claim.crc32));
    }
    let name = match claim.name {
        Some(name) => name,
        None => {
            let mut start = [0; FIXED_LENGTH];
            file.read_at(0, &mut start)?;
            ShortName::after(path, MzHeader::parse(&start).map_or(b"BIN", |_| b"EXE"))
        }
    };
    let name = name.as_bytes();
    let kept = may_write(system, name, picture)
        .and_then(|()| system.keep(file, name).map_err(Failure::Write));
    if let Err(failure) = kept {
        return Ok(report::failure(system, name, failure));
    }
    let message = Message(system, Stream::Output);
    message
        .text("Wrote ")
        .name(name)
        .text(": ")
        .number(claim.length);
    message
        .text(" bytes, ")
        .crc32(claim.crc32)
        .text(" OK")
        .end();
    Ok(0)
}

/// The picture's file, checked, and still without a name.
fn take_out<S: System>(
    system: &S,
    picture: &mut S::File,
    format: Format,
    expected: Option<u32>,
) -> Result<(S::Temporary, Claim)> {
    let (mut grid, mut decoded) = (Grid::EMPTY, None);
    let rows: &mut dyn Read = if picture::has_plain_rows(picture, format, &mut grid)? {
        picture
    } else {
        let rows = decoded.insert(system.temporary().map_err(Failure::Write)?);
        picture::decode(system, picture, format, &mut grid, rows)?;
        rows
    };
    let raster = &mut Raster { rows, grid: &grid };

    let mut window = system.window();
    // Hidden comes first: its marker is checked, and its cover may be a classic picture.
    let marked = write_checked(system, &mut |output| {
        let window = window.as_mut().map(|window| window as &mut dyn Window);
        match hidden::extract(system, raster, window, output) {
            Err(Failure::NothingFound) => classic::extract(system, raster, output),
            other => other,
        }
    });
    match (marked, expected) {
        (
            Err(failure @ (Failure::NothingFound | Failure::Damaged | Failure::UnknownVersion)),
            Some(crc32),
        ) => write_checked(system, &mut |output| {
            unmarked::extract(system, raster, crc32, output)?.ok_or(match failure {
                Failure::NothingFound => Failure::NoProgram,
                other => other,
            })
        }),
        (marked, _) => marked,
    }
}

/// Lets `extract` fill a temporary file, and then reads that back to see if it is what was claimed.
#[inline(never)]
fn write_checked<S: System>(
    system: &S,
    extract: &mut dyn FnMut(&mut Output) -> Result<Claim>,
) -> Result<(S::Temporary, Claim)> {
    let mut file = system.temporary().map_err(Failure::Write)?;
    let mut buffer = [0; LONGEST_WRITE];
    let mut output = Output::new(&mut file, &mut buffer);
    let claim = extract(&mut output)?;
    output.flush()?;
    if file.length()? != claim.length || checksum::of_file(system, &mut file)? != claim.crc32 {
        return Err(Failure::Damaged);
    }
    Ok((file, claim))
}

/// Succeeds if no file has `name`, or the user gives up the one that has.
fn may_write<S: System>(system: &S, name: &[u8], picture: &mut S::File) -> Result {
    let mut old = match system.open(name) {
        Err(Fault::Missing) => return Ok(()),
        opened => opened.map_err(Failure::Write)?,
    };
    // DOS has many paths to one file, so its bytes are a surer sign than its name.
    if old.length()? == picture.length()?
        && checksum::of_file(system, &mut old)? == checksum::of_file(system, picture)?
    {
        return Err(Failure::IsThePicture);
    }
    let question = Message(system, Stream::Error);
    question.name(name).text(" exists. Replace it (Y/N)? ");
    let mut answer = [0; 128];
    let length = system.read_line(&mut answer);
    match answer[..length] {
        [b'Y' | b'y', ..] => Ok(()),
        _ => Err(Failure::NotReplaced),
    }
}
