//! Which parts of a frame have been drawn on, so that only those need copying.

use super::area::{Area, HEIGHT, WIDTH};

pub const TILE_WIDTH: usize = 16;
pub const TILE_HEIGHT: usize = 8;

const BANDS: usize = HEIGHT as usize / TILE_HEIGHT;
const WHOLE_BAND: u32 = (1 << (WIDTH as usize / TILE_WIDTH)) - 1;

/// A set of tiles: a word for each band of the screen, with bit 0 at the left.
#[derive(Clone, Debug)]
pub struct Tiles([u32; BANDS]);

impl Tiles {
    pub const fn all() -> Self {
        Self([WHOLE_BAND; BANDS])
    }

    /// Adds the tiles that `area` touches.
    pub fn mark(&mut self, area: &Area) {
        let ((left, top), (right, bottom)) = (area.corner(), area.far_corner());
        let (column, band) = (|x| x as usize / TILE_WIDTH, |y| y as usize / TILE_HEIGHT);
        let tiles = (2 << column(right)) - (1 << column(left));
        for band in &mut self.0[band(top)..band(bottom) + 1] {
            *band |= tiles;
        }
    }

    /// Adds the tiles of `other`.
    pub fn add(&mut self, other: &Self) {
        for band in 0..BANDS {
            self.0[band] |= other.0[band];
        }
    }

    pub fn clear(&mut self) {
        self.0 = [0; BANDS];
    }

    /// Gives each run of neighbours in a band, from the top of the screen down,
    /// as the index of its first pixel and its width in pixels.
    #[inline(always)]
    pub fn for_each_run(&self, mut visit: impl FnMut(usize, usize)) {
        let mut band_start = 0;
        for &(mut tiles) in &self.0 {
            while tiles != 0 {
                // Adding its lowest bit carries through a run, to the bit just past it.
                let carried = tiles + (tiles & tiles.wrapping_neg());
                let [first, end] = [tiles, carried].map(|bits| bits.trailing_zeros() as usize);
                visit(band_start + first * TILE_WIDTH, (end - first) * TILE_WIDTH);
                tiles &= carried;
            }
            band_start += TILE_HEIGHT * WIDTH as usize;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn runs(tiles: &Tiles) -> Vec<(usize, usize)> {
        let mut runs = Vec::new();
        tiles.for_each_run(|start, width| runs.push((start, width)));
        runs
    }

    #[test]
    fn runs_cover_what_was_marked_and_no_other_tile() {
        let mut tiles = Tiles::all();
        let bands: Vec<_> = (0..25).map(|band| (band * 2560, 320)).collect();
        assert_eq!(runs(&tiles), bands);
        tiles.clear();
        for (corner, size) in [((15, 7), (2, 2)), ((48, 0), (16, 8)), ((319, 199), (9, 9))] {
            tiles.mark(&Area::visible(corner, size).unwrap());
        }
        assert_eq!(runs(&tiles), [(0, 32), (48, 16), (2560, 32), (61_744, 16)]);
    }
}
