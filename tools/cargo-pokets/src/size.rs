//! Where a program's bytes go.

use std::{cmp::Reverse, collections::BTreeMap, fmt::Write};

use anyhow::Result;
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::{Linked, mz};

/// The room that `link.ld` gives a program.
const SEGMENT: u64 = 0x1_0000 - 16;

impl Linked {
    /// Its functions, modules and statics by size, then the totals of the EXE called `name`.
    pub fn size_report(&self, name: &str) -> Result<String> {
        let elf = object::File::parse(self.elf())?;
        let functions = symbols(&elf, SymbolKind::Text);
        let mut modules = BTreeMap::new();
        for (function, size) in &functions {
            *modules.entry(module(function)).or_insert(0) += size;
        }

        // A sprite's pixels are a static inside its own.
        let mut statics = BTreeMap::new();
        for (name, size) in symbols(&elf, SymbolKind::Data) {
            *statics
                .entry(name.trim_end_matches("::RUNS").to_owned())
                .or_insert(0) += size;
        }
        let section = |name| elf.section_by_name(name).map_or(0, |found| found.size());
        let data = section(".rodata") + section(".data");
        let unnamed = (data + section(".bss")).saturating_sub(statics.values().sum());
        statics.insert("(text, tunes and other constants)".into(), unnamed);

        let mut report = String::new();
        for (title, mut rows) in [
            ("Functions, with all that was inlined into them", functions),
            ("Modules", modules.into_iter().collect()),
            ("Statics", statics.into_iter().collect()),
        ] {
            rows.sort_by_key(|&(_, size)| Reverse(size));
            writeln!(report, "{title}")?;
            for (name, size) in rows {
                writeln!(report, "{size:>7}  {name}")?;
            }
            report.push('\n');
        }

        let length = mz::HEADER_LEN + mz::image(&elf)?.len();
        let stack = self.symbol("__stack_size")?;
        let needed = self.symbol("__bss_end")? + stack;
        let verdict = match needed <= SEGMENT {
            true => "free in the segment",
            false => "too many for the segment",
        };
        for (size, what) in [
            (mz::HEADER_LEN as u64, "header"),
            (section(".text"), "code"),
            (data, "text and tables"),
            (length as u64, &format!("{name} before packing")),
            (section(".bss"), "zeroed data, not in the file"),
            (stack, "stack"),
            (needed.abs_diff(SEGMENT), verdict),
        ] {
            writeln!(report, "{size:>7}  {what}")?;
        }
        Ok(report)
    }
}

/// The name and size of each symbol of a kind. Identical ones are merged, and count once.
fn symbols(elf: &object::File, kind: SymbolKind) -> Vec<(String, u64)> {
    let mut by_address = BTreeMap::new();
    for symbol in elf.symbols().filter(|s| s.kind() == kind && s.size() > 0) {
        let name = rustc_demangle::demangle(symbol.name().unwrap_or("?"));
        by_address.insert(symbol.address(), (format!("{name:#}"), symbol.size()));
    }
    by_address.into_values().collect()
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
