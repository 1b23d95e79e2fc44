//! The licences that must travel with a built program.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt::Write,
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};
use cargo_metadata::MetadataCommand;
use walkdir::WalkDir;

use crate::shell;

/// The files that [`write()`] makes: our two, the linked crates' and the standard library's.
pub const FILES: [&str; 4] = [
    "LICENSE-MIT",
    "LICENSE-APACHE",
    "LICENSE-THIRD-PARTY.txt",
    "LICENSE-RUST.html",
];

/// A crate's licence files have one of these in their names. Fonts use the last.
const NAMES: [&str; 6] = [
    "LICENSE",
    "LICENCE",
    "COPYING",
    "COPYRIGHT",
    "NOTICE",
    "OFL",
];

/// Someone else's crate.
struct Crate {
    name: String,
    version: String,
    licence: String,
    folder: PathBuf,
}

/// Puts in `folder` the licences of `packages` as they are built for `target`.
pub fn write(folder: &Path, packages: &[&str], target: &str) -> Result<()> {
    let [mit, apache, crates, rust] = FILES;
    let sysroot = shell::read(
        Command::new("rustc")
            .current_dir(shell::root())
            .args(["--print", "sysroot"]),
    )?;
    let standard_library = Path::new(sysroot.trim()).join("share/doc/rust/COPYRIGHT-library.html");
    for (from, to) in [
        (shell::root().join(mit), mit),
        (shell::root().join(apache), apache),
        (standard_library, rust),
    ] {
        super::copy(&from, &folder.join(to))?;
    }
    let text = third_party(&linked_crates(packages, target)?)?;
    Ok(fs::write(folder.join(crates), text)?)
}

fn linked_crates(packages: &[&str], target: &str) -> Result<Vec<Crate>> {
    let mut tree = shell::cargo();
    // A build script's dependencies count, because one may give it data such as a font.
    tree.args(["tree", "--locked", "--edges", "normal,build,no-proc-macro"])
        .args(["--prefix", "none", "--target", target]);
    for package in packages {
        tree.args(["--package", package]);
    }
    let tree = shell::read(&mut tree)?;
    let metadata = MetadataCommand::new().current_dir(shell::root()).exec()?;
    // Our own crates have no source.
    let linked = metadata.packages.into_iter().filter(|package| {
        let line = format!("\n{} v{}\n", package.name, package.version);
        package.source.is_some() && tree.contains(&line)
    });
    Ok(Vec::from_iter(linked.map(|package| Crate {
        name: package.name.to_string(),
        version: package.version.to_string(),
        licence: package.license.unwrap_or("its own terms".into()),
        folder: package.manifest_path.with_file_name("").into(),
    })))
}

/// A list of `crates`, and then each different licence text once, under the crates that have it.
fn third_party(crates: &[Crate]) -> Result<String> {
    let mut out = format!(
        "Other people's crates in these programs: {}\n\n",
        crates.len()
    );
    let mut texts = BTreeMap::<String, BTreeSet<&str>>::new();
    for krate in crates {
        let Crate {
            name,
            version,
            licence,
            ..
        } = krate;
        writeln!(out, "{name} {version}: {licence}")?;
        let own_texts = krate.licence_texts()?;
        if own_texts.is_empty() {
            ensure!(
                licence.contains("MIT") || licence.contains("Apache-2.0"),
                "the crate {name} comes without the text of its licence, {licence}"
            );
            writeln!(
                out,
                "  (c) the authors of {name}; the terms are as in our own licence"
            )?;
        }
        for text in own_texts {
            texts.entry(text).or_default().insert(name);
        }
    }
    let rule = "=".repeat(78);
    for (text, names) in texts {
        write!(
            out,
            "\n{rule}\n{}\n{rule}\n\n{text}\n",
            Vec::from_iter(names).join("\n")
        )?;
    }
    Ok(out)
}

impl Crate {
    fn licence_texts(&self) -> Result<Vec<String>> {
        let mut texts = Vec::new();
        for entry in WalkDir::new(&self.folder) {
            let entry = entry?;
            let path = entry
                .path()
                .strip_prefix(&self.folder)?
                .to_string_lossy()
                .to_uppercase();
            let is_licence = NAMES.iter().any(|name| path.contains(name)) && !path.ends_with(".RS");
            if is_licence && entry.file_type().is_file() {
                let text = String::from_utf8_lossy(&fs::read(entry.path())?).replace('\r', "");
                texts.push(text.trim_matches('\n').to_owned());
            }
        }
        Ok(texts)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn krate(root: &Path, name: &str, licence: &str, files: &[(&str, &str)]) -> Crate {
        let folder = root.join(name);
        fs::create_dir_all(folder.join("font")).unwrap();
        for (file, text) in files {
            fs::write(folder.join(file), text).unwrap();
        }
        Crate {
            name: name.into(),
            version: "1.0.0".into(),
            licence: licence.into(),
            folder,
        }
    }

    #[test]
    fn each_licence_text_is_there_once() {
        let root = tempfile::tempdir().unwrap();
        let with_font = [
            ("license.md", "Terms.\r\n"),
            ("font/OFL.txt", "Font terms."),
            ("license.rs", "code"),
        ];
        let text = third_party(&[
            krate(root.path(), "one", "Zlib", &[("LICENSE", "Terms.\n")]),
            krate(root.path(), "two", "Zlib", &with_font),
        ])
        .unwrap();
        let counts =
            ["Terms.", "Font terms.", "one\ntwo\n", "code"].map(|part| text.matches(part).count());
        assert_eq!(counts, [1, 1, 1, 0], "{text}");
    }

    #[test]
    fn a_crate_without_its_text_must_have_one_of_our_licences() {
        let root = tempfile::tempdir().unwrap();
        let text = third_party(&[krate(root.path(), "bare", "MIT", &[])]).unwrap();
        assert!(text.contains("the authors of bare"), "{text}");
        let error = third_party(&[krate(root.path(), "bare", "Zlib", &[])]).unwrap_err();
        assert!(error.to_string().contains("bare comes without"), "{error}");
    }
}
