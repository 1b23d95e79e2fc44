//! The order of an interlaced GIF's rows.

/// The first row of each pass, and the step from one of its rows to the next.
pub const PASSES: [(usize, usize); 4] = [(0, 8), (4, 8), (2, 4), (1, 2)];
