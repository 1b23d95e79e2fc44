//! `cargo xtask web`: the page that opens, plays and makes pictures, and its checks.

mod site;

use std::{
    fs,
    net::{Ipv4Addr, SocketAddr, TcpListener},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Context, Result, ensure};

use crate::{
    setup::{self, CHROMIUM, FIREFOX, Tool, chromium, firefox, on_path},
    shell::{self, step},
};

pub use site::write;

const NODE: Tool = Tool {
    name: "Node.js",
    present: || on_path("node"),
    package: "nodejs",
};
const NPM: Tool = Tool {
    name: "npm",
    present: || on_path("npm"),
    package: "npm",
};

/// Writes the site to dist/web, and with `serve` serves it on loopback until Ctrl-C.
pub fn run(serve: bool) -> Result<()> {
    let site = built_site()?;
    if !serve {
        eprintln!("The site is in {}", site.display());
        return Ok(());
    }
    let mut server = script("sirv-cli/bin.js")?;
    let address = free_address()?;
    server.arg(site).args(["--dev", "--quiet"]);
    server.env("HOST", address.ip().to_string());
    server.env("PORT", address.port().to_string());
    println!("Serving http://{address}/ until Ctrl-C");
    // Taking this process's place, the server cannot outlive it.
    #[cfg(unix)]
    return Err(std::os::unix::process::CommandExt::exec(&mut server).into());
    #[cfg(not(unix))]
    shell::run(&mut server)
}

/// Port 8080 of the loopback address, or any other if that is taken.
fn free_address() -> Result<SocketAddr> {
    let choices = [8080, 0].map(|port| SocketAddr::from((Ipv4Addr::LOCALHOST, port)));
    Ok(TcpListener::bind(&choices[..])?.local_addr()?)
}

/// Installs what the page's checks need.
pub fn install() -> Result<()> {
    packages().map(drop)
}

/// Runs ESLint and `tsc` on the source, whose types come from the WebAssembly's build.
pub fn lint() -> Result<()> {
    site::compile_library()?;
    step("ESLint and tsc");
    shell::run(script("eslint/bin/eslint.js")?.args(["--max-warnings", "0"]))?;
    shell::run(&mut script("typescript/bin/tsc")?)
}

/// Builds the site and tests it in Chromium and Firefox.
pub fn test() -> Result<()> {
    let site = built_site()?;
    step("The web page's tests");
    // Each file has a browser of its own, and spends much of its time waiting for DOSBox's clock.
    let options = ["--test", "--test-concurrency=2", "--test-reporter=spec"];
    shell::run(with_command(&site)?.args(options))
}

/// Plays the games of a built `site`, wherever it lies, as far as their titles.
pub fn check(site: &Path) -> Result<()> {
    shell::run(in_chromium(site)?.args(["--test-reporter=spec", "tests/shelf.test.js"]))
}

/// Times the way from choosing a picture to the game's title, and hiding a game beside the command.
pub fn bench() -> Result<()> {
    setup::require(&[setup::GNU_TIME, setup::IMAGEMAGICK])?;
    let site = built_site()?;
    shell::run(in_chromium(&site)?.arg("tests/bench.js"))?;
    let mut hiding = in_chromium(&site)?;
    hiding.env("POKETS_COMMAND", shell::build("pokets-loader", "pokets")?);
    shell::run(hiding.arg("tests/bench-hiding.js"))
}

fn built_site() -> Result<PathBuf> {
    let site = shell::root().join("dist/web");
    write(&site)?;
    Ok(site)
}

fn source() -> PathBuf {
    shell::root().join("tools/web")
}

/// The folder of npm's packages, installed afresh whenever the lock file has changed.
fn packages() -> Result<PathBuf> {
    setup::require(&[NODE, NPM])?;
    let folder = source().join("node_modules");
    let lock = fs::read(source().join("package-lock.json"))?;
    let installed = folder.join(".installed-lock.json");
    if !fs::read(&installed).is_ok_and(|old| old == lock) {
        step("Installing the web page's packages: npm ci");
        // On Windows npm is a script, which only a search of the path finds.
        let mut npm = Command::new(which::which("npm")?);
        npm.args(["ci", "--include=dev", "--ignore-scripts"]);
        shell::run(npm.args(["--no-audit", "--no-fund"]).current_dir(source()))?;
        fs::write(installed, lock)?;
    }
    Ok(folder)
}

fn node() -> Result<Command> {
    packages()?;
    let mut node = Command::new("node");
    node.current_dir(source());
    Ok(node)
}

/// Runs a script of one of the packages.
fn script(path: &str) -> Result<Command> {
    let mut node = node()?;
    node.arg(Path::new("node_modules").join(path));
    Ok(node)
}

/// Node, with the settings that tests/site.js reads.
fn in_chromium(site: &Path) -> Result<Command> {
    ensure!(site.is_dir(), "there is no site in {}", site.display());
    setup::require(&[CHROMIUM])?;
    let mut node = node()?;
    node.env("POKETS_SITE", std::path::absolute(site)?)
        .env("POKETS_CHROMIUM", chromium().context("no Chromium")?);
    Ok(node)
}

/// The same, for tests that also use the `pokets` command and Firefox.
fn with_command(site: &Path) -> Result<Command> {
    let mut node = in_chromium(site)?;
    setup::require(&[FIREFOX])?;
    node.env("POKETS_COMMAND", shell::pokets()?.get_program())
        .env("POKETS_FIREFOX", firefox().context("no Firefox")?);
    Ok(node)
}
