//! Checksum lists, as people save them.

use pokets_loader::sfv;

use crate::machine::Machine;

fn machine(list: &[u8]) -> Machine {
    Machine::with(&[
        (r"A:\D\L.SFV", list),
        (r"A:\D\A.TXT", b"123456789"),
        (r"A:\D\SUB\EMPTY", b""),
    ])
}

#[test]
fn a_list_is_read_as_the_loader_reads_it() {
    let plain = "; a comment\r\na.txt CBF43926\r\nsub/empty 00000000\r\n";
    let utf16 =
        |order: fn(u16) -> [u8; 2], text: &str| Vec::from_iter(text.encode_utf16().flat_map(order));
    let marked = format!("\u{FEFF}{plain}");
    for list in [
        plain.into(),
        plain.replace("\r\n", "\n").trim_end().into(),
        plain.replace("\r\n", "\r").into(),
        format!("{plain}\x1Arubbish").into(),
        format!(";\x1A{}\n\n  \n{plain}", "long ".repeat(200)).into(),
        utf16(u16::to_le_bytes, &marked),
        utf16(u16::to_be_bytes, &marked),
        marked.into(),
        "CRC32 (a.txt) = cbf43926\n00000000 *sub\\empty\n".into(),
        "\t\"a.txt\"\t0xCBF43926 \n00000000  sub/empty\n".into(),
    ] {
        let entries = sfv::parse(&list).into_iter().map(Result::unwrap);
        let lines = entries.map(|entry| format!("{}: OK, CRC32 {}\r\n", entry.path, entry.crc32));
        let (machine, expected) = (machine(&list), lines.collect::<String>());
        assert_eq!(expected.lines().count(), 2);
        assert_eq!(machine.run(r"a:\d\l.sfv"), 0, "{}", machine.printed.take());
        assert_eq!(machine.printed.take().replace('\\', "/"), expected);
    }
}

#[test]
fn every_line_is_checked_and_the_worst_errorlevel_is_the_lists() {
    let long = format!("A.TXT CBF43926{}x", " ".repeat(300));
    for (line, errorlevel, words) in [
        (
            "A.TXT 12345678",
            1,
            "A.TXT: FAILED\r\nUNPIC: A.TXT: expected CRC32 12345678, found CRC32 CBF43926",
        ),
        (
            "B.TXT 12345678",
            2,
            "B.TXT: FAILED\r\nUNPIC: B.TXT: cannot read: file not found",
        ),
        ("A.TXT 1234", 2, "A.TXT 1234: expected a file's name"),
        (&long, 2, "expected a file's name"),
        ("\x1B[2J 12345678", 2, "?[2J: FAILED"),
    ] {
        let machine = machine(format!("{line}\nSUB\\EMPTY 00000000\n").as_bytes());
        machine.expect(r"A:\D\L.SFV", errorlevel, words);
        assert!(
            machine
                .printed
                .take()
                .ends_with("EMPTY: OK, CRC32 00000000\r\n")
        );
    }
    machine(b"; nothing\r\n").expect(r"A:\D\L.SFV", 2, "the list is empty");
}
