//! What the player sees in front of the map.

use pokets_dos::{
    graphics::{Frame, LETTER_SIZE, WIDTH},
    runtime::screen::Colour,
};

use crate::{art, world::World};

// A palette starts with the sixteen colours of text.
const WHITE: u8 = Colour::White as u8;
const YELLOW: u8 = Colour::Yellow as u8;
const GREY: u8 = Colour::Grey as u8;

pub fn title(frame: &mut Frame, best: u32, saved: bool) {
    frame.draw_sprite((0, 0), &art::TITLE);
    centred(frame, 178, "Enter plays, Esc leaves.", WHITE);
    centred(frame, 189, "Arrows run, Space jumps, P pauses.", GREY);
    let note = if saved { "" } else { ", not saved" };
    frame.print((4, 4), format_args!("Best {best}{note}"), YELLOW);
}

pub fn world(frame: &mut Frame, camera: (i32, i32), world: &World, paused: bool) {
    let on_screen = |(x, y)| (x - camera.0, y - camera.1);
    // The pose of something that changes once in so many steps.
    let beat = |steps| (world.steps / steps % 2) as usize;
    for &gem in world.gems.iter().flatten() {
        frame.draw_sprite(on_screen(gem), &art::GEM[beat(32)]);
    }
    for bat in world.bats() {
        frame.draw_sprite(on_screen(bat), &art::BAT[beat(8)]);
    }
    // He blinks while he cannot be hurt.
    if !world.is_over() && world.grace % 8 < 5 {
        let hero = &world.hero;
        let pose = art::HERO[if hero.is_running { beat(8) } else { 0 }];
        let pose = if hero.faces_left {
            pose.flipped()
        } else {
            pose
        };
        frame.draw_sprite(on_screen(hero.place()), &pose);
    }

    frame.fill_rectangle((0, 0), (WIDTH, 12), 0);
    frame.print((4, 2), format_args!("Score {}", world.score), WHITE);
    for life in 1..=world.lives as i32 {
        frame.draw_sprite((WIDTH - 2 - 10 * life, 3), &art::HEART);
    }
    if paused {
        notice(frame, "Paused");
    } else if world.escaped {
        notice(frame, "Daylight!");
    } else if world.lives == 0 {
        notice(frame, "Game over");
    }
}

fn notice(frame: &mut Frame, text: &str) {
    frame.fill_rectangle((108, 56), (104, 24), 0);
    centred(frame, 64, text, WHITE);
}

fn centred(frame: &mut Frame, y: i32, text: &str, colour: u8) {
    let width = text.len() as i32 * LETTER_SIZE;
    frame.draw_text(((WIDTH - width) / 2, y), text, colour);
}
