//! The command line. Help, completions and the man page all come from here.

use clap::{Parser, Subcommand};

use crate::{convert, embed, extract, inspect, run, sfv, verify};

/// Put a program in a picture, take it out again, verify it and run it in DOSBox
#[derive(Parser)]
#[command(
    name = "pokets",
    version,
    after_help = "\
Examples:
  pokets run                   Play the built-in game
  pokets embed mygame/         Put a game in pictures that survive a chat
  pokets run mygame*.jpg       Run it straight from the pictures
  pokets extract mygame*.jpg   Take it out again

Exit status:
  0  good
  1  checksum mismatch, or nothing in the picture
  2  wrong usage, or a file that cannot be read or written"
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Embed(embed::Args),
    Extract(extract::Args),
    Verify(verify::Args),
    Sfv(sfv::Args),
    Run(run::Args),
    Inspect(inspect::Args),
    Convert(convert::Args),
    /// Print a shell's completion script
    #[command(after_help = "\
Examples:
  pokets completions bash > ~/.local/share/bash-completion/completions/pokets
  pokets completions fish > ~/.config/fish/completions/pokets.fish")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the man page
    #[command(after_help = "\
Examples:
  pokets man > ~/.local/share/man/man1/pokets.1")]
    Man,
}
