//! The processor's I/O ports.

use crate::assembly::asm;

/// # Safety
/// Reading `port` must not upset its device.
pub unsafe fn read(port: u16) -> u8 {
    let byte;
    // SAFETY: the caller vouches for the port.
    unsafe { asm!("in al, dx", out("al") byte, in("dx") port, options(nomem, nostack)) };
    byte
}

/// # Safety
/// Writing `byte` there must not make a device touch memory or stop its interrupts.
pub unsafe fn write(port: u16, byte: u8) {
    // SAFETY: the caller vouches for the port.
    unsafe { asm!("out dx, al", in("al") byte, in("dx") port, options(nomem, nostack)) };
}
