//! Any bytes as a game's program, its batch file and each of its files for other players.
#![no_main]

use libfuzzer_sys::fuzz_target;
use pokets_loader::cartridge::Cartridge;
use pokets_loader::launch::{Plan, Request, Saves};

fuzz_target!(|bytes: &[u8]| {
    let conf = [b"[autoexec]\n", bytes].concat();
    for (name, bytes) in [
        ("C.EXE", bytes),
        ("GO.BAT", bytes),
        ("DOSBOX.BAT", bytes),
        ("AUTOBOOT.DBP", bytes),
        ("dosbox.conf", bytes),
        (".jsdos/dosbox.conf", &conf),
    ] {
        let files = [
            (name, bytes),
            ("A.COM", b"a"),
            ("D/B.COM", b"b"),
            ("RTM.COM", b"c"),
        ];
        let game =
            Cartridge::from_files("G", files.map(|(path, bytes)| (path.into(), bytes.into())))
                .unwrap();
        assert!(
            !game
                .warnings()
                .iter()
                .any(|warning| warning.to_string().contains(char::is_control))
        );
        let saves = Saves::find(&game, &[]).unwrap();
        let Ok(plan) = Plan::new(&game, &saves, &Request::default()) else {
            continue;
        };
        assert!(
            plan.config
                .chars()
                .all(|c| c.is_ascii_alphanumeric() || "[]=_ \n".contains(c))
        );
        // The echo, the drive, the folder and the start, and nothing of the file's own making.
        let (_, batch) = plan.scratch.last().unwrap();
        assert!(batch.lines().count() == 4 && batch.is_ascii() && !batch.contains(['<', '>', '|']));
    }
});
