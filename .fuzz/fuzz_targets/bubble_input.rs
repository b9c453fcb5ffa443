//! Reading never panics, and every board that is read survives being written out again.
#![no_main]

use dropsolve::bubble::{
    formats::{Format, Layout, Reader},
    game::{Board, Variant},
};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let named = ["contest", "tatham", "former"].map(|name| Variant::of_game(name).unwrap());
    for variant in named.into_iter().chain([Variant::default()]) {
        for format in [
            Format::new(variant, Layout::Headers),
            Format::new(variant, Layout::Strict),
            Format::new(variant, Layout::Grid),
            Format { empty_mark: Some("0".to_owned()), ..Format::new(variant, Layout::Grids) },
        ] {
            let mut reader = Reader::new(bytes, &format);
            for game in reader.by_ref().flatten() {
                assert_eq!(game.board().to_string().parse::<Board>().as_ref(), Ok(game.board()));
            }
            let _ = reader.check_rest();
        }
    }
});
