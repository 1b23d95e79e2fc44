//! Any bytes as a game's `POKETS.INI`.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::cartridge::Settings;

fuzz_target!(|file: &[u8]| {
    match Settings::parse(file) {
        Ok(settings) => {
            let is_ours = |c: char| c.is_ascii_alphanumeric() || "[]=_ \n".contains(c);
            let config = settings.dosbox_config();
            assert!(config.chars().all(is_ours) && !config.contains("autoexec"));
            let written = settings.to_string();
            assert_eq!(Settings::parse(written.as_bytes()).unwrap(), settings);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
    }
});
