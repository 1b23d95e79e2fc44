//! FRAMES.EXE: the measurements of `cargo xtask bench platform`, for DOSBox at 3,000 cycles.
//! The clock counts whole milliseconds, but a frame is no multiple of one, so means are finer.

#![no_main]
#![no_std]

use pokets_dos::{
    art,
    clock::millis,
    graphics::{Frame, HEIGHT, Map, Scroller, Sprite, Stage, Tileset, WIDTH},
    keyboard::Keys,
    music::{self, Instrument, Tune},
    println, sprite, tune,
};

pokets_dos::program!(main, stack = 4096);

const CYCLES_A_MILLISECOND: u32 = 3000;
/// A VGA shows 70.086 pictures a second, and its beam is on the 400 visible lines of 449.
const FRAME_CYCLES: u32 = 42_805;
const BEAM_CYCLES: u32 = FRAME_CYCLES * 400 / 449;
const FRAMES: u32 = 700;

/// A ball with a hole in it, so that some rows have two runs.
static RING: Sprite = sprite!(16, &{
    let (mut pixels, mut at) = ([0; 256], 0);
    while at < 256 {
        let (x, y) = (at as i32 % 16 * 2 - 15, at as i32 / 16 * 2 - 15);
        if matches!(x * x + y * y, 36..=256) {
            pixels[at] = 40 + at as u8 / 16;
        }
        at += 1;
    }
    pixels
});

static TUNE: Tune = tune! {
    tempo 150,
    Instrument::LEAD => "l8 c e g >c <g e",
    Instrument::BASS => "o2 c g c",
    Instrument::NOISE => "l8 c r c r c r",
};

/// 32 tiles of 16x16 with no two rows alike, on a map of 140 by 60 in which no two neighbours are.
static TILES: Tileset = Tileset::new(
    (16, 16),
    &[""],
    art!(&const { counting::<{ 32 * 260 }>(1, 251) }),
);
static LEVEL: Map = Map::new(
    &TILES,
    (140, 60),
    &[],
    art!(&const { counting::<{ 140 * 60 * 2 }>(2, 31) }),
);

/// Every `step`th byte counts up to `limit`, again and again.
const fn counting<const N: usize>(step: usize, limit: usize) -> [u8; N] {
    let (mut bytes, mut at) = ([0; N], 0);
    while at < N {
        bytes[at] = (at / step % limit) as u8;
        at += step;
    }
    bytes
}

fn main(_command_line: &[u8]) -> u8 {
    for (way, step) in [
        ("sideways, 2 pixels a frame", (2, 0)),
        ("down, 1 pixel a frame", (0, 1)),
        ("both ways, 2 and 1", (2, 1)),
    ] {
        scrolling_scene(way, step);
    }
    let (Some(mut stage), Some(mut frame)) = (Stage::open(), Frame::new()) else {
        return 1;
    };
    for row in 0..HEIGHT {
        let colour = 104 + (row % 24) as u8;
        stage
            .backdrop()
            .fill_rectangle((0, row), (WIDTH, 1), colour);
    }
    for count in [16, 24, 32] {
        scene(&mut stage, count, "");
    }
    music::use_adlib();
    music::repeat(&TUNE);
    scene(&mut stage, 16, ", with three voices on an AdLib");
    music::stop();

    // Every other tile is the most runs, and every tile the most bytes.
    for (what, step) in [("every other tile", 32), ("every tile", 16)] {
        let cycles = copy_cycles(&mut stage, 70, |frame| {
            for x in (0..WIDTH).step_by(step) {
                frame.fill_rectangle((x, 0), (1, HEIGHT), 1);
            }
        });
        println!("Copying {what} to the screen: {cycles} cycles; the beam takes {BEAM_CYCLES}");
    }

    println!("Cycles of one call");
    let source = &*stage.backdrop();
    let mut time = |what, call: &dyn Fn(&mut Frame)| {
        let start = millis();
        (0..200).for_each(|_| call(&mut frame));
        println!("  {what:<34}{:>6}", mean_cycles(millis() - start, 200));
    };
    time("clear", &|frame| frame.clear(1));
    time("copy_from", &|frame| frame.copy_from(source));
    time("fill_rectangle, 16x16", &|frame| {
        frame.fill_rectangle((9, 9), (16, 16), 1)
    });
    time("copy_rectangle, 16x16", &|frame| {
        frame.copy_rectangle((9, 9), source, (1, 1), (16, 16))
    });
    time("draw_sprite, 16x16", &|frame| {
        frame.draw_sprite((9, 9), &RING)
    });
    time("draw_sprite, across an edge", &|frame| {
        frame.draw_sprite((-8, 9), &RING)
    });
    time("draw_sprite, flipped", &|frame| {
        frame.draw_sprite((9, 9), &RING.flipped())
    });
    time("draw_text, 10 letters", &|frame| {
        frame.draw_text((9, 9), "ABCDEFGHIJ", 1)
    });
    time("set_pixel", &|frame| frame.set_pixel((9, 9), 1));
    0
}

/// Draws `count` sprites that bounce about, and a line of text. Each call returns when it began the text.
fn cast(count: usize) -> impl FnMut(&mut Frame) -> u32 {
    let mut rings: [[i32; 4]; 32] = core::array::from_fn(|n| {
        let n = n as i32;
        [n * 67 % 300, n * 43 % 180, n % 3 + 1, n % 2 * 3 - 2]
    });
    let mut shown = 0;
    move |frame: &mut Frame| {
        for [x, y, dx, dy] in &mut rings[..count] {
            for (place, speed, limit) in [(&mut *x, dx, WIDTH), (&mut *y, dy, HEIGHT)] {
                if !(0..=limit - 16).contains(&(*place + *speed)) {
                    *speed = -*speed;
                }
                *place += *speed;
            }
            frame.draw_sprite((*x, *y), &RING);
        }
        let sprites_drawn = millis();
        shown += 1;
        frame.print(
            (8, 1),
            format_args!("Frame {shown}, with {count} sprites"),
            15,
        );
        sprites_drawn
    }
}

/// Reports on 16 sprites in front of a map whose camera takes a `step` with every frame.
fn scrolling_scene(way: &str, step: (i32, i32)) {
    let (mut scroller, mut draw) = (Scroller::open(&LEVEL).expect("memory"), cast(16));
    let camera = |frame: u32| (frame as i32 * step.0, frame as i32 * step.1);
    // The first picture paints the whole map.
    scroller.show(camera(0), |_| ());
    let (mut spent, mut late, start) = ([0; 3], 0, millis());
    for frame in 1..=FRAMES {
        Keys::read();
        let mut times = [millis(); 4];
        let frames = scroller.show(camera(frame), |frame| {
            times[1] = millis();
            times[2] = draw(frame);
            times[3] = millis();
        });
        late += u32::from(frames > 1);
        for (part, sum) in spent.iter_mut().enumerate() {
            *sum += times[part + 1] - times[part];
        }
    }
    let rate = FRAMES * 10_000 / (millis() - start);
    let (whole, tenths) = (rate / 10, rate % 10);

    // The copy starts at a retrace, so it takes a frame less the wait for the next one.
    let (mut waited, mut least) = (0, u32::MAX);
    for frame in (0..FRAMES / 4).rev() {
        scroller.show(camera(frame), |frame| _ = draw(frame));
        let start = millis();
        scroller.screen().wait_for_retrace();
        (waited, least) = (waited + millis() - start, least.min(millis() - start));
    }
    let [map, sprites, text] = spent.map(|sum| mean_cycles(sum, FRAMES));
    let copy = FRAME_CYCLES - mean_cycles(waited, FRAMES / 4);
    println!("Scrolling {way}: {whole}.{tenths} frames a second, {late} of {FRAMES} late");
    for (what, cycles) in [
        ("wiping, and the map's new edges", map),
        ("moving and drawing the sprites", sprites),
        ("formatting and drawing the text", text),
        ("copying to the screen", copy),
        (
            "left",
            FRAME_CYCLES.saturating_sub(map + sprites + text + copy),
        ),
        (
            "the longest copy, at most",
            FRAME_CYCLES - mean_cycles(least.saturating_sub(1), 1),
        ),
    ] {
        println!("  {what:<34}{cycles:>6}");
    }
}

/// Reports on `count` sprites in front of the backdrop.
fn scene(stage: &mut Stage, count: usize, note: &str) {
    let mut draw = cast(count);
    // The first picture copies the whole backdrop.
    stage.show(|_| ());
    let (mut spent, mut late, start) = ([0; 4], 0, millis());
    for _ in 0..FRAMES {
        let mut times = [millis(); 5];
        Keys::read();
        times[1] = millis();
        let frames = stage.show(|frame| {
            times[2] = millis();
            times[3] = draw(frame);
            times[4] = millis();
        });
        late += u32::from(frames > 1);
        for (part, sum) in spent.iter_mut().enumerate() {
            *sum += times[part + 1] - times[part];
        }
    }
    let rate = FRAMES * 10_000 / (millis() - start);
    let (whole, tenths) = (rate / 10, rate % 10);
    println!("{count} sprites{note}: {whole}.{tenths} frames a second, {late} of {FRAMES} late");
    if late > 0 || count != 16 {
        return;
    }
    let [keys, wipe, sprites, text] = spent.map(|sum| mean_cycles(sum, FRAMES));
    let copy = copy_cycles(stage, FRAMES / 2, |frame| _ = draw(frame));
    for (what, cycles) in [
        ("reading the keys", keys),
        ("wiping the last picture", wipe),
        ("moving and drawing the sprites", sprites),
        ("formatting and drawing the text", text),
        ("copying to the screen", copy),
        ("left", FRAME_CYCLES - keys - wipe - sprites - text - copy),
    ] {
        println!("  {what:<34}{cycles:>6}");
    }
}

/// The copy starts at a retrace, so it takes a frame less the wait for the next one.
fn copy_cycles(stage: &mut Stage, frames: u32, mut draw: impl FnMut(&mut Frame)) -> u32 {
    let mut waited = 0;
    for _ in 0..frames {
        stage.show(&mut draw);
        let start = millis();
        stage.screen().wait_for_retrace();
        waited += millis() - start;
    }
    FRAME_CYCLES - mean_cycles(waited, frames)
}

fn mean_cycles(millis: u32, times: u32) -> u32 {
    millis * CYCLES_A_MILLISECOND / times
}
