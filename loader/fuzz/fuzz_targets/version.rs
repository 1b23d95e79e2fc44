//! Any text as what is stored beside a game's saves: notes, and an identity.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::cartridge::Identity;
use pokets_loader::launch::{Inheritance, Version};

fuzz_target!(|text: &str| {
    for text in [text, &format!("pokets game 1\ngame {text}")] {
        if let Ok(identity) = text.parse::<Identity>() {
            assert!(Version::parse(&identity.key(), &identity.to_string()).is_ok());
        }
        if let Ok(version) = Version::parse("key", text) {
            let again = Version::parse("key", &version.to_string()).unwrap();
            let place = Inheritance::new(&version, &again).place("A/B", &b""[..]);
            assert!(place.unwrap().is_none_or(|path| path == "A/B"));
        }
    }
});
