//! Any bytes as a program, and the search for programs in a picture of them.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::legacy::PlainBmp;
use pokets_loader::{Embed, Layout, MzHeader, Payload, Picture};

fuzz_target!(|bytes: &[u8]| {
    assert!(MzHeader::parse(bytes).is_none_or(|header| header.header_length <= header.length));
    let payload = Payload::new("", bytes.to_vec()).unwrap();
    let dot = Picture::from_rgb(1, 1, vec![[0; 3]]).unwrap();
    let bmp = PlainBmp::of(
        &Embed::new(&payload)
            .cover(&dot)
            .layout(Layout::Classic)
            .picture()
            .unwrap(),
    )
    .unwrap();
    for span in bmp.programs() {
        let crc32 = bmp.cut(span).unwrap().crc32();
        assert_eq!(bmp.cut(bmp.find(crc32).unwrap()).unwrap().crc32(), crc32);
    }
});
