//! A program that is given alone, although it has other files beside it.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use pokets_loader::dosbox::confirm;

use crate::{paths, progress, terminal};

/// Every program that our kit builds has this in its first bytes. One that needs data comes as a ZIP.
const KIT_MARK: &[u8] = b"Needs a 386 or later.";
/// What `pokets` itself leaves beside a program.
const OURS: [&str; 5] = ["gif", "bmp", "png", "jpg", "sfv"];

/// The folder of a lone `program` and the program's name, if the user wants the whole folder.
///
/// That may be Downloads, so it is never taken unasked. A script is shown the command that takes it.
/// The files `others`, such as a cover, are no reason to ask.
pub fn offer_folder(
    program: &Path,
    others: &[PathBuf],
    may_ask: bool,
) -> Option<(PathBuf, String)> {
    let name = program.file_name()?.to_str()?;
    let folder = program.parent().filter(|folder| *folder != Path::new(""));
    let folder = folder.unwrap_or(Path::new("."));
    let known = others.iter().map(PathBuf::as_path).chain([program]);
    let known = Vec::from_iter(known.flat_map(fs::canonicalize));
    let is_neighbour = |entry: fs::DirEntry| {
        !pokets_loader::cartridge::is_left_out(&entry.file_name().to_string_lossy())
            && !may_be_ours(&entry.path(), program)
            && fs::canonicalize(entry.path()).is_ok_and(|path| !known.contains(&path))
    };
    if !paths::is_file(program)
        || is_from_the_kit(program)
        || !fs::read_dir(folder).ok()?.flatten().any(is_neighbour)
    {
        return None;
    }
    progress::hidden(|| {
        let seen = format!("{name} is taken alone, without the files beside it.");
        let whole = fs::canonicalize(folder).ok()?;
        let question = format!("{seen} Take all of {}, started from it?", whole.display());
        let tell = |line: &str| terminal::note(format_args!("pokets: {line}"));
        let answer = may_ask.then(|| confirm(&question, &tell)).flatten();
        if answer.is_none() {
            let command = command_for(program, folder, name);
            tell(&format!("hint: {seen} If it needs them: {command}"));
        }
        answer?.then(|| (folder.to_owned(), name.to_owned()))
    })
}

/// A picture with a name of DOS's own, in capitals, is likelier to be the game's art.
fn may_be_ours(file: &Path, program: &Path) -> bool {
    let [own, its] = [file, program].map(|it| it.file_stem().unwrap_or_default().to_string_lossy());
    OURS.iter().any(|it| paths::has_extension(file, it))
        && (own.starts_with(&*its) || own.contains(char::is_lowercase))
}

fn is_from_the_kit(program: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(program).and_then(|file| file.take(256).read_to_end(&mut start));
    read.is_ok() && memchr::memmem::find(&start, KIT_MARK).is_some()
}

/// The command that is running, with the folder in the program's place.
fn command_for(program: &Path, folder: &Path, name: &str) -> String {
    let mut words = Vec::from_iter(std::env::args_os().skip(1));
    if let Some(at) = words.iter().position(|word| word == program) {
        words.remove(at);
        words.splice(1..1, [folder.into(), "--start".into(), name.into()]);
    }
    let words = words.iter().map(|word| word.to_string_lossy());
    format!(
        "pokets {}",
        Vec::from_iter(words.map(shell_escape::escape)).join(" ")
    )
}
