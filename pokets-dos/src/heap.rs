//! The heap: first fit over a list of holes in address order. A block has no header, and
//! grows in place when it can, since in 64 KiB there is seldom room for two copies of a `Vec`.

use core::{
    alloc::{GlobalAlloc, Layout},
    cell::{Cell, UnsafeCell},
    mem::MaybeUninit,
    ptr::null_mut,
};

/// The start of a run of free memory. Every size is a multiple of this, so any gap can hold one.
struct Hole {
    next: *mut Hole,
    end: usize,
}

const UNIT: usize = size_of::<Hole>();

static mut EXHAUSTED: bool = false;

/// Whether the last request failed, and so explains a panic.
pub fn exhausted() -> bool {
    // SAFETY: it is written only on DOS, which has one thread.
    unsafe { EXHAUSTED }
}

/// The allocator that `program!` sets up. It is all zeros at first, so it takes no room in the EXE.
#[repr(C, align(16))]
pub struct Heap<const BYTES: usize> {
    memory: UnsafeCell<MaybeUninit<[u8; BYTES]>>,
    first: Cell<*mut Hole>,
    started: Cell<bool>,
}

// SAFETY: DOS has one thread, and no interrupt handler allocates.
#[cfg(target_os = "none")]
unsafe impl<const BYTES: usize> Sync for Heap<BYTES> {}

impl<const BYTES: usize> Heap<BYTES> {
    /// A heap that has not been used. It must not move once it has.
    #[expect(clippy::declare_interior_mutable_const, reason = "it fills a `static`")]
    pub const EMPTY: Self = Self {
        memory: UnsafeCell::new(MaybeUninit::zeroed()),
        first: Cell::new(null_mut()),
        started: Cell::new(false),
    };

    fn at<T>(&self, address: usize) -> *mut T {
        self.memory.get().with_addr(address).cast()
    }

    /// Cuts `size` bytes out of the first hole that has them at `place(its address)`.
    fn take(&self, size: usize, place: impl Fn(usize) -> usize) -> *mut u8 {
        let mut link = self.first.as_ptr();
        // SAFETY: each link is null or leads to a hole, and nothing else uses a hole's memory.
        unsafe {
            if !self.started.replace(true) {
                self.give(self.memory.get().addr(), BYTES / UNIT * UNIT);
            }
            while let Some(hole) = (*link).as_mut() {
                let (start, end) = ((*link).addr(), hole.end);
                let taken = place(start);
                if (start..end).contains(&taken) && size <= end - taken {
                    *link = hole.next;
                    self.give(start, taken - start);
                    self.give(taken + size, end - taken - size);
                    return self.at(taken);
                }
                link = &raw mut hole.next;
            }
        }
        null_mut()
    }

    /// Makes a hole, joined to those that it touches.
    ///
    /// # Safety
    /// The bytes must be whole units of this heap, and neither free nor in use.
    unsafe fn give(&self, mut start: usize, size: usize) {
        if size == 0 {
            return;
        }
        let (mut link, mut end) = (self.first.as_ptr(), start + size);
        // SAFETY: as in `take`, and the caller vouches for the new hole's memory.
        unsafe {
            while (*link).addr() <= end
                && let Some(hole) = (*link).as_mut()
            {
                if hole.end < start {
                    link = &raw mut hole.next;
                } else {
                    (start, end) = (start.min((*link).addr()), end.max(hole.end));
                    *link = hole.next;
                }
            }
            let hole = self.at::<Hole>(start);
            hole.write(Hole { next: *link, end });
            *link = hole;
        }
    }
}

fn whole_units(size: usize) -> usize {
    size.next_multiple_of(UNIT)
}

// SAFETY: a block is cut out of a hole, aligned as asked, and stays out of the list until it is freed.
unsafe impl<const BYTES: usize> GlobalAlloc for Heap<BYTES> {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let block = self.take(whole_units(layout.size()), |start| {
            start.next_multiple_of(layout.align())
        });
        #[cfg(target_os = "none")]
        // SAFETY: DOS has one thread.
        unsafe {
            EXHAUSTED = block.is_null();
        }
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller got this block from `alloc`, and has done with it.
        unsafe { self.give(block.addr(), whole_units(layout.size())) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        let (old, new) = (whole_units(layout.size()), whole_units(size));
        // SAFETY: the caller vouches for the block, and that `size` makes a valid layout.
        unsafe {
            if new <= old {
                self.give(block.addr() + new, old - new);
            } else if self.take(new - old, |_| block.addr() + old).is_null() {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                if !moved.is_null() {
                    moved.copy_from_nonoverlapping(block, layout.size());
                    self.dealloc(block, layout);
                }
                return moved;
            }
        }
        self.at(block.addr())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const BYTES: usize = 4096;

    #[test]
    fn blocks_keep_their_bytes_and_all_memory_comes_back() {
        let heap = Heap::<BYTES>::EMPTY;
        let mut state = 1u32;
        let mut random = |limit: usize| {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            (state >> 8) as usize % limit
        };
        let mut slots = [None::<(*mut u8, Layout)>; 32];
        let mut refused = 0;
        // SAFETY: each block is used within its layout, and freed once.
        unsafe {
            for _ in 0..20_000 {
                let (slot, size) = (random(slots.len()), 1 + random(400));
                let mut layout = Layout::from_size_align(size, 1 << random(7)).unwrap();
                let block = match slots[slot] {
                    None => heap.alloc(layout),
                    Some((block, old)) if random(2) == 0 => {
                        assert!((0..old.size()).all(|i| *block.add(i) == slot as u8));
                        heap.dealloc(block, old);
                        slots[slot] = None;
                        continue;
                    }
                    Some((block, old)) => {
                        layout = Layout::from_size_align(size, old.align()).unwrap();
                        let (block, kept) = (heap.realloc(block, old, size), size.min(old.size()));
                        assert!(block.is_null() || (0..kept).all(|i| *block.add(i) == slot as u8));
                        block
                    }
                };
                if block.is_null() {
                    refused += 1;
                    continue;
                }
                assert_eq!(block.addr() % layout.align(), 0);
                block.write_bytes(slot as u8, size);
                slots[slot] = Some((block, layout));
            }
            for (block, layout) in slots.into_iter().flatten() {
                heap.dealloc(block, layout);
            }
            assert!(refused > 0, "the heap was never full");
            assert!(!heap.alloc(Layout::new::<[u8; BYTES]>()).is_null());
        }
    }

    #[test]
    fn one_block_can_grow_to_fill_the_heap() {
        let (heap, half) = (Heap::<BYTES>::EMPTY, Layout::new::<[u8; BYTES / 2]>());
        // SAFETY: the block is ours, with that layout.
        unsafe {
            let block = heap.alloc(half);
            assert!(heap.realloc(block, half, BYTES + 1).is_null());
            assert_eq!(heap.realloc(block, half, BYTES), block);
        }
    }
}
