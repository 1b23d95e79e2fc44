//! Real-mode assembly. On any other target it is replaced by a panic, so that
//! `cargo check`, `cargo doc` and editors work on DOS programs without the cross-build.

#[cfg(target_os = "none")]
pub(crate) use core::arch::{asm, naked_asm};

#[cfg(not(target_os = "none"))]
pub(crate) use stand_ins::{asm, naked_asm};

#[cfg(not(target_os = "none"))]
mod stand_ins {
    macro_rules! asm {
        ($($code:tt)*) => {
            unimplemented!("this needs DOS")
        };
    }

    macro_rules! naked_asm {
        ($($code:tt)*) => {
            core::arch::naked_asm!("")
        };
    }

    pub(crate) use {asm, naked_asm};
}
