//! A set of cells in one `u128`.
//!
//! Each column takes eleven bits: ten cells from the bottom up, then a spare
//! bit that keeps shifts and borrows from reaching the next column. The
//! sixth column starts at bit 64, so no column straddles the two halves.

use core::num::NonZero;
use core::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Sub, SubAssign};

use super::gem::{Cell, SIZE};

const STRIDE: u32 = SIZE as u32 + 1;
const FIRST_BIT: u32 = 64 - 5 * STRIDE;

/// A set of cells. `a - b` is the cells of `a` that are not in `b`.
///
/// Shifting may leave a cell on a spare bit, so a shifted set must be
/// intersected with a real one before it is counted or walked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cells(Word);

/// On a 386 each `u128` operation is a hundred bytes of code, and the game
/// would not fit in its segment. So there a set is an array, which stays in
/// memory, and each operation is a call. The arithmetic is the same.
#[cfg(target_os = "none")]
type Word = [u32; 4];
#[cfg(not(target_os = "none"))]
type Word = u128;

macro_rules! operations {
    ($($function:item)*) => {$(
        #[cfg_attr(target_os = "none", inline(never))]
        #[cfg_attr(not(target_os = "none"), inline)]
        $function
    )*};
}

impl Cells {
    pub const NONE: Self = Self::from_bits(0);
    pub const ALL: Self = Self::block(0, 0, SIZE, SIZE);
    const TOP: Self = Self::block(0, 0, 1, SIZE);
    const BOTTOM: Self = Self::block(SIZE - 1, 0, SIZE, SIZE);

    #[inline(always)]
    const fn from_bits(bits: u128) -> Self {
        cfg_select! {
            target_os = "none" => {
                Self([bits as u32, (bits >> 32) as u32, (bits >> 64) as u32, (bits >> 96) as u32])
            }
            _ => Self(bits),
        }
    }

    #[inline(always)]
    const fn bits(&self) -> u128 {
        cfg_select! {
            target_os = "none" => {
                let [a, b, c, d] = self.0;
                a as u128 | (b as u128) << 32 | (c as u128) << 64 | (d as u128) << 96
            }
            _ => self.0,
        }
    }

    /// Cheaper than a shift that carries from one half to the other.
    #[inline(always)]
    fn each_half(&self, change: impl Fn(u64) -> u64) -> Self {
        let (low, high) = (self.bits() as u64, (self.bits() >> 64) as u64);
        Self::from_bits(u128::from(change(high)) << 64 | u128::from(change(low)))
    }

    /// Rows `top..bottom` of columns `left..right`, cut off at the edges.
    pub const fn block(top: u8, left: u8, bottom: u8, right: u8) -> Self {
        let column = (1u32 << (SIZE - top)) - (1 << SIZE.saturating_sub(bottom));
        let mut bits = 0;
        let mut at = SIZE;
        while at > 0 {
            at -= 1;
            bits <<= STRIDE;
            if left <= at && at < right {
                bits |= column as u128;
            }
        }
        Self::from_bits(bits << FIRST_BIT)
    }

    operations! {
        pub fn of(cell: Cell) -> Self {
            Self::from_bits(1 << (FIRST_BIT + u32::from(cell.column) * STRIDE + u32::from(SIZE - 1 - cell.row)))
        }

        pub fn any(&self) -> bool {
            self.bits() != 0
        }

        pub fn count(&self) -> u32 {
            self.bits().count_ones()
        }

        /// These cells or none, without a branch: gems are too random to predict.
        pub fn when(&self, condition: bool) -> Self {
            Self::from_bits(self.bits() & u128::from(condition).wrapping_neg())
        }

        pub fn up(&self) -> Self {
            self.each_half(|half| half << 1)
        }

        pub fn down(&self) -> Self {
            self.each_half(|half| half >> 1)
        }

        pub fn left(&self) -> Self {
            Self::from_bits(self.bits() >> STRIDE)
        }

        pub fn right(&self) -> Self {
            Self::from_bits(self.bits() << STRIDE)
        }

        /// The lowest cell of the leftmost column, as a set.
        pub fn one(&self) -> Self {
            Self::from_bits(self.bits() & self.bits().wrapping_neg())
        }

        /// In each column, the lowest of these cells and all above it.
        pub fn and_above(&self) -> Self {
            // Taking 1 from a column flips exactly the bits up to its lowest.
            let stops = self.bits() | Self::TOP.bits() << 1;
            Self::from_bits(Self::ALL.bits() & (stops | !(stops - Self::BOTTOM.bits())))
        }

        /// Takes out a cell: column by column, each from the bottom up.
        pub fn pop(&mut self) -> Option<Cell> {
            let bit = NonZero::new(self.bits())?.trailing_zeros() - FIRST_BIT;
            *self = Self::from_bits(self.bits() & (self.bits() - 1));
            Some(Cell {
                row: SIZE - 1 - (bit % STRIDE) as u8,
                column: (bit / STRIDE) as u8,
            })
        }
    }

    pub fn has(&self, cell: Cell) -> bool {
        (*self & Self::of(cell)).any()
    }

    /// The cells that share an edge with one of these.
    pub fn neighbours(&self) -> Self {
        (self.up() | self.down() | self.left() | self.right()) & Self::ALL
    }

    pub fn iter(mut self) -> impl Iterator<Item = Cell> {
        core::iter::from_fn(move || self.pop())
    }
}

macro_rules! operator {
    ($Trait:ident::$method:ident, $Assign:ident::$assign:ident, |$a:ident, $b:ident| $bits:expr) => {
        impl $Trait for Cells {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                operations! {
                    fn apply(a: &Cells, b: &Cells) -> Cells {
                        let ($a, $b) = (a.bits(), b.bits());
                        Cells::from_bits($bits)
                    }
                }
                apply(&self, &other)
            }
        }

        impl $Assign for Cells {
            #[inline(always)]
            fn $assign(&mut self, other: Self) {
                operations! {
                    fn apply(a: &mut Cells, b: &Cells) {
                        let ($a, $b) = (a.bits(), b.bits());
                        *a = Cells::from_bits($bits);
                    }
                }
                apply(self, &other);
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
