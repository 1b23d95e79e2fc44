//! What the command line can ask for, and its DOS spelling.

use core::ops::RangeInclusive;

use crate::options::{Words, is};
use crate::sprout::Mode;

/// How the program was started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// The first game's seed; each later game takes the next number.
    pub seed: u32,
    /// The length of a mode 1 game, if not the standard one.
    pub steps: Option<u32>,
    /// The target of a mode 2 game, if not the standard one.
    pub target: Option<u32>,
    /// The mode to start at once, 1 or 2; without one the menu comes first.
    pub mode: Option<u32>,
    /// Whether the computer starts playing at once.
    pub demo: bool,
    /// Whether to print the computer's result and show nothing.
    pub fast: bool,
    /// Whether to start without sound.
    pub mute: bool,
}

/// Why a DOS command line starts no game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal<'a> {
    /// It asks for the usage.
    Help,
    /// This word is no option.
    Unknown(&'a [u8]),
    /// This option needs a number from the first of these to the second.
    Number(&'a [u8], [u32; 2]),
    /// `/FAST` came without `/DEMO`.
    FastAlone,
}

impl Settings {
    /// The lengths that a mode 1 game may have.
    pub const STEPS: RangeInclusive<u32> = 1..=999;
    /// The targets that a mode 2 game may have.
    pub const TARGETS: RangeInclusive<u32> = 1..=9_999_999;

    /// The standard game, from the menu.
    pub fn new(seed: u32) -> Self {
        Self {
            seed,
            steps: None,
            target: None,
            mode: None,
            demo: false,
            fast: false,
            mute: false,
        }
    }

    /// Reads a DOS command line. `seed` is used unless the line has its own.
    ///
    /// # Errors
    /// At `/?`, and at the first word that is wrong.
    pub fn from_dos(line: &[u8], seed: u32) -> Result<Self, Refusal<'_>> {
        let mut settings = Self::new(seed);
        let mut words = Words::new(line);
        while let Some(word) = words.next() {
            let mut number = |range: RangeInclusive<u32>| {
                let refusal = Refusal::Number(word, [*range.start(), *range.end()]);
                words
                    .number()
                    .filter(|number| range.contains(number))
                    .ok_or(refusal)
            };
            match word {
                b"/?" => return Err(Refusal::Help),
                _ if is(word, b"/SEED") => settings.seed = number(0..=u32::MAX)?,
                _ if is(word, b"/MODE") => settings.mode = Some(number(1..=2)?),
                _ if is(word, b"/STEPS") => settings.steps = Some(number(Self::STEPS)?),
                _ if is(word, b"/TARGET") => settings.target = Some(number(Self::TARGETS)?),
                _ if is(word, b"/DEMO") => settings.demo = true,
                _ if is(word, b"/FAST") => settings.fast = true,
                _ if is(word, b"/MUTE") => settings.mute = true,
                _ => return Err(Refusal::Unknown(word)),
            }
        }
        if settings.fast && !settings.demo {
            return Err(Refusal::FastAlone);
        }
        Ok(settings)
    }

    /// The mode that was asked for. A target alone implies mode 2, and
    /// otherwise it is mode 1.
    pub fn chosen_mode(&self) -> Mode {
        self.modes()[usize::from(self.is_race())]
    }

    pub(super) fn is_race(&self) -> bool {
        let implied = self.target.is_some() && self.steps.is_none();
        self.mode.map_or(implied, |mode| mode == 2)
    }

    pub(super) fn modes(&self) -> [Mode; 2] {
        let steps = self.steps.unwrap_or(Mode::STEPS);
        let target = self.target.unwrap_or(Mode::TARGET);
        [Mode::Score { steps }, Mode::Race { target }]
    }
}
