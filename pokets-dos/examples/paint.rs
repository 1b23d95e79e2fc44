//! Paint that sings. The left button or the arrows paint, the right button or Space
//! clears, and Esc ends. The higher the brush, the higher the tone.

#![no_main]
#![no_std]

use pokets_dos::{
    clock, eprintln,
    graphics::{Frame, Graphics, HEIGHT, WIDTH},
    keyboard::{self, Key},
    mouse::{Button, Mouse},
    speaker,
};

pokets_dos::program!(main, stack = 4 * 1024);

const BRUSH: i32 = 8;
/// Colours from here on are a rainbow, one for each row.
const RAINBOW: u8 = 32;

fn main(_command_line: &[u8]) -> u8 {
    let Some((mut painting, mut screen)) = Frame::new().zip(Graphics::open()) else {
        eprintln!("PAINT needs a VGA and 136 KB of free memory.");
        return 1;
    };
    for row in 0..HEIGHT {
        let level = |peak: i32| (384 - 4 * (row - peak).abs()).clamp(0, 255) as u8;
        screen.set_colour(RAINBOW + row as u8, [0, 100, 200].map(level));
    }
    let mouse = Mouse::find();
    mouse.inspect(|mouse| mouse.show());

    let (mut x, mut y) = (WIDTH / 2, HEIGHT / 2);
    dab(&mut painting, (x, y));
    screen.show(&painting);
    loop {
        let held = |button| mouse.filter(|mouse| mouse.is_down(button));
        match (keyboard::poll(), held(Button::Left)) {
            (Some(Key::ESC), _) => return 0,
            (Some(Key::LEFT), _) => x = (x - BRUSH).max(0),
            (Some(Key::RIGHT), _) => x = (x + BRUSH).min(WIDTH - 1),
            (Some(Key::UP), _) => y = (y - BRUSH).max(0),
            (Some(Key::DOWN), _) => y = (y + BRUSH).min(HEIGHT - 1),
            (_, Some(mouse)) => (x, y) = mouse.place().pixel(),
            (key, None) => {
                if key == Some(Key::SPACE) || held(Button::Right).is_some() {
                    painting.clear(0);
                    screen.show(&painting);
                }
                speaker::stop();
                clock::idle();
                continue;
            }
        }
        speaker::play((1000 - 4 * y) as u16);
        dab(&mut painting, (x, y));
        screen.wait_for_retrace();
        screen.show(&painting);
    }
}

fn dab(painting: &mut Frame, (x, y): (i32, i32)) {
    let corner = (x - BRUSH / 2, y - BRUSH / 2);
    painting.fill_rectangle(corner, (BRUSH, BRUSH), RAINBOW + y as u8);
}
