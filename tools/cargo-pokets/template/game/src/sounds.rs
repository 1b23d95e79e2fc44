//! The music and the effects. Without an AdLib, the speaker plays the first voice of each tune.

use pokets_dos::{
    music::{self, Instrument, Tune},
    samples::{self, Sample},
    tune,
};

use crate::{art, world::Event};

pub static THEME: Tune = tune! {
    tempo 132,
    Instrument::LEAD => "l8 a >c e c <a4 e4 | f a >c <a f4 r4 | g b >d <b g4 d4 | e g# b g# e4 r4",
    Instrument::BASS => "o2 a >e <a >e< | f >c <f >c< | g >d <g >d< | e b e g#",
    Instrument::NOISE => "r c r c | r c r c | r c r c | r c c8 c8 c",
};

static JUMP: Tune = tune! { tempo 240, Instrument::LEAD => "l64 c d e g a >c d" };
static CHIME: Tune = tune! { tempo 240, Instrument::BELL => "o6 e16 b8" };
static OUCH: Tune = tune! { tempo 240, Instrument::NOISE => "o3 l32 g e c <g e c8" };
static DAYLIGHT: Tune = tune! { tempo 160, Instrument::BELL => "o5 l16 a >c# e a8 e a1" };
static GAME_OVER: Tune = tune! {
    tempo 120,
    Instrument::LEAD => "e d c8 <b8 a2",
    Instrument::BASS => "o2 a f e <a2",
};

pub fn play(event: Event) {
    match event {
        Event::Jumped => music::play(&JUMP),
        Event::TookGem => sample_or_tune(&art::CHIME, &CHIME),
        Event::Hurt => sample_or_tune(&art::OUCH, &OUCH),
        Event::Escaped => end_with(&DAYLIGHT),
        Event::Lost => end_with(&GAME_OVER),
    }
}

/// The tune is for a machine without a Sound Blaster.
fn sample_or_tune(sample: &Sample, tune: &'static Tune) {
    if !samples::play(sample) {
        music::play(tune);
    }
}

fn end_with(tune: &'static Tune) {
    music::stop();
    music::play(tune);
}
