//! Learning from the tiles how a copy was turned and where its field starts, and reading its header.

use super::plane::Axis;
use super::tile::{self, Fields, Reserved, TILE};
use super::view::Corner;
use crate::correction::sign;
use crate::picture::filter::dot;

/// A field, found and named.
pub struct Field<H> {
    pub header: H,
    /// Whether its rows run down the copy.
    pub transposed: bool,
    /// Its own two axes, in the pixels of the copy once that is transposed back.
    pub axes: [Axis; 2],
}

/// What the tiles in a corner say, to whichever layout knows the header.
pub struct Tiles {
    pub fields: Fields,
    corner: Corner,
    pose: Pose,
}

/// One of the eight turns and mirrors, with the place in a tile of the first cell seen after it.
#[derive(Clone, Copy)]
struct Pose {
    transposed: bool,
    mirrored: [bool; 2],
    shift: [usize; 2],
}

/// For each cell of a tile, the leanings of its slopes summed over all the tiles.
struct Fold(Vec<[f32; 2]>);

impl Fold {
    /// The leaning of the slope across a cell, as the picture was written.
    fn get(&self, pose: Pose, cell: [usize; 2]) -> f32 {
        let [x, y] = [0, 1].map(|axis| {
            let place = (cell[axis] + TILE - pose.shift[axis]) % TILE;
            if pose.mirrored[axis] {
                TILE - 1 - place
            } else {
                place
            }
        });
        let leaning = if pose.transposed {
            self.0[x * TILE + y][1]
        } else {
            self.0[y * TILE + x][0]
        };
        leaning * sign(pose.mirrored[0])
    }

    /// The pose in which the pilots agree best.
    fn best_pose(&self) -> Pose {
        let pilot = |x, y| match tile::reserved(x, y) {
            Some(Reserved::Pilot(bit)) => sign(bit),
            _ => 0.0,
        };
        // Each row twice over, so that a shift is a slice.
        let pilots: Vec<(usize, [f32; 2 * TILE])> = (0..TILE)
            .filter(|&y| (0..TILE).any(|x| pilot(x, y) != 0.0))
            .map(|y| (y, std::array::from_fn(|x| pilot(x, y))))
            .collect();
        let pilots = &pilots;
        let poses = (0..8).flat_map(|turn| {
            let pose = Pose {
                transposed: turn & 4 != 0,
                mirrored: [turn & 1 != 0, turn & 2 != 0],
                shift: [0; 2],
            };
            let seen: [[f32; TILE]; TILE] =
                std::array::from_fn(|y| std::array::from_fn(|x| self.get(pose, [x, y])));
            (0..TILE * TILE).map(move |shift| {
                let shift = [shift % TILE, shift / TILE];
                let scores = pilots.iter().map(|(y, pilots)| {
                    dot(
                        &seen[(y + TILE - shift[1]) % TILE],
                        &pilots[shift[0]..][..TILE],
                    )
                });
                (scores.sum::<f32>(), Pose { shift, ..pose })
            })
        });
        poses
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .expect("there are poses")
            .1
    }
}

impl Tiles {
    /// `slopes` has two leanings for each of the corner's cells, row by row: across and down. Tiles
    /// are written in the first, and a quarter turn makes it the second.
    pub fn read(corner: &Corner, slopes: impl Iterator<Item = [f32; 2]>) -> Option<Self> {
        let mut fold = Fold(vec![[0.0; 2]; TILE * TILE]);
        let columns = corner.axes[0].cells;
        for (cell, [across, down]) in slopes.enumerate() {
            let sums = &mut fold.0[cell / columns % TILE * TILE + cell % columns % TILE];
            *sums = [sums[0] + across, sums[1] + down];
        }
        let pose = fold.best_pose();
        let mut leanings = [0.0; tile::HEADER_BITS];
        for [x, y] in (0..TILE * TILE).map(|cell| [cell % TILE, cell / TILE]) {
            if let Some(Reserved::Header(place, inverted)) = tile::reserved(x, y) {
                leanings[place] = fold.get(pose, [x, y]) * sign(inverted);
            }
        }
        Some(Self {
            fields: tile::decode(&leanings)?,
            corner: *corner,
            pose,
        })
    }

    /// The whole field, which `header` says has so many columns and rows.
    pub fn field<H>(&self, header: H, cells: [usize; 2]) -> Field<H> {
        Field {
            header,
            transposed: self.pose.transposed,
            axes: [0, 1].map(|axis| whole_axis(&self.corner, self.pose, axis, cells[axis])),
        }
    }
}

/// An axis of the field. The corner says where it starts, and the tiles set that right to the cell.
fn whole_axis(corner: &Corner, pose: Pose, axis: usize, cells: usize) -> Axis {
    let in_copy = axis ^ usize::from(pose.transposed);
    let (seen, mirrored) = (corner.axes[in_copy], pose.mirrored[axis]);
    let edge = if corner.at_end[in_copy] {
        seen.cells as f64
    } else {
        0.0
    };
    let way = if mirrored { -1.0 } else { 1.0 };
    let rough = if corner.at_end[in_copy] == mirrored {
        edge
    } else {
        edge - way * cells as f64
    };
    let a_tile = -way * pose.shift[axis] as f64;
    let start = a_tile + ((rough - a_tile) / TILE as f64).round() * TILE as f64;
    Axis {
        origin: seen.at(start),
        pitch: way * seen.pitch,
        cells,
    }
}
