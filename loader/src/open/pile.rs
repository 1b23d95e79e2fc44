//! Gathering pictures, in any order, until they amount to a game.

use crate::parcel::Share;
use crate::{Manifest, Payload, Reading, Result, dos::name};

/// The pictures that have been read so far, sorted into one [`Set`] for each game.
///
/// ```
/// use pokets_loader::{Embed, Format, Layout, Payload, Picture, Pile, read};
///
/// let mut random = fastrand::Rng::with_seed(1);
/// let game = Payload::new("GAME.EXE", (0..50_000).map(|_| random.u8(..)).collect())?;
/// let disks = Embed::new(&game).layout(Layout::Disk).size(640).files(Format::Jpeg)?;
///
/// let mut pile = Pile::default();
/// for disk in &disks[1..] {
///     pile.add(read(&Picture::decode(&disk.bytes)?)?)?;
/// }
/// assert_eq!(pile.sets()[0].here(), [2, 3]);
/// assert_eq!(pile.sets()[0].payload()?, game);
/// # Ok::<(), pokets_loader::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Pile {
    sets: Vec<Set>,
}

/// The disks of one game that are here. A picture that holds all of its file is a set of one.
#[derive(Debug)]
pub struct Set {
    manifest: Manifest,
    name: Option<String>,
    contents: Contents,
}

#[derive(Debug)]
enum Contents {
    Whole(Payload),
    /// In the order of their numbers, and never empty.
    Shares(Vec<Share>),
}

impl Pile {
    /// Takes in a picture, and says which of the [sets](Self::sets) it belongs to. A repeat changes
    /// nothing. A picture that is damaged gives its error, and is left out.
    pub fn add(&mut self, reading: Reading) -> Result<usize> {
        let (name, contents) = match reading.share {
            Some(share) => (
                name::make_safe(&String::from_utf8_lossy(&share.name)),
                Contents::Shares(vec![share]),
            ),
            None => {
                let payload = reading.payload?;
                (payload.name().map(str::to_owned), Contents::Whole(payload))
            }
        };
        let mut sets = self.sets.iter_mut();
        let known = sets.position(|set| set.contents.absorbs(&contents));
        Ok(known.unwrap_or_else(|| {
            let manifest = reading.manifest;
            self.sets.push(Set {
                manifest,
                name,
                contents,
            });
            self.sets.len() - 1
        }))
    }

    /// The sets, in the order in which their first pictures came.
    pub fn sets(&self) -> &[Set] {
        &self.sets
    }

    /// The set that was most likely meant: one of several disks that is complete, or else the one
    /// with the most pictures, or else a whole file. Of equals it is the first.
    pub fn likeliest(&self) -> Option<usize> {
        (0..self.sets.len()).rev().max_by_key(|&n| {
            let (pictures, complete) = (self.sets[n].here().len(), self.sets[n].missing() == 0);
            (complete && pictures > 1, pictures, complete)
        })
    }
}

impl Contents {
    /// Takes in a new picture's contents, if they are of the same game.
    fn absorbs(&mut self, new: &Self) -> bool {
        match (self, new) {
            (Self::Whole(own), Self::Whole(new)) => own.bytes() == new.bytes(),
            (Self::Shares(own), Self::Shares(new)) if own[0].goes_with(&new[0]) => {
                let number = |share: &Share| share.disk.number;
                if let Err(place) = own.binary_search_by_key(&number(&new[0]), number) {
                    own.insert(place, new[0].clone());
                }
                true
            }
            _ => false,
        }
    }
}

impl Set {
    /// What its first picture claims to hold.
    pub fn manifest(&self) -> &Manifest {
        &self.manifest
    }

    /// The file's name, as [`Payload::name`] will give it.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// The numbers of the disks that are here, in order.
    pub fn here(&self) -> Vec<u8> {
        match &self.contents {
            Contents::Whole(_) => vec![1],
            Contents::Shares(shares) => shares.iter().map(|share| share.disk.number).collect(),
        }
    }

    /// How many more disks it needs. Any that are not here will do.
    pub fn missing(&self) -> usize {
        match &self.contents {
            Contents::Whole(_) => 0,
            Contents::Shares(shares) => {
                usize::from(shares[0].disk.needed).saturating_sub(shares.len())
            }
        }
    }

    /// The file, if enough disks are here and its CRC32 holds.
    pub fn payload(&self) -> Result<Payload> {
        match &self.contents {
            Contents::Whole(payload) => Ok(payload.clone()),
            Contents::Shares(shares) => Share::open(shares),
        }
    }
}
