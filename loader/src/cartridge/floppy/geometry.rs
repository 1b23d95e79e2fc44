//! Where the parts of a FAT12 disk lie in its image.

use std::ops::Range;

pub const SECTOR: usize = 512;
/// The length of one entry in a folder.
pub const SLOT: usize = 32;
/// Clusters are numbered from here.
pub const FIRST_CLUSTER: usize = 2;

/// What a boot sector says of its disk.
#[derive(Clone, Copy)]
pub struct Geometry {
    sectors: usize,
    sectors_per_cluster: usize,
    fats: usize,
    sectors_per_fat: usize,
    root_slots: usize,
}

/// The formats that DOS knows by their media byte: that byte, the size in KiB, the sectors in a
/// cluster and in a FAT, and the entries in the root.
const STANDARD: [(u8, usize, usize, usize, usize); 8] = [
    (0xFE, 160, 1, 1, 64),
    (0xFC, 180, 1, 2, 64),
    (0xFF, 320, 2, 1, 112),
    (0xFD, 360, 2, 2, 112),
    (0xF9, 720, 2, 3, 112),
    (0xF9, 1200, 1, 7, 224),
    (0xF0, 1440, 1, 9, 224),
    (0xF0, 2880, 2, 9, 240),
];

impl Geometry {
    /// `None` if the image is not of a floppy.
    pub fn of(image: &[u8]) -> Option<Self> {
        Self::stated(image).or_else(|| Self::standard(image))
    }

    fn stated(image: &[u8]) -> Option<Self> {
        let word = |at: usize| usize::from(u16::from_le_bytes([image[at], image[at + 1]]));
        // 512-byte sectors, a few to a cluster; one boot sector; one or two FATs; a floppy's media byte.
        let is_floppy = image.len() > 2 * SECTOR
            && matches!(image[11..17], [0, 2, 1 | 2 | 4 | 8, 1, 0, 1 | 2])
            && matches!(image[21..24], [0xF0..=0xFF, 1..=12, 0]);
        is_floppy.then(|| Self {
            sectors: word(19),
            sectors_per_cluster: image[13].into(),
            fats: image[16].into(),
            sectors_per_fat: word(22),
            root_slots: word(17),
        })
    }

    /// DOS 1 wrote no description, and many a game's own boot sector has code in its place.
    fn standard(image: &[u8]) -> Option<Self> {
        let fat = image.get(SECTOR..SECTOR + 3)?;
        let (_, size, sectors_per_cluster, sectors_per_fat, root_slots) = (STANDARD.into_iter())
            .find(|&(media, size, ..)| image.len() == size << 10 && fat == [media, 0xFF, 0xFF])?;
        Some(Self {
            sectors: 2 * size,
            sectors_per_cluster,
            fats: 2,
            sectors_per_fat,
            root_slots,
        })
    }

    /// Whether the FAT has room for every cluster, and the root ends with a sector.
    pub fn adds_up(self) -> bool {
        let clusters = self.clusters();
        (self.root_slots * SLOT).is_multiple_of(SECTOR)
            && !clusters.is_empty()
            && self.fat_length() <= self.sectors_per_fat * SECTOR
    }

    /// Where each copy of the FAT starts.
    pub fn fats(self) -> impl Iterator<Item = usize> {
        (0..self.fats).map(move |copy| (1 + copy * self.sectors_per_fat) * SECTOR)
    }

    /// How many bytes of a FAT are in use, at twelve bits to a cluster.
    pub fn fat_length(self) -> usize {
        (3 * self.clusters().end).div_ceil(2)
    }

    pub fn root(self) -> Range<usize> {
        let start = (1 + self.fats * self.sectors_per_fat) * SECTOR;
        start..start + self.root_slots * SLOT
    }

    /// The numbers of the disk's clusters.
    pub fn clusters(self) -> Range<usize> {
        let bytes = (self.sectors * SECTOR).saturating_sub(self.root().end);
        FIRST_CLUSTER..FIRST_CLUSTER + bytes / self.cluster_length()
    }

    pub fn cluster_length(self) -> usize {
        self.sectors_per_cluster * SECTOR
    }

    pub fn cluster(self, number: usize) -> Range<usize> {
        let start = self.root().end + (number - FIRST_CLUSTER) * self.cluster_length();
        start..start + self.cluster_length()
    }
}
