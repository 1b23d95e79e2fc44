//! Keeps a program to the instructions of a 386.

use std::collections::BTreeMap;

use anyhow::{Result, bail};
use iced_x86::{Code, CpuidFeature::*, Instruction};

use super::{
    Functions,
    patch::{CALL, Patch},
};

/// Replaces each `bswap`, which LLVM emits even for a 386, and refuses any other later instruction.
pub fn mend(functions: &Functions, patch: &mut Patch) -> Result<()> {
    let mut swappers = BTreeMap::new();
    for function in functions.values() {
        for instruction in &function.code {
            if instruction.code() == Code::Bswap_r32 {
                let register = instruction.op0_register().number() as u8;
                let swapper = *swappers
                    .entry(register)
                    .or_insert_with(|| patch.add(&swapper(register)));
                // Both are three bytes long.
                patch.put_branch(instruction.ip16(), CALL, swapper);
            } else if !is_on_a_386(instruction) {
                let mnemonic = format!("{:?}", instruction.mnemonic()).to_lowercase();
                bail!(
                    "{} has the instruction `{mnemonic}`, which a 386 lacks. \
                     Look for it in that function's assembly, or in what was inlined there.",
                    function.name
                );
            }
        }
    }
    Ok(())
}

/// A routine that does to a register what `bswap` does, and like it keeps the flags.
#[rustfmt::skip]
fn swapper(register: u8) -> [u8; 13] {
    let ror = 0xC8 + register;
    [
        0x9C,                // pushf
        0xC1, ror, 8,        // ror ax, 8
        0x66, 0xC1, ror, 16, // ror eax, 16
        0xC1, ror, 8,        // ror ax, 8
        0x9D,                // popf
        0xC3,                // ret
    ]
}

fn is_on_a_386(instruction: &Instruction) -> bool {
    const KNOWN: [iced_x86::CpuidFeature; 7] =
        [INTEL8086, INTEL186, INTEL286, INTEL386, FPU, FPU287, FPU387];
    let mut needed = instruction.cpuid_features().iter();
    needed.all(|feature| KNOWN.contains(feature))
}
