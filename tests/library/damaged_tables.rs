//! Tables that must not be trusted.

use std::ops::Range;

use dropsolve::rtetris::{Damage, Hand, Solver, Table, TableError};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::seeded::{self, HEADER_END, reseal};

const VERSION_1: &[u8] = include_bytes!("../cases/stored/rtetris-4x4-v1.bin");
const VERSION_2: &[u8] = include_bytes!("../cases/stored/rtetris-4x4-v2.bin");

/// Where the header says that one of the six sections lies.
fn section(table: &[u8], index: usize) -> Range<usize> {
    let number = |at: usize| u64::from_le_bytes(table[at..at + 8].try_into().unwrap()) as usize;
    let start = number(74 + 16 * index);
    start..start + number(82 + 16 * index)
}

/// Each byte of the header, and a sample of the rest.
fn places(table: &[u8]) -> impl Iterator<Item = usize> + use<> {
    (0..HEADER_END).chain((HEADER_END..table.len()).step_by(table.len() / 500))
}

fn damage(bytes: Vec<u8>) -> Damage {
    match Table::from_bytes(bytes) {
        Err(TableError::Damaged { damage, .. }) => damage,
        other => panic!("expected damage, found {other:?}"),
    }
}

#[test]
fn a_changed_byte_or_another_length_is_found() {
    for table in [VERSION_1, VERSION_2] {
        for place in places(table) {
            let mut bytes = table.to_vec();
            bytes[place] ^= 1 << (place % 8);
            damage(bytes);
            damage(table[..place].to_vec());
        }
        assert!(matches!(damage([table, &[0]].concat()), Damage::Size { .. }));
    }
}

#[test]
fn a_newer_version_is_named() {
    let mut bytes = VERSION_2.to_vec();
    bytes[8] = 3;
    assert_eq!(damage(reseal(bytes)), Damage::Version { expected: 2, found: 3 });
}

proptest! {
    #![proptest_config(seeded::config(60))]

    #[test]
    fn garbled_bytes_are_refused(bytes in seeded::garbled(VERSION_1)) {
        let is_sound = bytes == VERSION_1;
        prop_assert_eq!(Table::from_bytes(bytes).is_ok(), is_sound);
    }

    /// The entries of version 1 are not read, so only its answers can be held to anything.
    #[test]
    fn entries_that_are_altered_under_a_valid_checksum_give_no_wrong_answer(
        edits in vec((0..6usize, any::<Index>(), 1..=255u8), 1..4),
        hand in "[IJL][IJLOSTZ]{1,80}",
    ) {
        let altered = |sound: &[u8]| {
            let mut bytes = sound.to_vec();
            for &(index, place, bits) in &edits {
                *place.get_mut(&mut bytes[section(sound, index)]) ^= bits;
            }
            reseal(bytes)
        };
        prop_assert_eq!(damage(altered(VERSION_2)), Damage::Altered);
        let hand = hand.parse::<Hand>().unwrap();
        let outcome = |bytes| Solver::new(&Table::from_bytes(bytes).unwrap()).outcome(&hand).unwrap();
        prop_assert_eq!(outcome(altered(VERSION_1)), outcome(VERSION_2.to_vec()));
    }
}
