//! No bytes make the table reader or the solver panic or hang, even under a valid checksum.
#![no_main]

use std::sync::LazyLock;

use dropsolve::rtetris::{Hand, Method, Piece, Pit, Solver, Table};

const CHECKSUM: std::ops::Range<usize> = 170..174;

static SOUND: LazyLock<Table> = LazyLock::new(|| Table::generate(Pit::new(5, 2).unwrap()));

libfuzzer_sys::fuzz_target!(|input: (Vec<(u32, u8)>, Vec<u8>)| {
    let (edits, bytes) = input;
    let pieces = bytes.iter().map(|&byte| Piece::ALL[usize::from(byte % 7)]).collect();
    let _ = Table::from_bytes(bytes);

    let mut file = SOUND.as_bytes().to_vec();
    for (place, byte) in edits {
        file[place as usize % SOUND.as_bytes().len()] = byte;
    }
    let checksum = crc32fast::hash(&[&file[..CHECKSUM.start], &file[CHECKSUM.end..]].concat());
    file[CHECKSUM].copy_from_slice(&checksum.to_le_bytes());
    let (Ok(table), Ok(hand)) = (Table::from_bytes(file), Hand::new(pieces)) else { return };
    table.all_transitions().for_each(drop);
    let is_verified = table.verify().is_ok();
    for method in [Method::Auto, Method::Sweep] {
        let solved = Solver::new(&table).with_method(method).solution(&hand);
        if is_verified {
            assert_eq!(solved.unwrap().outcome, Solver::new(&SOUND).outcome(&hand).unwrap());
        }
    }
});
