//! The computer player. It wins the author's way: open and fill the pockets,
//! clear about 100 lines, tile the last rows away with the pieces in hand, and
//! raise the level while the last one falls.

mod plan;
#[cfg(test)]
mod tests;
mod tiling;

pub use plan::Plan;

use super::rules::Position;
use crate::app::Key;

/// The game time between two keys: just under 30 a second, like a held key.
pub const KEY_MS: u32 = 34;

/// Turns plans into keys, one at a time.
#[derive(Debug, Default)]
pub struct Demo {
    plan: Option<Plan>,
    /// How many pieces had landed when the plan was made.
    planned_at: u32,
}

impl Demo {
    /// The key to press now. A long think happens only while `paused`.
    pub fn key(&mut self, position: &Position, paused: bool) -> Key {
        if self.planned_at != position.pieces {
            (self.plan, self.planned_at) = (None, position.pieces);
        }
        let plan = match &mut self.plan {
            Some(plan) => plan,
            None if position.level < plan::cruising_level(position) => return Key::UP,
            None => {
                if let Some(pocket) = plan::pocket_holding(position, None) {
                    return Key(b'0' + pocket);
                }
                if plan::needs_thought(position) && !paused {
                    return Key::PAUSE;
                }
                self.plan.insert(Plan::new(position))
            }
        };
        let falling = position.falling;
        if paused {
            Key::PAUSE
        } else if let Some(pocket) = plan.pocket.take() {
            Key(b'0' + pocket)
        } else if falling.shape.turned != plan.place.shape.turned {
            Key::DOWN
        } else if falling.column() > plan.place.column() {
            Key::LEFT
        } else if falling.column() < plan.place.column() {
            Key::RIGHT
        } else if position.level < plan.level {
            Key::UP
        } else {
            Key::SPACE
        }
    }
}
