//! SCROLL.EXE: checks a `Scroller`, pixel by pixel, for the tests. It is not shipped.

#![no_main]
#![no_std]

use pokets_dos::{
    art,
    graphics::{Frame, HEIGHT, Map, Scroller, Sprite, Tileset, WIDTH},
    println, probe, sprite,
};

pokets_dos::program!(main, stack = 12_288);

/// Odd sizes, so that no edge of a tile keeps step with a patch.
const TILE: (i32, i32) = (12, 10);
const TILE_PIXELS: usize = (TILE.0 * TILE.1) as usize;
const TILES: usize = 7;
const CELLS: (i32, i32) = (90, 70);
const CELL_COUNT: usize = (CELLS.0 * CELLS.1) as usize;

const TILE_BYTES: [u8; TILES * (4 + TILE_PIXELS)] = {
    let (mut bytes, mut at) = ([0; _], TILES * 4 + TILE_PIXELS);
    while at < bytes.len() {
        bytes[at] = (at % 251) as u8;
        at += 1;
    }
    bytes
};
const CELL_BYTES: [u8; 2 * CELL_COUNT] = {
    let (mut bytes, mut at) = ([0; _], 0);
    while at < CELL_COUNT {
        bytes[2 * at] = (at * at / 11 % TILES) as u8;
        at += 1;
    }
    bytes
};
static TILESET: Tileset = Tileset::new(TILE, &[""], art!(&TILE_BYTES));
static MAP: Map = Map::new(&TILESET, CELLS, &[], art!(&CELL_BYTES));
static BLOCK: Sprite = sprite!(20, &[77; 400]);

/// So many steps of the camera, each this far.
const JOURNEY: [(u32, (i32, i32)); 14] = [
    (3, (0, 0)),
    (9, (1, 0)),
    (9, (0, 1)),
    (6, (-3, 0)),
    (6, (0, -1)),
    // Past the end of the block, and back past its start.
    (24, (7, 9)),
    (24, (-2, -11)),
    (8, (190, 0)),
    (2, (-600, 150)),
    (3, (5, 120)),
    (3, (-13, -95)),
    (1, (i32::MAX / 2, i32::MIN / 2)),
    (1, (-(i32::MAX / 2), -(i32::MIN / 2))),
    (8, (2, -2)),
];

/// Prints how many pictures were shown, and how many of them were wrong.
fn main(_command_line: &[u8]) -> u8 {
    let (mut scroller, mut expected) = (Scroller::open(&MAP).unwrap(), Frame::new().unwrap());
    let (mut camera, mut cells, mut shown, mut wrong) = ((-5, -4), [0; CELL_COUNT], 0, 0);
    let steps = JOURNEY
        .iter()
        .flat_map(|&(count, step)| (0..count).map(move |_| step));
    for step in steps {
        if shown % 50 == 0 {
            scroller.load(&MAP).unwrap();
            (0..CELL_COUNT).for_each(|at| cells[at] = const { &CELL_BYTES }[2 * at]);
        }
        let cell = MAP.cell_at((
            camera.0 + shown * 37 % WIDTH,
            camera.1 + shown * 23 % HEIGHT,
        ));
        if scroller.tile(cell).is_some() {
            scroller.set_tile(cell, MAP.tile((shown % CELLS.0, 0)).unwrap());
            cells[(cell.1 * CELLS.0 + cell.0) as usize] =
                const { &CELL_BYTES }[2 * (shown % CELLS.0) as usize];
        }
        camera = (camera.0 + step.0, camera.1 + step.1);
        shown += 1;
        let draw = |frame: &mut Frame| {
            for corner in [
                (-9, -9),
                (305, 3),
                (100, 190),
                (310, 185),
                (shown * 3, shown),
            ] {
                frame.draw_sprite((corner.0 + shown % 7, corner.1), &BLOCK);
            }
            frame.draw_text((250 - shown, 0), "Text", 15);
            frame.fill_rectangle((shown, 100), (33, 5), 4);
        };
        scroller.show(camera, draw);
        paint(&mut expected, camera, &cells);
        draw(&mut expected);
        wrong += u32::from(!probe::screen_shows(&mut expected));
    }
    drop(scroller);
    println!("{shown} {wrong}");
    0
}

fn paint(frame: &mut Frame, camera: (i32, i32), cells: &[u8]) {
    frame.clear(0);
    let (left, top) = MAP.cell_at(camera);
    for row in top.max(0)..CELLS.1.min(top + HEIGHT / TILE.1 + 2) {
        for column in left.max(0)..CELLS.0.min(left + WIDTH / TILE.0 + 2) {
            let start =
                TILES * 4 + usize::from(cells[(row * CELLS.0 + column) as usize]) * TILE_PIXELS;
            let pixels = &const { &TILE_BYTES }[start..][..TILE_PIXELS];
            for (y, pixels) in (row * TILE.1 - camera.1..).zip(pixels.chunks(TILE.0 as usize)) {
                frame.draw_row((column * TILE.0 - camera.0, y), pixels);
            }
        }
    }
}
