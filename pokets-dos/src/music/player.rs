//! Plays the two tracks from the timer's interrupt.

use super::{
    adlib,
    pitch::Pitch,
    track::Track,
    tune::{TICK_MS, Tune, VOICES},
};
use crate::{
    assembly::naked_asm,
    interrupts::{self, HANDLER_STACK, HANDLER_STACK_BYTES, call_on_handler_stack},
    speaker, timer,
};

const REPEATING: usize = 0;
const EFFECT: usize = 1;

struct Player {
    tracks: [Track; 2],
    on_speaker: Pitch,
}

static mut PLAYER: Player = Player {
    tracks: [Track::SILENT; 2],
    on_speaker: Pitch::REST,
};
/// These two stand alone, so that the optimiser can drop the code behind them.
static mut STARTED: bool = false;
static mut ON_ADLIB: bool = false;

static mut INTERRUPTS: u8 = 0;

/// Plays all later tunes on an AdLib or a Sound Blaster, if there is one, and returns whether
/// there is. Until then they play on the speaker.
pub fn use_adlib() -> bool {
    stop();
    let found = adlib::find();
    // SAFETY: the handler cannot run meanwhile.
    interrupts::without(|| unsafe { ON_ADLIB = found });
    found
}

/// Plays `tune` over and over, in place of the one that was repeating.
pub fn repeat(tune: &'static Tune) {
    start(REPEATING, tune);
}

/// Plays `tune` once, in place of the last such effect. The repeating tune goes on.
pub fn play(tune: &'static Tune) {
    start(EFFECT, tune);
}

/// Whether the last tune given to [`play`] is still sounding.
pub fn is_playing() -> bool {
    with_player(|player| player.tracks[EFFECT].melody().is_some())
}

/// Ends both tunes.
pub fn stop() {
    end(REPEATING);
    end(EFFECT);
    with_player(Player::update_speaker);
}

/// Silences whatever has been used.
pub fn restore() {
    // SAFETY: the handler does not use it.
    if unsafe { STARTED } {
        stop();
        if on_adlib() {
            adlib::silence();
        }
    }
}

fn start(track: usize, tune: &'static Tune) {
    // SAFETY: `on_interrupt` is an interrupt routine, which does not use `STARTED`.
    unsafe {
        STARTED = true;
        timer::start();
        interrupts::hook(interrupts::TIMER, on_interrupt);
    }
    end(track);
    if on_adlib() {
        for (voice, (instrument, _)) in tune.voices.iter().enumerate() {
            adlib::load(channel(track, voice), instrument);
        }
    }
    with_player(|player| player.tracks[track] = Track::new(Some(tune), track == REPEATING));
}

fn end(track: usize) {
    with_player(|player| player.tracks[track] = Track::SILENT);
    if on_adlib() {
        for voice in 0..VOICES {
            adlib::sound(channel(track, voice), Pitch::REST);
        }
    }
}

fn channel(track: usize, voice: usize) -> u8 {
    (track * VOICES + voice) as u8
}

fn on_adlib() -> bool {
    // SAFETY: it is written only while the handler cannot run.
    unsafe { ON_ADLIB }
}

/// Lends the player to `work`, which must not ask for it again.
fn with_player<T>(work: impl FnOnce(&mut Player) -> T) -> T {
    // SAFETY: DOS has one thread, and the handler cannot run meanwhile.
    interrupts::without(|| work(unsafe { (&raw mut PLAYER).as_mut_unchecked() }))
}

impl Player {
    fn update_speaker(&mut self) {
        let melody = self.tracks[EFFECT]
            .melody()
            .or(self.tracks[REPEATING].melody());
        let pitch = melody.unwrap_or(Pitch::REST);
        if on_adlib() || pitch == self.on_speaker {
            return;
        }
        self.on_speaker = pitch;
        match pitch {
            Pitch::REST => speaker::disconnect(),
            _ => speaker::connect((timer::HZ << (8 - pitch.octave())) / pitch.top_hz()),
        }
    }
}

extern "C" fn tick() {
    with_player(|player| {
        for (number, track) in player.tracks.iter_mut().enumerate() {
            track.advance(|voice, pitch| {
                if on_adlib() {
                    adlib::sound(channel(number, voice), pitch);
                }
            });
        }
        player.update_speaker();
    });
}

/// Calls [`tick`] at every fourth interrupt, and then goes on to the timer's own handler.
// SAFETY: as `call_on_handler_stack` says.
#[unsafe(naked)]
unsafe extern "C" fn on_interrupt() {
    naked_asm!(
        "inc byte ptr cs:[{interrupts}]",
        "test byte ptr cs:[{interrupts}], {every} - 1",
        "jnz {timer}",
        call_on_handler_stack!(),
        "jmp {timer}",
        interrupts = sym INTERRUPTS,
        every = const TICK_MS,
        stack = sym HANDLER_STACK,
        size = const HANDLER_STACK_BYTES,
        work = sym tick,
        timer = sym timer::on_interrupt,
    )
}
