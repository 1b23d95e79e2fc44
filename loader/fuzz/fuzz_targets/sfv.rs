//! Any bytes as a checksum list.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|list: &[u8]| {
    for entry in pokets_loader::sfv::parse(list) {
        match entry {
            Ok(entry) => {
                assert!(!entry.path.is_empty() && !entry.path.contains(['\\', '\r', '\n']))
            }
            Err(error) => assert!(!error.to_string().contains(char::is_control)),
        }
    }
});
