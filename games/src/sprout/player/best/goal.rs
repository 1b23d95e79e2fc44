//! What a player is playing for.

use crate::sprout::{Mode, Position};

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
}
