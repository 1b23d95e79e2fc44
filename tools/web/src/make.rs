//! Making a picture or a set of disks, by the same calls as `pokets embed`.

use std::io::Write;

use flate2::{Compression, write::DeflateEncoder};
use pokets_loader::cartridge::Settings;
use pokets_loader::{Embed, Embedded, Error, Format, Layout, Payload, Picture, Warning};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::complaint::{Complaint, Outcome, Way};
use crate::{Bytes, found::debug_script, game::Game, report_progress, source::Source};

/// The longest side that most chats keep.
const CHAT: u32 = 1280;
const USUAL_SPARES: usize = 1;
/// Deflated, a larger game makes a sturdy picture far too large for a chat, which is not worth drawing.
const WORTH_TRYING_STURDY: usize = 48 << 10;
/// Deflated, a game of this size is sure to fit in a set of full-sized disks.
const SURE_OF_DISKS: usize = 4 << 20;

#[derive(Deserialize, Tsify)]
pub struct Recipe {
    #[tsify(type = "string")]
    purpose: Purpose,
    /// Without one, the picture gets the format that suits its layout.
    #[tsify(type = "string | undefined")]
    format: Option<Extension>,
    title: String,
    link: String,
    enlarge: bool,
    size: u32,
    spare: usize,
    settings: Vec<(String, String)>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Purpose {
    /// A sturdy picture if that survives a chat, and otherwise disks.
    Chat,
    Sturdy,
    Disk,
    /// Hidden, or classic if there is no cover to hide it in.
    File,
    Dos,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Extension {
    Png,
    Gif,
    Bmp,
    Jpg,
}

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Made {
    /// One picture, or the disks of a set, and how many of them open the game.
    pictures: Vec<Bytes>,
    needed: usize,
    #[tsify(type = "string")]
    extension: Extension,
    layout: String,
    width: u32,
    height: u32,
    /// The game's length and checksum, as it comes out again.
    length: usize,
    crc32: String,
    start: Option<String>,
    bears: Option<String>,
    debug_script: Option<String>,
    warnings: Vec<String>,
    /// What would make a better picture, if a warning calls for one.
    way: Option<Way>,
}

/// Puts the `files` of `folder`, or one file of no folder, in a picture.
#[wasm_bindgen]
pub fn make(
    folder: Option<String>,
    files: Vec<Source>,
    cover: Option<Source>,
    recipe: Ts<Recipe>,
) -> Outcome<Ts<Made>> {
    let recipe = recipe.to_rust()?;
    let mut settings = Settings::default();
    for (key, value) in &recipe.settings {
        settings.set(key, value)?;
    }
    let came_as_one_file = folder.is_none();
    let packed = Game::gather(folder, &files)?.pack(settings)?;
    let cover = cover.as_ref().map(read_cover).transpose()?;
    let job = Job {
        recipe: &recipe,
        payload: &packed.payload,
        cover: cover.as_ref(),
    };
    let (pictures, extension) = job.run().map_err(|error| job.explain(error))?;
    let first = &pictures[0];
    let manifest = &first.manifest;

    let mut warnings = Vec::from_iter(packed.warnings.iter().map(ToString::to_string));
    let matters = |warning: &&Warning| {
        let is_about_debug = matches!(warning, Warning::TooLargeForDebug | Warning::PngNotForDebug);
        recipe.purpose == Purpose::Dos || !is_about_debug
    };
    warnings.extend(
        first
            .warnings
            .iter()
            .filter(matters)
            .map(Warning::to_string),
    );
    if first.repacked && came_as_one_file {
        warnings.push("the ZIP was packed anew to take less room: it comes back with the same files, and another CRC32".into());
    }
    let written = (manifest.layout == Layout::Classic).then(|| Picture::decode(&first.bytes));
    Ok(Ts::from_rust(&Made {
        needed: manifest.disk.map_or(1, |disk| disk.needed.into()),
        extension,
        layout: manifest.layout.to_string(),
        width: first.width,
        height: first.height,
        length: manifest.length,
        crc32: manifest.crc32.to_string(),
        start: packed.start,
        bears: first.bears.as_ref().map(ToString::to_string),
        debug_script: (written.transpose()?).and_then(|picture| debug_script(&picture, manifest)),
        warnings,
        way: first.warnings.iter().find_map(|warning| match warning {
            Warning::SitesWillShrink { .. } => Some(Way::Disks),
            _ => None,
        }),
        pictures: pictures.into_iter().map(|it| it.bytes.into()).collect(),
    })?)
}

fn read_cover(cover: &Source) -> Outcome<Picture> {
    Picture::read(cover.reader()).map_err(|error| {
        let cause = format!("the cover {} cannot be used: {error}", cover.name());
        Complaint::new(cause, error.remedy())
    })
}

struct Job<'a> {
    recipe: &'a Recipe,
    payload: &'a Payload,
    cover: Option<&'a Picture>,
}

impl Job<'_> {
    fn run(&self) -> Result<(Vec<Embedded>, Extension), Error> {
        match self.recipe.purpose {
            Purpose::Chat => {
                if self.recipe.size == CHAT && self.deflates_to(WORTH_TRYING_STURDY) {
                    let sturdy = self.draw(Layout::Sturdy, Extension::Png)?;
                    if sturdy.0[0].bears.is_some_and(|bears| bears.survives_chat) {
                        return Ok(sturdy);
                    }
                }
                self.draw(Layout::Disk, Extension::Jpg)
            }
            Purpose::Sturdy => self.draw(Layout::Sturdy, Extension::Png),
            Purpose::Disk => self.draw(Layout::Disk, Extension::Jpg),
            Purpose::File if self.cover.is_some() => self.draw(Layout::Hidden, Extension::Png),
            Purpose::File => self.draw(Layout::Classic, Extension::Png),
            Purpose::Dos => self.draw(Layout::Classic, Extension::Bmp),
        }
    }

    fn draw(&self, layout: Layout, usual: Extension) -> Result<(Vec<Embedded>, Extension), Error> {
        let recipe = self.recipe;
        let mut embed = Embed::new(self.payload)
            .layout(layout)
            .title(&recipe.title)
            .link(&recipe.link)
            .enlarge(recipe.enlarge)
            .progress(&report_progress);
        if let Some(cover) = self.cover {
            embed = embed.cover(cover);
        }
        if layout == Layout::Disk {
            embed = embed.size(recipe.size);
            // A lone disk warns that it has no spare, which matters only to one who asked for more.
            if recipe.spare != USUAL_SPARES {
                embed = embed.spare(recipe.spare);
            }
        }
        let extension = recipe.format.unwrap_or(usual);
        let pictures = embed.files(match extension {
            Extension::Png => Format::Png,
            Extension::Gif => Format::Gif,
            Extension::Bmp => Format::Bmp,
            Extension::Jpg => Format::Jpeg,
        })?;
        Ok((pictures, extension))
    }

    /// A game that is too large gets a way out that is sure to work.
    fn explain(&self, error: Error) -> Complaint {
        let way = match error {
            Error::CoverTooSmall { .. } => Way::Enlarge,
            Error::TooLargeForSturdy | Error::TooManyDisks { .. } => {
                if self.deflates_to(SURE_OF_DISKS) {
                    Way::Disks
                } else {
                    Way::File
                }
            }
            _ => return error.into(),
        };
        // The button says what to do, in the form's words and not the library's.
        Complaint::new(error.with_size_of(self.payload), None).with(way)
    }

    /// Whether the game compresses to `most` bytes. It stops as soon as it knows that it does not.
    fn deflates_to(&self, most: usize) -> bool {
        let mut room = vec![0; most];
        let mut deflater = DeflateEncoder::new(&mut room[..], Compression::default());
        deflater.write_all(self.payload.bytes()).is_ok() && deflater.finish().is_ok()
    }
}
