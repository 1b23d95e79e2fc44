//! How far a tune has got. This knows no device.

use super::{
    pitch::Pitch,
    tune::{Step, Tune, VOICES},
};

#[derive(Clone, Copy)]
struct Voice {
    /// The step after the one that is sounding.
    next: usize,
    /// The tick at which that starts.
    due: u32,
    pitch: Pitch,
}

/// A tune that is being played, or silence.
pub struct Track {
    tune: Option<&'static Tune>,
    repeats: bool,
    tick: u32,
    voices: [Voice; VOICES],
}

impl Track {
    pub const SILENT: Self = Self::new(None, false);

    pub const fn new(tune: Option<&'static Tune>, repeats: bool) -> Self {
        let voice = Voice {
            next: 0,
            due: 0,
            pitch: Pitch::REST,
        };
        Self {
            tune,
            repeats,
            tick: 0,
            voices: [voice; VOICES],
        }
    }

    /// The pitch of the first voice, unless the track has ended.
    pub fn melody(&self) -> Option<Pitch> {
        self.tune.map(|_| self.voices[0].pitch)
    }

    /// Lets a tick pass, and tells `change` of each voice that has a new pitch.
    pub fn advance(&mut self, mut change: impl FnMut(usize, Pitch)) {
        let Some(tune) = self.tune else { return };
        let again = self.repeats && self.tick == tune.ticks;
        if again {
            self.tick = 0;
        }
        for (number, (voice, (_, steps))) in self.voices.iter_mut().zip(tune.voices).enumerate() {
            if again {
                (voice.next, voice.due) = (0, 0);
            }
            if voice.due == self.tick {
                // A voice that has run out is never due again.
                let &Step(pitch, ticks) = steps.get(voice.next).unwrap_or(&Step(Pitch::REST, 0));
                (voice.next, voice.due) = (voice.next + 1, voice.due + u32::from(ticks));
                if pitch != voice.pitch {
                    voice.pitch = pitch;
                    change(number, pitch);
                }
            }
        }
        if self.tick == tune.ticks {
            self.tune = None;
        }
        self.tick += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{music::Instrument, tune};

    /// Each of these notes is four ticks, too short for a gap.
    static TUNE: Tune =
        tune! { tempo 250, Instrument::LEAD => "l60 c d", Instrument::BASS => "e60" };

    /// The tick, the voice and the pitch of each change in 17 ticks.
    fn changes(track: &mut Track) -> Vec<(u32, usize, u8)> {
        let mut changes = Vec::new();
        for tick in 0..17 {
            track.advance(|voice, pitch| changes.push((tick, voice, pitch.0)));
        }
        changes
    }

    #[test]
    fn a_tune_ends_in_silence_or_starts_again_on_the_beat() {
        let round = [(0, 0, 48), (0, 1, 52), (4, 0, 50), (4, 1, 0)];
        let mut once = Track::new(Some(&TUNE), false);
        assert_eq!(changes(&mut once), [&round[..], &[(8, 0, 0)]].concat());
        assert_eq!(once.melody(), None);

        let later = |ticks| round.map(|(tick, voice, pitch)| (tick + ticks, voice, pitch));
        let heard = changes(&mut Track::new(Some(&TUNE), true));
        assert_eq!(heard, [&round, &later(8), &later(16)[..2]].concat());
    }
}
