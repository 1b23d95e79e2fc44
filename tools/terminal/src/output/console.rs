//! The Windows console. Wine's agrees to escape codes and then prints them, so none are used.

use std::{io, mem, sync::Mutex};

use crossterm::{
    Command,
    cursor::{Hide, MoveTo},
    terminal::{Clear, ClearType, DisableLineWrap},
};
use crossterm_winapi::{Console, Handle, ScreenBuffer};

/// The user's screen and ours. A screen lasts only while a handle to it does.
static SCREENS: Mutex<Option<[ScreenBuffer; 2]>> = Mutex::new(None);

/// Goes to a second screen, with no cursor and no wrapping.
pub fn enter() -> io::Result<()> {
    let (theirs, ours) = (ScreenBuffer::current()?, ScreenBuffer::create()?);
    ours.show()?;
    keep(Some([theirs, ours]));
    DisableLineWrap.execute_winapi()?;
    Hide.execute_winapi()
}

/// Each screen has its own cursor, colours and wrapping, so the user's are as they were.
pub fn leave() -> io::Result<()> {
    keep(None).map_or(Ok(()), |[theirs, _ours]| theirs.show())
}

fn keep(screens: Option<[ScreenBuffer; 2]>) -> Option<[ScreenBuffer; 2]> {
    mem::replace(&mut SCREENS.lock().expect("nothing panics here"), screens)
}

/// Each call to the console is slow, so characters are gathered into runs.
pub struct Frame {
    console: Console,
    run: String,
}

impl Frame {
    pub fn begin() -> io::Result<Self> {
        Ok(Self {
            console: Handle::current_out_handle()?.into(),
            run: String::new(),
        })
    }

    pub fn clear(&mut self) -> io::Result<()> {
        self.end_run()?;
        Clear(ClearType::All).execute_winapi()
    }

    pub fn move_to(&mut self, x: u16, y: u16) -> io::Result<()> {
        self.end_run()?;
        MoveTo(x, y).execute_winapi()
    }

    /// The console's attributes are the VGA's.
    pub fn set_attribute(&mut self, attribute: u8) -> io::Result<()> {
        self.end_run()?;
        self.console.set_text_attribute(attribute.into())
    }

    pub fn print(&mut self, character: char) -> io::Result<()> {
        self.run.push(character);
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.end_run()
    }

    fn end_run(&mut self) -> io::Result<()> {
        if !self.run.is_empty() {
            let run = mem::take(&mut self.run);
            self.console.write_char_buffer(run.as_bytes())?;
        }
        Ok(())
    }
}
