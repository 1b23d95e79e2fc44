//! The search that the framed layouts share: each frame in a copy is offered to each of them.

use std::iter;
use std::rc::Rc;

use super::{Attempt, Found, Rect, disk, sturdy};
use crate::frame::{Axis, BORDER, CELL, Corner, Outline, Plane, Side, View, luma};
use crate::picture::Pixels;
use crate::{Error, Harm, Picture, Result};

type Reader = fn(&Plane, &Corner) -> Result<Option<Attempt>>;
const READERS: [Reader; 2] = [disk::read_at, sturdy::read_at];

/// A picture full of frames must not keep the search busy: it ends after so many with no header,
/// or once those have had so many cells.
const MOST_MISSES: usize = 24;
const MOST_CELLS_MISSED: usize = 1_000_000;
/// No picture that can be read fits in a margin of fewer pixels.
const NARROWEST: usize = 200;

/// A frame, and what came of it.
pub struct Framed {
    /// The field, in the copy.
    pub place: Rect,
    pub found: Result<Found<'static>>,
    /// Whether a header was read in it, so that it is surely ours.
    has_header: bool,
    /// Says of a pixel of the copy whether it lies in the field or on its frame.
    covers: Bounds,
}

type Bounds = Rc<dyn Fn([f64; 2]) -> bool>;

/// The frames in `picture`: those that were read, the level ones first and each kind by its size,
/// and then those that were not. It stops after one that is `enough`.
pub fn search(picture: &Picture, enough: impl Fn(&Framed) -> bool) -> Vec<Framed> {
    let copy = Plane::of(picture);
    let level = Side::level(&copy);
    let has_file = |frame: &Framed| frame.found.is_ok();
    let first = among(&level, &[], picture, &copy, &enough).into_iter();
    let (mut frames, mut rest): (Vec<_>, Vec<_>) = first.partition(has_file);
    let is_done = frames
        .iter()
        .any(|frame| enough(frame) || fills(frame.place, picture));
    // These come second, as the diagonals of a dotted cover could crowd out its frame.
    if !is_done && let Some(all) = Side::with_sloping(&copy, level) {
        let second = among(&all, &frames, picture, &copy, &enough);
        // A tilted one that is lost is worth a word too, unless it may be chance.
        let is_ours = !frames.is_empty() || second.iter().any(|frame| frame.has_header);
        if second.iter().any(has_file) || is_ours && second.len() > rest.len() {
            rest = second;
        }
    }
    frames.append(&mut rest);
    frames
}

/// Whether there is no room for another picture beside this field.
fn fills(field: Rect, picture: &Picture) -> bool {
    let right = picture.width() - field.x - field.width;
    let below = picture.height() - field.y - field.height;
    [field.x, field.y, right, below]
        .iter()
        .all(|&margin| (margin as usize) < NARROWEST)
}

/// The frames that these sides make, besides those that are `known`.
fn among(
    sides: &[Side],
    known: &[Framed],
    picture: &Picture,
    copy: &Plane,
    enough: impl Fn(&Framed) -> bool,
) -> Vec<Framed> {
    let (mut named, mut nameless, mut fragment) = (Vec::new(), Vec::new(), None);
    let mut taken = Vec::from_iter(known.iter().map(|frame| Rc::clone(&frame.covers)));
    let mut is_all_round = false;
    let (mut misses, mut cells_missed) = (0, 0);
    for mut outline in Outline::all(sides) {
        let base = outline.base();
        let on_its_side = base.flip(base.middle().centre);
        // What lies inside a field is its cover, and any file in that is the wrong one.
        if is_in(&taken, on_its_side) {
            continue;
        }
        let Some(view) = View::new(copy, &mut outline) else {
            continue;
        };
        let scene = Scene {
            picture,
            copy,
            view: &view,
        };
        match attempt(&view) {
            Ok(Some(attempt)) => {
                let frame = scene.framed(attempt);
                taken.push(Rc::clone(&frame.covers));
                named.push(frame);
                if named.last().is_some_and(&enough) {
                    break;
                }
            }
            Err(error) => {
                let frame = scene.frame(view.axes, Err(error));
                taken.push(Rc::clone(&frame.covers));
                named.push(frame);
            }
            Ok(None) => {
                // Two dotted lines may meet by chance.
                if outline.whole && (outline.sides().len() == 4 || base.looks_like_ours(picture)) {
                    nameless.push((on_its_side, scene.nameless(scene.wear())));
                    is_all_round |= outline.sides().len() == 4;
                } else if fragment.is_none() && base.looks_like_ours(picture) {
                    fragment = Some(scene.nameless(Harm::FrameCutOff));
                }
                misses += if outline.whole { 1 } else { 4 };
                cells_missed += view.axes[0].cells * view.axes[1].cells;
                if misses >= MOST_MISSES || cells_missed > MOST_CELLS_MISSED {
                    break;
                }
            }
        }
    }
    let apart = nameless
        .into_iter()
        .filter(|&(pixel, _)| !is_in(&taken, pixel));
    named.extend(apart.map(|(_, framed)| framed));
    if named.is_empty() && known.is_empty() {
        named.extend(fragment);
    }
    // Tiny contacts are found only here and there, and the look of the whole then says more.
    if let ([frame, ..], []) = (&mut named[..], &taken[..])
        && let Some(harm) = thumbnail(picture)
        && (!is_all_round || matches!(harm, Harm::DiskShrunk { .. }))
    {
        frame.found = Err(Error::PastSaving(harm));
        named.truncate(1);
    }
    for frame in &mut named {
        if let Err(Error::PastSaving(harm)) = &mut frame.found
            && picture.cut_short
        {
            *harm = Harm::CutShort;
        }
    }
    named
}

/// Row by row. A frame joins a row if they overlap by half the height of the smaller.
pub fn in_reading_order(mut frames: Vec<Framed>) -> Vec<Result<Found<'static>>> {
    frames.sort_by_key(|frame| frame.place.y);
    let mut rest = &mut frames[..];
    while !rest.is_empty() {
        let (top, mut bottom) = (rest[0].place.y, 0);
        let length = rest.iter().take_while(|Framed { place, .. }| {
            let is_in_row = bottom == 0 || place.y + place.height.min(bottom - top) / 2 < bottom;
            bottom = bottom.max(place.y + place.height);
            is_in_row
        });
        let length = length.count();
        let (row, later) = rest.split_at_mut(length);
        row.sort_by_key(|frame| frame.place.x);
        rest = later;
    }
    frames.into_iter().map(|frame| frame.found).collect()
}

/// What became of a copy that is one picture, perhaps on a plain page, and too small to show its contacts.
pub fn thumbnail(picture: &Picture) -> Option<Harm> {
    bare_thumbnail(picture).or_else(|| bare_thumbnail(&without_margins(picture)?))
}

/// The part that is darker than the page around it, as a rim is. A photograph's worth of pixels is not searched.
fn without_margins(page: &Picture) -> Option<Picture> {
    const LARGEST_PAGE: usize = 4 << 20;
    let level = |x: usize, y: usize| luma(page.colour(y * page.width + x));
    let paper = Some(level(0, 0)).filter(|&paper| paper > 128 && page.area() <= LARGEST_PAGE)?;
    let is_ink = |x, y| level(x, y) < paper / 2;
    let has_ink = |&y: &usize| (0..page.width).any(|x| is_ink(x, y));
    let rows = (0..page.height).find(has_ink)?..=(0..page.height).rfind(has_ink)?;
    let in_rim = |&x: &usize| is_ink(x, *rows.start());
    let columns = (0..page.width).find(in_rim)?..=(0..page.width).rfind(in_rim)?;
    let (width, height) = (columns.clone().count(), rows.clone().count());
    let pixels = rows.flat_map(|y| {
        columns
            .clone()
            .map(move |x| page.colour(y * page.width + x))
    });
    Some(Picture::new(
        width,
        height,
        Pixels::Direct(pixels.collect()),
    ))
}

fn bare_thumbnail(picture: &Picture) -> Option<Harm> {
    // A disk comes first, since its label can pass for a sturdy picture's.
    disk::look::thumbnail(picture).or_else(|| {
        let pitch = sturdy::thumbnail::scale(picture)? * CELL as f64;
        Harm::shrunk(picture.width as f64, pitch / sturdy::LEAST_PITCH)
    })
}

fn is_in(fields: &[Bounds], pixel: [f64; 2]) -> bool {
    fields.iter().any(|has| has(pixel))
}

/// The first way to read a view that works, or else the first that found a header.
fn attempt(view: &View) -> Result<Option<Attempt>> {
    let mut lost = None;
    for plane in view.planes() {
        for read_at in READERS {
            for corner in view.corners() {
                match read_at(&plane, &corner)? {
                    Some(attempt) if attempt.found.is_some() => return Ok(Some(attempt)),
                    Some(attempt) => lost = lost.or(Some(attempt)),
                    // The header is the same from any corner.
                    None => break,
                }
            }
        }
    }
    Ok(lost)
}

/// Puts what was found in a view in terms of the copy.
struct Scene<'a> {
    picture: &'a Picture,
    copy: &'a Plane,
    view: &'a View<'a>,
}

impl Scene<'_> {
    fn framed(&self, attempt: Attempt) -> Framed {
        let Attempt {
            axes,
            least_pitch,
            found,
        } = attempt;
        let found = found.map(|mut found| {
            found.manifest.art = found.manifest.art.map(|art| {
                let ends = |start: u32, length| [start, start + length].map(f64::from);
                self.place([ends(art.x, art.width), ends(art.y, art.height)])
            });
            found
        });
        let harm = || self.shrunk(axes, least_pitch).or(self.cropped(axes));
        let lost = || Error::PastSaving(harm().unwrap_or(self.wear()));
        Framed {
            has_header: true,
            ..self.frame(axes, found.ok_or_else(lost))
        }
    }

    fn frame(&self, axes: [Axis; 2], found: Result<Found<'static>>) -> Framed {
        Framed {
            place: self.place(axes.map(|axis| axis.ends())),
            found,
            has_header: false,
            covers: Rc::new(self.view.bounds(axes)),
        }
    }

    /// What became of a copy that is large enough and whole.
    fn wear(&self) -> Harm {
        if self.view.is_overexposed() {
            Harm::Overexposed
        } else {
            Harm::Worn
        }
    }

    /// A frame with no header to say what it is.
    fn nameless(&self, otherwise: Harm) -> Framed {
        let axes = self.view.axes;
        let colour_at = |shares: [f64; 2]| {
            let pixel = [0, 1].map(|n| axes[n].at(shares[n] * axes[n].cells as f64));
            self.picture.colour_at(self.view.in_copy(pixel))
        };
        let harm = if disk::look::is_disk(colour_at) {
            let pitch = axes[0].pitch.min(axes[1].pitch);
            disk::look::shrunk(self.width(axes), pitch / CELL as f64)
        } else {
            self.shrunk(axes, sturdy::LEAST_PITCH)
        };
        self.frame(axes, Err(Error::PastSaving(harm.unwrap_or(otherwise))))
    }

    /// The least rectangle of the copy that shows this part of the view.
    fn place(&self, [across, down]: [[f64; 2]; 2]) -> Rect {
        let corners = across.map(|x| down.map(|y| self.view.in_copy([x, y])));
        let [[x, right], [y, bottom]] = [0, 1].map(|axis| {
            let limit = [self.copy.width, self.copy.height][axis] as f64;
            let places = corners.as_flattened().iter();
            let places = places.map(|corner| corner[axis].clamp(0.0, limit).round() as u32);
            [places.clone().min(), places.max()].map(Option::unwrap_or_default)
        });
        Rect {
            x,
            y,
            width: right - x,
            height: bottom - y,
        }
    }

    fn shrunk(&self, axes: [Axis; 2], least_pitch: f64) -> Option<Harm> {
        let [across, down] = axes.map(|axis| axis.pitch.abs());
        Harm::shrunk(self.width(axes), across.min(down) / least_pitch)
    }

    /// The width of the picture that has this field, in the copy.
    fn width(&self, [across, _]: [Axis; 2]) -> f64 {
        let framed = (across.cells + 2 * BORDER / CELL) as f64 * across.pitch.abs();
        // Its label, if it is on its side, and contacts that were missed make it a little wider.
        let fills_the_copy = self.copy.width as f64 <= framed + 20.0 * across.pitch.abs();
        if fills_the_copy {
            self.copy.width as f64
        } else {
            framed
        }
    }

    fn cropped(&self, [across, down]: [Axis; 2]) -> Option<Harm> {
        const STEPS: usize = 100;
        let steps = |axis: Axis| {
            (0..STEPS).map(move |n| axis.at((n as f64 + 0.5) * axis.cells as f64 / STEPS as f64))
        };
        let pixels = steps(down).flat_map(|y| iter::zip(steps(across), iter::repeat(y)));
        let outside =
            pixels.filter(|&(x, y)| self.copy.turned(0).at(self.view.in_copy([x, y])).is_none());
        let percent = (100 * outside.count()).div_ceil(STEPS * STEPS) as u8;
        (percent > 10).then_some(Harm::Cropped { percent })
    }
}
