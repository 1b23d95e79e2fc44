//! The best score, kept in a file beside the game.

use pokets_dos::fs::{self, File};

const FILE: &str = "BEST.DAT";

/// The score that was saved, or 0.
pub fn load() -> u32 {
    let mut bytes = [0; 4];
    match File::open(FILE).and_then(|mut file| file.read(&mut bytes)) {
        Ok(4) => u32::from_le_bytes(bytes),
        _ => 0,
    }
}

/// Keeps `score` for the next run.
pub fn save(score: u32) -> fs::Result<()> {
    // Writing over the old score, unlike making the file anew, cannot leave it empty.
    let mut file = File::edit(FILE).or_else(|_| File::create(FILE))?;
    file.write(&score.to_le_bytes())?;
    file.close()
}
