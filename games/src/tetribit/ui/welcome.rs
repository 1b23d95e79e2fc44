//! What a person who brings no game is shown: how TetriBit works, and an example.

use pokets_runtime::held::HoldGuard;

use super::watch::Watch;
use crate::app::{App, Key, Press, Stroke};
use crate::screen::Screen;
use crate::text;

/// The script of the built-in game.
pub const EXAMPLE: &[u8] = include_bytes!("example.txt");

/// Explains the game in the first 18 rows of `screen`.
pub fn explain(screen: &mut Screen) {
    screen.print(
        text!(
            "{3,1}{yellow}TetriBit  {grey}Tetris on an 8x8 map that is one 64-bit number\n\n",
            "It is not played with keys. It reads a game as decimal numbers, and\n",
            "prints every frame and then the score. This is a whole game:\n\n",
            "  {white}252              {grey}the map: a byte for each row\n",
            "  {white}1                {grey}the number of moves\n",
            "  {white}12               {grey}a piece: a byte for each of 2 rows\n",
            "  {white}0 0 0 2 0 0 0 0  {grey}its slide on each row; left is minus",
            "{62,6}{dim} · · · ·{yellow}████{dim} · ·\n",
            " · · · ·░░░░ · ·\n",
            " · · · ·░░░░ · ·\n",
            " · · · · → →░░░░\n",
            " · · · · · ·░░░░\n",
            " · · · · · ·░░░░\n",
            " · · · · · ·░░░░\n",
            "{cyan}▒▒▒▒▒▒▒▒▒▒▒▒{dim}░░░░",
            "{3,11}{grey}Pieces never turn, and full rows go. Here the domino\n",
            "slides two columns right, and fills the floor.",
            "{3,15}The score is {white}√(empty cells) + 1.25^(rows cleared){grey}.\n\n",
            "To play a game from a file:  {white}tetribit < FILE",
        ),
        &[],
    );
}

/// The explanation as a program, with the built-in game one key away.
#[derive(Default)]
pub struct Welcome {
    example: Option<Watch<&'static [u8]>>,
    guard: HoldGuard,
    wants_to_type: bool,
    finished: bool,
}

impl Welcome {
    /// Starts the built-in game.
    pub fn show_example(&mut self) {
        self.example = Watch::new(EXAMPLE).ok();
    }

    /// Whether the person left in order to type a game of their own.
    pub fn wants_to_type(&self) -> bool {
        self.wants_to_type
    }

    fn act(&mut self, key: Key) {
        // Each key here leads to another screen, or pauses; only the arrows may repeat.
        if key.0.is_ascii() {
            self.guard.block();
        }
        if let Some(example) = &mut self.example {
            example.key(key);
            self.example.take_if(|example| example.finished());
            return;
        }
        match key {
            Key::ENTER | Key::SPACE => self.show_example(),
            Key(b't' | b'T') => (self.wants_to_type, self.finished) = (true, true),
            Key::ESC | Key(b'q' | b'Q') => self.finished = true,
            _ => {}
        }
    }
}

impl App for Welcome {
    fn key(&mut self, key: Key) {
        self.press(Press::new(key, Stroke::Unknown));
    }

    fn press(&mut self, press: Press) {
        if self.guard.admits(press) {
            self.act(press.key);
        }
    }

    fn advance(&mut self, ms: u32) -> bool {
        let put_off = self.guard.advance(ms);
        if let Some(press) = put_off {
            self.act(press.key);
        }
        self.example.as_mut().is_some_and(|game| game.advance(ms)) || put_off.is_some()
    }

    fn draw(&self, screen: &mut Screen) {
        if let Some(example) = &self.example {
            return example.draw(screen);
        }
        explain(screen);
        screen.print(
            text!(
                "{2,20}{dim}{box 76,3}{4,21}{white}Enter {yellow}watch a built-in game        ",
                "{white}T {grey}type a game        {white}Esc {grey}leave",
            ),
            &[],
        );
    }

    fn finished(&self) -> bool {
        self.finished
    }
}
