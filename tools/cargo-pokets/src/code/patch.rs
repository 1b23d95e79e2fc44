//! Changes to a linked program, and routines that are added to it.
//!
//! The linker has left no gap for routines. So they follow the program in its file, and the first
//! thing that it does is to move them past its zeroed data.

use anyhow::{Result, ensure};

use crate::Linked;

/// The first bytes of branches whose distance, in two bytes, follows.
pub const CALL: &[u8] = &[0xE8];
pub const JUMP: &[u8] = &[0xE9];
pub const JUMP_UNLESS_BELOW: &[u8] = &[0x0F, 0x83];

/// The `mov esp` at `__packed_start`, in whose place the mover is called.
const FIRST_INSTRUCTION: usize = 6;
const MOVER: usize = FIRST_INSTRUCTION + 15;

pub struct Patch {
    image: Vec<u8>,
    start: u16,
    routines: Vec<u8>,
    /// Where the routines are while they run.
    home: usize,
    stack_top: usize,
}

impl Patch {
    pub fn new(program: &Linked) -> Result<Self> {
        let image = program.image().to_vec();
        Ok(Self {
            start: program.symbol("__packed_start")? as u16,
            routines: Vec::new(),
            home: (program.symbol("__bss_end")? as usize).max(image.len() + MOVER),
            stack_top: program.symbol("__stack_top")? as usize,
            image,
        })
    }

    /// The address of the next byte to be added.
    pub fn here(&self) -> u16 {
        (self.home + self.routines.len()) as u16
    }

    /// Adds `code` to the routines, and returns its address.
    pub fn add(&mut self, code: &[u8]) -> u16 {
        let address = self.here();
        self.routines.extend(code);
        address
    }

    pub fn add_branch(&mut self, opcode: &[u8], target: u16) {
        self.add(&branch(self.here(), opcode, target));
    }

    /// Overwrites bytes of the program.
    pub fn put(&mut self, address: u16, bytes: &[u8]) {
        self.image[address.into()..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn put_branch(&mut self, address: u16, opcode: &[u8], target: u16) {
        self.put(address, &branch(address, opcode, target));
    }

    /// The program as its file holds it.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        let len = self.routines.len();
        if len == 0 {
            return Ok(self.image);
        }
        ensure!(
            self.home + len < self.stack_top,
            "the segment has no room for {len} bytes of checks. Raise `stack` in `program!`."
        );
        let mover = self.image.len();
        let first = usize::from(self.start);
        self.image
            .extend_from_within(first..first + FIRST_INSTRUCTION);
        // mov si, the last byte; mov di, its place; mov cx, len
        for (opcode, value) in [
            (0xBE, mover + MOVER + len - 1),
            (0xBF, self.home + len - 1),
            (0xB9, len),
        ] {
            self.image.push(opcode);
            self.image.extend((value as u16).to_le_bytes());
        }
        // std; rep movsb. The two places may overlap, and the start-up code goes on with `cld`.
        self.image.extend([0xFD, 0xF3, 0xA4]);
        let back = self.start + FIRST_INSTRUCTION as u16;
        let end = self.image.len() as u16;
        self.image.extend(branch(end, JUMP, back));
        self.put_branch(self.start, JUMP, mover as u16);
        Ok([self.image, self.routines].concat())
    }
}

fn branch(address: u16, opcode: &[u8], target: u16) -> Vec<u8> {
    let next = address.wrapping_add(opcode.len() as u16 + 2);
    [opcode, &target.wrapping_sub(next).to_le_bytes()].concat()
}
