//! The table that chains a disk's clusters into files.

use std::ops::Range;

const FREE: usize = 0;
const BAD: usize = 0xFF7;
/// This and any larger number ends a chain.
const LAST: usize = 0xFF8;

/// A FAT12, and which of its clusters have been found to belong to something.
pub struct Fat {
    bytes: Vec<u8>,
    clusters: Range<usize>,
    owned: Vec<bool>,
}

impl Fat {
    pub fn new(bytes: &[u8], clusters: Range<usize>) -> Self {
        Self {
            bytes: bytes.to_vec(),
            owned: vec![false; clusters.end],
            clusters,
        }
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The two bytes that hold a cluster's twelve bits, and how far up those lie.
    fn word(&self, cluster: usize) -> (usize, u16, usize) {
        let at = 3 * cluster / 2;
        let word = u16::from_le_bytes([self.bytes[at], self.bytes[at + 1]]);
        (at, word, cluster % 2 * 4)
    }

    fn next(&self, cluster: usize) -> usize {
        let (_, word, shift) = self.word(cluster);
        usize::from(word >> shift & 0xFFF)
    }

    pub fn free(&mut self, cluster: usize) {
        let (at, word, shift) = self.word(cluster);
        self.bytes[at..at + 2].copy_from_slice(&(word & !(0xFFF << shift)).to_le_bytes());
    }

    /// The chain that starts at `first`, or what is wrong with it. No cluster is given out twice.
    pub fn claim(&mut self, first: usize) -> Result<Vec<usize>, &'static str> {
        let (mut chain, mut cluster) = (Vec::new(), first);
        while chain.is_empty() || cluster < LAST {
            if !self.clusters.contains(&cluster) {
                return Err("has a broken chain of clusters");
            } else if std::mem::replace(&mut self.owned[cluster], true) {
                return Err("has a chain of clusters that loops, or runs into another");
            }
            chain.push(cluster);
            cluster = self.next(cluster);
        }
        Ok(chain)
    }

    /// How many clusters are in use and have not been claimed: what is left of files that lost their names.
    pub fn lost(&self) -> usize {
        let unclaimed = self.clusters.clone().filter(|&it| !self.owned[it]);
        (unclaimed.filter(|&it| !matches!(self.next(it), FREE | BAD))).count()
    }
}
