//! The frame search, on rows of dots that the fuzzer draws and on a real picture that it spoils.
#![no_main]

use std::sync::LazyLock;

use libfuzzer_sys::fuzz_target;
use pokets_loader::{Embed, Layout, Payload, Picture, extract};

/// Where it starts, its width and height, the period of its dots along each axis, and their brightness.
type Patch = ([u16; 2], [u16; 2], [u8; 2], u8);

static PAYLOAD: LazyLock<Payload> =
    LazyLock::new(|| Payload::new("A.TXT", b"fuzz".to_vec()).unwrap());
static REAL: LazyLock<Picture> = LazyLock::new(|| {
    Embed::new(&PAYLOAD)
        .layout(Layout::Sturdy)
        .picture()
        .unwrap()
});

fuzz_target!(|input: (Option<[u16; 2]>, [u16; 2], Vec<Patch>)| {
    let (crop, size, patches) = input;
    let [width, height] = size.map(|side| usize::from(side) % 800 + 1);
    let mut pixels = vec![[0; 3]; width * height];
    if let Some(corner) = crop {
        let [left, top] = corner.map(|place| usize::from(place) % 400);
        let real = REAL.to_rgb();
        for (row, real) in pixels
            .chunks_mut(width)
            .zip(real.chunks(REAL.width() as usize).skip(top))
        {
            row.iter_mut()
                .zip(&real[left..])
                .for_each(|(pixel, real)| *pixel = *real);
        }
    }
    for &(start, size, periods, level) in patches.iter().take(12) {
        let span = |axis: usize, limit: usize| {
            let (start, period) = (
                usize::from(start[axis]) % limit,
                usize::from(periods[axis]) + 1,
            );
            (start..limit.min(start + usize::from(size[axis])))
                .filter(move |place| (place - start) % period <= period / 2)
        };
        for y in span(1, height) {
            span(0, width).for_each(|x| pixels[y * width + x] = [level; 3]);
        }
    }
    match extract(&Picture::from_rgb(width as u32, height as u32, pixels).unwrap()) {
        Ok(found) => assert_eq!(found, *PAYLOAD),
        Err(error) => assert!(error.is_failed_check()),
    }
});
