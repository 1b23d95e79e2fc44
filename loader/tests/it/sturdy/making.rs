//! What the maker of a picture is told, and what its label tells others.

use image::{ImageFormat, Rgb, RgbImage};
use pokets_loader::{Embed, Format, Layout, MAX_STURDY, Payload, Picture, Warning, extract};

use super::advice::jpeg;
use super::worn::scaled;
use super::{dunes, embed, payload, pixels};
use crate::support::{Scratch, encoded, exe, noise, picture, program, scene};

const LINK: &str = "https://example.org/pokets/";

fn through_a_chat(original: &RgbImage) -> Vec<u8> {
    let kept = 1280.0 / f64::from(original.width().max(original.height()).max(1280));
    jpeg(&scaled(original, kept, kept), 75)
}

#[test]
fn what_is_said_of_a_chat_and_of_the_least_width_is_true() {
    // A wide cover makes a long picture of few bytes.
    for (length, survives) in [(4000, true), (8000, false)] {
        let made = embed(&payload(length), &scaled(&dunes(), 1.0, 0.3), Format::Png);
        let (bears, original) = (made.bears.unwrap(), pixels(&made.bytes));
        let copy = Picture::decode(&through_a_chat(&original)).unwrap();
        assert_eq!([bears.survives_chat, extract(&copy).is_ok()], [survives; 2]);
        let warned = made
            .warnings
            .iter()
            .any(|warning| warning.to_string().contains("disk layout"));
        assert_eq!(warned, !survives);

        let least = f64::from(bears.least_width) / f64::from(made.width);
        assert!(least < 0.51 && extract(&picture(&scaled(&original, least, least))).is_ok());
    }
}

#[test]
fn the_command_says_what_a_picture_bears_and_how_large_a_refused_file_is() {
    let scratch = Scratch::new();
    scratch
        .write(
            "BIG",
            [noise(9, MAX_STURDY + 1000), vec![0; 50_000]].concat(),
        )
        .write("ZEROS", vec![0; 4 * MAX_STURDY]);
    scratch
        .pokets("embed BIG --layout sturdy -o a.gif")
        .exits(2)
        .says("BIG: compressed, this file has 132315 bytes")
        .says("holds 131072")
        .says("disk layout");
    scratch
        .pokets("embed ZEROS --layout sturdy -o a.gif")
        .exits(0)
        .says("at least 380 pixels wide. It survives a chat that keeps 1280 pixels.");
}

#[test]
fn a_gif_that_its_palette_has_worn_is_warned_of() {
    // A text screen of every colour on every other, half of it shaded.
    let cover = RgbImage::from_fn(320, 200, |x, y| {
        let mut cell = fastrand::Rng::with_seed((x / 8 + 80 * (y / 16)).into());
        let (ink, paper) = (cell.u8(..16), cell.u8(..8));
        let is_inked = if cell.bool() {
            (x + y) % 2
        } else {
            (x / 2 + y / 3) % 2
        } == 0;
        let colour = if is_inked { ink } else { paper };
        Rgb([4, 2, 1].map(|bit| 170 * u8::from(colour & bit != 0) + 85 * (colour / 8)))
    });
    let [gif, png] = [Format::Gif, Format::Png].map(|format| embed(&payload(2400), &cover, format));
    assert!(png.warnings.is_empty());
    assert!(gif.warnings[0].to_string().ends_with("write it as a PNG"));
    let least = f64::from(gif.bears.unwrap().least_width) / f64::from(gif.width);
    assert!(extract(&picture(&scaled(&pixels(&gif.bytes), least, least))).is_ok());
}

fn label(payload: &Payload, title: &str) -> (Vec<u8>, Vec<Warning>) {
    let cover = picture(&scene(40, 30));
    let embed = Embed::new(payload)
        .cover(&cover)
        .layout(Layout::Sturdy)
        .title(title);
    let made = embed.file(Format::Bmp).unwrap();
    let whole = pixels(&made.bytes).into_raw();
    (
        whole[whole.len() - 3 * 48 * made.width as usize..].to_vec(),
        made.warnings,
    )
}

#[test]
fn letters_that_the_font_lacks_are_left_out_and_named() {
    let game = payload(10);
    let (shown, warnings) = label(&game, "Moon 月月 قم 🕹\u{FE0F} Cafe\u{301}");
    assert!((shown, Vec::new()) == label(&game, "Moon Café"));
    assert!(warnings[0].to_string().ends_with("lacks: 月 ق م 🕹"));

    let named = label(&game, "GAME");
    assert!(label(&game, " ") == named);
    assert!(label(&game, "月").0 == named.0);
}

#[test]
fn the_label_says_whether_it_holds_a_game() {
    let [game, note] = [("A.EXE", exe(b"code")), ("A.TXT", b"note".to_vec())]
        .map(|(name, bytes)| label(&Payload::new(name, bytes).unwrap(), "").0);
    assert!(game != note);
}

#[test]
fn the_code_scans_after_a_chat() {
    let Some(zbarimg) = program(&["zbarimg"], &["--version"]) else {
        return;
    };
    let longest = format!("{LINK}{}", "w".repeat(100 - LINK.len()));
    let scratch = Scratch::new();
    for (length, shape, link) in [
        (10, (4, 3), &*longest),
        (4000, (5, 1), LINK),
        (3000, (1, 5), &longest),
    ] {
        scratch
            .write("GAME.EXE", noise(9, length))
            .write(
                "cover",
                encoded(scene(40 * shape.0, 40 * shape.1), ImageFormat::Png),
            )
            .pokets(&format!(
                "embed GAME.EXE --cover cover --layout sturdy --link {link} -fo a.bmp"
            ))
            .exits(0)
            .says("A clean copy opens if it is at least");
        scratch
            .write("copy.jpg", through_a_chat(&pixels(&scratch.read("a.bmp"))))
            .shell(&format!("{zbarimg} --quiet --raw --nodbus copy.jpg"))
            .exits(0)
            .prints(format!("{link}\n"));
    }
}

#[test]
fn what_cannot_be_done_as_asked_is_said() {
    let scratch = Scratch::new();
    scratch
        .write("A.COM", [0xC3])
        .write("LONG.BIN", noise(1, 400_000))
        .write("cover", encoded(scene(60, 40), ImageFormat::Png));
    let too_long = format!(
        "A.COM --link {LINK}{} -o a.gif",
        "w".repeat(101 - LINK.len())
    );
    for (line, status, words) in [
        (
            "A.COM --link example.org -o a.gif",
            2,
            "starts with https://",
        ),
        ("A.COM --link https://例.jp -o a.gif", 2, "font lacks"),
        (&too_long, 2, "limit of 100 bytes"),
        (
            "A.COM --link http://a.example -o a.gif",
            0,
            "link is not shown",
        ),
        (
            "A.COM --cover LONG.BIN -o a.gif",
            2,
            "LONG.BIN: the cover cannot be used",
        ),
        (
            "A.COM --layout classic -o a.png",
            0,
            "DEBUG could not extract",
        ),
        ("LONG.BIN -o a.bmp", 0, "DEBUG could not extract"),
    ] {
        scratch
            .pokets(&format!("embed -f {line}"))
            .exits(status)
            .says(words);
    }
    scratch.write("alone/A.COM", scratch.read("A.COM"));
    for line in ["alone/A.COM", "alone/A.COM --cover cover --title= --link="] {
        let ran = scratch.pokets(&format!("embed {line} -fo a.gif")).exits(0);
        assert!(ran.output.stderr.is_empty(), "{}", ran.text());
    }
}
