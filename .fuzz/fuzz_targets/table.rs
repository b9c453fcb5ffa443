//! No bytes make the table reader panic, and none but the generator's pass, even under a valid checksum.
#![no_main]

use std::sync::LazyLock;

use dropsolve::rtetris::{Pit, Table};

const CHECKSUM: std::ops::Range<usize> = 170..174;

static SOUND: LazyLock<Table> = LazyLock::new(|| Table::generate(Pit::new(5, 2).unwrap()));

libfuzzer_sys::fuzz_target!(|input: (Vec<(u32, u8)>, Vec<u8>)| {
    let (edits, bytes) = input;
    let _ = Table::from_bytes(bytes);

    let mut file = SOUND.as_bytes().to_vec();
    for (place, byte) in edits {
        file[place as usize % SOUND.as_bytes().len()] = byte;
    }
    let checksum = crc32fast::hash(&[&file[..CHECKSUM.start], &file[CHECKSUM.end..]].concat());
    file[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    let is_sound = file == SOUND.as_bytes();
    assert_eq!(Table::from_bytes(file).is_ok(), is_sound);
});
