//! Where a game's script comes from.

/// A stream of bytes. Slices are inputs, and so are closures shaped like [`Input::read`].
pub trait Input {
    /// Puts the next bytes at the start of `buffer` and returns their number,
    /// which is 0 only at the end. It need not wait to fill the buffer.
    fn read(&mut self, buffer: &mut [u8]) -> usize;
}

impl Input for &[u8] {
    fn read(&mut self, buffer: &mut [u8]) -> usize {
        let length = self.len().min(buffer.len());
        buffer[..length].copy_from_slice(&self[..length]);
        *self = &self[length..];
        length
    }
}

impl<F: FnMut(&mut [u8]) -> usize> Input for F {
    fn read(&mut self, buffer: &mut [u8]) -> usize {
        self(buffer)
    }
}
