//! The notes of the scale.

/// The notes of the eighth octave, from C, in hertz. Each octave below has half of that.
const TOP_OCTAVE: [u16; 12] = [
    4186, 4435, 4699, 4978, 5274, 5588, 5920, 6272, 6645, 7040, 7459, 7902,
];

/// A note, as semitones above the C of octave 0. Middle C is in octave 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pitch(pub u8);

impl Pitch {
    /// Silence.
    pub const REST: Self = Self(0);

    pub fn octave(self) -> u8 {
        self.0 / 12
    }

    /// The hertz of this note if it were in octave 8.
    pub fn top_hz(self) -> u32 {
        TOP_OCTAVE[usize::from(self.0 % 12)].into()
    }
}
