//! The loader's library as the web page calls it, from a worker.
//!
//! Every exported function takes and returns plain JavaScript values, and throws a `Complaint`.
//! `page/wasm/pokets_web.d.ts` gives their types.

mod complaint;
mod make;
mod open;
mod play;
mod source;

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::JsValue;

use complaint::Outcome;

fn from_js<T: DeserializeOwned>(value: JsValue) -> Outcome<T> {
    Ok(serde_wasm_bindgen::from_value(value)?)
}

fn to_js(value: &impl Serialize) -> Outcome<JsValue> {
    Ok(serde_wasm_bindgen::to_value(value)?)
}
