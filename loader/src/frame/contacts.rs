//! Finding rows of contacts: bright squares, evenly spaced along a dark band.

use std::f64::consts::{PI, TAU};

use super::plane::Plane;

/// Brightness below the first is shell, and above the second gold.
const DARK: u8 = 78;
const BRIGHT: u8 = 106;
/// The fewest contacts in an unbroken run that get a closer look.
const FEWEST: usize = 8;
/// From one contact to the next, in pixels: copies from a quarter to eight times the size.
const PERIODS: std::ops::RangeInclusive<f64> = 3.7..=130.0;
/// A picture full of dots must not keep the search busy.
const MOST_ROWS: usize = 400;
/// Columns are copied out this many at a time, so that the picture is read in order.
const BATCH: usize = 32;

/// A row of contacts, which may have gaps.
#[derive(Clone, Copy, Debug)]
pub struct Contacts {
    /// Where its centre line lies, across its direction.
    pub line: f64,
    /// The middle of the first contact, along it.
    pub first: f64,
    pub period: f64,
    /// The periods from the first contact to the last.
    pub periods: usize,
}

impl Contacts {
    pub fn last(&self) -> f64 {
        self.at(self.periods as f64)
    }

    fn at(&self, periods: f64) -> f64 {
        self.first + periods * self.period
    }

    fn contains(&self, other: &Self) -> bool {
        (self.line - other.line).abs() < self.period / 2.0
            && (self.first..self.last()).contains(&other.at(other.periods as f64 / 2.0))
    }
}

/// The rows that run along an axis: 0 for across the picture, 1 for down it.
pub fn find(plane: &Plane, axis: usize) -> Vec<Contacts> {
    let view = View {
        levels: &plane.levels,
        size: [[plane.width, plane.height], [plane.height, plane.width]][axis],
        strides: [[1, plane.width], [plane.width, 1]][axis],
    };
    let [length, lines] = view.size;
    // Contacts are four pixels thick in the smallest copy that can be read.
    let skip = if plane.levels.len() < 1 << 21 { 2 } else { 3 };
    let mut runs = Vec::new();
    let mut edges = vec![0; length + 1];
    let mut scan = |line: usize, levels: &[u8]| {
        let count = rising_edges(levels, &mut edges);
        runs.extend(even_runs(&edges[..count], line).filter_map(|run| view.centred(run)));
    };
    if axis == 0 {
        for (line, levels) in plane.levels.chunks(length).enumerate().step_by(skip) {
            scan(line, levels);
        }
    } else {
        let mut columns = vec![0; BATCH.min(lines) * length];
        for left in (0..lines).step_by(BATCH * skip) {
            let batch = (left..lines).step_by(skip).take(BATCH);
            for (y, row) in plane.levels.chunks(lines).enumerate() {
                for (n, x) in batch.clone().enumerate() {
                    columns[n * length + y] = row[x];
                }
            }
            batch
                .zip(columns.chunks(length))
                .for_each(|(x, levels)| scan(x, levels));
        }
    }

    runs.sort_by(|a, b| (b.last() - b.first).total_cmp(&(a.last() - a.first)));
    let mut rows: Vec<Contacts> = Vec::new();
    for run in runs.iter().take(4 * MOST_ROWS) {
        if rows.len() < MOST_ROWS && !rows.iter().any(|row| row.contains(run)) {
            rows.extend(view.follow(*run));
        }
    }
    rows
}

/// Notes where the line goes from dark to bright, and says how often. A photograph does so at
/// random, so this has no branches.
fn rising_edges(levels: &[u8], edges: &mut [u32]) -> usize {
    let (mut count, mut dark) = (0, false);
    for (place, &level) in (0..).zip(levels) {
        edges[count] = place;
        count += usize::from(dark & (level > BRIGHT));
        dark = (level < DARK) | dark & (level <= BRIGHT);
    }
    count
}

/// The stretches in which edges are evenly spaced.
fn even_runs(mut edges: &[u32], line: usize) -> impl Iterator<Item = Contacts> {
    std::iter::from_fn(move || {
        while edges.len() > FEWEST {
            let start = edges[0];
            // Each gap is within a pixel and a half, and a sixteenth, of the mean so far.
            let keeps_pace = |&(pair, gaps): &(&[u32], i64)| {
                let (so_far, gap) = (i64::from(pair[0] - start), i64::from(pair[1] - pair[0]));
                16 * (gap * gaps - so_far).abs() <= 24 * gaps + so_far
            };
            let periods = edges.windows(2).zip(0..).take_while(keeps_pace).count();
            let (run, rest) = (&edges[..=periods], &edges[periods..]);
            edges = rest;
            if periods >= FEWEST {
                // The ends may be edges of something else.
                let period = f64::from(run[periods - 1] - run[1]) / (periods - 2) as f64;
                if PERIODS.contains(&period) {
                    return Some(Contacts {
                        line: line as f64 + 0.5,
                        first: f64::from(run[1]) + period / 4.0 - 0.2,
                        period,
                        periods: periods - 2,
                    });
                }
            }
        }
        None
    })
}

/// The picture, turned so that the rows sought run along its first axis.
struct View<'a> {
    levels: &'a [u8],
    size: [usize; 2],
    strides: [usize; 2],
}

impl View<'_> {
    /// The brightness at a point. All is dark outside the picture.
    fn at(&self, along: f64, across: f64) -> f64 {
        let (x, y) = (along as usize, across as usize);
        if along.min(across) < 0.0 || x >= self.size[0] || y >= self.size[1] {
            return 0.0;
        }
        self.levels[x * self.strides[0] + y * self.strides[1]].into()
    }

    /// Moves a run to its centre line, unless it is stripes, checks or text instead of squares.
    fn centred(&self, run: Contacts) -> Option<Contacts> {
        let is_bright = |line: f64, shift: f64| {
            let picks = (0..FEWEST).map(|pick| (pick * run.periods / FEWEST) as f64 + shift);
            let sum: f64 = picks.map(|periods| self.at(run.at(periods), line)).sum();
            sum / FEWEST as f64 > f64::from(DARK + BRIGHT) / 2.0
        };
        let most = (0.7 * run.period + 1.0) as usize;
        let [above, below] = [-1.0, 1.0].map(|way| {
            let lines = (1..=most).map(|step| run.line + way * step as f64);
            lines.take_while(|&line| is_bright(line, 0.0)).count()
        });
        let line = run.line + (below as f64 - above as f64) / 2.0;
        let thickness = above + below + 1;
        let bare = [(0.0, 0.5), (-0.5, 0.5), (0.5, 0.5), (-0.5, 0.0), (0.5, 0.0)];
        (thickness <= most
            && thickness as f64 >= 0.3 * run.period
            && is_bright(line, 0.0)
            && bare
                .iter()
                .all(|(off, shift)| !is_bright(line + off * run.period, *shift)))
        .then_some(Contacts { line, ..run })
    }

    /// How far the contact near `centre` lies from it, and how strongly it stands out.
    fn probe(&self, row: &Contacts, centre: f64) -> (f64, f64) {
        let (mut real, mut imaginary) = (0.0, 0.0);
        let first = (centre - row.period).round();
        for place in (0..(2.0 * row.period).round() as usize).map(|n| first + n as f64 + 0.5) {
            let lines = [-0.1, 0.0, 0.1].map(|off| self.at(place, row.line + off * row.period));
            // Over two periods, this window hears the contacts' own frequency and not its multiples.
            let (sine, cosine) = (PI * (place - centre) / row.period).sin_cos();
            let level = lines.iter().sum::<f64>() * (1.0 + cosine);
            real += level * (cosine * cosine - sine * sine);
            imaginary += level * 2.0 * sine * cosine;
        }
        (
            imaginary.atan2(real) / TAU * row.period,
            real.hypot(imaginary) / row.period,
        )
    }

    /// Measures a run to a small part of a pixel, and follows it both ways past whatever covers it.
    fn follow(&self, run: Contacts) -> Option<Contacts> {
        let mut probes: Vec<_> = (0..=run.periods)
            .map(|n| self.probe(&run, run.at(n as f64)))
            .collect();
        let mut line = LineFit::default();
        for (n, (miss, _)) in probes.iter().enumerate() {
            line.add(n as f64, run.at(n as f64) + miss);
        }
        probes.sort_by(|a, b| a.1.total_cmp(&b.1));
        let usual = probes[probes.len() / 2].1;

        let mut ends = [0.0, run.periods as f64];
        for (end, way) in ends.iter_mut().zip([-1.0, 1.0]) {
            let (mut n, mut streak) = (*end, 1);
            while (n - *end).abs() < (2 * run.periods).max(40) as f64 {
                n += way;
                let centre = line.at(n);
                if !(0.0..self.size[0] as f64).contains(&centre) {
                    break;
                }
                let (miss, strength) = self.probe(&run, centre);
                let is_contact = (0.85..1.2).contains(&(strength / usual))
                    && miss.abs() < 0.3 + run.period / 24.0;
                streak = if is_contact { streak + 1 } else { 0 };
                // After a gap, one alone may be chance.
                if streak >= 2 {
                    line.add(n, centre + miss);
                    *end = n;
                }
            }
        }
        let period = line.at(1.0) - line.at(0.0);
        PERIODS.contains(&period).then_some(Contacts {
            first: line.at(ends[0]),
            period,
            periods: (ends[1] - ends[0]) as usize,
            ..run
        })
    }
}

/// A least-squares line.
#[derive(Default)]
struct LineFit {
    count: f64,
    x: f64,
    y: f64,
    xx: f64,
    xy: f64,
}

impl LineFit {
    fn add(&mut self, x: f64, y: f64) {
        self.count += 1.0;
        self.x += x;
        self.y += y;
        self.xx += x * x;
        self.xy += x * y;
    }

    fn at(&self, x: f64) -> f64 {
        let slope =
            (self.count * self.xy - self.x * self.y) / (self.count * self.xx - self.x * self.x);
        (self.y + slope * (self.count * x - self.x)) / self.count
    }
}
