//! What the player sees. What stays goes on the backdrop once, and what moves on every frame.

use pokets_dos::{
    graphics::{Frame, LETTER_SIZE, WIDTH},
    runtime::screen::Colour,
};

use crate::{
    art,
    level::{CELL, COLUMNS, Cell, Level, ROWS, Tile},
    world::World,
};

/// The cave lies under a line of text.
const TOP: i32 = LETTER_SIZE;

// A palette starts with the sixteen colours of text.
const WHITE: u8 = Colour::White as u8;
const YELLOW: u8 = Colour::Yellow as u8;
const GREY: u8 = Colour::Grey as u8;

pub fn title(backdrop: &mut Frame, best: u32, saved: bool) {
    backdrop.clear(0);
    cells().for_each(|cell| tile(backdrop, cell, Tile::Air));
    (0..COLUMNS).for_each(|column| tile(backdrop, (column, ROWS - 1), Tile::Rock));
    backdrop.draw_sprite(((WIDTH - art::LOGO.size().0) / 2, 32), &art::LOGO);
    centred(backdrop, 92, "Take the gems. Mind the bats.", WHITE);
    centred(backdrop, 112, "Arrows run, Space jumps, P pauses.", GREY);
    centred(backdrop, 124, "Enter plays, Esc leaves.", GREY);
    let note = if saved { "" } else { ", not saved" };
    backdrop.print((0, 0), format_args!("Best {best}{note}"), YELLOW);
}

/// The hero runs across the title, with a bat behind him.
pub fn chase(frame: &mut Frame, millis: u32) {
    let x = (millis / 12 % 400) as i32 - CELL;
    let pose = (millis / 120 % 2) as usize;
    frame.draw_sprite((x, TOP + (ROWS - 2) * CELL), &art::HERO[pose]);
    frame.draw_sprite((x - 40, TOP + (ROWS - 3) * CELL), &art::BAT[pose]);
}

pub fn cave(backdrop: &mut Frame, cave: &Level) {
    backdrop.clear(0);
    backdrop.draw_text((0, 0), "Score        Best", GREY);
    cells().for_each(|at| cell(backdrop, cave, at));
}

pub fn cell(backdrop: &mut Frame, cave: &Level, cell: Cell) {
    tile(backdrop, cell, cave.tile(cell));
}

pub fn world(frame: &mut Frame, world: &World, best: u32) {
    let in_cave = |(x, y)| (x, y + TOP);
    let beat = (world.steps / 8 % 2) as usize;
    // He blinks while he cannot be bitten.
    if world.lives > 0 && world.grace % 8 < 5 {
        let stride = if world.hero.dx == 0 { 0 } else { beat };
        let pose = 2 * usize::from(world.facing_left) + stride;
        frame.draw_sprite(in_cave(world.hero.place()), &art::HERO[pose]);
    }
    for bat in world.bats() {
        frame.draw_sprite(in_cave(bat.place()), &art::BAT[beat]);
    }
    let (score, best) = (world.score, best.max(world.score));
    frame.print((6 * LETTER_SIZE, 0), format_args!("{score}"), WHITE);
    frame.print((18 * LETTER_SIZE, 0), format_args!("{best}"), YELLOW);
    for life in 1..=world.lives as i32 {
        frame.draw_sprite((WIDTH - 10 * life, 0), &art::HEART);
    }
    if world.lives == 0 {
        notice(frame, "Game over");
    }
}

pub fn notice(frame: &mut Frame, text: &str) {
    frame.fill_rectangle((108, 80), (104, 24), 0);
    centred(frame, 88, text, WHITE);
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..ROWS).flat_map(|row| (0..COLUMNS).map(move |column| (column, row)))
}

fn tile(frame: &mut Frame, (column, row): Cell, tile: Tile) {
    let corner = (column * CELL, TOP + row * CELL);
    frame.draw_sprite(corner, &art::TILES[tile as usize]);
}

fn centred(frame: &mut Frame, y: i32, text: &str, colour: u8) {
    let width = text.len() as i32 * LETTER_SIZE;
    frame.draw_text(((WIDTH - width) / 2, y), text, colour);
}
