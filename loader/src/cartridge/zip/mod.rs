//! Reading a ZIP.

mod write;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use flate2::read::DeflateDecoder;
use rawzip::{
    CompressionMethod, CreatorSystem, FileReader, MAX_CENTRAL_DIRECTORY_RECORD_SIZE, ReaderAt,
    ZipArchive, ZipFileHeaderRecord, ZipLocator,
};

use super::date::Date;
use super::entry::{Member, Source};
use super::listing::{Listing, refused};
use super::{Cartridge, Error, Result, check_limits, dos_name, program};
pub(super) use write::Spelling;

pub type Archive = ZipArchive<Box<dyn ReaderAt + Send + Sync>>;

/// Whether a file starts like a ZIP.
pub fn is_zip(start: &[u8]) -> bool {
    // An entry; the end of an empty archive; PKZIP's two marks for one that could have spanned disks.
    let signatures = ["PK\x03\x04", "PK\x05\x06", "PK\x07\x08PK", "PK00PK"];
    (signatures.iter()).any(|signature| start.starts_with(signature.as_bytes()))
}

pub fn open<'a>(member: &Member, archive: &'a Archive) -> io::Result<Box<dyn Read + 'a>> {
    let entry = archive.get_entry(member.place).map_err(io::Error::other)?;
    Ok(match member.method {
        CompressionMethod::DEFLATE => Box::new(DeflateDecoder::new(entry.reader())),
        CompressionMethod::STORE => Box::new(entry.reader()),
        _ => Box::new(io::Cursor::new(expand(member, entry.reader())?)),
    })
}

/// Undoes Shrink, Reduce or Implode.
///
/// The `zip` crate offers those decoders only behind a header. It gets one of our making, with the
/// sizes that the listing has checked.
fn expand(member: &Member, packed: impl Read) -> io::Result<Vec<u8>> {
    const VERSION: u16 = 10;
    const IMPLODE_OPTIONS: u16 = 0b110;
    let short = |size| u32::try_from(size).map_err(io::Error::other);
    let header = [
        &b"PK\x03\x04"[..],
        &VERSION.to_le_bytes(),
        &(member.flags & IMPLODE_OPTIONS).to_le_bytes(),
        &member.method.as_u16().to_le_bytes(),
        &[0; 4], // the date
        &member.crc32.to_le_bytes(),
        &short(member.place.compressed_size_hint())?.to_le_bytes(),
        &short(member.place.uncompressed_size_hint())?.to_le_bytes(),
        &[0; 4], // the lengths of the name and the extra fields
    ]
    .concat();
    let (mut stream, mut bytes) = (header.chain(packed), Vec::new());
    let file = ::zip::read::read_zipfile_from_stream(&mut stream)?;
    file.ok_or(io::ErrorKind::InvalidData)?
        .read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Cartridge {
    /// Opens the ZIP called `name`. Only its directory is read, and each CRC32 when its file is.
    pub fn from_zip(name: &str, bytes: Vec<u8>) -> Result<Self> {
        Self::from_archive(
            name,
            bytes.len() as u64,
            Box::new(bytes),
            Listing::default(),
        )
    }

    /// Like [`from_zip`](Self::from_zip), without holding the archive in memory.
    pub fn from_zip_file(name: &str, file: File) -> Result<Self> {
        let facts = file.metadata().map_err(|source| Error::Read {
            path: name.to_owned(),
            source,
        })?;
        let reader = Box::new(FileReader::from(file));
        Self::from_archive(name, facts.len(), reader, Listing::default())
    }

    /// Opens a ZIP to look for pictures in it, whatever its files are called.
    pub(crate) fn from_album(bytes: Vec<u8>) -> Result<Self> {
        Self::from_archive("", bytes.len() as u64, Box::new(bytes), Listing::renaming())
    }

    /// Like [`from_album`](Self::from_album), without holding the archive in memory.
    pub(crate) fn from_album_file(path: &Path) -> Option<Self> {
        let file = File::open(path).ok()?;
        let (length, reader) = (file.metadata().ok()?.len(), FileReader::from(file));
        Self::from_archive("", length, Box::new(reader), Listing::renaming()).ok()
    }

    /// The ZIP in a self-extractor for Windows, whose own code DOS could not run.
    pub(super) fn from_self_extractor(name: &str, bytes: &[u8]) -> Option<Self> {
        let is_sure = program::says_it_needs_windows(bytes);
        let zip = (is_sure || program::has_windows_header(bytes)).then(|| bytes.to_vec())?;
        let game = Self::from_zip(dos_name::split(name).0, zip).ok()?;
        // A game with a DOS extender may keep its data in a ZIP behind its code.
        (!game.entries.is_empty() && (is_sure || game.is_for_dos())).then_some(game)
    }

    pub(super) fn from_archive(
        name: &str,
        length: u64,
        reader: Box<dyn ReaderAt + Send + Sync>,
        mut listing: Listing,
    ) -> Result<Self> {
        let broken = |error: rawzip::Error| Error::NotAZip(error.to_string());
        let mut buffer = vec![0; MAX_CENTRAL_DIRECTORY_RECORD_SIZE];
        let archive = ZipLocator::new()
            .locate_in_reader(reader, &mut buffer, length)
            .map_err(|(_, error)| broken(error))?;

        let (mut count, mut packed) = (0, 0_u64);
        let mut records = archive.entries(&mut buffer);
        while let Some(record) = records.next_entry().map_err(broken)? {
            count += 1;
            check_limits(count, 0)?;
            add(&mut listing, &record)?;
            packed = packed.saturating_add(record.compressed_size_hint());
        }
        // Entries that share their data could make a small archive take hours.
        if packed > length {
            return Err(Error::NotAZip("its entries overlap".into()));
        }
        if (count as u64) < archive.entries_hint() {
            return Err(Error::NotAZip("entries are missing".into()));
        }
        let name = match dos_name::split(name) {
            (stem, extension) if extension.eq_ignore_ascii_case("zip") => stem,
            _ => name,
        };
        Ok(Self {
            archive: Some(archive),
            ..Self::new(name, listing)?
        })
    }
}

fn add(listing: &mut Listing, record: &ZipFileHeaderRecord) -> Result<()> {
    const UNIX_FILE: u32 = 0o10;
    const UNIX_FOLDER: u32 = 0o04;
    const UNIX_LINK: u32 = 0o12;
    const DOS_LABEL: u32 = 0x08;
    const DOS_FOLDER: u32 = 0x10;

    let path = dos_name::decode(record.file_path().as_bytes());
    let (attributes, size) = (
        record.external_attributes(),
        record.uncompressed_size_hint(),
    );
    if listing.leaves_out(&path, path.ends_with(['/', '\\']))? {
        return Ok(());
    }
    // Some archivers for DOS left rubbish where Unix has its mode.
    let is_from_dos = record.version_made_by().creator_system() == CreatorSystem::FAT;
    let is_folder = match if is_from_dos { 0 } else { attributes >> 28 } {
        UNIX_FOLDER => true,
        0 | UNIX_FILE => path.ends_with(['/', '\\']) || (attributes & DOS_FOLDER != 0 && size == 0),
        UNIX_LINK => return Err(refused(&path, "it is a link")),
        _ => return Err(refused(&path, "it is a device, a pipe or a socket")),
    };
    if is_folder {
        // Without its slash, only an attribute says that it is a folder.
        let spelling = path.ends_with('/').then(|| Spelling::of(record));
        return listing.add_spelled(&path, spelling, size, None, Source::Folder);
    }
    // PKZIP can store the label of the floppy.
    if attributes & DOS_LABEL != 0 && size == 0 {
        return Ok(());
    }
    let method = record.compression_method();
    let member = Member {
        place: record.wayfinder(),
        method,
        flags: record.flags().bits(),
        crc32: record.crc32(),
    };
    let dos = record.last_modified_dos();
    let date = Date::from_bits(u32::from(dos.packed_date()) << 16 | u32::from(dos.packed_time()));
    let spelling = Some(Spelling::of(record));
    listing.add_spelled(&path, spelling, size, date, Source::Zip(member))?;
    if record.flags().is_encrypted() {
        return Err(Error::Encrypted(path.into()));
    }
    match method.as_u16() {
        // Store, Shrink, four kinds of Reduce, Implode; and Deflate.
        0..=6 | 8 => Ok(()),
        _ => Err(Error::Method {
            path: path.into(),
            method: method.to_string(),
        }),
    }
}
