//! Trains the networks of Sprout Crush's `best` player by self-play, and
//! prints them as Rust:
//!
//! ```text
//! cargo run --release --example train_sprout > weights.rs
//! mv weights.rs games/src/sprout/player/best/
//! ```
//!
//! The method is temporal-difference learning: the value of a forecast is
//! pulled towards what the refill really added, plus the value of the next move.

use pokets_games::rng::Rng;
use pokets_games::sprout::internals::{
    FEATURES, FRACTION_BITS, Features, Goal, Net, POINTS, UNITS, Unit, favourite, imagine,
};
use pokets_games::sprout::{Game, Mode};

const BATCHES: u32 = 20_000;
const GAMES_A_BATCH: u32 = 24;
const LEARNING_RATE: f32 = 0.004;
/// Training deals its boards from seeds above this; measure on those below.
const FIRST_SEED: u32 = 1 << 31;

/// A feature of this size is 1.0 to the learner.
const FEATURE_SCALE: f32 = 128.0;
const POINT_SCALE: f32 = FEATURE_SCALE * POINTS as f32;

/// For each unit its weights, bias and gain; the last row holds the net's bias.
type Parameters = [[f32; FEATURES + 2]; UNITS + 1];
const BIAS: usize = FEATURES;
const GAIN: usize = FEATURES + 1;
const ZERO: Parameters = [[0.0; _]; _];

/// A network in floating point, with the state of the Adam optimiser.
struct Learner {
    parameters: Parameters,
    gradient: Parameters,
    momentum: Parameters,
    variance: Parameters,
}

impl Learner {
    fn new(rng: &mut Rng) -> Self {
        let mut parameters = ZERO;
        parameters
            .as_flattened_mut()
            .fill_with(|| (rng.below(2001) as f32 - 1000.0) / 4000.0);
        Self {
            parameters,
            gradient: ZERO,
            momentum: ZERO,
            variance: [[1.0; _]; _],
        }
    }

    /// Adds the gradient of the squared error for one example.
    fn observe(&mut self, features: &Features, points: i32) {
        // Centred inputs train much faster; `quantise` folds the shift away.
        let inputs = features.map(|feature| f32::from(feature) / FEATURE_SCALE - 0.5);
        let active: [f32; UNITS] = std::array::from_fn(|unit| {
            let row = &self.parameters[unit];
            (row[BIAS] + inputs.iter().zip(row).map(|(x, w)| x * w).sum::<f32>()).max(0.0)
        });
        let units = active.iter().zip(&self.parameters);
        let estimate =
            self.parameters[UNITS][BIAS] + units.map(|(a, row)| a * row[GAIN]).sum::<f32>();
        let error = estimate - points as f32 / POINT_SCALE;

        self.gradient[UNITS][BIAS] += error;
        for unit in (0..UNITS).filter(|&unit| active[unit] > 0.0) {
            let (slope, row) = (
                error * self.parameters[unit][GAIN],
                &mut self.gradient[unit],
            );
            row.iter_mut()
                .zip(inputs)
                .for_each(|(sum, x)| *sum += slope * x);
            row[BIAS] += slope;
            row[GAIN] += error * active[unit];
        }
    }

    fn step(&mut self, rate: f32) {
        let gradient = std::mem::replace(&mut self.gradient, ZERO);
        for (at, gradient) in gradient.as_flattened().iter().enumerate() {
            let momentum = &mut self.momentum.as_flattened_mut()[at];
            let variance = &mut self.variance.as_flattened_mut()[at];
            *momentum += 0.1 * (gradient - *momentum);
            *variance += 0.01 * (gradient * gradient - *variance);
            self.parameters.as_flattened_mut()[at] -= rate * *momentum / (variance.sqrt() + 1e-3);
        }
    }

    fn quantise(&self) -> Net {
        let fixed = |weight: f32| (weight * (1 << FRACTION_BITS) as f32).round() as i16;
        let unit = |unit: usize| {
            let row = &self.parameters[unit];
            let shift = row[..FEATURES].iter().sum::<f32>() * 0.5;
            Unit {
                weights: std::array::from_fn(|feature| fixed(row[feature])),
                bias: ((row[BIAS] - shift) * FEATURE_SCALE).round() as i16,
                gain: fixed(row[GAIN]),
            }
        };
        Net {
            units: std::array::from_fn(unit),
            bias: (self.parameters[UNITS][BIAS] * POINT_SCALE).round() as i32,
        }
    }
}

/// Plays one game with `net`, learning from each step. Returns the rewards' sum.
fn play(learner: &mut Learner, net: &Net, goal: Goal, rng: &mut Rng) -> i32 {
    let seed = FIRST_SEED + rng.below(FIRST_SEED);
    let mut state = Some((Game::new(Mode::SCORE, seed).position().board, goal));
    let mut lesson: Option<(Features, i32)> = None;
    let mut total = 0;
    loop {
        let choice =
            state.and_then(|(board, goal)| Some((board, goal, favourite(&board, goal, net)?)));
        if let Some((features, surprise)) = lesson {
            let next = choice.as_ref().map_or(0, |(.., choice)| choice.value);
            learner.observe(&features, surprise + next);
        }
        let Some((board, goal, choice)) = choice else {
            return total;
        };
        let (reward, board, rest) = imagine(&board, choice.swap, goal, rng);
        lesson = choice
            .features
            .map(|features| (features, reward - choice.reward));
        total += reward;
        state = (!rest.is_met()).then_some((board, rest));
    }
}

fn train(name: &str, goal: fn(&mut Rng) -> Goal) {
    let mut rng = Rng::new(1);
    let mut learner = Learner::new(&mut rng);
    let (report, mut rewards) = (BATCHES.div_ceil(10), 0);
    for batch in 1..=BATCHES {
        let net = learner.quantise();
        for _ in 0..GAMES_A_BATCH {
            rewards += i64::from(play(&mut learner, &net, goal(&mut rng), &mut rng));
        }
        learner.step(LEARNING_RATE * (1.0 - batch as f32 / BATCHES as f32));
        if batch % report == 0 {
            let mean = std::mem::take(&mut rewards) / i64::from(report * GAMES_A_BATCH);
            eprintln!("{name}: batch {batch} of {BATCHES}, mean reward {mean}");
        }
    }

    let net = learner.quantise();
    println!(
        "\npub static {name}: Net = Net {{ bias: {}, units: [",
        net.bias
    );
    for Unit {
        weights,
        bias,
        gain,
    } in net.units
    {
        let (first, second) = weights.split_at(FEATURES / 2);
        let row = |half: &[i16]| half.iter().map(|w| format!("{w:5},")).collect::<String>();
        println!("    Unit {{ bias: {bias}, gain: {gain}, weights: [");
        println!("    {}\n    {} ] }},", row(first), row(second));
    }
    println!("] }};");
}

fn main() {
    println!("//! Written by `examples/train_sprout.rs`; do not edit.\n");
    println!("use super::net::{{Net, Unit}};");
    train("SCORE", |_| Goal::Steps(Mode::STEPS));
    train("RACE", |rng| Goal::Points(14_000 + rng.below(10_001)));
}
