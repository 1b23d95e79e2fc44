//! The text of `src/art.rs`.

use std::fmt::{Result, Write};

use super::{
    Art, Item, MARK,
    drawing::Drawing,
    map::{Map, Pool},
    palette::Palette,
};

/// The bytes in a line of a sample, which has no rows.
const LINE: usize = 32;

pub fn write(out: &mut String, art: &Art, palette: &Palette) -> Result {
    write!(
        out,
        "{MARK} from the files in the art folder. Change those, not this file.\n\
         #![allow(dead_code, unused_imports)]\n\n\
         use pokets_dos::graphics::Sprite;\n\n\
         /// The 16 text colours, then the colours of the art.\n\
         #[rustfmt::skip]\n\
         pub static PALETTE: &[[u8; 3]] = &[\n"
    )?;
    for colour in palette.colours() {
        writeln!(out, "    {colour:?},")?;
    }
    *out += "];\n";

    for (name, (_, item)) in &art.items {
        let (about, kind, value) = match item {
            Item::Drawing(drawing) => sprites(drawing, palette),
            Item::Map(map) => self::map(map, art.pool_name(map.pool)),
            Item::Recording(sound) => (
                format!(
                    "{} ms",
                    sound.levels.len() as u64 * 1000 / u64::from(sound.rate)
                ),
                "pokets_dos::samples::Sample".into(),
                format!(
                    "pokets_dos::sample!({}, {})",
                    sound.rate,
                    literal(sound.levels.chunks(LINE))
                ),
            ),
        };
        writeln!(
            out,
            "\n/// {about}.\n#[rustfmt::skip]\npub static {name}: {kind} = {value};"
        )?;
    }
    if !art.pools.is_empty() {
        *out += "\n#[rustfmt::skip]\nmod tiles {\nuse pokets_dos::graphics::Tileset;\n";
        for (number, pool) in art.pools.iter().enumerate() {
            let (name, value) = (art.pool_name(number), tileset(pool, palette));
            writeln!(out, "\npub static {name}: Tileset = {value};")?;
        }
        *out += "}\n";
    }
    Ok(())
}

/// What a static's comment says, its type and its value.
type Static = (String, String, String);

fn sprites(drawing: &Drawing, palette: &Palette) -> Static {
    let (width, height) = drawing.frame_size;
    let sprites = Vec::from_iter(drawing.frames().map(|frame| {
        let rows =
            frame.map(|row| Vec::from_iter(row.iter().map(|&pixel| palette.index_of(pixel))));
        format!("pokets_dos::sprite!({width}, {})", literal(rows))
    }));
    let about = format!("{width}x{height} pixels");
    match drawing.is_sheet {
        true => (
            about,
            format!("[Sprite; {}]", sprites.len()),
            format!("[{}]", sprites.join(", ")),
        ),
        false => (about, "Sprite".into(), sprites.concat()),
    }
}

/// The words are those that `pokets_dos::graphics::Map` reads.
fn map(map: &Map, tiles: &str) -> Static {
    let mut kinds = Vec::new();
    let mut rows = Vec::from_iter(map.cells.chunks(map.columns).map(<[u16]>::to_vec));
    let cells = (map.columns, rows.len());
    for object in &map.objects {
        let bounds = object.bounds.map(i16::cast_unsigned);
        rows.push([&bounds[..], &[number_in(&mut kinds, &object.kind)]].concat());
    }
    let kinds = kinds.iter().map(|(name, class, properties)| {
        format!(
            "\n    ({name:?}, {class:?}, &{:?}),",
            Vec::from_iter(properties)
        )
    });
    let value = format!(
        "pokets_dos::graphics::Map::new(&tiles::{tiles}, {cells:?}, &[{}\n], pokets_dos::art!({}))",
        String::from_iter(kinds),
        literal(rows.iter().map(|row| bytes_of(row)))
    );
    let about = format!("{}x{} cells", cells.0, cells.1);
    (about, "pokets_dos::graphics::Map".into(), value)
}

/// The bytes are those that `pokets_dos::graphics::Tileset` reads.
fn tileset(pool: &Pool, palette: &Palette) -> String {
    let (mut classes, mut words, mut pixels) = (Vec::new(), Vec::new(), Vec::new());
    for tile in &pool.tiles {
        words.extend([
            tile.id.unwrap_or(u16::MAX),
            number_in(&mut classes, &tile.class),
        ]);
        pixels.extend(tile.pixels.iter().map(|&pixel| palette.index_of(pixel)));
    }
    let bytes = literal(
        bytes_of(&words)
            .chunks(LINE)
            .chain(pixels.chunks(pool.size.0)),
    );
    format!(
        "Tileset::new({:?}, &{classes:?}, pokets_dos::art!({bytes}))",
        pool.size
    )
}

/// Where `item` is in `list`, to which it is added if need be.
fn number_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> u16 {
    let known = list.iter().position(|other| *other == item);
    known.unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    }) as u16
}

fn bytes_of(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// A byte string, with a line for each of the `rows`.
fn literal(rows: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let mut text = String::from("b\"");
    for row in rows {
        text += "\\\n    ";
        for byte in row.as_ref() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text + "\""
}
