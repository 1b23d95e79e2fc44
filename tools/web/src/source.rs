//! A user's file, read piece by piece, so that the library refuses a huge one before it is in memory.

use std::io::{self, BufReader, Read};

use js_sys::Uint8Array;
use pokets_loader::{Error, Format, Payload, cartridge};
use wasm_bindgen::prelude::*;

use crate::complaint::Outcome;

/// Each read is a call to the browser, which takes about a millisecond whatever its size.
const PIECE: usize = 1 << 20;

#[wasm_bindgen(typescript_custom_section)]
const SOURCE: &str = "export interface Source { name: string; contents: Blob }";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Source")]
    pub type Source;
    /// The file's name, or its path inside the folder that was chosen.
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Source) -> String;
    #[wasm_bindgen(method, getter)]
    pub fn contents(this: &Source) -> Blob;

    pub type Blob;
    #[wasm_bindgen(method, getter)]
    pub fn size(this: &Blob) -> f64;
    #[wasm_bindgen(method)]
    fn slice(this: &Blob, start: f64, end: f64) -> Blob;

    type FileReaderSync;
    #[wasm_bindgen(constructor)]
    fn new() -> FileReaderSync;
    #[wasm_bindgen(method, catch, js_name = readAsArrayBuffer)]
    fn read(this: &FileReaderSync, blob: &Blob) -> Result<JsValue, JsValue>;
}

impl Source {
    pub fn reader(&self) -> impl Read {
        BufReader::with_capacity(PIECE, Pieces(self, 0.0))
    }

    pub fn is_picture(&self) -> bool {
        let mut start = [0; 32];
        Pieces(self, 0.0).read(&mut start).is_ok() && Format::detect(&start).is_some()
    }

    /// The whole file. A CD image or an archive that is over the limit is named for what it is.
    pub fn payload(&self) -> Outcome<Payload> {
        let payload = Payload::read(&self.name(), self.reader());
        if let Err(Error::PayloadTooLarge) = payload {
            let mut start = [0; cartridge::KIND_HEADER];
            self.reader().read_exact(&mut start)?;
            cartridge::check_kind(&self.name(), &start)?;
        }
        Ok(payload?)
    }
}

/// A source, and how much of it has been read.
struct Pieces<'a>(&'a Source, f64);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Self(source, done) = self;
        let piece = source.contents().slice(*done, *done + buffer.len() as f64);
        if piece.size() == 0.0 {
            return Ok(0);
        }
        let bytes = FileReaderSync::new().read(&piece).map_err(|_| {
            let name = source.name();
            io::Error::other(format!(
                "cannot read {name}: it is a folder, or has changed since it was chosen"
            ))
        })?;
        *done += piece.size();
        Uint8Array::new(&bytes).to_vec().as_slice().read(buffer)
    }
}
