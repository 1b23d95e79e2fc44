//! Tiny DOS programs for the tests of `pokets run`, and ways to watch them.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::support::{Scratch, exe, has_dosbox};

/// Copies standard input to standard output.
pub const CAT: &[u8] = &[
    0xB4, 0x3F, 0x31, 0xDB, // again: mov ah, read; xor bx, bx
    0xB9, 0x00, 0x80, 0xBA, 0x00, 0x02, // mov cx, 8000h; mov dx, 200h
    0xCD, 0x21, 0x91, 0xE3, 0x07, // int 21h; xchg ax, cx; jcxz done
    0xB4, 0x40, 0x43, 0xCD, 0x21, // mov ah, write; inc bx; int 21h
    0xEB, 0xEA, 0xCD, 0x20, // jmp again; done: int 20h
];

/// Prints its command tail.
pub const ECHO: &[u8] = &[
    0xB4, 0x40, 0xBB, 0x01, 0x00, // mov ah, write; mov bx, 1
    0x8A, 0x0E, 0x80, 0x00, 0xB5, 0x00, // mov cl, [80h]; mov ch, 0
    0xBA, 0x81, 0x00, 0xCD, 0x21, 0xCD, 0x20, // mov dx, 81h; int 21h; int 20h
];

/// Hands its command tail to `COMMAND.COM`, as a program out to mount a host folder would.
pub const SHELL: [&[u8]; 5] = [
    &[0xBC, 0x00, 0x10, 0xB4, 0x4A], // mov sp, 1000h; mov ah, resize
    &[0xBB, 0x00, 0x01, 0xCD, 0x21, 0x8C, 0x0E, 0x1F, 0x01], // mov bx, 100h; int 21h; mov [block+4], cs
    &[0xB8, 0x00, 0x4B, 0xBA, 0x29, 0x01],                   // mov ax, exec; mov dx, name
    &[0xBB, 0x1B, 0x01, 0xCD, 0x21, 0xCD, 0x20],             // mov bx, block; int 21h; int 20h
    b"\0\0\x80\0\0\0\0\0\0\0\0\0\0\0Z:\\COMMAND.COM\0",      // block, name
];

/// `jmp $`.
pub const HANG: &[u8] = &[0xEB, 0xFE];

/// `mov ax, 4C00h + errorlevel; int 21h`.
pub fn exit_code(errorlevel: u8) -> [u8; 5] {
    [0xB8, errorlevel, 0x4C, 0xCD, 0x21]
}

pub fn exit_with(errorlevel: u8) -> Vec<u8> {
    exe(&exit_code(errorlevel))
}

/// Asks for 636 KiB.
pub fn too_big() -> Vec<u8> {
    let mut program = exit_with(0);
    program[10..12].copy_from_slice(&0x9F00_u16.to_le_bytes());
    program
}

/// A .COM program with its data at 180h.
fn com(code: &[&[u8]], data: &[u8]) -> Vec<u8> {
    let mut program = code.concat();
    program.resize(0x80, 0);
    program.extend(data);
    program
}

/// Writes `text` to a handle, and goes on with the code `then`.
pub fn write_then(handle: u8, text: &[u8], then: &[u8]) -> Vec<u8> {
    let [low, high] = (text.len() as u16).to_le_bytes();
    let code = [
        &[0xB4, 0x40, 0xBB, handle, 0, 0xB9, low, high][..], // mov ah, write; mov bx; mov cx
        &[0xBA, 0x80, 0x01, 0xCD, 0x21],                     // mov dx, text; int 21h
        then,
    ];
    com(&code, text)
}

/// Adds a byte to `file` and leaves it open, with the new length in AL for the code `then`.
pub fn count_then(file: &str, then: &[u8]) -> Vec<u8> {
    let code = [
        &[0xBA, 0x80, 0x01, 0x31, 0xC9][..], // mov dx, name; xor cx, cx
        &[0xB8, 0x02, 0x3D, 0xCD, 0x21, 0x73, 0x04], // mov ax, open; int 21h; jnc opened
        &[0xB4, 0x3C, 0xCD, 0x21],           // mov ah, create; int 21h
        &[0x93, 0x31, 0xD2],                 // opened: xchg ax, bx; xor dx, dx
        &[0xB8, 0x02, 0x42, 0xCD, 0x21, 0x50], // mov ax, seek to end; int 21h; push ax
        &[0xB4, 0x40, 0x41, 0xCD, 0x21],     // mov ah, write; inc cx; int 21h
        &[0x58, 0x40],                       // pop ax; inc ax
        then,
    ];
    com(&code, format!("{file}\0").as_bytes())
}

/// Its errorlevel is the number of its runs, which it counts in `file`.
pub fn count(file: &str) -> Vec<u8> {
    count_then(file, &[0xB4, 0x4C, 0xCD, 0x21])
}

/// Makes `file`, with these contents.
pub fn create(file: &str, contents: &[u8]) -> Vec<u8> {
    let length = contents.len() as u8;
    let code = [
        &[0xB4, 0x3C, 0x31, 0xC9, 0xBA, 0x80 + length, 0x01][..], // mov ah, create; xor cx, cx; mov dx, name
        &[0xCD, 0x21, 0x93, 0xB4, 0x40, 0xB1, length], // int 21h; xchg ax, bx; mov ah, write; mov cl
        &[0xBA, 0x80, 0x01, 0xCD, 0x21],               // mov dx, contents; int 21h
        &exit_code(0),
    ];
    com(&code, &[contents, file.as_bytes(), b"\0"].concat())
}

/// Prints the time word and the date word of `file`.
pub fn print_date(file: &str) -> Vec<u8> {
    let code = [
        &[0xB8, 0x00, 0x3D, 0xBA, 0x80, 0x01, 0xCD, 0x21][..], // mov ax, open; mov dx, name; int 21h
        &[0x93, 0xB8, 0x00, 0x57, 0xCD, 0x21], // xchg ax, bx; mov ax, get date; int 21h
        &[0x52, 0x51, 0x89, 0xE2],             // push dx; push cx; mov dx, sp
        &[0xB4, 0x40, 0xBB, 1, 0, 0xB9, 4, 0, 0xCD, 0x21], // mov ah, write; mov bx, 1; mov cx, 4; int 21h
        &exit_code(0),
    ];
    com(&code, format!("{file}\0").as_bytes())
}

/// Prints its own path, which follows its environment.
pub fn own_name() -> Vec<u8> {
    let code = [
        &[0x8E, 0x1E, 0x2C, 0x00, 0x31, 0xF6][..], // mov ds, [2Ch]; xor si, si
        &[0x46, 0x83, 0x3C, 0x00, 0x75, 0xFA],     // seek: inc si; cmp word [si], 0; jne seek
        &[0xAD, 0xAD],                             // lodsw; lodsw
        &[0xAC, 0x84, 0xC0, 0x74, 0x07],           // next: lodsb; test al, al; jz done
        &[0x92, 0xB4, 0x02, 0xCD, 0x21],           // xchg ax, dx; mov ah, print; int 21h
        &[0xEB, 0xF4, 0xCD, 0x20],                 // jmp next; done: int 20h
    ];
    code.concat()
}

pub fn with_dosbox() -> Option<Scratch> {
    has_dosbox().then(Scratch::new)
}

/// The folders of runs that are going on, or that were left behind.
pub fn run_folders(scratch: &Scratch) -> Vec<PathBuf> {
    let entries = scratch.path("data/pokets").read_dir().into_iter().flatten();
    let entries = entries.map(Result::unwrap);
    let runs = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with("run-"));
    runs.map(|entry| entry.path()).collect()
}

/// Where `pokets run` says that a game's saves are.
pub fn saves(scratch: &Scratch, game: &str) -> PathBuf {
    let ran = scratch.pokets(&format!("run --saves {game}")).exits(0);
    ran.text().lines().next().unwrap().into()
}

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(90);
    while !condition() {
        assert!(Instant::now() < deadline, "it never happened");
        std::thread::sleep(Duration::from_millis(10));
    }
}
