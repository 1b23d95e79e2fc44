//! Tiled's JSON files as its XML, which is all that the `tiled` crate reads.
//! The two have the same names, and differ mostly in which values are elements of their own.

use quick_xml::escape::escape;
use serde_json::Value;

/// The XML of a map, a tileset or a template.
pub fn to_xml(json: &Value) -> String {
    // Files of old versions do not say what they are.
    let unnamed = if json["layers"].is_array() {
        "map"
    } else {
        "tileset"
    };
    element(json["type"].as_str().unwrap_or(unnamed), json)
}

fn element(tag: &str, json: &Value) -> String {
    // Only for these is `type` a class, and not what the tag says already.
    let has_class = matches!(tag, "object" | "tile");
    let fields = json.as_object().into_iter().flatten();
    let fields = fields.filter(|(name, _)| has_class || *name != "type");
    let fields = fields.map(|(name, value)| (name.as_str(), value));
    tagged(tag, fields, &children(json))
}

fn children(json: &Value) -> String {
    let each = |name: &str, xml: &dyn Fn(&Value) -> String| -> String {
        json[name]
            .as_array()
            .into_iter()
            .flatten()
            .map(xml)
            .collect()
    };
    let mut xml = each("properties", &property);
    if !xml.is_empty() {
        xml = tagged("properties", [], &xml);
    }
    // A layer's image is never shown, and may come without its size.
    if json["image"].is_string() && json["type"] != "imagelayer" {
        let names = [
            ("source", "image"),
            ("width", "imagewidth"),
            ("height", "imageheight"),
            ("trans", "transparentcolor"),
        ];
        xml += &tagged("image", names.map(|(xml, name)| (xml, &json[name])), "");
    }
    // Tilesets must come before what uses them.
    xml += &each("tilesets", &|tileset| element("tileset", tileset));
    for tag in ["tileset", "object"]
        .into_iter()
        .filter(|tag| json[tag].is_object())
    {
        xml += &element(tag, &json[tag]);
    }
    xml += &each("tiles", &|tile| element("tile", tile));
    xml += &each("objects", &|object| element("object", object));
    xml += &each("layers", &|layer| match layer["type"].as_str() {
        Some("tilelayer") | None => element("layer", layer),
        Some(tag) => element(tag, layer),
    });
    if json["type"] == "tilelayer" {
        let chunks = each("chunks", &|chunk| {
            let place = ["x", "y", "width", "height"].map(|name| (name, &chunk[name]));
            tagged("chunk", place, &cells(&chunk["data"]))
        });
        let csv = Value::from("csv");
        let encoding = json.get("encoding").unwrap_or(&csv);
        let fields = [
            ("encoding", encoding),
            ("compression", &json["compression"]),
        ];
        let fields = fields.into_iter().filter(|(_, value)| **value != "");
        xml += &tagged("data", fields, &(cells(&json["data"]) + &chunks));
    }
    xml
}

fn property(json: &Value) -> String {
    let value = match &json["value"] {
        Value::String(text) => Value::from(&**text),
        Value::Array(_) | Value::Object(_) => return String::new(),
        other => Value::from(other.to_string()),
    };
    let fields = [
        ("name", &json["name"]),
        ("type", &json["type"]),
        ("value", &value),
    ];
    tagged("property", fields, "")
}

fn cells(data: &Value) -> String {
    match data {
        Value::Array(ids) => Vec::from_iter(ids.iter().map(Value::to_string)).join(","),
        other => escape(other.as_str().unwrap_or_default()).into(),
    }
}

/// An element, with those of the `fields` that can be attributes.
fn tagged<'a>(
    tag: &str,
    fields: impl IntoIterator<Item = (&'a str, &'a Value)>,
    inside: &str,
) -> String {
    let attribute = |(name, value): (&str, &Value)| {
        let text = match value {
            Value::String(text) => escape(text).into(),
            Value::Number(number) => number.to_string(),
            Value::Bool(is_set) => u8::from(*is_set).to_string(),
            _ => return None,
        };
        Some(format!(" {name}=\"{text}\""))
    };
    let attributes: String = fields.into_iter().filter_map(attribute).collect();
    match inside {
        // The `tiled` crate takes the end tag of a reference to a tileset for the end of the map.
        "" => format!("<{tag}{attributes}/>"),
        _ => format!("<{tag}{attributes}>{inside}</{tag}>"),
    }
}
