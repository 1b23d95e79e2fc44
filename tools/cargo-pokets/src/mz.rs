//! Turns a linked ELF into a DOS MZ executable.

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};
use object::{Object, ObjectSection};

use crate::pack;

const PARAGRAPH: usize = 16;
const PAGE: usize = 512;

/// Enough stack for `start.s` to say that memory is short, with an interrupt on top.
const BOOT_STACK: usize = 512;

/// How many bytes come before a program whose game is called `name`.
pub fn header_len(name: &str) -> usize {
    size_of::<Header>() + name.len().next_multiple_of(PARAGRAPH)
}

#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Header {
    signature: [u8; 2],
    bytes_in_last_page: u16,
    pages: u16,
    relocations: u16,
    header_paragraphs: u16,
    least_extra_paragraphs: u16,
    most_extra_paragraphs: u16,
    ss: u16,
    sp: u16,
    checksum: u16,
    ip: u16,
    cs: u16,
    relocation_table: u16,
    overlay: u16,
    /// `NAME`, before the game's name. The loader reads that as the `name` setting, for saves.
    mark: [u8; 4],
}

/// The EXE for an ELF that was linked with `link.ld`, its `image` and its game's `name`.
pub fn plain(elf: &[u8], image: &[u8], name: &str) -> Result<Vec<u8>> {
    Ok([
        with_header(image, name)?,
        art(&object::File::parse(elf)?)?.into(),
    ]
    .concat())
}

/// The same, but packed if that makes it shorter.
pub fn packed(elf: &[u8], image: &[u8], name: &str) -> Result<Vec<u8>> {
    let packed = pack::pack(&object::File::parse(elf)?, image)?;
    plain(elf, packed.as_deref().unwrap_or(image), name)
}

/// What follows the program in its file. The header does not count it, so DOS leaves it there.
pub(crate) fn art<'a>(elf: &object::File<'a>) -> Result<&'a [u8]> {
    let section = elf.section_by_name(".art");
    Ok(section.map_or(Ok(&[][..]), |section| section.data())?)
}

/// The program as it lies in memory.
pub fn image(elf: &[u8]) -> Result<Vec<u8>> {
    let elf = object::File::parse(elf)?;
    ensure!(elf.entry() == 0, "the start-up code must come first");
    let mut image = Vec::new();
    for section in [".text", ".rodata", ".data"]
        .iter()
        .filter_map(|name| elf.section_by_name(name))
    {
        if section.size() > 0 {
            image.resize(section.address() as usize, 0);
            image.extend(section.data()?);
        }
    }
    Ok(image)
}

fn with_header(image: &[u8], name: &str) -> Result<Vec<u8>> {
    let word = |value: usize| {
        u16::try_from(value)
            .map(u16::to_le)
            .context("the program is too large")
    };
    let len = header_len(name) + image.len();
    let header = Header {
        signature: *b"MZ",
        bytes_in_last_page: word(len % PAGE)?,
        pages: word(len.div_ceil(PAGE))?,
        header_paragraphs: word(header_len(name) / PARAGRAPH)?,
        // The program checks for its whole segment itself: not every DOS says why it refuses.
        least_extra_paragraphs: word(BOOT_STACK / PARAGRAPH)?,
        most_extra_paragraphs: u16::MAX,
        sp: word((image.len() + BOOT_STACK) & !1)?,
        relocation_table: word(std::mem::offset_of!(Header, mark))?,
        mark: *b"NAME",
        ..Header::default()
    };
    let mut exe = [bytemuck::bytes_of(&header), name.as_bytes()].concat();
    exe.resize(header_len(name), 0);
    exe.extend(image);
    Ok(exe)
}
