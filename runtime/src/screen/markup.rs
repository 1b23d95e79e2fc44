//! The compiler behind [`text!`](crate::text): readable markup in, compact bytes out.

use super::{
    Language,
    cp437::{glyph, split_char},
    cp866,
};

/// Starts and ends a stretch of bare glyphs, since Russian letters share codes with instructions.
pub(super) const QUOTE: u8 = 0;

// Instructions take the place of the accented letters, which differ between code pages anyway.
pub(super) const INK: u8 = 0x80;
pub(super) const PAPER: u8 = 0x90;
pub(super) const AT: u8 = 0x98;
pub(super) const REPEAT: u8 = 0x99;
pub(super) const INK_FROM_VALUE: u8 = 0x9A;
pub(super) const PLAIN_NUMBER: u8 = 0x9B;
pub(super) const NEW_LINE: u8 = 0x9C;
pub(super) const FRAME: u8 = 0x9D;
/// Followed by the field's width.
pub(super) const NUMBER: u8 = 0x9E;
/// Followed by a language, and by how many bytes to skip in any other.
pub(super) const ONLY_IN: u8 = 0x9F;

const COLOUR_NAMES: [&str; 16] = [
    "black", "navy", "forest", "teal", "maroon", "purple", "brown", "grey", "dim", "blue", "green",
    "cyan", "red", "magenta", "yellow", "white",
];

/// Compiled markup, ready for [`Screen::print`](super::Screen::print).
#[derive(Clone, Copy, Debug)]
pub struct Text(#[doc(hidden)] pub &'static [u8]);

/// Compiles markup to a [`Text`](crate::screen::Text) at build time, so that a
/// layout reads as a picture in the source and costs data, not code, in an EXE.
///
/// | Markup | Meaning |
/// |---|---|
/// | `{12,3}` | go to column 12 of row 3 |
/// | a line break | go one row down, to the column last gone to |
/// | `{yellow}`, `{on navy}` | ink or paper, named as in [`Colour`](crate::screen::Colour) |
/// | `{ink}` | ink from the next value |
/// | `{box 20,5}` | a cleared frame of that outer size; then go to where its title starts |
/// | `{#}`, `{#9}` | the next value with thousands separators, right-aligned in 9 columns |
/// | `{n}` | the next value as bare digits |
/// | `{en}`, `{ru}` | what follows is for that [`Language`](crate::screen::Language) alone, up to 255 bytes |
/// | `{all}` | what follows is for every language again |
///
/// Russian letters need a screen in [code page 866](crate::screen::Screen::use_cyrillic).
///
/// ```
/// use pokets_runtime::{screen::Screen, text};
///
/// let mut screen = Screen::new();
/// screen.print(text!("{2,0}{grey}Score {white}{#7}"), &[5200]);
/// assert!(screen.to_string().starts_with("  Score   5,200\n"));
/// ```
#[macro_export]
macro_rules! text {
    ($($markup:expr),+ $(,)?) => {{
        const MARKUP: &str = concat!($($markup),+);
        const LEN: usize = $crate::screen::compile::<0>(MARKUP).1;
        $crate::screen::Text(&const { $crate::screen::compile::<LEN>(MARKUP).0 })
    }};
}

/// Keeps the first `N` bytes pushed, and counts them all.
struct Output<const N: usize> {
    bytes: [u8; N],
    len: usize,
    quoting: bool,
    /// Where the present stretch in one language starts.
    stretch: Option<usize>,
}

impl<const N: usize> Output<N> {
    const fn push_byte(&mut self, byte: u8) {
        if self.len < N {
            self.bytes[self.len] = byte;
        }
        self.len += 1;
    }

    const fn set_quoting(&mut self, quoting: bool) {
        if self.quoting != quoting {
            self.quoting = quoting;
            self.push_byte(QUOTE);
        }
    }

    const fn push(&mut self, mut instruction: &[u8]) {
        self.set_quoting(false);
        while let [byte, rest @ ..] = instruction {
            self.push_byte(*byte);
            instruction = rest;
        }
    }

    const fn push_run(&mut self, c: char, mut count: u8) {
        let glyph = match cp866::letter(c) {
            Some(letter) => letter,
            None => glyph(c),
        };
        if count > 3 {
            return self.push(&[REPEAT, count, glyph]);
        }
        if matches!(glyph, INK..=ONLY_IN) {
            self.set_quoting(true);
        }
        while count > 0 {
            self.push_byte(glyph);
            count -= 1;
        }
    }

    const fn start_stretch(&mut self, language: Language) {
        self.end_stretch();
        self.push(&[ONLY_IN, language as u8, 0]);
        self.stretch = Some(self.len);
    }

    const fn end_stretch(&mut self) {
        if let Some(start) = self.stretch.take() {
            self.set_quoting(false);
            assert!(self.len - start <= 255, "name the language again sooner");
            if start <= N {
                self.bytes[start - 1] = (self.len - start) as u8;
            }
        }
    }

    const fn push_tag(&mut self, tag: &[u8]) {
        match tag {
            b"n" => self.push(&[PLAIN_NUMBER]),
            b"ink" => self.push(&[INK_FROM_VALUE]),
            b"en" => self.start_stretch(Language::English),
            b"ru" => self.start_stretch(Language::Russian),
            b"all" => self.end_stretch(),
            [b'#', width @ ..] => self.push(&[NUMBER, decimal(width)]),
            [b'0'..=b'9', ..] => self.push_pair(AT, tag),
            [b'b', b'o', b'x', b' ', size @ ..] => self.push_pair(FRAME, size),
            [b'o', b'n', b' ', name @ ..] => {
                assert!(colour(name) < 8, "paper must be a dark colour");
                self.push(&[PAPER + colour(name)]);
            }
            name => self.push(&[INK + colour(name)]),
        }
    }

    const fn push_pair(&mut self, instruction: u8, pair: &[u8]) {
        let (x, y) = split_at_byte(pair, b',');
        self.push(&[instruction, decimal(x), decimal(y)]);
    }
}

/// The first `N` bytes of the compiled `markup`, and its whole length.
#[doc(hidden)]
pub const fn compile<const N: usize>(markup: &str) -> ([u8; N], usize) {
    let mut output = Output {
        bytes: [0; N],
        len: 0,
        quoting: false,
        stretch: None,
    };
    let mut rest = markup.as_bytes();
    while !rest.is_empty() {
        let c;
        (c, rest) = split_char(rest);
        if c == '{' {
            let tag;
            (tag, rest) = split_at_byte(rest, b'}');
            output.push_tag(tag);
        } else if c == '\n' {
            output.push(&[NEW_LINE]);
        } else {
            let mut count = 1;
            while !rest.is_empty() && split_char(rest).0 == c {
                rest = split_char(rest).1;
                count += 1;
            }
            output.push_run(c, count);
        }
    }
    output.end_stretch();
    (output.bytes, output.len)
}

const fn split_at_byte(bytes: &[u8], separator: u8) -> (&[u8], &[u8]) {
    let mut len = 0;
    while bytes[len] != separator {
        len += 1;
    }
    (bytes.split_at(len).0, bytes.split_at(len + 1).1)
}

const fn decimal(digits: &[u8]) -> u8 {
    match digits {
        [] => 0,
        [rest @ .., digit @ b'0'..=b'9'] => decimal(rest) * 10 + (*digit - b'0'),
        _ => panic!("expected a number in the markup"),
    }
}

const fn colour(name: &[u8]) -> u8 {
    let mut index = 0;
    while !name.eq_ignore_ascii_case(COLOUR_NAMES[index].as_bytes()) {
        assert!(index < 15, "unknown tag in the markup");
        index += 1;
    }
    index as u8
}
