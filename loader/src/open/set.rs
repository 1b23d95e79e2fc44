//! One game, and as much of it as is here.

use crate::dos::name;
use crate::parcel::Share;
use crate::{Crc32, Layout, Payload, Reading, Result};

/// The disks of one game that are here. A picture that holds all of its file is a set of one.
#[derive(Debug)]
pub struct Set {
    origin: Origin,
    name: Option<String>,
    held: Held,
    /// Whether all of it was [restored](super::Pile::restore), and so is no news.
    pub(super) is_old: bool,
}

/// How a game came.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// In pictures of this layout.
    Layout(Layout),
    /// In a picture made for `DEBUG`, where the expected checksum found it.
    Debug,
    /// As a program or an archive, with no checksum to hold it against.
    NoPicture,
}

#[derive(Debug)]
enum Held {
    Whole(Payload),
    /// Never empty.
    Shares(Vec<Share>),
}

/// What became of a newcomer that belongs to a set.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joined {
    Added,
    Repeat,
}

impl Set {
    pub(super) fn whole(payload: Payload, origin: Origin) -> Self {
        Self {
            origin,
            name: payload.name().map(str::to_owned),
            held: Held::Whole(payload),
            is_old: false,
        }
    }

    pub(super) fn of_share(share: Share) -> Self {
        Self {
            origin: Origin::Layout(Layout::Disk),
            name: name::make_safe(&String::from_utf8_lossy(&share.name)),
            held: Held::Shares(vec![share]),
            is_old: false,
        }
    }

    pub(super) fn of_reading(reading: Reading) -> Result<Self> {
        Ok(match reading.share {
            Some(share) => Self::of_share(share),
            None => Self::whole(reading.payload?, Origin::Layout(reading.manifest.layout)),
        })
    }

    /// Takes in a set of one picture, if that is of the same game.
    pub(super) fn join(&mut self, new: &Self) -> Option<Joined> {
        let joined = match (&mut self.held, &new.held) {
            (Held::Whole(own), Held::Whole(new)) if own.bytes() == new.bytes() => Joined::Repeat,
            (Held::Shares(own), Held::Shares(new)) if own[0].goes_with(&new[0]) => {
                if own.contains(&new[0]) {
                    Joined::Repeat
                } else {
                    // Two different disks of one number both stay, so that the set is refused.
                    own.push(new[0].clone());
                    Joined::Added
                }
            }
            _ => return None,
        };
        self.is_old &= new.is_old;
        Some(joined)
    }

    /// Two files may share a checksum, so the bytes decide.
    pub(super) fn has_the_file_of(&self, other: &Self) -> bool {
        self.crc32() == other.crc32()
            && matches!((self.payload(), other.payload()), (Ok(own), Ok(other)) if own.bytes() == other.bytes())
    }

    /// How it came.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The file's name, as [`Payload::name`] will give it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The file's length. Until the disks are joined, it is only what they claim.
    pub fn length(&self) -> usize {
        match &self.held {
            Held::Whole(payload) => payload.bytes().len(),
            Held::Shares(shares) => shares[0].header.length,
        }
    }

    /// The file's checksum. Until the disks are joined, it is only what they claim.
    pub fn crc32(&self) -> Crc32 {
        match &self.held {
            Held::Whole(payload) => payload.crc32(),
            Held::Shares(shares) => shares[0].header.crc32,
        }
    }

    /// How many disks were made, spares included.
    pub fn count(&self) -> u8 {
        self.shares().first().map_or(1, |share| share.disk.count)
    }

    /// The numbers of the disks that are here, in order.
    pub fn here(&self) -> Vec<u8> {
        match &self.held {
            Held::Whole(_) => vec![1],
            Held::Shares(shares) => Share::numbers(shares),
        }
    }

    /// How many more disks it needs. Any that are not here will do.
    pub fn missing(&self) -> usize {
        let shares = self.shares();
        let needed = shares.first().map_or(0, |share| share.disk.needed);
        usize::from(needed).saturating_sub(Share::numbers(shares).len())
    }

    /// The file, if enough disks are here and its checks hold.
    pub fn payload(&self) -> Result<Payload> {
        match &self.held {
            Held::Whole(payload) => Ok(payload.clone()),
            Held::Shares(shares) => Share::open(shares),
        }
    }

    /// What each disk carries, for another pile to [restore](super::Pile::restore) without the
    /// pictures. A game that came whole has no disks.
    pub fn to_keep(&self) -> Vec<Vec<u8>> {
        self.shares().iter().map(Share::to_bytes).collect()
    }

    fn shares(&self) -> &[Share] {
        match &self.held {
            Held::Whole(_) => &[],
            Held::Shares(shares) => shares,
        }
    }
}
