//! Reading never panics, and every board that is read survives being written out again.
#![no_main]

use dropsolve::bubble::{Board, Reader};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let lenient = [
        Reader::new(bytes).with_any_symbols(),
        Reader::grids(bytes).with_any_symbols().with_empty_mark("0").with_tatham_colours(),
    ];
    for mut reader in
        [Reader::new(bytes), Reader::strict(bytes), Reader::grid(bytes)].into_iter().chain(lenient)
    {
        for board in reader.by_ref().flatten() {
            let text = board.to_string();
            let rows: Vec<_> = text.lines().collect();
            assert_eq!(Board::from_rows(&rows, board.slide()), Ok(board));
        }
        let _ = reader.check_rest();
    }
});
