//! Mode 13h of the VGA: 320 by 200 pixels, each one of 256 colours.
//!
//! All drawing is done on a [`Frame`], and the [`Graphics`] screen is one. For things that move,
//! a [`Stage`] keeps a backdrop and shows 70 whole pictures a second:
//!
//! ```no_run
//! use pokets_dos::graphics::{Sprite, Stage};
//!
//! static CROSS: Sprite = pokets_dos::sprite!(3, &[0, 14, 0, 14, 14, 14, 0, 14, 0]);
//!
//! let mut stage = Stage::open().expect("a VGA, and memory");
//! stage.backdrop().fill_rectangle((0, 150), (320, 50), 2);
//! for x in 0..320 {
//!     stage.show(|frame| {
//!         frame.draw_sprite((x, 147), &CROSS);
//!         frame.print((0, 0), format_args!("x = {x}"), 15);
//!     });
//! }
//! ```
//!
//! A [`Scroller`] does the same in front of a [`Map`] that is larger than the screen.
//!
//! With the feature `embedded-graphics`, a `Frame` is also a `DrawTarget` of that library.

mod area;
#[cfg(feature = "embedded-graphics")]
mod embedded;
mod frame;
mod map;
mod patches;
mod runs;
mod screen;
mod scroller;
mod sprite;
mod stage;
mod text;

pub use area::{HEIGHT, WIDTH};
#[cfg(feature = "embedded-graphics")]
pub use embedded::PaletteColour;
pub use frame::Frame;
pub use map::{Map, Object, Tile};
#[doc(hidden)]
pub use map::{ObjectKind, Tileset};
#[doc(hidden)]
pub use runs::Runs;
pub use screen::Graphics;
pub use scroller::Scroller;
pub use sprite::Sprite;
pub use stage::Stage;
pub use text::{LETTER_SIZE, LINE_HEIGHT};
