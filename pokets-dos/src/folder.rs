//! Record files in `C:\DOS`.

use pokets_runtime::store::{Extension, Fault, Folder};

use crate::dos;

const FOLDER: &core::ffi::CStr = cr"C:\DOS";
const EXTENSION_AT: usize = br"C:\DOS\TETRIS.".len();

type Path = [u8; EXTENSION_AT + 4];

/// The files `C:\DOS\NAME.*` of one game.
pub struct RecordFolder {
    /// Always ends with a zero byte.
    path: Path,
}

impl RecordFolder {
    /// The files of a game with a six-letter `name`.
    pub const fn new(name: &[u8; 6]) -> Self {
        let [a, b, c, d, e, f] = *name;
        #[rustfmt::skip]
        let path = [b'C', b':', b'\\', b'D', b'O', b'S', b'\\', a, b, c, d, e, f, b'.', 0, 0, 0, 0];
        Self { path }
    }

    fn select(&mut self, file: &Extension) {
        self.path[EXTENSION_AT..][..3].copy_from_slice(file);
    }

    /// Calls a function that takes the path of `file`, and perhaps a `second` one.
    fn call(
        &mut self,
        file: &Extension,
        function: u16,
        second: Option<&Path>,
    ) -> Result<u16, Fault> {
        self.select(file);
        let second = second.map_or(0, |path| path.as_ptr().expose_provenance());
        // SAFETY: both paths end with a zero byte, and CX = 0 means no attributes.
        Ok(unsafe { dos::call(function, self.path.as_ptr(), 0, second) }?)
    }
}

impl Folder for RecordFolder {
    const NAME: &[u8] = FOLDER.to_bytes();

    fn read(&mut self, file: &Extension, buffer: &mut [u8]) -> Result<usize, Fault> {
        let handle = self.call(file, dos::OPEN_TO_READ, None)?;
        let len = dos::read(handle, buffer);
        let _ = dos::close(handle);
        Ok(len?)
    }

    fn write(&mut self, file: &Extension, bytes: &[u8]) -> Result<(), Fault> {
        // SAFETY: the path ends with a zero byte. If this fails and matters, so does CREATE.
        let _ = unsafe { dos::call(dos::MAKE_FOLDER, FOLDER.as_ptr().cast(), 0, 0) };
        let handle = self.call(file, dos::CREATE, None)?;
        let written = dos::write(handle, bytes);
        dos::close(handle)?;
        dos::flush_disks();
        written.map_err(|_| Fault::Failed)
    }

    fn rename(&mut self, from: &Extension, to: &Extension) -> Result<(), Fault> {
        self.select(to);
        let to = self.path;
        self.call(from, dos::RENAME, Some(&to)).map(drop)
    }

    fn remove(&mut self, file: &Extension) -> Result<(), Fault> {
        self.call(file, dos::DELETE, None).map(drop)
    }
}
