//! A user's file, read piece by piece, so that the library refuses a huge one before it is in memory.

use std::io::{self, BufReader, Read};

use wasm_bindgen::prelude::*;

/// Each read is a call to the browser, which takes about a millisecond whatever its size.
const PIECE: usize = 1 << 20;

#[wasm_bindgen]
extern "C" {
    /// The worker's wrapper of a `File`.
    pub type Source;

    /// The file's name, or its path inside the folder that was chosen.
    #[wasm_bindgen(method, getter)]
    pub fn name(this: &Source) -> String;

    #[wasm_bindgen(method, getter)]
    pub fn size(this: &Source) -> f64;

    #[wasm_bindgen(method, catch)]
    fn next(this: &Source, most: usize) -> Result<Vec<u8>, JsValue>;
}

impl Source {
    pub fn reader(&self) -> impl Read {
        BufReader::with_capacity(PIECE, Pieces(self))
    }
}

struct Pieces<'a>(&'a Source);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let piece = self.0.next(buffer.len()).map_err(|_| {
            let name = self.0.name();
            io::Error::other(format!(
                "cannot read {name}: it is a folder, or has changed since it was chosen"
            ))
        })?;
        piece.as_slice().read(buffer)
    }
}
