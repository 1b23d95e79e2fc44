//! A file's date, as DOS keeps it.

use rawzip::time::UtcDateTime;

/// Our ZIPs give this, the first moment that DOS can name, to files that have no date.
pub(super) const NO_DATE: u32 = 0x0021_0000;

/// A date and a time of day, to two seconds and in no time zone. Some games check those of their files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Date(u32);

impl Date {
    /// From DOS's date word, in the high half, and its time word.
    ///
    /// There is none for a day that does not exist, or for midnight on 1 January 1980.
    pub fn from_bits(bits: u32) -> Option<Self> {
        Some(Self(bits)).filter(|date| bits != NO_DATE && date.as_if_utc().is_some())
    }

    /// What [`from_bits`](Self::from_bits) takes. It is never zero.
    pub fn to_bits(self) -> u32 {
        self.0
    }

    /// The year, month, day, hour, minute and second.
    pub fn parts(self) -> (u16, u8, u8, u8, u8, u8) {
        let field = |low: u32, width: u32| (self.0 >> low & ((1 << width) - 1)) as u8;
        let (year, month, day) = (1980 + u16::from(field(25, 7)), field(21, 4), field(16, 5));
        (year, month, day, field(11, 5), field(5, 6), 2 * field(0, 5))
    }

    fn as_if_utc(self) -> Option<UtcDateTime> {
        let (year, month, day, hour, minute, second) = self.parts();
        UtcDateTime::from_components(year, month, day, hour, minute, second, 0)
    }

    /// The moment that DOSBox shows as this date. It reads a file's date in the host's time zone.
    #[cfg(feature = "cli")]
    #[doc(hidden)]
    pub fn on_this_host(self) -> Option<std::time::SystemTime> {
        let clock = chrono::DateTime::from_timestamp(self.as_if_utc()?.to_unix(), 0)?.naive_utc();
        Some(clock.and_local_timezone(chrono::Local).earliest()?.into())
    }
}
