//! Computer players: the trait, and the two simple ones.

pub(super) mod best;
pub mod contest;
pub(super) mod script;

use crate::rng::Rng;
use crate::sprout::rules::game::Position;
use crate::sprout::rules::gem::Move;

/// A computer player.
///
/// It is shown the [`Position`] and nothing else, so it cannot know the gems
/// to come. It can guess at them: [`Board::play`](crate::sprout::Board::play) on a
/// copy of the board takes any generator.
///
/// ```
/// use pokets_games::rng::Rng;
/// use pokets_games::sprout::{Game, Mode, Move, Player, Position, contest};
///
/// /// Tries each move on eight imagined futures and takes the richest.
/// struct Dreamer(Rng);
///
/// impl Player for Dreamer {
///     fn choose(&mut self, position: &Position) -> Option<Move> {
///         position.board.legal_moves().max_by_key(|&swap| {
///             let futures = [position.board; 8].into_iter();
///             futures
///                 .filter_map(|mut board| board.play(swap, &mut self.0))
///                 .map(|outcome| outcome.points)
///                 .sum::<u32>()
///         })
///     }
/// }
///
/// let game = Game::new(Mode::SCORE, 2);
/// let score = contest::play(game, &mut Dreamer(Rng::new(1)), || 0);
/// assert!(score > 30_000);
/// ```
pub trait Player {
    /// The move to make. An illegal move, or none, costs a step.
    fn choose(&mut self, position: &Position) -> Option<Move>;
}

/// Plays any legal move, each equally likely.
#[derive(Clone, Debug)]
pub struct Random(Rng);

impl Random {
    /// A player whose choices are fixed by `seed`.
    pub fn new(seed: u32) -> Self {
        // Callers tend to pass the game's seed; its stream must stay unknown.
        Self(Rng::new(!seed))
    }
}

impl Player for Random {
    fn choose(&mut self, position: &Position) -> Option<Move> {
        let mut moves = position.board.moves();
        moves.nth(self.0.below(moves.len() as u32) as usize)
    }
}

/// Plays the move that scores most with the gems in sight.
#[derive(Clone, Copy, Debug, Default)]
pub struct Greedy;

impl Player for Greedy {
    fn choose(&mut self, position: &Position) -> Option<Move> {
        let board = &position.board;
        board
            .moves()
            .max_by_key(|&swap| board.foresee(swap).outcome.points)
    }
}
