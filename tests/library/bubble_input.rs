//! Reading boards.

use std::io::{self, Read};

use dropsolve::{
    bubble::{
        formats::{Format, Layout, Reader},
        game::{Board, Game, Place, Rules, Slide, Variant},
    },
    text::{Cause, Notice, ReadError, Remedy},
};
use proptest::prelude::*;

use crate::{
    saved_forms::{self, Trickle, assert_refused, is_safe_to_print, read},
    seeded,
};

const CLEAN: &str = "2 3\n0 1 2\n3 4 0\n3 1\n1\n1\n2\n0 0\n";

type Case = Result<Board, ReadError>;

fn contest(layout: Layout) -> Format {
    Format::new(Variant::of_game("contest").unwrap(), layout)
}

fn free(layout: Layout) -> Format {
    Format::new(Variant::of_game("breaker").unwrap(), layout)
}

fn board_of(game: Result<Game, ReadError>) -> Case {
    game.map(|game| game.board().clone())
}

fn boards_of<R: Read>(source: R, format: &Format) -> impl Iterator<Item = Case> + use<R> {
    Reader::new(source, format).map(board_of)
}

fn headed(source: impl Read) -> impl Iterator<Item = Case> {
    boards_of(source, &contest(Layout::Headers))
}

fn strict(source: impl Read) -> impl Iterator<Item = Case> {
    boards_of(source, &contest(Layout::Strict))
}

fn grid(source: impl Read) -> impl Iterator<Item = Case> {
    boards_of(source, &contest(Layout::Grid))
}

fn grids(source: impl Read) -> impl Iterator<Item = Case> {
    boards_of(source, &contest(Layout::Grids))
}

fn boards(texts: &[&str]) -> Vec<Board> {
    texts.iter().map(|board| board.parse().unwrap()).collect()
}

#[test]
fn every_saved_form_gives_the_same_boards() {
    let own_forms = [
        ("letters", "2 3\nR G B\ny p r\n3 1\nG\nG\nB\n"),
        ("unspaced", "2 3\n012\n340\n3 1\n1\n1\n2\n"),
        ("a case a line", "2 3 0 1 2 3 4 0\n3 1 1 1 2\n0 0\n"),
    ];
    let expected = (boards(&["012 340", "1 1 2"]), None);
    for (name, bytes) in
        saved_forms::of(CLEAN).into_iter().chain(own_forms.map(|(n, t)| (n, t.into())))
    {
        assert_eq!(read(headed(&bytes[..])), expected, "{name}");
        assert_eq!(read(headed(Trickle(&bytes))), expected, "{name}, a byte at a time");
        assert_eq!(read(strict(&bytes[..])).1.is_none(), name == "clean", "{name}, strictly");
    }
}

#[test]
fn a_grid_is_read_with_a_note_of_its_size() {
    let mut reader =
        Reader::new("# half played\n. . R\n. G B\n\n".as_bytes(), &contest(Layout::Grid));
    assert_eq!(read(reader.by_ref().map(board_of)), (boards(&["..R .GB"]), None));
    assert_eq!(reader.take_notices(), [Notice::GridSize { rows: 2, columns: 3 }]);
}

#[test]
fn a_grid_may_be_a_list_or_a_table() {
    for text in [
        "[[-1, -1, 0], [1, 2, 0]]",
        "[\n\t[\n\t\t-1,\n\t\t-1,\n\t\t0\n\t],\n\t[1,\n 2, 0],\n]",
        "[[-1 -1  0]\n [ 1  2  0]]",
        "('.', '.', 'R'),\n('G', 'B', 'R'),",
        r#"["--0", "120"]"#,
        "| - | - | r |\n|:--|:-:|--:|\n| g | b | r |",
        "|   |   |   |\n|---|---|---|\n| . | . | r |\n| g | b | r |",
    ] {
        assert_eq!(read(grid(text.as_bytes())), (boards(&["..0 120"]), None), "{text}");
        let twice = format!("{text}\n\n{text}\n");
        assert_eq!(
            read(grids(Trickle(twice.as_bytes()))),
            (boards(&["..0 120"; 2]), None),
            "{text}"
        );
    }
}

#[test]
fn a_board_keeps_its_own_symbols() {
    let format = Format { empty_mark: Some("_".to_owned()), ..free(Layout::Grid) };
    let names = |text: &str| {
        let board = boards_of(text.as_bytes(), &format).next().unwrap().unwrap();
        (1..=board.columns())
            .map(|column| {
                board.get(Place::new(1, column)).map_or("", |colour| board.name_of(colour))
            })
            .collect::<Vec<_>>()
            .join(" ")
    };
    assert_eq!(names("_5215"), " 5 2 1 5");
    assert_eq!(names("_rRG"), " red red green");
    assert_eq!(names("❤\u{fe0f}👍🏽👍❤"), "❤\u{fe0f} 👍🏽 👍 ❤\u{fe0f}");
    for (text, place, words) in [
        ("abcdefghijk", (1, 11), "at most ten colours"),
        ("aAb", (1, 2), "one colour or two"),
        ("bBx", (1, 2), "one colour or two"),
        ("O0", (1, 2), "one colour or two"),
        ("a\x1b", (1, 2), "a printable symbol"),
        ("a\u{202e}", (1, 2), "a printable symbol"),
    ] {
        assert_refused(boards_of(text.as_bytes(), &free(Layout::Grid)), place, words);
    }
}

#[test]
fn a_game_id_is_of_tathams_game_unless_another_is_named() {
    let ids = "3x2c3s2:3,3,1,1,2,2\n3x2c3s1:3,3,1,1,2,2\n".as_bytes();
    let games = |format| Reader::new(ids, &format).map(Result::unwrap).collect::<Vec<_>>();
    let own = games(Format::default());
    assert_eq!(own[0].rules(), &Rules::of_game("tatham").unwrap());
    assert_eq!(own[1].rules().scoring.name(), Some("tatham1"));
    for game in games(contest(Layout::Headers)) {
        assert_eq!(game.board(), &boards(&["220 011"])[0]);
        assert_eq!(
            (game.rules().slide, game.rules().scoring.name()),
            (Slide::Left, Some("breaker"))
        );
    }
}

#[test]
fn an_error_gives_its_kind() {
    let cause = |text: &[u8]| read(headed(text)).1.unwrap().cause;
    assert_eq!(cause(b"x y"), Cause::Layout);
    assert_eq!(cause(b"1 1\n\xff\n"), Cause::Encoding);
    assert_eq!(cause(b"99 1\n"), Cause::Size);
    assert_eq!(cause(b"1 1\n7\n"), Cause::Symbol);
    assert_eq!(cause(b"2 2 0 0"), Cause::Count);
    assert_eq!(cause(b"2 2\n0 0\n0\n"), Cause::RowLength { row: 2 });
    assert_eq!(cause(b"1 2\n0,,0\n"), Cause::EmptyCell);
    assert_eq!(cause(b"2 1\n0\n.\n"), Cause::Unplayable);
}

#[test]
fn bad_input_is_refused_where_it_goes_wrong() {
    for (text, place, words) in [
        ("2 3\n0 1 5\n0 1 2\n", (2, 5), "from 0 to 4, found `5`"),
        ("2 3\n0 1 2\n0 1\n1 1\n0\n0 0\n", (3, 4), "expected 3 cells in row 2, found 2"),
        ("2 3\n0 1 2 3\n0 1\n", (2, 7), "expected 3 cells in row 1, found 4"),
        ("1 3\n1 1 1\n1 1 1\n0 0\n", (3, 1), "one more row"),
        ("1 3\n1 1 1\n0 0 1\n1 1\n0\n", (3, 1), "one more row"),
        ("1 3\n111\n11\n1 1\n0\n", (3, 3), "more values than its header says"),
        ("2 3\n0 1\n0 1\n2 2\n0 0\n", (2, 4), "swapped"),
        ("2,2\n,1,2\n1,2,\n", (2, 2), "empty cells before"),
        ("3 2\n0 1 2\n0 1 2\n", (2, 5), "swapped"),
        ("2 3\n0 1 2\n", (2, 6), "the end of the input"),
        ("1 3\nR 0 B\n", (2, 3), "mix letters and digits"),
        ("1 3\n0,,1,2\n", (2, 3), "empty cell"),
        ("17 3\n", (1, 1), "1 to 16 rows"),
        ("3 33\n", (1, 3), "1 to 32 columns"),
        ("2 2\n1 1\n. 1\n", (3, 1), "floats"),
        ("1 2\n1 .\n", (2, 3), "SlideLeft"),
        ("0 0 1\n2 3 4\n", (1, 1), "Grid"),
        ("4 3 1\n2 3 4\n", (2, 6), "Grid"),
        ("RGB\nBGR\n", (1, 1), "Grid"),
        ("3x2c3s2:3,3,1,1,2", (1, 18), "expected 6 cells, found 5"),
        ("3x2c9s2:3,3,1,1,2,9", (1, 19), "from 1 to 5"),
        ("1\n2 2\n0 1\n1 0\n", (1, 1), "a count or a size"),
        ("2 4 3\n0 1 2 0\n1 1 0 2\n", (3, 7), "just `2 4`"),
        ("2 2\n3.0 1.0\n", (2, 1), "whole numbers"),
        (
            "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nVERSION :1:1\n",
            (1, 1),
            "a save file",
        ),
        ("GOV\nVOC\n", (1, 1), "Grid"),
        ("[[0, 1],\n [1, 0]]", (1, 1), "Grid"),
        ("BGF2\x02\x01\x03\x01\x01", (1, 7), "smallest group of 2, found 3"),
        ("BGF2\x02\x01\x02\x01\x01", (1, 8), "Colours"),
        ("\n\n", (1, 1), "an empty input"),
    ] {
        assert_refused(headed(text.as_bytes()), place, words);
    }
}

#[test]
fn a_bad_grid_is_refused_where_it_goes_wrong() {
    for (text, place, words) in [
        ("012\n\n012\n", (3, 1), "Grids"),
        ("012\n01\n", (2, 3), "expected 3 cells in row 2, found 2"),
        ("1,,\n,,1\n", (2, 3), "empty cells before"),
        ("0,1,2\n#N/A,1,2\n0,1,2\n", (2, 1), "found `#N/A`"),
        ("0,1,2\n0,1,#REF!\n", (2, 5), "found `#REF!`"),
        ("0\t\t2\n0\t\t2\n", (1, 3), "an empty cell"),
        ("3\n012\n210\n012\n", (2, 2), "a count or a size"),
        ("15 15 5\n012\n", (1, 2), "rows, columns and colours"),
        ("[[0, 1], [1, 0]", (1, 16), "a closing bracket"),
        ("[[0, 1], [1]]", (1, 12), "in row 2, found 1"),
        ("[[[0]]]", (1, 3), "a list of boards"),
        (r#"[["01", "10"], ["11", "00"]]"#, (1, 16), "a list of boards"),
        ("[[0], [1]]\n[[0], [1]]", (2, 1), "Grids"),
        ("[10, 12]", (1, 2), "put spaces"),
        ("| 0 |   | 1 |", (1, 9), "an empty cell"),
        ("Title\n012\n", (1, 1), "found `T`"),
        ("2 3\n0 1 2\n0 1 2\n", (2, 5), "Headers"),
    ] {
        assert_refused(grid(text.as_bytes()), place, words);
    }
}

#[test]
fn a_grid_that_starts_like_the_closing_zeros_is_not_taken_for_them() {
    let mut reader = Reader::new("0 0\n1 2\n1 2\n".as_bytes(), &contest(Layout::Headers));
    assert_eq!(read(reader.by_ref().map(board_of)), (vec![], None));
    assert_refused(reader.check_rest().err().into_iter().map(Err::<Board, _>), (2, 1), "Grid");
}

#[test]
fn a_grid_whose_first_row_passes_for_a_case_gets_no_answer() {
    let text = b"1 2 0 0\n3 4 1 1\n2 1 0 4\n";
    for (boards, error) in [read(headed(&text[..])), read(headed(Trickle(text)))] {
        assert_eq!((boards, error.unwrap().remedy), (vec![], Some(Remedy::Grid)));
    }
}

#[test]
fn data_after_the_zeros_is_only_noticed_even_if_every_line_has_two_values() {
    let mut reader = Reader::new("1 2\n1 1\n0 0\n0 0\n".as_bytes(), &contest(Layout::Headers));
    assert_eq!(read(reader.by_ref().map(board_of)), (boards(&["11"]), None));
    reader.check_rest().unwrap();
    assert_eq!(reader.take_notices(), [Notice::TrailingData { line: 4 }]);
}

#[test]
fn strict_reading_keeps_to_the_contest_limits() {
    assert_refused(strict("1 12\n".as_bytes()), (1, 3), "1 to 11 columns");
}

#[test]
fn a_token_that_never_ends_is_refused() {
    assert_refused(headed(io::repeat(b'1')), (1, 1), "the number of rows");
    assert_refused(headed(b"2 2\n".chain(io::repeat(b'1'))), (2, 1), "over 1024 cells");
    assert_refused(grid(io::repeat(b'R')), (1, 1), "over 1024 cells");
}

proptest! {
    #![proptest_config(seeded::config(3000))]

    #[test]
    fn garbled_input_reads_alike_from_a_file_and_a_slow_pipe(
        bytes in prop_oneof![seeded::garbled(CLEAN.as_bytes()), seeded::garbled("[[a,🟥],\n[b,a]]\n\n|a|\n|--|".as_bytes()), seeded::garbled(b"BGF2\x02\x01\x02\x01\x06"), seeded::garbled(b"3x2c3s2:3,3,1,1,2,2\n"), seeded::garbled(b"1 2 0 0\n1 2 1 1\n2 1 0 0\n")],
    ) {
        let (boards, error) = read(headed(&bytes[..]));
        let (slow_boards, slow_error) = read(headed(Trickle(&bytes)));
        prop_assert_eq!((&boards, &error), (&slow_boards, &slow_error));
        prop_assert!(error.iter().chain(&read(grid(&bytes[..])).1).all(is_safe_to_print));
        let [any, slow] = [read(boards_of(&bytes[..], &free(Layout::Grids))), read(boards_of(Trickle(&bytes), &free(Layout::Grids)))];
        prop_assert!(any == slow && any.1.iter().all(is_safe_to_print));
        let (strict_boards, strict_error) = read(strict(&bytes[..]));
        prop_assert!(strict_error.map_or(strict_boards == boards, |error| is_safe_to_print(&error)));
    }
}

#[test]
fn a_list_of_boards_reads_as_its_boards() {
    let read = |text: &str| grids(text.as_bytes()).collect::<Result<Vec<Board>, _>>();
    for list in [
        "[[[0, 1], [1, 0]], [[2, 2], [3, 4]]]",
        "[[[0 1]\n  [1 0]]\n\n [[2 2]\n  [3 4]]]\n",
        "[\n  [\n    [0, 1],\n    [1, 0]\n  ],\n  [\n    [2, 2],\n    [3, 4]\n  ]\n]\n",
        r#"[["01", "10"], ["22", "34"]]"#,
        "[[[0, 1], [1, 0]]]\n[[[2, 2], [3, 4]]]",
    ] {
        assert_eq!(read(list).unwrap(), boards(&["01 10", "22 34"]), "{list}");
    }
    assert_eq!(read("[[[0, 1]], [[2], [2]]]").unwrap(), boards(&["01", "2 2"]));
    for (list, words) in [
        ("[[[0, 1], [1, 0]], [[2, 2], [3, 4]]", "expected a closing bracket"),
        ("[[[[0, 1]]]]", "one more level"),
        ("[[[0, 1]]]]", "closes nothing"),
    ] {
        let error = read(list).unwrap_err().to_string();
        assert!(error.contains(words), "{list}: {error}");
    }
}
