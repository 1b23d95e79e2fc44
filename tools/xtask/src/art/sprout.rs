//! Sprout Crush: gems in the soil, and three in a row that have sprouted.

use super::canvas::{
    BLACK, Canvas, Hue, Point, WHITE, blend, cells, circle, curves, lines, polar, scatter, tile,
};

const LEAF: Hue = Hue(0x5CC04C);
const SUN: Hue = Hue(0xFFEEB0);
const PITCH: f32 = 128.0;
const GROUND: f32 = 660.0;

/// Each gem by the initial of its colour. The row of three is in the middle of the scene.
#[rustfmt::skip]
const BED: [&str; 2] = [
    "pygbbrpgyypgbyrrrgpbyg",
    "gbrypgybrgbrygpbybrgpr",
];

pub fn draw(canvas: &mut Canvas) {
    let dawn = [0x2C6CC0, 0x5CB4E4, 0xBCE4E0, 0xFCD890].map(Hue);
    canvas.flood(blend((0.0, 0.0), (0.0, GROUND), &dawn));
    canvas.rays((640.0, 230.0), 18, SUN, 0.4);
    for (x, y, size) in [
        (150.0, 130.0, 1.0),
        (1130.0, 100.0, 0.8),
        (-520.0, 90.0, 1.1),
    ] {
        canvas.at((x, y), 0.0, size, cloud);
    }
    hills(canvas, 540.0, 520.0, 110.0, Hue(0x8CCCA0));
    hills(canvas, 610.0, 380.0, -70.0, Hue(0x5CAC70));
    canvas.glow((640.0, 230.0), 340.0, SUN, 0.95);

    for (x, lean, size, colour) in [
        (130.0, -40.0, 0.46, 'p'),
        (1150.0, 40.0, 0.46, 'g'),
        (512.0, -205.0, 0.8, 'b'),
        (768.0, 205.0, 0.8, 'y'),
        (640.0, 0.0, 1.06, 'r'),
    ] {
        canvas.at((x, GROUND + 20.0), 0.0, size, |canvas| {
            plant(canvas, lean, colour)
        });
    }
    soil(canvas);
    for (place, radius) in [
        ((566.0, 150.0), 56.0),
        ((790.0, 130.0), 26.0),
        ((470.0, 250.0), 20.0),
        ((276.0, 258.0), 34.0),
        ((1034.0, 250.0), 34.0),
        ((478.0, 716.0), 30.0),
        ((812.0, 780.0), 24.0),
    ] {
        canvas.sparkle(place, radius);
    }
}

fn cloud(canvas: &mut Canvas) {
    let vapour = || blend((0.0, -60.0), (0.0, 50.0), &[Hue(0xFAFAFA), Hue(0xC4DCF4)]);
    canvas.fill(&tile((-130.0, -6.0), (260.0, 56.0), 28.0), vapour());
    for (centre, radius) in [
        ((-60.0, 0.0), 42.0),
        ((6.0, -18.0), 60.0),
        ((70.0, 6.0), 38.0),
    ] {
        canvas.fill(&circle(centre, radius), vapour());
    }
}

/// Fills all below a wave about the height `y`.
fn hills(canvas: &mut Canvas, y: f32, length: f32, swing: f32, hue: Hue) {
    const EDGE: f32 = 3000.0;
    let mut steps: Vec<[Point; 2]> = (0..(2.0 * EDGE / length) as usize)
        .map(|n| {
            let end = (n + 1) as f32 * length - EDGE;
            [(end - length / 2.0, y + [swing, -swing][n % 2]), (end, y)]
        })
        .collect();
    steps.extend([[(EDGE, EDGE); 2], [(-EDGE, EDGE); 2]]);
    let shade = blend(
        (0.0, y - 60.0),
        (0.0, y + 160.0),
        &[hue.lit(0.12), hue.lit(-0.2)],
    );
    canvas.fill(&curves((-EDGE, y), &steps), shade);
}

fn soil(canvas: &mut Canvas) {
    hills(canvas, GROUND - 12.0, 150.0, 14.0, LEAF.lit(0.1));
    hills(canvas, GROUND + 20.0, 46.0, 16.0, Hue(0x5C3828));
    for (n, (x, y)) in scatter(150) {
        let pebble = circle((x, GROUND + 44.0 + y / 3.5), 3.0 + (n % 4) as f32);
        canvas.fill(&pebble, SUN.faded(0.12));
    }
    let corner = (640.0 - 15.0 * PITCH, GROUND + 92.0);
    canvas.at(corner, 0.0, 1.0, |canvas| {
        for column in 14..17 {
            canvas.glow((column as f32 * PITCH, 0.0), 150.0, Hue(0xFFC860), 0.75);
        }
        let bracket = tile((13.5 * PITCH, -60.0), (3.0 * PITCH, 120.0), 44.0);
        canvas.stroke(&bracket, 7.0, SUN);
        for (centre, colour) in cells(&BED, PITCH) {
            canvas.at(centre, 0.0, 0.52, |canvas| gem(canvas, colour));
        }
    });
}

/// A stalk from the origin, with a gem for a flower `lean` to its right.
fn plant(canvas: &mut Canvas, lean: f32, colour: char) {
    let (control, tip) = ((lean * 0.1, -240.0), (lean * 1.4, -330.0));
    let stalk = curves((0.0, 0.0), &[[control, tip]]);
    canvas.stroke(&stalk, 26.0, LEAF.lit(-0.4));
    canvas.stroke(&stalk, 14.0, LEAF.lit(-0.05));
    let tilt = lean / 10.0;
    for (along, degrees, size) in [
        (0.2, -62.0, 0.95),
        (0.36, 58.0, 1.0),
        (1.0, -70.0, 0.85),
        (1.0, 70.0, 0.85),
    ] {
        let on_curve = |c: f32, end: f32| 2.0 * along * (1.0 - along) * c + along * along * end;
        let node = (on_curve(control.0, tip.0), on_curve(control.1, tip.1));
        canvas.at(node, degrees + tilt, size, leaf);
    }
    canvas.at(tip, tilt, 1.0, |canvas| {
        canvas.glow((0.0, -96.0), 200.0, WHITE, 0.5);
        canvas.at((0.0, -96.0), 0.0, 1.2, |canvas| gem(canvas, colour));
    });
}

/// It grows straight up from the origin.
fn leaf(canvas: &mut Canvas) {
    let (base, tip) = ((0.0, 0.0), (0.0, -180.0));
    let blade = curves(base, &[[(-96.0, -76.0), tip], [(96.0, -76.0), base]]);
    canvas.stroke(&blade, 9.0, LEAF.lit(-0.45));
    canvas.fill(&blade, blend(base, tip, &[LEAF.lit(-0.15), Hue(0xB0E458)]));
    canvas.fill(&curves(base, &[[(96.0, -76.0), tip]]), BLACK.faded(0.12));
    canvas.stroke(&lines(&[base, (0.0, -140.0)]), 5.0, LEAF.lit(-0.3));
}

/// A cut stone about the origin, some 200 across. Each colour has its own cut, as in the game.
fn gem(canvas: &mut Canvas, colour: char) {
    let regular = |corners: u8, radius: f32, turns: f32| -> Vec<Point> {
        let corner = |n| polar(radius, turns + f32::from(n) / f32::from(corners));
        (0..corners).map(corner).collect()
    };
    let heart = [
        (0.0, -52.0),
        (32.0, -84.0),
        (72.0, -80.0),
        (100.0, -40.0),
        (88.0, 10.0),
        (0.0, 96.0),
    ];
    let (hue, rim) = match colour {
        'r' => {
            let left = heart[1..5].iter().rev().map(|&(x, y)| (-x, y));
            (0xE83C54, heart.into_iter().chain(left).collect())
        }
        'b' => (
            0x3C80EC,
            vec![(0.0, -104.0), (88.0, 0.0), (0.0, 104.0), (-88.0, 0.0)],
        ),
        'g' => (0x2CC078, regular(6, 98.0, 0.0)),
        'y' => (0xF8BC30, vec![(0.0, -100.0), (102.0, 76.0), (-102.0, 76.0)]),
        _ => (0xB454E0, regular(10, 92.0, 0.05)),
    };
    let hue = Hue(hue);
    let table: Vec<_> = rim.iter().map(|(x, y)| (x * 0.56, y * 0.56)).collect();
    canvas.stroke(
        &lines(&[&rim[..], &rim[..1]].concat()),
        12.0,
        hue.lit(-0.55),
    );
    canvas.fill(&lines(&rim), hue);
    for from in 0..rim.len() {
        let to = (from + 1) % rim.len();
        let (dx, dy) = (rim[to].0 - rim[from].0, rim[to].1 - rim[from].1);
        // The rim runs clockwise, so an edge that runs right or up faces the light.
        let light = (0.8 * dx - 0.6 * dy) / dx.hypot(dy);
        let facet = lines(&[rim[from], rim[to], table[to], table[from]]);
        canvas.fill(&facet, hue.lit(0.08 + 0.45 * light));
    }
    let polish = blend(
        (-40.0, -50.0),
        (40.0, 50.0),
        &[hue.lit(0.4), hue, hue.lit(-0.05)],
    );
    canvas.fill(&lines(&table), polish);
}
