//! The art of the games' pictures.

mod canvas;
mod lettering;
mod pokets;
mod sprout;
mod tetribit;

use anyhow::{Context, Result, bail};
use canvas::{BLACK, Canvas, Hue, Point};
use pokets_loader::Picture;

/// What every scene is drawn in. Its background goes on, far enough for a title to its left.
const SCENE: Point = (1280.0, 960.0);

/// The art of the program called `name`, as large as fits, in the middle.
pub fn cover(name: &str, width: u32, height: u32) -> Result<Picture> {
    draw(name, width, height, false)
}

/// The same art at the right with `name` beside it, for a wide picture whose layout has no title.
pub fn titled(name: &str, width: u32, height: u32) -> Result<Picture> {
    draw(name, width, height, true)
}

fn draw(name: &str, width: u32, height: u32, has_title: bool) -> Result<Picture> {
    let scene = match name {
        "POKETS" => pokets::draw,
        "TETRIBIT" => tetribit::draw,
        "SPROUT" => sprout::draw,
        _ => bail!("{name} has no art"),
    };
    let mut canvas = Canvas::new(width, height).context("there is no room for the art")?;
    let (right, bottom) = (width as f32, height as f32);
    // Whole pixels for the title's dots, with a margin of two dots on each side.
    let title_dots = (lettering::width(name) + 4) as f32;
    let least_title = if has_title { right / 3.0 } else { 0.0 };
    let scale = ((right - least_title) / SCENE.0).min(bottom / SCENE.1);
    let spare = (right - scale * SCENE.0, bottom - scale * SCENE.1);
    let left = if has_title { spare.0 } else { spare.0 / 2.0 };
    canvas.at((left, spare.1 / 2.0), 0.0, scale, scene);

    if has_title {
        let dot = (left / title_dots).floor().max(1.0);
        let (x, y) = (
            (left / 2.0).round() + dot / 2.0,
            (bottom * 0.4).round() + dot / 2.0,
        );
        for (dx, dy) in [(-1.0, -1.0), (1.0, -1.0), (-1.0, 2.0), (1.0, 2.0)] {
            lettering::write(&mut canvas, name, (x + dx, y + dy), dot, BLACK);
        }
        lettering::write(&mut canvas, name, (x, y), dot, Hue(0xFFDA55));
    }
    Ok(Picture::from_rgb(width, height, canvas.into_rgb())?)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cross::SHIPPED;

    /// No scene has pure black in it, so that is a pixel that nothing was drawn on.
    #[test]
    fn each_game_has_its_own_art_and_it_fills_any_shape() {
        for (width, height) in [(160, 120), (320, 110), (100, 140)] {
            let mut seen = Vec::new();
            for program in SHIPPED {
                let pixels = cover(program.name, width, height)
                    .unwrap()
                    .to_rgb()
                    .into_owned();
                assert!(!pixels.contains(&[0; 3]), "{}", program.name);
                assert!(!seen.contains(&pixels), "{}", program.name);
                seen.push(pixels);
            }
        }
    }
}
