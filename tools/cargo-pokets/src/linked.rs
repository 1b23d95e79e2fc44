//! A program as the linker left it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::{fs, path::PathBuf};

use anyhow::{Context, Result, ensure};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::{mz, shell};

/// A linked ELF, from which the EXE is made.
#[derive(Clone, Debug)]
pub struct Linked {
    path: PathBuf,
    elf: Vec<u8>,
}

impl Linked {
    pub(crate) fn read(path: PathBuf) -> Result<Self> {
        let elf = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        Ok(Self { path, elf })
    }

    /// Refuses the program called `name` if one function alone would overflow its stack.
    pub(crate) fn check_stack(&self, name: &str) -> Result<()> {
        let (frame, stack) = (self.largest_frame()?, self.symbol("__stack_size")?);
        ensure!(
            frame <= stack,
            "{name} has a function that needs {frame} bytes of stack, {} more than there are.\n\
             Raise `stack` in `program!`, or keep large values in a `static` or a `FarBuffer`.",
            frame - stack
        );
        Ok(())
    }

    /// The ELF, which still has its symbols.
    pub fn elf(&self) -> &[u8] {
        &self.elf
    }

    /// The value of a symbol, such as the linker script's `__bss_end`.
    pub fn symbol(&self, name: &str) -> Result<u64> {
        let elf = object::File::parse(self.elf())?;
        let symbol = elf.symbol_by_name(name);
        Ok(symbol
            .with_context(|| format!("there is no symbol {name}"))?
            .address())
    }

    /// The EXE.
    pub fn exe(&self) -> Result<Vec<u8>> {
        mz::from_elf(&self.elf)
    }

    /// The EXE, compressed if that makes it shorter. That takes seconds, so it is kept beside the ELF.
    pub fn packed_exe(&self) -> Result<Vec<u8>> {
        let packer = [include_str!("mz.rs"), include_str!("pack.rs")];
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let key = hasher.hash_one((&self.elf, packer)).to_le_bytes();
        let kept = self.path.with_extension("packed");
        if let Some(exe) = fs::read(&kept).unwrap_or_default().strip_prefix(&key) {
            return Ok(exe.to_vec());
        }
        let exe = mz::packed_from_elf(&self.elf)?;
        shell::replace(&kept, &[&key, exe.as_slice()].concat())?;
        Ok(exe)
    }

    /// The most stack that one function takes, without those that it calls.
    fn largest_frame(&self) -> Result<u64> {
        let elf = object::File::parse(self.elf())?;
        let Some(section) = elf.section_by_name(".stack_sizes") else {
            return Ok(0);
        };
        // For each function: its address, then its frame's size as a LEB128 number.
        let (mut entries, mut largest) = (section.data()?, 0);
        while let Some(rest) = entries.get(4..)
            && let Some(last) = rest.iter().position(|byte| byte & 0x80 == 0)
        {
            let digits = rest[..=last].iter().rev();
            largest = largest.max(digits.fold(0, |size, byte| size << 7 | u64::from(byte & 0x7F)));
            entries = &rest[last + 1..];
        }
        Ok(largest)
    }
}
