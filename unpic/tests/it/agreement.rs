//! UNPIC and the loader give the same file, or both give none.

use std::{fs, sync::LazyLock};

use fastrand::Rng;
use pokets_loader::legacy::PlainBmp;
use pokets_loader::{Crc32, Layout, Picture, extract};

use crate::machine::Machine;
use crate::saving::{Form, Paletted, contents, embedded};

/// What UNPIC writes, or its errorlevel.
fn unpic(picture: &[u8], crc32: &str) -> Result<(String, Vec<u8>), u8> {
    let machine = Machine::with(&[("P.PIC", picture)]);
    let errorlevel = machine.run(&format!("p.pic {crc32}"));
    assert!(machine.files.borrow_mut().remove(&b"P.PIC"[..]).unwrap() == picture);
    match (errorlevel, &machine.names()[..]) {
        (0, [name]) => Ok((name.clone(), machine.file(name))),
        (1 | 2, []) => Err(errorlevel),
        other => panic!("{other:?}"),
    }
}

/// The same for the loader, with the command's exit status.
fn loader(picture: &[u8]) -> Result<(String, Vec<u8>), u8> {
    let payload = extract(&Picture::decode(picture).map_err(|_| 2)?).map_err(|_| 1)?;
    Ok((
        payload.file_name("P.PIC").to_uppercase(),
        payload.bytes().into(),
    ))
}

/// Files, and pictures that hold them. The hidden ones are from sparse to four bits a pixel.
static SEEDED: LazyLock<Vec<(Vec<u8>, Paletted)>> = LazyLock::new(|| {
    let make = |seed| {
        let random = &mut Rng::with_seed(seed);
        let layout = [Layout::Classic, Layout::Hidden][seed as usize % 2];
        let (width, height) = (random.u32(30..140), random.u32(30..140));
        let most = (width * height / 2 - 150) as usize;
        let length = if seed < 2 {
            0
        } else {
            random.usize(most / 2..most) >> random.u8(..6)
        };
        let bytes = contents(random, length);
        let name = ["game.exe", "README", ""][random.usize(..3)];
        let gif = embedded(layout, name, &bytes, (width, height));
        (bytes, Paletted::of(&gif))
    };
    (0..32).map(make).collect()
});

#[test]
fn whole_pictures_open_however_they_were_saved() {
    for (seed, (bytes, picture)) in (0..).zip(&*SEEDED) {
        let (mut picture, random) = (picture.clone(), &mut Rng::with_seed(seed));
        for form in Form::ALL.repeat(2) {
            let file = picture.save(form);
            let found = unpic(&file, "");
            assert!(
                found.as_ref().is_ok_and(|found| found.1 == *bytes),
                "{seed} {form:?}"
            );
            assert!(found == loader(&file), "{seed} {form:?}");
            picture.reorder_palette(random);
        }
    }
}

#[test]
fn changed_pixels_get_the_loaders_verdict() {
    let mut verdicts = [0; 2];
    for (seed, (bytes, picture)) in (0..).zip(&*SEEDED) {
        let random = &mut Rng::with_seed(seed);
        for form in Form::ALL {
            let mut picture = picture.clone();
            for _ in 0..1 << random.u8(..6) {
                let pixel = random.usize(..picture.indices.len());
                picture.indices[pixel] = random.u8(..);
            }
            let file = picture.save(form);
            let found = unpic(&file, "");
            assert!(found == loader(&file), "{seed} {form:?}");
            assert!(
                found.iter().all(|found| found.1 == *bytes),
                "{seed} {form:?}"
            );
            verdicts[usize::from(found.is_ok())] += 1;
        }
    }
    assert!(verdicts.iter().all(|&count| count > 20), "{verdicts:?}");
}

#[test]
fn a_damaged_file_gives_the_right_bytes_or_none() {
    let mut verdicts = [0; 3];
    for (seed, (bytes, picture)) in (0..).zip(&*SEEDED) {
        let random = &mut Rng::with_seed(seed);
        for form in Form::ALL {
            let whole = picture.save(form);
            for _ in 0..12 {
                let mut file = whole.clone();
                let at = random.usize(..file.len()) >> random.u8(..10);
                match random.u8(..4) {
                    0 => file.truncate(at),
                    1 => drop(file.remove(at)),
                    _ => file[at] = random.u8(..),
                }
                // A size that has become huge costs seconds, and proves no more.
                let machine = Machine::with(&[("P.PIC", &file)]);
                machine.disk.room.set(Some(100_000));
                let errorlevel = machine.run("P.PIC");
                let mut files = machine.files.take();
                files.remove(&b"P.PIC"[..]);
                let expected = Vec::from_iter((errorlevel == 0).then_some(bytes));
                assert!(files.values().eq(expected), "{seed} {form:?} {at}");
                verdicts[usize::from(errorlevel)] += 1;
            }
        }
    }
    assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
}

#[test]
fn a_file_far_longer_than_every_buffer_comes_back() {
    let random = &mut Rng::with_seed(7);
    // Deflate stores the noise, and then refers to it from as far as it can.
    let mut bytes = vec![0; 32_000];
    random.fill(&mut bytes);
    bytes = [bytes.repeat(3), contents(random, 20_000), vec![7; 200_000]].concat();
    for layout in [Layout::Classic, Layout::Hidden] {
        let gif = embedded(layout, "LONG.DAT", &bytes, (401, 300));
        assert!(
            unpic(&gif, "") == Ok(("LONG.DAT".into(), bytes.clone())),
            "{layout}"
        );
    }
}

#[test]
fn the_fixtures_of_every_release_open_or_name_what_opens_them() {
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../loader/tests/fixtures");
    let (mut opened, mut refused) = (0, 0);
    for entry in fs::read_dir(fixtures).unwrap() {
        let path = entry.unwrap().path();
        let name = path.file_name().unwrap().to_str().unwrap();
        match name.split('-').next().unwrap() {
            "classic" | "hidden" => {
                let file = fs::read(&path).unwrap();
                assert!(
                    unpic(&file, "").is_ok() && unpic(&file, "") == loader(&file),
                    "{name}"
                );
                opened += 1;
            }
            "disk" | "sturdy" if path.is_file() => {
                let errorlevel = if name.ends_with(".gif") { 1 } else { 2 };
                let machine = Machine::with(&[("P.PIC", &fs::read(&path).unwrap())]);
                machine.expect("P.PIC", errorlevel, "\"pokets extract\"");
                refused += 1;
            }
            _ => {}
        }
    }
    assert!(opened >= 4 && refused >= 8);
    let stray = fs::read(format!("{fixtures}/flawed/stray-zero.gif")).unwrap();
    assert!(unpic(&stray, "").is_ok() && unpic(&stray, "") == loader(&stray));
}

/// An EXE whose header says that it is `length` bytes long.
fn program(random: &mut Rng, length: usize) -> Vec<u8> {
    let words = [0x5A4D, length % 512, length.div_ceil(512), 0, 2];
    let header = words.map(|word| (word as u16).to_le_bytes()).concat();
    [header, contents(random, length - 10)].concat()
}

#[test]
fn a_program_without_a_marker_is_found_by_its_checksum() {
    for seed in 0..24 {
        let random = &mut Rng::with_seed(seed);
        let [gap, length, overlay] = [(); 3].map(|()| random.usize(32..5000));
        let wanted = [
            program(random, length),
            contents(random, overlay * (seed as usize % 2)),
        ]
        .concat();
        let mut band = [contents(random, gap), program(random, 100), wanted.clone()].concat();
        let width = 4 * random.usize(5..80);
        band.resize(band.len().next_multiple_of(width), 0);
        let picture = Paletted {
            width,
            palette: vec![[0; 3]; 256],
            indices: Vec::from_iter(band.rchunks(width)).concat(),
        };
        let (file, crc32) = (
            picture.save(Form::ALL[seed as usize / 2 % 6]),
            Crc32::of(&wanted),
        );

        let bmp = PlainBmp::of(&Picture::decode(&file).unwrap()).unwrap();
        assert!(bmp.cut(bmp.find(crc32).unwrap()).unwrap().bytes() == wanted);
        assert!(
            unpic(&file, &crc32.to_string()) == Ok(("P.EXE".into(), wanted)),
            "{seed}"
        );
        let machine = Machine::with(&[("OLD.GIF", &file)]);
        machine.expect("OLD.GIF", 1, "add its program's CRC32");
        machine.expect("OLD.GIF 0x1234", 1, "no program with that CRC32");
        assert_eq!(machine.names(), ["OLD.GIF"]);
    }
}

#[test]
fn the_corpus_has_no_picture_that_is_misread() {
    let Some(corpus) = pokets_skip::corpus() else {
        return;
    };
    let list = fs::read(corpus.join("legacy/LEGACY.SFV")).unwrap();
    let crc32 = pokets_loader::sfv::parse(&list).remove(0).unwrap().crc32;
    for name in ["legacy/LEGACY.GIF", "legacy/LEGACY.BMP"] {
        let (_, exe) = unpic(&fs::read(corpus.join(name)).unwrap(), &crc32.to_string()).unwrap();
        assert_eq!((exe.len(), Crc32::of(&exe)), (40_874, crc32));
    }
    // None of these holds a file, and none is corrupt.
    for folder in ["bmp", "gif"] {
        for entry in fs::read_dir(corpus.join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let file = fs::read(&path).unwrap_or_default();
            if Picture::decode(&file).is_ok() {
                let machine = Machine::with(&[("P.PIC", &file)]);
                machine.run("P.PIC");
                let printed = machine.printed.take();
                assert!(
                    printed.contains("\"pokets extract\""),
                    "{path:?}: {printed}"
                );
            }
        }
    }
}
