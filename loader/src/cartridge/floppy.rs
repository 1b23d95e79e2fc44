//! The image of a FAT floppy disk, read as its files.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use fatfs::{FileSystem, FsOptions};

use super::date::Date;
use super::entry::Source;
use super::listing::Listing;
use super::{Cartridge, Error, Result, dos_name};

const SECTOR: usize = 512;
/// Where a boot sector describes its disk.
const PARAMETERS: Range<usize> = 11..24;

/// The disk's description, if the image is of a floppy.
fn parameters(image: &[u8]) -> Option<[u8; 13]> {
    let stated: [u8; 13] = image.get(PARAMETERS)?.try_into().ok()?;
    // 512-byte sectors, a few to a cluster; one boot sector; one or two FATs; a floppy's media byte.
    if let [
        0,
        2,
        1 | 2 | 4 | 8,
        1,
        0,
        1 | 2,
        _,
        _,
        _,
        _,
        0xF0..=0xFF,
        1..=12,
        0,
    ] = stated
    {
        return Some(stated).filter(|_| image.len() > 2 * SECTOR);
    }
    // DOS 1 wrote no description. It knew its four kinds of disk by the first byte of the FAT.
    let (media, cluster, root, fat) = match (image.len(), image.get(SECTOR..SECTOR + 3)?) {
        (163_840, [0xFE, 0xFF, 0xFF]) => (0xFE, 1, 64, 1),
        (184_320, [0xFC, 0xFF, 0xFF]) => (0xFC, 1, 64, 2),
        (327_680, [0xFF, 0xFF, 0xFF]) => (0xFF, 2, 112, 1),
        (368_640, [0xFD, 0xFF, 0xFF]) => (0xFD, 2, 112, 2),
        _ => return None,
    };
    let [low, high] = ((image.len() / SECTOR) as u16).to_le_bytes();
    Some([0, 2, cluster, 1, 0, 2, root, 0, low, high, media, fat, 0])
}

pub(super) fn is_floppy(image: &[u8]) -> bool {
    parameters(image).is_some()
}

impl Cartridge {
    pub(super) fn from_floppy(name: &str, image: &[u8]) -> Result<Self> {
        let broken = |error: io::Error| Error::BadFloppy(error.to_string());
        // `fatfs` wants a modern boot sector, and older ones have code where it looks for more fields.
        let mut bytes = image.to_vec();
        let parameters = parameters(image).ok_or(Error::NotAProgram)?;
        bytes[..SECTOR].fill(0);
        bytes[PARAMETERS].copy_from_slice(&parameters);
        bytes[SECTOR - 2..SECTOR].copy_from_slice(&[0x55, 0xAA]);
        let disk = Disk {
            allowance: 4 * image.len(),
            bytes: Cursor::new(bytes),
        };
        let disk = FileSystem::new(disk, FsOptions::new()).map_err(broken)?;

        let (mut listing, mut folders) =
            (Listing::default(), vec![(String::new(), disk.root_dir())]);
        while let Some((place, folder)) = folders.pop() {
            for found in folder.iter() {
                let found = found.map_err(broken)?;
                let name = dos_name::decode(found.short_file_name_as_bytes());
                let path = dos_name::join(&place, &name);
                if matches!(&*name, "." | "..") {
                    continue;
                } else if found.is_dir() {
                    listing.add(&path, 0, None, Source::Folder)?;
                    folders.push((path, found.to_dir()));
                    continue;
                }
                let mut bytes = Vec::new();
                found.to_file().read_to_end(&mut bytes).map_err(broken)?;
                if bytes.len() as u64 != found.len() {
                    return Err(Error::BadFloppy(format!("{path:?} is cut short")));
                }
                let fatfs::DateTime { date, time } = found.modified();
                let parts = [
                    date.year, date.month, date.day, time.hour, time.min, time.sec,
                ];
                listing.add(
                    &path,
                    found.len(),
                    Date::from_parts(parts),
                    Source::Memory(bytes),
                )?;
            }
        }
        Self::new(name, listing)
    }
}

/// An image that can be read only a few times over, since a damaged FAT can lead in a circle.
struct Disk {
    bytes: Cursor<Vec<u8>>,
    allowance: usize,
}

impl Read for Disk {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.bytes.read(buffer)?;
        self.allowance = (self.allowance.checked_sub(count))
            .ok_or_else(|| io::Error::other("its files overlap"))?;
        Ok(count)
    }
}

impl Seek for Disk {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.bytes.seek(to)
    }
}

impl Write for Disk {
    fn write(&mut self, _: &[u8]) -> io::Result<usize> {
        Err(io::ErrorKind::ReadOnlyFilesystem.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
