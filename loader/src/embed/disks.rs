//! Making a disk, or a set of them.

use std::sync::OnceLock;

use super::{Embed, Embedded};
use crate::cartridge::repack;
use crate::draw::label::Label;
use crate::draw::link::{Caption, Link};
use crate::layout::{DISK_SIZES, DiskWriter, find};
use crate::parcel::{Compression, MAX_DISKS, Parcel, Share};
use crate::{Bearing, Error, Format, Payload, Picture, Result, Warning, parallel};

/// Some chats refuse a larger file, or compress it harder.
const LARGEST_JPEG: usize = 1 << 20;
/// Its steps are a fifth of those at quality 70, so a chat rounds much as if it had the original.
const QUALITY: u8 = 94;
/// A JPEG that is too large gives up its cover's detail, since the texture has none to spare.
const SOFTNESSES: [usize; 4] = [1, 2, 4, 8];
/// The spares of a set, unless its maker says otherwise.
const SPARE: usize = 1;
/// The share of the time that compression usually takes.
const COMPRESSING: f32 = 0.5;

/// The most that a compressed file may take on the largest disks, with the usual spare.
pub fn usual_limit(name_length: usize) -> usize {
    (DiskWriter::new(*DISK_SIZES.end()).room() - name_length) * (MAX_DISKS - SPARE)
}

/// A file, shared out among its disks.
pub struct DiskSet<'a> {
    embed: &'a Embed<'a>,
    shares: Vec<Share>,
    /// The game's ZIP, if it goes on the disks otherwise than it came.
    repacked: Option<Payload>,
    design: Design<'a>,
}

/// What the disks of a set have in common, and their threads share.
struct Design<'a> {
    writer: DiskWriter,
    cover: Option<&'a Picture>,
    title: String,
    link: Option<Link>,
    is_game: bool,
    art: OnceLock<(usize, Vec<[u8; 3]>)>,
}

impl<'a> DiskSet<'a> {
    pub fn new(embed: &'a Embed<'a>) -> Result<Self> {
        if !DISK_SIZES.contains(&embed.size) {
            return Err(Error::DiskSize(embed.size));
        }
        let link = embed.link.map(Link::new).transpose()?;
        let repacked = repack(embed.payload);
        let payload = repacked.as_ref().unwrap_or(embed.payload);

        let (writer, spare) = (DiskWriter::new(embed.size), embed.spare.unwrap_or(SPARE));
        let name_length = payload.name().map_or(0, str::len);
        let room = writer.room() - name_length;
        let limit = room * MAX_DISKS.saturating_sub(spare).max(1);
        let progress = |share| (embed.progress)(COMPRESSING * share);
        let parcel = Parcel::pack_reporting(payload, Compression::Lzma2, limit, &progress);
        let parcel = parcel.ok_or_else(|| Error::TooManyDisks {
            length: payload.bytes().len(),
            limit,
            usual_limit: usual_limit(name_length),
            spare,
        })?;
        let needed = parcel.parts().1.len().div_ceil(room).max(1);
        Ok(Self {
            embed,
            shares: Share::split(payload, &parcel, needed, if needed > 1 { spare } else { 0 }),
            design: Design {
                writer,
                cover: embed.cover,
                title: embed.shown_title().0,
                link,
                is_game: embed.is_game(),
                art: OnceLock::new(),
            },
            repacked,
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
        self.design.draw(&self.shares[0], Format::Gif, 1).0
    }

    pub fn files(self, format: Format) -> Result<Vec<Embedded>> {
        // Each disk will give back its share. The last ones, which include the spares, must give the file.
        let spare = self.shares.len() - usize::from(self.shares[0].disk.needed);
        Share::open(&self.shares[spare..])?;

        let progress = |done| (self.embed.progress)(COMPRESSING + (1.0 - COMPRESSING) * done);
        let design = &self.design;
        let files = parallel::map(&self.shares, &progress, |share, _| {
            design.file(share, format)
        });
        let mut files = files.into_iter().collect::<Result<Vec<_>>>()?;

        let spare_unused = files.len() == 1 && self.embed.spare > Some(0);
        files[0].repacked = self.repacked;
        files[0].warnings = self.embed.doubts();
        files[0]
            .warnings
            .extend(spare_unused.then_some(Warning::SpareUnused));
        Ok(files)
    }
}

impl Design<'_> {
    /// The disk's file, which has given back its share.
    fn file(&self, share: &Share, format: Format) -> Result<Embedded> {
        let (bytes, bears) = self.encode(share, format)?;
        let written = Picture::decode(&bytes)?;
        let found = find(&written)?;
        if !found.carries(share) {
            return Err(Error::UnsoundSet);
        }
        Ok(Embedded {
            bytes,
            width: written.width(),
            height: written.height(),
            manifest: found.manifest,
            bears: Some(bears),
            repacked: None,
            warnings: Vec::new(),
        })
    }

    fn encode(&self, share: &Share, format: Format) -> Result<(Vec<u8>, Bearing)> {
        if format != Format::Jpeg {
            let (picture, bears) = self.draw(share, format, 1);
            return Ok((picture.encode(format)?, bears));
        }
        for softness in SOFTNESSES {
            let (picture, bears) = self.draw(share, format, softness);
            let file = picture.jpeg(QUALITY)?;
            if file.len() < LARGEST_JPEG {
                return Ok((file, bears));
            }
        }
        unreachable!("the texture and a blur take less room than that")
    }

    fn draw(&self, share: &Share, format: Format, softness: usize) -> (Picture, Bearing) {
        let label = Label {
            caption: Caption {
                title: &self.title,
                is_game: self.is_game,
                link: self.link.as_ref(),
            },
            cover: self.cover,
            disk: (share.disk.number, share.disk.count, share.disk.needed),
            length: share.header.length,
            crc32: share.header.crc32,
            art: &self.art,
            softness,
        };
        let true_colour = matches!(format, Format::Png | Format::Jpeg);
        self.writer.draw(share, &label, true_colour)
    }
}
