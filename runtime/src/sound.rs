//! Tunes for a speaker with one voice. They play as time passes, so they never hold up a game.

/// How long each note lasts: two ticks of the PC's timer. Repeat a note to make it longer.
pub const NOTE_MS: u32 = 110;

/// Pitches in hertz; 0 is a rest.
pub type Tune = &'static [u16];

/// Plays one tune at a time. A game passes it the time, and returns its
/// [`tone`](Self::tone) from [`App::tone`](crate::app::App::tone).
#[derive(Clone, Debug, Default)]
pub struct Jukebox {
    /// Whether it is silent. A tune runs on regardless.
    pub muted: bool,
    tune: Tune,
    played_ms: u32,
}

impl Jukebox {
    /// Starts `tune` in place of any other.
    pub fn play(&mut self, tune: Tune) {
        (self.tune, self.played_ms) = (tune, 0);
    }

    /// Lets time pass.
    pub fn advance(&mut self, ms: u32) {
        self.played_ms = self.played_ms.saturating_add(ms);
    }

    /// The pitch to sound now; 0 for silence.
    pub fn tone(&self) -> u16 {
        match self.note() {
            Some(&pitch) if !self.muted => pitch,
            _ => 0,
        }
    }

    /// Whether the tune has notes left, so that the game must not [sleep](crate::app::App::idle_ms).
    pub fn is_playing(&self) -> bool {
        self.note().is_some()
    }

    fn note(&self) -> Option<&u16> {
        self.tune.get((self.played_ms / NOTE_MS) as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tune_plays_once_and_muting_silences_it() {
        let mut jukebox = Jukebox::default();
        jukebox.play(&[440, 0, 880, 220]);
        let mut heard = Vec::new();
        while jukebox.is_playing() {
            heard.push(jukebox.tone());
            jukebox.muted = heard.contains(&880);
            jukebox.advance(NOTE_MS);
        }
        assert_eq!(heard, [440, 0, 880, 0]);
    }
}
