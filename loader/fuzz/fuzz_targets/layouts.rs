//! A payload in any cover comes back; after any damage to the pixels, it does or nothing does.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::{Embed, Layout, Payload, Picture, extract};

type Damage = Vec<(u16, [u8; 3])>;

fuzz_target!(|input: (bool, Vec<[u8; 3]>, Damage, &[u8])| {
    let (hidden, colours, damage, bytes) = input;
    let Ok(cover) = Picture::from_rgb(colours.len() as u32, 1, colours) else {
        return;
    };
    let payload = Payload::new("", bytes.to_vec()).unwrap();
    let layout = if hidden {
        Layout::Hidden
    } else {
        Layout::Classic
    };
    let picture = Embed::new(&payload)
        .cover(&cover)
        .layout(layout)
        .picture()
        .unwrap();
    assert_eq!(extract(&picture).unwrap(), payload);

    let mut pixels = picture.to_rgb().into_owned();
    let area = pixels.len();
    for (pixel, colour) in &damage {
        pixels[usize::from(*pixel) % area] = *colour;
    }
    let found = extract(&Picture::from_rgb(picture.width(), picture.height(), pixels).unwrap());
    // With more pixels than these, the fuzzer can paint a sound marker of its own.
    if let (Ok(found), ..=1) = (found, damage.len()) {
        assert_eq!(found, payload);
    }
});
