use std::ops::Range;

use super::{file::crc32, mock::MockFolder, *};

const TAG: &Tag = b"TESTING1";
/// More operations than any save here needs.
const STEPS: usize = 24;

fn save(disk: &MockFolder, body: &[u8; 3], failing: Range<usize>) -> Result<(), Fault> {
    let mut store = Store::new(
        MockFolder {
            failing,
            ..disk.clone()
        },
        TAG,
    );
    let result = store.save(body);
    assert!(store.folder.operations <= STEPS);
    result
}

fn load(disk: &MockFolder) -> [u8; 3] {
    let mut body = *b"---";
    Store::new(disk.clone(), TAG).load(&mut body);
    body
}

fn names(disk: &MockFolder) -> Vec<String> {
    disk.files
        .borrow()
        .keys()
        .map(|name| String::from_utf8_lossy(name).into())
        .collect()
}

/// Each step failing alone, and each step being the one at which the power goes.
fn failures() -> impl Iterator<Item = Range<usize>> {
    (0..STEPS).flat_map(|step| [step..step + 1, step..usize::MAX])
}

#[test]
fn the_checksum_is_the_usual_crc32() {
    assert_eq!(crc32(b"123456789"), 0xCBF4_3926);
}

#[test]
fn saving_leaves_one_file() {
    let disk = MockFolder::default();
    assert_eq!(&load(&disk), b"---");
    for body in [b"one", b"two"] {
        assert_eq!(save(&disk, body, 0..0), Ok(()));
        assert_eq!((&load(&disk), names(&disk)), (body, vec!["REL".into()]));
    }
}

#[test]
fn any_two_failures_in_a_row_leave_a_whole_table() {
    for (first, second) in failures().flat_map(|a| failures().map(move |b| (a.clone(), b))) {
        let disk = MockFolder::default();
        save(&disk, b"old", 0..0).unwrap();
        for (body, failing) in [(b"one", &first), (b"two", &second), (b"end", &(0..0))] {
            let before = load(&disk);
            let saved = save(&disk, body, failing.clone()).is_ok();
            let after = load(&disk);
            assert!(
                after == *body || (!saved && after == before),
                "{first:?} {second:?}"
            );
        }
        assert_eq!(&load(&disk), b"end");
    }
}

#[test]
fn foreign_files_survive_a_failure_at_any_step() {
    for failing in failures() {
        let disk = MockFolder::default();
        let foreign = [
            (*b"REL", b"2010".to_vec()),
            (*b"NEW", vec![]),
            (*b"B00", vec![1; 999]),
        ];
        disk.files.borrow_mut().extend(foreign.clone());
        let _ = save(&disk, b"one", failing.clone());
        save(&disk, b"two", 0..0).unwrap();
        assert_eq!(&load(&disk), b"two");
        for (_, bytes) in foreign {
            assert!(
                disk.files.borrow().values().any(|kept| *kept == bytes),
                "{failing:?}"
            );
        }
    }
}

#[test]
fn any_damage_is_noticed_and_set_aside() {
    let disk = MockFolder::default();
    save(&disk, b"one", 0..0).unwrap();
    let whole = disk.files.borrow()[CURRENT].clone();
    let flipped = (0..whole.len() * 8).map(|bit| {
        let mut bytes = whole.clone();
        bytes[bit / 8] ^= 1 << (bit % 8);
        bytes
    });
    let cut = (0..whole.len()).map(|len| whole[..len].to_vec());
    for damaged in flipped.chain(cut).chain([[&whole[..], &[0]].concat()]) {
        let disk = MockFolder::default();
        disk.files.borrow_mut().insert(*CURRENT, damaged.clone());
        assert_eq!(&load(&disk), b"---");
        save(&disk, b"two", 0..0).unwrap();
        assert_eq!(names(&disk), ["B00", "REL"]);
        assert_eq!(disk.files.borrow()[b"B00"], damaged);
    }
}

#[test]
fn a_table_that_could_not_be_read_is_not_replaced() {
    for step in 0..2 {
        let disk = MockFolder::default();
        save(&disk, b"old", 0..0).unwrap();
        let mut store = Store::new(
            MockFolder {
                failing: step..step + 1,
                ..disk.clone()
            },
            TAG,
        );
        store.load(&mut [0; 3]);
        assert_eq!(
            (store.save(b"new"), &load(&disk)),
            (Err(Fault::Failed), b"old")
        );
        store.load(&mut [0; 3]);
        assert_eq!((store.save(b"new"), &load(&disk)), (Ok(()), b"new"));
    }
}

#[test]
fn an_update_builds_on_what_another_program_saved_and_holds_the_lock() {
    let disk = MockFolder::default();
    let (mut first, mut second) = (Store::new(disk.clone(), TAG), Store::new(disk.clone(), TAG));
    first.update(&mut [b'-'; 3], |body| body[0] = b'a').unwrap();
    second
        .update(&mut [b'-'; 3], |body| body[2] = b'z')
        .unwrap();
    assert_eq!(&load(&disk), b"a-z");
    assert_eq!((disk.unlocked_writes.get(), disk.locked.get()), (0, false));
}

#[test]
fn removing_a_file_leaves_no_earlier_save_behind() {
    const FILE: RecordFile = RecordFile::new(TAG, CURRENT, NEXT);
    for failing in failures() {
        let mut disk = MockFolder::default();
        save(&disk, b"old", 0..0).unwrap();
        let _ = save(&disk, b"new", failing);
        FILE.remove(&mut disk, 3).unwrap();
        assert_eq!(FILE.load(&mut disk, &mut [0; 3]), Err(Fault::Missing));
    }
}
