//! What each event sounds like.

use super::animation::Animation;
use pokets_runtime::sound::Tune;

pub(super) const PICK: Tune = &[880];
pub(super) const REFUSAL: Tune = &[147, 110];
pub(super) const GAME_OVER: Tune = &[784, 659, 523, 392, 392];
pub(super) const FANFARE: Tune = &[523, 659, 784, 1047, 0, 784, 1047, 1047, 1047];

const CROSS: Tune = &[988, 1319, 1976];
const BOMB: Tune = &[131, 98, 73, 55];
const LIGHTNING: Tune = &[2637, 1397, 2349, 1175];
/// Each further wave of a move sounds a step higher.
const SCALE: Tune = &[392, 440, 523, 587, 659, 784, 880, 1047, 1175, 1319];

/// The sound of the wave that is just starting: that of its rarest special gem, if it has any.
pub(super) fn wave(animation: &Animation) -> Tune {
    let (fired, board) = (animation.fired(), &animation.board);
    if (fired & board.lightning()).any() {
        LIGHTNING
    } else if (fired & board.bombs()).any() {
        BOMB
    } else if fired.any() {
        CROSS
    } else {
        let waves = animation.cascade.outcome.waves as usize;
        &SCALE[waves.clamp(1, SCALE.len() - 1) - 1..][..2]
    }
}
