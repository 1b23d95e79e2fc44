//! `pokets verify`.

mod list;
mod pictures;
mod report;
mod same_as;
mod subject;

use std::path::{Path, PathBuf};

use pokets_loader::sfv::CodePage;
use pokets_loader::{Crc32, Payload, pictures_in};

use crate::failure::{Failure, Outcome};
use crate::{input, paths};
use pictures::Disks;
use report::{Check, Kind, Report};
use same_as::Original;
use subject::{Subject, look_at};

/// Check the files in pictures, plain files, or the entries of checksum lists
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  pokets verify photo.gif POKETS.BMP
  pokets verify POKETS.EXE --crc32 0x1a2b3c4d
  pokets verify POKETS.PNG --same-as dist/POKETS.EXE
  pokets verify game-*.jpg --same-as mygame/
  pokets verify --quiet --complete POKETS.SFV
  pokets verify --encoding cp866 OLD.SFV")]
pub struct Args {
    /// Pictures, folders or ZIPs of them, plain files and .sfv lists; - for standard input
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// The checksum that each picture's file or plain file must have
    #[arg(long, value_name = "HEX")]
    crc32: Option<Crc32>,
    /// The file or the game's folder that each must hold, or pictures that hold it too
    #[arg(long, value_name = "FILE|FOLDER|PICTURE", conflicts_with = "crc32")]
    same_as: Option<PathBuf>,
    /// The cover that embed left out of the folder of --same-as
    #[arg(long, value_name = "IMAGE", requires = "same_as")]
    cover: Option<PathBuf>,
    /// Also fail for each file in a list's folder that the list does not name
    #[arg(long, conflicts_with_all = ["crc32", "same_as"])]
    complete: bool,
    /// The code page of a list's names, such as cp866 or cp1251
    #[arg(long, value_name = "LABEL", value_parser = code_page)]
    encoding: Option<CodePage>,
    /// Print only failures
    #[arg(short, long)]
    quiet: bool,
    /// Print the results as a JSON array
    #[arg(long)]
    json: bool,
}

/// What a file must be, besides whole.
enum Wanted {
    Anything,
    Crc32(Crc32),
    SameAs(Box<Original>),
}

impl Wanted {
    fn crc32(&self) -> Option<Crc32> {
        match self {
            Self::Anything => None,
            Self::Crc32(crc32) => Some(*crc32),
            Self::SameAs(original) => original.crc32(),
        }
    }

    fn judge(&self, path: &Path, kind: Kind, payload: Outcome<Payload>) -> Check {
        match (self, payload) {
            (Self::SameAs(original), Ok(payload)) => original.compare(path, kind, &payload),
            (_, payload) => Check::new(path, kind, payload.map(|it| it.crc32()), self.crc32()),
        }
    }
}

/// Reports every path, and returns the worst exit status.
pub fn verify(args: &Args) -> Outcome<u8> {
    let inputs = args.paths.iter().chain(&args.same_as);
    input::one_dash(inputs.map(|path| Some(&**path)))?;
    if args.complete && !args.paths.iter().any(|path| may_be_list(path)) {
        return Err(
            Failure::new("--complete is for a checksum list, and none was given")
                .remedy("Name an .sfv list, or compare a picture with its folder by --same-as."),
        );
    }
    let mut report = Report::new(args.json, args.quiet);
    let wanted = match &args.same_as {
        None => args.crc32.map_or(Wanted::Anything, Wanted::Crc32),
        Some(path) => {
            let mut left_out = Vec::from_iter(args.paths.iter().chain(&args.cover).cloned());
            let folders = args.paths.iter().filter(|path| paths::is_folder(path));
            left_out.extend(folders.flat_map(|folder| pictures_in(folder)).flatten());
            match Original::read(path, &left_out) {
                Ok(original) => Wanted::SameAs(Box::new(original)),
                Err(failure) => {
                    report.add(Check::failed(path, Kind::File, None, failure))?;
                    return report.finish();
                }
            }
        }
    };
    let mut disks = Disks::default();
    for path in &args.paths {
        let is_list = matches!(wanted, Wanted::Anything) && may_be_list(path);
        let checks = match look_at(path, is_list, &wanted) {
            Ok(Subject::List(reader)) => {
                list::verify(path, reader, args, &mut report)?;
                continue;
            }
            Ok(Subject::File(check)) => vec![check],
            Ok(Subject::Pictures(pile)) => disks.check(&pile, &wanted),
            Err(failure) => vec![Check::failed(path, Kind::File, wanted.crc32(), failure)],
        };
        checks.into_iter().try_for_each(|check| report.add(check))?;
    }
    disks.finish(&wanted, &mut report)?;
    report.finish()
}

fn may_be_list(path: &Path) -> bool {
    paths::is_dash(path) || paths::has_extension(path, "sfv")
}

fn code_page(label: &str) -> Result<CodePage, &'static str> {
    CodePage::for_label(label)
        .ok_or("expected a code page that browsers know, such as cp866, cp1251 or koi8-r; UTF-16 needs no option")
}
