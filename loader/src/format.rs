//! The kinds of picture file, and how each starts.

use std::fmt;

use image::ImageFormat;

/// A picture file format. All are read, and the first four are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// GIF87a and GIF89a.
    Gif,
    /// Windows and OS/2 bitmaps.
    Bmp,
    /// PNG of any colour type and depth.
    Png,
    /// Baseline and progressive JPEG.
    Jpeg,
    /// Lossless and lossy WebP.
    WebP,
    /// Netpbm's PBM, PGM, PPM and PAM.
    Pnm,
}

impl Format {
    /// The usual end of such a file's name, without the dot.
    pub fn extension(self) -> String {
        self.to_string().to_lowercase().replace("jpeg", "jpg")
    }

    /// The format that is written for a name with this extension, in either case.
    pub fn for_extension(extension: &str) -> Option<Self> {
        match extension.to_ascii_lowercase().as_str() {
            "gif" => Some(Self::Gif),
            "bmp" => Some(Self::Bmp),
            "png" => Some(Self::Png),
            "jpg" | "jpeg" | "jpe" | "jfif" => Some(Self::Jpeg),
            _ => None,
        }
    }

    /// Tells the format from a file's first bytes; 32 are enough.
    pub fn detect(start: &[u8]) -> Option<Self> {
        // Two letters are too weak a signature: text can start with "BM" or "P1" as well.
        match image::guess_format(start).ok()? {
            ImageFormat::Gif => Some(Self::Gif),
            ImageFormat::Bmp if start.get(15..18)? == [0; 3] => Some(Self::Bmp),
            ImageFormat::Png => Some(Self::Png),
            ImageFormat::Jpeg => Some(Self::Jpeg),
            ImageFormat::WebP => Some(Self::WebP),
            ImageFormat::Pnm if is_pnm_header(&start[2..]) => Some(Self::Pnm),
            _ => None,
        }
    }
}

/// The name of a picture format that is often met, and not read.
pub fn other_format(start: &[u8]) -> Option<&'static str> {
    if let Some([b'f', b't', b'y', b'p', brands @ ..]) = start.get(4..start.len().min(32)) {
        let has = |names: &[&[u8]]| brands.chunks(4).any(|brand| names.contains(&brand));
        let heic = has(&[b"heic", b"heix", b"hevc", b"mif1", b"msf1"]).then_some("HEIC");
        return has(&[b"avif", b"avis"]).then_some("AVIF").or(heic);
    }
    match start {
        [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..] => Some("TIFF"),
        [0xFF, 0x0A, ..] | [0, 0, 0, 12, b'J', b'X', b'L', b' ', ..] => Some("JPEG XL"),
        _ => None,
    }
}

/// After the signature comes white space, then a width, a comment or PAM's first keyword.
fn is_pnm_header(rest: &[u8]) -> bool {
    let field = rest.trim_ascii_start();
    field.len() < rest.len()
        && (matches!(field, [b'0'..=b'9' | b'#', ..]) || field.starts_with(b"WIDTH"))
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gif => "GIF",
            Self::Bmp => "BMP",
            Self::Png => "PNG",
            Self::Jpeg => "JPEG",
            Self::WebP => "WebP",
            Self::Pnm => "PNM",
        })
    }
}
