//! Reading the field at a corner, step by step.

use super::grain::{self, Pulse, Slots};
use super::header::{SturdyHeader, VERSION};
use super::lattice::Calm;
use super::{code, focus, trust};
use crate::Result;
use crate::frame::{self, Axis, CELL, Corner, Plane, Tiles};
use crate::layout::{Attempt, Contents, Found, Layout, Manifest, Rect};
use crate::parcel::Parcel;

type SturdyField = frame::Field<SturdyHeader>;

/// The slots that vary slowest across and down a cell.
const SLOPES: [usize; 2] = [0, 2];
/// The grain holds nothing that a copy of half the size cannot show.
pub const LEAST_PITCH: f64 = CELL as f64 / 2.0;

/// `None` if there is no header of this layout at `corner`.
pub fn read_at(plane: &Plane, corner: &Corner) -> Result<Option<Attempt>> {
    let Some(field) = identify(plane, corner)? else {
        return Ok(None);
    };
    Ok(Some(Attempt {
        axes: in_copy(&field),
        least_pitch: LEAST_PITCH,
        found: read(plane, &field)?,
    }))
}

fn identify(plane: &Plane, corner: &Corner) -> Result<Option<SturdyField>> {
    let tiles = focus::likely_blurs(corner.axes).find_map(|blur| {
        let pulse = Pulse::sharpened([blur, 0.0]);
        let cells = grain::measure(plane, corner.axes, &pulse, 0..corner.axes[1].cells);
        let calm = Calm::of(&cells);
        let leanings = cells.iter().map(|cell| calm.restore(cell).leanings());
        Tiles::read(corner, leanings.map(|cell| SLOPES.map(|slot| cell[slot])))
    });
    let Some(tiles) = tiles else { return Ok(None) };
    Ok(SturdyHeader::parse(tiles.fields)?.map(|header| tiles.field(header, header.cells)))
}

fn read(plane: &Plane, field: &SturdyField) -> Result<Option<Found<'static>>> {
    let upright = if field.transposed {
        &plane.transposed()
    } else {
        plane
    };
    let recover = |cells: Vec<Slots>| {
        code::recover(
            field.header,
            &trust::leanings(&cells, field.header.cells[0]),
        )
    };
    let quick = focus::cells_if_sharp(upright, field.axes).and_then(recover);
    let Some((message, used)) = quick.or_else(|| recover(focus::cells(upright, field.axes))) else {
        return Ok(None);
    };
    let Some(parcel) = Parcel::parse(&message)? else {
        return Ok(None);
    };
    Ok(Some(Found {
        manifest: Manifest {
            art: Some(art(plane, field)),
            correction_used: Some(used),
            ..Manifest::of(Layout::Sturdy, VERSION, parcel.header)
        },
        contents: Contents::Parcel(Box::new(move || parcel)),
    }))
}

/// The field's axes in the order of the copy's.
fn in_copy(field: &SturdyField) -> [Axis; 2] {
    let [x, y] = field.axes;
    if field.transposed { [y, x] } else { [x, y] }
}

fn art(plane: &Plane, field: &SturdyField) -> Rect {
    let (axes, insets) = (in_copy(field), field.header.insets());
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        let inset = insets[axis ^ usize::from(field.transposed)] as f64 * axes[axis].pitch.abs()
            / CELL as f64;
        let [low, high] = axes[axis].ends();
        let limit = [plane.width, plane.height][axis] as f64;
        [low + inset, high - inset].map(|end| end.clamp(0.0, limit).round() as u32)
    });
    Rect {
        x: left,
        y: top,
        width: right - left,
        height: bottom - top,
    }
}
