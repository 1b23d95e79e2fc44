//! Any bytes as a game's archive: its listing, its files and what starts.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::cartridge::Cartridge;

fuzz_target!(|bytes: &[u8]| {
    let Ok(game) = Cartridge::from_zip("game", bytes.to_vec()) else {
        return;
    };
    for entry in game.entries() {
        for path in [entry.path(), entry.dos_path()] {
            assert!(!path.contains(['\\', ':']) && !path.contains(char::is_control));
            assert!(path.split('/').all(|part| !matches!(part, "" | "." | "..")));
        }
        if let Ok(contents) = game.read(entry) {
            assert_eq!(contents.len() as u64, entry.size());
        }
    }
    if let Ok(start) = game.start(None) {
        assert!(start.program().bytes().all(|byte| byte.is_ascii_graphic()));
    }
});
