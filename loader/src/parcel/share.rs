//! A parcel shared out among disks, so that any `needed` of them give it back.
//!
//! The first disks have the packed file in equal parts, and the spares a Reed-Solomon code of those.
//! Each also has the file's digest and the parcel's header and name, so it can tell alone what it is
//! a part of.

use std::collections::BTreeSet;
use std::fmt;

use reed_solomon_erasure::galois_8::ReedSolomon;
use sha2::{Digest as _, Sha256};

use super::Parcel;
use super::header::{Header, LENGTH as HEADER, Parsed};
use crate::{Crc32, Error, Payload, Result};

/// The most disks in a set, spares included.
pub const MAX_DISKS: usize = 32;

/// Which disk of its set a picture is. A game that fits on one is disk 1 of 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Disk {
    /// Its number, from 1.
    pub number: u8,
    /// How many disks the set has, spares included.
    pub count: u8,
    /// How many of them it takes to open the game. Any will do.
    pub needed: u8,
}

impl fmt::Display for Disk {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "disk {} of {}", self.number, self.count)
    }
}

/// A file's SHA-256. Its CRC32 cannot tell sets apart: files that end in their own all have the same one.
type FileDigest = [u8; 32];

/// A share with no digest starts with its disk's number, which is never this.
const DIGEST_FOLLOWS: u8 = 0;

fn digest(file: &Payload) -> FileDigest {
    Sha256::digest(file.bytes()).into()
}

/// What one disk carries.
#[derive(Clone, PartialEq)]
pub struct Share {
    pub disk: Disk,
    pub header: Header,
    pub name: Vec<u8>,
    /// Disks of version 1 have none.
    digest: Option<FileDigest>,
    part: Vec<u8>,
}

impl Share {
    /// The bytes that a share has besides the name and its part: the digest with its mark, three
    /// numbers, the header and a CRC32.
    pub const OVERHEAD: usize = 1 + size_of::<FileDigest>() + 3 + HEADER + 4;

    /// The shares of a `parcel` that has `file` in it.
    pub fn split(file: &Payload, parcel: &Parcel, needed: usize, spare: usize) -> Vec<Self> {
        Self::deal(Some(digest(file)), parcel, needed, spare)
    }

    fn deal(digest: Option<FileDigest>, parcel: &Parcel, needed: usize, spare: usize) -> Vec<Self> {
        let (name, packed) = parcel.parts();
        let length = packed.len().div_ceil(needed);
        let mut parts = vec![vec![0; length]; needed + spare];
        for (part, bytes) in parts.iter_mut().zip(packed.chunks(length.max(1))) {
            part[..bytes.len()].copy_from_slice(bytes);
        }
        if spare > 0 && length > 0 {
            ReedSolomon::new(needed, spare)
                .and_then(|code| code.encode(&mut parts))
                .expect("the parts are few, alike and not empty");
        }
        let share = |(part, number)| Self {
            disk: Disk {
                number,
                count: (needed + spare) as u8,
                needed: needed as u8,
            },
            header: parcel.header,
            name: name.to_vec(),
            digest,
            part,
        };
        parts.into_iter().zip(1..).map(share).collect()
    }

    /// The file, if its CRC32 and its digest hold. There is at least one share, and all are
    /// [of one set](Self::goes_with).
    pub fn open(shares: &[Self]) -> Result<Payload> {
        let Disk { count, needed, .. } = shares[0].disk;
        let here = Self::numbers(shares);
        if here.len() < needed.into() {
            return Err(Error::TooFewDisks {
                here,
                count,
                needed,
            });
        }
        let parcel = Self::join(shares).ok_or(Error::UnsoundSet)?;
        // With no digest, two versions can pass for one set. Only a disk to spare can show it.
        if shares[0].digest.is_none() && shares.len() > needed.into() {
            let all = Self::deal(None, &parcel, needed.into(), (count - needed).into());
            if !shares.iter().all(|share| all.contains(share)) {
                return Err(Error::MixedSet);
            }
        }
        let is_meant = |file: &Payload| shares[0].digest.is_none_or(|meant| meant == digest(file));
        parcel.unpack().filter(is_meant).ok_or(Error::UnsoundSet)
    }

    /// The numbers of their disks, in order and once each.
    pub fn numbers(shares: &[Self]) -> Vec<u8> {
        let numbers = shares.iter().map(|share| share.disk.number);
        BTreeSet::from_iter(numbers).into_iter().collect()
    }

    fn join(shares: &[Self]) -> Option<Parcel> {
        let Self {
            disk, header, name, ..
        } = shares.first()?;
        let (count, needed) = (usize::from(disk.count), usize::from(disk.needed));
        let mut parts = vec![None; count];
        for share in shares {
            parts[usize::from(share.disk.number) - 1] = Some(share.part.clone());
        }
        if parts[..needed].contains(&None) {
            let code = ReedSolomon::new(needed, count - needed).ok()?;
            code.reconstruct_data(&mut parts).ok()?;
        }
        let mut body = name.clone();
        body.extend(parts.into_iter().take(needed).flatten().flatten());
        body.truncate(header.body_length);
        Some(Parcel {
            header: *header,
            body,
        })
    }

    pub fn goes_with(&self, other: &Self) -> bool {
        let set = |share: &Self| {
            (
                share.digest,
                share.header,
                share.disk.count,
                share.disk.needed,
            )
        };
        set(self) == set(other) && self.name == other.name
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let numbers = [self.disk.number, self.disk.count, self.disk.needed];
        let digest = self.digest.map_or(Vec::new(), |digest| {
            [&[DIGEST_FOLLOWS], &digest[..]].concat()
        });
        let mut bytes = [
            &digest[..],
            &numbers,
            &self.header.to_bytes(),
            &self.name,
            &self.part,
        ]
        .concat();
        bytes.extend(Crc32::of(&bytes).0.to_le_bytes());
        bytes
    }

    /// `None` unless the bytes are a whole share whose CRC32 holds.
    pub fn parse(bytes: &[u8]) -> Result<Option<Self>> {
        let Some((digest, rest)) = checked(bytes).and_then(split_digest) else {
            return Ok(None);
        };
        let Some((&[number, count, needed], rest)) = rest.split_first_chunk() else {
            return Ok(None);
        };
        let (header, rest) = rest.split_at(HEADER.min(rest.len()));
        let Parsed::Sound(header) = Header::parse(header)? else {
            return Ok(None);
        };
        let Some((name, part)) = rest.split_at_checked(header.name_length.into()) else {
            return Ok(None);
        };
        let possible = usize::from(count) <= MAX_DISKS
            && [number, needed].iter().all(|n| (1..=count).contains(n))
            && part.len() == (header.body_length - name.len()).div_ceil(needed.into());
        Ok(possible.then(|| Self {
            disk: Disk {
                number,
                count,
                needed,
            },
            header,
            name: name.to_vec(),
            digest,
            part: part.to_vec(),
        }))
    }
}

fn split_digest(bytes: &[u8]) -> Option<(Option<FileDigest>, &[u8])> {
    let [DIGEST_FOLLOWS, rest @ ..] = bytes else {
        return Some((None, bytes));
    };
    let (&digest, rest) = rest.split_first_chunk()?;
    Some((Some(digest), rest))
}

/// The bytes before a CRC32 of them that holds.
fn checked(bytes: &[u8]) -> Option<&[u8]> {
    let (bytes, check) = bytes.split_last_chunk()?;
    (Crc32::of(bytes).0.to_le_bytes() == *check).then_some(bytes)
}

impl fmt::Debug for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.disk.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Payload;
    use crate::parcel::Compression;

    fn parcel(bytes: Vec<u8>) -> (Payload, Parcel) {
        let payload = Payload::new("GAME.EXE", bytes).unwrap();
        let parcel = Parcel::pack(&payload, Compression::Lzma2, usize::MAX).unwrap();
        (payload, parcel)
    }

    fn split(bytes: &[u8], needed: usize, spare: usize) -> Vec<Share> {
        let (payload, parcel) = parcel(bytes.into());
        Share::split(&payload, &parcel, needed, spare)
    }

    /// Two versions of a file, in three parts and a spare. Each part ends in its own CRC32.
    fn versions() -> [Vec<Share>; 2] {
        [1, 2].map(|version| {
            let (mut random, mut file) = (fastrand::Rng::with_seed(version), Vec::new());
            for _ in 0..3 {
                let part = Vec::from_iter((0..100).map(|_| random.u8(..)));
                file.extend(&part);
                file.extend(Crc32::of(&part).0.to_le_bytes());
            }
            split(&file, 3, 1)
        })
    }

    #[test]
    fn versions_with_one_checksum_are_two_sets() {
        let [old, new] = versions();
        assert_eq!(old[0].header, new[0].header);
        assert!(old[0].goes_with(&old[2]) && !old[0].goes_with(&new[2]));
        let forged = Share {
            digest: old[0].digest,
            ..new[2].clone()
        };
        let opened = Share::open(&[old[0].clone(), old[1].clone(), forged]);
        assert!(matches!(opened, Err(Error::UnsoundSet)));
    }

    #[test]
    fn without_a_digest_any_disk_beyond_those_needed_gives_a_mixture_away() {
        let mut versions = versions();
        for share in versions.iter_mut().flatten() {
            share.digest = None;
        }
        let [old, new] = &versions;
        assert!(Share::open(old).is_ok());
        for extra in [&old[3], &new[3], &new[0], &old[2]] {
            let mixture = [&old[0], &old[1], &new[2], extra].map(Share::clone);
            assert!(matches!(Share::open(&mixture), Err(Error::MixedSet)));
        }
    }

    #[test]
    fn any_needed_shares_give_the_file_and_fewer_give_nothing() {
        let mut random = fastrand::Rng::with_seed(17);
        for _ in 0..150 {
            let count = random.usize(1..=MAX_DISKS);
            let needed = random.usize(1..=count);
            let (payload, parcel) =
                parcel((0..random.usize(1..900)).map(|_| random.u8(..9)).collect());
            let through_bytes = |share: &Share| Share::parse(&share.to_bytes()).unwrap().unwrap();
            let mut shares = Vec::from_iter(
                Share::split(&payload, &parcel, needed, count - needed)
                    .iter()
                    .map(through_bytes),
            );
            random.shuffle(&mut shares);
            assert_eq!(
                Share::join(&shares[..needed]).unwrap().unpack(),
                Some(payload)
            );
            assert!(Share::join(&shares[..needed - 1]).is_none());
        }
    }

    #[test]
    fn any_flipped_bit_is_noticed() {
        let bytes = split(b"a short game", 2, 1)[2].to_bytes();
        for bit in 0..8 * bytes.len() {
            let mut bytes = bytes.clone();
            bytes[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(Share::parse(&bytes).unwrap(), None);
        }
    }

    #[test]
    fn impossible_numbers_are_refused() {
        let share = split(b"a short game", 2, 1).remove(0);
        for (number, count, needed) in [
            (0, 3, 2),
            (4, 3, 2),
            (1, 33, 2),
            (1, 3, 0),
            (1, 1, 2),
            (1, 3, 3),
        ] {
            let disk = Disk {
                number,
                count,
                needed,
            };
            let bytes = Share {
                disk,
                ..share.clone()
            }
            .to_bytes();
            assert_eq!(Share::parse(&bytes).unwrap(), None, "{disk:?}");
        }
    }

    /// The format's page promises this, so a new release of the library must not change it.
    #[test]
    fn a_spare_continues_the_polynomial_through_the_parts() {
        let spares = split(&[0x00, 0x80], 2, 2).split_off(2);
        // The line through (0, 0) and (1, 0x80), modulo 0x11D.
        assert_eq!([spares[0].part[0], spares[1].part[0]], [0x1D, 0x9D]);
    }
}
