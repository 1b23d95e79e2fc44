//! Fitting a palette to a cover, whose colours may also have to spell bits by their labels.
//!
//! Colour space is cut into cells of 4x4x4, and each palette colour is the centre of a cell of its
//! own: converters then neither merge two of them nor nudge one into another label. An ordinary
//! quantiser would give a flat area one colour, which can spell nothing, so here a common colour
//! gets several entries in the palette, filled by its neighbours.

use std::cmp::Reverse;

use crate::picture::Rgb;

/// A place in the 64x64x64 grid.
pub type Cell = [u8; 3];
pub const CELLS: usize = 1 << 18;

/// Centres of clusters are kept in these fractions of a cell.
const FINE: i32 = 16;
/// The squared error, in those fractions, that a pixel is taken to pay for each label it may need.
const STAND_IN_ERROR: u64 = 96;
const MOST_ENTRIES: usize = 16;
const REFINEMENTS: usize = 7;
/// A colour this far off shows as a speck.
const FAR: i32 = 10 * FINE;
/// A nudge costs a photograph some quality, so the class that is lacking must also be this many
/// times as far as the colour's own, in squared distance.
const LOPSIDED: i32 = 8;
/// How many nearby clusters a colour may move to in one refinement.
const NEIGHBOURS: usize = 12;

pub fn cell_of(colour: Rgb) -> Cell {
    colour.map(|channel| channel >> 2)
}

pub fn centre(cell: Cell) -> Rgb {
    cell.map(|place| 4 * place + 2)
}

pub fn is_centre(colour: Rgb) -> bool {
    centre(cell_of(colour)) == colour
}

pub fn number(cell: Cell) -> usize {
    cell.into_iter()
        .fold(0, |number, place| number << 6 | usize::from(place))
}

/// A cell, and how many of the cover's pixels lie in it.
#[derive(Clone, Copy)]
pub struct Bin {
    pub cell: Cell,
    pixels: u32,
}

pub fn histogram<'a>(colours: impl IntoIterator<Item = &'a Rgb>) -> Vec<Bin> {
    let mut counts = vec![0u32; CELLS];
    colours
        .into_iter()
        .for_each(|&colour| counts[number(cell_of(colour))] += 1);
    let used = counts
        .into_iter()
        .enumerate()
        .filter(|&(_, pixels)| pixels > 0);
    used.map(|(number, pixels)| Bin {
        cell: [12, 6, 0].map(|shift| (number >> shift & 63) as u8),
        pixels,
    })
    .collect()
}

/// Up to `size` colours, among which the low `depth` bits of the label take every value.
pub fn fit(histogram: &[Bin], depth: usize, label: fn(Rgb) -> u8, size: usize) -> Vec<Rgb> {
    let classes = 1 << depth;
    let class = |cell| usize::from(label(centre(cell))) % classes;
    let mut clusters = divide(histogram, classes, size);
    for _ in 0..REFINEMENTS {
        refine(&mut clusters);
    }
    clusters.sort_by_key(|cluster| Reverse((cluster.entries, cluster.pixels)));
    // These entries are what guarantees that any payload can be spelt.
    clusters[0].entries = clusters[0].entries.max(classes);
    let mut cells = place_entries(&clusters, classes, class);
    if (1..=2).contains(&depth) {
        mingle(&mut cells, classes, class);
    }
    cells.into_iter().map(centre).collect()
}

/// Nudges colours into a class that their neighbourhood lacks.
///
/// The colours of a gradient can all be of one class, as greys are. A pixel that has to spell
/// another would then take it from afar, and show as a speck.
fn mingle(cells: &mut [Cell], classes: usize, class: impl Fn(Cell) -> usize) {
    for at in 0..cells.len() {
        let place = fine(cells[at]);
        let mut nearest = vec![i32::MAX; classes];
        for &other in cells.iter().filter(|&&other| other != cells[at]) {
            let least = &mut nearest[class(other)];
            *least = distance(place, fine(other)).min(*least);
        }
        let own = nearest[class(cells[at])];
        if let Some((lacking, &distance)) = nearest
            .iter()
            .enumerate()
            .max_by_key(|&(_, distance)| distance)
            && distance > FAR * FAR
            && distance / LOPSIDED > own
        {
            cells[at] = nearest_cell(place, |cell| {
                class(cell) == lacking && !cells.contains(&cell)
            });
        }
    }
}

struct Cluster {
    bins: Vec<Bin>,
    pixels: u64,
    centre: [i32; 3],
    /// The sum of squared distances from the centre, along each axis.
    spread: [u64; 3],
    entries: usize,
}

impl Cluster {
    /// `bins` must not be empty.
    fn new(bins: Vec<Bin>, entries: usize) -> Self {
        let total = |value: &dyn Fn(&Bin) -> u64| {
            bins.iter()
                .map(|bin| u64::from(bin.pixels) * value(bin))
                .sum::<u64>()
        };
        let pixels = total(&|_| 1);
        let centre = [0, 1, 2]
            .map(|axis| ((total(&|bin| fine(bin.cell)[axis] as u64) + pixels / 2) / pixels) as i32);
        let spread =
            [0, 1, 2].map(|axis| total(&|bin| (fine(bin.cell)[axis] - centre[axis]).pow(2) as u64));
        Self {
            bins,
            pixels,
            centre,
            spread,
            entries,
        }
    }

    /// Roughly the error that one more entry would save: the cluster's own, and that of the
    /// stand-ins which its pixels must take to spell their bits.
    fn need(&self, classes: usize) -> u64 {
        let stand_ins =
            self.pixels * STAND_IN_ERROR * classes as u64 / (self.entries * self.entries) as u64;
        match self.entries {
            MOST_ENTRIES => 0,
            _ => 1 + self.spread.into_iter().max().unwrap_or(0) + stand_ins,
        }
    }

    /// Cuts across the widest axis, unless all the pixels lie in one cell.
    fn split(&self) -> Option<[Self; 2]> {
        let axis = (0..3).max_by_key(|&axis| self.spread[axis])?;
        let cut = |goes_low: &dyn Fn(i32) -> bool| {
            let (low, high): (Vec<Bin>, Vec<Bin>) = self
                .bins
                .iter()
                .partition(|bin| goes_low(fine(bin.cell)[axis]));
            (!low.is_empty() && !high.is_empty())
                .then(|| [low, high].map(|bins| Self::new(bins, 1)))
        };
        cut(&|place| place <= self.centre[axis]).or_else(|| cut(&|place| place < self.centre[axis]))
    }
}

fn fine(cell: Cell) -> [i32; 3] {
    cell.map(|place| i32::from(place) * FINE)
}

fn distance(a: [i32; 3], b: [i32; 3]) -> i32 {
    (0..3).map(|axis| (a[axis] - b[axis]).pow(2)).sum()
}

/// Hands out the entries one at a time, each to the neediest cluster, but keeps back enough for one
/// cluster to have `classes` of them.
fn divide(histogram: &[Bin], classes: usize, size: usize) -> Vec<Cluster> {
    let mut clusters = vec![Cluster::new(histogram.to_vec(), 1)];
    for given in 1..size {
        let most = clusters
            .iter()
            .map(|cluster| cluster.entries)
            .max()
            .unwrap_or(0);
        let needs = clusters
            .iter_mut()
            .map(|cluster| (cluster.need(classes), cluster));
        let Some((1.., neediest)) = needs.max_by_key(|&(need, _)| need) else {
            break;
        };
        if given + classes.saturating_sub(most) >= size {
            break;
        }
        match neediest.split() {
            Some([low, high]) => {
                *neediest = low;
                clusters.push(high);
            }
            None => neediest.entries += 1,
        }
    }
    clusters
}

/// One round of k-means.
fn refine(clusters: &mut [Cluster]) {
    let mut members = vec![Vec::new(); clusters.len()];
    for cluster in &*clusters {
        let mut near: Vec<_> = clusters
            .iter()
            .enumerate()
            .map(|(index, other)| (distance(cluster.centre, other.centre), index))
            .collect();
        if near.len() > NEIGHBOURS {
            near.select_nth_unstable(NEIGHBOURS);
            near.truncate(NEIGHBOURS);
        }
        let near: Vec<_> = near
            .into_iter()
            .map(|(_, index)| (clusters[index].centre, index))
            .collect();
        for &bin in &cluster.bins {
            let keys = near
                .iter()
                .map(|&(centre, index)| distance(fine(bin.cell), centre) << 8 | index as i32);
            members[keys.min().unwrap_or(0) as usize % 256].push(bin);
        }
    }
    for (cluster, bins) in clusters.iter_mut().zip(members) {
        if bins.is_empty() {
            cluster.bins.clear();
        } else {
            *cluster = Cluster::new(bins, cluster.entries);
        }
    }
}

/// Gives every entry the nearest free cell, and a cluster's entries different labels while they can.
fn place_entries(clusters: &[Cluster], classes: usize, class: impl Fn(Cell) -> usize) -> Vec<Cell> {
    let mut taken = vec![false; CELLS];
    let mut labels_seen = vec![0u16; clusters.len()];
    let mut palette = Vec::new();
    let class = |cell| 1 << class(cell);
    // In rounds, so that no cluster's spare entry takes the cell of another's first.
    for round in 0..MOST_ENTRIES {
        for (cluster, seen) in clusters
            .iter()
            .zip(&mut labels_seen)
            .filter(|(cluster, _)| round < cluster.entries)
        {
            let cell = nearest_cell(cluster.centre, |cell| {
                !taken[number(cell)] && (round >= classes || *seen & class(cell) == 0)
            });
            taken[number(cell)] = true;
            *seen |= class(cell);
            palette.push(cell);
        }
    }
    palette
}

fn nearest_cell(to: [i32; 3], suits: impl Fn(Cell) -> bool) -> Cell {
    let within = |reach: i32| {
        let [reds, greens, blues] = to
            .map(|place| (place + FINE / 2) / FINE)
            .map(|place| (place - reach).max(0) as u8..=(place + reach).min(63) as u8);
        let pairs = reds.flat_map(|red| greens.clone().map(move |green| (red, green)));
        let cells =
            pairs.flat_map(|(red, green)| blues.clone().map(move |blue| [red, green, blue]));
        cells
            .filter(|&cell| suits(cell))
            .min_by_key(|&cell| distance(fine(cell), to))
    };
    (1..64)
        .find_map(within)
        .expect("256 colours cannot use up a label's cells")
}
