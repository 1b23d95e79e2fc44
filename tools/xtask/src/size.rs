//! `cargo xtask size`: where the bytes of an EXE go.

use std::{cmp::Reverse, collections::BTreeMap};

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::{cross, mz};

/// Prints the functions of the program called `name` by size, then its modules and totals.
pub fn report(name: &str) -> Result<()> {
    let program = cross::SHIPPED
        .iter()
        .find(|program| program.name.eq_ignore_ascii_case(name));
    let program = program.with_context(|| format!("there is no program called {name}"))?;
    let bytes = program.elf()?;
    let elf = object::File::parse(&*bytes)?;

    // Identical functions are merged, so count each address once.
    let functions: BTreeMap<_, _> = elf
        .symbols()
        .filter(|symbol| symbol.kind() == SymbolKind::Text && symbol.size() > 0)
        .map(|s| {
            (
                s.address(),
                (
                    format!("{:#}", rustc_demangle::demangle(s.name().unwrap_or("?"))),
                    s.size(),
                ),
            )
        })
        .collect();
    let mut modules = BTreeMap::new();
    for (name, size) in functions.values() {
        *modules.entry(module(name)).or_insert(0) += size;
    }
    table(
        "Functions, with all that was inlined into them",
        functions.into_values().collect(),
    );
    table("Modules", modules.into_iter().collect());

    let section = |name| {
        elf.section_by_name(name)
            .map_or(0, |section| section.size())
    };
    let len = mz::from_elf(&bytes)?.len();
    println!("{:>7}  header", mz::HEADER_LEN);
    println!("{:>7}  code", section(".text"));
    println!(
        "{:>7}  text and tables",
        section(".rodata") + section(".data")
    );
    println!("{len:>7}  {} before packing", program.exe_name(),);
    let unlimited = cross::Program {
        limit: usize::MAX,
        ..*program
    };
    println!(
        "{:>7}  packed, of at most {}",
        unlimited.exe()?.len(),
        program.limit
    );
    println!("{:>7}  zeroed data, not in the file", section(".bss"));
    println!("{:>7}  stack", program.symbol("__stack_size")?);
    let free = program.symbol("__stack_limit")? - program.symbol("__bss_end")?;
    println!("{free:>7}  free in the segment");
    Ok(())
}

/// The first three modules of a function's path.
fn module(function: &str) -> String {
    let path = function
        .trim_start_matches('<')
        .rsplit_once("::")
        .map_or("(start-up)", |(path, _)| path);
    let modules = path
        .split("::")
        .take_while(|part| !part.contains(|c: char| c.is_uppercase() || c == '<'));
    modules.take(3).collect::<Vec<_>>().join("::")
}

fn table(title: &str, mut rows: Vec<(String, u64)>) {
    rows.sort_by_key(|&(_, size)| Reverse(size));
    println!("{title}");
    for (name, size) in rows {
        println!("{size:>7}  {name}");
    }
    println!();
}
