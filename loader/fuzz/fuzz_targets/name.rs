//! Any text as a stored name: one visible path component, which a second pass leaves alone.
#![no_main]

use std::path::{Component, Path};

use libfuzzer_sys::fuzz_target;
use pokets_loader::Payload;

fuzz_target!(|text: &str| {
    if let Some(name) = Payload::new(text, Vec::new()).unwrap().name() {
        assert!(
            Path::new(name)
                .components()
                .eq([Component::Normal(name.as_ref())])
        );
        assert!(name.len() <= 255 && !name.starts_with('.') && !name.contains(char::is_control));
        assert_eq!(Payload::new(name, Vec::new()).unwrap().name(), Some(name));
    }
});
