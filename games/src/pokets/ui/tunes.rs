//! What the speaker plays.

use pokets_runtime::sound::Tune;

const A2: u16 = 110;
const G3: u16 = 196;
const C4: u16 = 262;
const E4: u16 = 330;
const G4: u16 = 392;
const C5: u16 = 523;
const E5: u16 = 659;
const G5: u16 = 784;
const C6: u16 = 1047;
const E6: u16 = 1319;
const REST: u16 = 0;

pub const LANDING: Tune = &[A2];
pub const LINES: Tune = &[C5, G5];
pub const POCKET: Tune = &[E6];
pub const PRIZE: Tune = &[C5, E5, G5, C6, C6];
pub const GAME_OVER: Tune = &[G4, G4, E4, E4, C4, C4, G3, G3, G3, G3];
pub const VICTORY: Tune = &[
    G4, C5, E5, G5, G5, REST, E5, G5, G5, G5, REST, C5, E5, G5, C6, C6, REST, G5, C6, C6, E6, E6,
    E6, E6,
];
