//! One entry in a folder of a FAT disk.

use crate::cartridge::{Date, dos_name};

/// The first byte of a deleted entry.
pub const DELETED: u8 = 0xE5;
/// It stands for a first letter that would look like [`DELETED`].
const ESCAPED: u8 = 0x05;

const LABEL: u8 = 0x08;
const FOLDER: u8 = 0x10;
const LONG_NAME: u8 = 0x0F;
const UNDEFINED: u8 = 0xC0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Nothing follows it in its folder.
    End,
    Deleted,
    /// A part of the long name of the next entry.
    LongName,
    Label,
    /// `.` or `..`
    Link,
    Folder,
    File,
    Garbled,
}

#[derive(Clone, Copy)]
pub struct Slot<'a>(pub &'a [u8]);

impl Slot<'_> {
    pub fn kind(self) -> Kind {
        let (name, attributes) = (&self.0[..11], self.0[11]);
        let is_wrong = |(at, byte): (usize, &u8)| match byte {
            &ESCAPED => at > 0,
            b' ' => at == 0,
            _ => byte.is_ascii_control() || br#""*./:<>?\|"#.contains(byte),
        };
        match name {
            [0, ..] => Kind::End,
            [DELETED, ..] => Kind::Deleted,
            _ if attributes == LONG_NAME => Kind::LongName,
            _ if attributes & UNDEFINED != 0 => Kind::Garbled,
            _ if attributes & LABEL != 0 => Kind::Label,
            b".          " | b"..         " => Kind::Link,
            _ if name.iter().enumerate().any(is_wrong) => Kind::Garbled,
            _ if attributes & FOLDER != 0 => Kind::Folder,
            _ => Kind::File,
        }
    }

    /// Whether it is a file's entry, and not the filler that some formatters leave.
    pub fn is_plainly_a_file(self) -> bool {
        self.kind() == Kind::File && self.0[..11].is_ascii()
    }

    pub fn name(self) -> String {
        let mut name = self.0[..8].trim_ascii_end().to_vec();
        if name[0] == ESCAPED {
            name[0] = DELETED;
        }
        let extension = self.0[8..11].trim_ascii_end();
        if !extension.is_empty() {
            name.push(b'.');
            name.extend(extension);
        }
        dos_name::decode(&name).into_owned()
    }

    pub fn label(self) -> String {
        dos_name::decode(self.0[..11].trim_ascii_end()).into_owned()
    }

    /// The thirteen letters of a [`Kind::LongName`], or those up to the name's end.
    pub fn letters(self) -> Vec<u16> {
        let bytes = [&self.0[1..11], &self.0[14..26], &self.0[28..]].concat();
        let letters = bytes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it));
        letters.take_while(|&letter| letter != 0).collect()
    }

    pub fn date(self) -> Option<Date> {
        Date::from_bits(self.number(22..26))
    }

    pub fn first_cluster(self) -> usize {
        self.number(26..28) as usize
    }

    pub fn size(self) -> usize {
        self.number(28..32) as usize
    }

    fn number(self, field: std::ops::Range<usize>) -> u32 {
        (self.0[field].iter().rev()).fold(0, |number, &byte| number << 8 | u32::from(byte))
    }
}
