//! Puts a program, or a game's ZIP, on as many disks as it takes: `post-1.jpg` and so on.
//!
//!     cargo run -p pokets-loader --example embed -- GAME.ZIP post

use std::{env, error::Error, fs};

use pokets_loader::{Embed, Format, Layout, Payload};

fn main() -> Result<(), Box<dyn Error>> {
    let (file, name) = env::args()
        .nth(1)
        .zip(env::args().nth(2))
        .ok_or("usage: embed FILE NAME")?;
    let payload = Payload::read(&file, fs::File::open(&file)?)?;
    let disks = Embed::new(&payload)
        .layout(Layout::Disk)
        .files(Format::Jpeg)?;
    for (disk, number) in disks.iter().zip(1..) {
        let path = format!("{name}-{number}.jpg");
        fs::write(&path, &disk.bytes)?;
        println!("{path}: {}x{} pixels", disk.width, disk.height);
    }
    Ok(())
}
