//! The tiles that maps are shown with: one for each stack of Tiled's tiles that some cell holds.

use std::{
    collections::{HashMap, hash_map::Entry},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};

use crate::art::image::{Image, Pixel};

const LONGEST_IMAGE: usize = 4096;

/// What a cell shows and tells, in all its layers.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Merged {
    pub pixels: Vec<Pixel>,
    pub id: Option<u16>,
    pub class: String,
}

/// The merged tiles of all maps that have the same tilesets. The first is blank.
pub struct Pool {
    pub size: (usize, usize),
    /// The names and pictures of those tilesets.
    pub tilesets: Vec<(String, Option<PathBuf>)>,
    pub tiles: Vec<Merged>,
    numbers: HashMap<Merged, u16>,
    images: HashMap<PathBuf, Image>,
}

impl Pool {
    pub fn new(size: (usize, usize), tilesets: Vec<(String, Option<PathBuf>)>) -> Self {
        let mut pool = Self {
            size,
            tilesets,
            tiles: Vec::new(),
            numbers: HashMap::new(),
            images: HashMap::new(),
        };
        pool.number_of(pool.filled(None));
        pool
    }

    pub fn filled(&self, pixel: Pixel) -> Merged {
        Merged {
            pixels: vec![pixel; self.size.0 * self.size.1],
            id: None,
            class: String::new(),
        }
    }

    /// Adds `tile`, unless it is there. So many that the number wraps are too large for DOS anyway.
    pub fn number_of(&mut self, tile: Merged) -> u16 {
        *self.numbers.entry(tile).or_insert_with_key(|tile| {
            self.tiles.push(tile.clone());
            (self.tiles.len() - 1) as u16
        })
    }

    /// Draws the tile `id` of `tileset` over `merged`, turned as Tiled's three `flips` say.
    pub fn draw(
        &mut self,
        merged: &mut Merged,
        tileset: &tiled::Tileset,
        id: u32,
        flips: Flips,
    ) -> Result<()> {
        let (width, height) = self.size;
        let (image, corner, size) = find(tileset, id)?;
        ensure!(
            size == self.size && (width == height || !flips.diagonally),
            "tile {id} of the tileset {:?} is {}x{} pixels, and does not fill a cell of {width}x{height} as it lies. \
             Make it an object, and draw that as a sprite.",
            tileset.name,
            size.0,
            size.1
        );
        let clear = image.transparent_colour.map(|c| [c.red, c.green, c.blue]);
        let (path, image) = (&image.source, self.image(&image)?);
        ensure!(
            corner.0 + width <= image.size.0 && corner.1 + height <= image.size.1,
            "tile {id} lies outside {path:?}. Open the map in Tiled, and save it again."
        );
        for (at, pixel) in merged.pixels.iter_mut().enumerate() {
            let x = if flips.across {
                width - 1 - at % width
            } else {
                at % width
            };
            let y = if flips.down {
                height - 1 - at / width
            } else {
                at / width
            };
            let (x, y) = if flips.diagonally { (y, x) } else { (x, y) };
            let over = image.pixels[(corner.1 + y) * image.size.0 + corner.0 + x];
            *pixel = over.filter(|_| over != clear).or(*pixel);
        }
        Ok(())
    }

    fn image(&mut self, image: &tiled::Image) -> Result<&Image> {
        let check = |(width, height): (usize, usize)| {
            ensure!(
                width.max(height) <= LONGEST_IMAGE,
                "it is {width}x{height} pixels, and may be at most {LONGEST_IMAGE} each way"
            );
            Ok(())
        };
        Ok(match self.images.entry(image.source.clone()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let read = Image::read(&image.source, check);
                place.insert(read.with_context(|| format!("cannot use {:?}", image.source))?)
            }
        })
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Flips {
    pub across: bool,
    pub down: bool,
    pub diagonally: bool,
}

type Pair = (usize, usize);

/// The picture that holds a tile, and the tile's corner and size there.
pub fn find(tileset: &tiled::Tileset, id: u32) -> Result<(tiled::Image, Pair, Pair)> {
    let missing = || format!("the tileset {:?} has no tile {id}", tileset.name);
    if let Some(image) = &tileset.image {
        ensure!(id < tileset.tilecount && tileset.columns > 0, missing());
        let size = (tileset.tile_width as usize, tileset.tile_height as usize);
        let start = |cell: u32, size| {
            tileset.margin as usize + cell as usize * (size + tileset.spacing as usize)
        };
        let corner = (
            start(id % tileset.columns, size.0),
            start(id / tileset.columns, size.1),
        );
        return Ok((image.clone(), corner, size));
    }
    let tile = tileset.get_tile(id).with_context(missing)?;
    let image = tile.image.clone().with_context(missing)?;
    let whole = [0, 0, image.width, image.height];
    let part = tile
        .image_rect
        .as_ref()
        .map_or(whole, |part| [part.x, part.y, part.width, part.height]);
    let [x, y, width, height] = part.map(|number| number.max(0) as usize);
    Ok((image, (x, y), (width, height)))
}
