//! SPROUT.EXE

#![no_main]
#![no_std]

use pokets_dos::{
    RecordFolder, StaticCell, clock,
    stdio::{self, Stream},
};
use pokets_games::{
    sprout::{Best, Game, Player, Refusal, Settings, Sprout},
    text,
};

// Sprout Crush has the most code and needs the least stack.
pokets_dos::program!(main, stack = 9 * 1024);

const PLAYER: Best = Best::with_budget(Best::DOS_BUDGET);

const USAGE: &[u8] = b"Sprout Crush: match three, for people and for programs\r
\r
/SEED n    the same gems every time\r
/MODE n    skip the menu: 1 for the highest score, 2 for the fewest steps\r
/STEPS n   the length of mode 1 (10)\r
/TARGET n  the score that ends mode 2 (18000)\r
/MUTE      no sound; M turns it on and off\r
/DEMO      watch the computer play\r
/FAST      with /DEMO: only print the result and the slowest move\r
";

fn main(command_line: &[u8]) -> u8 {
    match Settings::from_dos(command_line, clock::seed()) {
        Ok(settings) if settings.fast => play_out(&settings),
        Ok(settings) => {
            static SPROUT: StaticCell<Sprout<RecordFolder>> = StaticCell::new();
            let folder = const { RecordFolder::new(b"SPROUT") };
            pokets_dos::run(SPROUT.init(Sprout::new(settings, PLAYER, folder)));
        }
        Err(Refusal::Help) => _ = stdio::write(Stream::Output, USAGE),
        Err(refusal) => {
            explain(refusal);
            return 2;
        }
    }
    0
}

fn play_out(settings: &Settings) {
    let (mut game, mut player) = (Game::new(settings.chosen_mode(), settings.seed), PLAYER);
    let mut slowest = 0;
    while !game.position().is_over() {
        pokets_dos::check_interrupt();
        let asked = clock::ticks();
        let Some(swap) = player.choose(game.position()) else {
            break;
        };
        slowest = clock::ticks().wrapping_sub(asked).max(slowest);
        game.play(swap);
    }
    let position = game.position();
    stdio::print_line(Stream::Output, |line| {
        line.print(
            text!("GAMEOVER score={n} steps={n}"),
            &[position.score, position.steps],
        );
    });
    stdio::print_line(Stream::Output, |line| {
        line.print(
            text!("Slowest move: {n} ms"),
            &[u32::from(slowest) * clock::TICK_MS],
        );
    });
}

fn explain(refusal: Refusal) {
    stdio::print_line(Stream::Output, |line| {
        match refusal {
            Refusal::Unknown(word) => {
                line.write(b"Unknown option ");
                line.write(word);
            }
            Refusal::Number(option, range) => {
                line.write(option);
                line.print(text!(" needs a number from {n} to {n}"), &range);
            }
            _ => line.write(b"/FAST needs /DEMO"),
        }
        line.write(b". Try SPROUT /?");
    });
}
