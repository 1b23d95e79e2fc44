//! Lists the files of the game in a picture or a set of disks, and says which one starts it.
//!
//!     cargo run -p pokets-loader --example list -- docs/pokets.png

use std::{env, error::Error, fs};

use pokets_loader::{Picture, Pile, cartridge::Cartridge, read};

fn main() -> Result<(), Box<dyn Error>> {
    let mut pile = Pile::default();
    for path in env::args().skip(1) {
        pile.add(read(&Picture::read(fs::File::open(path)?)?)?)?;
    }
    let set = pile.likeliest().ok_or("usage: list PICTURE...")?;
    let game = Cartridge::from_payload(&pile.sets()[set].payload()?)?;
    for entry in game.entries() {
        println!("{:>9}  {}", entry.size(), entry.path());
    }
    println!("It starts with {}.", game.start(None)?.path());
    Ok(())
}
