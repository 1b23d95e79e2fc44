//! The strongest player: a learned judge of forecasts, and a search on top.
//!
//! A move's *forecast* is what it does with the gems in sight. A small network
//! estimates what the rest of the game is worth from there. The search plays
//! promising moves against imagined refills and finds the best reply to each
//! by the same judge, until one move is clearly ahead or the budget is spent.

pub(crate) mod features;
pub(crate) mod goal;
pub(crate) mod judge;
pub(crate) mod net;
#[rustfmt::skip]
mod weights;

use super::Player;
use crate::rng::Rng;
use crate::sprout::{Board, Cell, Move, Position};
use goal::Goal;
use judge::{appraise, favourite, glance, imagine};

/// Every pair of neighbouring cells.
const MOST_MOVES: usize = 180;
/// What was thought of a move before any refill counts as this many refills.
const PRIOR_WEIGHT: i32 = 4;
/// How far, in points, one refill may mislead. It shrinks with their square root.
const DOUBT: i32 = 6_500;
/// The refills that are glanced at for each one that is searched.
const GLANCES: i32 = 5;

/// The strongest player here. Its choice depends on the position alone.
#[derive(Clone, Copy, Debug)]
pub struct Best {
    budget: u32,
}

impl Best {
    /// The default budget: a few milliseconds a move on a modern processor.
    pub const BUDGET: u32 = 8_000;
    /// The largest budget; more is taken for this, which keeps the sums in range.
    pub const MOST: u32 = 200_000;
    /// The budget of SPROUT.EXE, which suits a 386.
    pub const DOS_BUDGET: u32 = 80;

    /// A player that judges about `budget` boards for each move it makes, or
    /// one for each legal move if that is more. Its time grows in step with them.
    pub const fn with_budget(budget: u32) -> Self {
        let budget = if budget < Self::MOST {
            budget
        } else {
            Self::MOST
        };
        Self { budget }
    }
}

impl Default for Best {
    fn default() -> Self {
        Self::with_budget(Self::BUDGET)
    }
}

impl Player for Best {
    fn choose(&mut self, position: &Position) -> Option<Move> {
        let mut search = Search {
            board: &position.board,
            goal: Goal::of(position),
            rng: Rng::new(position.score ^ position.steps),
            judged: 0,
        };
        let mut room = [Candidate::UNUSED; MOST_MOVES];
        let field = search.candidates(&mut room);
        loop {
            let leader = highest(field, MOST_MOVES, Candidate::value)?;
            let Some(rival) = highest(field, leader, Candidate::hope) else {
                return Some(field[leader].swap);
            };
            let (first, second) = (field[leader], field[rival]);
            // A further look costs about one judgement for each move.
            let spent = search.judged + field.len() as u32 > self.budget;
            if spent || second.hope() < first.value() - first.doubt() {
                return Some(first.swap);
            }
            search.study(
                &mut field[if first.looks <= second.looks {
                    leader
                } else {
                    rival
                }],
            );
        }
    }
}

/// The index of the candidate with the highest `measure`, leaving one out.
fn highest(field: &[Candidate], left_out: usize, measure: fn(&Candidate) -> i32) -> Option<usize> {
    let others = (0..field.len()).filter(|&at| at != left_out);
    others.max_by_key(|&at| measure(&field[at]))
}

/// A move, and what has been learnt of it.
#[derive(Clone, Copy)]
struct Candidate {
    swap: Move,
    /// Its value without any refill.
    prior: i32,
    /// The sum of what each refill added to that.
    surprise: i32,
    /// The first look is at its forecast; each later one is at a refill.
    looks: i32,
}

impl Candidate {
    const UNUSED: Self = Self {
        swap: Move {
            cells: [Cell { row: 0, column: 0 }; 2],
        },
        prior: 0,
        surprise: 0,
        looks: 0,
    };

    fn weight(&self) -> i32 {
        PRIOR_WEIGHT + self.looks - 1
    }

    fn value(&self) -> i32 {
        self.prior + self.surprise / self.weight()
    }

    fn doubt(&self) -> i32 {
        match self.looks {
            // The dullest move may be the one that sets up a great reply.
            0 => 4 * DOUBT,
            _ => 8 * DOUBT / (64 * self.weight()).isqrt(),
        }
    }

    fn hope(&self) -> i32 {
        self.value() + self.doubt()
    }
}

struct Search<'a> {
    board: &'a Board,
    goal: Goal,
    rng: Rng,
    /// How many boards the network has judged.
    judged: u32,
}

impl Search<'_> {
    /// The legal moves, less those that only repeat another, as a bomb's four do.
    fn candidates<'a>(&mut self, room: &'a mut [Candidate]) -> &'a mut [Candidate] {
        let mut count = 0;
        for swap in self.board.moves() {
            let prior = appraise(self.board, swap, self.goal, self.goal.net()).value;
            let leaves = |swap| self.board.foresee(swap).board;
            let is_twin =
                |other: &Candidate| other.prior == prior && leaves(other.swap) == leaves(swap);
            if !room[..count].iter().any(is_twin) {
                (room[count].swap, room[count].prior) = (swap, prior);
                count += 1;
            }
            self.judged += 1;
        }
        &mut room[..count]
    }

    /// The value of the best move on `board`, if there is still one to make.
    fn reply(&mut self, board: &Board, goal: Goal) -> Option<i32> {
        self.judged += 1;
        if goal.is_met() {
            return None;
        }
        self.judged += board.moves().len() as u32;
        Some(favourite(board, goal, goal.net())?.value)
    }

    fn study(&mut self, candidate: &mut Candidate) {
        candidate.looks += 1;
        if candidate.looks == 1 {
            // A reply that needs no new gem shows without the noise of refills.
            let forecast = self.board.foresee(candidate.swap);
            let (reward, rest) = self.goal.after(forecast.outcome.points);
            if let Some(reply) = self.reply(&forecast.board, rest) {
                candidate.prior = candidate.prior.max(reward + reply);
            }
            return;
        }
        // Most of a refill's luck shows at a glance, which is cheap. So the
        // mean of several glances stands in for the luck of the searched one.
        let mut glances = 0;
        for number in 1..=GLANCES {
            let (reward, board, rest) =
                imagine(self.board, candidate.swap, self.goal, &mut self.rng);
            let seen = glance(&board, rest);
            glances += reward + seen;
            if number == GLANCES {
                let unseen = self.reply(&board, rest).unwrap_or(seen) - seen;
                candidate.surprise += glances / GLANCES + unseen - candidate.prior;
            }
        }
        self.judged += 2 * GLANCES as u32;
    }
}
