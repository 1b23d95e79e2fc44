//! How far to believe each slot of a copy.
//!
//! Harm is uneven: finer slots suffer more, so do cells on hard edges, and paint leaves nothing. The
//! copy itself shows how much, by how well slots of each kind and in each place fit the lattice.

use super::grain::{SLOTS, Slots};
use super::lattice::{Calm, power};
use crate::picture::filter::dot;

/// Cells are graded by their contrast, from bare paint to the hardest edges.
const GRADES: usize = 12;
/// The cells on each side of one that count as its neighbourhood.
const NEARBY: usize = 2;

/// The evidence at which a neighbourhood is believed as much as the whole picture.
const PRIOR: f32 = 3.0;

fn grade(cell: &Slots) -> usize {
    ((power(cell) * 256.0) as u32 + 1)
        .ilog2()
        .min(GRADES as u32 - 1) as usize
}

/// The leaning of every slot, from the cells' values.
pub fn leanings(cells: &[Slots], columns: usize) -> Vec<Slots> {
    let grades: Vec<usize> = cells.iter().map(grade).collect();
    let calm = Calm::of(cells);
    let fits: Vec<Slots> = cells.iter().map(|cell| calm.restore(cell).fits()).collect();
    let usual = usual_fits(&fits, &grades);

    // Each neighbourhood's fit as a multiple of the usual, drawn towards 1 while evidence is thin.
    let evidence: Vec<[f32; 2]> = fits
        .iter()
        .zip(&grades)
        .map(|(fits, &grade)| [dot(fits, &usual[grade]), dot(&usual[grade], &usual[grade])])
        .collect();
    let nearby = sums_nearby(&sums_nearby(&evidence, 1), columns);
    let weighed =
        cells
            .iter()
            .zip(&grades)
            .zip(nearby)
            .map(|((cell, &grade), [seen, expected])| {
                let multiple = (seen + PRIOR) / (expected + PRIOR);
                let leanings = calm.restore(cell).leanings();
                // Calm cells still say something when noise has drowned their fit.
                let floor = 0.002 + 0.03 / (1.0 + (power(cell) / 0.08).powi(2));
                std::array::from_fn(|slot| {
                    let fit = (usual[grade][slot] * multiple).max(0.0) + floor;
                    leanings[slot] * (fit.sqrt() + fit)
                })
            });
    weighed.collect()
}

/// The mean fit of each slot in cells of each grade.
fn usual_fits(fits: &[Slots], grades: &[usize]) -> [Slots; GRADES] {
    /// A grade with fewer cells than this leans on the mean of its slots.
    const FEW: f32 = 300.0;
    let mut sums = [([0.0; SLOTS], 0.0); GRADES];
    for (fits, &grade) in fits.iter().zip(grades) {
        let (sums, count) = &mut sums[grade];
        sums.iter_mut().zip(fits).for_each(|(sum, fit)| *sum += fit);
        *count += 1.0;
    }
    sums.map(|(sums, count)| {
        let mean = sums.iter().sum::<f32>() / SLOTS as f32 / (count + 10.0);
        sums.map(|sum| ((sum + FEW * mean) / (count + FEW)).max(0.0))
    })
}

/// For each place, the sum of those up to [`NEARBY`] strides away.
fn sums_nearby(values: &[[f32; 2]], stride: usize) -> Vec<[f32; 2]> {
    let sum_at = |place: usize| {
        let places =
            (0..=2 * NEARBY).filter_map(|n| (place + n * stride).checked_sub(NEARBY * stride));
        places
            .filter_map(|place| values.get(place))
            .fold([0.0; 2], |[a, b], [c, d]| [a + c, b + d])
    };
    (0..values.len()).map(sum_at).collect()
}
