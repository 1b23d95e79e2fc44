//! Paths as the user gives them, where `-` is standard input or output.

use std::path::Path;

pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

pub fn is_folder(path: &Path) -> bool {
    !is_dash(path) && path.is_dir()
}

/// Whether it is a plain file, which unlike a pipe can be read twice.
pub fn is_file(path: &Path) -> bool {
    !is_dash(path) && path.is_file()
}

/// What messages call a file.
pub fn label(path: &Path) -> String {
    if is_dash(path) {
        "standard input".into()
    } else {
        path.display().to_string()
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension()
        .is_some_and(|found| found.eq_ignore_ascii_case(extension))
}

/// Whether both lead to one plain file. Nothing else is opened, since a pipe would wait.
pub fn is_same(a: &Path, b: &Path) -> bool {
    a.is_file() && b.is_file() && same_file::is_same_file(a, b).unwrap_or(false)
}
