//! What a move is worth at a glance: its forecast, and the network's view of it.

use super::features::{self, Features};
use super::{goal::Goal, net::Net, weights};
use crate::rng::Rng;
use crate::sprout::rules::cascade::Cascade;
use crate::sprout::{Board, Move};

impl Goal {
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
