//! Recorded sounds on a Sound Blaster. They play over the [music](crate::music) while the program
//! goes on, one at a time. `cargo pokets` makes a [`Sample`] of each WAV file in the art folder.
//!
//! ```no_run
//! use pokets_dos::{samples::{self, Sample}, speaker};
//!
//! static CLICK: Sample = pokets_dos::sample!(8000, &[255, 255, 0, 0, 192, 192, 64, 64, 128]);
//!
//! if !samples::play(&CLICK) {
//!     speaker::beep(2000, 55);
//! }
//! ```

mod card;
mod dma;
mod player;

use crate::art::Art;
pub(crate) use player::restore;
pub use player::{has_card, is_playing, play, stop};

/// Makes a [`Sample`](crate::samples::Sample) from its levels a second (4,000 to 22,050) and a
/// reference to an array of levels, in which 128 is silence.
#[macro_export]
macro_rules! sample {
    ($rate:expr, $levels:expr $(,)?) => {
        $crate::samples::Sample::new($rate, $crate::art!($levels))
    };
}

/// A recorded sound. Its levels lie outside the program's 64 KiB.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    levels: Art,
    rate: u32,
}

impl Sample {
    #[doc(hidden)]
    pub const fn new(rate: u32, levels: Art) -> Self {
        assert!(
            4000 <= rate && rate <= 22_050,
            "a sample has from 4,000 to 22,050 levels a second"
        );
        Self { levels, rate }
    }

    /// How long it lasts, in milliseconds.
    pub const fn millis(&self) -> u32 {
        self.levels.len() as u32 * 1000 / self.rate
    }
}
