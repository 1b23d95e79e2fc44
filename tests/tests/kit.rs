//! `cargo pokets`, installed and used as an outsider would.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};
use std::{collections::BTreeSet, env, fs};

use anyhow::{Context, Result};
use pokets_loader::{Crc32, Format, Layout, Payload, Picture, cartridge::Cartridge};
use pokets_tests::{WINDOW, have, install};
use xtask::{rig::Machine, setup::DOSBOX, shell};

/// Someone with the command on the path, and no display.
struct User {
    home: PathBuf,
    folder: PathBuf,
    /// The folder of an optimised `cargo-pokets`, which does all but `new` in place of the installed one.
    quicker: Option<PathBuf>,
}

impl User {
    /// The exit status of `cargo WORDS`, its output and its errors.
    fn cargo(&self, words: &str) -> Result<(Option<i32>, String, String)> {
        let path = env::var_os("PATH").unwrap_or_default();
        let quicker = self.quicker.clone();
        let path = (quicker
            .filter(|_| !words.starts_with("pokets new"))
            .into_iter())
        .chain([self.home.join("bin")])
        .chain(env::split_paths(&path));
        let mut cargo = cargo_pokets::shell::cargo(&self.folder);
        for name in [
            "CARGO_TARGET_DIR",
            "DISPLAY",
            "WAYLAND_DISPLAY",
            "SDL_VIDEODRIVER",
        ] {
            cargo.env_remove(name);
        }
        if words.starts_with("pokets") {
            // `core` has been compiled for DOS there already.
            cargo.env("CARGO_TARGET_DIR", shell::target());
        }
        let output = cargo
            .args(words.split(' '))
            .env("PATH", env::join_paths(path)?)
            .env("XDG_DATA_HOME", &self.home)
            .output()?;
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Ok((
            output.status.code(),
            text(&output.stdout),
            text(&output.stderr),
        ))
    }

    #[track_caller]
    fn succeeds(&self, words: &str) -> Result<String> {
        let (status, output, errors) = self.cargo(words)?;
        assert!(
            status == Some(0) && !errors.contains("warning:"),
            "{words}: {errors}"
        );
        Ok(output)
    }

    #[track_caller]
    fn fails(&self, words: &str, cause: &str) -> Result<String> {
        let (status, _, errors) = self.cargo(words)?;
        assert!(
            status == Some(2) && errors.contains(cause),
            "{words}: {errors}"
        );
        Ok(errors)
    }

    /// Runs `steps` with `lines` at the end of Cargo.toml, which is in its table for POKETS.
    fn with_settings<T>(&self, lines: &str, steps: impl FnOnce() -> Result<T>) -> Result<T> {
        let path = self.folder.join("Cargo.toml");
        let before = fs::read_to_string(&path)?;
        fs::write(&path, format!("{before}{lines}\n"))?;
        let result = steps();
        fs::write(path, before)?;
        result
    }

    fn writes(&self, settings: &str, body: &str) -> Result<()> {
        let source = format!(
            "#![no_main]\n#![no_std]\npokets_dos::program!(main, {settings});\n\
             fn main(_line: &[u8]) -> u8 {{ {body} }}\n"
        );
        Ok(fs::write(self.folder.join("src/main.rs"), source)?)
    }
}

/// One story, because each step needs the one before and the first is slow.
#[test]
fn from_nothing_to_a_picture_that_holds_a_program() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let home = scratch.path().join("a üser's home");
    install::from_git("cargo-pokets", &home)?;
    let mut user = User {
        folder: home.clone(),
        home,
        quicker: None,
    };

    user.fails("pokets build", "cargo pokets new")?;
    user.fails("pokets new con", "CON is a device")?;
    user.succeeds("pokets new hello")?;
    user.fails("pokets new hello", "exists already")?;
    user.folder.push("hello");
    builds_as_it_is(&user)?;
    if have(&[DOSBOX]) {
        runs(&user)?;
        explains_a_failure(&user)?;
    }
    user.quicker = Some(optimised_command()?);
    ships_data_and_settings(&user)?;
    fills_a_set_of_disks(&user)?;
    chooses_speed_over_size(&user)?;
    is_told_what_does_not_fit(&user)?;

    user.folder.pop();
    user.succeeds("pokets new cave --game")?;
    user.folder.push("cave");
    makes_a_game(&user)?;

    user.folder.pop();
    builds_the_game_of_an_earlier_kit(&mut user)
}

/// The installed command is unoptimised, and would spend minutes on the pictures that follow.
fn optimised_command() -> Result<PathBuf> {
    // With xtask's features, the libraries are compiled already.
    let words = "build --locked --quiet --bin cargo-pokets --package cargo-pokets --package xtask";
    shell::run(shell::cargo().args(words.split(' ')))?;
    Ok(shell::target().join("debug"))
}

/// The fixture is all that `new --game` wrote before art could lie outside the segment.
fn builds_the_game_of_an_earlier_kit(user: &mut User) -> Result<()> {
    let newer = user.folder.join("cave");
    user.folder.push("earlier");
    xtask::cross::unpack_earlier_game(&user.folder)?;
    // Its manual says that drafts can lie there.
    fs::copy(
        newer.join("art/ouch.wav"),
        user.folder.join("art/draft.wav"),
    )?;
    user.succeeds("pokets build")?;

    // The upgrade is to take the platform of a new crate. These files are older than that build.
    fs::remove_dir_all(user.folder.join("platform"))?;
    fs::rename(newer.join("platform"), user.folder.join("platform"))?;
    user.succeeds("pokets build")?;
    if have(WINDOW) {
        takes_a_gem_and_keeps_the_score(&user.folder, [(0, 0), (0, 0)])?;
    }
    if have(&[DOSBOX]) {
        fs::write(user.folder.join("data/LEVEL.TXT"), "#")?;
        let (status, _, errors) = user.cargo("pokets run --debug")?;
        assert!(
            status == Some(1) && errors.contains("LEVEL.TXT: row 1"),
            "{errors}"
        );
    }
    let report = user.succeeds("pokets size")?;
    let logo = report.lines().rfind(|row| row.ends_with("cave::art::LOGO"));
    let logo = logo.and_then(|row| row.split_whitespace().next()?.parse().ok());
    assert!(logo > Some(1000), "{report}");
    Ok(())
}

fn builds_as_it_is(user: &User) -> Result<()> {
    // Neither may reach the DOS build.
    let config = user.folder.join(".cargo");
    fs::create_dir(&config)?;
    let settings = "[build]\nrustc-wrapper = 'false'\nrustflags = ['-Copt-level=0']\n";
    fs::write(config.join("config.toml"), settings)?;
    user.succeeds("pokets build")?;
    fs::remove_dir_all(config)?;

    let dist = user.folder.join("dist");
    let exe = fs::read(dist.join("HELLO.EXE"))?;
    assert!(exe.len() <= 1100, "{}", exe.len());
    assert!(exe[28..].starts_with(b"NAMEhello-"));
    let workflow = fs::read_to_string(user.folder.join(".github/workflows/picture.yml"))?;
    assert!(workflow.contains("same-as: dist/HELLO.GIF\n"), "{workflow}");
    let verified = shell::read(shell::pokets()?.arg("verify").arg(dist.join("HELLO.SFV")))?;
    assert_eq!(verified.matches("OK").count(), 2, "{verified}");
    let mut extract = shell::pokets()?;
    extract.arg("extract").arg(dist.join("HELLO.GIF"));
    assert!(extract.args(["-o", "-"]).output()?.stdout == exe);
    let picture = Picture::decode(&fs::read(dist.join("HELLO.GIF"))?)?;
    assert_eq!(pokets_loader::manifest(&picture)?.layout, Layout::Sturdy);

    user.succeeds("check")?;
    user.succeeds("doc -p pokets-dos --no-deps")?;
    assert!(
        user.folder
            .join("target/doc/pokets_dos/mouse/struct.Mouse.html")
            .exists()
    );
    Ok(())
}

fn runs(user: &User) -> Result<()> {
    assert_eq!(user.succeeds("pokets run")?.trim_end(), "Hello from DOS!");
    let echo = r#"for word in pokets_dos::arguments(_line) { pokets_dos::print!("[{}]", word.escape_ascii()) } 7"#;
    user.writes("stack = 2048", echo)?;
    let (status, output, errors) = user.cargo(r"pokets run --pack -- C:\A.TXT --b")?;
    assert_eq!(
        (status, &*output),
        (Some(7), r"[C:\\A.TXT][--b]"),
        "{errors}"
    );

    user.writes("stack = 2048", "loop { pokets_dos::clock::sleep(100) }")?;
    let (status, _, errors) = user.cargo("pokets run --timeout 0.5")?;
    assert!(status == Some(124) && errors.contains("0.5 s"), "{errors}");
    Ok(())
}

fn explains_a_failure(user: &User) -> Result<()> {
    let fail = r#"
        fn dive(depth: u32) -> u32 { core::hint::black_box(dive(depth + 1)) }
        let _screen = pokets_dos::graphics::Graphics::open();
        match _line.trim_ascii() {
            b"INDEX" => _line[99],
            b"SUM" => 255 + _line[1],
            _ => dive(0) as u8,
        }"#;
    user.writes(
        "stack = 4096",
        &format!("#![allow(unconditional_recursion)] {fail}"),
    )?;
    for (words, expected) in [
        ("-- INDEX", &["Internal error."][..]),
        ("--debug -- INDEX", &["src/main.rs:8:", "the index is 99"]),
        ("--debug -- SUM", &["src/main.rs:9:", "add with overflow"]),
        ("--debug", &["Stack overflow."]),
        ("--pack", &["Stack overflow."]),
    ] {
        let (status, _, errors) = user.cargo(&format!("pokets run {words}"))?;
        let said = expected.iter().all(|part| errors.contains(part));
        assert!(status == Some(101) && said, "{words}: {errors}");
    }
    Ok(())
}

fn makes_a_game(user: &User) -> Result<()> {
    user.succeeds("clippy -- -D warnings")?;
    user.succeeds("fmt --check")?;
    user.succeeds("pokets build")?;
    let picture = Picture::decode(&fs::read(user.folder.join("dist/CAVE.GIF"))?)?;
    let game = Cartridge::from_payload(&pokets_loader::extract(&picture)?)?;
    let files: Vec<_> = game.entries().iter().map(|file| file.path()).collect();
    assert_eq!(files, ["CAVE.EXE", "POKETS.INI"]);
    assert_eq!(game.settings()?.buttons(), Some("Space:Jump, P:Pause"));

    if have(WINDOW) {
        takes_a_gem_and_keeps_the_score(&user.folder, [(4, 4), (4, 2)])?;
    }
    let report = user.succeeds("pokets size")?;
    assert!(report.contains("  65206  cave::art::TITLE\n"), "{report}");
    // DOS has room for this sample or for the scroller, and not for both.
    let chime = user.folder.join("art/chime.wav");
    let short = fs::read(&chime)?;
    let sound = short
        .windows(4)
        .position(|it| it == b"data")
        .context("no sound")?
        + 4;
    let frame = u32::from(short[32]);
    let length = (340_000 * frame).to_le_bytes();
    fs::write(
        &chime,
        [&short[..sound], &length, &vec![0; 340_000 * frame as usize]].concat(),
    )?;
    user.fails(
        "pokets build",
        "beside a `Scroller`.\ncave::art::CHIME takes",
    )?;
    fs::write(user.folder.join("art/heart.png"), "")?;
    user.fails("pokets build", "heart.png")?;
    Ok(())
}

/// The game writes "Best" and "Score" at these two places.
fn takes_a_gem_and_keeps_the_score(game: &Path, [best, score]: [(usize, usize); 2]) -> Result<()> {
    let machine = Machine::new()?;
    let files = Cartridge::from_payload(&Payload::new(
        "CAVE.ZIP",
        fs::read(game.join("dist/CAVE.ZIP"))?,
    )?)?;
    for file in files.entries() {
        fs::write(machine.d().join(file.path()), files.read(file)?)?;
    }
    // Of the ROM's letters, this dot is inked in a 0, but not in a 1.
    let dot = |(x, y): (usize, usize), before: &str| (2 * x + before.len() * 16, 2 * y + 2);
    let (yellow, white) = ([255, 255, 85], [255; 3]);

    let mut window = machine.start(&["CAVE"])?;
    window.wait_for_colour(dot(best, "Best "), yellow)?;
    // The one gem to the left is reached before a bat may bite.
    window.hold("Left", true)?;
    window.press("Return")?;
    window.wait_for_colour(dot(score, "Score 1"), white)?;
    window.hold("Left", false)?;
    window.press("p")?;
    window.press("Escape")?;
    window.wait_for_colour(dot(best, "Best 1"), yellow)?;
    window.press("Escape")?;
    window.finish()?;

    let again = machine.start(&["CAVE"])?;
    again.wait_for_colour(dot(best, "Best 1"), yellow)
}

fn ships_data_and_settings(user: &User) -> Result<()> {
    let print_a_file = r#"
        let mut text = [0; 5];
        let file = pokets_dos::fs::File::open(br"MAPS\ONE.TXT");
        let read = file.and_then(|mut file| file.read(&mut text));
        pokets_dos::stdio::write(pokets_dos::stdio::Stream::Output, &text);
        read.is_err().into()"#;
    user.writes("stack = 2048", print_a_file)?;
    for (file, text) in [("data/maps/one.txt", "a map"), ("data/.gitkeep", "")] {
        cargo_pokets::shell::replace(&user.folder.join(file), text.as_bytes())?;
    }
    if have(&[DOSBOX]) {
        assert_eq!(user.succeeds("pokets run --cycles 3000")?, "a map");
        an_edit_beats_the_saved_copy(user)?;
    }

    let green = Picture::from_rgb(80, 80, vec![[0, 200, 0]; 6400])?;
    fs::write(user.folder.join("green.png"), green.encode(Format::Png)?)?;
    let dist = user.folder.join("dist");
    let built = |settings| {
        user.with_settings(settings, || user.succeeds("pokets build"))?;
        anyhow::Ok(Picture::decode(&fs::read(dist.join("HELLO.GIF"))?)?)
    };
    let (outside, inside) = (
        user.folder.join("green.png"),
        user.folder.join("data/green.png"),
    );
    fs::copy(outside, &inside)?;
    let picture = built("cycles = 12_000\ncover = 'data/green.png'")?;
    fs::remove_file(inside)?;
    let is_green = |&&[red, green, _]: &&[u8; 3]| red < 60 && green > 140;
    assert!(picture.to_rgb().iter().filter(is_green).count() > picture.to_rgb().len() / 2);
    let zip = pokets_loader::extract(&picture)?;
    assert!(zip.bytes() == fs::read(dist.join("HELLO.ZIP"))?);
    let game = Cartridge::from_payload(&zip)?;
    let files: Vec<_> = game.entries().iter().map(|file| file.path()).collect();
    assert_eq!(files, ["HELLO.EXE", "POKETS.INI", "maps/one.txt"]);
    assert_eq!(game.settings()?.cycles(), Some("12000".parse()?));
    let verified = shell::read(shell::pokets()?.arg("verify").arg(dist.join("HELLO.SFV")))?;
    assert_eq!(verified.matches("OK").count(), 3, "{verified}");

    assert!(built("title = 'One'")?.to_rgb() != built("title = 'Another'")?.to_rgb());
    let hidden = pokets_loader::manifest(&built("layout = 'hidden'\ncover = 'green.png'")?)?;
    assert_eq!(hidden.layout, Layout::Hidden);
    for (setting, cause) in [
        ("titel = 'One'", "unknown field `titel`"),
        ("cycles = 1", "bad `cycles` in Cargo.toml"),
        ("layout = 'round'", "bad `layout` in Cargo.toml"),
        ("cover = 'gone.png'", "gone.png"),
    ] {
        user.with_settings(setting, || user.fails("pokets build", cause))?;
    }
    Ok(())
}

fn an_edit_beats_the_saved_copy(user: &User) -> Result<()> {
    let stores = fs::read_dir(user.home.join("pokets/games"))?.flatten();
    let mut maps = stores.map(|store| store.path().join("files/MAPS/ONE.TXT"));
    fs::write(maps.find(|map| map.exists()).context("no map")?, "saved")?;
    let data = user.folder.join("data");
    fs::write(data.join("NEWS.TXT"), "another version")?;
    assert_eq!(user.succeeds("pokets run")?, "saved");
    fs::remove_file(data.join("NEWS.TXT"))?;
    for map in ["other", "a map"] {
        fs::write(data.join("maps/one.txt"), map)?;
        assert_eq!(user.succeeds("pokets run")?, map);
    }
    Ok(())
}

fn fills_a_set_of_disks(user: &User) -> Result<()> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let noise = (0..25_000).flat_map(|n| hasher.hash_one(n).to_le_bytes());
    let noise = Vec::from_iter(noise);
    fs::write(user.folder.join("data/NOISE.DAT"), &noise)?;
    user.with_settings("layout = 'sturdy'", || {
        user.fails("pokets build", "layout = \"disk\"")
    })?;
    let dist = user.folder.join("dist");
    let built = |settings| {
        user.with_settings(settings, || user.succeeds("pokets build"))?;
        let names = fs::read_dir(&dist)?.map(|file| Ok(file?.file_name().display().to_string()));
        let names: BTreeSet<_> = names.collect::<Result<_>>()?;
        anyhow::Ok(Vec::from_iter(names).join(" ").replace("HELLO", ""))
    };
    assert_eq!(built("")?, "-1.GIF -2.GIF -3.GIF .EXE .SFV .ZIP");
    let mut extract = shell::pokets()?;
    extract
        .current_dir(&dist)
        .args(["extract", "HELLO-3.GIF", "HELLO-1.GIF", "-o", "-"]);
    let zip = extract.output()?.stdout;
    let listed = format!("HELLO.ZIP {}", Crc32::of(&zip));
    assert!(fs::read_to_string(dist.join("HELLO.SFV"))?.contains(&listed));
    assert!(fs::read(dist.join("HELLO.ZIP"))? == zip);
    let game = Cartridge::from_payload(&Payload::new("HELLO.ZIP", zip)?)?;
    let file = game
        .entries()
        .iter()
        .find(|file| file.path() == "NOISE.DAT");
    assert!(game.read(file.context("no NOISE.DAT")?)? == noise);

    let too_much = (0..900_000).flat_map(|n| hasher.hash_one(n).to_le_bytes());
    fs::write(user.folder.join("data/NOISE.DAT"), Vec::from_iter(too_much))?;
    let errors = user.fails("pokets build", "Take files out of data/")?;
    assert!(errors.contains("32 disks"), "{errors}");

    fs::remove_dir_all(user.folder.join("data"))?;
    assert_eq!(built("")?, ".EXE .GIF .SFV");
    Ok(())
}

fn chooses_speed_over_size(user: &User) -> Result<()> {
    // Only a build for speed unrolls this.
    let body = "for n in 0..40_u32 { core::hint::black_box(n); } 0";
    user.writes("stack = 2048", body)?;
    let length = || {
        user.succeeds("pokets build")?;
        anyhow::Ok(fs::metadata(user.folder.join("dist/HELLO.EXE"))?.len())
    };
    let small = length()?;
    let fast = user.with_settings("[profile.release]\nopt-level = 3", length)?;
    assert!(fast > small + 200, "{small} and {fast}");
    let report = user.succeeds("pokets size")?;
    assert!(
        report.contains(&format!(" {small}  HELLO.EXE before packing\n")),
        "{report}"
    );
    Ok(())
}

fn is_told_what_does_not_fit(user: &User) -> Result<()> {
    let table = "static TABLE: [u8; 70_000] = [1; _]; core::hint::black_box(&TABLE)[0]";
    user.writes("stack = 4096", table)?;
    let errors = user.fails("pokets build", "bytes too large")?;
    assert!(
        !errors.contains("lld") && errors.contains("`cargo pokets size`"),
        "{errors}"
    );
    let culprit = "hello::main::TABLE takes 70000. Read it from a file";
    assert!(
        errors.contains(culprit) && !errors.contains("`stack`"),
        "{errors}"
    );
    let (status, report, errors) = user.cargo("pokets size")?;
    assert!(status == Some(0) && !errors.contains("error"), "{errors}");
    assert!(
        report.lines().take(2).any(|line| line.starts_with(culprit)),
        "{report}"
    );
    assert!(report.contains("  70000  hello::main::TABLE\n"), "{report}");

    // The figure is exact.
    user.writes("stack = 66_000", "0")?;
    let errors = user.fails("pokets build", "bytes too large")?;
    assert!(
        errors.contains("The stack takes 66000. Lower `stack`"),
        "{errors}"
    );
    let excess = errors
        .split("HELLO.EXE is ")
        .nth(1)
        .and_then(|rest| rest.split(' ').next());
    let largest = 66_000 - excess.unwrap_or_default().parse::<u32>()?;
    user.writes(&format!("stack = {}", largest + 2), "0")?;
    user.fails("pokets build", "HELLO.EXE is 2 bytes too large")?;
    let report = user.succeeds("pokets size")?;
    assert!(
        report.ends_with(" 2  too many for the segment\n"),
        "{report}"
    );
    user.writes(&format!("stack = {largest}"), "0")?;
    user.succeeds("pokets build")?;

    user.writes(
        "stack = 4096",
        "core::hint::black_box(&[_line[0]; 64_000])[0]",
    )?;
    user.fails("pokets build", "needs 640")?;
    assert!(
        user.succeeds("pokets size")?
            .starts_with("HELLO.EXE has a function that needs 640")
    );
    user.writes("stack = 4096", "extern crate alloc; alloc::vec![0][0]")?;
    user.fails("pokets build", "heap = ")?;
    user.writes(
        "heap = 60_000",
        "extern crate alloc; core::hint::black_box(alloc::vec![0])[0]",
    )?;
    user.fails("pokets build", "Lower `heap`")?;
    user.writes(
        "stack = 4096",
        r#"unsafe { core::arch::asm!("xadd al, al", out("al") _) }; 0"#,
    )?;
    user.fails("pokets build", "`xadd`, which a 386 lacks")?;
    Ok(())
}
