//! The screens that DOSBox saves on Ctrl-F5. Each kind of DOSBox has a place of its own for them,
//! which may lie in the folder of the run, so we name one.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const FOLDER: &str = "captures";

/// Lines for the configuration of a run.
pub fn config(home: &Path) -> String {
    // DOSBox 0.74 takes this from the file's own folder, and cannot read every user's name.
    let mut config = format!("[dosbox]\ncaptures=../{FOLDER}\n");
    let folder = home.join(FOLDER);
    let plain = folder.to_str();
    if let Some(path) = plain.filter(|path| !path.contains(char::is_control)) {
        config += &format!("[capture]\ncapture_dir={path}\n");
    }
    config
}

pub struct Captures {
    folder: PathBuf,
    earlier: BTreeSet<PathBuf>,
}

impl Captures {
    /// Call it before DOSBox starts.
    pub fn in_home(home: &Path) -> Self {
        let folder = home.join(FOLDER);
        let earlier = list(&folder);
        Self { folder, earlier }
    }

    /// A line for each screen that has been saved since, and one that says what they are good for.
    pub fn report(&self) -> Vec<String> {
        let now = list(&self.folder);
        let new = now.difference(&self.earlier);
        let mut lines =
            Vec::from_iter(new.map(|path| format!("saved a screen as {}", path.display())));
        if !lines.is_empty() {
            lines.push(
                "hint: to make a screen a picture's cover, give it to pokets embed with --cover"
                    .into(),
            );
        }
        lines
    }
}

fn list(folder: &Path) -> BTreeSet<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let is_png = |path: &PathBuf| path.extension().is_some_and(|it| it == "png");
    entries.map(|entry| entry.path()).filter(is_png).collect()
}
