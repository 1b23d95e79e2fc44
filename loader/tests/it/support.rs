//! A scratch folder to run commands in, and things to put there.

use std::io::Cursor;
use std::path::PathBuf;
use std::process::{Command, Output};
use std::sync::LazyLock;
use std::{env, fs};

use image::{DynamicImage, ImageFormat, RgbImage};
use pokets_loader::Picture;

/// The command. It is looked up at run time, because cargo does not rebuild a checkout that has moved.
pub static POKETS: LazyLock<PathBuf> = LazyLock::new(|| {
    env::var_os("CARGO_BIN_EXE_pokets")
        .expect("cargo runs the tests")
        .into()
});

/// The first of `names` that succeeds with `probe` as its arguments.
pub fn program(names: &[&'static str], probe: &[&str]) -> Option<&'static str> {
    let works = |name: &&str| {
        Command::new(name)
            .args(probe)
            .output()
            .is_ok_and(|output| output.status.success())
    };
    let found = names.iter().copied().find(works);
    if found.is_none() {
        pokets_skip::missing(names[0]);
    }
    found
}

pub fn has_dosbox() -> bool {
    program(&["dosbox", "dosbox-staging", "dosbox-x"], &["-version"]).is_some()
}

pub fn corpus(part: &str) -> Option<PathBuf> {
    Some(pokets_skip::corpus()?.join(part))
}

pub fn noise(seed: u64, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    fastrand::Rng::with_seed(seed).fill(&mut bytes);
    bytes
}

/// A DOS executable that starts at `code`, with a stack of its own.
pub fn exe(code: &[u8]) -> Vec<u8> {
    let length = 32 + code.len();
    let (last_page, pages) = ((length % 512) as u16, length.div_ceil(512) as u16);
    let header = [
        0x5A4D, last_page, pages, 0, 2, 0x1000, 0xFFFF, 0, 0xFFFE, 0, 0, 0, 0x1C, 0, 0, 0,
    ];
    header
        .into_iter()
        .flat_map(u16::to_le_bytes)
        .chain(code.iter().copied())
        .collect()
}

/// A drawing: a gradient through many hues, with a little noise.
pub fn scene(width: u32, height: u32) -> RgbImage {
    let mut random = fastrand::Rng::with_seed(7);
    RgbImage::from_fn(width, height, |x, y| {
        let (across, down) = (x * 240 / width, y * 240 / height);
        image::Rgb([across, down, across * down / 240].map(|shade| shade as u8 + random.u8(..8)))
    })
}

pub fn encoded(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    image.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

pub fn picture(image: &RgbImage) -> Picture {
    Picture::from_rgb(image.width(), image.height(), image.as_chunks().0.to_vec()).unwrap()
}

/// Peak signal-to-noise ratio in decibels.
pub fn psnr(a: &Picture, b: &Picture) -> f64 {
    assert_eq!((a.width(), a.height()), (b.width(), b.height()));
    let (a, b) = (a.to_rgb(), b.to_rgb());
    let squares = a
        .as_flattened()
        .iter()
        .zip(b.as_flattened())
        .map(|(&a, &b)| f64::from(a.abs_diff(b)).powi(2));
    10.0 * (255.0 * 255.0 * 3.0 * a.len() as f64 / squares.sum::<f64>()).log10()
}

pub struct Scratch(tempfile::TempDir);

impl Scratch {
    /// The folder's name is an awkward one on purpose.
    pub fn new() -> Self {
        Self(tempfile::TempDir::with_prefix("pokets țară 100% 'x' ").unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn picture(&self, name: &str) -> Picture {
        Picture::decode(&self.read(name)).unwrap()
    }

    pub fn files(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("XDG_DATA_HOME", self.path("data"))
            .env("XDG_CONFIG_HOME", self.path("config"));
        command
    }

    /// Runs `pokets` with the words of `line`.
    pub fn pokets(&self, line: &str) -> Ran {
        run(self.command(&*POKETS).args(line.split_whitespace()))
    }

    /// The same, with the file `input` as standard input.
    pub fn pokets_reading(&self, input: &str, line: &str) -> Ran {
        run(self
            .command(&*POKETS)
            .args(line.split_whitespace())
            .stdin(fs::File::open(self.path(input)).unwrap()))
    }

    pub fn shell(&self, line: &str) -> Ran {
        run(self
            .command("sh")
            .args(["-ec", line])
            .env("POKETS", &*POKETS))
    }
}

pub fn run(command: &mut Command) -> Ran {
    Ran {
        output: command.output().unwrap(),
        command: format!("{command:?}"),
    }
}

pub struct Ran {
    command: String,
    pub output: Output,
}

impl Ran {
    /// Standard output, then standard error.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&[&self.output.stdout[..], &self.output.stderr].concat())
            .into_owned()
    }

    #[track_caller]
    pub fn exits(self, status: i32) -> Self {
        assert_eq!(
            self.output.status.code(),
            Some(status),
            "{}\n{}",
            self.command,
            self.text()
        );
        self
    }

    /// Part of a number does not count, so "0%" is not found in "100%".
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        let text = self.text();
        let digit = |c: char| c.is_ascii_digit();
        let in_a_number = |at: usize| text[..at].ends_with(digit) && text[at..].starts_with(digit);
        let mut places = text.match_indices(words);
        assert!(
            places.any(|(at, _)| !in_a_number(at) && !in_a_number(at + words.len())),
            "{} did not say {words:?}:\n{text}",
            self.command
        );
        self
    }

    #[track_caller]
    pub fn prints(self, bytes: impl AsRef<[u8]>) -> Self {
        let start = |bytes: &[u8]| bytes[..bytes.len().min(200)].escape_ascii().to_string();
        assert!(
            self.output.stdout == bytes.as_ref(),
            "{} printed {}",
            self.command,
            start(&self.output.stdout)
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.output.stdout).unwrap()
    }
}
