//! POKETS.EXE

#![no_main]
#![no_std]

use pokets_dos::{
    RecordFolder, StaticCell, clock,
    stdio::{self, Stream},
};
use pokets_games::{
    app::{App, LONGEST_STEP_MS},
    options::{self, Words},
    pokets::{Options, Session},
    screen::Language,
    store::{self, Folder},
};

pokets_dos::program!(main);

const USAGE: &[u8] = b"POKETS: Tetris with prizes and pockets\r
\r
/SEED n    the same pieces every time\r
/DEMO      watch the computer play\r
/FAST      no waiting\r
/PIECES n  stop after n pieces\r
/LANG RU   in Russian; EN for English\r
/MUTE      no sound\r
\r
Needs DOS 3.0 and a 386.\r
";

fn main(command_line: &[u8]) -> u8 {
    let mut options = Options::new(clock::seed());
    let mut words = Words::new(command_line);
    while let Some(word) = words.next() {
        if options::is(word, b"/?") {
            stdio::write(Stream::Output, USAGE);
            return 0;
        }
        if apply(word, &mut words, &mut options).is_none() {
            stdio::write(Stream::Output, b"Bad option or number: ");
            stdio::write(Stream::Output, word);
            stdio::write(Stream::Output, b". Try POKETS /?\r\n");
            return 2;
        }
    }

    static SESSION: StaticCell<Session<RecordFolder>> = StaticCell::new();
    let session = SESSION.init(Session::unstarted(
        options,
        const { RecordFolder::new(b"TETRIS") },
    ));
    session.start();
    if options.unattended() {
        while !session.finished() {
            session.advance(LONGEST_STEP_MS);
            pokets_dos::check_interrupt();
        }
    } else {
        pokets_dos::run_with_cyrillic(session);
    }
    if session.unsaved() {
        // In English, since the Russian letters have gone with the game's screen.
        stdio::print_line(Stream::Error, |line| {
            store::not_saved(line, RecordFolder::NAME)
        });
    }
    if options.reports() {
        stdio::print_line(Stream::Output, |line| session.outcome().print(line));
    }
    0
}

fn apply(word: &[u8], rest: &mut Words, options: &mut Options) -> Option<()> {
    if options::is(word, b"/DEMO") {
        options.demo = true;
    } else if options::is(word, b"/FAST") {
        options.fast = true;
    } else if options::is(word, b"/MUTE") {
        options.muted = true;
    } else if options::is(word, b"/LANG") {
        options.language = match rest.next()? {
            name if options::is(name, b"RU") => Language::Russian,
            name if options::is(name, b"EN") => Language::English,
            _ => return None,
        };
    } else if options::is(word, b"/SEED") {
        options.seed = rest.number()?;
    } else if options::is(word, b"/PIECES") {
        options.pieces = Some(rest.number()?);
    } else {
        return None;
    }
    Some(())
}
