//! Shapes, colours and inks over `tiny-skia`.

use std::f32::consts::TAU;

use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, LinearGradient, Paint, Path, PathBuilder,
    Pixmap, RadialGradient, Shader, SpreadMode, Stroke, StrokeDash, Transform,
};

pub type Point = (f32, f32);

/// A colour, written `Hue(0xRRGGBB)`.
#[derive(Clone, Copy)]
pub struct Hue(pub u32);

pub const WHITE: Hue = Hue(0xFFFFFF);
pub const BLACK: Hue = Hue(0x000000);

impl Hue {
    /// Towards white for an amount up to 1, and towards black for one down to -1.
    pub fn lit(self, amount: f32) -> Self {
        let goal = if amount > 0.0 { 255.0 } else { 0.0 };
        let mix = |level: u8| (f32::from(level) + (goal - f32::from(level)) * amount.abs()) as u8;
        Self(u32::from_be_bytes(self.0.to_be_bytes().map(mix)) & WHITE.0)
    }

    pub fn faded(self, opacity: f32) -> Color {
        let [_, red, green, blue] = self.0.to_be_bytes();
        Color::from_rgba8(red, green, blue, (opacity * 255.0) as u8)
    }
}

impl From<Hue> for Color {
    fn from(hue: Hue) -> Self {
        hue.faded(1.0)
    }
}

/// What a shape is filled with.
pub struct Ink(Shader<'static>);

impl<C: Into<Color>> From<C> for Ink {
    fn from(colour: C) -> Self {
        Self(Shader::SolidColor(colour.into()))
    }
}

impl Ink {
    fn paint(self) -> Paint<'static> {
        Paint {
            shader: self.0,
            ..Paint::default()
        }
    }
}

/// `colours`, evenly spread from one point to another.
pub fn blend<C: Into<Color> + Copy>(from: Point, to: Point, colours: &[C]) -> Ink {
    let (pad, in_place) = (SpreadMode::Pad, Transform::identity());
    let shader = LinearGradient::new(from.into(), to.into(), stops(colours), pad, in_place);
    Ink(shader.expect("the points differ"))
}

/// `colours`, evenly spread from a centre outwards.
pub fn halo<C: Into<Color> + Copy>(centre: Point, radius: f32, colours: &[C]) -> Ink {
    let (centre, pad, in_place) = (centre.into(), SpreadMode::Pad, Transform::identity());
    let shader = RadialGradient::new(centre, 0.0, centre, radius, stops(colours), pad, in_place);
    Ink(shader.expect("the radius is positive"))
}

fn stops<C: Into<Color> + Copy>(colours: &[C]) -> Vec<GradientStop> {
    let last = (colours.len() - 1) as f32;
    let stop = |(at, &colour): (usize, &C)| GradientStop::new(at as f32 / last, colour.into());
    colours.iter().enumerate().map(stop).collect()
}

/// The point at `radius` from the origin, `turns` clockwise from straight up.
pub fn polar(radius: f32, turns: f32) -> Point {
    let (sin, cos) = (turns * TAU).sin_cos();
    (radius * sin, -radius * cos)
}

/// Straight lines through `points`.
pub fn lines(points: &[Point]) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(points[0].0, points[0].1);
    points[1..].iter().for_each(|&(x, y)| path.line_to(x, y));
    path.finish().expect("a line has two ends")
}

/// Bézier curves from `start`, each given as its control point and its end.
pub fn curves(start: Point, steps: &[[Point; 2]]) -> Path {
    let mut path = PathBuilder::new();
    path.move_to(start.0, start.1);
    for [control, end] in steps {
        path.quad_to(control.0, control.1, end.0, end.1);
    }
    path.finish().expect("a curve has two ends")
}

pub fn circle((x, y): Point, radius: f32) -> Path {
    PathBuilder::from_circle(x, y, radius).expect("the radius is positive")
}

/// A rectangle with round corners.
pub fn tile((left, top): Point, (width, height): Point, radius: f32) -> Path {
    let (right, bottom) = (left + width, top + height);
    let mut path = PathBuilder::new();
    path.move_to(left, top + radius);
    path.quad_to(left, top, left + radius, top);
    path.line_to(right - radius, top);
    path.quad_to(right, top, right, top + radius);
    path.line_to(right, bottom - radius);
    path.quad_to(right, bottom, right - radius, bottom);
    path.line_to(left + radius, bottom);
    path.quad_to(left, bottom, left, bottom - radius);
    path.close();
    path.finish().expect("a tile has an area")
}

/// A star about the origin.
pub fn star(tips: u8, outer: f32, inner: f32) -> Path {
    let corner = |n: u8| {
        polar(
            [outer, inner][usize::from(n % 2)],
            f32::from(n) / f32::from(2 * tips),
        )
    };
    lines(&(0..2 * tips).map(corner).collect::<Vec<_>>())
}

/// Pixels, and where on them the origin is.
pub struct Canvas {
    pixels: Pixmap,
    view: Transform,
}

impl Canvas {
    pub fn new(width: u32, height: u32) -> Option<Self> {
        Some(Self {
            pixels: Pixmap::new(width, height)?,
            view: Transform::identity(),
        })
    }

    pub fn into_rgb(self) -> Vec<[u8; 3]> {
        let pixels = self.pixels.pixels().iter();
        pixels.map(|p| [p.red(), p.green(), p.blue()]).collect()
    }

    /// Runs `draw` with the origin at `(x, y)`, turned clockwise and enlarged.
    pub fn at(&mut self, (x, y): Point, degrees: f32, scale: f32, draw: impl FnOnce(&mut Self)) {
        let outer = self.view;
        self.view = (outer.pre_translate(x, y).pre_rotate(degrees)).pre_scale(scale, scale);
        draw(self);
        self.view = outer;
    }

    pub fn fill(&mut self, shape: &Path, ink: impl Into<Ink>) {
        let paint = ink.into().paint();
        self.pixels
            .fill_path(shape, &paint, FillRule::Winding, self.view, None);
    }

    /// Fills everything.
    pub fn flood(&mut self, ink: Ink) {
        self.fill(&tile((-8000.0, -8000.0), (16000.0, 16000.0), 0.0), ink);
    }

    pub fn stroke(&mut self, shape: &Path, width: f32, ink: impl Into<Ink>) {
        self.outline(shape, width, None, ink.into());
    }

    pub fn stitch(&mut self, shape: &Path, width: f32, ink: impl Into<Ink>) {
        let dash = StrokeDash::new(vec![2.5 * width; 2], 0.0);
        self.outline(shape, width, dash, ink.into());
    }

    fn outline(&mut self, shape: &Path, width: f32, dash: Option<StrokeDash>, ink: Ink) {
        let stroke = Stroke {
            width,
            dash,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        self.pixels
            .stroke_path(shape, &ink.paint(), &stroke, self.view, None);
    }

    /// A soft light, or in black a soft shadow.
    pub fn glow(&mut self, centre: Point, radius: f32, hue: Hue, opacity: f32) {
        let falloff = [1.0, 0.72, 0.33, 0.09, 0.0].map(|part| hue.faded(part * opacity));
        self.fill(&circle(centre, radius), halo(centre, radius, &falloff));
    }

    /// Beams from `centre` that fade with distance.
    pub fn rays(&mut self, centre: Point, count: u8, hue: Hue, opacity: f32) {
        const REACH: f32 = 1100.0;
        for ray in 0..count {
            let degrees = 360.0 * f32::from(ray) / f32::from(count);
            let half = 0.25 / f32::from(count);
            let beam = lines(&[(0.0, 0.0), polar(REACH, -half), polar(REACH, half)]);
            let ink = halo((0.0, 0.0), REACH, &[hue.faded(opacity), hue.faded(0.0)]);
            self.at(centre, degrees, 1.0, |canvas| canvas.fill(&beam, ink));
        }
    }

    pub fn sparkle(&mut self, centre: Point, radius: f32) {
        self.glow(centre, radius, WHITE, 0.5);
        let shape = star(4, 1.0, 0.2);
        self.at(centre, 0.0, radius, |canvas| canvas.fill(&shape, WHITE));
    }

    /// A bevelled square that is lit from the top left.
    pub fn block(&mut self, corner: Point, size: f32, hue: Hue) {
        self.at(corner, 0.0, size / 100.0, |canvas| {
            let rim = blend((20.0, 0.0), (80.0, 100.0), &[hue.lit(0.55), hue.lit(-0.5)]);
            canvas.fill(&tile((2.0, 2.0), (96.0, 96.0), 14.0), rim);
            let face = blend((0.0, 14.0), (0.0, 86.0), &[hue.lit(0.15), hue.lit(-0.12)]);
            canvas.fill(&tile((14.0, 14.0), (72.0, 72.0), 9.0), face);
            canvas.stroke(
                &lines(&[(26.0, 44.0), (26.0, 26.0), (44.0, 26.0)]),
                8.0,
                WHITE.faded(0.4),
            );
        });
    }
}

/// `count` points in and around the scene, spread evenly but in no visible order.
pub fn scatter(count: u16) -> impl Iterator<Item = (usize, Point)> {
    // The R2 sequence, whose steps are powers of the plastic number.
    (0..count).map(|n| {
        let [x, y] = [0.754_877_7, 0.569_840_3].map(|step| (step * f32::from(n)).fract());
        (n.into(), (x * 2880.0 - 1500.0, y * 960.0))
    })
}

/// Each character of a little picture but the dots, with its corner when cells are `size` wide.
pub fn cells<'a>(rows: &'a [&str], size: f32) -> impl Iterator<Item = (Point, char)> + 'a {
    rows.iter().enumerate().flat_map(move |(y, row)| {
        let marks = row.char_indices().filter(|&(_, mark)| mark != '.');
        marks.map(move |(x, mark)| ((x as f32 * size, y as f32 * size), mark))
    })
}
