//! The source of the standard library, and a compiler that finds it in its own sysroot.

use std::{
    env,
    fs::{self, File},
    io,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result};

use crate::shell;

/// Where a sysroot has that source.
const LIBRARY: &str = "lib/rustlib/src/rust/library";

/// The source of the standard library of the compiler that serves `folder`.
///
/// If the toolchain lacks it, micromamba installs it under `target`, or else rustup adds it.
pub fn rust_source(folder: &Path, target: &Path) -> Result<PathBuf> {
    let in_sysroot = sysroot(folder)?.join(LIBRARY);
    if in_sysroot.is_dir() {
        return Ok(in_sysroot);
    }

    let _lock = lock(target)?;
    let version = rustc(folder, &["--version"])?;
    let version = version
        .split(' ')
        .nth(1)
        .context("rustc printed no version")?;
    let prefix = target.join(format!("rust-src-{version}"));
    let finished = prefix.join("finished");
    // A source outside the toolchain takes links and a shell script.
    if !finished.exists() && cfg!(unix) && which::which("micromamba").is_ok() {
        shell::step(&format!(
            "Installing rust-src {version} from conda-forge into {}",
            prefix.display()
        ));
        let _ = fs::remove_dir_all(&prefix);
        let mut create = Command::new("micromamba");
        create.args([
            "create",
            "--yes",
            "--quiet",
            "--no-deps",
            "--channel",
            "conda-forge",
            "--prefix",
        ]);
        match shell::read(create.arg(&prefix).arg(format!("rust-src={version}"))) {
            Ok(_) => fs::write(&finished, "")?,
            Err(error) => eprintln!("{error:#}"),
        }
    }
    if finished.exists() {
        return Ok(prefix.join(LIBRARY));
    }
    shell::add_component(folder, "rust-src")
        .context("the DOS build needs rust-src, from rustup or micromamba")?;
    Ok(in_sysroot)
}

/// Makes `-Zbuild-std` work in `cargo`, which runs in `folder`, with the source that
/// [`rust_source`] gives.
pub fn with_rust_source(cargo: &mut Command, folder: &Path, target: &Path) -> Result<()> {
    with_source(cargo, folder, target, rust_source(folder, target)?)
}

/// Gives `cargo` a compiler whose sysroot holds `source`.
///
/// From anywhere else, cargo hashes the source's path into every symbol, and that changes
/// the code. So a toolchain without the source gets a private sysroot, made of links.
pub fn with_source(
    cargo: &mut Command,
    folder: &Path,
    target: &Path,
    source: PathBuf,
) -> Result<()> {
    // Building the standard library is unstable; this unlocks it in the pinned stable compiler.
    cargo.env("RUSTC_BOOTSTRAP", "1");
    let real = sysroot(folder)?;
    if source == real.join(LIBRARY) {
        return Ok(());
    }

    let private = target.join("cross/sysroot");
    let host = format!("lib/rustlib/{}", rustc(folder, &["--print", "host-tuple"])?);
    let _lock = lock(target)?;
    let wrapper = private.join("rustc");
    link(&real.join(&host), &private.join(&host))
        .and_then(|()| link(&source, &private.join(LIBRARY)))
        .and_then(|()| write_wrapper(&wrapper))
        .with_context(|| format!("cannot make a sysroot in {}", private.display()))?;
    // Clippy has a compiler of its own, which reads `SYSROOT` too.
    cargo
        .env("RUSTC", wrapper)
        .env("POKETS_RUSTC", real.join("bin/rustc"))
        .env("SYSROOT", private);
    Ok(())
}

/// Cargo asks the compiler for its sysroot before it applies any flags, so a flag will not do.
fn write_wrapper(path: &Path) -> io::Result<()> {
    const SCRIPT: &str = "#!/bin/sh\nexec \"$POKETS_RUSTC\" --sysroot \"$SYSROOT\" \"$@\"\n";
    if fs::read_to_string(path).ok().as_deref() != Some(SCRIPT) {
        fs::write(path, SCRIPT)?;
    }
    #[cfg(unix)]
    fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755))?;
    Ok(())
}

/// Makes a link, or mends one that leads elsewhere, as it does once a checkout has moved.
fn link(original: &Path, place: &Path) -> io::Result<()> {
    if fs::read_link(place).is_ok_and(|old| old == original) {
        return Ok(());
    }
    // This removes a link and not its original. A copied checkout may have a real folder there.
    let _ = fs::remove_dir_all(place);
    place.parent().map_or(Ok(()), fs::create_dir_all)?;
    #[cfg(unix)]
    return std::os::unix::fs::symlink(original, place);
    #[cfg(windows)]
    std::os::windows::fs::symlink_dir(original, place)
}

/// Tests in several processes may set the toolchain up at once.
fn lock(target: &Path) -> Result<File> {
    let take = || {
        fs::create_dir_all(target)?;
        let file = File::create(target.join("rust-src.lock"))?;
        file.lock().map(|()| file)
    };
    take().with_context(|| format!("cannot write in {}", target.display()))
}

fn sysroot(folder: &Path) -> Result<PathBuf> {
    rustc(folder, &["--print", "sysroot"]).map(PathBuf::from)
}

fn rustc(folder: &Path, arguments: &[&str]) -> Result<String> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or("rustc".into()));
    Ok(shell::read(rustc.current_dir(folder).args(arguments))?
        .trim_end()
        .into())
}
