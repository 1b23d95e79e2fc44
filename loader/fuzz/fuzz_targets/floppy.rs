//! Any bytes as the image of a floppy disk.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::Payload;
use pokets_loader::cartridge::Cartridge;

/// The description of a disk with one FAT and sixteen entries in its root, each of one sector.
const SMALL: [u8; 13] = [0, 2, 1, 1, 0, 1, 16, 0, 40, 0, 0xF0, 1, 0];

fuzz_target!(|bytes: &[u8]| {
    let described = [&[0; 11][..], &SMALL, &[0; 488], bytes].concat();
    for image in [bytes.to_vec(), described] {
        let Ok(game) = Cartridge::from_payload(&Payload::new("a.img", image).unwrap()) else {
            continue;
        };
        for entry in game.entries() {
            assert!(
                entry
                    .path()
                    .split('/')
                    .all(|part| !matches!(part, "" | "." | ".."))
            );
            assert_eq!(game.read(entry).unwrap().len() as u64, entry.size());
        }
    }
});
