//! Reads a linked program's machine code, and mends what the compiler has no option for:
//! instructions that a 386 lacks, and a stack that could overflow unnoticed.

mod i386;
mod patch;
mod stack;

use std::collections::BTreeMap;

use anyhow::Result;
use iced_x86::{Decoder, DecoderOptions, Instruction};
use object::{Object, ObjectSymbol, SymbolKind};

use crate::Linked;
use patch::Patch;

/// The functions of a program, by their addresses.
type Functions = BTreeMap<u16, Function>;

struct Function {
    name: String,
    code: Vec<Instruction>,
}

/// The image of `program`, fit for a 386 and, with `check_stack`, safe from an overflow.
/// One that needs neither mend comes back as it is.
pub fn mend(program: &Linked, check_stack: bool) -> Result<Vec<u8>> {
    let functions = functions(program)?;
    let mut patch = Patch::new(program)?;
    i386::mend(&functions, &mut patch)?;
    if check_stack {
        stack::guard(program, &functions, &mut patch)?;
    }
    patch.finish()
}

fn functions(program: &Linked) -> Result<Functions> {
    let elf = object::File::parse(program.elf())?;
    let mut places = BTreeMap::new();
    for symbol in elf.symbols() {
        if symbol.kind() == SymbolKind::Text && symbol.size() > 0 {
            let name = format!("{:#}", rustc_demangle::demangle(symbol.name()?));
            places.insert(symbol.address(), (name, symbol.size()));
        }
    }
    // The start-up code has no symbol of its own, and ends where the first function begins.
    let start = program.symbol("__packed_start")?;
    let first = places.keys().next().map_or(start, |&first| first);
    places.insert(start, ("the start-up code".into(), first - start));

    // A 386 ignores the prefix that makes `tzcnt` of `bsf`, and `pause` of `nop`.
    let options = DecoderOptions::NO_MPFX_0FBC | DecoderOptions::NO_PAUSE;
    let decode = |(address, (name, size))| {
        let bytes = &program.image()[address as usize..][..size as usize];
        let code = Decoder::with_ip(16, bytes, address, options).into_iter();
        let code = code.collect();
        (address as u16, Function { name, code })
    };
    Ok(places.into_iter().map(decode).collect())
}
