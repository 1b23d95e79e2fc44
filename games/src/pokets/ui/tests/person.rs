//! A whole game won at a person's pace, by someone who has only the screen to go by.
//!
//! The thinking is the demo player's, done during a pause on a position read off the screen.
//! The fingers make at most 8 presses a second, and let go of a held key 250 ms late.

use super::*;
use crate::pokets::rules::{Cell, Piece, Position, ROWS, SHAPES, STRIDE, WIDTH, tests::new_game};

const PRESS_MS: u32 = 125;
const LATE_MS: u32 = 250;
const FIRST_REPEAT_MS: u32 = 500;
const REPEAT_MS: u32 = 33;

/// Keys in and a screen out: all that the player may touch.
struct Player {
    app: Box<dyn App>,
    /// Whether the keyboard tells repeats from presses, as on DOS, and its timer's step.
    says_held: bool,
    tick_ms: u32,
    now_ms: u32,
    /// Repeats that came after the screen had said to let go.
    late_repeats: u32,
}

impl Player {
    fn look(&self) -> Screen {
        let mut screen = Screen::new();
        self.app.draw(&mut screen);
        screen
    }

    fn sees(&self, text: &str) -> bool {
        self.look().to_string().contains(text)
    }

    fn wait(&mut self, ms: u32) {
        for _ in 0..ms {
            self.now_ms += 1;
            if self.now_ms.is_multiple_of(self.tick_ms) {
                self.app.advance(self.tick_ms);
            }
        }
    }

    fn send(&mut self, key: Key, stroke: Stroke) {
        let stroke = if self.says_held {
            stroke
        } else {
            Stroke::Unknown
        };
        self.app.press(Press::new(key, stroke));
    }

    fn tap(&mut self, key: Key) {
        self.send(key, Stroke::Fresh);
        self.wait(PRESS_MS);
    }

    fn hold_up(&mut self) {
        self.send(Key::UP, Stroke::Fresh);
        self.wait(FIRST_REPEAT_MS);
        while self.sees("Hold ↑ for") {
            self.send(Key::UP, Stroke::Held);
            self.wait(REPEAT_MS);
        }
        for _ in 0..LATE_MS.div_ceil(REPEAT_MS) {
            self.late_repeats += u32::from(self.sees("A held ↑ stops here"));
            self.send(Key::UP, Stroke::Held);
            self.wait(REPEAT_MS);
        }
    }

    /// Plays until the game ends, and tells whether it was won.
    fn wins(&mut self) -> bool {
        let (mut thinker, mut pieces, mut score) = (Demo::default(), 0, 0);
        self.tap(Key::SPACE);
        while !self.sees("VICTORY") {
            if self.sees("GAME OVER") || pieces > 1500 {
                return false;
            }
            if self.sees("PRIZE!") {
                self.wait(1000);
                self.tap(Key::SPACE);
                continue;
            }
            let mut position = read_position(&self.look());
            if position.score != score {
                // A new piece: stop, and let the flash pass.
                (pieces, score) = (pieces + 1, position.score);
                self.tap(Key(b'p'));
                self.wait(500);
                position = read_position(&self.look());
            }
            position.pieces = pieces;
            let best = number_after(&self.look().to_string(), "Best level");
            match thinker.key(&position, self.sees("PAUSED")) {
                Key::UP if best > position.level + 10 && !self.sees("PAUSED") => self.hold_up(),
                key => self.tap(key),
            }
        }
        true
    }
}

/// 0 if there is no such label.
fn number_after(text: &str, label: &str) -> u32 {
    let word = text
        .split_once(label)
        .and_then(|(_, rest)| rest.split_whitespace().next());
    word.map_or(0, |word| word.replace(',', "").parse().unwrap())
}

fn read_position(screen: &Screen) -> Position {
    use Colour::{Blue, Brown, Cyan, Green, Magenta, Red, Yellow};
    let kind_at = |column: usize, row: usize| {
        let ink = screen.cells()[row * COLUMNS + column].attribute & 15;
        let colours = [Blue, Green, Cyan, Red, Magenta, Yellow, Brown];
        colours
            .iter()
            .position(|&colour| colour as u8 == ink)
            .map(|index| Kind::ALL[index])
    };
    let in_well = |index: usize| {
        let (column, row) = (index % STRIDE, index / STRIDE);
        (column < WIDTH && row < ROWS).then(|| kind_at(27 + 2 * column, 22 - row))?
    };
    let text = screen.to_string();
    let mut position = new_game(0).position;
    position.score = number_after(&text, "Score");
    position.level = number_after(&text, "Level");
    position.prizes = number_after(&text, "Prizes");
    position.lines = number_after(&text, "Lines");
    position.next = kind_at(66, 4).unwrap();
    position.pockets =
        std::array::from_fn(|pocket| kind_at(57 + pocket / 5 * 11, 9 + pocket % 5 * 3));

    // The falling piece is the highest thing in the well.
    let places = (0..ROWS * STRIDE)
        .rev()
        .flat_map(|at| SHAPES.iter().map(move |shape| Piece { shape, at }));
    let is_there = |piece: &Piece| {
        piece
            .cells()
            .all(|index| in_well(index) == Some(piece.shape.kind))
    };
    position.falling = places.into_iter().find(is_there).unwrap();
    for index in 0..ROWS * STRIDE {
        if let Some(kind) = in_well(index)
            && position.falling.cells().all(|falling| falling != index)
        {
            let well = &mut position.well;
            well.cells[index] = Cell::Block(kind);
            (well.blocks, well.height) = (well.blocks + 1, index / STRIDE + 1);
        }
    }
    position
}

#[test]
fn a_person_wins_on_dos_and_in_a_terminal() {
    for (says_held, tick_ms) in [(true, 55), (false, 5)] {
        let mut late_repeats = 0;
        for seed in 1..=5 {
            let disk = MockFolder::default();
            let app = Box::new(Session::new(Options::new(seed), disk.clone()));
            let mut player = Player {
                app,
                says_held,
                tick_ms,
                now_ms: 0,
                late_repeats: 0,
            };
            assert!(player.wins(), "seed {seed}:\n{}", player.look());
            assert!(
                matches!(&table(&disk)[..], [entry] if !entry.ends_with('*')),
                "recorded, with no hint"
            );
            println!(
                "seed {seed}: {} s, {:?}",
                player.now_ms / 1000,
                table(&disk)
            );
            late_repeats += player.late_repeats;
        }
        assert!(late_repeats > 0, "the stop at the best level was needed");
    }
}
