//! Puts a file in a picture that survives the web.
//!
//!     cargo run -p pokets-loader --example embed -- GAME.EXE post.png

use std::{env, error::Error, fs};

use pokets_loader::{Embed, Format, Layout, Payload};

fn main() -> Result<(), Box<dyn Error>> {
    let (file, output) = env::args()
        .nth(1)
        .zip(env::args().nth(2))
        .ok_or("usage: embed FILE OUT.png")?;
    let payload = Payload::read(&file, fs::File::open(&file)?)?;
    let picture = Embed::new(&payload)
        .layout(Layout::Sturdy)
        .file(Format::Png)?;
    fs::write(&output, &picture.bytes)?;
    println!("{output}: {}x{} pixels", picture.width, picture.height);
    Ok(())
}
