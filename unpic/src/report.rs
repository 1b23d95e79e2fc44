//! What UNPIC says, and its errorlevels. `core::fmt` would take a sixth of the program's room.

use crate::{Console, Fault, Stream};

/// A checksum did not hold, or the picture holds nothing.
pub const CHECK_FAILED: u8 = 1;
/// Wrong usage, or a file that cannot be read or written.
pub const TROUBLE: u8 = 2;

pub type Result<T = ()> = core::result::Result<T, Failure>;

#[derive(Clone, Copy, PartialEq)]
pub enum Failure {
    Read(Fault),
    Write(Fault),
    NotACrc32,
    OtherFormat,
    InParts,
    Corrupt,
    TooLarge,
    NoMemory,
    NothingFound,
    NoProgram,
    Damaged,
    UnknownVersion,
    IsThePicture,
    NotReplaced,
    EmptyList,
    BadLine,
}

impl From<Fault> for Failure {
    fn from(fault: Fault) -> Self {
        Self::Read(fault)
    }
}

impl Failure {
    fn errorlevel(self) -> u8 {
        match self {
            Self::NothingFound | Self::NoProgram | Self::Damaged | Self::UnknownVersion => {
                CHECK_FAILED
            }
            _ => TROUBLE,
        }
    }

    /// The cause, and then the remedy, in lines that fit the screen.
    fn words(self) -> [&'static str; 2] {
        const ELSEWHERE: &str =
            "\r\n  \"pokets extract\" and the POKETS web page open every kind of picture.";
        const ANOTHER_COPY: &str = "\r\n  Get a copy that no editor or web site has changed.";
        match self {
            Self::Read(fault) => ["cannot read: ", cause(fault)],
            Self::Write(fault) => ["cannot write here: ", cause(fault)],
            Self::NotACrc32 => ["a CRC32 is up to eight hex digits, such as CBF43926", ""],
            Self::OtherFormat => [
                "it is not a GIF, a 256-colour BMP or an .SFV list",
                ELSEWHERE,
            ],
            Self::InParts => ["the GIF's first image does not fill it", ELSEWHERE],
            Self::Corrupt => ["its data is corrupt or cut short", ANOTHER_COPY],
            Self::TooLarge => ["it is over 100 megapixels, or its file is over 16 MiB", ""],
            Self::NoMemory => ["unpacking it needs 110 KB of free memory", ""],
            Self::NothingFound => [
                "found no file in the classic or the hidden layout",
                "\r\n  A disk or a sturdy picture needs \"pokets extract\" or the POKETS web page.\
                 \r\n  For a picture that was made for DEBUG, add its program's CRC32.",
            ],
            Self::NoProgram => ["found no program with that CRC32", ELSEWHERE],
            Self::Damaged => ["the file in it is damaged", ANOTHER_COPY],
            Self::UnknownVersion => ["this UNPIC does not know its layout's version", ELSEWHERE],
            Self::IsThePicture => [
                "the picture itself, or a copy, has the name of the file in it",
                "\r\n  Rename that picture, and try again.",
            ],
            Self::NotReplaced => ["it was left as it is", ""],
            Self::EmptyList => ["the list is empty", ""],
            Self::BadLine => ["expected a file's name and eight hex digits", ""],
        }
    }
}

fn cause(fault: Fault) -> &'static str {
    match fault {
        Fault::Missing => "file not found",
        Fault::Denied => "access denied",
        Fault::DiskFull => "the disk is full",
        Fault::Disk => "the disk is missing, protected or damaged",
        Fault::Other => "DOS refused",
    }
}

/// A message, which is printed as it is put together.
#[derive(Clone, Copy)]
pub struct Message<'a>(pub &'a dyn Console, pub Stream);

impl<'a> Message<'a> {
    fn complaint(console: &'a dyn Console, subject: &[u8]) -> Self {
        let message = Self(console, Stream::Error);
        message.text("UNPIC: ").name(subject).text(": ");
        message
    }

    pub fn text(&self, text: &str) -> &Self {
        self.0.print(self.1, text.as_bytes());
        self
    }

    /// Someone else's text. With ANSI.SYS, an escape code in it could redefine a key.
    pub fn name(&self, name: &[u8]) -> &Self {
        for &byte in name {
            self.0
                .print(self.1, &[if byte < b' ' { b'?' } else { byte }]);
        }
        self
    }

    pub fn number(&self, number: usize) -> &Self {
        self.digits(number as u32, 10, 1)
    }

    pub fn crc32(&self, crc32: u32) -> &Self {
        self.text("CRC32 ").digits(crc32, 16, 8)
    }

    fn digits(&self, mut number: u32, radix: u32, least: usize) -> &Self {
        let (mut digits, mut count) = ([0; 10], 0);
        while number > 0 || count < least {
            count += 1;
            digits[digits.len() - count] = b"0123456789ABCDEF"[(number % radix) as usize];
            number /= radix;
        }
        self.name(&digits[digits.len() - count..])
    }

    pub fn end(&self) {
        self.text("\r\n");
    }
}

/// Says what is wrong with `subject`, and returns the errorlevel.
pub fn failure(console: &dyn Console, subject: &[u8], failure: Failure) -> u8 {
    let [cause, remedy] = failure.words();
    Message::complaint(console, subject)
        .text(cause)
        .text(remedy)
        .end();
    failure.errorlevel()
}

/// The same, for a checksum that is not the expected one.
pub fn mismatch(console: &dyn Console, subject: &[u8], expected: u32, found: u32) -> u8 {
    let message = Message::complaint(console, subject);
    message.text("expected ").crc32(expected);
    message.text(", found ").crc32(found).end();
    CHECK_FAILED
}
