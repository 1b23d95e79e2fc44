//! The file inside a picture.

use std::{io::Read, path::Path};

use crate::{Crc32, Error, MzHeader, Result, dos::name};

/// The most bytes that a payload may have: 16 MiB.
pub const MAX_PAYLOAD: usize = pokets_formats::MAX_PAYLOAD;

/// A file's bytes, with its name when that is known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Payload {
    name: Option<String>,
    bytes: Vec<u8>,
    crc32: Crc32,
}

impl Payload {
    /// Wraps up to [`MAX_PAYLOAD`] bytes. The [name](Self::name) is made safe, and may be empty.
    pub fn new(name: &str, bytes: Vec<u8>) -> Result<Self> {
        if bytes.len() > MAX_PAYLOAD {
            return Err(Error::PayloadTooLarge);
        }
        Ok(Self {
            name: name::make_safe(name),
            crc32: Crc32::of(&bytes),
            bytes,
        })
    }

    /// Like [`new`](Self::new), but stops reading as soon as the limit is passed.
    pub fn read(name: &str, reader: impl Read) -> Result<Self> {
        let mut bytes = Vec::new();
        reader
            .take(MAX_PAYLOAD as u64 + 1)
            .read_to_end(&mut bytes)?;
        Self::new(name, bytes)
    }

    /// The file's name, if the picture kept one.
    ///
    /// It is always safe to create and to print: it names no folder, device or hidden file, and
    /// holds no control codes.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    /// A name to save it under: its own, or else that of the picture's file with a fitting extension.
    pub fn file_name(&self, picture: &str) -> String {
        if let Some(name) = &self.name {
            return name.clone();
        }
        let extension = MzHeader::parse(&self.bytes).map_or("bin", |_| "exe");
        let picture = Path::new(Path::new(picture).file_name().unwrap_or("payload".as_ref()));
        let name = match picture.extension() {
            Some(old) if old == old.to_ascii_uppercase() => {
                picture.with_extension(extension.to_uppercase())
            }
            _ => picture.with_extension(extension),
        };
        name.to_string_lossy().into_owned()
    }

    /// The file's contents.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The checksum of the contents.
    pub fn crc32(&self) -> Crc32 {
        self.crc32
    }

    /// Passes the payload on if its checksum is `expected`.
    pub fn verify(self, expected: Crc32) -> Result<Self> {
        Error::unless_equal(expected, self.crc32).map(|()| self)
    }
}
