//! The loader's library as the web page calls it, from a worker.
//!
//! Every exported function takes and returns plain JavaScript values, and throws a `Complaint`.
//! The build writes their TypeScript types to `page/wasm`, from what is declared here.

mod about;
mod complaint;
mod found;
mod game;
mod make;
mod open;
mod play;
mod saves_zip;
mod source;

use wasm_bindgen::prelude::*;

/// Bytes that JavaScript sees as one array.
type Bytes = serde_bytes::ByteBuf;

#[wasm_bindgen(typescript_custom_section)]
const BYTES: &str = "export type Bytes = Uint8Array<ArrayBuffer>;";

#[wasm_bindgen]
extern "C" {
    /// Tells the page what share of this call's work is done. It may be called at any rate.
    #[wasm_bindgen(js_name = reportProgress)]
    fn report_progress(share: f32);
}
