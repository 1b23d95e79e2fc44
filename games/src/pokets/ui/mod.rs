//! One run of the program: the title, games, messages and name entry.

mod options;
mod outcome;
mod records;
#[cfg(test)]
mod tests;
mod view;

pub use options::Options;
pub use outcome::{Ending, Outcome};
use records::{ENTRIES, NAME_LEN, Records};

use super::{
    player::{Demo, KEY_MS, Plan},
    rules::{Game, Status},
};
use crate::{
    app::{App, GUARD_MS, Key, LONGEST_STEP_MS},
    screen::Screen,
    store::{self, Folder},
};

/// After its guard, a message ignores keys until there is a gap this long between two of them.
const RELEASE_MS: u32 = 250;
/// How long the demo leaves a message on show.
const DEMO_READING_MS: u32 = 3000;
/// How long the title waits before it starts the demo.
const TITLE_MS: u32 = 15_000;
/// The game time that each timer tick stands for in a person's fast game.
const FAST_TICK_MS: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scene {
    Title,
    Game,
    Naming,
    Finished,
}

/// The whole of POKETS as one value, with its records in the folder `F`.
#[derive(Debug)]
#[repr(C)] // Large fields last, so that short instructions reach the rest.
pub struct Session<F> {
    scene: Scene,
    paused: bool,
    computer_plays: bool,
    used_hint: bool,
    save_failed: bool,
    /// Time since the present screen appeared; in the demo's game, since its last key.
    waited_ms: u32,
    /// The place in the table that the last game took.
    place: usize,
    options: Options,
    hint: Option<Plan>,
    demo: Demo,
    name: [u8; NAME_LEN],
    name_len: usize,
    game: Game,
    records: Records<F>,
}

impl<F: Folder> Session<F> {
    /// Starts at the title, or in a game if `options` asks for the demo.
    pub fn new(options: Options, folder: F) -> Self {
        let mut session = Self {
            scene: Scene::Title,
            paused: false,
            computer_plays: false,
            used_hint: false,
            save_failed: false,
            waited_ms: GUARD_MS,
            place: ENTRIES,
            options,
            hint: None,
            demo: Demo::default(),
            name: [0; _],
            name_len: 0,
            game: Game::unstarted(),
            records: Records::new(folder),
        };
        if options.demo {
            session.start_game(true, options.seed);
        } else {
            session.records.load();
        }
        session
    }

    /// Plays the demo to its end without waiting. It does nothing to a person's game.
    pub fn play_out(&mut self) {
        while self.options.demo && !self.finished() {
            self.advance(LONGEST_STEP_MS);
        }
    }

    /// The totals of the present or last game.
    pub fn outcome(&self) -> Outcome {
        let position = &self.game.position;
        Outcome {
            ending: match self.game.status {
                Status::Lost => Ending::GameOver,
                _ if position.is_won() => Ending::Victory,
                _ => Ending::Stopped,
            },
            score: position.score,
            prizes: position.prizes,
            lines: position.total_lines,
            pieces: position.pieces,
        }
    }

    fn start_game(&mut self, computer_plays: bool, seed: u32) {
        self.game.start(seed);
        self.demo = Demo::default();
        (self.computer_plays, self.used_hint) = (computer_plays, false);
        self.show(Scene::Game);
        self.stop_at_piece_limit();
    }

    fn show(&mut self, scene: Scene) {
        (self.scene, self.paused, self.waited_ms) = (scene, false, 0);
    }

    fn leave_demo(&mut self) {
        self.computer_plays = false;
        self.show(if self.options.demo {
            Scene::Finished
        } else {
            Scene::Title
        });
    }

    fn stop_at_piece_limit(&mut self) {
        if self.options.pieces == Some(self.game.position.pieces) {
            self.scene = Scene::Finished;
        }
    }

    fn in_play(&self) -> bool {
        self.scene == Scene::Game && self.game.status == Status::Playing
    }

    /// A key during play, from a person or from the demo.
    fn play_key(&mut self, key: Key) {
        let letter = key.0.to_ascii_uppercase();
        self.hint = None;
        if !self.paused {
            self.paused = key == Key::PAUSE || letter == b'P';
            self.game.key(key);
            self.stop_at_piece_limit();
        } else if letter == b'H' {
            (self.hint, self.used_hint) = (Some(Plan::new(&self.game.position)), true);
        } else {
            self.paused = false;
        }
    }

    /// Space on the title or on a message.
    fn go_on(&mut self) {
        if self.scene == Scene::Title {
            self.start_game(false, self.options.seed);
            self.options.seed = self.options.seed.wrapping_add(1);
        } else if self.game.status == Status::Prize {
            self.game.key(Key::SPACE);
            self.show(Scene::Game);
        } else if self.computer_plays {
            self.leave_demo();
        } else {
            self.find_place();
            (self.name, self.name_len) = ([0; _], 0);
            self.show(if self.place < ENTRIES {
                Scene::Naming
            } else {
                Scene::Title
            });
        }
    }

    fn find_place(&mut self) {
        // Another run of the program may have saved since we last looked.
        self.records.load();
        self.place = self.records.place_of(self.game.position.score);
    }

    fn name_key(&mut self, key: Key) {
        match key {
            Key::ENTER => {
                self.find_place();
                let score = self.game.position.score;
                self.save_failed = self
                    .records
                    .insert(self.place, score, self.used_hint, &self.name)
                    .is_err();
                self.show(Scene::Title);
            }
            Key::BACKSPACE => {
                if let Some(last) = self.name.get_mut(self.name_len.wrapping_sub(1)) {
                    *last = 0;
                    self.name_len -= 1;
                }
            }
            Key::SPACE if self.name_len == 0 => {}
            Key(letter @ b' '..=b'~') => {
                if let Some(next) = self.name.get_mut(self.name_len) {
                    *next = letter;
                    self.name_len += 1;
                }
            }
            _ => {}
        }
    }

    /// Presses the keys that are due. They come at fixed steps of game time, so
    /// the demo plays the same game on every machine.
    fn play_demo(&mut self) {
        while self.in_play() && self.waited_ms >= KEY_MS {
            self.waited_ms -= KEY_MS;
            let key = self.demo.key(&self.game.position, self.paused);
            self.game.advance(KEY_MS);
            self.stop_at_piece_limit();
            if self.in_play() {
                self.play_key(key);
            }
            if self.paused {
                // Let the screen say so before the thinking starts.
                self.waited_ms = 0;
            }
        }
    }
}

impl<F: Folder> App for Session<F> {
    fn key(&mut self, key: Key) {
        if self.computer_plays {
            self.leave_demo();
        } else if key == Key::ESC {
            self.scene = Scene::Finished;
        } else if self.scene == Scene::Naming {
            self.name_key(key);
        } else if self.in_play() {
            self.waited_ms = 0;
            self.play_key(key);
        } else if self.waited_ms < GUARD_MS {
            self.waited_ms = self.waited_ms.min(GUARD_MS - RELEASE_MS);
        } else if key == Key::SPACE && !self.finished() {
            self.go_on();
        } else {
            self.waited_ms = GUARD_MS;
        }
    }

    fn advance(&mut self, ms: u32) -> bool {
        let before = self.waited_ms;
        self.waited_ms = before.saturating_add(ms);
        if self.in_play() {
            if self.computer_plays {
                self.play_demo();
                return ms > 0;
            }
            self.waited_ms = 0;
            let ms = if self.options.fast && ms > 0 {
                FAST_TICK_MS
            } else {
                ms
            };
            let fell = !self.paused && self.game.advance(ms);
            self.stop_at_piece_limit();
            return fell;
        }
        match self.scene {
            // A limit on pieces, and its result line, are about the person's game.
            Scene::Title if self.waited_ms >= TITLE_MS && self.options.pieces.is_none() => {
                // Not the person's seed: the demo must not show the pieces to come.
                self.start_game(true, self.game.position.score ^ !self.options.seed);
            }
            Scene::Game if self.computer_plays && self.waited_ms >= DEMO_READING_MS => self.go_on(),
            _ => return before < GUARD_MS && self.waited_ms >= GUARD_MS,
        }
        true
    }

    fn pause(&mut self) {
        self.paused |= self.in_play() && !self.computer_plays;
    }

    fn draw(&self, screen: &mut Screen) {
        if self.scene == Scene::Title {
            view::title(screen, self.records.entries(), self.place);
            if self.save_failed {
                screen.at(2, 22);
                store::not_saved(screen, F::NAME);
            }
            return;
        }
        view::game(screen, &self.game);
        if self.computer_plays {
            view::demo_banner(screen, self.paused);
        } else if self.paused {
            view::pause(screen, self.hint.as_ref());
        }
        if self.scene == Scene::Naming {
            view::name_entry(screen, self.place, &self.name, self.name_len);
        } else if self.game.status != Status::Playing {
            view::message(
                screen,
                &self.game,
                self.waited_ms >= GUARD_MS && !self.computer_plays,
            );
        }
    }

    fn finished(&self) -> bool {
        self.scene == Scene::Finished
    }
}
