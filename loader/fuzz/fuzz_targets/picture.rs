//! Any bytes as a picture file. What has indices must keep them through GIF and BMP.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::{Format, Picture};

fuzz_target!(|file: &[u8]| {
    let Ok(picture) = Picture::decode(file) else {
        return;
    };
    let area = picture.width() as usize * picture.height() as usize;
    if area > 1 << 16 {
        return;
    }
    assert_eq!(picture.to_rgb().len(), area);
    if let Ok(bmp) = picture.encode(Format::Bmp) {
        let gif = Picture::decode(&bmp).unwrap().encode(Format::Gif).unwrap();
        assert!(Picture::decode(&gif).unwrap().encode(Format::Bmp).unwrap() == bmp);
    }
});
