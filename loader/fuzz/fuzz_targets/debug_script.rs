//! Any bytes as a DEBUG script. What is accepted prints as a script that means the same.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::legacy::Script;

fuzz_target!(|bytes: &[u8]| match Script::parse(bytes) {
    Ok(script) => assert_eq!(
        Script::parse(script.to_string().as_bytes()).unwrap(),
        script
    ),
    Err(error) => assert!(!error.to_string().contains(char::is_control)),
});
