//! A script shown as an animation.

use core::fmt::{self, Write};

use crate::app::{App, Key, UNTIL_INPUT};
use crate::input::Input;
use crate::screen::Screen;
use crate::tetribit::player::{Error, Playback};
use crate::tetribit::rules::{Hundredths, Score};
use crate::text;

/// How long a frame stays, at each speed.
const FRAME_MS: [u32; 7] = [640, 320, 160, 80, 40, 10, 1];
const USUAL_SPEED: usize = 2;

/// Shows a game frame by frame. It can be paused, stepped and sped up.
pub struct Watch<I> {
    playback: Playback<I>,
    /// Which of the latest move's frames is showing.
    frame: usize,
    /// The score as the frames so far have revealed it.
    score: Score,
    end: Option<Result<(), Error>>,
    speed: usize,
    waited_ms: u32,
    paused: bool,
    finished: bool,
}

impl<I: Input> Watch<I> {
    /// Starts showing the script `input`.
    ///
    /// # Errors
    /// If it does not start with a map and a number of moves.
    pub fn new(input: I) -> Result<Self, Error> {
        let mut playback = Playback::new(input);
        playback.next_frames()?;
        Ok(Self {
            score: playback.score(),
            playback,
            frame: 0,
            end: None,
            speed: USUAL_SPEED,
            waited_ms: 0,
            paused: false,
            finished: false,
        })
    }

    /// The fault in the script, if the animation came to one.
    pub fn error(&self) -> Option<Error> {
        self.end?.err()
    }

    fn step(&mut self) {
        if self.end.is_some() {
            return;
        }
        if self.frame + 1 < self.playback.game().frames().len() {
            self.frame += 1;
        } else {
            match self.playback.next_frames() {
                Ok(Some(_)) => self.frame = 0,
                end => self.end = Some(end.map(drop)),
            }
        }
        if self.frame + 1 == self.playback.game().frames().len() {
            self.score = self.playback.score();
        }
    }

    fn draw_map(&self, screen: &mut Screen) {
        let frame = self.playback.game().frames()[self.frame];
        screen.print(text!("{6,3}{dim}{box 34,18}"), &[]);
        for line in 0..16 {
            screen.at(7, 4 + line);
            let level = 56 - 8 * (line / 2);
            let (piece, map) = ((frame.piece >> level) as u8, (frame.map() >> level) as u8);
            for cell in (0..8).map(|column| 0x80 >> column) {
                let square = match (map & cell != 0, piece & cell != 0) {
                    (true, _) if map == u8::MAX => text!("{white}████"),
                    (true, true) => text!("{yellow}████"),
                    (true, false) => text!("{cyan}▒▒▒▒"),
                    (false, _) if line % 2 == 0 => text!("{dim} ·  "),
                    (false, _) => text!("    "),
                };
                screen.print(square, &[]);
            }
            if line % 2 == 0 {
                screen.at(2, 4 + line);
                screen.print(text!("{dim}{#3}"), &[map.into()]);
            }
        }
        screen.print(text!("{6,21}{dim}Map {grey}"), &[]);
        let _ = write!(Pen(screen), "{}", frame.map());
    }

    fn draw_panel(&self, screen: &mut Screen) -> fmt::Result {
        let (played, moves) = self.playback.progress();
        screen.print(
            text!(
                "{43,3}{dim}{box 33,6}{grey} Game \nMove\nRows cleared\nEmpty cells\nScore",
                "{43,10}{dim}{box 33,6}{grey} Keys \n",
                "{white}Space {grey}pause\n{white}→     {grey}one frame\n",
                "{white}↑ ↓   {grey}speed {n} of {n}\n{white}Esc   {grey}leave",
                "{white}{51,4}",
            ),
            &[self.speed as u32 + 1, FRAME_MS.len() as u32],
        );
        let digits = |number: u64| number.checked_ilog10().unwrap_or(0) as usize + 1;
        let room = 19usize.saturating_sub(digits(moves));
        write!(Pen(screen), "{played:room$} of {moves}")?;
        screen.at(58, 5);
        write!(Pen(screen), "{:16}", self.score.cleared_rows())?;
        screen.new_line();
        write!(Pen(screen), "{:16}", self.score.empty_cells())?;
        screen.new_line();
        draw_score(screen, self.score)
    }
}

/// Draws `score` in 16 columns: in full, or else to seven digits and a power of ten.
fn draw_score(screen: &mut Screen, score: Score) -> fmt::Result {
    let Some(hundredths) = Hundredths::of(score.value()) else {
        return Pen(screen).write_str("             inf");
    };
    let length = hundredths.digits().len();
    if let Some(room) = 15usize.checked_sub(length) {
        screen.repeat(b' ', room as u8);
        return write!(Pen(screen), "{hundredths}");
    }
    let digits = hundredths.digits().take(8);
    let seven = (digits.fold(0, |number, digit| 10 * number + u64::from(digit)) + 5) / 10;
    let power = length as u64 - 3;
    screen.repeat(b' ', if power < 100 { 5 } else { 4 });
    let (whole, fraction) = (seven / 1_000_000, seven % 1_000_000);
    write!(Pen(screen), "{whole}.{fraction:06}e{power}")
}

impl<I: Input> App for Watch<I> {
    fn key(&mut self, key: Key) {
        match key {
            Key::ESC | Key(b'q' | b'Q') => self.finished = true,
            Key::ENTER if self.end.is_some() => self.finished = true,
            Key::SPACE | Key::PAUSE => self.paused = !self.paused,
            Key::RIGHT => {
                self.paused = true;
                self.step();
            }
            Key::UP | Key(b'+') => self.speed = (self.speed + 1).min(FRAME_MS.len() - 1),
            Key::DOWN | Key(b'-') => self.speed = self.speed.saturating_sub(1),
            _ => {}
        }
    }

    fn advance(&mut self, ms: u32) -> bool {
        if self.paused || self.end.is_some() {
            return false;
        }
        self.waited_ms += ms;
        let frames = self.waited_ms / FRAME_MS[self.speed];
        self.waited_ms %= FRAME_MS[self.speed];
        (0..frames).for_each(|_| self.step());
        frames > 0
    }

    fn idle_ms(&self) -> u32 {
        if self.paused || self.end.is_some() {
            return UNTIL_INPUT;
        }
        FRAME_MS[self.speed].saturating_sub(self.waited_ms)
    }

    fn pause(&mut self) {
        self.paused = true;
    }

    fn draw(&self, screen: &mut Screen) {
        screen.print(
            text!("{6,1}{yellow}TetriBit  {dim}Tetris in one 64-bit number"),
            &[],
        );
        self.draw_map(screen);
        let _ = self.draw_panel(screen);
        match self.end {
            Some(Ok(())) => screen.print(text!("{45,18}{yellow}GAME OVER!"), &[]),
            Some(Err(error)) => {
                screen.print(text!("{45,18}{red}The script has a fault.{2,22}"), &[]);
                let _ = write!(Pen(screen), "{error}");
            }
            None if self.paused => screen.print(text!("{45,18}{white}Paused"), &[]),
            None => {}
        }
    }

    fn finished(&self) -> bool {
        self.finished
    }
}

/// Lets `write!` draw ASCII, for numbers that markup cannot take.
struct Pen<'a>(&'a mut Screen);

impl Write for Pen<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.write(text.as_bytes());
        Ok(())
    }
}

#[test]
fn every_score_is_drawn_as_the_standard_formatter_would() {
    for rows in 0..=3181 {
        let (score, mut screen) = (Score::new(64, rows), Screen::new());
        draw_score(&mut screen, score).unwrap();
        let expected = match score.value() {
            score @ ..1e13 => format!("{score:16.2}"),
            score => format!("{score:16.6e}"),
        };
        assert_eq!(screen.to_string().trim_end(), expected);
    }
}
