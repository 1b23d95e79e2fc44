//! The platform's drawing on a slow machine. FRAMES.EXE times itself by DOS's own clock,
//! which a busy host does not disturb.

use std::fs;

use anyhow::Result;
use cargo_pokets::Package;

use crate::{cross, rig::Machine, setup, shell};

pub fn run() -> Result<()> {
    setup::require(&[setup::DOSBOX])?;
    println!("{}", output_of(cross::package()?, "frames")?);

    let folder = tempfile::tempdir()?;
    cross::unpack_earlier_game(folder.path())?;
    let source = shell::root().join("pokets-dos/programs/examples/sprites.rs");
    fs::copy(source, folder.path().join("src/main.rs"))?;
    let mut earlier = Package::find(folder.path(), None)?;
    (earlier.target, earlier.quiet) = (shell::target(), true);
    let (inside, outside) = (
        output_of(earlier, "cave")?,
        output_of(cross::package()?, "sprites")?,
    );
    println!(
        "Cycles to draw a sprite from outside the segment, and as an earlier platform did from inside"
    );
    for (outside, inside) in outside.lines().zip(inside.lines()) {
        println!(
            "  {outside}, and{}",
            inside.rsplit(':').next().unwrap_or_default()
        );
    }
    Ok(())
}

fn output_of(mut package: Package, program: &str) -> Result<String> {
    // As anyone's program is built.
    package.settings.check_stack = None;
    let machine = Machine::new()?;
    let exe = package.build(package.program(program)?)?.exe()?;
    fs::write(machine.d().join("BENCH.EXE"), exe)?;
    machine.run(&["BENCH > OUT"])?;
    Ok(machine.text("OUT")?.replace('\r', ""))
}
