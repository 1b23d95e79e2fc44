//! Names as DOS spells them: eight characters, a dot and three more.

#[derive(Clone, Copy)]
pub struct ShortName {
    bytes: [u8; 12],
    length: usize,
}

impl ShortName {
    /// The nearest to a name in UTF-8 that a picture stores, unless nothing is left of it. Whatever
    /// that was, this names no drive or folder, and has no wildcard.
    pub fn of_stored(name: &[u8]) -> Option<Self> {
        let spell = |byte: u8| match byte {
            // All bytes of a character but its first, too.
            b' ' | b'.' | 0x80..0xC0 => None,
            _ if byte.is_ascii_alphanumeric() || b"!#$%&'()-@^`{}~".contains(&byte) => Some(byte),
            _ => Some(b'_'),
        };
        let (stem, extension) = split_extension(split_folder(name).1);
        Some(Self::new(stem, extension, spell)).filter(|name| !matches!(name.bytes[0], 0 | b'.'))
    }

    /// The name of the file at `path`, which DOS has opened, with another extension.
    pub fn after(path: &[u8], extension: &[u8]) -> Self {
        let stem = split_extension(split_folder(path).1).0;
        Self::new(stem, extension, |byte| (byte != b'.').then_some(byte))
    }

    fn new(stem: &[u8], extension: &[u8], spell: fn(u8) -> Option<u8>) -> Self {
        let mut name = Self {
            bytes: [0; _],
            length: 0,
        };
        name.add(stem, 8, spell);
        let dot = name.length;
        name.add(b".", 1, Some);
        name.add(extension, 3, spell);
        if name.length == dot + 1 {
            name.length = dot;
        }
        name
    }

    fn add(&mut self, part: &[u8], most: usize, spell: fn(u8) -> Option<u8>) {
        for byte in part.iter().filter_map(|&byte| spell(byte)).take(most) {
            self.bytes[self.length] = byte.to_ascii_uppercase();
            self.length += 1;
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes[..self.length]
    }
}

/// A path's drive and folders, with the mark that ends them, and its last part.
pub fn split_folder(path: &[u8]) -> (&[u8], &[u8]) {
    let last_mark = path
        .iter()
        .rposition(|byte| matches!(byte, b'\\' | b'/' | b':'));
    path.split_at(last_mark.map_or(0, |at| at + 1))
}

fn split_extension(name: &[u8]) -> (&[u8], &[u8]) {
    match name.iter().rposition(|&byte| byte == b'.') {
        Some(dot @ 1..) => (&name[..dot], &name[dot + 1..]),
        _ => (name, &[]),
    }
}

pub fn is_list(path: &[u8]) -> bool {
    matches!(path, [.., b'.', b'S' | b's', b'F' | b'f', b'V' | b'v'])
}
