//! Gem Cave: run, jump, take every gem, and keep away from the bats.

#![no_main]
#![no_std]

mod art;
mod best;
mod draw;
mod level;
mod sounds;
mod world;

use pokets_dos::{
    clock, eprintln,
    graphics::Stage,
    keyboard::{Key, Keys},
    music,
};

use level::Level;
use world::{Controls, Event, World};

pokets_dos::program!(main, stack = 8 * 1024);

fn main(_command_line: &[u8]) -> u8 {
    let level = match Level::load() {
        Ok(level) => level,
        Err(error) => {
            eprintln!("{}: {error}.", level::FILE);
            return 1;
        }
    };
    let Some(mut stage) = Stage::open() else {
        eprintln!("This game needs a VGA and 200 KB of free memory.");
        return 1;
    };
    stage.screen().set_palette(art::PALETTE);
    music::use_adlib();

    let (mut best, mut saved) = (best::load(), true);
    while title(&mut stage, best, saved) {
        let score = play(&mut stage, &level, best);
        if score > best {
            (best, saved) = (score, best::save(score).is_ok());
        }
    }
    0
}

/// Shows the title, and returns whether the player wants a game.
fn title(stage: &mut Stage, best: u32, saved: bool) -> bool {
    draw::title(stage.backdrop(), best, saved);
    loop {
        let keys = Keys::read();
        if keys.was_pressed(Key::ENTER) || keys.was_pressed(Key::ESC) {
            return keys.was_pressed(Key::ENTER);
        }
        stage.show(|frame| draw::chase(frame, clock::millis()));
    }
}

/// Plays one game, and returns its score.
fn play(stage: &mut Stage, level: &Level, best: u32) -> u32 {
    let mut world = World::new(level, clock::seed());
    draw::cave(stage.backdrop(), &world.cave);
    music::repeat(&sounds::THEME);
    // The last sound plays out under "Game over".
    while world.lives > 0 || music::is_playing() {
        // On a slow machine several frames pass, and the world takes a step for each.
        let frames = stage.show(|frame| draw::world(frame, &world, best));
        let keys = Keys::read();
        if keys.was_pressed(Key::ESC) {
            break;
        }
        if asks_for_pause(keys) && world.lives > 0 && !pause(stage, &world, best) {
            break;
        }
        let controls = Controls {
            left: keys.is_down(Key::LEFT),
            right: keys.is_down(Key::RIGHT),
            jump: keys.is_down(Key::SPACE) || keys.is_down(Key::UP),
        };
        for _ in 0..frames {
            if let Some(event) = world.step(controls) {
                react(stage, &world, event);
            }
        }
    }
    music::stop();
    world.score
}

fn asks_for_pause(keys: Keys) -> bool {
    keys.was_pressed(Key(b'p')) || keys.was_pressed(Key::PAUSE)
}

/// Holds the game still until the next P or Esc, and returns whether the player goes on.
fn pause(stage: &mut Stage, world: &World, best: u32) -> bool {
    music::stop();
    loop {
        stage.show(|frame| {
            draw::world(frame, world, best);
            draw::notice(frame, "Paused");
        });
        let keys = Keys::read();
        if asks_for_pause(keys) || keys.was_pressed(Key::ESC) {
            music::repeat(&sounds::THEME);
            return !keys.was_pressed(Key::ESC);
        }
    }
}

/// Makes what has happened seen and heard.
fn react(stage: &mut Stage, world: &World, event: Event) {
    match event {
        Event::Jumped => music::play(&sounds::JUMP),
        Event::TookGem(cell) => {
            draw::cell(stage.backdrop(), &world.cave, cell);
            music::play(&sounds::GEM);
        }
        Event::Cleared => {
            draw::cave(stage.backdrop(), &world.cave);
            music::play(&sounds::CLEARED);
        }
        Event::Bitten => music::play(&sounds::BITE),
        Event::Lost => {
            music::stop();
            music::play(&sounds::GAME_OVER);
        }
    }
}
