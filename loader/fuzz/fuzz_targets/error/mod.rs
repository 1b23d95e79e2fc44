//! The errors that `parcel` makes. Only the library itself can make its own.

#[allow(dead_code)]
#[derive(Debug)]
pub enum Error {
    PayloadTooLarge,
    UnknownVersion,
    UnsoundSet,
    MixedSet,
    TooFewDisks {
        here: Vec<u8>,
        count: u8,
        needed: u8,
    },
}

pub type Result<T> = std::result::Result<T, Error>;
