//! Writing a cartridge as a ZIP.
//!
//! The headers are written here because `rawzip` puts sizes after the data, which readers of a stream
//! refuse, and `zip` takes only names in UTF-8.

use std::io::Read;

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, TDEFLStatus, compress_to_output, create_comp_flags_from_zip_params,
};
use rawzip::CompressionMethod;

use crate::cartridge::date::{Date, NO_DATE};
use crate::cartridge::{Cartridge, Entry, Error, Result};

const BEST_COMPRESSION: i32 = 9;
/// PKZIP 2.0 brought Deflate and folders.
const VERSION: u8 = 20;
const UTF8_FLAG: u16 = 1 << 11;
const DOS: u8 = 0;
const UNIX: u8 = 3;

/// A name as a ZIP has it. Readers tell its code page from the flag and the system.
#[derive(Clone, Debug)]
pub struct Spelling {
    bytes: Vec<u8>,
    flags: u16,
    system: u8,
}

impl Spelling {
    pub(super) fn of(record: &rawzip::ZipFileHeaderRecord) -> Self {
        Self {
            bytes: record.file_path().as_bytes().to_vec(),
            flags: record.flags().bits() & UTF8_FLAG,
            system: record.version_made_by().creator_system().as_u8(),
        }
    }

    /// For an entry that came from no ZIP.
    fn new(entry: &Entry) -> Self {
        let slash = if entry.is_folder() { "/" } else { "" };
        let is_ascii = entry.path().is_ascii();
        Self {
            bytes: format!("{}{slash}", entry.path()).into(),
            flags: if is_ascii { 0 } else { UTF8_FLAG },
            system: if is_ascii { DOS } else { UNIX },
        }
    }
}

impl Cartridge {
    /// The files as a ZIP, whose bytes depend on nothing but their names, contents and dates, and on
    /// the comment of the ZIP that they came in.
    pub fn to_zip(&self) -> Result<Vec<u8>> {
        self.zip(CompressionMethod::DEFLATE, usize::MAX)
    }

    /// Gives up as soon as the archive is longer than `most`.
    ///
    /// A cartridge's limits keep every number within its field.
    pub(in crate::cartridge) fn zip(
        &self,
        method: CompressionMethod,
        most: usize,
    ) -> Result<Vec<u8>> {
        let (mut zip, mut directory) = (Vec::new(), Vec::new());
        for entry in &self.entries {
            let (bytes, room) = (self.read(entry)?, most.saturating_sub(zip.len()));
            let (length, crc32) = (bytes.len() as u32, crc32fast::hash(&bytes));
            let (method, packed) = match method {
                CompressionMethod::DEFLATE if length > 0 => (method, deflate(&bytes, room)),
                _ => (CompressionMethod::STORE, Some(bytes)),
            };
            let packed = packed.filter(|packed| packed.len() <= room);
            let packed = packed.ok_or(Error::TooLargeForAPicture)?;
            let name = (entry.spelling.clone()).unwrap_or_else(|| Spelling::new(entry));
            let header = [
                &[VERSION, 0][..],
                &name.flags.to_le_bytes(),
                &method.as_u16().to_le_bytes(),
                &entry.date().map_or(NO_DATE, Date::to_bits).to_le_bytes(),
                &crc32.to_le_bytes(),
                &(packed.len() as u32).to_le_bytes(),
                &length.to_le_bytes(),
                &(name.bytes.len() as u16).to_le_bytes(),
                &[0; 2], // the length of the extra fields
            ]
            .concat();
            let record = [
                &b"PK\x01\x02"[..],
                &[VERSION, name.system],
                &header,
                &[0; 6], // the length of its comment, its disk, and whether it is text
                &attributes(entry, name.system).to_le_bytes(),
                &(zip.len() as u32).to_le_bytes(),
                &name.bytes,
            ];
            directory.extend(record.concat());
            zip.extend([&b"PK\x03\x04"[..], &header, &name.bytes, &packed].concat());
        }
        let (count, comment) = ((self.entries.len() as u16).to_le_bytes(), self.comment()?);
        let end = [
            &b"PK\x05\x06"[..],
            &[0; 4], // this disk, and the directory's
            &count,
            &count,
            &(directory.len() as u32).to_le_bytes(),
            &(zip.len() as u32).to_le_bytes(),
            &(comment.len() as u16).to_le_bytes(),
            &comment,
        ];
        zip.extend([directory, end.concat()].concat());
        Ok(zip)
    }

    fn comment(&self) -> Result<Vec<u8>> {
        let mut comment = Vec::new();
        if let Some(archive) = &self.archive {
            let read = archive.comment().read_to_end(&mut comment);
            read.map_err(|error| Error::NotAZip(error.to_string()))?;
        }
        Ok(comment)
    }
}

/// DOS's attributes, under the usual permissions where a reader will look for some.
fn attributes(entry: &Entry, system: u8) -> u32 {
    let (dos, mode) = match entry.is_folder() {
        true => (0x10, 0o040_755),
        false => (0, 0o100_644),
    };
    if system == DOS { dos } else { mode << 16 | dos }
}

/// `flate2` would let another crate's choice of its back end change the bytes.
fn deflate(bytes: &[u8], room: usize) -> Option<Vec<u8>> {
    let flags = create_comp_flags_from_zip_params(BEST_COMPRESSION, 0, 0);
    let (mut compressor, mut deflated) = (CompressorOxide::new(flags), Vec::new());
    let (status, _) = compress_to_output(&mut compressor, bytes, TDEFLFlush::Finish, |more| {
        deflated.extend_from_slice(more);
        deflated.len() <= room
    });
    (status == TDEFLStatus::Done).then_some(deflated)
}
