//! Lists the files of the game in a picture, and says which one starts it.
//!
//!     cargo run -p pokets-loader --example list -- docs/pokets.png

use std::{env, error::Error, fs};

use pokets_loader::{Picture, cartridge::Cartridge, extract};

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: list PICTURE")?;
    let game = Cartridge::from_payload(&extract(&Picture::read(fs::File::open(path)?)?)?)?;
    for entry in game.entries() {
        println!("{:>9}  {}", entry.size(), entry.path());
    }
    println!("It starts with {}.", game.start(None)?.path());
    Ok(())
}
