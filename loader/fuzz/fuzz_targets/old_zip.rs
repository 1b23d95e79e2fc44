//! Any bytes as a file that is compressed by Shrink, Reduce or Implode.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::cartridge::Cartridge;

fuzz_target!(|input: (u8, u8, u16, &[u8])| {
    let (method, flags, size, packed) = input;
    let fields = [
        &[10, 0, flags & 6, 0, method % 6 + 1, 0][..],
        &[0; 8],
        &(packed.len() as u32).to_le_bytes(),
        &u32::from(size).to_le_bytes(),
        &[1, 0, 0, 0],
    ]
    .concat();
    let file = [b"PK\x03\x04", &fields[..], b"A", packed].concat();
    let directory = [b"PK\x01\x02\0\0", &fields[..], &[0; 14], b"A"].concat();
    let [length, offset] = [directory.len(), file.len()].map(|bytes| (bytes as u32).to_le_bytes());
    let end = [
        &b"PK\x05\x06\0\0\0\0\x01\0\x01\0"[..],
        &length,
        &offset,
        &[0; 2],
    ]
    .concat();
    if let Ok(game) = Cartridge::from_zip("game", [file, directory, end].concat()) {
        let contents = game.read(&game.entries()[0]);
        assert!(contents.is_err() || contents.unwrap().len() == usize::from(size));
    }
});
