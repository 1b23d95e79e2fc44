//! The macro that makes a function a program.

/// Makes `main`, a `fn(command_line: &[u8]) -> u8`, the program. It returns the errorlevel.
///
/// Code, data, heap and stack share 64 KiB, and the build fails if they do not fit.
///
/// - `stack` is the room for the stack, in bytes: 12,288 unless given. Interrupts use it too, so
///   leave 1,500 spare. An overflow ends the program with "Stack overflow." Keep large values in a
///   [`StaticCell`](crate::StaticCell) or a [`FarBuffer`](crate::FarBuffer).
/// - `heap` is the room for `Vec`, `String`, `Box` and the rest of `alloc`, in bytes. It adds
///   nothing to the file. When it runs out, the program ends with "Out of memory."
///
/// ```no_run
/// #![no_main]
/// #![no_std]
///
/// extern crate alloc;
///
/// pokets_dos::program!(main, stack = 4096, heap = 32 * 1024);
///
/// fn main(command_line: &[u8]) -> u8 {
///     let words: alloc::vec::Vec<_> = pokets_dos::arguments(command_line).collect();
///     words.len() as u8
/// }
/// ```
#[macro_export]
macro_rules! program {
    ($main:path $(, heap = $heap:expr)? $(,)?) => {
        $crate::program!($main, stack = 12 * 1024 $(, heap = $heap)?);
    };
    ($main:path, heap = $heap:expr, stack = $stack:expr $(,)?) => {
        $crate::program!($main, stack = $stack, heap = $heap);
    };
    ($main:path, stack = $stack:expr $(, heap = $heap:expr)? $(,)?) => {
        const _: () = assert!($stack >= 1024, "interrupts need 1,024 bytes of stack");

        #[cfg(target_os = "none")]
        ::core::arch::global_asm!(".global __stack_size", ".set __stack_size, {}", const $stack);

        #[cfg(target_os = "none")]
        #[allow(unsafe_code)]
        // SAFETY: `start.s` jumps to this name, and a program has only one.
        #[unsafe(no_mangle)]
        extern "C" fn dos_main() -> ! {
            $(
                #[global_allocator]
                static HEAP: $crate::Heap<{ $heap }> = $crate::Heap::EMPTY;
            )?
            $crate::enter($main)
        }

        #[cfg(not(target_os = "none"))]
        const _: () = {
            extern crate std;

            const _: fn(&[u8]) -> u8 = $main;
            $(const _: usize = $heap;)?

            #[allow(unsafe_code)]
            // SAFETY: a `no_main` crate has no other `main`.
            #[unsafe(export_name = "main")]
            extern "C" fn host_main() -> i32 {
                std::eprintln!("This is a DOS program. Start it with `cargo pokets run`.");
                1
            }
        };
    };
}
