//! Two builds that give the record one version must read its bytes alike.
//!
//! After a change to the format, raise `VERSION`: this test then saves the new layout.
//! If a field has only been renamed, rename it in the saved file.

use std::fmt::Debug;
use std::fs;
use std::mem::offset_of;
use std::path::Path;

use bytemuck::{CheckedBitPattern, NoUninit, bytes_of, checked};
use capacity::admission::seat::{Seat, State};
use capacity::record::decision::Decision;
use capacity::record::rows::{Class, Label, Limit, LogLine, Workload};
use capacity::record::{self, File, MAX_SEATS, Record, Row, VERSION};
use capacity::sizing::ceiling::Bound;

use crate::{file_of, with_record};

/// Its first eight bytes are the float 1, the next are 2, and so on, so each field shows where it
/// is. `tail` replaces the end, where only some bytes are valid.
fn numbered<T: CheckedBitPattern>(tail: &[u8]) -> T {
    let words = (1..).flat_map(|word| f64::from(word).to_le_bytes());
    let head = words.take(size_of::<T>() - tail.len());
    checked::pod_read_unaligned(&head.chain(tail.iter().copied()).collect::<Vec<u8>>())
}

/// How the value reads, and where in a new record it is put.
fn describe<T: NoUninit + Debug>(value: T, put: impl FnOnce(&mut File, &T)) -> String {
    let parent = tempfile::tempdir().unwrap();
    with_record(parent.path(), |record| put(record, &value));
    let file = fs::read(file_of(parent.path())).unwrap();
    let at = memchr::memmem::find(&file, bytes_of(&value)).unwrap();
    let (bytes, checksum) = (size_of::<T>(), &file[at - 8..at]);
    let value = format!("{value:?}").replace(r"\0", "");
    format!("{bytes} bytes at {at}, after {checksum:02x?}\n{value}\n")
}

fn row<R: Row + Debug>(tail: &[u8]) -> String {
    let described = describe(numbered::<R>(tail), File::put);
    format!("{} rows of {described}", R::TABLE.rows())
}

/// What each valid byte stands for.
fn variants<T: CheckedBitPattern + Debug>() -> String {
    let valid = (0..=u8::MAX).map_while(|byte| checked::try_pod_read_unaligned(&[byte]).ok());
    format!("{:?}\n", valid.collect::<Vec<T>>())
}

fn header() -> String {
    let parent = tempfile::tempdir().unwrap();
    with_record(parent.path(), |_| ());
    let header = fs::read(file_of(parent.path())).unwrap();
    format!("{}\n", header.escape_ascii())
}

#[test]
fn the_layout_is_the_one_that_was_saved_for_its_version() {
    let seat = numbered::<Seat>(&[5, 1, 0, 1, 0, 0, 0, 0]);
    let flags = [offset_of!(Seat, daemon), offset_of!(Seat, surprising)];
    let label = [offset_of!(Label, id), offset_of!(Label, uuid)];
    let layout = [
        header(),
        format!("key {}, {MAX_SEATS} seats\n", record::key(1, b"name")),
        format!("flags at {flags:?}, ids at {label:?}\n"),
        variants::<State>(),
        describe(seat, |record, seat| record.put_seat(1, seat)),
        describe(numbered(&[]), |record, label| record.put_label(1, label)),
        row::<Class>(&[]),
        row::<Workload>(&[]),
        row::<Limit>(&[]),
        row::<LogLine>(&[]),
        variants::<Bound>(),
        row::<Decision>(&[2, 1, 0, 0]),
    ]
    .join("\n");

    let saved = format!("tests/record/layout-{VERSION}.txt");
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(&saved);
    if !path.exists() {
        fs::write(path, layout).unwrap();
        panic!("{saved} was missing, and has been written");
    }
    assert_eq!(layout, fs::read_to_string(path).unwrap(), "see {saved}");
}
