//! `cargo pokets`, installed and used as an outsider would.

use std::{env, fs, path::PathBuf};

use anyhow::Result;
use pokets_tests::{have, install};
use xtask::{setup::DOSBOX, shell};

/// Someone with the command on the path, and no display.
struct User {
    home: PathBuf,
    folder: PathBuf,
}

impl User {
    /// The exit status of `cargo WORDS`, its output and its errors.
    fn cargo(&self, words: &str) -> Result<(Option<i32>, String, String)> {
        let path = env::var_os("PATH").unwrap_or_default();
        let path = [self.home.join("bin")]
            .into_iter()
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
    };

    user.fails("pokets build", "cargo pokets new")?;
    user.fails("pokets new con", "CON is a device")?;
    user.succeeds("pokets new hello")?;
    user.fails("pokets new hello", "exists already")?;
    user.folder.push("hello");
    builds_as_it_is(&user)?;
    if have(&[DOSBOX]) {
        runs(&user)?;
    }
    is_told_what_does_not_fit(&user)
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
    assert!(exe.len() <= 2048, "{}", exe.len());
    let verified = shell::read(shell::pokets()?.arg("verify").arg(dist.join("HELLO.SFV")))?;
    assert_eq!(verified.matches("OK").count(), 2, "{verified}");
    let mut extract = shell::pokets()?;
    extract.arg("extract").arg(dist.join("HELLO.GIF"));
    assert!(extract.args(["-o", "-"]).output()?.stdout == exe);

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
    Ok(())
}

fn is_told_what_does_not_fit(user: &User) -> Result<()> {
    let table = "static TABLE: [u8; 70_000] = [1; _]; core::hint::black_box(&TABLE)[0]";
    user.writes("stack = 4096", table)?;
    let errors = user.fails("pokets build", "bytes too large")?;
    assert!(!errors.contains("lld"), "{errors}");

    // The figure is exact.
    user.writes("stack = 66_000", "0")?;
    let errors = user.fails("pokets build", "bytes too large")?;
    let excess = errors
        .split("HELLO.EXE is ")
        .nth(1)
        .and_then(|rest| rest.split(' ').next());
    let largest = 66_000 - excess.unwrap_or_default().parse::<u32>()?;
    user.writes(&format!("stack = {}", largest + 2), "0")?;
    user.fails("pokets build", "HELLO.EXE is 2 bytes too large")?;
    user.writes(&format!("stack = {largest}"), "0")?;
    user.succeeds("pokets build")?;

    user.writes(
        "stack = 4096",
        "core::hint::black_box(&[_line[0]; 64_000])[0]",
    )?;
    user.fails("pokets build", "needs 640")?;
    user.writes("stack = 4096", "extern crate alloc; alloc::vec![0][0]")?;
    user.fails("pokets build", "heap = ")?;
    Ok(())
}
