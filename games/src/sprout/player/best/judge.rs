//! What a move is worth at a glance: its forecast, and the network's view of it.

use super::features::{self, Features};
use super::net::Net;
use super::weights;
use crate::rng::Rng;
use crate::sprout::rules::cascade::Cascade;
use crate::sprout::{Board, Mode, Move, Position};

/// What remains to be done.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Score as much as possible in this many steps.
    Steps(u32),
    /// Score this many points in as few steps as possible.
    Points(u32),
}

impl Goal {
    /// The longest game and the largest target that the networks have seen.
    /// Anything beyond is played like the opening of a mode 1 game.
    const HORIZON: (u32, u32) = (Mode::STEPS, 24_000);
    /// What a step costs in a race, so that both modes are judged in points.
    const STEP: i32 = 8_000;
    /// About what a step earns. Taking it off keeps the networks' results small.
    const PAR: i32 = 5_500;

    pub(super) fn of(position: &Position) -> Self {
        let (steps, points) = Self::HORIZON;
        match position.mode {
            Mode::Score { steps: all } => {
                Self::Steps(all.saturating_sub(position.steps).min(steps))
            }
            Mode::Race { target } => match target.saturating_sub(position.score) {
                gap if gap <= points => Self::Points(gap),
                _ => Self::Steps(steps),
            },
        }
    }

    /// The reward for a step that scores `points`, and what remains after it.
    pub(super) fn after(self, points: u32) -> (i32, Self) {
        match self {
            Self::Steps(left) => (
                points as i32 - Self::PAR,
                Self::Steps(left.saturating_sub(1)),
            ),
            Self::Points(gap) => (-Self::STEP, Self::Points(gap.saturating_sub(points))),
        }
    }

    /// Whether the game is over.
    pub fn is_met(self) -> bool {
        matches!(self, Self::Steps(0) | Self::Points(0))
    }

    pub(super) fn net(self) -> &'static Net {
        match self {
            Self::Steps(_) => &weights::SCORE,
            Self::Points(_) => &weights::RACE,
        }
    }
}

/// A move as the network sees it.
pub struct Appraisal {
    /// The move.
    pub swap: Move,
    /// The reward for its forecast.
    pub reward: i32,
    /// What the network was told; `None` if the forecast wins the race.
    pub features: Option<Features>,
    /// The reward and the network's estimate of all that follows.
    pub value: i32,
}

pub(super) fn appraise(board: &Board, swap: Move, goal: Goal, net: &Net) -> Appraisal {
    let forecast = board.foresee(swap);
    let (reward, rest) = goal.after(forecast.outcome.points);
    let features = (rest != Goal::Points(0))
        .then(|| features::describe(&forecast.board, forecast.outcome.waves, rest));
    Appraisal {
        swap,
        reward,
        features,
        value: reward + features.as_ref().map_or(0, |features| net.judge(features)),
    }
}

/// The move that `net` likes best, without a search.
pub fn favourite(board: &Board, goal: Goal, net: &Net) -> Option<Appraisal> {
    let appraisals = board.moves().map(|swap| appraise(board, swap, goal, net));
    appraisals.max_by_key(|appraisal| appraisal.value)
}

/// Plays `swap` against an imagined refill: the reward, the board, and what remains.
pub fn imagine(board: &Board, swap: Move, goal: Goal, rng: &mut Rng) -> (i32, Board, Goal) {
    let mut cascade = Cascade::new(board, swap);
    cascade.settle(rng, true);
    let (reward, rest) = goal.after(cascade.outcome.points);
    (reward, cascade.board, rest)
}

/// What a settled board is worth, without a look at each of its moves.
pub(super) fn glance(board: &Board, goal: Goal) -> i32 {
    if goal.is_met() {
        return 0;
    }
    goal.net().judge(&features::describe(board, 1, goal))
}
