//! `cargo xtask size`: `cargo pokets size` for our own programs, with their limits.

use anyhow::{Context, Result};

use crate::cross;

/// Prints where the bytes of the program called `name` go.
pub fn report(name: &str) -> Result<()> {
    let program = cross::SHIPPED
        .iter()
        .find(|program| program.name.eq_ignore_ascii_case(name));
    let program = program.with_context(|| format!("there is no program called {name}"))?;
    let linked = program.linked()?;
    print!("{}", linked.size_report(&program.exe_name())?);
    let packed = linked.packed_exe()?.len();
    println!("{packed:>7}  packed, of at most {}", program.limit);
    Ok(())
}
