//! The objects of a map.

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use tiled::{ObjectAlignment, ObjectShape, PropertyValue};

/// An object's name, class and properties. Objects that are alike share one.
pub type Kind = (String, String, BTreeMap<String, String>);

pub struct Object {
    /// Its left, top, width and height.
    pub bounds: [i16; 4],
    pub kind: Kind,
}

impl Object {
    /// `object`, of a layer that has a `class` and is moved by `shift`.
    pub fn new(object: &tiled::Object, class: &str, shift: (f32, f32)) -> Result<Self> {
        let (width, height) = match object.shape {
            ObjectShape::Rect { width, height }
            | ObjectShape::Ellipse { width, height }
            | ObjectShape::Capsule { width, height }
            | ObjectShape::Text { width, height, .. } => (width, height),
            _ => (0.0, 0.0),
        };
        let picture = object.get_tile();
        let (across, down) = picture.map_or((0.0, 0.0), |tile| {
            anchor(tile.get_tileset().object_alignment)
        });
        let (x, y) = (
            object.x + shift.0 - across * width,
            object.y + shift.1 - down * height,
        );
        let [x, y, width, height] =
            [x, y, width, height].map(|number| i16::try_from(number.round() as i32).ok());
        let bounds = (|| Some([x?, y?, width?, height?]))();
        let bounds = bounds.with_context(|| {
            format!(
                "object {} is over 32,767 pixels from the corner",
                object.id()
            )
        })?;

        // An object has the class and the properties of its tile, unless it has its own.
        let tile = picture.and_then(|picture| picture.get_tile());
        let classes = [
            &*object.user_type,
            tile.as_ref().map_or("", |tile| &tile.user_type),
            class,
        ];
        let class = classes
            .into_iter()
            .find(|class| !class.is_empty())
            .unwrap_or("");
        let properties = tile
            .iter()
            .flat_map(|tile| &tile.properties)
            .chain(&object.properties);
        let properties = properties.filter_map(|(name, value)| Some((name.clone(), text(value)?)));
        let kind = (object.name.clone(), class.into(), properties.collect());
        Ok(Self { bounds, kind })
    }
}

/// The point by which Tiled places an object that shows a tile, in parts of its size.
fn anchor(alignment: ObjectAlignment) -> (f32, f32) {
    match alignment {
        ObjectAlignment::TopLeft => (0.0, 0.0),
        ObjectAlignment::Top => (0.5, 0.0),
        ObjectAlignment::TopRight => (1.0, 0.0),
        ObjectAlignment::Left => (0.0, 0.5),
        ObjectAlignment::Center => (0.5, 0.5),
        ObjectAlignment::Right => (1.0, 0.5),
        ObjectAlignment::BottomLeft | ObjectAlignment::Unspecified => (0.0, 1.0),
        ObjectAlignment::Bottom => (0.5, 1.0),
        ObjectAlignment::BottomRight => (1.0, 1.0),
    }
}

fn text(value: &PropertyValue) -> Option<String> {
    Some(match value {
        PropertyValue::BoolValue(value) => value.to_string(),
        PropertyValue::FloatValue(value) => value.to_string(),
        PropertyValue::IntValue(value) => value.to_string(),
        PropertyValue::ObjectValue(id) => id.to_string(),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => text.clone(),
        PropertyValue::ColorValue(c) => format!("#{:02x}{:02x}{:02x}", c.red, c.green, c.blue),
        PropertyValue::ListValue(_) | PropertyValue::ClassValue { .. } => return None,
    })
}
