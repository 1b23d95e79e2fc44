//! The command line. Help, completions and the man page all come from here.

use std::{path::PathBuf, time::Duration};

use clap::{Args, Parser, Subcommand, ValueEnum, ValueHint};
use pokets_loader::Crc32;

/// Put a program in a picture, take it out again, verify it and run it in DOSBox
#[derive(Parser)]
#[command(
    name = "pokets",
    version,
    after_help = "\
Examples:
  pokets run                                            Play the built-in game
  pokets embed GAME.EXE --cover photo.jpg -o photo.gif  Hide a program in a photograph
  pokets extract photo.gif                              Take it out again
  pokets run photo.gif                                  Run it straight from the picture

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
    Embed(Embed),
    Extract(Extract),
    Verify(Verify),
    Run(Run),
    Inspect(Inspect),
    Convert(Convert),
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

/// Put a file in a GIF or BMP picture
#[derive(Args)]
#[command(after_help = "\
Examples:
  pokets embed GAME.EXE --cover photo.jpg -o photo.gif
  pokets embed GAME.EXE --cover title.png --layout classic -o GAME.BMP
  pokets embed GAME.EXE -o GAME.GIF")]
pub struct Embed {
    /// The file to carry, up to 16 MiB; - for standard input
    pub file: PathBuf,
    /// The picture to write, a .gif or a .bmp; - for a GIF on standard output
    #[arg(short, long, value_name = "PICTURE")]
    pub output: PathBuf,
    /// The picture to show: PNG, JPEG, GIF, BMP, WebP or PNM
    #[arg(long, value_name = "IMAGE")]
    pub cover: Option<PathBuf>,
    /// How the file lies in the picture [default: hidden with a cover, else classic]
    #[arg(long, requires_if("hidden", "cover"))]
    pub layout: Option<Layout>,
    /// Scale up a cover that is too small for the file
    #[arg(long, requires = "cover")]
    pub enlarge: bool,
    /// Replace the output if it exists
    #[arg(short, long)]
    pub force: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Layout {
    /// Unseen, in a picture of the cover's size
    Hidden,
    /// A visible band below the cover, which DOS's DEBUG can extract too
    Classic,
}

/// Take the file out of a picture, if its CRC32 holds
#[derive(Args)]
#[command(after_help = "\
Examples:
  pokets extract photo.gif
  pokets extract POKETS.GIF -o POKETS.EXE

For a picture that someone made for DEBUG:
  pokets extract OLD.GIF --crc32 1A2B3C4D
  pokets extract OLD.GIF --debug-script TEMP.TMP
  pokets extract OLD.GIF --offset 0x440 --length 40874")]
pub struct Extract {
    /// The picture; - for standard input
    pub picture: PathBuf,
    /// The file to write; - for standard output [default: the stored name, or one like the picture's]
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The checksum that the file must have; also finds a program in a picture with no marker
    #[arg(long, value_name = "HEX")]
    pub crc32: Option<Crc32>,
    /// Follow this DEBUG script's RBX, RCX, W and Q on the picture as a plain 8-bit BMP
    #[arg(long, value_name = "SCRIPT", conflicts_with_all = ["offset", "length"])]
    pub debug_script: Option<PathBuf>,
    /// Start this far into the picture as a plain 8-bit BMP; decimal, or hex with 0x
    #[arg(long, value_name = "N", value_parser = number, requires = "length")]
    pub offset: Option<usize>,
    /// Take this many bytes from --offset; decimal, or hex with 0x
    #[arg(long, value_name = "N", value_parser = number, requires = "offset")]
    pub length: Option<usize>,
    /// Replace the output if it exists
    #[arg(short, long)]
    pub force: bool,
}

/// Check pictures' payloads, plain files, or the entries of .sfv lists
#[derive(Args)]
#[command(after_help = "\
Examples:
  pokets verify photo.gif POKETS.BMP
  pokets verify POKETS.EXE --crc32 0x1a2b3c4d
  pokets verify --json POKETS.SFV")]
pub struct Verify {
    /// Pictures, plain files and .sfv lists; - for standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// The checksum that each payload or plain file must have
    #[arg(long, value_name = "HEX")]
    pub crc32: Option<Crc32>,
    /// Print the results as a JSON array
    #[arg(long)]
    pub json: bool,
}

/// Verify a DOS program and start it in DOSBox
#[derive(Args)]
#[command(after_help = "\
Examples:
  pokets run
  pokets run photo.gif
  pokets run --headless -- /DEMO /FAST
  pokets run SORT.EXE --headless --stdin names.txt > sorted.txt

The exit status is the program's errorlevel, or 124 if it ran out of time.")]
pub struct Run {
    /// A picture with a program in it, or an .EXE or .COM file [default: the built-in game]
    #[arg(value_name = "PICTURE|EXE")]
    pub program: Option<PathBuf>,
    /// The checksum that the program must have; also finds it in a picture with no marker
    #[arg(long, value_name = "HEX")]
    pub crc32: Option<Crc32>,
    /// Run at full speed with no window, and print the program's standard output
    #[arg(long)]
    pub headless: bool,
    /// Give the program this file as its standard input; - for our own
    #[arg(long, value_name = "FILE")]
    pub stdin: Option<PathBuf>,
    /// Stop the program after this long; 0 for never [default: 60 if headless, else 0]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Keep the window open after the program ends, until a key is pressed
    #[arg(long, conflicts_with = "headless")]
    pub pause: bool,
    /// The emulator to start [default: DOSBox, DOSBox Staging or DOSBox-X, whichever is installed]
    #[arg(long, value_name = "PATH", value_hint = ValueHint::ExecutablePath)]
    pub dosbox: Option<PathBuf>,
    /// The program's own arguments
    #[arg(last = true, value_name = "DOS ARGUMENTS")]
    pub arguments: Vec<String>,
}

/// Describe a picture and what it holds
#[derive(Args)]
#[command(after_help = "\
Examples:
  pokets inspect POKETS.GIF
  pokets inspect --json photo.gif")]
pub struct Inspect {
    /// The picture; - for standard input
    pub picture: PathBuf,
    /// Print the facts as a JSON object
    #[arg(long)]
    pub json: bool,
}

/// Convert between GIF and plain 8-bit BMP, keeping the palette indices that DEBUG needs
#[derive(Args)]
#[command(after_help = "\
Examples:
  pokets convert POKETS.GIF -o POKETS.BMP
  pokets convert POKETS.BMP -o POKETS.GIF")]
pub struct Convert {
    /// A GIF, or a BMP with a palette; - for standard input
    #[arg(value_name = "IN")]
    pub picture: PathBuf,
    /// The picture to write, a .gif or a .bmp; - for a GIF on standard output
    #[arg(short, long, value_name = "OUT")]
    pub output: PathBuf,
    /// Replace the output if it exists
    #[arg(short, long)]
    pub force: bool,
}

fn number(text: &str) -> Result<usize, &'static str> {
    let parsed = match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => usize::from_str_radix(digits, 16),
        None => text.parse(),
    };
    parsed.map_err(|_| "expected a decimal number such as 1088, or hex such as 0x440")
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("expected a number of seconds, such as 30 or 0.5")
}
