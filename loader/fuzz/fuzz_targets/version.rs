//! Any text as what is stored beside a game's saves: notes, and an identity.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::cartridge::{Cartridge, Fingerprint, Identity};
use pokets_loader::launch::{Saves, Stored, Version};

fuzz_target!(|text: &str| {
    for text in [text, &format!("pokets game 1\ngame {text}")] {
        if let Ok(identity) = text.parse::<Identity>() {
            assert!(Version::parse(&identity.key(), &identity.to_string()).is_ok());
        }
        if let Ok(version) = Version::parse("key", text) {
            let again = Version::parse("key", &version.to_string()).unwrap();
            let game = Cartridge::from_files("g", [("G.COM".into(), vec![0xC3])]).unwrap();
            let mut saves = Saves::find(&game, &[again]).unwrap();
            let save = Stored {
                store: "key".into(),
                path: "A/B".into(),
                fingerprint: Fingerprint::of(&[]),
                modified: 0,
            };
            let list = |_: &str| Ok::<_, ()>(vec![save.clone()]);
            let copies = saves.inherit(Some(&version), &list).unwrap().copies;
            assert!(copies.keys().all(|path| "A/B".ends_with(path)));
        }
    }
});
