//! One map from Tiled, with its layers merged into one.

mod json;
mod objects;
mod tiles;

use std::{collections::HashMap, fs, io, panic, path::Path};

use anyhow::{Result, anyhow, bail, ensure};
use tiled::{ChunkData, FiniteTileLayer, Layer, LayerType, Loader, Orientation, TileLayer};

pub use objects::Object;
use tiles::Flips;
pub use tiles::Pool;

/// A scroller keeps two bytes for each cell, in one segment.
const MOST_CELLS: i64 = 0x7FFF;

pub struct Map {
    /// Which of the pools holds its tiles.
    pub pool: usize,
    pub columns: usize,
    /// The number of each cell's tile, row by row.
    pub cells: Vec<u16>,
    pub objects: Vec<Object>,
}

/// A layer that is no group, with what it has from the groups around it.
struct Leaf<'a> {
    layer: Layer<'a>,
    visible: bool,
    class: String,
    shift: (f32, f32),
}

impl Map {
    /// Reads a file, and adds its tiles to one of the `pools`. `tell` hears what will look different.
    pub fn read(path: &Path, pools: &mut Vec<Pool>, tell: &mut dyn FnMut(String)) -> Result<Self> {
        let map = load(path)?;
        let size = (map.tile_width as usize, map.tile_height as usize);
        ensure!(
            map.orientation == Orientation::Orthogonal,
            "it is {}, and only an orthogonal map can be shown",
            map.orientation
        );
        ensure!(
            matches!(size, (1..=320, 1..=200)),
            "a tile of {}x{} pixels does not fit on the screen",
            size.0,
            size.1
        );
        let mut leaves = Vec::new();
        flatten(map.layers(), None, &mut leaves, tell)?;
        ensure!(!leaves.is_empty(), "no layer was found in it");
        let [left, top, right, bottom] = bounds(&map, &leaves);
        let (columns, rows) = (right - left, bottom - top);
        ensure!(
            (1..=MOST_CELLS).contains(&columns.saturating_mul(rows)),
            "it has {columns}x{rows} cells, and a map may have from 1 to {MOST_CELLS}. Cut it into several."
        );

        for set in map
            .tilesets()
            .iter()
            .filter(|set| (set.offset_x, set.offset_y) != (0, 0))
        {
            tell(format!(
                "the tileset {:?} is shown without its drawing offset.",
                set.name
            ));
        }
        let tilesets = map.tilesets().iter();
        let tilesets = tilesets.map(|set| {
            (
                set.name.clone(),
                set.image.as_ref().map(|image| image.source.clone()),
            )
        });
        let tilesets = Vec::from_iter(tilesets);
        let known = pools
            .iter()
            .position(|pool| pool.size == size && pool.tilesets == tilesets);
        let pool = known.unwrap_or_else(|| {
            pools.push(Pool::new(size, tilesets));
            pools.len() - 1
        });
        let places = (top..bottom).flat_map(|y| (left..right).map(move |x| (x as i32, y as i32)));
        let cells = merge(&map, &leaves, places, &mut pools[pool])?;

        let corner = ((left * size.0 as i64) as f32, (top * size.1 as i64) as f32);
        let mut objects = Vec::new();
        for leaf in &leaves {
            let shift = (leaf.shift.0 - corner.0, leaf.shift.1 - corner.1);
            for object in leaf
                .layer
                .as_object_layer()
                .iter()
                .flat_map(|layer| layer.objects())
            {
                objects.push(Object::new(&object, &leaf.class, shift)?);
            }
        }
        let columns = columns as usize;
        Ok(Self {
            pool,
            columns,
            cells,
            objects,
        })
    }
}

fn load(path: &Path) -> Result<tiled::Map> {
    let read = |path: &Path| {
        let text = fs::read_to_string(path)?;
        let text = text.trim_start_matches('\u{feff}');
        let xml = match text.trim_start().starts_with('{') {
            true => json::to_xml(&serde_json::from_str(text)?),
            false => text.into(),
        };
        // The `tiled` crate refuses a colour that has not been picked.
        let xml = xml.replace(r#" type="color" value="""#, r#" value="""#);
        io::Result::Ok(io::Cursor::new(xml))
    };
    Loader::with_reader(read).load_tmx_map(path).map_err(|error| match error {
        tiled::Error::InvalidEncodingFormat { .. } => anyhow!(
            "its layers are in a format that is not read. In the map's properties, set Tile Layer Format to CSV."
        ),
        // Its own words include its cause's.
        error => anyhow!("{error}"),
    })
}

/// Lists `layers`, which are in a `group`, from the bottom up.
fn flatten<'a>(
    layers: impl Iterator<Item = Layer<'a>>,
    group: Option<&Leaf>,
    leaves: &mut Vec<Leaf<'a>>,
    tell: &mut dyn FnMut(String),
) -> Result<()> {
    for layer in layers {
        let (x, y) = group.map_or((0.0, 0.0), |group| group.shift);
        let inherited = group.filter(|_| layer.user_type.is_empty());
        let leaf = Leaf {
            visible: layer.visible && group.is_none_or(|group| group.visible),
            class: inherited
                .map_or(&layer.user_type, |group| &group.class)
                .clone(),
            shift: (x + layer.offset_x, y + layer.offset_y),
            layer,
        };
        let is_plain = (layer.opacity, layer.parallax_x, layer.parallax_y) == (1.0, 1.0, 1.0)
            && layer.tint_color.is_none();
        if leaf.visible && !is_plain && layer.as_object_layer().is_none() {
            tell(format!(
                "the layer {:?} is shown without its opacity, tint and parallax.",
                layer.name
            ));
        }
        match layer.layer_type() {
            LayerType::Group(inner) => flatten(inner.layers(), Some(&leaf), leaves, tell)?,
            LayerType::Image(_) if leaf.visible => {
                bail!(
                    "the layer {:?} is an image. Make tiles of it, or hide it.",
                    layer.name
                )
            }
            LayerType::Tiles(_) if leaf.shift != (0.0, 0.0) => {
                bail!(
                    "the layer {:?} lies off the grid. Set its offset to 0.",
                    layer.name
                )
            }
            LayerType::Tiles(TileLayer::Finite(cells)) if !is_whole(&cells) => {
                bail!(
                    "the layer {:?} has fewer cells than its size says",
                    layer.name
                )
            }
            _ => leaves.push(leaf),
        }
    }
    Ok(())
}

/// The `tiled` crate does not count a layer's cells, and shows that some are missing only by a panic.
fn is_whole(cells: &FiniteTileLayer) -> bool {
    let last = |count: u32| count.cast_signed().saturating_sub(1);
    let read = || {
        cells
            .get_tile_data(last(cells.width()), last(cells.height()))
            .is_some()
    };
    panic::catch_unwind(panic::AssertUnwindSafe(read)).is_ok()
}

/// The left, top, right and bottom of the map, in cells. An infinite one ends at its last tiles.
fn bounds(map: &tiled::Map, leaves: &[Leaf]) -> [i64; 4] {
    let mut used = Vec::new();
    for leaf in leaves {
        if let Some(TileLayer::Infinite(layer)) = leaf.layer.as_tile_layer() {
            let (width, height) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
            for ((across, down), chunk) in layer.chunks() {
                let cells = (0..width * height).map(|at| (at % width, at / width));
                let cells = cells.filter(|&(x, y)| chunk.get_tile(x, y).is_some());
                used.extend(
                    cells.map(|(x, y)| [across * width + x, down * height + y].map(i64::from)),
                );
            }
        }
    }
    let along = |axis: usize| used.iter().map(move |cell| cell[axis]);
    match (
        along(0).min(),
        along(1).min(),
        along(0).max(),
        along(1).max(),
    ) {
        (Some(left), Some(top), Some(right), Some(bottom)) => [left, top, right + 1, bottom + 1],
        _ => [0, 0, map.width.into(), map.height.into()],
    }
}

/// The number in the `pool` of the tile at each of the `places`.
fn merge(
    map: &tiled::Map,
    leaves: &[Leaf],
    places: impl Iterator<Item = (i32, i32)>,
    pool: &mut Pool,
) -> Result<Vec<u16>> {
    let background = pool.filled(map.background_color.map(|c| [c.red, c.green, c.blue]));
    // A game may ask for a tile by its class, though no cell holds it.
    for tileset in map.tilesets() {
        let mut classed = Vec::from_iter(
            tileset
                .tiles()
                .filter(|(_, tile)| !tile.user_type.is_empty()),
        );
        classed.sort_by_key(|&(id, _)| id);
        for (id, tile) in classed {
            if tiles::find(tileset, id).is_ok_and(|(.., size)| size == pool.size) {
                let mut merged = background.clone();
                pool.draw(&mut merged, tileset, id, Flips::default())?;
                (merged.id, merged.class) = (Some(id as u16), tile.user_type.clone());
                pool.number_of(merged);
            }
        }
    }

    let (mut cells, mut known) = (Vec::new(), HashMap::new());
    for (x, y) in places {
        let stack = leaves.iter().enumerate().filter_map(|(depth, leaf)| {
            let tile = leaf.layer.as_tile_layer()?.get_tile(x, y)?;
            let (across, down, diagonally) = (tile.flip_h, tile.flip_v, tile.flip_d);
            Some((
                depth,
                tile.tileset_index(),
                tile.id(),
                Flips {
                    across,
                    down,
                    diagonally,
                },
            ))
        });
        let stack = Vec::from_iter(stack);
        if !known.contains_key(&stack) {
            let mut merged = background.clone();
            for &(depth, tileset, id, flips) in &stack {
                let (leaf, tileset) = (&leaves[depth], &map.tilesets()[tileset]);
                if leaf.visible {
                    pool.draw(&mut merged, tileset, id, flips)?;
                }
                let own = tileset.get_tile(id).map(|tile| tile.user_type.clone());
                let mut classes =
                    [own.unwrap_or_default(), leaf.class.clone(), merged.class].into_iter();
                merged.class = classes.find(|class| !class.is_empty()).unwrap_or_default();
                merged.id = Some(id as u16);
            }
            known.insert(stack.clone(), pool.number_of(merged));
        }
        cells.push(known[&stack]);
    }
    Ok(cells)
}
