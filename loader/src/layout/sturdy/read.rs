//! Reading a copy, step by step, and saying what became of one that cannot be read.

use super::grain::{self, Cell, Pulse};
use super::header::{Header, VERSION};
use super::lattice::Calm;
use super::{code, focus, trust};
use crate::frame::{self, Axis, BORDER, CELL, Corner, Plane, Tiles};
use crate::layout::{Found, Layout, Manifest, Rect};
use crate::parcel::Parcel;
use crate::{Error, Harm, Picture, Result};

type Field = frame::Field<Header>;

/// The slots that vary slowest across and down a cell.
const SLOPES: [usize; 2] = [0, 2];
/// A picture full of frames must not keep the search busy.
const MOST_CORNERS: usize = 6;
/// More cells than any field has are a pattern of something else.
const MOST_CELLS: usize = 320_000;

pub fn find(picture: &Picture) -> Result<Option<Found<'static>>> {
    let plane = Plane::of(picture);
    let mut corners = Corner::find(&plane);
    corners
        .retain(|corner| corner.axes[0].cells.saturating_mul(corner.axes[1].cells) <= MOST_CELLS);
    let mut lost: Vec<([Axis; 2], Harm)> = Vec::new();
    let mut tried = Vec::new();
    for corner in &corners {
        // What lies inside a lost field is its cover, and any file in that is the wrong one.
        if lost.iter().any(|(field, _)| corner.is_in(field)) {
            continue;
        }
        if tried.len() == MOST_CORNERS {
            break;
        }
        tried.push(corner);
        if let Some(field) = identify(&plane, corner)? {
            match read(&plane, &field)? {
                Some(found) => return Ok(Some(found)),
                None => lost.push((in_copy(&field), harm(&plane, in_copy(&field)))),
            }
        }
    }
    let unnamed = || {
        tried
            .iter()
            .find(|corner| corner.whole)
            .map(|corner| harm(&plane, corner.axes))
    };
    match lost.first().map(|&(_, harm)| harm).or_else(unnamed) {
        Some(harm) => Err(Error::PastSaving(harm)),
        None => Ok(None),
    }
}

fn identify(plane: &Plane, corner: &Corner) -> Result<Option<Field>> {
    let tiles = focus::likely_blurs(corner.axes[0].pitch).find_map(|blur| {
        let pulse = Pulse::sharpened([blur, 0.0]);
        let cells = grain::measure(plane, corner.axes, &pulse, 0..corner.axes[1].cells);
        let calm = Calm::of(&cells);
        let leanings = cells.iter().map(|cell| calm.restore(cell).leanings());
        Tiles::read(corner, leanings.map(|cell| SLOPES.map(|slot| cell[slot])))
    });
    let Some(tiles) = tiles else { return Ok(None) };
    Ok(Header::parse(tiles.fields)?.map(|header| tiles.field(header, header.cells)))
}

fn read(plane: &Plane, field: &Field) -> Result<Option<Found<'static>>> {
    let upright = if field.transposed {
        &plane.transposed()
    } else {
        plane
    };
    let recover = |cells: Vec<Cell>| {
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
        parcel: Box::new(move || parcel),
    }))
}

/// The field's axes in the order of the copy's.
fn in_copy(field: &Field) -> [Axis; 2] {
    let [x, y] = field.axes;
    if field.transposed { [y, x] } else { [x, y] }
}

fn art(plane: &Plane, field: &Field) -> Rect {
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

fn harm(plane: &Plane, axes: [Axis; 2]) -> Harm {
    let shown = |axis: Axis, limit: usize| {
        let [low, high] = axis.ends();
        (high.min(limit as f64) - low.max(0.0)) / (high - low)
    };
    let missing = 1.0 - shown(axes[0], plane.width) * shown(axes[1], plane.height);
    let scale = axes[0].pitch.abs() / CELL as f64;
    let written = (CELL * axes[0].cells + 2 * BORDER) as f64;
    if scale < 0.49 {
        // Its label, if it is on its side, and contacts that were missed make it a little wider.
        let fills_the_copy = plane.width as f64 <= (written + 20.0 * CELL as f64) * scale;
        let width = if fills_the_copy {
            plane.width as f64
        } else {
            written * scale
        };
        Harm::Shrunk {
            width: width.round() as u32,
            needed: (width / scale / 20.0).round() as u32 * 10,
        }
    } else if missing > 0.1 {
        Harm::Cropped {
            percent: (100.0 * missing).round() as u8,
        }
    } else {
        Harm::Worn
    }
}
