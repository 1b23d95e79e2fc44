//! The way into a program and every way out of it.

use core::hint::unreachable_unchecked;

use crate::{
    assembly::{asm, naked_asm},
    dos,
    far::{self, Far},
    heap, interrupts, keyboard, mouse, music, samples, speaker,
    stdio::{self, Stream},
    timer, video,
};

#[cfg(target_os = "none")]
#[expect(
    bad_asm_style,
    reason = "only AT&T syntax has a 16-bit call and return"
)]
mod start {
    core::arch::global_asm!(include_str!("start.s"), include_str!("unpack.s"));
}

/// The errorlevel after Ctrl-C or Ctrl-Break, as a Unix shell reports it.
const INTERRUPTED: u8 = 130;
/// The errorlevel after a panic, as in any Rust program.
const PANICKED: u8 = 101;

/// Runs `main` with the command line and ends the program.
pub fn enter(main: fn(&[u8]) -> u8) -> ! {
    // SAFETY: all are interrupt routines.
    unsafe {
        interrupts::hook(interrupts::DIVIDE_ERROR, on_fault);
        interrupts::hook(interrupts::INVALID_OPCODE, on_fault);
        interrupts::hook(interrupts::CTRL_C, on_ctrl_c);
        interrupts::hook(interrupts::CRITICAL_ERROR, on_critical_error);
    }
    // The second half of the prefix: a length, then the text.
    let mut tail = [0u8; 128];
    // SAFETY: the prefix is ours.
    unsafe { far::read(Far::new(far::prefix_segment(), 0x80), &mut tail) };
    exit(main(&tail[1..][..usize::from(tail[0] & 127)]))
}

/// The words of a command line, as file names need them. For options such as `/SEED:7`
/// there is [`Words`](pokets_runtime::options::Words).
pub fn arguments(command_line: &[u8]) -> impl Iterator<Item = &[u8]> {
    command_line
        .split(u8::is_ascii_whitespace)
        .filter(|word| !word.is_empty())
}

/// Puts the machine back as it was and returns to DOS. No destructor runs; DOS closes the files.
pub fn exit(errorlevel: u8) -> ! {
    samples::restore();
    music::restore();
    timer::restore();
    speaker::stop();
    mouse::restore();
    video::restore();
    interrupts::restore();
    keyboard::restore();
    crate::temp_file::remove_all();
    // SAFETY: function 4Ch takes no pointers and does not return.
    unsafe {
        asm!("int 0x21", in("ax") dos::EXIT | u16::from(errorlevel));
        unreachable_unchecked()
    }
}

/// Defines a handler that abandons whatever was running and continues in Rust.
macro_rules! leaving_handler {
    ($name:ident, $way_out:path) => {
        // SAFETY: sets up what compiled code assumes before it jumps there, never to return.
        #[unsafe(naked)]
        unsafe extern "C" fn $name() {
            naked_asm!(
                "mov ax, cs", "mov ds, ax", "mov es, ax",
                "mov ss, ax", "mov esp, offset __stack_top",
                "cld", "sti", "jmp {}", sym $way_out,
            )
        }
    };
}

leaving_handler!(on_fault, panicked);
leaving_handler!(on_ctrl_c, interrupted);

// SAFETY: AL = 3 tells DOS to fail the call instead of asking "Abort, Retry, Fail?".
#[unsafe(naked)]
unsafe extern "C" fn on_critical_error() {
    naked_asm!("mov byte ptr cs:[{}], 1", "mov al, 3", "iret", sym dos::DISK_FAILED)
}

extern "C" fn interrupted() -> ! {
    exit(INTERRUPTED)
}

extern "C" fn panicked() -> ! {
    fail(match heap::exhausted() {
        true => b"Out of memory.\r\n",
        // The check of the stack that `cargo pokets` adds finds these words, and writes its own there.
        false => b"Internal error.\r\n",
    })
}

fn fail(message: &[u8]) -> ! {
    video::restore();
    stdio::write(Stream::Error, message);
    exit(PANICKED)
}

/// Required but not linked: without `--debug` a panic is one invalid instruction,
/// which reaches `panicked` through its interrupt.
#[cfg(all(target_os = "none", not(pokets_debug)))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    panicked()
}

/// With `cargo pokets --debug`, a panic says what it is.
#[cfg(all(target_os = "none", pokets_debug))]
#[panic_handler]
fn panic(info: &core::panic::PanicInfo) -> ! {
    video::restore();
    crate::eprintln!("{info}");
    exit(PANICKED)
}
