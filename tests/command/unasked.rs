//! Input whose rules or cells would be a guess gets no answer.

use crate::sandbox::{Sandbox, run};

const GRID: &str = "bubble -q --grid --game samegame";
const ID: &str = "5x5c3s2:1,3,1,2,1,2,2,2,3,2,1,1,2,1,2,2,3,1,3,2,2,3,1,3,1";
const BARE_RECORD: &str = r#"{"game":"bubble","board":["010","010"],"moves":[]}"#;
const CHANGES: [&str; 7] = [
    "--scoring samegame",
    "--points n",
    "--bonus 1",
    "--penalty n",
    "--smallest-group 3",
    "--must-clear",
    "--fewest-moves",
];

#[track_caller]
fn assert_needs_a_game(options: &str, input: impl AsRef<[u8]>) {
    let words = ["no game is named", "--game with one of contest, breaker"];
    assert_eq!(run(&format!("bubble -q {options}"), input).tells(2, &words), "", "{options}");
}

#[test]
fn only_the_contests_format_implies_its_rules() {
    let bgf = b"BGF2\x02\x01\x02\x01\x01";
    for (options, input) in [
        ("samples/screenshot.png", &b""[..]),
        ("--grid", b"RR"),
        ("--grids", b"RR"),
        ("--colours 12", bgf),
    ] {
        assert_needs_a_game(options, input);
        for enough in ["--game contest", "--order free", "--format input"] {
            run(&format!("bubble -q {options} {enough}"), input).clean();
        }
    }
    for change in CHANGES {
        assert_needs_a_game(change, "1 2 0 0");
        assert_needs_a_game(&format!("{change} --strict"), "1 2\n0 0\n0 0\n");
        assert_needs_a_game(change, BARE_RECORD);
        run(&format!("play bubble {change}"), "").tells(2, &["no game is named"]);
    }
    run("play bubble", "").tells(2, &["needs a terminal"]);
}

#[test]
fn tathams_game_is_won_only_by_clearing() {
    for options in ["", "--game tatham", "--grid", "--order free"] {
        assert_eq!(run(&format!("bubble {options}"), ID).clean(), "Case 1: 89\n");
    }
    let for_points = "bubble --order free --slide left --scoring tatham --format jsonl";
    let record = run(for_points, ID).clean();
    assert_eq!(run("bubble", &record).clean(), "Case 1: 90\n");
    run("bubble --game tatham", &record).tells(2, &["its goal is score"]);
}

#[test]
fn options_supply_what_a_record_leaves_open_and_may_not_contradict_it() {
    assert_eq!(run("bubble --game samegame", BARE_RECORD).clean(), "Case 1: 1004\n");
    let played = BARE_RECORD.replace("[]", r#"[{"row":1,"column":2},{"row":1,"column":1}]"#);
    assert!(run("replay --game samegame", played).clean().contains("scores 1004"));
    let hand = r#"{"game":"rtetris","hand":"I","moves":[]}"#;
    for options in ["--pit 4x4", "--start 1,1,0,0,0,0"] {
        let answer = run(&format!("rtetris -q {options}"), hand).clean();
        assert_eq!(answer, "Game can be won with 1 lines removed\n");
    }
    let board = run("bubble --format jsonl", "1 2 0 0").clean();
    let hand = run("rtetris --format jsonl", hand).clean();
    for (command, options, record) in [
        ("bubble", "--game samegame", &board),
        ("bubble", "--slide left", &board),
        ("bubble", "--must-clear", &board),
        ("rtetris", "--start 1,1,0,0,0,0", &hand),
    ] {
        for command in [command, "replay"] {
            let refused = run(&format!("{command} {options}"), record);
            assert_eq!(refused.tells(2, &["record 1: its", "was asked for"]), "");
        }
    }
}

#[test]
fn a_smallest_group_that_text_cannot_hold_must_be_named() {
    let file = b"BGF2\x02\x01\x04\x01\x01";
    let print = "bubble --game clear --format input";
    assert_eq!(run(print, file).tells(2, &["pass --smallest-group 4"]), "");
    assert_eq!(run(&format!("{print} --smallest-group 4"), file).clean(), "1 2\n1 1\n0 0\n");
}

#[test]
fn a_tables_headings_and_index_are_not_bubbles() {
    for (text, cause, colours) in [
        ("0,1\n1,1\n0,0", "a heading", "01"),
        ("0;1;2\n2;2;1\n1;0;0", "a heading", "012"),
        ("A\tB\tC\nB\tB\tA", "a heading", "ABC"),
        ("| 1 | 2 |\n|---|---|\n| 2 | 2 |", "a heading", "12"),
        (" 0  1  2\n 2  2  1", "a heading", "012"),
        ("0,2,2\n1,2,1\n2,1,1", "an index", "012"),
    ] {
        run(GRID, text).tells(2, &[cause, &format!("pass --colours {colours}")]);
        run(&format!("{GRID} --colours {colours}"), text).clean();
    }
    run("bubble --grid --game contest", "0,1,2\n1,1,2").tells(2, &["a heading"]);
    for text in [",0,1\n0,2,2\n1,2,1", "   0  1\n0  2  2\n1  2  1"] {
        run(GRID, text).tells(2, &["a table's headings"]);
    }
}

#[test]
fn zeros_that_lie_where_empty_cells_would_must_be_explained() {
    let text = "[[0,0,0],[1,0,0],[1,2,2]]";
    run(GRID, text).tells(2, &["where empty cells would", "--empty 0", "--colours 012"]);
    assert_eq!(run(&format!("{GRID} --empty 0"), text).clean(), "Case 1: 1000\n");
    assert_eq!(run(&format!("{GRID} --colours 012"), text).clean(), "Case 1: 1009\n");
    for text in ["[[0,1],[1,0]]", "00\n00", ".0\n11", "101\n101"] {
        run(GRID, text).clean();
    }
}

#[test]
fn prose_and_markup_are_not_boards() {
    for text in [
        "Call me on the phone (555)",
        "Here is my board: [[1,1],[2,2]]",
        "see figure [1, 2]",
        "hello world",
        "Hello",
        "<b>R</b> G\nG <b>R</b>",
        "<td>R</td>\n<td>R</td>",
        "**R** G\nG **R**",
    ] {
        run(GRID, text).tells(2, &["this is not a board"]);
    }
    for text in ["phone(555)", "x = (555)", "b = [[1,1],[2,2]] was my guess"] {
        run(GRID, text).tells(2, &[]);
    }
}

#[test]
fn no_dealt_board_is_refused() {
    let dealt = run("deal bubble --count 20000 --rows 1-4 --columns 1-5 --colours 1-5", "").clean();
    let records = run("bubble --format jsonl", dealt).clean();
    for separator in ["", " ", ","] {
        let grid = |record: &str| {
            let record: serde_json::Value = serde_json::from_str(record).unwrap();
            let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>();
            let rows = record["board"].as_array().unwrap().iter();
            rows.map(|row| cells(row.as_str().unwrap()).join(separator) + "\n").collect::<String>()
        };
        let grids = records.lines().map(grid).collect::<Vec<_>>().join("\n");
        run("bubble --grids --game breaker --format input", grids).clean();
    }
}

#[test]
fn a_listing_that_would_never_end_is_refused() {
    run("deal rtetris --all --length 20", "").tells(2, &["at most a billion", "--count"]);
    assert_eq!(run("deal rtetris --all --length 20 --count 2", "").clean().lines().count(), 5);
}

#[test]
fn another_name_of_a_game_points_to_ours() {
    run("bubble --game Jawbreaker", "").tells(2, &["expected `breaker`"]);
    run("bubble --game same-game", "").tells(2, &["expected `samegame`"]);
}

#[test]
fn arguments_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    for arguments in [
        "bubble @/N",
        "bubble --game N",
        "bubble --N",
        "bubble --empty N",
        "rtetris --table @/N --hand I",
        "generate --pit 4x1 --output @/N",
        "verify @/N",
        "dump @/N",
        "check bubble -- N",
    ] {
        let run = sandbox.run(&arguments.replace('N', "a\u{202e}\u{9b}"), "");
        let said = run.out + &run.err;
        assert!(said.contains("u{202e}") && !said.contains(['\u{202e}', '\u{9b}']), "{said:?}");
    }
}
