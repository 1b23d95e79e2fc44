//! Large values at fixed addresses.

use core::{
    cell::{Cell, UnsafeCell},
    mem::MaybeUninit,
};

/// Room for one value outside the stack. Code that reaches a value at a fixed
/// address is also about a third shorter than code that follows a pointer.
pub struct StaticCell<T> {
    used: Cell<bool>,
    value: UnsafeCell<MaybeUninit<T>>,
}

// SAFETY: DOS has one thread, and no interrupt handler touches a `StaticCell`.
unsafe impl<T> Sync for StaticCell<T> {}

impl<T> StaticCell<T> {
    /// An empty cell, which takes no room in the EXE.
    #[expect(clippy::new_without_default, reason = "only a `static` is of any use")]
    pub const fn new() -> Self {
        Self {
            used: Cell::new(false),
            value: UnsafeCell::new(MaybeUninit::zeroed()),
        }
    }

    /// Moves `value` in.
    ///
    /// # Panics
    /// The second time.
    #[expect(clippy::mut_from_ref, reason = "`used` lets only one reference out")]
    pub fn init(&'static self, value: T) -> &'static mut T {
        assert!(!self.used.replace(true));
        // SAFETY: this is the first call, so no other reference exists.
        unsafe { &mut *self.value.get() }.write(value)
    }
}
