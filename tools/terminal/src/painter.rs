//! Writes the cells that have changed, centred in the terminal.

use std::io;

use pokets_games::screen::{COLUMNS, Cell, ROWS, Screen};

use crate::output::Frame;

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
        let mut frame = Frame::begin()?;
        if self.shown.is_none() {
            frame.set_attribute(Cell::BLANK.attribute)?;
            frame.clear()?;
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
                    frame.move_to(0, row)?;
                    line.chars()
                        .try_for_each(|character| frame.print(character))?;
                }
            }
        }
        self.shown = Some(screen.clone());
        frame.finish()
    }

    fn queue_changes(
        &self,
        frame: &mut Frame,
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
                frame.move_to(x, y)?;
            }
            if attribute.replace(cell.attribute) != Some(cell.attribute) {
                frame.set_attribute(cell.attribute)?;
            }
            frame.print(character)?;
        }
        Ok(())
    }
}
