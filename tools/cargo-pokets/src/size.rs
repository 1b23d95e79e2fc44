//! Where a program's bytes go.

use std::{cmp::Reverse, collections::BTreeMap, fmt::Write};

use anyhow::Result;
use object::{Object, ObjectSection, ObjectSymbol, SymbolKind};

use crate::{Linked, mz};

/// The room that `link.ld` gives a program.
const SEGMENT: u64 = 0x1_0000 - 16;
/// What DOSBox has left of its 632 KB beside a program. Hardly a real machine has more.
const MOST_ART: u64 = 558 * 1024;
/// What the screens of the platform take of that, by their modules.
const SCREENS: [(&str, &str, u64); 2] = [
    ("graphics::scroller::", " beside a `Scroller`", 159 * 1024),
    ("graphics::stage::", " beside a `Stage`", 125 * 1024),
];
const USUAL_STACK: u64 = 12 * 1024;
const UNNAMED: &str = "(text, tunes and other constants)";

/// Names and sizes, largest first.
type Rows = Vec<(String, u64)>;

/// A program's bytes, by what they hold.
struct Parts {
    functions: Rows,
    modules: Rows,
    statics: Rows,
    art: Rows,
}

impl Parts {
    fn of(elf: &object::File) -> Self {
        let functions = symbols(elf, SymbolKind::Text, &[".text"]);
        let modules = functions.iter().map(|(name, size)| (module(name), *size));
        let data = [".rodata", ".data", ".bss"];
        let mut statics = symbols(elf, SymbolKind::Data, &data);
        let all: u64 = data.iter().map(|name| section_size(elf, name)).sum();
        statics.push((UNNAMED.into(), all.saturating_sub(total(&statics))));
        Self {
            modules: summed(modules),
            functions: summed(functions),
            statics: summed(statics),
            art: summed(symbols(elf, SymbolKind::Data, &[".art"])),
        }
    }

    /// The room for its art, and the words for what has taken the rest.
    fn room_for_art(&self) -> (u64, &'static str) {
        let uses = |module| self.functions.iter().any(|(name, _)| name.contains(module));
        let screen = SCREENS.into_iter().find(|&(module, ..)| uses(module));
        screen.map_or((MOST_ART, ""), |(_, words, size)| (MOST_ART - size, words))
    }

    /// What takes most of the segment, and what to do about it.
    fn culprit(&self, stack: u64, debug: bool) -> String {
        let ((name, size), code) = (&self.statics[0], total(&self.functions));
        // Some code is in every program, but a stack far past the usual is seldom meant.
        if stack > *size && (stack > code || stack > 2 * USUAL_STACK) {
            format!("The stack takes {stack}. Lower `stack` in `program!`.")
        } else if *size < code / 2 {
            let (module, part) = &self.modules[0];
            let remedy = match debug {
                true => "A build without --debug is several kilobytes smaller.",
                false => "Use less of that, and take any `opt-level` out of Cargo.toml.",
            };
            format!("Code takes {code}, of which {part} are in {module}. {remedy}")
        } else if name.ends_with("::dos_main::HEAP") {
            format!("The heap takes {size}. Lower `heap` in `program!`, or use a `FarBuffer`.")
        } else if name == UNNAMED {
            let has_map = self.art.iter().any(|(name, _)| name.contains("::tiles::"));
            let maps = match has_map {
                true => {
                    " The names and properties of a map's objects count too, so shorten those, or make more of them alike."
                }
                false => "",
            };
            format!("Text and constants take {size}. Move the largest to files in data/.{maps}")
        } else {
            let remedy = match name.contains("::art::") {
                true => "If it is one picture, a newer platform/ keeps it outside the segment.",
                false => "Read it from a file in data/, or keep it in a `FarBuffer`.",
            };
            format!("{name} takes {size}. {remedy}")
        }
    }
}

impl Linked {
    /// If the program called `name` is too large to run: by how much, why, and what to do.
    pub(crate) fn excess(&self, name: &str, debug: bool) -> Result<Option<String>> {
        let elf = object::File::parse(self.elf())?;
        let stack = self.symbol("__stack_size")?;
        let (needed, art) = (
            self.symbol("__bss_end")? + stack,
            mz::art(&elf)?.len() as u64,
        );
        let parts = Parts::of(&elf);
        let (room, beside) = parts.room_for_art();
        Ok(if needed > SEGMENT {
            Some(format!(
                "{name} is {} bytes too large: code, data, heap and stack share one segment of 64 KiB.\n{}",
                needed - SEGMENT,
                parts.culprit(stack, debug)
            ))
        } else if art > room {
            let (largest, size) = &parts.art[0];
            Some(format!(
                "{name} is {} bytes too large: its pictures, maps and samples must fit in DOS's 640 KB{beside}.\n\
                 {largest} takes {size}. Make that smaller, or use fewer.",
                art - room
            ))
        } else {
            self.largest_frame(&elf)?.filter(|&(_, frame)| frame > stack).map(|(function, frame)| {
                format!(
                    "{name} has a function that needs {frame} bytes of stack, {} more than there are: {function}, with all that was inlined into it.\n\
                     Raise `stack` in `program!`, or keep large values in a `static` or a `FarBuffer`.",
                    frame - stack
                )
            })
        })
    }

    /// The function that takes the most stack alone, and how much.
    fn largest_frame(&self, elf: &object::File) -> Result<Option<(String, u64)>> {
        let largest = self.frames()?.into_iter().max_by_key(|&(_, frame)| frame);
        Ok(largest.map(|(address, frame)| {
            let mut there = elf
                .symbols()
                .filter(|it| it.address() == u64::from(address));
            let symbol = there.find(|it| it.kind() == SymbolKind::Text);
            (symbol.as_ref().map_or("?".into(), name_of), frame)
        }))
    }

    /// Its functions, modules, statics and art by size, then the totals of the EXE called `name`.
    pub fn size_report(&self, name: &str) -> Result<String> {
        let elf = object::File::parse(self.elf())?;
        let parts = Parts::of(&elf);
        let mut report = String::new();
        for (title, rows) in [
            (
                "Functions, with all that was inlined into them",
                parts.functions,
            ),
            ("Modules", parts.modules),
            ("Statics", parts.statics),
            ("Art, outside the segment", parts.art),
        ] {
            if !rows.is_empty() {
                writeln!(report, "{title}")?;
                for (name, size) in rows {
                    writeln!(report, "{size:>7}  {name}")?;
                }
                report.push('\n');
            }
        }

        let section = |name| section_size(&elf, name);
        let added = self.image().len() - mz::image(self.elf())?.len();
        let length = (self.header_len() + self.image().len()) as u64 + section(".art");
        let stack = self.symbol("__stack_size")?;
        let needed = self.symbol("__bss_end")? + stack;
        let verdict = match needed <= SEGMENT {
            true => "free in the segment",
            false => "too many for the segment",
        };
        for (size, what) in [
            (self.header_len() as u64, "header"),
            (section(".text") + added as u64, "code"),
            (section(".rodata") + section(".data"), "text and tables"),
            (section(".art"), "art"),
            (length, &format!("{name} before packing")),
            (section(".bss"), "zeroed data, not in the file"),
            (stack, "stack"),
            (needed.abs_diff(SEGMENT), verdict),
        ] {
            writeln!(report, "{size:>7}  {what}")?;
        }
        Ok(report)
    }
}

fn section_size(elf: &object::File, name: &str) -> u64 {
    elf.section_by_name(name).map_or(0, |found| found.size())
}

fn total(rows: &Rows) -> u64 {
    rows.iter().map(|(_, size)| size).sum()
}

/// One row for each name.
fn summed(rows: impl IntoIterator<Item = (String, u64)>) -> Rows {
    let mut sums = BTreeMap::new();
    for (name, size) in rows {
        *sums.entry(name).or_insert(0) += size;
    }
    let mut rows = Vec::from_iter(sums);
    rows.sort_by_key(|&(_, size)| Reverse(size));
    rows
}

/// The name and size of each symbol of a kind in `sections`. Identical ones are merged, and count once.
fn symbols(elf: &object::File, kind: SymbolKind, sections: &[&str]) -> Rows {
    let sections = sections.iter().filter_map(|name| elf.section_by_name(name));
    let sections = Vec::from_iter(sections.map(|section| Some(section.index())));
    let mut by_address = BTreeMap::new();
    for symbol in elf.symbols() {
        if symbol.kind() == kind && symbol.size() > 0 && sections.contains(&symbol.section_index())
        {
            let name = name_of(&symbol);
            // The bytes of a sprite, a map or a sample are a static inside its own.
            let name = name
                .trim_end_matches("::RUNS")
                .trim_end_matches("::ART_BYTES");
            by_address.insert(symbol.address(), (name.into(), symbol.size()));
        }
    }
    by_address.into_values().collect()
}

/// A symbol's path, as the source has it.
fn name_of(symbol: &object::Symbol) -> String {
    let name = symbol.name().unwrap_or("?");
    format!("{:#}", rustc_demangle::demangle(name))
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
