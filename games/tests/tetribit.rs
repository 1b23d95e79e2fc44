//! TetriBit's rules and its reading of scripts, through the printed transcript.

use std::convert::Infallible;

use pokets_games::app::{App, Key};
use pokets_games::input::Input;
use pokets_games::rng::Rng;
use pokets_games::screen::Screen;
use pokets_games::tetribit::{EXAMPLE, LEAST_BUFFER, Stop, Watch, Welcome, transcribe};

/// The transcript, and the error's message if there was one.
fn run(script: impl AsRef<[u8]>) -> (String, Option<String>) {
    run_on(script.as_ref())
}

fn run_on(input: impl Input) -> (String, Option<String>) {
    let mut text = Vec::new();
    let result = transcribe(input, &mut [0; LEAST_BUFFER], |piece| {
        text.extend_from_slice(piece);
        Ok::<_, Infallible>(())
    });
    let error = result.err().map(|Stop::Script(error)| error.to_string());
    (String::from_utf8(text).unwrap(), error)
}

/// A map from its rows; a `|` stands for as many empty rows as it takes.
fn map(picture: &str) -> u64 {
    let cells = picture.replace(' ', "");
    let cells = cells.replace('|', &".".repeat(65 - cells.len()));
    u64::from_str_radix(&cells.replace('.', "0").replace('#', "1"), 2).unwrap()
}

/// Plays `moves` on the map `start` and returns every later frame, and the score.
fn play(start: &str, moves: &[&str]) -> (Vec<u64>, String) {
    let (text, error) = run(format!(
        "{} {} {}",
        map(start),
        moves.len(),
        moves.join("\n")
    ));
    assert_eq!(error, None);
    let (frames, score) = text.split_once("GAME OVER!\nScore:").unwrap();
    let frames = frames
        .split_terminator("\n\n")
        .map(|frame| map(&(frame.replace('\n', "") + "|")));
    (frames.skip(1).collect(), score.trim_end().to_owned())
}

const DOT: &str = "1 0 0 0 0 0 0 0 0";
const POST: &str = "257 0 0 0 0 0 0 0 0";

#[test]
fn the_bytes_of_a_game_without_moves() {
    let expected = "#.......\n".to_owned() + &"........\n".repeat(6) + "......##\n\n";
    assert_eq!(
        run("9223372036854775811 0").0,
        expected + "GAME OVER!\nScore:8.81\n"
    );
}

#[test]
fn a_piece_shows_on_every_row_and_slides_on_the_last_too() {
    let (frames, _) = play("|", &["771 0 0 0 0 0 0 0 -3"]);
    assert_eq!(frames.len(), 8);
    assert_eq!(frames[0], map("......## |"));
    assert_eq!(frames[1], map("......## ......## |"));
    assert_eq!(frames[7], map("| ...##... ...##..."));
}

#[test]
fn a_slide_stops_at_a_cell_and_never_jumps_it() {
    let (frames, _) = play("| ...#....", &["1 0 0 0 0 0 0 0 -1024"]);
    assert_eq!(frames[7], map("| ...##..."));
}

#[test]
fn no_shift_dodges_a_block_below() {
    let (frames, _) = play("| .......#", &["1 0 0 0 0 0 0 0 -1"]);
    assert_eq!(frames[6..], [map("| .......# .......#")]);
}

#[test]
fn the_wall_stops_the_hidden_row() {
    let (frames, _) = play("|", &["6152 -9 0 0 0 0 0 0 0"]);
    assert_eq!(frames[..2], [map(".#...... |"), map("##...... .#...... |")]);
}

#[test]
fn full_rows_go_together_in_one_more_frame() {
    let (frames, score) = play("| #....... #######. #######.", &[POST]);
    assert_eq!(
        frames[7..],
        [map("| #....... ######## ########"), map("| #.......")]
    );
    assert_eq!(score, "9.50");
}

#[test]
fn a_full_row_in_the_first_map_waits_for_the_first_piece() {
    assert_eq!(play("| ########", &[]).1, "8.48");
    let (frames, score) = play("| ########", &[DOT]);
    assert_eq!(frames[6..], [map("| .......# ########"), map("| .......#")]);
    assert_eq!(score, "9.19");
}

#[test]
fn a_flat_piece_may_rest_on_the_top_row_and_clear_it() {
    let (frames, _) = play("#######. .......# |", &[DOT, "128 0 0 0 0 0 0 0 0"]);
    assert_eq!(
        frames[..2],
        [map("######## .......# |"), map("........ .......# |")]
    );
    assert_eq!(frames.len(), 10);
}

#[test]
fn a_piece_that_cannot_enter_ends_the_game() {
    let (frames, _) = play(".......# |", &[DOT, "the rest is never read"]);
    assert_eq!(frames, [map(".......# |")]);
}

#[test]
fn a_piece_that_half_enters_ends_the_game_and_clears_nothing() {
    let (frames, score) = play("#######. .......# |", &[POST, DOT]);
    assert_eq!(frames, [map("######## .......# |"); 2]);
    assert_eq!(score, "8.42");
}

/// The rules again, on an array of cells, one column and one row at a time.
fn on_an_array(start: u64, moves: &[(u16, [i32; 8])]) -> String {
    let cells = |bits: u64, rows: i32| {
        let all = (0..rows * 8).filter(move |bit| bits >> bit & 1 == 1);
        all.map(move |bit| (rows - 1 - bit / 8, 7 - bit % 8))
    };
    let mut grid = vec![[b'.'; 8]; 8];
    cells(start, 8).for_each(|(y, x)| grid[y as usize][x as usize] = b'#');
    let print = |grid: &[[u8; 8]]| {
        let lines = grid.iter().map(|row| String::from_utf8_lossy(row) + "\n");
        lines.collect::<String>() + "\n"
    };
    let (mut text, mut cleared) = (print(&grid), 0);
    for &(piece, shifts) in moves {
        let at = |y: i32, x: i32| cells(piece.into(), 2).map(move |(dy, dx)| (y + dy - 1, x + dx));
        let free = |(y, x)| (0..8).contains(&x) && (y < 0 || grid[y as usize][x as usize] == b'.');
        let (mut x, mut y, mut shown) = (0, 0, grid.clone());
        while y < 8 && at(y, x).all(free) {
            let shift = shifts[y as usize];
            for _ in 0..shift.abs() {
                x += shift.signum() * i32::from(at(y, x + shift.signum()).all(free));
            }
            shown = grid.clone();
            for (y, x) in at(y, x).filter(|&(y, _)| y >= 0) {
                shown[y as usize][x as usize] = b'#';
            }
            text += &print(&shown);
            y += 1;
        }
        grid = shown;
        if y == 0 || (y == 1 && piece > 255) {
            text += &print(&grid);
            break;
        }
        grid.retain(|row| row.contains(&b'.'));
        if grid.len() < 8 {
            cleared += 8 - grid.len();
            grid.splice(..0, vec![[b'.'; 8]; 8 - grid.len()]);
            text += &print(&grid);
        }
    }
    let empty = grid
        .as_flattened()
        .iter()
        .filter(|&&cell| cell == b'.')
        .count();
    let score = (empty as f64).sqrt() + 1.25f64.powf(cleared as f64);
    text + &format!("GAME OVER!\nScore:{score:.2}\n")
}

#[test]
fn random_games_agree_with_an_array_of_cells() {
    let rng = &mut Rng::new(1);
    for _ in 0..3000 {
        let dense = |rng: &mut Rng| u64::from(rng.next_u32() | rng.next_u32() | rng.next_u32());
        let start = (dense(rng) << 32 | dense(rng)) >> rng.below(64);
        let random_move = |_| {
            let shape = [1, 3, 257, 259, 515, 769, 770, 771][rng.below(8) as usize] << rng.below(7);
            let piece = if rng.below(8) == 0 {
                1 + rng.below(0xFFFF)
            } else {
                shape
            };
            (
                piece as u16,
                [(); 8].map(|()| (rng.below(19) as i32 - 9) * rng.below(2) as i32),
            )
        };
        let moves: Vec<_> = (0..20).map(random_move).collect();
        let script = format!("{start} 20 {moves:?}").replace(['[', ']', '(', ')', ','], "");
        assert_eq!(run(&script), (on_an_array(start, &moves), None), "{script}");
    }
}

const CLEAN: &str = "252\n1\n12 3 0 -1 0 0 7 0 0\n";

#[test]
fn scripts_as_people_save_them() {
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        let text = format!("\u{feff}{}", CLEAN.replace('\n', "\r\n"));
        text.encode_utf16().flat_map(order).collect()
    };
    let scripts: [Vec<u8>; _] = [
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.replace('\n', " \n\n\x0c").into(),
        CLEAN.replace(' ', "\t").into(),
        CLEAN.replace(' ', "\u{a0}").into(),
        CLEAN.replace('-', "\u{2212}").into(),
        CLEAN
            .replace(" 3 0", " +3 -0")
            .replace("252", "+0000000000000000000000252")
            .into(),
        CLEAN.replace('7', "99999999999999999999999").into(),
        CLEAN.trim_end().into(),
        format!("{}\x1a\0\0", CLEAN.trim_end()).into(),
        format!("\u{feff}{CLEAN}a remark").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    assert!(run(CLEAN).0.ends_with("Score:9.25\n"));
    for script in scripts {
        assert_eq!(run(&script), run(CLEAN), "{}", script.escape_ascii());
    }
}

#[test]
fn a_bad_script_gets_its_line_and_cause() {
    let not_a_number = "is not a whole decimal number: it has";
    let cases: [(&[u8], &str); _] = [
        (b"", "line 1: the input ends before the map"),
        (
            b"0\n\n",
            "line 1: the input ends before the number of moves",
        ),
        (
            b"0\r\n1\r\n1 0 0\r\n",
            "line 3: the input ends before shift 3 of move 1",
        ),
        (
            b"0 1\x1a 1 0 0 0 0 0 0 0 0",
            "line 1: the input ends before the piece of move 1",
        ),
        (
            b"18446744073709551616 0",
            "line 1: the map does not fit in 64 bits",
        ),
        (b"-1 0", "line 1: the map is negative"),
        (b"0\r\r-2", "line 3: the number of moves is negative"),
        (
            b"0\n1\n0\n",
            "line 3: the piece of move 1 is 0, which has no cells",
        ),
        (
            b"0\n1\n65536",
            "line 3: the piece of move 1 does not fit in 16 bits",
        ),
        (
            b"0 1\n1 - 3",
            "line 2: shift 1 of move 1 is a sign with no digits",
        ),
        (b"0x10 0", &format!("line 1: the map {not_a_number} 'x'")),
        (
            b"0 1\n1 2.5",
            &format!("line 2: shift 1 of move 1 {not_a_number} '.'"),
        ),
        (
            b"\x1b[2J",
            &format!("line 1: the map {not_a_number} the character U+001B"),
        ),
        (
            b"1\x9b",
            &format!("line 1: the map {not_a_number} a byte that is not text"),
        ),
    ];
    for (script, message) in cases {
        let (text, error) = run(script);
        assert_eq!(error.as_deref(), Some(message));
        assert!(!text.contains("GAME OVER"));
    }
    assert_eq!(run("18446744073709551615 1 65535 0 0 0 0 0 0 0 0").1, None);
}

/// An input that gives one byte at a time.
fn trickle(mut bytes: impl Iterator<Item = u8>) -> impl Input {
    move |buffer: &mut [u8]| bytes.next().map(|byte| buffer[0] = byte).map_or(0, |()| 1)
}

#[test]
fn the_result_does_not_depend_on_how_the_input_arrives() {
    let words = [
        "1", "-2", "3", "4", "771", "1234567", "-123456", "12345678", "+1", "-", "1\x1a", "é",
    ];
    let spaces = [" ", " ", " ", "\n", "\n", "\r", "\r\n", "\t", "\n\n"];
    let mut rng = Rng::new(1);
    for _ in 0..3000 {
        let mut script = String::from("0 3 ");
        for _ in 0..30 {
            let choice = if rng.below(8) == 0 { words.len() } else { 5 };
            script += words[rng.below(choice as u32) as usize];
            script += spaces[rng.below(spaces.len() as u32) as usize];
        }
        assert_eq!(run(&script), run_on(trickle(script.bytes())), "{script:?}");
    }
}

#[test]
fn a_failed_write_stops_an_endless_game() {
    let script = "0 18446744073709551615 "
        .bytes()
        .chain("255 0 0 0 0 0 0 0 0\n".bytes().cycle());
    let mut writes = 0..10_000;
    let result = transcribe(trickle(script), &mut [0; 4096], |_| {
        writes.next().map(drop).ok_or("full")
    });
    assert_eq!(result, Err(Stop::Output("full")));
}

fn shown(app: &impl App) -> String {
    let mut screen = Screen::new();
    app.draw(&mut screen);
    screen.to_string()
}

#[test]
fn watching_follows_the_clock_and_the_keys() {
    let mut watch = Watch::new(CLEAN.as_bytes()).unwrap();
    assert!(!watch.advance(159) && shown(&watch).contains("Map 252\n"));
    assert!(watch.advance(1) && shown(&watch).contains(&format!("Map {}\n", 3u64 << 56 | 252)));
    watch.key(Key::RIGHT);
    assert!(!watch.advance(200) && shown(&watch).contains("Paused"));
    assert!(shown(&watch).contains(&format!("Map {}\n", 3u64 << 48 | 252)));
    watch.key(Key::SPACE);
    while watch.advance(200) {}
    assert!(shown(&watch).contains("GAME OVER!") && shown(&watch).contains(" 9.25 "));
    watch.key(Key::ENTER);
    assert!(watch.finished() && watch.error().is_none());
}

#[test]
fn watching_stops_at_a_fault() {
    let mut watch = Watch::new("0 1\n0".as_bytes()).unwrap();
    watch.advance(200);
    assert!(shown(&watch).contains("line 2: the piece of move 1 is 0"));
    assert_eq!(watch.error().unwrap().line(), 2);
}

#[test]
fn the_welcome_leads_to_the_built_in_game_and_back() {
    let (transcript, error) = run(EXAMPLE);
    assert!(error.is_none() && transcript.ends_with("Score:13.83\n"));
    let mut welcome = Welcome::default();
    // Held, so that it would also leave the game's last screen.
    for _ in 0..1000 {
        welcome.key(Key::ENTER);
        welcome.advance(33);
    }
    assert!(shown(&welcome).contains("17 of 17") && shown(&welcome).contains(" 13.83 "));
    welcome.key(Key::ESC);
    assert!(!welcome.finished() && shown(&welcome).contains("watch a built-in game"));
    welcome.key(Key(b't'));
    assert!(welcome.finished() && welcome.wants_to_type());
}
