//! The platform's drawing on a slow machine. FRAMES.EXE times itself by DOS's own clock,
//! which a busy host does not disturb.

use std::fs;

use anyhow::Result;

use crate::{cross, rig::Machine, setup};

pub fn run() -> Result<()> {
    setup::require(&[setup::DOSBOX])?;
    let (package, machine) = (cross::package()?, Machine::new()?);
    let exe = package.build(package.program("frames")?)?.exe()?;
    fs::write(machine.d().join("FRAMES.EXE"), exe)?;
    machine.run(&["FRAMES > OUT"])?;
    println!("{}", machine.text("OUT")?.replace('\r', ""));
    Ok(())
}
