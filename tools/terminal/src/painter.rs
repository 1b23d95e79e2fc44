//! Writes the cells that have changed, centred in the terminal.

use std::io::{self, Write};

use crossterm::{
    cursor::MoveTo,
    queue,
    style::{Color, Colors, Print, SetColors},
    terminal::{Clear, ClearType},
};
use pokets_games::screen::{COLUMNS, Cell, ROWS, Screen};

/// The nearest to a VGA's colours among the fixed 256, which no theme changes.
const COLOURS: [u8; 16] = [
    16, 19, 34, 37, 124, 127, 130, 248, 240, 63, 83, 87, 203, 207, 227, 231,
];

pub struct Painter {
    size: (u16, u16),
    /// What the terminal shows; nothing before the first frame.
    shown: Option<Screen>,
}

impl Painter {
    pub fn new(size: (u16, u16)) -> Self {
        Self { size, shown: None }
    }

    /// The screen's top left corner in the terminal, if it fits.
    pub fn corner(&self) -> Option<(u16, u16)> {
        Some((
            self.size.0.checked_sub(COLUMNS as u16)? / 2,
            self.size.1.checked_sub(ROWS as u16)? / 2,
        ))
    }

    pub fn fits(&self) -> bool {
        self.corner().is_some()
    }

    /// Shows `screen`, or says that the terminal is too small for it.
    pub fn paint(&mut self, screen: &Screen) -> io::Result<()> {
        // One write a frame, so that the terminal never shows half of one.
        let mut frame = Vec::new();
        if self.shown.is_none() {
            queue!(frame, colours(Cell::BLANK.attribute), Clear(ClearType::All))?;
        }
        match self.corner() {
            Some(corner) => self.queue_changes(&mut frame, screen, corner)?,
            None => {
                let sizes = format!(
                    "Need {COLUMNS}x{ROWS}, have {}x{}.",
                    self.size.0, self.size.1
                );
                for (row, line) in (0..).zip(["Terminal too small.", &sizes, "Enlarge it, or Esc."])
                {
                    queue!(frame, MoveTo(0, row), Print(line))?;
                }
            }
        }
        self.shown = Some(screen.clone());
        let mut output = io::stdout().lock();
        output.write_all(&frame)?;
        output.flush()
    }

    fn queue_changes(
        &self,
        frame: &mut Vec<u8>,
        screen: &Screen,
        (left, top): (u16, u16),
    ) -> io::Result<()> {
        let (mut cursor, mut attribute) = (None, None);
        for (index, cell) in screen.cells().iter().enumerate() {
            // A glyph is another character when the screen changes its code page.
            let character = screen.char_of(cell.glyph);
            if self.shown.as_ref().is_some_and(|shown| {
                shown.cells()[index] == *cell && shown.char_of(cell.glyph) == character
            }) {
                continue;
            }
            let (x, y) = (
                left + (index % COLUMNS) as u16,
                top + (index / COLUMNS) as u16,
            );
            if cursor.replace((x + 1, y)) != Some((x, y)) {
                queue!(frame, MoveTo(x, y))?;
            }
            if attribute.replace(cell.attribute) != Some(cell.attribute) {
                queue!(frame, colours(cell.attribute))?;
            }
            queue!(frame, Print(character))?;
        }
        Ok(())
    }
}

fn colours(attribute: u8) -> SetColors {
    let colour = |index: u8| Color::AnsiValue(COLOURS[usize::from(index)]);
    SetColors(Colors::new(colour(attribute & 15), colour(attribute >> 4)))
}
