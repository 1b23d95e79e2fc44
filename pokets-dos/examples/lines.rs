//! `LINES FROM TO` sorts the lines of a file into another, and drops those that repeat.

#![no_main]
#![no_std]

extern crate alloc;

use alloc::vec::Vec;

use pokets_dos::{
    eprintln,
    fs::{self, File, SeekFrom},
    println,
};

pokets_dos::program!(main, stack = 4 * 1024, heap = 48 * 1024);

fn main(command_line: &[u8]) -> u8 {
    let [from, to] = pokets_dos::arguments(command_line).collect::<Vec<_>>()[..] else {
        eprintln!("LINES FROM TO sorts the lines of a file, and drops those that repeat.");
        return 2;
    };
    let text = or_fail(read(from), "read");
    // Old editors end a file with Ctrl-Z.
    let mut lines: Vec<_> = text
        .split(|byte| b"\r\n\x1A".contains(byte))
        .filter(|line| !line.is_empty())
        .collect();
    let before = lines.len();
    lines.sort_unstable();
    lines.dedup();
    or_fail(write(to, &lines), "write");
    println!("Kept {} of {before} lines.", lines.len());
    0
}

fn read(path: &[u8]) -> fs::Result<Vec<u8>> {
    let mut file = File::open(path)?;
    let mut text = alloc::vec![0; file.seek(SeekFrom::End(0))? as usize];
    file.seek(SeekFrom::Start(0))?;
    let len = file.read(&mut text)?;
    text.truncate(len);
    Ok(text)
}

fn write(path: &[u8], lines: &[&[u8]]) -> fs::Result<()> {
    let mut file = File::create(path)?;
    for line in lines {
        file.write(line)?;
        file.write(b"\r\n")?;
    }
    file.close()
}

fn or_fail<T>(result: fs::Result<T>, action: &str) -> T {
    result.unwrap_or_else(|error| {
        eprintln!("Cannot {action} the file: {error}.");
        pokets_dos::exit(1)
    })
}
