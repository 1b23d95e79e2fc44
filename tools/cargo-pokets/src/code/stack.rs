//! Makes sure that no chain of calls overflows the stack unnoticed.
//!
//! The deepest chain is worked out from the code. If it fits, nothing is added. If it does not, or
//! recursion leaves it open, a few functions are entered through a check of the stack pointer.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};
use iced_x86::{FlowControl, Instruction, OpKind, Register};
use object::{Object, ObjectSection, RelocationFlags, elf::R_386_32};

use super::{
    Function, Functions,
    patch::{CALL, JUMP, JUMP_UNLESS_BELOW, Patch},
};
use crate::Linked;

/// What an interrupt may need, beyond the deepest function.
const FOR_INTERRUPTS: u64 = 1024;
/// One check vouches for calls that take up to this much, though they may never be made.
const FORESIGHT: u64 = 512;
/// A return address, and the padding that aligns a call's arguments.
const FOR_A_CALL: u64 = 4 + 16;

/// An overflow ends as a panic does, but first rewrites the panic's message.
const PANIC: &[u8; 15] = b"Internal error.";
const OVERFLOW: &[u8; 15] = b"Stack overflow.";
const CHECK_LEN: u64 = 14;
const ALARM_LEN: u64 = 64;

pub fn guard(program: &Linked, functions: &Functions, patch: &mut Patch) -> Result<()> {
    let pointers = pointers(program)?;
    let calls = Calls::of(program, functions, &pointers)?;
    let start = program.symbol("__packed_start")? as u16;
    let limit = program.symbol("__stack_limit")?;
    let floor = |added: u64| limit.max(u64::from(patch.here()) + added + FOR_INTERRUPTS);

    let mut walk = Walk::new(&calls, u64::MAX);
    let deepest = walk.need(start);
    if walk.checked.is_empty() && floor(0) + deepest <= program.symbol("__stack_top")? {
        return Ok(());
    }
    let mut walk = Walk::new(&calls, FORESIGHT);
    walk.need(start);
    let floor = floor(ALARM_LEN + CHECK_LEN * walk.checked.len() as u64);

    let alarm = add_alarm(program, patch)?;
    let mut checks = BTreeMap::new();
    for &function in &walk.checked {
        let lowest = u16::try_from(floor + walk.needs[&function]).unwrap_or(u16::MAX);
        let [low, high] = lowest.to_le_bytes();
        checks.insert(function, patch.add(&[0x81, 0xFC, low, high])); // cmp sp, lowest
        patch.add_branch(JUMP_UNLESS_BELOW, function);
        patch.add_branch(CALL, alarm);
        patch.add_branch(JUMP, function);
    }

    for (place, target) in pointers {
        if let Some(check) = checks.get(&target) {
            patch.put(place, &check.to_le_bytes());
        }
    }
    for function in functions.values() {
        for instruction in &function.code {
            if let Some(&check) = callee(function, instruction).and_then(|to| checks.get(&to)) {
                let width = match instruction.op0_kind() {
                    OpKind::NearBranch32 => 4,
                    _ => 2,
                };
                let next = instruction.next_ip16();
                let distance = (i32::from(check) - i32::from(next)).to_le_bytes();
                patch.put(next - width, &distance[..width.into()]);
            }
        }
    }
    Ok(())
}

/// Adds the routine that a failed check calls, and returns its address.
fn add_alarm(program: &Linked, patch: &mut Patch) -> Result<u16> {
    let mut texts = program.image().windows(PANIC.len());
    let message = texts.position(|text| text == PANIC);
    let message = message.context("its platform has no message for a panic")? as u16;
    let text = patch.add(OVERFLOW);
    // An interrupt handler may be on a stack of its own, which lies among the zeroed data.
    let [low, high] = (program.symbol("__bss_end")? as u16).to_le_bytes();
    let alarm = patch.add(&[0x81, 0xFC, low, high, 0x73, 1, 0xC3]); // cmp sp, end; jae +1; ret
    // mov si, text; mov di, message; mov cx, length
    for (opcode, value) in [(0xBE, text), (0xBF, message), (0xB9, PANIC.len() as u16)] {
        patch.add(&[opcode]);
        patch.add(&value.to_le_bytes());
    }
    patch.add(&[0xF3, 0xA4, 0x0F, 0x0B]); // rep movsb; ud2
    Ok(alarm)
}

/// Each place in the program that holds an address in its segment, and that address.
fn pointers(program: &Linked) -> Result<Vec<(u16, u16)>> {
    let elf = object::File::parse(program.elf())?;
    let sections = [".text", ".rodata", ".data"].map(|name| elf.section_by_name(name));
    let mut pointers = Vec::new();
    for section in sections.iter().flatten() {
        for (place, relocation) in section.relocations() {
            if relocation.flags() == (RelocationFlags::Elf { r_type: R_386_32 })
                && let Some(&[low, high, 0, 0]) = program.image()[place as usize..].first_chunk()
            {
                pointers.push((place as u16, u16::from_le_bytes([low, high])));
            }
        }
    }
    Ok(pointers)
}

/// Where `instruction` leads, if it is a call, or a jump out of its `function`.
fn callee(function: &Function, instruction: &Instruction) -> Option<u16> {
    let is_direct = matches!(
        instruction.op0_kind(),
        OpKind::NearBranch16 | OpKind::NearBranch32
    );
    let target = instruction.near_branch_target() as u16;
    (is_direct && (instruction.is_call_near() || !function.holds(target))).then_some(target)
}

impl Function {
    fn holds(&self, address: u16) -> bool {
        let ends = self.code.first().zip(self.code.last());
        ends.is_some_and(|(first, last)| (first.ip16()..last.next_ip16()).contains(&address))
    }

    /// The most bytes that it pushes between two calls. The compiler's figure for a frame lacks those.
    fn pushes(&self) -> u64 {
        let stretches = self
            .code
            .split(|instruction| instruction.is_call_near() || instruction.is_call_near_indirect());
        let pushed = |code: &Instruction| code.stack_pointer_increment().min(0).unsigned_abs();
        let sums = stretches.map(|stretch| stretch.iter().map(pushed).sum::<u32>());
        sums.max().unwrap_or(0).into()
    }

    /// Whether it calls through a pointer. A `match` jumps through a table of its own addresses.
    fn calls_pointer(&self, image: &[u8]) -> bool {
        let is_match = |jump: &Instruction| {
            let table = image.get(jump.memory_displacement32() as usize..);
            let first = table.and_then(<[u8]>::first_chunk);
            (jump.memory_base(), jump.memory_index_scale()) == (Register::None, 4)
                && first.is_some_and(|&first| self.holds(u16::from_le_bytes(first)))
        };
        self.code.iter().any(|code| match code.flow_control() {
            FlowControl::IndirectCall => true,
            FlowControl::IndirectBranch => !is_match(code),
            _ => false,
        })
    }
}

/// Which function calls which, by their addresses.
struct Calls(BTreeMap<u16, Caller>);

struct Caller {
    /// The stack that it takes itself.
    own: u64,
    callees: BTreeSet<u16>,
    /// Only such a function may get a check, which changes the flags.
    is_compiled: bool,
}

impl Calls {
    fn of(program: &Linked, functions: &Functions, pointers: &[(u16, u16)]) -> Result<Self> {
        let frames = program.frames()?;
        let mut pointed_at = BTreeSet::from_iter(pointers.iter().map(|&(_, target)| target));
        pointed_at.retain(|address| frames.contains_key(address));
        let caller = |(&address, function): (&u16, &Function)| {
            let direct = function.code.iter().filter_map(|to| callee(function, to));
            let mut callees = BTreeSet::from_iter(direct.filter(|to| functions.contains_key(to)));
            let frame = frames.get(&address);
            if frame.is_some() && function.calls_pointer(program.image()) {
                callees.extend(&pointed_at);
            }
            let caller = Caller {
                own: frame.unwrap_or(&0) + function.pushes() + FOR_A_CALL,
                callees,
                is_compiled: frame.is_some(),
            };
            (address, caller)
        };
        Ok(Self(functions.iter().map(caller).collect()))
    }
}

/// Chooses the functions to check: one in each circle of calls, and any that needs over `most`.
struct Walk<'a> {
    calls: &'a Calls,
    most: u64,
    entered: BTreeSet<u16>,
    /// The stack that each function takes, with its calls as far as the next check.
    needs: BTreeMap<u16, u64>,
    checked: BTreeSet<u16>,
}

impl<'a> Walk<'a> {
    fn new(calls: &'a Calls, most: u64) -> Self {
        Self {
            calls,
            most,
            entered: BTreeSet::new(),
            needs: BTreeMap::new(),
            checked: BTreeSet::new(),
        }
    }

    /// The stack that a caller must have ready for `function`: none, if that is checked.
    fn need(&mut self, function: u16) -> u64 {
        let caller = &self.calls.0[&function];
        if self.entered.insert(function) {
            let deepest = caller.callees.iter().map(|&to| self.need(to)).max();
            self.needs
                .insert(function, caller.own + deepest.unwrap_or(0));
        }
        // Without a figure yet, it is further up this very chain.
        let need = self.needs.get(&function).copied();
        if caller.is_compiled && need.is_none_or(|need| need > self.most) {
            self.checked.insert(function);
        }
        match self.checked.contains(&function) {
            true => 0,
            false => need.unwrap_or(0),
        }
    }
}
