//! The music and the effects. Without an AdLib, the speaker plays the first voice of each.

use pokets_dos::{
    music::{Instrument, Tune},
    tune,
};

pub static THEME: Tune = tune! {
    tempo 132,
    Instrument::LEAD => "l8 a >c e c <a4 e4 | f a >c <a f4 r4 | g b >d <b g4 d4 | e g# b g# e4 r4",
    Instrument::BASS => "o2 a >e <a >e< | f >c <f >c< | g >d <g >d< | e b e g#",
    Instrument::NOISE => "r c r c | r c r c | r c r c | r c c8 c8 c",
};

pub static JUMP: Tune = tune! { tempo 240, Instrument::LEAD => "l64 c d e g a >c d" };
pub static GEM: Tune = tune! { tempo 240, Instrument::BELL => "o6 e16 b8" };
pub static BITE: Tune = tune! { tempo 240, Instrument::NOISE => "o3 l32 g e c <g e c8" };
pub static CLEARED: Tune = tune! { tempo 200, Instrument::BELL => "o5 l16 a >c# e a8 e a4" };

pub static GAME_OVER: Tune = tune! {
    tempo 120,
    Instrument::LEAD => "e d c8 <b8 a2",
    Instrument::BASS => "o2 a f e <a2",
};
