//! Boards as people paste them.

use crate::sandbox::run;

const GRID: &str = "bubble -q --game breaker --grid --format input";
const ID: &str = "3x2c3s2:1,1,3,2,2,3";

#[test]
fn a_list_in_a_program_is_the_board_in_its_brackets() {
    for text in [
        "b = [[1,1],[2,2]]",
        "grid=[[1,1],[2,2]];",
        "array([[1, 1],\n       [2, 2]])",
        "b = np.array([[1, 1], [2, 2]], dtype=np.int8)",
        "const board: number[][] = [\n  [1, 1],\n  [2, 2],\n];",
        "int b[2][2] = {{1, 1}, {2, 2}};",
        "int[][] b = new int[][] {{1, 1}, {2, 2}};",
        "int[][] board =\n  {{1, 1}, {2, 2}};",
        "let b = vec![vec![1, 1], vec![2, 2]];",
        "val b = listOf(listOf(1, 1), listOf(2, 2))",
        "rows = [\"11\", \"22\"]  # two",
        "{\"board\": [[1, 1], [2, 2]]}",
    ] {
        assert_eq!(run(GRID, text).clean(), "2 2\n1 1\n2 2\n0 0\n", "{text}");
    }
    let two = run(&GRID.replace("--grid", "--grids"), "a = [[1],[1]]\nb = [[2],[2]]\n").clean();
    assert_eq!(two, "2 1\n1\n1\n2 1\n2\n2\n0 0\n");
    run(GRID, "12 [[1,1],[2,2]]").tells(2, &[]);
    run(GRID, "RR\n[[1,1],[2,2]]").tells(2, &["before the list"]);
}

#[test]
fn the_words_of_one_line_are_rows_or_get_a_message() {
    assert_eq!(run(GRID, "RG RG").clean(), "2 2\n0 1\n0 1\n0 0\n");
    assert!(run(GRID, "RGBYP ".repeat(9)).clean().starts_with("9 5\n"));
    assert!(run(GRID, "RG RG\nRG RG").clean().starts_with("2 4\n"));
    assert!(run(GRID, "R G R G").clean().starts_with("1 4\n"));
    for text in ["RG RGB", "RG/RG", "RG\\nRG"] {
        run(GRID, text).tells(2, &["a line of its own"]);
    }
}

#[test]
fn an_id_is_read_from_a_link_or_an_argument() {
    let link = format!("https://example.org/puzzles/js/samegame.html#{ID}");
    let expected = format!("{ID}\n0 0\n");
    let print = "bubble --game tatham --format input";
    for text in [&link, &format!("#{ID}"), ID] {
        assert_eq!(run(print, text).clean(), expected, "{text}");
        assert_eq!(run(&format!("{print} --grid"), text).clean(), expected, "{text}");
        assert_eq!(run(&format!("{print} {text}"), "").clean(), expected, "{text}");
        assert_eq!(run(print, format!("{ID}\n{text}\n")).clean(), format!("{ID}\n{expected}"));
    }
    assert_eq!(run(print, format!("# {ID}\n#3x2: a comment\n{ID}")).clean(), expected);
    run(print, "samegame.html#5x5c3s2%23123").tells(2, &["not the random seed"]);
}

#[test]
fn an_id_is_written_as_it_was_read() {
    for id in ["3x2c3s1:3,3,1,1,2,2", "2x1c5s2:1,2", "3x3c9s2:1,2,3,4,5,6,7,8,9"] {
        assert_eq!(run("bubble --game tatham --format input", id).clean(), format!("{id}\n0 0\n"));
    }
}

#[test]
fn spaces_for_empty_cells_are_named_as_the_cause() {
    for text in ["  1  \n2 13 \n21133\n", "1 2\n112\n", "1   \n3122\n"] {
        for layout in ["", "--grid"] {
            run(&format!("bubble --game tatham {layout}"), text)
                .tells(2, &["spaces seem to stand"]);
        }
    }
}

#[test]
fn a_board_of_five_colours_keeps_digits_that_tatham_has_further_colours_for() {
    let board = "2 3\n559\n779\n";
    let moves = run("bubble -q --game tatham --moves", board).clean();
    assert!(moves.contains("2 of 7"), "{moves}");
    let record = run("bubble -q --game tatham --format jsonl", board).clean();
    assert!(record.contains(r#""colours":["5","9","7",null,null]"#), "{record}");
}

#[test]
fn only_an_id_is_written_as_one_for_tatham() {
    let print = "bubble --game tatham --format input";
    assert_eq!(run(print, "2 3\n112\n332\n").clean(), "2 3\n2 2 1\n0 0 1\n0 0\n");
    assert_eq!(run(print, b"BGF2\x02\x01\x02\x03\x03").clean(), "1 2\n0 0\n0 0\n");
}

#[test]
fn a_bad_smallest_group_is_told_the_range() {
    for size in ["0", "99999", "two"] {
        run(&format!("bubble --smallest-group {size}"), "").tells(2, &["from 1 to 65535"]);
    }
}

#[test]
fn headings_labels_and_frames_are_not_bubbles() {
    for text in [
        "A,B,C,D\n1,1,2,3\n2,1,2,3\n2,3,3,1\n1,1,2,2",
        "grid=\n11223\n11223",
        "Stage1\n112233\n112233",
        "11223\n11223\nscore",
        "0,1,2,3,4,5\n1,1,2,3,4,5\n2,1,2,3,4,4",
        "A,B,C,D\nR,G,B,Y\nR,G,Y,B",
        "~~~\n112\n122\n~~~",
        "a,1,1\nb,2,2",
        "> RG\n> RG",
        "*12*\n*12*",
    ] {
        run(GRID, text).tells(2, &["or a frame", "pass --colours"]);
    }
    for text in ["sep=,\n1,1,2,3\n2,1,2,3", "sep=,\na,b,b,c\na,a,d,c"] {
        run(GRID, text).tells(2, &["names a separator", "delete this line\n"]);
    }
    for text in ["AB\nCD", "11\n22", "XX\n11", "@*\n@*", "ABCDE\nFGHIJ", ".A.\n111", "1A\nA1"] {
        assert!(run(GRID, text).clean().starts_with("2 "), "{text}");
    }
    assert!(run(&format!("{GRID} --colours AB12"), "AB\n12").clean().starts_with("2 2\n"));
}

#[test]
fn words_are_not_runs_of_cells() {
    for text in [
        "red,blue\nblue,red",
        "red\nred",
        "[[Tan,Tan],[Sky,Sky]]",
        "rot blau\nblau rot",
        "cat dog\ndog cat",
        "AB,AB\nAB,AB",
        "[[1,null],[2,2]]",
        "[[null,1],[2,2]]",
        r#"[["red","red"],["blue","blue"]]"#,
    ] {
        run(GRID, text).tells(2, &["each colour as one symbol"]);
    }
    assert!(run(GRID, "AB AB\nAB AB").clean().starts_with("2 4\n"));
    assert!(run(GRID, "[AB,AB]").clean().starts_with("2 2\n"));
    assert!(run(&format!("{GRID} --colours red"), "red\nred").clean().starts_with("2 3\n"));
}

#[test]
fn what_a_program_or_an_editor_adds_is_named() {
    for (text, cause) in [
        ("[1 2; 1 2]", "a line of its own"),
        ("[1,2;1,2]", "a line of its own"),
        ("1,2;1,2", "a line of its own"),
        ("1 2 | 1 2", "a line of its own"),
        ("[“AB”,“AB”]", "quotation marks"),
        ("[`AB`,`AB`]", "quotation marks"),
        ("```\n112\n122\n```", "quotation marks"),
        ("│12│\n│12│", "frames"),
        ("\"AB\\n\"\n\"AB\\n\"", "escapes"),
        ("[u'AB',u'AB']", "prefix"),
        ("[[u'A',u'B'],[u'A',u'B']]", "prefix"),
        ("12\n１2", "unlike the others"),
        ("1 1 // top\n2 2", "not `//`"),
        ("// map\n11\n22", "not `//`"),
        ("board:\nAB\nAB", "title"),
    ] {
        let refusal = run(GRID, text);
        assert!(!refusal.err.contains("--game"), "{}", refusal.err);
        refusal.tells(2, &[cause]);
    }
}

#[test]
fn an_id_is_read_among_words() {
    let link = format!("https://example.org/samegame.html#{ID}");
    for text in [
        format!("Game ID: {ID}"),
        format!("Game ID: #{ID}"),
        format!("see {link} thanks"),
        format!("<{link}>"),
        format!("[this one]({link})"),
        format!("Try {link}."),
        format!("samegame.html#{}", ID.replace(':', "%3A").replace(',', "%2C")),
    ] {
        for layout in ["", "--grid"] {
            let printed = run(&format!("bubble --game tatham --format input {layout}"), &text);
            assert_eq!(printed.clean(), format!("{ID}\n0 0\n"), "{text}");
        }
    }
    run("bubble", format!("see {link} or {link}")).tells(2, &["found more"]);
    run(GRID, "samegame.html#5x5c3s2%23123").tells(2, &["not the random seed"]);
    for comment in ["#10x10:easy", "#10x10:2 colours", &format!("# see {link}")] {
        assert_eq!(run("bubble", format!("{comment}\n2 2\n11\n11\n")).clean(), "Case 1: 12\n");
    }
}
