//! Making a disk, or a set of them.

use std::cell::OnceCell;

use super::{Embed, Embedded};
use crate::cartridge::repack;
use crate::draw::label::Label;
use crate::draw::link::{Caption, Link};
use crate::layout::{DISK_SIZES, Press, find};
use crate::parcel::{Compression, MAX_DISKS, Parcel, Share};
use crate::{Bearing, Error, Format, Payload, Picture, Result, Warning};

/// Some chats refuse a larger file, or compress it harder.
const LARGEST_JPEG: usize = 1 << 20;
/// The first's steps are a fifth of those at quality 70, so a chat rounds much as if it had the
/// original. Only a cover of sheer noise needs the others.
const QUALITIES: [u8; 3] = [94, 91, 88];
/// The share of the time that compression usually takes.
const COMPRESSING: f32 = 0.5;

/// A file, shared out among its disks.
pub struct Batch<'a> {
    embed: &'a Embed<'a>,
    press: Press,
    shares: Vec<Share>,
    title: String,
    link: Option<Link>,
    is_game: bool,
    /// The game's ZIP as it goes on the disks, if that is not how it came.
    repacked: Option<Payload>,
    art: OnceCell<(usize, Vec<[u8; 3]>)>,
}

impl<'a> Batch<'a> {
    pub fn new(embed: &'a Embed<'a>) -> Result<Self> {
        if !DISK_SIZES.contains(&embed.size) {
            return Err(Error::DiskSize(embed.size));
        }
        let link = embed.link.map(Link::new).transpose()?;
        let repacked = repack(embed.payload);
        let payload = repacked.as_ref().unwrap_or(embed.payload);

        let (press, spare) = (Press::new(embed.size), embed.spare.unwrap_or(1));
        let room = press.room() - payload.name().map_or(0, str::len);
        let limit = room * MAX_DISKS.saturating_sub(spare).max(1);
        let progress = |share| (embed.progress)(COMPRESSING * share);
        let parcel = Parcel::pack_reporting(payload, Compression::Lzma2, limit, &progress);
        let length = payload.bytes().len();
        let parcel = parcel.ok_or(Error::TooManyDisks {
            length,
            limit,
            spare,
        })?;
        let needed = parcel.parts().1.len().div_ceil(room).max(1);
        Ok(Self {
            embed,
            press,
            shares: Share::split(&parcel, needed, if needed > 1 { spare } else { 0 }),
            title: embed.shown_title().0,
            link,
            is_game: embed.is_game(),
            repacked,
            art: OnceCell::new(),
        })
    }

    /// The same, if it is a single disk.
    pub fn single(self) -> Result<Self> {
        match self.shares.len() {
            1 => Ok(self),
            count => Err(Error::NeedsASet { count }),
        }
    }

    /// The first disk, in 256 colours.
    pub fn picture(&self) -> Picture {
        self.draw(&self.shares[0], false).0
    }

    pub fn files(&self, format: Format) -> Result<Vec<Embedded>> {
        let mut files = Vec::new();
        for share in &self.shares {
            let done = files.len() as f32 / self.shares.len() as f32;
            (self.embed.progress)(COMPRESSING + (1.0 - COMPRESSING) * done);
            files.push(self.file(share, format)?);
        }
        // Each disk has given back its share. The last ones, which include the spares, must give the file.
        let spare = self.shares.len() - usize::from(self.shares[0].disk.needed);
        Share::open(&self.shares[spare..])?;

        let spare_unused = files.len() == 1 && self.embed.spare > Some(0);
        files[0].warnings = self.embed.doubts();
        files[0]
            .warnings
            .extend(spare_unused.then_some(Warning::SpareUnused));
        Ok(files)
    }

    fn file(&self, share: &Share, format: Format) -> Result<Embedded> {
        let (picture, bears) = self.draw(share, matches!(format, Format::Png | Format::Jpeg));
        let bytes = match format {
            Format::Jpeg => small_jpeg(&picture)?,
            _ => picture.encode(format)?,
        };
        let written = Picture::decode(&bytes)?;
        let found = find(&written)?;
        if !found.carries(share) {
            return Err(Error::UnsoundSet);
        }
        Ok(Embedded {
            bytes,
            width: picture.width(),
            height: picture.height(),
            manifest: found.manifest,
            bears: Some(bears),
            repacked: self.repacked.is_some(),
            warnings: Vec::new(),
        })
    }

    fn draw(&self, share: &Share, true_colour: bool) -> (Picture, Bearing) {
        let label = Label {
            caption: Caption {
                title: &self.title,
                is_game: self.is_game,
                link: self.link.as_ref(),
            },
            cover: self.embed.cover,
            disk: (share.disk.number, share.disk.count, share.disk.needed),
            length: share.header.length,
            crc32: share.header.crc32,
            art: &self.art,
        };
        self.press.draw(share, &label, true_colour)
    }
}

fn small_jpeg(picture: &Picture) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    for quality in QUALITIES {
        file = picture.jpeg(quality)?;
        if file.len() < LARGEST_JPEG {
            break;
        }
    }
    Ok(file)
}
