//! SERVICES.EXE: tries the services of `pokets-dos` inside DOS, for the tests. It is not shipped.

#![no_main]
#![no_std]

extern crate alloc;

use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;

use pokets_dos::{
    FarBuffer, TextScreen, clock,
    fs::{self, Error, File, SeekFrom},
    graphics::{Frame, Graphics},
    keyboard,
    mouse::{Button, Mouse},
    println, probe, speaker,
};

pokets_dos::program!(main, stack = 4096, heap = 8192);

fn main(command_line: &[u8]) -> u8 {
    match pokets_dos::arguments(command_line).next() {
        Some(b"FILES") => println!("{:?}", files()),
        Some(b"FAR") => far_buffers(),
        Some(b"HEAP") => heap(),
        Some(b"PIXELS") => pixels(),
        Some(b"SOUND") => sound(),
        Some(b"TEXT") => text(),
        _ => return 2,
    }
    0
}

fn files() -> fs::Result<()> {
    fs::create_folder("SUB")?;
    let mut file = File::create(r"SUB\A.TXT")?;
    let _ = writeln!(file, "line {}", 1);
    file.close()?;
    fs::rename(r"SUB\A.TXT", r"SUB\B.TXT")?;

    let (mut file, mut word) = (File::edit(r"SUB\B.TXT")?, [0; 4]);
    file.read(&mut word)?;
    // Writing nothing must not cut the file short, as it does in DOS.
    file.write(&[])?;
    let len = file.seek(SeekFrom::End(0))?;
    file.seek(SeekFrom::Start(70_000))?;
    file.write(b"end")?;
    let place = file.seek(SeekFrom::Current(-1))?;
    println!("{} {len} {place}", word.escape_ascii());

    // Far more than DOS has handles.
    for _ in 0..300 {
        File::create("GONE")?;
    }
    fs::remove("GONE")?;
    for path in [&b"GONE"[..], br"NO\GONE", b"SUB\\B.TXT\0", &[b'A'; 200]] {
        println!("{}", File::open(path).err().unwrap_or(Error(0)));
    }
    Ok(())
}

fn far_buffers() {
    let take_all = || core::iter::from_fn(|| FarBuffer::new(65_535)).collect::<Vec<_>>();
    let mut buffers = take_all();
    for (number, buffer) in (1..).zip(&mut buffers) {
        assert!(buffer.get(0) == 0 && buffer.get(65_534) == 0);
        buffer.fill(0..65_535, number);
    }
    let [first, second, ..] = &mut buffers[..] else {
        panic!()
    };
    first.write(65_531, b"far");
    first.set(65_534, b'!');
    second.copy_from(1, first, 65_530..65_535);
    let mut bytes = [0; 7];
    second.read(0, &mut bytes);
    let count = buffers.len();
    drop(buffers);
    println!("{} {count} {}", bytes.escape_ascii(), take_all().len());
    println!("{:?}", FarBuffer::new(65_536));
    FarBuffer::new(10).unwrap().write(8, b"far");
}

fn heap() {
    let mut text = String::new();
    for number in 0..5 {
        text += &format!("{number:02} ");
    }
    let refused = Vec::<u8>::new().try_reserve(9000).is_err();
    println!("{text}{refused}");
    core::hint::black_box(text.repeat(1000));
}

fn pixels() {
    let (mut frame, mut screen) = (Frame::new().unwrap(), Graphics::open().unwrap());
    frame.clear(1);
    frame.fill_rectangle((-5, -5), (7, 6), 2);
    frame.fill_rectangle((319, 199), (50, 50), 3);
    frame.draw_row((-1, 1), &[9, 4, 5]);
    frame.draw_row((319, 1), &[6, 9]);
    screen.show(&frame);
    screen.set_pixel((320, 1), 9);
    screen.set_pixel((5, 5), 7);
    let places = [
        (1, 0),
        (2, 0),
        (0, 1),
        (1, 1),
        (319, 1),
        (0, 2),
        (5, 5),
        (319, 199),
    ];
    let seen = places.map(|place| screen.pixel(place).unwrap());
    drop(screen);
    println!("{seen:?}");
}

/// Ends with the tone still on.
fn sound() {
    let is_on = || probe::state()[6];
    let start = clock::ticks();
    speaker::beep(440, 500);
    let (ticks, after_beep) = (clock::ticks().wrapping_sub(start), is_on());
    speaker::play(880);
    println!("{} {after_beep} {}", matches!(ticks, 10 | 11), is_on());
}

/// Shows the first click, then sounds until a key.
fn text() {
    let mut display = TextScreen::open();
    let mouse = Mouse::find().unwrap();
    mouse.show();
    display.draw(|screen| screen.write(b"Click"));
    let place = loop {
        match mouse.take_release(Button::Left) {
            Some(place) => break place,
            None => clock::idle(),
        }
    };
    speaker::play(440);
    let cells = (mouse.take_press(Button::Left).unwrap().cell(), place.cell());
    display.draw(|screen| screen.write(format!("{cells:?}").as_bytes()));
    keyboard::wait();
}
