//! A program as the linker left it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::{Context, Result};
use object::{Object, ObjectSection, ObjectSymbol};

use crate::{mz, shell};

/// A linked ELF, from which the EXE is made.
#[derive(Clone, Debug)]
pub struct Linked {
    path: PathBuf,
    elf: Vec<u8>,
    /// What DOS loads into the program's segment.
    image: Vec<u8>,
    /// Its [game's name](crate::Package::game_name).
    game: String,
}

impl Linked {
    pub(crate) fn read(path: PathBuf, game: String) -> Result<Self> {
        let elf = fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?;
        let image = mz::image(&elf)?;
        Ok(Self {
            path,
            elf,
            image,
            game,
        })
    }

    /// Makes the program fit for a 386 and, with `check_stack`, safe from an overflow.
    #[cfg(feature = "full")]
    pub(crate) fn mended(mut self, check_stack: bool) -> Result<Self> {
        self.image = crate::code::mend(&self, check_stack)?;
        Ok(self)
    }

    /// Only for programs that need no mending, as a build with the feature has shown.
    #[cfg(not(feature = "full"))]
    pub(crate) fn mended(self, check_stack: bool) -> Result<Self> {
        anyhow::ensure!(!check_stack, crate::NEEDS_FULL);
        Ok(self)
    }

    pub(crate) fn header_len(&self) -> usize {
        mz::header_len(&self.game)
    }

    pub(crate) fn image(&self) -> &[u8] {
        &self.image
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
        mz::plain(&self.elf, &self.image, &self.game)
    }

    /// The EXE, compressed if that makes it shorter. That takes seconds, so it is kept beside the ELF.
    pub fn packed_exe(&self) -> Result<Vec<u8>> {
        let packer = [include_str!("mz.rs"), include_str!("pack.rs")];
        let hasher = BuildHasherDefault::<DefaultHasher>::default();
        let key = hasher
            .hash_one((&self.elf, &self.image, &self.game, packer))
            .to_le_bytes();
        let kept = self.path.with_extension("packed");
        if let Some(exe) = fs::read(&kept).unwrap_or_default().strip_prefix(&key) {
            return Ok(exe.to_vec());
        }
        let exe = mz::packed(&self.elf, &self.image, &self.game)?;
        shell::replace(&kept, &[&key, exe.as_slice()].concat())?;
        Ok(exe)
    }

    /// The stack that each compiled function takes, without those that it calls, by its address.
    pub(crate) fn frames(&self) -> Result<BTreeMap<u16, u64>> {
        let elf = object::File::parse(self.elf())?;
        let mut frames = BTreeMap::new();
        let section = elf.section_by_name(".stack_sizes");
        // For each function: its address, then its frame's size as a LEB128 number.
        let mut entries = section.map_or(Ok(&[][..]), |section| section.data())?;
        while let [low, high, _, _, rest @ ..] = entries
            && let Some(last) = rest.iter().position(|byte| byte & 0x80 == 0)
        {
            let digits = rest[..=last].iter().rev();
            let size = digits.fold(0, |size, byte| size << 7 | u64::from(byte & 0x7F));
            frames.insert(u16::from_le_bytes([*low, *high]), size);
            entries = &rest[last + 1..];
        }
        Ok(frames)
    }
}
