//! Tables that must not be trusted.

use std::sync::LazyLock;

use dropsolve::rtetris::{Damage, Hand, Method, Pit, Solver, Table, TableError};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::seeded::{self, HEADER_END, reseal};

static SOUND: LazyLock<Vec<u8>> =
    LazyLock::new(|| Table::generate(Pit::new(4, 4).unwrap()).as_bytes().to_vec());

fn damage(bytes: Vec<u8>) -> Damage {
    match Table::from_bytes(bytes) {
        Err(TableError::Damaged { damage, .. }) => damage,
        other => panic!("expected damage, found {other:?}"),
    }
}

#[test]
fn a_change_to_any_byte_is_found() {
    for place in 0..SOUND.len() {
        let mut bytes = SOUND.clone();
        bytes[place] ^= 1 << (place % 8);
        damage(bytes);
    }
}

#[test]
fn any_other_length_is_found() {
    for length in 0..SOUND.len() {
        damage(SOUND[..length].to_vec());
    }
    assert!(matches!(damage([&SOUND[..], &[0]].concat()), Damage::Size { .. }));
}

#[test]
fn a_newer_version_is_named() {
    let mut bytes = SOUND.clone();
    bytes[8] = 2;
    assert_eq!(damage(reseal(bytes)), Damage::Version { expected: 1, found: 2 });
}

#[test]
fn entries_out_of_range_are_an_error() {
    let mut bytes = SOUND.clone();
    let length = bytes.len();
    bytes[length / 8..].fill(0xfe);
    let table = Table::from_bytes(reseal(bytes)).unwrap();
    assert!(table.verify().is_err());
    assert!(table.all_transitions().any(|transition| transition.is_err()));
    for method in [Method::Auto, Method::Sweep] {
        assert!(
            Solver::new(&table).with_method(method).outcome(&"IJLOT".parse().unwrap()).is_err()
        );
    }
}

#[test]
fn an_illegal_aim_is_damage_and_never_a_move() {
    const AIMS_OFFSET: usize = 74 + 3 * 16;
    let number = |at: usize| u64::from_le_bytes(SOUND[at..at + 8].try_into().unwrap()) as usize;
    for aim in [0x0f, 0x13, 0xf0] {
        let mut bytes = SOUND.clone();
        bytes[number(AIMS_OFFSET)..][..number(AIMS_OFFSET + 8)].fill(aim);
        let table = Table::from_bytes(reseal(bytes)).unwrap();
        let solved = Solver::new(&table).solution(&"JJ".parse().unwrap());
        assert!(matches!(solved, Err(TableError::Damaged { damage: Damage::Entry, .. })));
    }
}

proptest! {
    #![proptest_config(seeded::config(400))]

    #[test]
    fn garbled_bytes_are_refused(bytes in seeded::garbled(&SOUND)) {
        let is_sound = bytes == *SOUND;
        prop_assert_eq!(Table::from_bytes(bytes).is_ok(), is_sound);
    }

    /// Solving must end, without a panic, and rightly whenever `verify` finds nothing wrong.
    #[test]
    fn bad_entries_under_a_valid_checksum_do_no_harm(
        edits in vec((any::<Index>(), prop_oneof![any::<u8>(), 0..3u8]), 1..40),
        hand in "[IJL][IJLOSTZ]{1,80}",
    ) {
        let (mut bytes, hand) = (SOUND.clone(), hand.parse::<Hand>().unwrap());
        for (place, byte) in edits {
            bytes[HEADER_END + place.index(SOUND.len() - HEADER_END)] = byte;
        }
        let table = Table::from_bytes(reseal(bytes)).unwrap();
        let expected = Solver::new(&Table::from_bytes(&*SOUND).unwrap()).outcome(&hand).unwrap();
        let is_verified = table.verify().is_ok();
        prop_assert!(table.all_transitions().all(|transition| transition.is_ok()) || !is_verified);
        for method in [Method::Auto, Method::Sweep] {
            let solved = Solver::new(&table).with_method(method).solution(&hand);
            prop_assert!(solved.is_ok_and(|solution| solution.outcome == expected) || !is_verified);
        }
    }
}
