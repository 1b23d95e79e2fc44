//! What a game tells the player when saving has failed.

use crate::{screen::Screen, text};

/// Says, in one line of at most 77 cells, that the records could not be written to `folder`.
pub fn not_saved(screen: &mut Screen, folder: &[u8]) {
    screen.print(
        text!("{on black}{red}{en}Not saved: {ru}Не сохранено: "),
        &[],
    );
    screen.write(folder);
    screen.print(
        text!(
            "{en} is not a folder, or its disk is missing, full or protected",
            "{ru} - не папка, либо диска нет, он полон или защищён"
        ),
        &[],
    );
}
