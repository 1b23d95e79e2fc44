//! Other people's test suites and photographs, from the folder named in `POKETS_CORPUS`.

use std::fs;
use std::path::{Path, PathBuf};

use pokets_loader::{Embed, Format, Layout, Payload, Picture, extract};

use crate::support::{Scratch, corpus, noise, psnr};

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let paths: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|found| found == extension))
        .collect();
    assert!(!paths.is_empty());
    paths
}

fn open(path: &Path) -> Picture {
    println!("{}", path.display());
    Picture::decode(&fs::read(path).unwrap()).unwrap()
}

fn serves_as_a_cover(cover: &Picture) {
    let payload = Payload::new("a", noise(3, 500)).unwrap();
    for (layout, format) in [
        (Layout::Hidden, Format::Gif),
        (Layout::Classic, Format::Bmp),
    ] {
        let picture = Embed::new(&payload)
            .cover(cover)
            .layout(layout)
            .picture()
            .unwrap();
        let saved = Picture::decode(&picture.encode(format).unwrap()).unwrap();
        assert_eq!(extract(&saved).unwrap().bytes(), payload.bytes());
    }
}

#[test]
fn gifs_decode_to_their_first_frame() {
    let Some(folder) = corpus("gif") else { return };
    for path in files(&folder, "gif") {
        let description = fs::read_to_string(path.with_extension("conf")).unwrap();
        let first_frame = description
            .lines()
            .find_map(|line| line.strip_prefix("pixels = "))
            .unwrap();
        let rgba = fs::read(folder.join(first_frame)).unwrap();
        let on_white = |&[red, green, blue, alpha]: &[u8; 4]| {
            if alpha == 0 {
                [255; 3]
            } else {
                [red, green, blue]
            }
        };
        let picture = open(&path);
        assert!(
            picture
                .to_rgb()
                .iter()
                .copied()
                .eq(rgba.as_chunks().0.iter().map(on_white))
        );
        serves_as_a_cover(&picture);
    }
}

#[test]
fn bmps_decode_as_the_image_crate_has_them() {
    let Some(folder) = corpus("bmp") else { return };
    for path in files(&folder, "bmp") {
        let picture = open(&path);
        assert!(
            picture.to_rgb().as_flattened() == image::open(&path).unwrap().into_rgb8().into_raw()
        );
        serves_as_a_cover(&picture);
    }
}

#[test]
fn unusual_bmps_show_the_same_picture() {
    let Some(folder) = corpus("bmp") else { return };
    let usual = open(&folder.join("pal8.bmp"));
    let (usual, paths) = (usual.to_rgb(), files(&folder.join("unusual"), "bmp"));
    assert_eq!(paths.len(), 11);
    for path in paths {
        let picture = open(&path);
        assert_eq!((picture.width(), picture.height()), (127, 64));
        let colours = picture.to_rgb();
        let others: Vec<_> = colours
            .iter()
            .zip(&*usual)
            .filter(|(ours, usual)| ours != usual)
            .collect();
        // Two of them skip pixels, which then have the palette's first colour.
        if path.to_string_lossy().contains("pal8rle") {
            let file = fs::read(&path).unwrap();
            assert!(
                others
                    .iter()
                    .all(|(ours, _)| **ours == [file[56], file[55], file[54]])
            );
            assert!(
                !others.is_empty() && others.len() < usual.len() / 4,
                "{}",
                others.len()
            );
        } else {
            assert!(others.is_empty());
        }
    }
}

#[test]
fn photographs_keep_their_looks() {
    let Some(folder) = corpus("covers") else {
        return;
    };
    let payload = Payload::new("POKETS.EXE", noise(4, 40_874)).unwrap();
    for (name, least) in [("astronaut.png", 35.9), ("coffee.png", 37.6)] {
        let cover = open(&folder.join(name));
        let quality = psnr(
            &cover,
            &Embed::new(&payload).cover(&cover).picture().unwrap(),
        );
        assert!(quality >= least, "{quality} dB");
    }
}

#[test]
fn the_stand_in_for_the_2010_picture_gives_up_its_program() {
    let Some(folder) = corpus("legacy") else {
        return;
    };
    let scratch = Scratch::new();
    for name in ["LEGACY.GIF", "LEGACY.BMP", "LEGACY.SFV", "TEMP.TMP"] {
        scratch.write(name, fs::read(folder.join(name)).unwrap());
    }
    for picture in ["LEGACY.GIF", "LEGACY.BMP"] {
        for how in [
            "--debug-script TEMP.TMP",
            "--offset 0x440 --length 40874",
            "--crc32 be9b4f5f",
        ] {
            scratch.pokets(&format!("extract {picture} {how}")).exits(0);
            scratch.pokets("verify LEGACY.SFV").exits(0);
            fs::remove_file(scratch.path("LEGACY.EXE")).unwrap();
        }
    }
    scratch.pokets("convert LEGACY.GIF -o OURS.BMP").exits(0);
    assert!(scratch.read("OURS.BMP")[54..] == scratch.read("LEGACY.BMP")[54..]);
}
