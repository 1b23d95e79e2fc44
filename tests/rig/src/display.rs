//! A virtual X display: xdotool presses its keys, and its pixels are a file.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    ops::Range,
    process::{Command, Stdio},
};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use super::{Pixels, Process};

pub struct Display {
    xdotool: Process,
    _server: Server,
    name: String,
    folder: TempDir,
}

/// Xvfb is asked to end before it is killed, so that it removes its socket.
struct Server(Process);

impl Drop for Server {
    fn drop(&mut self) {
        if Command::new("kill")
            .arg(self.0.0.id().to_string())
            .status()
            .is_ok_and(|status| status.success())
        {
            let _ = self.0.wait();
        }
    }
}

impl Display {
    pub fn start() -> Result<Self> {
        let folder = tempfile::tempdir()?;
        let size = format!("{}x{}x24", Pixels::WIDTH, Pixels::HEIGHT);
        let mut xvfb = Command::new("Xvfb");
        xvfb.args([
            "-displayfd",
            "1",
            "-nolisten",
            "tcp",
            "-nocursor",
            "-noreset",
            "-screen",
            "0",
            &size,
            "-fbdir",
        ]);
        let mut server = Server(Process::spawn(
            xvfb.arg(folder.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        )?);

        // It prints the number of a free display once that is ready.
        let mut number = String::new();
        BufReader::new(server.0.0.stdout.as_mut().context("no pipe")?).read_line(&mut number)?;
        ensure!(!number.is_empty(), "Xvfb did not start");
        let name = format!(":{}", number.trim());

        // One xdotool for all keys: starting it takes longer than the delays that we measure.
        let xdotool = Process::spawn(
            Command::new("xdotool")
                .arg("-")
                .env("DISPLAY", &name)
                .stdin(Stdio::piped()),
        )?;
        Ok(Self {
            xdotool,
            _server: server,
            name,
            folder,
        })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn xdotool(&mut self, command: &str) -> Result<()> {
        let input = self.xdotool.0.stdin.as_mut().context("no pipe")?;
        input
            .write_all(format!("{command}\n").as_bytes())
            .context("xdotool has ended")
    }

    pub fn pixels(&self) -> Result<Pixels> {
        Ok(Pixels::from_rgb(
            self.colours(0..Pixels::HEIGHT)?.into_iter(),
        ))
    }

    /// The red, green and blue of each pixel in `rows`, top row first.
    pub fn colours(&self, rows: Range<usize>) -> Result<Vec<[u8; 3]>> {
        // An XWD file: headers, then four bytes a pixel with blue first.
        let file = fs::read(self.folder.path().join("Xvfb_screen0"))?;
        let start = file
            .len()
            .checked_sub(Pixels::WIDTH * Pixels::HEIGHT * 4)
            .context("the screen file is short")?;
        Ok(
            file[start..][rows.start * Pixels::WIDTH * 4..rows.end * Pixels::WIDTH * 4]
                .chunks(4)
                .map(|bgr| [bgr[2], bgr[1], bgr[0]])
                .collect(),
        )
    }
}
