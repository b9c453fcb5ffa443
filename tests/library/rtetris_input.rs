//! Reading hands.

use std::io::{self, Read};

use dropsolve::{
    rtetris::{Hand, Reader},
    text::Notice,
};
use proptest::prelude::*;

use crate::{
    saved_forms::{self, Trickle, assert_refused, is_safe_to_print, read},
    seeded,
};

const CLEAN: &str = "7 6 7\n2 4 5 3 1 1 3\n1 6 7\n7\n3 6 7\n1 6 7\n0 0 0\n";

fn hands(letters: &[&str]) -> Vec<Hand> {
    letters.iter().map(|hand| hand.parse().unwrap()).collect()
}

#[test]
fn every_saved_form_gives_the_same_hands() {
    let own_forms = [
        ("wrapped", "7 6 7\n2 4 5 3\n1 1\n3\n1 6 7\n7\n3 6 7\n1 6 7\n"),
        ("letters", "7 6 7\nJ O S L I I L\n1 6 7\nz\n3 6 7\nItz\n"),
        ("unspaced digits", "7 6 7\n2453113\n1 6 7\n7\n3 6 7\n167\n"),
        ("a case a line", "7 6 7 2 4 5 3 1 1 3\n1 6 7 7\n3 6 7 1 6 7\n0 0 0\n"),
    ];
    let expected = (hands(&["JOSLIIL", "Z", "ITZ"]), None);
    for (name, bytes) in
        saved_forms::of(CLEAN).into_iter().chain(own_forms.map(|(n, t)| (n, t.into())))
    {
        assert_eq!(read(Reader::new(&bytes[..])), expected, "{name}");
        assert_eq!(read(Reader::new(Trickle(&bytes))), expected, "{name}, a byte at a time");
        assert_eq!(
            read(Reader::strict(&bytes[..])).1.is_none(),
            name == "clean",
            "{name}, strictly"
        );
    }
}

#[test]
fn another_order_changes_digits_and_not_letters() {
    let reader = Reader::new("2 6 7\n1 7\n2 6 7\n17\n2 6 7\nIZ".as_bytes());
    let reader = reader.with_order("ZTSOLJI".parse().unwrap());
    assert_eq!(read(reader), (hands(&["ZI", "ZI", "IZ"]), None));
}

#[test]
fn bad_input_is_refused_where_it_goes_wrong() {
    for (text, place, words) in [
        ("3 6 7\n1 0 2\n", (2, 3), "from 1 to 7, found `0`"),
        ("3 6 7\n1 8 2\n", (2, 3), "from 1 to 7, found `8`"),
        ("3 6 7\n1 2\n", (2, 4), "expected 3 pieces, found 2"),
        ("3 6 7\n1 2\n1 6 7\n4\n0 0 0\n", (2, 4), "expected 3 pieces, found 2"),
        ("5 6 7\n1 2\n0 0 0\n", (2, 4), "expected 5 pieces, found 2"),
        ("2 6 7\n1 2 3\n1 6 7\n4\n", (2, 5), "expected 2 pieces, found more"),
        ("2 6 7\n1 4\n1 4\n2 6 7\n1 4\n", (3, 4), "the end of the line"),
        ("6 6 7\n1 4\n1 6 7\n4\n", (2, 4), "looks like a header"),
        ("3 6 7\nI 0 T\n", (2, 3), "mix letters and digits"),
        ("3 6 7\n1 O 6\n", (2, 3), "mix letters and digits"),
        ("3 6 7\n1,,2,3\n", (2, 3), "empty cell"),
        ("3 6 7\n1 23\n", (2, 3), "found `23`"),
        ("1 7 6\n1\n", (1, 3), "swapped"),
        ("1 6 15\n1\n", (1, 5), "width: 6, height: 15"),
        ("100001 6 7\n", (1, 1), "1 to 100000 pieces"),
        ("99999999999999999999999999 6 7\n", (1, 1), "the number of pieces"),
        ("-1 6 7\n", (1, 1), "found `-1`"),
        ("2 6", (1, 4), "the end of the input"),
        ("SILO\n1 6 7\n1\n", (1, 1), "found `SILO`"),
        ("", (1, 1), "an empty input"),
        ("\x7fELF\0\0\0\x01", (1, 1), "a binary file"),
    ] {
        assert_refused(Reader::new(text.as_bytes()), place, words);
    }
}

#[test]
fn strict_reading_keeps_to_the_contest_limits() {
    let hand_of = |length: usize| format!("{length} 6 7\n{}1\n0 0 0\n", "1 ".repeat(length - 1));
    assert_eq!(read(Reader::strict(hand_of(200).as_bytes())).1, None);
    assert_refused(Reader::strict(hand_of(201).as_bytes()), (1, 1), "1 to 200 pieces");
    assert_refused(Reader::strict("1 6 7\n1\n0 0 0\n\n".as_bytes()), (4, 1), "nothing after");
}

#[test]
fn strict_reading_does_not_advise_a_comment() {
    let error = read(Reader::strict("01 6 7\n1\n0 0 0\n".as_bytes())).1.unwrap();
    assert!(error.message.contains("found `01`") && !error.help.unwrap_or_default().contains('#'));
}

#[test]
fn a_token_that_never_ends_is_refused() {
    assert_refused(Reader::new(io::repeat(b'1')), (1, 1), "the number of pieces");
    assert_refused(Reader::new(io::repeat(b'x')), (1, 1), "the number of pieces");
    assert_refused(Reader::new(b"3 6 7\n".chain(io::repeat(b'I'))), (2, 4), "found more");
}

#[test]
fn a_title_and_data_after_the_zeros_are_noticed() {
    let mut reader = Reader::new("Hands\n1 6 7\n1\n0 0 0\n1 6 7\n2\n".as_bytes());
    assert_eq!(read(&mut reader), (hands(&["I"]), None));
    reader.check_rest().unwrap();
    let title = Notice::Title { line: 1, text: "Hands".to_owned() };
    assert_eq!(reader.take_notices(), [title, Notice::TrailingData { line: 5 }]);
}

proptest! {
    #![proptest_config(seeded::config(3000))]

    #[test]
    fn garbled_input_reads_alike_from_a_file_and_a_slow_pipe(bytes in seeded::garbled(CLEAN.as_bytes())) {
        let (hands, error) = read(Reader::new(&bytes[..]));
        let (slow_hands, slow_error) = read(Reader::new(Trickle(&bytes)));
        prop_assert_eq!((&hands, &error), (&slow_hands, &slow_error));
        prop_assert!(error.iter().all(is_safe_to_print));
        let (strict_hands, strict_error) = read(Reader::strict(&bytes[..]));
        prop_assert!(strict_error.map_or(strict_hands == hands, |error| is_safe_to_print(&error)));
    }
}
