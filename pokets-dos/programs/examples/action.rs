//! ACTION.EXE: tries what an action game needs of `pokets-dos`, for the tests. It is not shipped.

#![no_main]
#![no_std]

use core::{array, hint::black_box, mem};

use embedded_graphics_core::{prelude::*, primitives::Rectangle};
use pokets_dos::{
    TextScreen, clock,
    graphics::{Frame, Graphics, HEIGHT, PaletteColour, Sprite, Stage, WIDTH},
    joystick::{Button, Joystick},
    keyboard::{self, Key, Keys},
    music::{self, Instrument, Tune},
    println, probe,
    runtime::{app::App, screen::Screen},
    sprite, tune,
};

pokets_dos::program!(main, stack = 8192);

fn main(command_line: &[u8]) -> u8 {
    let mut words = pokets_dos::arguments(command_line);
    match (words.next(), words.next()) {
        (Some(b"DRAW"), _) => draw(),
        (Some(b"SWAP"), _) => swap(),
        (Some(b"CLOCK"), _) => clock(),
        (Some(b"TICKS"), _) => println!("{}", time_140_frames(|| clock::ticks().into())),
        (Some(b"KEYS"), _) => keys(),
        (Some(b"SIDES"), _) => sides(),
        (Some(b"STICK"), _) => stick(),
        (Some(b"MUSIC"), device) => tunes(device == Some(b"ADLIB")),
        (Some(b"FAIL"), how) => fail(how),
        _ => return 2,
    }
    0
}

type Pair = (i32, i32);

const PIXELS: [u8; 15] = [1, 0, 2, 3, 0, 0, 0, 0, 0, 0, 4, 5, 6, 7, 8];
static SPRITE: Sprite = sprite!(5, &PIXELS);

/// One call of a drawing function.
#[derive(Clone, Copy, Debug)]
struct Stroke {
    kind: i32,
    at: Pair,
    from: Pair,
    size: Pair,
    colour: u8,
}

impl Stroke {
    /// Most fall on an edge of the screen or just beside one.
    fn new(random: &mut impl FnMut(i32) -> i32) -> Self {
        let mut along = |limit| match random(24) {
            0 => i32::MIN,
            1 => i32::MAX,
            2..8 => random(16) - 10,
            8..14 => limit - 10 + random(16),
            _ => random(limit),
        };
        Self {
            at: (along(WIDTH), along(HEIGHT)),
            from: (along(WIDTH), along(HEIGHT)),
            kind: random(11),
            size: (random(24), random(24)),
            colour: random(256) as u8,
        }
    }

    fn draw(self, frame: &mut Frame, source: &Frame) {
        let (at, size, colour) = (self.at, self.size, self.colour);
        match self.kind {
            0 => frame.fill_rectangle(at, size, colour),
            1 => frame.copy_rectangle(at, source, self.from, size),
            2 => frame.draw_sprite(at, &SPRITE),
            3 => frame.draw_text(at, b"R \x9C\n7", colour),
            4 => frame.draw_row(at, &PIXELS),
            5 => frame.set_pixel(at, colour),
            8 => frame.draw_sprite(at, &SPRITE.flipped()),
            9 => frame.draw_sprite(at, &SPRITE.upside_down()),
            10 => frame.draw_sprite(at, &SPRITE.upside_down().flipped()),
            6 => _ = frame.draw_iter([Pixel(at.into(), PaletteColour(colour))]),
            _ => {
                let area = Rectangle::new(at.into(), Size::new(size.0 as u32, size.1 as u32));
                _ = frame.fill_solid(&area, PaletteColour(colour));
            }
        }
    }

    /// What that must put at `(x, y)` from its corner.
    fn colour_at(self, (x, y): Pair, source: &Frame) -> Option<u8> {
        let within = |(width, height)| (x < width && y < height).then_some(self.colour);
        match self.kind {
            0 | 7 => within(self.size),
            1 => within(self.size).and(source.pixel(moved(self.from, (x, y))?)),
            2 | 8..=10 => within((5, 3)).and_then(|_| {
                let x = if matches!(self.kind, 8 | 10) {
                    4 - x
                } else {
                    x
                };
                let y = if matches!(self.kind, 9 | 10) {
                    2 - y
                } else {
                    y
                };
                Some(PIXELS[(y * 5 + x) as usize]).filter(|&colour| colour != 0)
            }),
            3 => {
                let letter = *[&b"R \x9C"[..], b"7"]
                    .get(y as usize / 10)?
                    .get(x as usize / 8)?;
                // In mode 13h, vector 43h points at the font.
                let (segment, font) = (probe::peek(0, 0x43 * 4 + 2), probe::peek(0, 0x43 * 4));
                let row = probe::peek(segment, font + u16::from(letter) * 8 + y as u16 % 10);
                (y % 10 < 8 && row << (x % 8) & 0x80 != 0).then_some(self.colour)
            }
            4 => within((15, 1)).map(|_| PIXELS[x as usize]),
            _ => within((1, 1)),
        }
    }

    /// Draws the same a byte at a time.
    fn draw_slowly(self, frame: &mut Frame, source: &Frame) {
        for offset in (0..24 * 24).map(|n| (n % 24, n / 24)) {
            if let Some((x @ 0..WIDTH, y @ 0..HEIGHT)) = moved(self.at, offset)
                && let Some(colour) = self.colour_at(offset, source)
            {
                frame.bytes().set((y * WIDTH + x) as usize, colour);
            }
        }
    }
}

fn moved(place: Pair, by: Pair) -> Option<Pair> {
    place.0.checked_add(by.0).zip(place.1.checked_add(by.1))
}

/// Shows random strokes on a changing backdrop, and counts the pictures that are exactly right.
fn draw() {
    let mut stage = Stage::open().unwrap();
    let [mut source, mut backdrop, mut expected] = array::from_fn(|_| Frame::new().unwrap());
    (0..64_000).for_each(|index| source.bytes().set(index, (index % 251) as u8));
    stage.backdrop().copy_from(&source);
    backdrop.bytes().copy_from(0, source.bytes(), 0..64_000);
    let mut state = 1u32;
    let mut random = |limit: i32| {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as i32 % limit
    };
    let right = (0..30).filter(|_| {
        let [lasting, passing @ ..]: [_; 20] = array::from_fn(|_| Stroke::new(&mut random));
        lasting.draw(stage.backdrop(), &source);
        lasting.draw_slowly(&mut backdrop, &source);
        expected.bytes().copy_from(0, backdrop.bytes(), 0..64_000);
        stage.show(|frame| {
            for stroke in passing {
                stroke.draw(frame, &source);
                stroke.draw_slowly(&mut expected, &source);
            }
        });
        probe::screen_shows(&mut expected)
    });
    println!("{}", right.count());
}

/// Changes stages, backdrops and then the screen's use, and prints the mode and the pixels that were seen.
fn swap() {
    struct Over;
    impl App for Over {
        fn key(&mut self, _: Key) {}
        fn advance(&mut self, _: u32) -> bool {
            false
        }
        fn draw(&self, _: &mut Screen) {}
        fn finished(&self) -> bool {
            true
        }
    }

    let mut stage = Stage::open().unwrap();
    stage.show(|_| {});
    stage = Stage::open().unwrap();
    let (mode, mut room) = (probe::peek(0x40, 0x49) as u8, Frame::new().unwrap());
    stage.backdrop().clear(1);
    room.clear(2);
    let pixels = [(); 3].map(|()| {
        stage.show(|_| {});
        mem::swap(stage.backdrop(), &mut room);
        probe::peek(0xA000, 0) as u8
    });
    pokets_dos::run(&mut Over);
    println!("{mode} {pixels:?}");
}

/// How far `clock` moves in 1,997.5 ms by the VGA's own crystal.
fn time_140_frames(clock: impl Fn() -> u32) -> u32 {
    let screen = Graphics::open().unwrap();
    clock();
    screen.wait_for_retrace();
    let start = clock();
    (0..140).for_each(|_| screen.wait_for_retrace());
    clock() - start
}

/// Prints the milliseconds and the ticks of 140 frames, the longest step of the clock, and the
/// frames that pass around work of 0, 20 and 200 ms.
fn clock() {
    let millis = time_140_frames(clock::millis);
    let ticks = time_140_frames(|| clock::ticks().into());
    let (mut before, mut step) = (clock::millis(), 0);
    for now in (0..5000).map(|_| clock::millis()) {
        (step, before) = (step.max(now - before), now);
    }
    let mut screen = Graphics::open().unwrap();
    let [_, quick, slow, stalled] = [0, 0, 20, 200].map(|work| {
        wait(work);
        screen.wait_for_frame()
    });
    println!("{millis} {ticks} {step} {quick} {slow} {stalled}");
}

fn wait(ms: u32) {
    let start = clock::millis();
    while clock::millis() - start < ms {
        clock::idle();
    }
}

/// Shows some keys that are down, and how often each has gone down.
fn keys() {
    const KEYS: [Key; 5] = [
        Key::LEFT,
        Key(b'w'),
        Key::SPACE,
        keyboard::LEFT_SHIFT,
        Key::PAUSE,
    ];
    let (mut display, mut presses) = (TextScreen::open(), [b'0'; 5]);
    loop {
        let keys = Keys::read();
        if keys.was_pressed(Key::ESC) {
            return;
        }
        for (count, key) in presses.iter_mut().zip(KEYS) {
            *count += u8::from(keys.was_pressed(key));
        }
        display.draw(|screen| {
            screen.write(&KEYS.map(|key| if keys.is_down(key) { b'X' } else { b'-' }));
            screen.write(&presses);
        });
        wait(100);
    }
}

/// Shows which of the Ctrl and Alt keys are down, and C, until Esc.
fn sides() {
    use keyboard::{ALT, CTRL, LEFT_ALT, LEFT_CTRL, RIGHT_ALT, RIGHT_CTRL};
    let mut display = TextScreen::open();
    while let keys = Keys::read()
        && !keys.was_pressed(Key::ESC)
    {
        let shown = [
            LEFT_CTRL,
            RIGHT_CTRL,
            CTRL,
            LEFT_ALT,
            RIGHT_ALT,
            ALT,
            Key(b'c'),
        ];
        let shown = shown.map(|key| if keys.is_down(key) { b'X' } else { b'-' });
        display.draw(|screen| screen.write(&shown));
        // Unlike `wait`, this looks for a Ctrl-C itself.
        clock::sleep(100);
    }
}

/// Shows the joystick's direction and buttons, until the second is pressed.
fn stick() {
    let Some(mut joystick) = Joystick::find() else {
        return println!("No joystick");
    };
    let mut display = TextScreen::open();
    while let stick = joystick.read()
        && !stick.was_pressed(Button::Second)
    {
        let (x, y) = stick.direction();
        let button = b"-X"[usize::from(stick.is_down(Button::First))];
        let shown = [b"L-R"[(x + 1) as usize], b"U-D"[(y + 1) as usize], button];
        display.draw(|screen| {
            screen.write(b"Stick ");
            screen.write(&shown);
        });
        wait(20);
    }
}

/// A plain sine wave that would never die away.
const SINE: Instrument = Instrument {
    modulator: [0x21, 0x3F, 0x00, 0x0F, 0],
    carrier: [0x21, 0x00, 0xF0, 0x00, 0],
    connection: 0,
};
static THEME: Tune = tune! { tempo 150, SINE => "a >e", SINE => "o3 g2" };
static EFFECT: Tune = tune! { tempo 150, SINE => "o6 c" };

/// Plays the theme's two notes twice, with the effect over the third, and ends during the last.
fn tunes(adlib: bool) {
    assert!(!adlib || music::use_adlib());
    music::repeat(&THEME);
    wait(THEME.millis());
    music::play(&EFFECT);
    while music::is_playing() {
        clock::idle();
    }
    wait(300);
}

/// Fails with the screen, the keyboard, the timer and the speaker all in use.
fn fail(how: Option<&[u8]>) {
    fn recurse(depth: u32) -> u32 {
        black_box(black_box(recurse as fn(u32) -> u32)(depth + 1))
    }
    let _stage = Stage::open().unwrap();
    Keys::read();
    music::repeat(&THEME);
    wait(50);
    match how {
        Some(b"STACK") => _ = recurse(0),
        _ => panic!("the answer is {}", black_box(42)),
    }
}
