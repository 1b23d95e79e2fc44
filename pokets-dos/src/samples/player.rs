//! Plays a sample from where it lies. DMA cannot cross a multiple of 64 KiB, so the card's
//! interrupt starts each part after the first.

use core::ops::Range;

use super::{Sample, card::Card, dma};
use crate::{
    assembly::naked_asm,
    far::Far,
    interrupts::{self, HANDLER_STACK, HANDLER_STACK_BYTES, call_on_handler_stack},
    port, timer,
};

/// The two interrupt controllers. The port after each holds a bit for each line that is shut.
const CONTROLLERS: [u16; 2] = [0x20, 0xA0];
const END_OF_INTERRUPT: u8 = 0x20;

struct Player {
    card: Card,
    /// The physical addresses of the levels that the card has not been given yet.
    rest: Range<u32>,
    playing: bool,
    handler_before: Far,
    was_shut: bool,
}

static mut PLAYER: Option<Player> = None;
/// It stands alone, so that the optimiser can drop the code behind it.
static mut SEARCHED: bool = false;

/// Whether there is a Sound Blaster, where the variable `BLASTER` says.
pub fn has_card() -> bool {
    // SAFETY: the handler does not use `SEARCHED`, and cannot run while `PLAYER` is set.
    unsafe {
        if !SEARCHED {
            SEARCHED = true;
            timer::start();
            if let Some(card) = Card::find() {
                interrupts::without(|| PLAYER = Some(Player::new(card)));
            }
        }
    }
    with_player(|_| ()).is_some()
}

/// Starts `sample`, in place of any that is playing. Without a card it only returns `false`.
pub fn play(sample: &Sample) -> bool {
    let start = sample.levels.start().far(0).physical();
    let play = |player: &mut Player| {
        player.stop();
        player.card.set_rate(sample.rate);
        player.rest = start..start + sample.levels.len() as u32;
        player.play_next_part();
    };
    has_card() && with_player(play).is_some()
}

/// Whether the last sample is still sounding.
pub fn is_playing() -> bool {
    with_player(|player| player.playing) == Some(true)
}

/// Ends the sample.
pub fn stop() {
    with_player(Player::stop);
}

/// Silences the card and gives its interrupt back, if it has been used.
pub fn restore() {
    // SAFETY: the handler does not use it.
    if unsafe { SEARCHED }
        && let Some(card) = with_player(|player| player.card)
    {
        stop();
        card.reset();
        with_player(|player| {
            shut(card.irq, player.was_shut);
            // SAFETY: this is the handler that was there before.
            unsafe { interrupts::exchange(vector(card.irq), player.handler_before) };
        });
    }
}

/// Lends the player, if there is a card, to `work`, which must not ask for it again.
fn with_player<T>(work: impl FnOnce(&mut Player) -> T) -> Option<T> {
    interrupts::without(|| {
        // SAFETY: DOS has one thread, and the handler cannot run meanwhile.
        let player = unsafe { (&raw mut PLAYER).as_mut_unchecked() };
        player.as_mut().map(work)
    })
}

impl Player {
    fn new(card: Card) -> Self {
        let handler = Far::near(on_interrupt as *const ());
        Self {
            card,
            rest: 0..0,
            playing: false,
            // SAFETY: that is an interrupt routine, and `restore` removes it.
            handler_before: unsafe { interrupts::exchange(vector(card.irq), handler) },
            was_shut: shut(card.irq, false),
        }
    }

    fn play_next_part(&mut self) {
        let Range { start, end } = self.rest;
        self.playing = start < end;
        if self.playing {
            self.rest.start = end.min((start | 0xFFFF) + 1);
            let last = (self.rest.start - start - 1) as u16;
            dma::offer(self.card.dma, start, last);
            self.card.play(last);
        }
    }

    fn stop(&mut self) {
        if self.playing {
            self.playing = false;
            self.card.pause();
            dma::stop(self.card.dma);
        }
    }
}

fn vector(irq: u8) -> u8 {
    if irq < 8 { 0x08 + irq } else { 0x68 + irq }
}

/// Shuts or opens an interrupt's line, and returns whether it was shut.
fn shut(irq: u8, shut: bool) -> bool {
    let (port, bit) = (CONTROLLERS[usize::from(irq >= 8)] + 1, 1 << (irq % 8));
    // SAFETY: the line is the card's, and the others stay as they are.
    unsafe {
        let before = port::read(port);
        port::write(port, if shut { before | bit } else { before & !bit });
        before & bit != 0
    }
}

extern "C" fn part_ended() {
    with_player(|player| {
        player.card.acknowledge();
        // It may be the end of a sample that has just been replaced, or noise on line 7.
        if player.playing && dma::is_done(player.card.dma) {
            player.play_next_part();
        }
        for &controller in &CONTROLLERS[..=usize::from(player.card.irq >= 8)] {
            // SAFETY: this only lets the next interrupt through.
            unsafe { port::write(controller, END_OF_INTERRUPT) };
        }
    });
}

// SAFETY: as `call_on_handler_stack` says.
#[unsafe(naked)]
unsafe extern "C" fn on_interrupt() {
    naked_asm!(
        call_on_handler_stack!(),
        "iret",
        stack = sym HANDLER_STACK,
        size = const HANDLER_STACK_BYTES,
        work = sym part_ended,
    )
}
