//! Reading never panics, and what strict reading accepts means the same when read leniently.
#![no_main]

use dropsolve::rtetris::Reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut reader = Reader::new(bytes);
    let hands = reader.by_ref().collect::<Result<Vec<_>, _>>().ok();
    let _ = reader.check_rest();
    if let Ok(strict) = Reader::strict(bytes).collect() {
        assert_eq!(hands, Some(strict));
    }
});
