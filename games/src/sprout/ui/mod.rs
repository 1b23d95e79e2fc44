//! Sprout Crush as a program: the menu, a game, and the records between them.

mod animation;
mod mouse;
mod records;
mod round;
mod settings;
mod sounds;
#[cfg(test)]
mod tests;
mod view;

pub use settings::{Refusal, Settings};

use super::{Best, Game, Mode};
use crate::app::{App, Key, Mouse, Press, Stroke, UNTIL_INPUT};
use crate::screen::Screen;
use crate::store::{self, Fault, Folder};
use mouse::Grip;
use pokets_runtime::held::HoldGuard;
use pokets_runtime::sound::Jukebox;
use records::Records;
use round::{Phase, Round};

/// The menu offers each mode to play, and then each to watch.
const ITEMS: u8 = 4;
const TARGET_STEP: u32 = 1_000;

/// Which screen is showing.
#[derive(Clone, Copy, PartialEq)]
enum Scene {
    Menu,
    Playing,
    Watching,
    Question,
    Result,
}

/// The whole game, for any front end.
pub struct Sprout<F> {
    settings: Settings,
    adviser: Best,
    records: Records<F>,
    item: u8,
    round: Option<Round>,
    /// Whether the round's result was a record, once it has been offered.
    record: Option<Result<bool, Fault>>,
    jukebox: Jukebox,
    guard: HoldGuard,
    grip: Grip,
    /// The scene after the last event, by which a new one is noticed.
    shown: Scene,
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
            jukebox: Jukebox::default(),
            guard: HoldGuard::default(),
            grip: Grip::Up,
            shown: Scene::Menu,
            finished: false,
        };
        sprout.jukebox.muted = settings.mute;
        if settings.mode.is_some() || settings.demo {
            sprout.start();
        }
        sprout
    }

    fn start(&mut self) {
        let seed = self.settings.seed;
        let game = Game::new(self.settings.modes()[usize::from(self.item % 2)], seed);
        let best = self.records.best(game.position().mode);
        self.round = Some(Round::new(game, seed, self.item >= 2, self.adviser, best));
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

    fn scene(&self) -> Scene {
        match &self.round {
            None => Scene::Menu,
            Some(round) if round.asking => Scene::Question,
            Some(round) if matches!(round.phase, Phase::Over) => Scene::Result,
            Some(round) if round.watching => Scene::Watching,
            Some(_) => Scene::Playing,
        }
    }

    /// Obeys a key that is meant.
    fn act(&mut self, key: Key) {
        let (key, scene) = (Key(key.0.to_ascii_lowercase()), self.scene());
        if key == Key(b'm') {
            self.jukebox.muted = !self.jukebox.muted;
            return self.guard.block();
        }
        let Some(round) = &mut self.round else {
            return self.menu_key(key);
        };
        match (scene, key) {
            (Scene::Playing, Key::ESC) if round.picked => round.picked = false,
            (Scene::Playing, Key::ESC) if round.game.position().is_over() => round.finish_move(),
            (Scene::Playing, Key::ESC) => round.asking = true,
            (Scene::Playing, _) => round.key(key),
            (Scene::Question, Key(b'n') | Key::ESC) => round.asking = false,
            (Scene::Question, Key(b'y')) | (_, Key::ESC) => self.round = None,
            // An Enter that was meant to hurry the last move must not skip the result.
            (Scene::Result, Key::ENTER) if round.wait_ms == 0 => self.start(),
            (Scene::Watching, _) => {
                round.key(key);
                self.guard.block();
            }
            _ => self.guard.block(),
        }
    }

    /// Does what follows from any event: the record, the sound, and guarding a new scene.
    fn follow_up(&mut self) {
        let scene = self.scene();
        let new_scene = core::mem::replace(&mut self.shown, scene) != scene;
        if new_scene {
            self.guard.block();
        }
        let Some(round) = &mut self.round else { return };
        let position = round.game.position();
        let own_work = !round.watching && !round.hinted;
        if position.is_over() && own_work && self.record.is_none() {
            self.record = Some(self.records.offer(position.mode, position.result()));
        }
        if new_scene && scene == Scene::Result {
            round.best = self.records.best(position.mode);
            round.cue = Some(match (position.mode, self.record) {
                (Mode::Score { .. }, None | Some(Ok(false))) => sounds::GAME_OVER,
                _ => sounds::FANFARE,
            });
        }
        if let Some(tune) = round.cue.take() {
            self.jukebox.play(tune);
        }
    }
}

impl<F: Folder> App for Sprout<F> {
    fn key(&mut self, key: Key) {
        self.press(Press::new(key, Stroke::Unknown));
    }

    fn press(&mut self, press: Press) {
        if self.guard.admits(press) {
            self.act(press.key);
            self.follow_up();
        }
    }

    fn wants_mouse(&self) -> bool {
        true
    }

    fn mouse(&mut self, mouse: Mouse) {
        self.point(mouse);
        self.follow_up();
    }

    fn advance(&mut self, ms: u32) -> bool {
        self.jukebox.advance(ms);
        let changed = self.round.as_mut().is_some_and(|round| round.advance(ms));
        let put_off = self.guard.advance(ms);
        if let Some(press) = put_off {
            self.act(press.key);
        }
        self.follow_up();
        changed || put_off.is_some()
    }

    fn idle_ms(&self) -> u32 {
        let still = self.round.as_ref().is_none_or(Round::is_still);
        if still && self.guard.is_settled() && !self.jukebox.is_playing() {
            UNTIL_INPUT
        } else {
            0
        }
    }

    fn tone(&self) -> u16 {
        self.jukebox.tone()
    }

    fn pause(&mut self) {
        if let Some(round) = &mut self.round {
            round.paused = !matches!(round.phase, Phase::Choosing | Phase::Over);
        }
    }

    fn draw(&self, screen: &mut Screen) {
        let muted = self.jukebox.muted;
        let Some(round) = &self.round else {
            let modes = self.settings.modes();
            let best = modes.map(|mode| self.records.best(mode));
            return view::menu::draw(screen, modes, self.item, best, muted);
        };
        view::board::draw(screen, round);
        view::panel::standing(screen, round);
        match self.scene() {
            Scene::Question => view::question(screen),
            Scene::Result => {
                view::panel::result(screen, round, self.record);
                if let Some(Err(_)) = self.record {
                    screen.at(2, 23);
                    store::not_saved(screen, F::NAME);
                }
            }
            _ => {
                view::panel::keys(screen, round, muted);
                view::board::notice(screen, round);
            }
        }
    }

    fn finished(&self) -> bool {
        self.finished
    }
}
