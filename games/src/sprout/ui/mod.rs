//! Sprout Crush as a program: the menu, a game, and the records between them.

mod animation;
mod draw;
mod records;
mod round;
mod settings;
#[cfg(test)]
mod tests;
mod tiles;

pub use settings::{Refusal, Settings};

use super::{Best, Game, Mode};
use crate::app::{App, Key};
use crate::screen::Screen;
use crate::store::{self, Fault, Folder};
use records::Records;
use round::{Phase, Round};

/// The menu offers each mode to play, and then each to watch.
const ITEMS: u8 = 4;
const TARGET_STEP: u32 = 1_000;

/// The whole game, for any front end.
pub struct Sprout<F> {
    settings: Settings,
    adviser: Best,
    records: Records<F>,
    item: u8,
    round: Option<Round>,
    /// Whether the round's result was a record, once it has been offered.
    record: Option<Result<bool, Fault>>,
    finished: bool,
}

impl<F: Folder> Sprout<F> {
    /// A program that keeps its records in `folder`. The `adviser` gives the
    /// hints and plays when the person watches.
    pub fn new(settings: Settings, adviser: Best, folder: F) -> Self {
        let mut sprout = Self {
            settings,
            adviser,
            records: Records::load(folder),
            item: u8::from(settings.is_race()) + 2 * u8::from(settings.demo),
            round: None,
            record: None,
            finished: false,
        };
        if settings.mode.is_some() || settings.demo {
            sprout.start();
        }
        sprout
    }

    fn start(&mut self) {
        let seed = self.settings.seed;
        let game = Game::new(self.settings.modes()[usize::from(self.item % 2)], seed);
        self.round = Some(Round::new(game, seed, self.item >= 2, self.adviser));
        self.record = None;
        self.settings.seed = seed.wrapping_add(1);
    }

    fn menu_key(&mut self, key: Key) {
        match key {
            Key::UP => self.item = (self.item + ITEMS - 1) % ITEMS,
            Key::DOWN => self.item = (self.item + 1) % ITEMS,
            Key::LEFT | Key::RIGHT => {
                let (limit, step, range) = match self.item % 2 {
                    0 => (
                        self.settings.steps.get_or_insert(Mode::STEPS),
                        1,
                        Settings::STEPS,
                    ),
                    _ => (
                        self.settings.target.get_or_insert(Mode::TARGET),
                        TARGET_STEP,
                        Settings::TARGETS,
                    ),
                };
                let step = if key == Key::LEFT {
                    step.wrapping_neg()
                } else {
                    step
                };
                if range.contains(&limit.wrapping_add(step)) {
                    *limit = limit.wrapping_add(step);
                }
            }
            Key(digit @ b'1'..=b'4') => {
                self.item = digit - b'1';
                self.start();
            }
            Key::ENTER | Key::SPACE => self.start(),
            Key::ESC => self.finished = true,
            _ => {}
        }
    }

    /// Offers a finished round's result, if it was the person's own work.
    fn keep_record(&mut self) {
        if let Some(
            round @ Round {
                phase: Phase::Over,
                watching: false,
                hinted: false,
                ..
            },
        ) = &self.round
            && self.record.is_none()
        {
            let position = round.game.position();
            self.record = Some(self.records.offer(position.mode, position.result()));
        }
    }
}

impl<F: Folder> App for Sprout<F> {
    fn key(&mut self, key: Key) {
        let Some(round) = &mut self.round else {
            return self.menu_key(key);
        };
        match (key, &round.phase) {
            (Key::ESC, _) if round.picked => round.picked = false,
            // The last move may still be falling; its result must not be lost.
            (Key::ESC, _) => {
                round.finish_move();
                self.keep_record();
                self.round = None;
            }
            (Key::ENTER, Phase::Over) if round.wait_ms == 0 => self.start(),
            (_, Phase::Over) => round.hold_result(),
            _ => round.key(key),
        }
        self.keep_record();
    }

    fn advance(&mut self, ms: u32) -> bool {
        let changed = self.round.as_mut().is_some_and(|round| round.advance(ms));
        self.keep_record();
        changed
    }

    fn pause(&mut self) {
        if let Some(round) = &mut self.round {
            round.paused = !matches!(round.phase, Phase::Choosing | Phase::Over);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        match &self.round {
            Some(round) => {
                let best = self.records.best(round.game.position().mode);
                draw::round(screen, round, best, self.record);
                if let Some(Err(_)) = self.record {
                    screen.at(2, 23);
                    store::not_saved(screen, F::NAME);
                }
            }
            None => {
                let best = self.settings.modes().map(|mode| self.records.best(mode));
                draw::menu(screen, self.settings.modes(), self.item, best);
            }
        }
    }

    fn finished(&self) -> bool {
        self.finished
    }
}
