//! Tunes, written as in BASIC's `PLAY` and turned into steps at compile time.

use super::{adlib::Instrument, pitch::Pitch};

/// Makes a [`Tune`](crate::music::Tune) at compile time, from its tempo in quarter notes a minute
/// (30 to 300) and up to four voices. A mistake in the notes fails the build.
///
/// | Write | For |
/// |---|---|
/// | `c` `d` `e` `f` `g` `a` `b` | a note; `c#` or `c+` is sharp, and `e-` is flat |
/// | `r` | a rest |
/// | `c8`, `r2`, `c4.` | a length of its own, from 1 (whole) to 64; a dot adds a half |
/// | `l8` | the length of the notes that follow; 4 at first |
/// | `o5`, `>`, `<` | an octave from 1 to 7, one higher, one lower; 4 at first, from middle C up |
/// | spaces and `\|` | nothing: they are for the reader |
///
/// ```
/// use pokets_dos::music::{Instrument, Tune};
///
/// static SCALE: Tune = pokets_dos::tune! { tempo 120, Instrument::LEAD => "c d e f | g a b >c" };
/// assert_eq!(SCALE.millis(), 4000);
/// ```
///
/// ```compile_fail
/// # use pokets_dos::music::{Instrument, Tune};
/// static WRONG: Tune = pokets_dos::tune! { tempo 120, Instrument::LEAD => "c d h" };
/// ```
#[macro_export]
macro_rules! tune {
    (tempo $tempo:expr, $($instrument:expr => $notes:expr),+ $(,)?) => {
        const {
            $crate::music::Tune::new(&[$(($instrument, {
                const STEPS: [$crate::music::Step; $crate::music::count_steps($tempo, $notes)] =
                    $crate::music::parse_steps($tempo, $notes);
                &STEPS
            })),+])
        }
    };
}

/// The player's unit of time.
pub const TICK_MS: u32 = 4;
/// The voices of a tune. Two tunes take eight of an AdLib's nine.
pub const VOICES: usize = 4;

/// A pitch and how many ticks it lasts, which is never none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step(pub(super) Pitch, pub(super) u8);

/// Notes for up to four voices. [`tune!`] makes one.
#[derive(Debug)]
pub struct Tune {
    pub(super) voices: &'static [(Instrument, &'static [Step])],
    /// The length of the longest voice.
    pub(super) ticks: u32,
}

impl Tune {
    #[doc(hidden)]
    pub const fn new(voices: &'static [(Instrument, &'static [Step])]) -> Self {
        assert!(voices.len() <= VOICES, "a tune has at most four voices");
        let (mut longest, mut later_voices) = (0, voices);
        while let [(_, steps), rest @ ..] = later_voices {
            let (mut ticks, mut later_steps) = (0, *steps);
            while let [step, rest @ ..] = later_steps {
                (ticks, later_steps) = (ticks + step.1 as u32, rest);
            }
            longest = if ticks > longest { ticks } else { longest };
            later_voices = rest;
        }
        assert!(longest > 0, "a tune needs a note");
        Self {
            voices,
            ticks: longest,
        }
    }

    /// How long it lasts, in milliseconds.
    pub const fn millis(&self) -> u32 {
        self.ticks * TICK_MS
    }
}

/// How many steps `notes` make.
pub const fn count_steps(tempo: u32, notes: &str) -> usize {
    Parser::run(tempo, notes, &mut [])
}

/// The steps of `notes`.
pub const fn parse_steps<const N: usize>(tempo: u32, notes: &str) -> [Step; N] {
    let mut steps = [Step(Pitch::REST, 1); N];
    assert!(Parser::run(tempo, notes, &mut steps) == N);
    steps
}

/// Time is added up in parts of a tick, so that rounding never lets two voices drift apart.
const PARTS: u64 = 1 << 20;

struct Parser<'a> {
    text: &'a [u8],
    /// The text from the start of the note or command that is being read.
    item: &'a [u8],
    steps: &'a mut [Step],
    count: usize,
    time: u64,
}

impl<'a> Parser<'a> {
    /// Fills as much of `steps` as there is, and returns how many steps the notes make.
    const fn run(tempo: u32, notes: &'a str, steps: &'a mut [Step]) -> usize {
        assert!(30 <= tempo && tempo <= 300, "a tempo is from 30 to 300");
        let whole_note = (4 * 60_000 / TICK_MS) as u64 * PARTS / tempo as u64;
        let mut parser = Self {
            text: notes.as_bytes(),
            item: &[],
            steps,
            count: 0,
            time: 0,
        };
        let (mut octave, mut length) = (4, whole_note / 4);
        while let [command, rest @ ..] = parser.text {
            (parser.item, parser.text) = (parser.text, rest);
            match command.to_ascii_lowercase() {
                b' ' | b'\n' | b'\t' | b'|' => {}
                b'>' => octave += 1,
                b'<' => octave -= 1,
                b'o' => match parser.number() {
                    Some(number) => octave = number,
                    None => parser.fail("`o` needs an octave, as in `o4`"),
                },
                b'l' if !matches!(rest, [b'0'..=b'9', ..]) => {
                    parser.fail("`l` needs a length, as in `l8`")
                }
                b'l' => length = parser.length(whole_note, length),
                b'r' => {
                    let length = parser.length(whole_note, length);
                    parser.note(Pitch::REST, length);
                }
                letter @ b'a'..=b'g' => {
                    let natural = octave * 12 + [9, 11, 0, 2, 4, 5, 7][(letter - b'a') as usize];
                    let sharp = parser.take(b'#') || parser.take(b'+');
                    let pitch = natural + sharp as i32 - parser.take(b'-') as i32;
                    if pitch < 12 || pitch >= 96 {
                        parser.fail("the note lies outside octaves 1 to 7");
                    }
                    let length = parser.length(whole_note, length);
                    parser.note(Pitch(pitch as u8), length);
                }
                _ => parser.fail("this is no note, rest or command; see `tune!`"),
            }
        }
        parser.count
    }

    /// The compiler points only at the whole tune, so the message quotes the place.
    const fn fail(&self, why: &str) -> ! {
        const QUOTED: usize = 16;
        let shown = if self.item.len() < QUOTED {
            self.item.len()
        } else {
            QUOTED
        };
        let mut parts: &[&[u8]] = &[
            b"at \"",
            self.item.split_at(shown).0,
            b"\": ",
            why.as_bytes(),
        ];
        let (mut message, mut len) = ([0; 96], 0);
        while let [part, rest @ ..] = parts {
            let mut bytes = *part;
            while let [byte, later @ ..] = bytes {
                message[len] = if byte.is_ascii() { *byte } else { b'?' };
                (len, bytes) = (len + 1, later);
            }
            parts = rest;
        }
        match str::from_utf8(message.split_at(len).0) {
            Ok(message) => panic!("{}", message),
            Err(_) => unreachable!(),
        }
    }

    const fn take(&mut self, wanted: u8) -> bool {
        match self.text {
            [first, rest @ ..] if *first == wanted => {
                self.text = rest;
                true
            }
            _ => false,
        }
    }

    const fn number(&mut self) -> Option<i32> {
        let (mut number, before) = (0, self.text.len());
        while let [digit @ b'0'..=b'9', rest @ ..] = self.text {
            (number, self.text) = (number * 10 + (*digit - b'0') as i32, rest);
        }
        if self.text.len() < before {
            Some(number)
        } else {
            None
        }
    }

    const fn length(&mut self, whole_note: u64, usual: u64) -> u64 {
        let length = match self.number() {
            None => usual,
            Some(part @ 1..=64) => whole_note / part as u64,
            Some(_) => self.fail("a note's length is from 1 to 64"),
        };
        if self.take(b'.') {
            length * 3 / 2
        } else {
            length
        }
    }

    /// A note is silent for its last eighth, so that the next is heard as a new one.
    const fn note(&mut self, pitch: Pitch, length: u64) {
        let start = (self.time + PARTS / 2) / PARTS;
        self.time += length;
        let ticks = (self.time + PARTS / 2) / PARTS - start;
        self.hold(pitch, ticks - ticks / 8);
        self.hold(Pitch::REST, ticks / 8);
    }

    const fn hold(&mut self, pitch: Pitch, mut ticks: u64) {
        while ticks > 0 {
            let part = if ticks > 255 { 255 } else { ticks };
            if self.count < self.steps.len() {
                self.steps[self.count] = Step(pitch, part as u8);
            }
            (self.count, ticks) = (self.count + 1, ticks - part);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn steps(tempo: u32, notes: &str) -> Vec<(u8, u8)> {
        let mut steps = vec![Step(Pitch::REST, 0); count_steps(tempo, notes)];
        Parser::run(tempo, notes, &mut steps);
        steps.iter().map(|step| (step.0.0, step.1)).collect()
    }

    #[test]
    fn notes_have_their_pitches_and_lengths() {
        let pitches = steps(300, "l64 c C# d+ e- >c <<b o1c o7b | r");
        let pitches: Vec<_> = pitches.iter().map(|step| step.0).collect();
        assert_eq!(pitches, [48, 49, 51, 51, 60, 47, 12, 95, 0]);
        // At this tempo a quarter note is 100 ticks.
        assert_eq!(
            steps(150, "a a8. a1"),
            [
                (57, 88),
                (0, 12),
                (57, 66),
                (0, 9),
                (57, 255),
                (57, 95),
                (0, 50)
            ]
        );
    }

    #[test]
    fn voices_of_different_lengths_of_note_stay_together() {
        let ticks = |notes: String| -> u32 {
            steps(137, &notes)
                .iter()
                .map(|step| u32::from(step.1))
                .sum()
        };
        assert_eq!(ticks("c12".repeat(1200)), 43_796);
        assert_eq!(ticks("c1".repeat(100)), 43_796);
    }

    #[test]
    fn mistakes_are_named() {
        for (notes, cause) in [
            ("c d | h4 c", "is no note, rest or command; see `tune!`"),
            ("c d | h4 c", "at \"h4 c\""),
            ("l c", "needs a length"),
            ("o c", "needs an octave"),
            ("o7 >c", "octaves 1 to 7"),
            ("o1 c-", "octaves 1 to 7"),
            ("c0", "1 to 64"),
            ("l65", "1 to 64"),
        ] {
            let error = std::panic::catch_unwind(|| count_steps(120, notes)).unwrap_err();
            let text = error.downcast_ref::<String>().map(String::as_str);
            assert!(
                text.or(error.downcast_ref().copied())
                    .unwrap()
                    .contains(cause),
                "{notes}"
            );
        }
    }
}
