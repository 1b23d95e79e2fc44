//! An 80x25 grid of coloured cells, and a pen that draws on it.

pub mod cp437;
pub mod cp866;
mod markup;

use core::fmt::{self, Write};

use cp437::glyph;
pub use markup::{Text, compile};

/// Columns on the screen.
pub const COLUMNS: usize = 80;
/// Rows on the screen.
pub const ROWS: usize = 25;

/// The sixteen text colours, in the hardware's order. The first eight can be paper.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Black,
    Navy,
    Forest,
    Teal,
    Maroon,
    Purple,
    Brown,
    Grey,
    Dim,
    Blue,
    Green,
    Cyan,
    Red,
    Magenta,
    Yellow,
    White,
}

impl Colour {
    /// The attribute byte for this ink on `paper`. A bright paper becomes its
    /// dark twin, because the eighth bit would blink.
    pub const fn on(self, paper: Colour) -> u8 {
        (paper as u8 & 7) << 4 | self as u8
    }
}

/// Which stretches of [`text!`](crate::text) are drawn, and how numbers are grouped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `{en}`, and 1,000.
    #[default]
    English,
    /// `{ru}`, and 1 000.
    Russian,
}

/// One character, laid out as in video memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, align(2))]
pub struct Cell {
    /// Its code in the screen's code page: see [`Screen::char_of`].
    pub glyph: u8,
    /// Paper in the high four bits and ink in the low four: see [`Colour::on`].
    pub attribute: u8,
}

impl Cell {
    /// A cell of a cleared screen.
    pub const BLANK: Self = Self {
        glyph: b' ',
        attribute: Colour::Grey.on(Colour::Black),
    };
}

/// What the player sees. Drawing past the last row is ignored.
#[derive(Clone, Debug)]
pub struct Screen {
    cells: [Cell; COLUMNS * ROWS],
    pen: usize,
    line_start: usize,
    attribute: u8,
    language: Language,
    cyrillic: bool,
}

impl Default for Screen {
    fn default() -> Self {
        Self::new()
    }
}

impl Screen {
    /// A screen of zero bytes, which takes no room in an EXE. Clear it before use.
    pub const ZEROED: Self = Self {
        cells: [Cell {
            glyph: 0,
            attribute: 0,
        }; _],
        pen: 0,
        line_start: 0,
        attribute: 0,
        language: Language::English,
        cyrillic: false,
    };

    /// A cleared screen.
    pub fn new() -> Self {
        let mut screen = Self::ZEROED;
        screen.clear();
        screen
    }

    /// Blanks every cell and puts a grey pen at the top left. The screen is
    /// then in English and in [code page 437](cp437).
    pub fn clear(&mut self) {
        // Copying rows is one string instruction each on a 386; filling is a loop.
        let ([first, rest @ ..], _) = self.cells.as_chunks_mut::<COLUMNS>() else {
            return;
        };
        first.fill(Cell::BLANK);
        rest.fill(*first);
        self.attribute = Cell::BLANK.attribute;
        (self.language, self.cyrillic) = (Language::English, false);
        self.at(0, 0);
    }

    /// Puts the screen in [code page 866](cp866), which has both alphabets, and picks the language.
    pub fn use_cyrillic(&mut self, language: Language) {
        (self.language, self.cyrillic) = (language, true);
    }

    /// The Unicode character that `glyph` stands for on this screen. It is never a control code.
    pub fn char_of(&self, glyph: u8) -> char {
        let chars = if self.cyrillic {
            &cp866::CHARS
        } else {
            &cp437::CHARS
        };
        chars[usize::from(glyph)]
    }

    /// The cells, row by row.
    pub fn cells(&self) -> &[Cell; COLUMNS * ROWS] {
        &self.cells
    }

    /// The cells before the pen: a way to make a line of output without `core::fmt`.
    pub fn written(&self) -> &[Cell] {
        self.cells.get(..self.pen).unwrap_or_default()
    }

    /// Moves the pen.
    pub fn at(&mut self, column: u8, row: u8) {
        self.line_start = usize::from(row) * COLUMNS + usize::from(column);
        self.pen = self.line_start;
    }

    /// Moves the pen one row down, to the column that it was last moved to.
    pub fn new_line(&mut self) {
        self.line_start += COLUMNS;
        self.pen = self.line_start;
    }

    /// Sets ink and paper: see [`Colour::on`].
    pub fn set_attribute(&mut self, attribute: u8) {
        self.attribute = attribute;
    }

    /// Draws one glyph and steps right.
    pub fn put(&mut self, glyph: u8) {
        if let Some(cell) = self.cells.get_mut(self.pen) {
            *cell = Cell {
                glyph,
                attribute: self.attribute,
            };
        }
        self.pen += 1;
    }

    /// Draws one glyph `count` times.
    pub fn repeat(&mut self, glyph: u8, count: u8) {
        let (start, attribute) = (self.pen, self.attribute);
        self.pen += usize::from(count);
        if let Some(cells) = self.cells.get_mut(start..self.pen) {
            cells.fill(Cell { glyph, attribute });
        }
    }

    /// Draws glyphs as they are; nothing in them is markup.
    pub fn write(&mut self, glyphs: &[u8]) {
        for &glyph in glyphs {
            self.put(glyph);
        }
    }

    /// Draws [`text!`](crate::text) markup, which takes its numbers from `values` in order.
    pub fn print(&mut self, text: Text, values: &[u32]) {
        let (mut code, mut values) = (text.0.iter(), values.iter());
        let mut quoting = false;
        while let Some(&byte) = code.next() {
            match byte {
                markup::QUOTE => quoting = !quoting,
                _ if quoting || !(markup::INK..=markup::ONLY_IN).contains(&byte) => self.put(byte),
                markup::INK..markup::PAPER => self.set_ink(byte),
                markup::PAPER..markup::AT => self.attribute = self.attribute & 15 | byte << 4,
                markup::NEW_LINE => self.new_line(),
                markup::INK_FROM_VALUE | markup::PLAIN_NUMBER | markup::NUMBER => {
                    let Some(&value) = values.next() else { return };
                    match byte {
                        markup::INK_FROM_VALUE => self.set_ink(value as u8),
                        markup::PLAIN_NUMBER => self.number(value, 0, false),
                        _ => self.number(value, *code.next().unwrap_or(&0), true),
                    }
                }
                _ => {
                    let (Some(&a), Some(&b)) = (code.next(), code.next()) else {
                        return;
                    };
                    match byte {
                        markup::AT => self.at(a, b),
                        markup::REPEAT => self.repeat(b, a),
                        markup::FRAME => self.frame(a, b),
                        _ if a == self.language as u8 => {}
                        _ => code = code.as_slice().get(b.into()..).unwrap_or_default().iter(),
                    }
                }
            }
        }
    }

    fn set_ink(&mut self, ink: u8) {
        self.attribute = self.attribute & 0xF0 | ink & 15;
    }

    /// Draws a cleared frame at the start of the line and moves the pen to its title.
    fn frame(&mut self, width: u8, height: u8) {
        const TOP: [u8; 3] = [glyph('┌'), glyph('─'), glyph('┐')];
        const SIDES: [u8; 3] = [glyph('│'), b' ', glyph('│')];
        const BOTTOM: [u8; 3] = [glyph('└'), glyph('─'), glyph('┘')];
        let corner = self.line_start;
        let mut row = &TOP;
        for rows_left in (0..height).rev() {
            self.put(row[0]);
            self.repeat(row[1], width.wrapping_sub(2));
            self.put(row[2]);
            self.new_line();
            row = if rows_left > 1 { &SIDES } else { &BOTTOM };
        }
        self.line_start = corner + 2;
        self.pen = self.line_start;
    }

    fn number(&mut self, mut value: u32, width: u8, grouped: bool) {
        let mut reversed = [0; 16];
        let mut len = 0;
        loop {
            if grouped && len % 4 == 3 {
                reversed[len % 16] = match self.language {
                    Language::English => b',',
                    Language::Russian => b' ',
                };
            } else {
                reversed[len % 16] = b'0' + (value % 10) as u8;
                value /= 10;
            }
            len += 1;
            if value == 0 {
                break;
            }
        }
        self.repeat(b' ', width.saturating_sub(len as u8));
        while len > 0 {
            len -= 1;
            self.put(reversed[len % 16]);
        }
    }
}

/// The glyphs as 25 lines of Unicode, without trailing spaces.
impl fmt::Display for Screen {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.cells.chunks(COLUMNS) {
            let len = row
                .iter()
                .rposition(|cell| cell.glyph != b' ')
                .map_or(0, |last| last + 1);
            for cell in &row[..len] {
                f.write_char(self.char_of(cell.glyph))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text;

    fn printed(text: Text, values: &[u32]) -> String {
        let mut screen = Screen::new();
        screen.print(text, values);
        screen.to_string().trim_end().to_owned()
    }

    #[test]
    fn numbers_are_grouped_and_aligned() {
        let text = text!("{#}|{#4}|{#2}|{#}|{n}");
        let line = printed(text, &[0, 999, 1000, u32::MAX, 1234567]);
        assert_eq!(line, "0| 999|1,000|4,294,967,295|1234567");
    }

    #[test]
    fn a_frame_clears_its_inside_and_takes_a_title() {
        let text = text!("{0,1}xxxxxxxxxx{1,0}{box 8,4}Hi\n→");
        assert_eq!(
            printed(text, &[]),
            " ┌─Hi───┐\nx│ →    │x\n │      │\n └──────┘"
        );
    }

    #[test]
    fn ink_and_paper_change_separately() {
        let mut screen = Screen::new();
        screen.print(
            text!("{on navy}{yellow}a{ink}b{on black}c"),
            &[Colour::Red as u32],
        );
        let attributes: Vec<_> = screen.written().iter().map(|cell| cell.attribute).collect();
        assert_eq!(attributes, [0x1E, 0x1C, 0x0C]);
    }

    #[test]
    fn each_language_draws_its_own_stretches() {
        let text = text!("{en}Score {#}{ru}СЧЁТ {red}Ая ЯЯЯЯ {#}{all}, {n}");
        assert_eq!(printed(text, &[5200, 7]), "Score 5,200, 7");
        let mut screen = Screen::new();
        screen.use_cyrillic(Language::Russian);
        screen.print(text, &[5200, 7]);
        assert_eq!(screen.to_string().trim_end(), "СЧЁТ Ая ЯЯЯЯ 5 200, 7");
    }

    #[test]
    fn a_run_compiles_to_three_bytes() {
        assert_eq!(text!("══════════").0.len(), 3);
    }

    #[test]
    fn no_glyph_is_a_control_code() {
        assert!(
            !cp437::CHARS
                .iter()
                .chain(&cp866::CHARS)
                .any(|c| c.is_control())
        );
        assert_eq!(
            [glyph('█'), glyph('░'), glyph('·'), glyph('↑')],
            [0xDB, 0xB0, 0xFA, 0x18]
        );
    }
}
