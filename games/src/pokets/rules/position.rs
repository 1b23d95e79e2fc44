//! All that a player can see, and what it is worth.

use super::{Kind, Piece, Well};

pub const POCKETS: usize = 10;
pub const TOP_LEVEL: u32 = 999;
pub const WINNING_SCORE: u32 = 1_000_000;

/// What `pieces` landed pieces and `lines` cleared lines score.
pub const fn landing_points(pieces: u32, lines: u32) -> u32 {
    40 * pieces + 130 * lines
}

/// A game without its generator. The demo player is given only this, so it
/// cannot look at pieces to come.
#[derive(Clone, Debug, PartialEq, Eq)]
#[repr(C)] // The well last, so that short instructions reach the rest.
pub struct Position {
    pub score: u32,
    pub level: u32,
    pub prizes: u32,
    /// Lines since the start or the last prize.
    pub lines: u32,
    pub total_lines: u32,
    pub pieces: u32,
    pub falling: Piece,
    pub next: Kind,
    pub pockets: [Option<Kind>; POCKETS],
    pub well: Well,
}

impl Position {
    pub fn is_open(&self, pocket: usize) -> bool {
        pocket < POCKETS && pocket as u32 <= self.level
    }

    pub fn is_won(&self) -> bool {
        self.score >= WINNING_SCORE
    }

    /// The richest prize that dropping the falling piece could win, were the level free to
    /// choose. Every lower level wins too, and every higher one nothing.
    pub fn best_for_drop(&self) -> Option<Prize> {
        let mut well = self.well.clone();
        let lines = self.lines + well.land(well.dropped(self.falling));
        let mut prize = Prize::richest(lines, self.prizes);
        let highest = match well.blocks {
            0 => TOP_LEVEL,
            // Each level allows one block less.
            blocks => Prize { level: 0, ..prize }
                .most_blocks()
                .saturating_sub(blocks),
        };
        prize.level = prize.level.min(highest);
        prize.is_earned(well.blocks, lines).then_some(prize)
    }

    /// The prize that is on offer now.
    pub fn prize(&self) -> Prize {
        Prize {
            level: self.level,
            prizes: self.prizes,
        }
    }
}

/// The prize on offer at a level, after some number of prizes.
#[derive(Clone, Copy, Debug)]
pub struct Prize {
    pub level: u32,
    pub prizes: u32,
}

impl Prize {
    /// The richest prize that `lines` lines are enough for.
    pub fn richest(lines: u32, prizes: u32) -> Self {
        Self {
            level: lines.saturating_sub(Self { level: 0, prizes }.least_lines()),
            prizes,
        }
    }

    pub fn most_blocks(self) -> u32 {
        10u32.saturating_sub(self.level + self.prizes)
    }

    pub fn least_lines(self) -> u32 {
        self.level + self.prizes + 1
    }

    pub fn is_earned(self, blocks: u32, lines: u32) -> bool {
        blocks <= self.most_blocks() && lines >= self.least_lines()
    }

    pub fn pays(self) -> u32 {
        (self.level + 1) * 10_000
    }
}
