//! Large values at fixed addresses.

use core::{cell::UnsafeCell, mem::MaybeUninit};

#[cfg(target_os = "none")]
type Flag = core::cell::Cell<bool>;
#[cfg(not(target_os = "none"))]
type Flag = core::sync::atomic::AtomicBool;

/// Room for one value outside the stack. Code that reaches a value at a fixed
/// address is also about a third shorter than code that follows a pointer.
pub struct StaticCell<T> {
    used: Flag,
    value: UnsafeCell<MaybeUninit<T>>,
}

// SAFETY: only the one caller that sets `used` gets at the value, which is its own. The flag is
// atomic on the host; DOS has one thread, and no interrupt handler touches a `StaticCell`.
unsafe impl<T> Sync for StaticCell<T> {}

impl<T> StaticCell<T> {
    /// An empty cell, which takes no room in the EXE.
    #[expect(clippy::new_without_default, reason = "only a `static` is of any use")]
    pub const fn new() -> Self {
        Self {
            used: Flag::new(false),
            value: UnsafeCell::new(MaybeUninit::zeroed()),
        }
    }

    /// Moves `value` in.
    ///
    /// # Panics
    /// The second time.
    #[expect(clippy::mut_from_ref, reason = "`used` lets only one reference out")]
    pub fn init(&'static self, value: T) -> &'static mut T {
        #[cfg(target_os = "none")]
        assert!(!self.used.replace(true));
        #[cfg(not(target_os = "none"))]
        assert!(!self.used.swap(true, core::sync::atomic::Ordering::Relaxed));
        // SAFETY: this is the first call, so no other reference exists.
        unsafe { &mut *self.value.get() }.write(value)
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::Barrier, thread};

    use super::*;

    #[test]
    fn one_thread_of_many_gets_the_value() {
        static CELL: StaticCell<u8> = StaticCell::new();
        static START: Barrier = Barrier::new(4);
        let race = |number| {
            thread::spawn(move || {
                START.wait();
                assert_eq!(*CELL.init(number), number);
            })
        };
        let ends = [1, 2, 3, 4].map(race).map(|thread| thread.join());
        assert_eq!(ends.iter().flatten().count(), 1);
    }
}
