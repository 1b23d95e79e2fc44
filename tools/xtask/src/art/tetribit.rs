//! TetriBit: a game in the 64 bits of a chip.

use super::{
    canvas::{BLACK, Canvas, Hue, WHITE, blend, cells, circle, halo, lines, scatter, tile},
    lettering::write,
};

const PITCH: f32 = 72.0;
const MINT: Hue = Hue(0x46E0A0);
const AMBER: Hue = Hue(0xF8B040);

/// `p` is the falling piece, `#` has landed, and `=` is a full row.
#[rustfmt::skip]
const MAP: [&str; 8] = [
    "00000000",
    "000pp000",
    "0000pp00",
    "00000000",
    "#000000#",
    "###0000#",
    "####00##",
    "========",
];

pub fn draw(canvas: &mut Canvas) {
    let board = [0x14706C, 0x0C3C4C, 0x0C182C].map(Hue);
    canvas.flood(halo((640.0, 480.0), 1000.0, &board));
    for (n, place) in scatter(330) {
        let (dot, opacity) = [(3.0, 0.3), (4.0, 0.14), (6.0, 0.1)][n % 3];
        write(
            canvas,
            ["0", "1"][n / 5 % 2],
            place,
            dot,
            MINT.faded(opacity),
        );
    }
    canvas.at((640.0, 480.0), -7.0, 1.0, |canvas| {
        for side in 0..4 {
            canvas.at((0.0, 0.0), side as f32 * 90.0, 1.0, |canvas| {
                pins(canvas, side)
            });
        }
        chip(canvas);
    });
}

/// The eight pins on the chip's right, and the tracks that fan out from them.
fn pins(canvas: &mut Canvas, side: usize) {
    for pin in 0..8 {
        let from_middle = pin as f32 - 3.5;
        let (y, turn) = (from_middle * PITCH, from_middle * 26.0);
        let bend = 500.0 - turn.abs();
        let end = (530.0 + ((pin * 5 + side * 3) % 4) as f32 * 48.0, y + turn);
        let track = lines(&[(360.0, y), (bend, y), (500.0, y + turn), end]);
        let is_live = (pin + side).is_multiple_of(3);
        let hue = if is_live { AMBER } else { MINT.lit(-0.35) };
        if is_live {
            canvas.stroke(&track, 26.0, hue.faded(0.16));
            canvas.glow(end, 70.0, hue, 0.7);
        }
        canvas.stroke(&track, 9.0, hue);
        canvas.fill(&circle(end, 16.0), hue.lit(0.2));
        canvas.fill(&circle(end, 7.0), Hue(0x0C2838));

        let tin = [0x707C90, 0xF0F4F8, 0x98A4B4].map(Hue);
        canvas.fill(
            &tile((330.0, y - 15.0), (58.0, 30.0), 7.0),
            blend((336.0, 0.0), (388.0, 0.0), &tin),
        );
    }
}

fn chip(canvas: &mut Canvas) {
    canvas.fill(
        &tile((-336.0, -326.0), (686.0, 686.0), 44.0),
        BLACK.faded(0.3),
    );
    let rim = blend(
        (-300.0, -340.0),
        (300.0, 340.0),
        &[Hue(0x6C7890), Hue(0x1C2030)],
    );
    canvas.fill(&tile((-340.0, -340.0), (680.0, 680.0), 40.0), rim);
    let lid = blend(
        (-300.0, -340.0),
        (300.0, 340.0),
        &[Hue(0x343C52), Hue(0x202638)],
    );
    canvas.fill(&tile((-330.0, -330.0), (660.0, 660.0), 32.0), lid);
    canvas.fill(&tile((-300.0, -300.0), (600.0, 600.0), 18.0), Hue(0x101622));

    let bits: Vec<_> = cells(&MAP, PITCH)
        .map(|((x, y), mark)| {
            let lit = match mark {
                'p' => Some(AMBER),
                '#' => Some(MINT),
                '=' => Some(Hue(0xC8F0FF)),
                _ => None,
            };
            ((x - 3.5 * PITCH, y - 3.5 * PITCH), lit)
        })
        .collect();
    for &((x, y), lit) in &bits {
        canvas.fill(
            &tile((x - 32.0, y - 32.0), (64.0, 64.0), 10.0),
            Hue(0x1C2838),
        );
        if lit.is_none() {
            write(canvas, "0", (x, y), 6.0, Hue(0x3C6068));
        }
    }
    let ones = || {
        bits.iter()
            .filter_map(|&(centre, lit)| Some((centre, lit?)))
    };
    // All the light first, so that none falls on a lit cell.
    for (centre, hue) in ones() {
        canvas.glow(centre, 120.0, hue, 0.4);
    }
    for ((x, y), hue) in ones() {
        canvas.block((x - 35.0, y - 35.0), 70.0, hue);
        write(canvas, "1", (x + 1.0, y + 1.0), 7.0, hue.lit(-0.72));
    }
    let flash = [0.0, 0.8, 0.0].map(|opacity| WHITE.faded(opacity));
    let ends = [(-560.0, 3.0 * PITCH), (560.0, 3.0 * PITCH)];
    canvas.stroke(&lines(&ends), 4.0, blend(ends[0], ends[1], &flash));
    for (place, radius) in [
        ((-284.0, 218.0), 52.0),
        ((284.0, 284.0), 40.0),
        ((70.0, -214.0), 30.0),
    ] {
        canvas.sparkle(place, radius);
    }
}
