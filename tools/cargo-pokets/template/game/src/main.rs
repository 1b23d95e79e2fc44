//! Gem Cave: run, jump, gather gems and find the way out.

#![no_main]
#![no_std]

mod art;
mod best;
mod controls;
mod draw;
mod sounds;
mod world;

use pokets_dos::{eprintln, graphics::Scroller, music};

use controls::Controls;
use world::World;

pokets_dos::program!(main, stack = 8 * 1024);

fn main(_command_line: &[u8]) -> u8 {
    let Some(mut scroller) = Scroller::open(&art::CAVE) else {
        eprintln!("This game needs a VGA, and more free memory.");
        return 1;
    };
    scroller.screen().set_palette(art::PALETTE);
    music::use_adlib();
    let mut controls = Controls::new();

    let (mut best, mut saved) = (best::load(), true);
    while title(&mut scroller, &mut controls, best, saved) {
        let score = play(&mut scroller, &mut controls);
        if score > best {
            (best, saved) = (score, best::save(score).is_ok());
        }
    }
    0
}

/// Shows the title, and returns whether the player wants a game.
fn title(scroller: &mut Scroller, controls: &mut Controls, best: u32, saved: bool) -> bool {
    scroller.show((0, 0), |frame| draw::title(frame, best, saved));
    loop {
        scroller.screen().wait_for_frame();
        let wish = controls.read();
        if wish.start || wish.leave {
            return wish.start;
        }
    }
}

/// Plays one game, and returns its score.
fn play(scroller: &mut Scroller, controls: &mut Controls) -> u32 {
    let (mut world, mut paused) = (World::new(&art::CAVE), false);
    music::repeat(&sounds::THEME);
    // The last tune plays out under the last words.
    while !world.is_over() || music::is_playing() {
        let camera = art::CAVE.camera_on(world.hero.centre());
        let frames = scroller.show(camera, |frame| draw::world(frame, camera, &world, paused));
        let wish = controls.read();
        if wish.leave {
            break;
        }
        if wish.pause && !world.is_over() {
            paused = !paused;
            match paused {
                true => music::stop(),
                false => music::repeat(&sounds::THEME),
            }
        }
        if !paused {
            // On a slow machine several frames pass, and the world takes a step for each.
            let events = (0..frames).filter_map(|_| world.step(wish.run, wish.jump));
            events.for_each(sounds::play);
        }
    }
    music::stop();
    world.score
}
