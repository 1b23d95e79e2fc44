//! Keeps a held key from acting where only a fresh press should.
//!
//! Where the keyboard does not tell the two apart, timing does. The first repeat of
//! a held key looks just like a second press, so it is put off for a moment:
//! if another follows at once, the key is held.

use crate::app::{GUARD_MS, Key, Press, Stroke};

/// The longest gap between two repeats. A person's quickest presses are further apart.
const REPEAT_MS: u32 = 110;
/// Nobody lets go of a repeating key and presses it again within one timer tick,
/// but DOSBox now and then passes the host's repeat on as just that.
const REPRESS_MS: u32 = 55;
/// Keys closer than this were typed ahead or pasted: no keyboard repeats so quickly.
const BURST_MS: u32 = 5;

/// Sees every key of a game, and all its time.
#[derive(Clone, Debug)]
pub struct HoldGuard {
    /// The last key, and what it was taken for.
    key: Key,
    stroke: Stroke,
    blocked: bool,
    put_off: Option<Press>,
    silent_ms: u32,
}

impl Default for HoldGuard {
    fn default() -> Self {
        Self {
            key: Key(0),
            stroke: Stroke::Fresh,
            blocked: false,
            put_off: None,
            silent_ms: GUARD_MS,
        }
    }
}

impl HoldGuard {
    /// Shuts out the last key until it has been let go. Call it when a new screen appears.
    pub fn block(&mut self) {
        self.blocked = true;
    }

    /// Whether the game should act on `press` now.
    pub fn admits(&mut self, press: Press) -> bool {
        let gap = core::mem::take(&mut self.silent_ms);
        let same_key = press.key == self.key;
        self.stroke = match (press.stroke, self.stroke) {
            (Stroke::Fresh, Stroke::Held) if same_key && gap <= REPRESS_MS => Stroke::Held,
            (Stroke::Unknown, _) if !same_key || gap >= GUARD_MS => Stroke::Fresh,
            (Stroke::Unknown, Stroke::Fresh) if gap < BURST_MS => return true,
            (Stroke::Unknown, Stroke::Held | Stroke::Unknown) if gap <= REPEAT_MS => Stroke::Held,
            (stroke, _) => stroke,
        };
        self.key = press.key;
        self.blocked &= self.stroke != Stroke::Fresh;
        self.put_off = (self.blocked && self.stroke == Stroke::Unknown).then_some(press);
        !self.blocked
    }

    /// Lets time pass. Returns a press that was put off and has proved fresh: act on it now.
    pub fn advance(&mut self, ms: u32) -> Option<Press> {
        self.silent_ms = self.silent_ms.saturating_add(ms);
        // After a long step the machine was busy, and the next repeat may be waiting its turn.
        let press = self
            .put_off
            .take_if(|_| self.silent_ms > REPEAT_MS && self.silent_ms > ms)?;
        (self.stroke, self.blocked) = (Stroke::Fresh, false);
        Some(press)
    }

    /// Whether it has no more use for time, so that the game may [sleep](crate::app::App::idle_ms).
    pub fn is_settled(&self) -> bool {
        self.silent_ms >= GUARD_MS
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Presses Space, blocks it, then sends it after each of `gaps`. Counts what gets through.
    fn admitted(stroke: Stroke, gaps: impl IntoIterator<Item = u32>) -> usize {
        let mut guard = HoldGuard::default();
        assert!(guard.admits(Press::new(Key::SPACE, Stroke::Fresh)));
        guard.block();
        let wait = |guard: &mut HoldGuard, ms| (0..ms).filter_map(|_| guard.advance(1)).count();
        let mut count = 0;
        for gap in gaps {
            count += wait(&mut guard, gap);
            count += usize::from(guard.admits(Press::new(Key::SPACE, stroke)));
        }
        count + wait(&mut guard, 1000)
    }

    #[test]
    fn a_held_key_stays_out_at_any_usual_delay_and_rate() {
        for (delay, period) in [(33, 33), (200, 20), (250, 33), (500, 92), (660, 40)] {
            let hold = || [delay].into_iter().chain([period; 50]);
            assert_eq!(admitted(Stroke::Unknown, hold()), 0, "{delay} {period}");
            assert_eq!(admitted(Stroke::Unknown, hold().chain([125])), 1);
        }
    }

    #[test]
    fn a_hiccup_in_the_repeats_is_no_release() {
        for stall in [220, 300, 650] {
            let gaps = [500, 33, 33, stall, 0, 0, 0, 33, 33];
            assert_eq!(admitted(Stroke::Unknown, gaps), 0, "{stall}");
        }
    }

    #[test]
    fn a_press_too_soon_after_a_repeat_is_another_repeat() {
        for (gap, is_fresh) in [(0, false), (55, false), (110, true)] {
            let mut guard = HoldGuard::default();
            guard.block();
            assert!(!guard.admits(Press::new(Key::UP, Stroke::Held)));
            guard.advance(gap);
            assert_eq!(guard.admits(Press::new(Key::UP, Stroke::Fresh)), is_fresh);
        }
    }

    #[test]
    fn separate_presses_all_get_through() {
        for gap in [0, 125, 300, 500, 699, 700, 5000] {
            assert_eq!(admitted(Stroke::Unknown, [gap; 5]), 5, "{gap}");
        }
    }

    #[test]
    fn a_keyboard_that_knows_is_believed() {
        assert_eq!(admitted(Stroke::Held, [0, 1000, 5000]), 0);
        assert_eq!(admitted(Stroke::Fresh, [33; 5]), 5);
    }
}
