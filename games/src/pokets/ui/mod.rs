//! One run of the program: the title, games, messages and name entry.

mod keeping;
mod name;
mod options;
mod outcome;
mod records;
mod saved;
#[cfg(test)]
mod tests;
mod tunes;
mod view;

use core::mem;

use pokets_runtime::{held::HoldGuard, sound::Jukebox};

use keeping::Keeping;
use name::Name;
pub use options::Options;
pub use outcome::{Ending, Outcome};
use records::{ENTRIES, Records};
use saved::Slot;

use super::{
    player::{Demo, KEY_MS, Plan},
    rules::{Game, Status},
};
use crate::{
    app::{App, GUARD_MS, Key, LONGEST_STEP_MS, Press, Stroke, UNTIL_INPUT},
    screen::{Language, Screen},
    store::Folder,
};

/// After its guard, a message ignores keys until there is a gap this long between two of them.
const RELEASE_MS: u32 = 250;
/// How long the demo leaves a message on show.
const DEMO_READING_MS: u32 = 3000;
/// How long the title waits before it starts the demo.
const TITLE_MS: u32 = 15_000;
/// The game time that each timer tick stands for in a person's fast game.
const FAST_TICK_MS: u32 = 1000;
/// How long cleared lines flash. Play goes on meanwhile.
const FLASH_MS: u32 = 160;
/// How long a victory's confetti falls.
const CONFETTI_MS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Scene {
    Title,
    /// The title, asking whether to give up the saved game.
    GivingUp,
    Game,
    Naming,
    Finished,
}

/// The whole of POKETS as one value, with its records and saved games in the folder `F`.
#[derive(Debug)]
#[repr(C)] // Large fields last, so that short instructions reach the rest.
pub struct Session<F> {
    scene: Scene,
    paused: bool,
    computer_plays: bool,
    used_hint: bool,
    /// Time since the present screen appeared; in the demo's game, since its last key.
    waited_ms: u32,
    /// What is left of the flash of cleared lines, or of the confetti.
    effect_ms: u32,
    /// The rows that flash, as bits.
    flashing: u32,
    /// The place in the table that the last game took.
    place: usize,
    /// The saved game that the title offers, and its score.
    offer: Option<(Slot, u32)>,
    keeping: Keeping,
    options: Options,
    guard: HoldGuard,
    jukebox: Jukebox,
    hint: Option<Plan>,
    demo: Demo,
    name: Name,
    folder: F,
    game: Game,
    records: Records,
}

impl<F: Folder> Session<F> {
    /// Starts at the title, or in a game if `options` asks for the demo.
    pub fn new(options: Options, folder: F) -> Self {
        let mut session = Self::unstarted(options, folder);
        session.start();
        session
    }

    /// The first half of [`new`](Self::new); put it in its place, then [`start`](Self::start) it.
    /// Code that only ever meets a session at one fixed address is much shorter.
    pub fn unstarted(options: Options, folder: F) -> Self {
        Self {
            scene: Scene::Title,
            paused: false,
            computer_plays: false,
            used_hint: false,
            waited_ms: GUARD_MS,
            effect_ms: 0,
            flashing: 0,
            place: ENTRIES,
            offer: None,
            keeping: Keeping::default(),
            options,
            guard: HoldGuard::default(),
            jukebox: Jukebox::default(),
            hint: None,
            demo: Demo::default(),
            name: Name::default(),
            folder,
            game: Game::unstarted(),
            records: Records::EMPTY,
        }
    }

    /// The second half of [`new`](Self::new).
    pub fn start(&mut self) {
        self.jukebox.muted = self.options.muted;
        if self.options.demo {
            self.start_demo(self.options.seed);
        } else {
            let _ = self.records.load(&mut self.folder);
            self.offer = Slot::best(&mut self.folder);
        }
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

    fn start_demo(&mut self, seed: u32) {
        self.game.start(seed);
        (self.demo, self.computer_plays) = (Demo::default(), true);
        self.show(Scene::Game);
        self.stop_at_piece_limit();
    }

    /// Goes on with the game on offer, paused. Without one, starts a new game.
    fn start_game(&mut self) {
        (self.keeping, self.name, self.used_hint) = Default::default();
        self.show(Scene::Game);
        if let Some((mut slot, _)) = self.offer.take()
            && let Ok(used_hint) = slot.load(&mut self.folder, &mut self.game)
        {
            (self.keeping.slot, self.keeping.resumed) = (Some(slot), true);
            // A saved victory is one that could not be recorded.
            self.keeping.due = self.game.position.is_won();
            (self.paused, self.used_hint) = (self.in_play(), used_hint);
        } else {
            self.game.start(self.options.seed);
            self.options.seed = self.options.seed.wrapping_add(1);
        }
        self.stop_at_piece_limit();
    }

    fn show(&mut self, scene: Scene) {
        (self.scene, self.paused, self.waited_ms) = (scene, false, 0);
        (self.effect_ms, self.flashing) = (0, 0);
        self.guard.block();
    }

    fn show_title(&mut self) {
        self.offer = Slot::best(&mut self.folder);
        self.show(Scene::Title);
    }

    fn leave_demo(&mut self) {
        self.computer_plays = false;
        self.show(if self.options.demo {
            Scene::Finished
        } else {
            Scene::Title
        });
    }

    fn at_piece_limit(&self) -> bool {
        // A saved game may be past it already.
        let pieces = self.game.position.pieces;
        self.options.pieces.is_some_and(|limit| pieces >= limit)
    }

    fn stop_at_piece_limit(&mut self) {
        if self.at_piece_limit() {
            self.leave();
        }
    }

    fn in_play(&self) -> bool {
        self.scene == Scene::Game && self.game.status == Status::Playing
    }

    /// Gives the game a key, or else time, and follows up what came of it.
    /// Returns whether the screen may have changed.
    fn step(&mut self, key: Option<Key>, ms: u32) -> bool {
        let pieces = self.game.position.pieces;
        let changed = match key {
            Some(key) => {
                self.game.key(key);
                true
            }
            None => self.game.advance(ms),
        };
        if self.game.position.pieces != pieces {
            self.flashing = mem::take(&mut self.game.position.well.cleared);
            self.effect_ms = if self.flashing == 0 { 0 } else { FLASH_MS };
            self.jukebox.play(if self.flashing == 0 {
                tunes::LANDING
            } else {
                tunes::LINES
            });
            self.announce();
            self.stop_at_piece_limit();
        }
        changed
    }

    /// Opens the message for a prize or for the end, if the game has come to one.
    fn announce(&mut self) {
        self.jukebox.play(match self.game.status {
            Status::Playing => return,
            Status::Prize => tunes::PRIZE,
            Status::Lost => tunes::GAME_OVER,
            Status::Won => {
                self.effect_ms = CONFETTI_MS;
                tunes::VICTORY
            }
        });
        self.guard.block();
        self.keeping.due = !self.computer_plays;
    }

    /// A key during play, from a person or from the demo.
    fn play_key(&mut self, key: Key) {
        self.hint = None;
        if self.paused {
            // Where the screen says to hold Up, that must work from a pause too.
            if key != Key::UP || self.levels_to_best().is_none() {
                self.guard.block();
            }
            if key == Key(b'H') {
                (self.hint, self.used_hint) = (Some(Plan::new(&self.game.position)), true);
                self.keeping.due = true;
            } else {
                self.paused = false;
            }
        } else if key == Key::PAUSE || key == Key(b'P') {
            self.guard.block();
            (self.paused, self.keeping.due) = (true, !self.computer_plays);
        } else {
            if self.game.position.is_open(key.0.wrapping_sub(b'0').into()) {
                self.jukebox.play(tunes::POCKET);
            }
            self.step(Some(key), 0);
        }
    }

    /// Space on a message.
    fn go_on(&mut self) {
        if self.game.status == Status::Prize {
            self.game.key(Key::SPACE);
            self.show(Scene::Game);
            self.announce();
        } else if self.computer_plays {
            self.leave_demo();
        } else {
            if !self.keeping.entered {
                // Another run of the program may have saved since we last looked.
                let _ = self.records.load(&mut self.folder);
                self.place = self.records.place_of(self.game.position.score);
            }
            if self.place < ENTRIES {
                self.show(Scene::Naming);
            } else {
                self.show_title();
            }
        }
    }

    /// A key on the title or on a message.
    fn menu_key(&mut self, key: Key) {
        self.guard.block();
        if self.scene == Scene::Title && key == Key(b'L') {
            self.waited_ms = self.waited_ms.min(GUARD_MS);
            self.options.language = match self.options.language {
                Language::English => Language::Russian,
                _ => Language::English,
            };
        } else if self.scene == Scene::GivingUp {
            self.scene = Scene::Title;
            if key == Key::ENTER
                && let Some((slot, _)) = self.offer.take()
            {
                slot.clear(&mut self.folder);
                self.start_game();
            }
        } else if self.waited_ms < GUARD_MS {
            // Someone who is still tapping at the last screen has not read this one.
            self.waited_ms = self.waited_ms.min(GUARD_MS - RELEASE_MS);
        } else {
            self.waited_ms = GUARD_MS;
            match (self.scene, key) {
                (Scene::Title, Key(b'N')) if self.offer.is_some() => self.scene = Scene::GivingUp,
                (Scene::Title, Key::SPACE | Key(b'N')) => self.start_game(),
                (Scene::Game, Key::SPACE) => self.go_on(),
                _ => {}
            }
        }
    }

    /// A person's key that the guard has let through.
    fn obey(&mut self, press: Press) {
        let key = Key(press.key.0.to_ascii_uppercase());
        if self.computer_plays {
            self.leave_demo();
        } else if key == Key::ESC {
            self.leave();
        } else if self.scene == Scene::Naming {
            if key == Key::ENTER {
                self.enter_record();
                self.keeping.due = true;
                self.keep();
                self.show_title();
            } else {
                self.name.press(press);
            }
        } else if key == Key(b'M') {
            self.guard.block();
            self.waited_ms = self.waited_ms.min(GUARD_MS);
            self.jukebox.muted ^= true;
        } else if self.in_play() {
            self.waited_ms = 0;
            self.play_key(key);
        } else {
            self.menu_key(key);
        }
    }

    /// How many more levels the prize that the falling piece is about to win allows.
    fn levels_to_best(&self) -> Option<u32> {
        let position = &self.game.position;
        position.best_for_drop()?.level.checked_sub(position.level)
    }

    /// Presses the keys that are due, and tells whether any was. They come at fixed
    /// steps of game time, so the demo plays the same game on every machine.
    fn play_demo(&mut self) -> bool {
        let due = self.waited_ms >= KEY_MS;
        while self.in_play() && self.waited_ms >= KEY_MS {
            self.waited_ms -= KEY_MS;
            let key = self.demo.key(&self.game.position, self.paused);
            self.step(None, KEY_MS);
            if self.in_play() {
                self.play_key(key);
            }
            if self.paused {
                // Let the screen say so before the thinking starts.
                self.waited_ms = 0;
            }
        }
        due
    }

    /// Lets time pass in the present scene. Returns whether the screen may have changed.
    fn advance_scene(&mut self, ms: u32) -> bool {
        let before = self.waited_ms;
        self.waited_ms = before.saturating_add(ms);
        if self.in_play() {
            if self.computer_plays {
                return self.play_demo();
            }
            self.waited_ms = 0;
            let ms = if self.options.fast && ms > 0 {
                FAST_TICK_MS
            } else {
                ms
            };
            return !self.paused && self.step(None, ms);
        }
        if self.awaits_demo() && self.waited_ms >= TITLE_MS {
            // Not the person's seed: the demo must not show the pieces to come.
            self.start_demo(self.game.position.score ^ !self.options.seed);
        } else if self.scene == Scene::Game
            && self.computer_plays
            && self.waited_ms >= DEMO_READING_MS
        {
            self.go_on();
        } else {
            return before < GUARD_MS && self.waited_ms >= GUARD_MS;
        }
        true
    }

    fn awaits_demo(&self) -> bool {
        // A limit on pieces, and its result line, are about the person's game.
        self.scene == Scene::Title && self.options.pieces.is_none()
    }
}

impl<F: Folder> App for Session<F> {
    fn key(&mut self, key: Key) {
        self.press(Press::new(key, Stroke::Unknown));
    }

    fn press(&mut self, press: Press) {
        if press.key == Key::UP && self.in_play() && self.levels_to_best() == Some(0) {
            self.guard.block();
        }
        if self.guard.admits(press) {
            self.keep();
            self.obey(press);
        }
    }

    fn advance(&mut self, ms: u32) -> bool {
        // A flash only ends, and a needless drawing could keep a key waiting.
        let effect_moves = self.game.status == Status::Won || ms >= self.effect_ms;
        let mut changed = self.keeping.due || self.effect_ms > 0 && ms > 0 && effect_moves;
        self.keep();
        self.jukebox.advance(ms);
        self.effect_ms = self.effect_ms.saturating_sub(ms);
        if let Some(press) = self.guard.advance(ms) {
            self.obey(press);
            changed = true;
        }
        self.advance_scene(ms) | changed
    }

    fn idle_ms(&self) -> u32 {
        let busy = self.keeping.due || self.effect_ms > 0 || self.jukebox.is_playing();
        if busy || !self.guard.is_settled() {
            0
        } else if self.computer_plays {
            let wait_ms = if self.in_play() { KEY_MS } else { GUARD_MS };
            wait_ms.saturating_sub(self.waited_ms)
        } else if self.paused {
            UNTIL_INPUT
        } else if self.in_play() && !self.options.fast {
            self.game.ms_to_fall()
        } else if self.waited_ms < GUARD_MS {
            0
        } else if self.awaits_demo() {
            TITLE_MS.saturating_sub(self.waited_ms)
        } else {
            UNTIL_INPUT
        }
    }

    fn tone(&self) -> u16 {
        // Nobody asked for the demo that the title starts.
        let unasked = self.computer_plays && !self.options.demo;
        if unasked { 0 } else { self.jukebox.tone() }
    }

    fn close(&mut self) {
        self.leave();
    }

    fn pause(&mut self) {
        if self.in_play() && !self.computer_plays && !self.paused {
            self.play_key(Key::PAUSE);
        }
        self.keep();
    }

    fn draw(&self, screen: &mut Screen) {
        view::session(screen, self);
    }

    fn finished(&self) -> bool {
        self.scene == Scene::Finished
    }
}
