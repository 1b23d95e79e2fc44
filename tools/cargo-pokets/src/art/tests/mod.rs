mod maps;
mod sounds;

use png::{BitDepth, ColorType, Encoder};
use tempfile::TempDir;

use super::*;

const ORANGE: [u8; 4] = [255, 128, 0, 255];
const BLACK: [u8; 4] = [0, 0, 0, 255];
const WHITE: [u8; 4] = [255; 4];
const CLEAR: [u8; 4] = [9, 9, 9, 127];

type Setup = fn(&mut Encoder<&mut Vec<u8>>);

fn encode((width, height): (u32, u32), bytes: &[u8], setup: Setup) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = Encoder::new(&mut file, width, height);
    setup(&mut encoder);
    let mut writer = encoder.write_header().unwrap();
    writer.write_image_data(bytes).unwrap();
    writer.finish().unwrap();
    file
}

fn rgba(width: u32, pixels: &[[u8; 4]]) -> Vec<u8> {
    let size = (width, pixels.len() as u32 / width);
    encode(size, pixels.as_flattened(), |png| {
        png.set_color(ColorType::Rgba)
    })
}

/// One row of colours that a VGA tells apart, and that are no text colours.
fn shades(blue: u8, count: u8) -> Vec<u8> {
    let shade = |n: u8| [n % 16 * 4, n / 16 * 4, blue, 255];
    rgba(count.into(), &(0..count).map(shade).collect::<Vec<_>>())
}

fn package(files: &[(&str, &[u8])]) -> TempDir {
    let package = TempDir::new().unwrap();
    for (name, bytes) in files {
        shell::replace(&package.path().join("art").join(name), bytes).unwrap();
    }
    package
}

/// The source, and then any notes.
fn imported_in(package: &TempDir) -> Result<String> {
    let mut notes = String::new();
    let mut tell = |note| notes += &format!("// note: {note}\n");
    import(
        package.path(),
        "art".as_ref(),
        Wanted::Everything,
        &mut tell,
    )?;
    Ok(fs::read_to_string(package.path().join(SOURCE))? + &notes)
}

/// The source, without the breaks between a sprite's rows.
fn imported(files: &[(&str, &[u8])]) -> String {
    imported_in(&package(files))
        .unwrap()
        .replace("\\\n    ", "")
}

fn refusal(files: &[(&str, &[u8])]) -> String {
    let package = package(files);
    let error = imported_in(&package).unwrap_err();
    assert!(!package.path().join(SOURCE).exists());
    format!("{error:#}")
}

#[test]
fn sprites_share_a_palette_in_which_black_is_not_transparent() {
    let ship = rgba(2, &[ORANGE, CLEAR, BLACK, WHITE]);
    let nearly_orange = rgba(1, &[[252, 131, 3, 128]]);
    let source = imported(&[
        ("big-ship.png", &ship),
        ("Dot.PNG", &nearly_orange),
        ("._dot.png", b"macOS"),
        ("dot.aseprite", b"the artist's"),
    ]);
    for expected in [
        "    [255, 255, 255],\n    [255, 128, 0],\n    [0, 0, 0],\n];",
        r#"static BIG_SHIP: Sprite = pokets_dos::sprite!(2, b"\x10\x00\x11\x0F");"#,
        r#"static DOT: Sprite = pokets_dos::sprite!(1, b"\x10");"#,
    ] {
        assert!(source.contains(expected), "{source}");
    }
}

#[test]
fn a_sheet_is_cut_in_reading_order() {
    let rows = [
        [WHITE, ORANGE],
        [CLEAR, WHITE],
        [BLACK, CLEAR],
        [BLACK, CLEAR],
    ];
    let source = imported(&[("hero-1x2.png", &rgba(2, rows.as_flattened()))]);
    let frames = [r"\x0F\x00", r"\x10\x0F", r"\x11\x11", r"\x00\x00"];
    let frames = frames.map(|pixels| format!("pokets_dos::sprite!(1, b\"{pixels}\")"));
    let expected = format!("HERO: [Sprite; 4] = [{}];", frames.join(", "));
    assert!(source.contains(&expected), "{source}");
}

#[test]
fn every_kind_of_png_gives_the_same_sprite() {
    let same = |pixels: &[[u8; 4]], bytes: &[u8], setup: Setup| {
        let expected = imported(&[("a.png", &rgba(2, pixels))]);
        assert_eq!(
            imported(&[("a.png", &encode((2, 1), bytes, setup))]),
            expected
        );
    };
    same(&[ORANGE, BLACK], &[255, 128, 0, 0, 0, 0], |png| {
        png.set_color(ColorType::Rgb)
    });
    same(&[WHITE, BLACK], &[0b1000_0000], |png| {
        png.set_depth(BitDepth::One)
    });
    same(&[WHITE, CLEAR], &[255, 255, 255, 255, 0, 0, 0, 0], |png| {
        png.set_color(ColorType::GrayscaleAlpha);
        png.set_depth(BitDepth::Sixteen);
    });
    same(&[ORANGE, CLEAR], &[0x10], |png| {
        png.set_color(ColorType::Indexed);
        png.set_depth(BitDepth::Four);
        png.set_palette(vec![255, 0, 255, 255, 128, 0]);
        png.set_trns(vec![0]);
    });
}

#[test]
fn too_many_colours_are_reduced_in_the_richest_file_and_that_is_said() {
    let (many, few) = (shades(4, 230), shades(8, 10));
    let fitting = imported(&[("a.png", &many), ("b.png", &few)]);
    assert!(fitting.contains(r#"\xFE\xFF")"#) && !fitting.contains("note"));
    let source = imported(&[("a.png", &many), ("b.png", &shades(8, 11))]);
    let (_, note) = source.split_once("// note").unwrap();
    assert!(
        note.contains("241 colours") && note.contains("a.png") && !note.contains("b.png"),
        "{note}"
    );

    let painting = Vec::from_iter(
        (0..4096).map(|at| Some([at % 64 * 4, at / 64 * 4, 99].map(|level| level as u8))),
    );
    let hero = [Some([255, 0, 200]), Some([0; 3])];
    let palette = Palette::of(
        &[("a".as_ref(), &painting), ("b".as_ref(), &hero)],
        &mut drop,
    );
    let error = |pixel: &image::Pixel| {
        let index = palette.index_of(*pixel);
        assert_ne!(index, 0, "it would be a hole");
        let levels = palette.colours()[usize::from(index)]
            .into_iter()
            .zip(pixel.unwrap());
        levels.map(|(shown, drawn)| shown.abs_diff(drawn)).max()
    };
    assert!(palette.colours().len() <= 256);
    assert_eq!(hero.iter().flat_map(error).max(), Some(0));
    assert!(painting.iter().flat_map(error).max() <= Some(24));
}

#[test]
fn a_file_that_cannot_be_a_sprite_is_named_with_the_cause() {
    let dot = rgba(1, &[WHITE]);
    let row = |width| rgba(width, &vec![WHITE; width as usize]);
    for (name, bytes, cause) in [
        ("1up.png", &dot[..], "start its name with a letter"),
        ("a\"; b.png", &dot, "use only A to Z"),
        ("palette.png", &dot, "the palette has that name"),
        ("a.png", b"GIF89a and so on", "signature"),
        ("a.png", &dot[..dot.len() - 20], "end of file"),
        ("a.png", &row(321), "321x1 pixels is larger than the screen"),
        ("a-1x1.png", &row(1025), "at most 1024 each way"),
        ("a-2x1.png", &row(3), "does not divide into sprites of 2x1"),
        ("a-0x0.png", &dot, "does not divide"),
    ] {
        let error = refusal(&[(name, bytes)]);
        let named = error.contains(&name.escape_default().to_string());
        assert!(named && error.contains(cause), "{error}");
    }
    let twins = refusal(&[("a-b.png", &dot), ("a_b-1x1.png", &dot)]);
    assert!(twins.contains("would both be A_B"), "{twins}");
}

#[test]
fn only_our_own_file_is_replaced_and_only_when_the_art_has_changed() {
    let package = package(&[("a.png", &rgba(1, &[WHITE]))]);
    let path = package.path().join(SOURCE);
    let from_windows = format!("\u{feff}{}", imported_in(&package).unwrap()).replace('\n', "\r\n");
    fs::write(&path, &from_windows).unwrap();
    assert_eq!(imported_in(&package).unwrap(), from_windows);

    fs::write(&path, "// Mine.").unwrap();
    let error = imported_in(&package).unwrap_err().to_string();
    assert!(error.contains("would replace src/art.rs"), "{error}");
    fs::remove_dir_all(package.path().join("art")).unwrap();
    assert_eq!(imported_in(&package).unwrap(), "// Mine.");

    fs::write(&path, from_windows).unwrap();
    let error = imported_in(&package).unwrap_err().to_string();
    assert!(error.contains("no folder \"art\""), "{error}");
    fs::create_dir(package.path().join("art")).unwrap();
    assert!(!imported_in(&package).unwrap().contains("static A:"));
}
