//! What the command line can ask for.

use crate::screen::Language;

/// How a [`Session`](super::Session) runs.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Options {
    /// Fixes the pieces of the first game. Each further game takes the next seed.
    pub seed: u32,
    /// The computer plays one game, and nothing is saved.
    pub demo: bool,
    /// No waiting: the demo needs no screen, and a person's pieces fall at full speed.
    pub fast: bool,
    /// Stop once this many pieces have landed.
    pub pieces: Option<u32>,
    /// The language to start in. The result line is the same in all.
    pub language: Language,
    /// Start without sound.
    pub muted: bool,
}

impl Options {
    /// An ordinary game for a person.
    pub const fn new(seed: u32) -> Self {
        Self {
            seed,
            demo: false,
            fast: false,
            pieces: None,
            language: Language::English,
            muted: false,
        }
    }

    /// Whether to [play out](super::Session::play_out) without screen or keys.
    pub const fn unattended(&self) -> bool {
        self.demo && self.fast
    }

    /// Whether to print the [outcome](super::Outcome) at the end.
    pub const fn reports(&self) -> bool {
        self.demo || self.pieces.is_some()
    }
}
