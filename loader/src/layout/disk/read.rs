//! Reading the disk at a corner, step by step.

use super::code::Tally;
use super::cosine::{SLOPE, WAVES};
use super::density::Carrier;
use super::field::{DiskField, Place, SIDES, known};
use super::header::DiskHeader;
use super::lens::Lens;
use super::raster::{self, Raster};
use super::trust::WaveTrust;
use crate::Result;
use crate::draw::floppy::Shape;
use crate::frame::{Axis, Corner, Plane, Tiles, tile};
use crate::layout::{Attempt, Contents, Found, Layout, Manifest, Rect};
use crate::parcel::Share;

/// A steeper slope than this is the label's, and counts for no more.
const STEEPEST: f32 = 12.0;

/// `None` if there is no header of this layout at `corner`.
pub fn read_at(plane: &Plane, corner: &Corner) -> Result<Option<Attempt>> {
    if corner.axes.iter().any(|axis| axis.cells > SIDES.end() + 4) {
        return Ok(None);
    }
    let slopes = raster::slopes(plane, corner.axes).into_iter();
    let slopes = slopes.map(|slopes| slopes.map(|slope| slope.clamp(-STEEPEST, STEEPEST)));
    let Some(tiles) = Tiles::read(corner, slopes) else {
        return Ok(None);
    };
    let Some(header) = DiskHeader::parse(tiles.fields)? else {
        return Ok(None);
    };
    let placed = tiles.field(header, [header.cells; 2]);
    let ([x, y], transposed) = (placed.axes, placed.transposed);
    let raster = if transposed {
        Raster::of(&plane.transposed(), placed.axes)
    } else {
        Raster::of(plane, placed.axes)
    };
    let found = share(&raster, header)?.map(|(share, used)| Found {
        manifest: Manifest {
            art: Some(label(plane, placed.axes, transposed)),
            correction_used: Some(used),
            disk: Some(share.disk),
            ..Manifest::of(Layout::Disk, header.version, share.header)
        },
        contents: Contents::Share(share),
    });
    Ok(Some(Attempt {
        axes: if transposed { [y, x] } else { [x, y] },
        least_pitch: header.density().least_pitch,
        found,
    }))
}

/// The disk's share, and the per cent of the correction that it used up.
fn share(raster: &Raster, header: DiskHeader) -> Result<Option<(Share, u8)>> {
    let (field, carriers) = (DiskField::new(header.cells), header.density().carriers());
    let through =
        |lens: &Lens, pilots: &[Place]| tally(raster, lens, &field, pilots, header).recover();
    let plain = Lens::plain();
    let pilots = intact_pilots(raster, &field, &carriers);
    let quick = raster.is_exact.then(|| through(&plain, &pilots)).flatten();
    let Some((message, used)) =
        quick.or_else(|| through(&Lens::learnt(raster, &pilots, &carriers), &pilots))
    else {
        return Ok(None);
    };
    Ok(Share::parse(&message)?.map(|share| (share, used)))
}

/// The pilots that are not cut off or covered: those that are at least a little like themselves.
fn intact_pilots(raster: &Raster, field: &DiskField, carriers: &[Carrier]) -> Vec<Place> {
    let (mut pilots, mut intact) = (field.pilots.iter(), Vec::new());
    Lens::plain().measure(raster, &field.pilots, |heights| {
        let pilot = *pilots.next().expect("each is measured once");
        let written = |carrier: &Carrier| carrier.heights[known(pilot, carrier)];
        let likeness: f32 = carriers
            .iter()
            .map(|carrier| written(carrier) * heights[carrier.wave])
            .sum();
        let own: f32 = carriers
            .iter()
            .map(|carrier| written(carrier).powi(2))
            .sum();
        if likeness > 0.15 * own && likeness > 0.4 * (own * energy(heights, carriers)).sqrt() {
            intact.push(pilot);
        }
    });
    intact
}

fn energy(heights: &[f32; WAVES], carriers: &[Carrier]) -> f32 {
    carriers
        .iter()
        .map(|carrier| heights[carrier.wave] * heights[carrier.wave])
        .sum()
}

fn tally(
    raster: &Raster,
    lens: &Lens,
    field: &DiskField,
    pilots: &[Place],
    header: DiskHeader,
) -> Tally {
    let carriers = header.density().carriers();
    let mut seen = Vec::new();
    lens.measure(raster, pilots, |heights| seen.push(*heights));
    let trusts = Vec::from_iter(carriers.iter().map(|carrier| {
        let pair =
            |(&pilot, seen): (&Place, &[f32; WAVES])| (known(pilot, carrier), seen[carrier.wave]);
        WaveTrust::learn(carrier, &Vec::from_iter(pilots.iter().zip(&seen).map(pair)))
    }));
    let usual = seen
        .iter()
        .map(|heights| energy(heights, &carriers))
        .sum::<f32>()
        / seen.len() as f32;

    let count = field.data.len();
    let (mut steps, mut weights) = (vec![0; count * carriers.len()], Vec::with_capacity(count));
    lens.measure(raster, &field.data, |heights| {
        for (n, (carrier, trust)) in carriers.iter().zip(&trusts).enumerate() {
            steps[n * count + weights.len()] = trust.step(heights[carrier.wave]);
        }
        // A cell that is much smoother or rougher than the rest has been cut off or covered.
        weights.push(f32::from(
            (0.25..3.0).contains(&(energy(heights, &carriers) / usual)),
        ));
    });

    let (mut tally, mut slots) = (Tally::new(header.length), vec![0.0; count]);
    for ((carrier, trust), steps) in carriers.iter().zip(&trusts).zip(steps.chunks(count)) {
        for (bit, leanings) in trust.leanings[..carrier.bits].iter().enumerate() {
            for ((slot, &step), weight) in slots.iter_mut().zip(steps).zip(&weights) {
                *slot = leanings[usize::from(step)] * weight;
            }
            if (carrier.wave, bit) == (SLOPE, 0) {
                let cells = slots.iter_mut().zip(&field.data);
                cells
                    .filter(|&(_, &[x, y])| tile::reserved(x, y).is_some())
                    .for_each(|(slot, _)| *slot = 0.0);
            }
            tally.add(&slots);
        }
    }
    tally
}

/// Where the label lies in the plane.
fn label(plane: &Plane, axes: [Axis; 2], transposed: bool) -> Rect {
    let cells = Shape::new(axes[0].cells).label();
    let [[x, right], [y, bottom]] = [(0, plane.width), (1, plane.height)].map(|(axis, limit)| {
        let own = axis ^ usize::from(transposed);
        let [a, b] = [cells[own].start, cells[own].end]
            .map(|cell| axes[own].at(cell as f64).clamp(0.0, limit as f64).round() as u32);
        [a.min(b), a.max(b)]
    });
    Rect {
        x,
        y,
        width: right - x,
        height: bottom - y,
    }
}
