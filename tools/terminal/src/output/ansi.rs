//! A terminal that takes escape codes.

use std::io::{self, Write};

use crossterm::{
    cursor::{self, MoveTo},
    execute, queue,
    style::{Color, Colors, Print, ResetColor, SetColors},
    terminal::{self, Clear, ClearType},
};

/// The nearest to a VGA's colours among the fixed 256, which no theme changes.
const COLOURS: [u8; 16] = [
    16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231,
];

/// Goes to the second screen, with no cursor and no wrapping.
pub fn enter() -> io::Result<()> {
    execute!(
        io::stdout(),
        terminal::EnterAlternateScreen,
        terminal::DisableLineWrap,
        cursor::Hide
    )
}

pub fn leave() -> io::Result<()> {
    execute!(
        io::stdout(),
        ResetColor,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen,
        cursor::Show
    )
}

/// It is sent in one write, so that the terminal never shows half of one.
pub struct Frame(Vec<u8>);

impl Frame {
    pub fn begin() -> io::Result<Self> {
        Ok(Self(Vec::new()))
    }

    pub fn clear(&mut self) -> io::Result<()> {
        queue!(self.0, Clear(ClearType::All))
    }

    pub fn move_to(&mut self, x: u16, y: u16) -> io::Result<()> {
        queue!(self.0, MoveTo(x, y))
    }

    pub fn set_attribute(&mut self, attribute: u8) -> io::Result<()> {
        let colour = |index: u8| Color::AnsiValue(COLOURS[usize::from(index)]);
        let colours = Colors::new(colour(attribute & 15), colour(attribute >> 4));
        queue!(self.0, SetColors(colours))
    }

    pub fn print(&mut self, character: char) -> io::Result<()> {
        queue!(self.0, Print(character))
    }

    pub fn finish(self) -> io::Result<()> {
        let mut output = io::stdout().lock();
        output.write_all(&self.0)?;
        output.flush()
    }
}
