//! `cargo xtask bench`: the measurements behind the figures in docs/.

mod checksums;
mod disks;
mod loader;
mod packing;
mod platform;
mod play;
mod pokets;
mod race;
mod sprout;
mod tetribit;
mod unpic;
mod worn;

use anyhow::Result;
use clap::ValueEnum;
use race::{Bench, noise};

/// One group of measurements.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Suite {
    /// The demo player, and POKETS.EXE at 3,000 cycles
    Pokets,
    /// The `pokets` command beside other picture tools
    Loader,
    /// Disks and sets beside ImageMagick, and their compression beside xz
    Disks,
    /// Sets of disks on one core and on two
    Cores,
    /// How worn a copy may be, and the search for a frame beside an earlier release's
    Worn,
    /// Checksum lists beside cksfv and rhash
    Checksums,
    /// A million moves of TetriBit beside `cat`
    Tetribit,
    /// Sprout Crush's engine beside an array, its players, and SPROUT.EXE at 3,000 cycles
    Sprout,
    /// The size and the start-up time of each EXE, plain and packed
    Packing,
    /// Frames a second of moving sprites at 3,000 cycles, and where the cycles go
    Platform,
    /// UNPIC.EXE at 3,000 cycles
    Unpic,
    /// From choosing a picture on the web page to the game's title
    Web,
    /// `cargo xtask play` in a fresh clone
    Play,
}

/// Runs `suites`, or all of them if it is empty.
pub fn run(suites: &[Suite]) -> Result<()> {
    for suite in if suites.is_empty() {
        Suite::value_variants()
    } else {
        suites
    } {
        match suite {
            Suite::Pokets => pokets::run()?,
            Suite::Loader => loader::run()?,
            Suite::Disks => disks::run()?,
            Suite::Cores => disks::cores()?,
            Suite::Worn => worn::run()?,
            Suite::Checksums => checksums::run()?,
            Suite::Tetribit => tetribit::run()?,
            Suite::Sprout => sprout::run()?,
            Suite::Packing => packing::run()?,
            Suite::Platform => platform::run()?,
            Suite::Unpic => unpic::run()?,
            Suite::Web => crate::web::bench()?,
            Suite::Play => play::run()?,
        }
    }
    Ok(())
}
