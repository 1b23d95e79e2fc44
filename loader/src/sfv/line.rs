//! One line of a list, and the names that it may mean.

use super::{CodePage, Entry};
use crate::Crc32;

type Syntax = pokets_formats::sfv::Syntax<true>;

/// Each way to read a line, likeliest first. There are two if both ends look like a checksum.
pub struct Line(Vec<Candidate>);

struct Candidate {
    name: Vec<u8>,
    crc32: Crc32,
}

impl Line {
    pub fn parse(line: &[u8]) -> Option<Self> {
        let readings: Vec<_> = Syntax::readings(line)
            .map(|(name, crc32)| Candidate {
                name: name.into(),
                crc32: Crc32(crc32),
            })
            .collect();
        (!readings.is_empty()).then_some(Self(readings))
    }

    pub fn is_utf8(&self) -> bool {
        str::from_utf8(&self.0[0].name).is_ok()
    }

    /// The likeliest reading, as text.
    pub fn entry(&self, code_page: CodePage) -> Entry {
        let Candidate { name, crc32 } = &self.0[0];
        let name = str::from_utf8(name).map_or_else(|_| decode(name, code_page), str::to_owned);
        Entry {
            path: String::from_utf8_lossy(&tidy(name.as_bytes())).into_owned(),
            crc32: *crc32,
        }
    }

    /// The paths to try, in order: the very bytes first, and then as another system may have meant them.
    pub fn paths(&self, code_page: CodePage) -> Vec<(Vec<u8>, Crc32)> {
        let mut paths = Vec::new();
        for Candidate { name, crc32 } in &self.0 {
            let decoded = tidy(decode(name, code_page).as_bytes());
            paths.extend([name.clone(), tidy(name), decoded].map(|path| (path, *crc32)));
        }
        paths.dedup();
        paths
    }
}

fn decode(name: &[u8], code_page: CodePage) -> String {
    code_page.0.decode_without_bom_handling(name).0.into_owned()
}

/// Without padding or quotes, and with `/` between folders.
fn tidy(name: &[u8]) -> Vec<u8> {
    let slashed = |&byte| if byte == b'\\' { b'/' } else { byte };
    Syntax::bare(name).iter().map(slashed).collect()
}
