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
        ("DOS.YML", bytes),
        ("dosbox.conf", bytes),
        ("dosbox_g_single.conf", &conf),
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
        // Before the lock there are only mounts, of the game's own entries.
        let commands = plan.commands(|_| "ours".into());
        let mounts = commands.iter().skip(1);
        for mount in mounts.take_while(|line| *line != "config -securemode") {
            let words = Vec::from_iter(mount.split(' '));
            assert!(matches!(words[0], "mount" | "imgmount") && words[2].starts_with("ours"));
            assert!(!words[2].contains("..") && !mount.contains(['<', '>', '|', '%', '\r', '\n']));
        }
    }
});
