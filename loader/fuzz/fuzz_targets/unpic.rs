//! Any bytes as a picture or a list for UNPIC, which writes one file or none.
#![no_main]

#[allow(dead_code)]
#[path = "../../../unpic/tests/it/machine.rs"]
mod machine;

use libfuzzer_sys::fuzz_target;
use machine::Machine;

fuzz_target!(|bytes: &[u8]| {
    for command_line in ["A.SFV", "A.SFV 1234"] {
        let machine = Machine::with(&[("A.SFV", bytes)]);
        machine.disk.room.set(Some(1 << 20));
        let errorlevel = machine.run(command_line);
        assert!(machine.file("A.SFV") == bytes);
        assert!(machine.names().len() <= 1 + usize::from(errorlevel == 0));
    }
});
