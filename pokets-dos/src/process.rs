//! The way into a program and every way out of it.

use core::{
    arch::{asm, global_asm},
    hint::unreachable_unchecked,
    panic::PanicInfo,
};

use crate::{
    dos,
    far::{self, Far},
    interrupts, keyboard,
    stdio::{self, Stream},
    video,
};

global_asm!(include_str!("start.s"));

/// The errorlevel after Ctrl-C or Ctrl-Break, as a Unix shell reports it.
const INTERRUPTED: u8 = 130;
/// The errorlevel after a panic, as in any Rust program.
const PANICKED: u8 = 101;

/// Makes `main`, a `fn(command_line: &[u8]) -> u8`, the program. It returns the errorlevel.
#[macro_export]
macro_rules! program {
    ($main:path) => {
        #[allow(unsafe_code)]
        // SAFETY: `start.s` jumps to this name, and a program has only one.
        #[unsafe(no_mangle)]
        extern "C" fn dos_main() -> ! {
            $crate::enter($main)
        }
    };
}

/// Runs `main` with the command line and ends the program.
pub fn enter(main: fn(&[u8]) -> u8) -> ! {
    interrupts::hook_failures();
    // The second half of the prefix, just below our segment: a length, then the text.
    let mut tail = [0u8; 128];
    far::read(Far::new(far::own_segment() - 0x10, 0x80), &mut tail);
    exit(main(&tail[1..][..usize::from(tail[0] & 127)]))
}

/// Puts the machine back as it was and returns to DOS.
fn exit(errorlevel: u8) -> ! {
    video::restore();
    interrupts::restore();
    keyboard::restore();
    // SAFETY: function 4Ch takes no pointers and does not return.
    unsafe {
        asm!("int 0x21", in("ax") dos::EXIT | u16::from(errorlevel), options(nostack));
        unreachable_unchecked()
    }
}

pub(crate) extern "C" fn interrupted() -> ! {
    exit(INTERRUPTED)
}

pub(crate) extern "C" fn panicked() -> ! {
    video::restore();
    stdio::write(Stream::Error, b"Internal error.\r\n");
    exit(PANICKED)
}

/// Required but not linked: on this target a panic is one invalid instruction,
/// which reaches `panicked` through its interrupt.
#[panic_handler]
fn panic(_: &PanicInfo) -> ! {
    panicked()
}
