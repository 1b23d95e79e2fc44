//! `pokets embed GAME`, with nothing chosen: pictures that survive a chat.

use image::ImageFormat;
use image::codecs::jpeg::JpegEncoder;
use image::imageops::FilterType::Lanczos3;
use pokets_loader::{Embed, Format, Layout, Payload};

use crate::support::{Scratch, encoded, exe, noise, scene};

/// What a chat hands on: at most 1280 pixels, as a JPEG of quality 75.
fn post(scratch: &Scratch, name: &str) {
    let mut picture = image::load_from_memory(&scratch.read(name)).unwrap();
    if picture.width().max(picture.height()) > 1280 {
        picture = picture.resize(1280, 1280, Lanczos3);
    }
    let mut copy = Vec::new();
    let encoder = JpegEncoder::new_with_quality(&mut copy, 75);
    picture.write_with_encoder(encoder).unwrap();
    scratch.write("posted", copy);
}

#[test]
fn the_bare_command_names_its_picture_after_the_game_and_a_chat_keeps_it() {
    let scratch = Scratch::new();
    scratch.write("games/cave v1.2/CAVE.EXE", exe(&noise(1, 900)));
    let embed = |options| scratch.shell(&format!("\"$POKETS\" embed 'games/cave v1.2/' {options}"));
    let comes_through = |name| {
        post(&scratch, name);
        let check = "\"$POKETS\" verify posted --same-as 'games/cave v1.2.zip'";
        let take = format!("\"$POKETS\" extract '{name}' -fo 'games/cave v1.2.zip'; {check}");
        scratch.shell(&take).exits(0);
    };
    embed("")
        .exits(0)
        .says("cave v1.2.png: ")
        .says("sturdy layout")
        .says("starts CAVE.EXE");
    comes_through("cave v1.2.png");
    embed("")
        .exits(2)
        .says("cave v1.2.png: the file already exists");

    // It has outgrown that picture, which must not be left to pass for the game.
    scratch.write("games/cave v1.2/MAPS", noise(2, 60_000));
    embed("--force")
        .exits(0)
        .says("cave v1.2.jpg: ")
        .says("disk layout");
    comes_through("cave v1.2.jpg");
    assert_eq!(scratch.files(), ["cave v1.2.jpg", "games", "posted"]);
}

#[test]
fn a_jpeg_is_for_a_chat_and_any_other_format_says_that_it_is_not() {
    let scratch = Scratch::new();
    scratch.write("A.COM", [0xC3]);
    let report = scratch
        .pokets("embed A.COM -o a.jpg --json")
        .exits(0)
        .json();
    assert!(report["format"] == "JPEG" && report["survives_chat"] == true);
    let report = scratch
        .pokets("embed A.COM --size 640 --json")
        .exits(0)
        .json();
    assert!(report["layout"] == "disk" && report["pictures"][0] == "A.jpg");

    for extension in ["gif", "bmp", "png"] {
        let ran = scratch
            .pokets(&format!("embed A.COM -o b.{extension}"))
            .exits(0);
        let ran = ran.says("classic layout").says("must travel as a file");
        assert!(ran.says("use -o b.jpg.").output.stderr.is_empty());
    }
    let ran = scratch.pokets("embed A.COM --layout classic -o c.gif");
    ran.exits(0).says("use -o c.jpg and no --layout.");
}

#[test]
fn a_name_that_was_not_given_never_replaces_the_cover_or_drops_a_file_of_the_game() {
    let scratch = Scratch::new();
    let art = encoded(scene(60, 40), ImageFormat::Png);
    scratch
        .write("moon/MOON.COM", [0xC3])
        .write("moon/moon-1.png", &art)
        .write("moon.png", &art);
    let ran = scratch.pokets("embed moon --cover moon.png --force");
    ran.exits(0).says("moon-pokets.png: ");
    assert!(scratch.read("moon.png") == art);

    let again = "cd moon; \"$POKETS\" embed . ; \"$POKETS\" embed . --force";
    scratch.shell(again).exits(0);
    let facts = scratch
        .pokets("inspect --json moon/moon.png")
        .exits(0)
        .json();
    let files = facts["cartridge"]["files"].as_array().unwrap();
    let files = Vec::from_iter(files.iter().map(|file| &file["path"]));
    assert_eq!(files, ["MOON.COM", "moon-1.png"]);
}

#[test]
fn the_library_chooses_alike_for_any_format() {
    // This is worth a try as a sturdy picture, which then proves too large.
    for (length, layout) in [(100, Layout::Sturdy), (30_000, Layout::Disk)] {
        let game = Payload::new("GAME.EXE", noise(3, length)).unwrap();
        let made = Embed::new(&game).for_chat(true).file(Format::Gif).unwrap();
        assert_eq!((made.manifest.layout, made.format()), (layout, Format::Gif));
        assert!(made.bears.unwrap().survives_chat && made.warnings.is_empty());
    }
}
