//! POKETS: the piece that will empty the well, between the pockets and the prize.

use super::{
    canvas::{
        BLACK, Canvas, Hue, Point, WHITE, blend, cells, circle, curves, lines, scatter, star, tile,
    },
    lettering::write,
};

const CELL: f32 = 44.0;
const GOLD: Hue = Hue(0xF5B83A);

/// Whole pieces, each by its letter, that leave a shaft for one more.
#[rustfmt::skip]
const STACK: [&str; 4] = [
    "LLLSSJJJ.LOOJ",
    "LZSSTTTJ.LOOJ",
    "ZZTZZTOO.LLJJ",
    "ZTTTZZOO.IIII",
];

fn hue(piece: char) -> Hue {
    Hue(match piece {
        'I' => 0x3CCFE6,
        'J' => 0x4C78E8,
        'L' => 0xF28C36,
        'O' => 0xF2D040,
        'S' => 0x58CC5A,
        'T' => 0xC45CDE,
        _ => 0xEC5058,
    })
}

pub fn draw(canvas: &mut Canvas) {
    let dusk = [0x171244, 0x3A1C70, 0x8C2E7C, 0xE0705A].map(Hue);
    canvas.flood(blend((0.0, 0.0), (0.0, 1000.0), &dusk));
    canvas.rays((640.0, 760.0), 20, GOLD, 0.24);
    for (n, place) in scatter(130) {
        let confetti = hue(b"IJLOSTZ"[n % 7].into()).lit(0.25).faded(0.7);
        let shape = tile((-7.0, -4.0), (14.0, 8.0), 2.0);
        let size = 0.7 + (n % 4) as f32 / 4.0;
        canvas.at(place, n as f32 * 47.0, size, |c| c.fill(&shape, confetti));
    }
    let floor = tile((-4000.0, 872.0), (8000.0, 2000.0), 0.0);
    canvas.fill(
        &floor,
        blend((0.0, 872.0), (0.0, 960.0), &[Hue(0x34185A), Hue(0x1A1038)]),
    );

    canvas.at((354.0, 76.0), 0.0, 1.0, well);
    let pockets: [(Point, f32, &str, &[&str]); 3] = [
        ((176.0, 168.0), -9.0, "0", &[".T.", "TTT"]),
        ((168.0, 440.0), 7.0, "1", &["SS.", ".SS"]),
        ((178.0, 708.0), -5.0, "2", &["..L", "LLL"]),
    ];
    for (place, degrees, digit, piece) in pockets {
        canvas.at(place, degrees, 0.94, |canvas| pocket(canvas, digit, piece));
    }
    canvas.at((1112.0, 884.0), 0.0, 1.0, prize);
}

/// The well's inside starts at the origin.
fn well(canvas: &mut Canvas) {
    let (width, height) = (13.0 * CELL, 18.0 * CELL);
    let inside = [Hue(0x120E34).faded(0.55), Hue(0x181040).faded(0.95)];
    canvas.fill(
        &tile((0.0, 0.0), (width, height), 4.0),
        blend((0.0, 0.0), (0.0, 300.0), &inside),
    );
    for (x, y) in (1..13).flat_map(|x| (1..18).map(move |y| (x as f32, y as f32))) {
        canvas.fill(&circle((x * CELL, y * CELL), 2.5), WHITE.faded(0.16));
    }
    let walls = lines(&[
        (-10.0, 0.0),
        (-10.0, height + 10.0),
        (width + 10.0, height + 10.0),
        (width + 10.0, 0.0),
    ]);
    canvas.stroke(&walls, 40.0, Hue(0x9C8CFF).faded(0.16));
    canvas.stroke(
        &walls,
        16.0,
        blend((0.0, 0.0), (0.0, height), &[Hue(0xE4DCFF), Hue(0x8C78E0)]),
    );

    let (shaft, top) = (8.0 * CELL, 14.0 * CELL);
    canvas.glow((shaft + CELL / 2.0, top), 330.0, GOLD, 0.45);
    for ((x, y), piece) in cells(&STACK, CELL) {
        canvas.block((x, top + y), CELL, hue(piece));
    }
    let light = [GOLD.faded(0.0), GOLD.faded(0.5), GOLD.lit(0.7).faded(0.9)];
    let beam = tile(
        (shaft + 2.0, top - 2.0 * CELL),
        (CELL - 4.0, 6.0 * CELL),
        4.0,
    );
    canvas.fill(&beam, blend((0.0, top - 2.0 * CELL), (0.0, height), &light));

    let falling = 8.4 * CELL;
    for (x, length) in [(8.0, 140.0), (22.0, 190.0), (36.0, 110.0)] {
        let ends = [(shaft + x, falling - length), (shaft + x, falling)];
        let trail = blend(
            ends[0],
            ends[1],
            &[hue('I').faded(0.0), hue('I').faded(0.7)],
        );
        canvas.stroke(&lines(&ends), 9.0, trail);
    }
    canvas.glow(
        (shaft + CELL / 2.0, falling + 2.0 * CELL),
        190.0,
        hue('I'),
        0.5,
    );
    for ((_, y), piece) in cells(&["I"; 4], CELL) {
        canvas.block((shaft, falling + y), CELL, hue(piece));
    }
    canvas.sparkle((shaft + CELL, falling + 4.0 * CELL), 34.0);

    for (text, x) in [("1", 62.0), ("000", 213.0), ("000", 428.0)] {
        write(canvas, text, (x + 5.0, 126.0), 17.0, GOLD.lit(-0.55));
        write(canvas, text, (x, 120.0), 17.0, GOLD.lit(0.2));
    }
}

/// A patch pocket whose opening is at the origin, with `piece` peeping out.
fn pocket(canvas: &mut Canvas, digit: &str, piece: &[&str]) {
    let denim = Hue(0x4474BC);
    let patch = |inset: f32| {
        let (side, top) = (108.0 - inset, inset);
        lines(&[
            (-side, top),
            (side, top),
            (side - 10.0, 122.0 - inset / 2.0),
            (0.0, 166.0 - inset),
            (10.0 - side, 122.0 - inset / 2.0),
            (-side, top),
        ])
    };
    canvas.glow((8.0, 80.0), 190.0, BLACK, 0.4);
    canvas.at((-78.0, -76.0), -6.0, 1.0, |canvas| {
        for (corner, letter) in cells(piece, 50.0) {
            canvas.block(corner, 50.0, hue(letter));
        }
    });
    canvas.stroke(&patch(0.0), 12.0, denim.lit(-0.4));
    canvas.fill(
        &patch(0.0),
        blend(
            (-60.0, 0.0),
            (60.0, 166.0),
            &[denim.lit(0.2), denim.lit(-0.25)],
        ),
    );
    canvas.fill(&tile((-108.0, 0.0), (216.0, 30.0), 2.0), WHITE.faded(0.14));
    canvas.stitch(&patch(13.0), 4.0, GOLD);
    canvas.stitch(&lines(&[(-90.0, 32.0), (90.0, 32.0)]), 4.0, GOLD);
    for x in [-95.0, 95.0] {
        canvas.fill(&circle((x, 13.0), 9.0), Hue(0xE8964C));
        canvas.fill(&circle((x - 2.0, 11.0), 4.0), Hue(0xFFE0B0));
    }
    write(canvas, digit, (3.0, 91.0), 14.0, denim.lit(-0.5));
    write(canvas, digit, (0.0, 87.0), 14.0, WHITE.lit(-0.05));
}

/// A cup that stands on the origin, and the coins that fall into it.
fn prize(canvas: &mut Canvas) {
    let shine = [-0.3, 0.55, 0.1, -0.1, -0.4].map(|amount| GOLD.lit(amount));
    let metal = |half: f32| blend((-half, 0.0), (half, 0.0), &shine);
    canvas.glow((0.0, -300.0), 330.0, GOLD.lit(0.3), 0.6);
    for (place, degrees, size) in [
        ((-50.0, -760.0), -20.0, 0.7),
        ((70.0, -690.0), 25.0, 0.9),
        ((-66.0, -600.0), 10.0, 1.05),
        ((48.0, -520.0), -15.0, 1.15),
        ((-52.0, -402.0), -25.0, 1.0),
        ((56.0, -398.0), 20.0, 1.0),
        ((0.0, -420.0), 5.0, 1.1),
    ] {
        canvas.at(place, degrees, size, coin);
    }
    for side in [-1.0, 1.0] {
        let handle = [
            [(150.0, -370.0), (138.0, -296.0)],
            [(126.0, -240.0), (58.0, -222.0)],
        ];
        let handle = handle.map(|step| step.map(|(x, y)| (side * x, y)));
        canvas.stroke(
            &curves((side * 90.0, -350.0), &handle),
            17.0,
            GOLD.lit(-0.12),
        );
    }
    let stem = [
        [(-4.0, -110.0), (-66.0, -76.0)],
        [(0.0, -76.0), (66.0, -76.0)],
        [(4.0, -110.0), (20.0, -196.0)],
    ];
    canvas.fill(&curves((-20.0, -196.0), &stem), metal(66.0));
    let bowl = [
        [(-108.0, -190.0), (0.0, -176.0)],
        [(108.0, -190.0), (102.0, -380.0)],
    ];
    canvas.fill(&curves((-102.0, -380.0), &bowl), metal(102.0));
    canvas.fill(&tile((-114.0, -394.0), (228.0, 26.0), 13.0), metal(130.0));
    canvas.at((0.0, -284.0), 0.0, 1.0, |canvas| {
        canvas.fill(&star(5, 54.0, 23.0), GOLD.lit(-0.42))
    });
    canvas.at((-2.0, -288.0), 0.0, 1.0, |canvas| {
        canvas.fill(&star(5, 52.0, 22.0), GOLD.lit(0.8))
    });

    let wood = [Hue(0x8A4630), Hue(0x4E2420)];
    canvas.fill(
        &tile((-96.0, -78.0), (192.0, 84.0), 10.0),
        blend((-96.0, -78.0), (60.0, 40.0), &wood),
    );
    canvas.fill(&tile((-62.0, -54.0), (124.0, 38.0), 6.0), metal(90.0));
    for (place, radius) in [
        ((-98.0, -388.0), 44.0),
        ((104.0, -590.0), 28.0),
        ((20.0, -790.0), 22.0),
    ] {
        canvas.sparkle(place, radius);
    }
}

fn coin(canvas: &mut Canvas) {
    let rim = blend(
        (-30.0, -30.0),
        (30.0, 30.0),
        &[GOLD.lit(0.65), GOLD.lit(-0.35)],
    );
    canvas.fill(&circle((0.0, 0.0), 40.0), rim);
    canvas.fill(&circle((0.0, 0.0), 31.0), GOLD.lit(-0.1));
    canvas.fill(&star(5, 24.0, 10.0), GOLD.lit(0.65));
}
