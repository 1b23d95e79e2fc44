//! Colour profiles. They matter only to a cover: a payload is read from the stored numbers.

use moxcms::{ColorProfile, DataColorSpace, Layout, TransformOptions};

/// Pixels converted at a time, which keeps the wide samples in the cache.
const BATCH: usize = 1024;

/// `colours` in sRGB, or `None` if the profile is broken or not one for RGB or grey.
pub fn to_srgb(icc: &[u8], colours: &[[u8; 3]]) -> Option<Vec<[u8; 3]>> {
    let source = ColorProfile::new_from_slice(icc).ok()?;
    let layout = match source.color_space {
        DataColorSpace::Rgb => Layout::Rgb,
        DataColorSpace::Gray => Layout::Gray,
        _ => return None,
    };
    // The narrower transforms pick their arithmetic by processor, and a picture must not vary.
    let transform = source
        .create_transform_f64(
            layout,
            &ColorProfile::new_srgb(),
            Layout::Rgb,
            TransformOptions::default(),
        )
        .ok()?;
    let mut converted = Vec::with_capacity(colours.len());
    for batch in colours.chunks(BATCH) {
        let samples = batch.iter().flat_map(|colour| &colour[..layout.channels()]);
        let samples: Vec<_> = samples.map(|&sample| f64::from(sample) / 255.0).collect();
        let mut srgb = vec![[0.0; 3]; batch.len()];
        transform
            .transform(&samples, srgb.as_flattened_mut())
            .ok()?;
        converted.extend(
            srgb.iter()
                .map(|colour| colour.map(|level| (level * 255.0 + 0.5) as u8)),
        );
    }
    Some(converted)
}
