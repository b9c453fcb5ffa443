//! Both solvers, on their own records.

use serde_json::Value;

use crate::sandbox::{Sandbox, run};

const UNPROVEN: i32 = 3;

fn records_in(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_resumed_hunt_never_returns_a_worse_play() {
    let boards = run("deal bubble --rows 15 --columns 15 --count 4", "").clean();
    let hunt = "bubble --game samegame --cases 2,4 --format jsonl --time-limit 300ms";
    let first = run(hunt, &boards).tells(UNPROVEN, &[]);
    let resumed = run("bubble --format jsonl --time-limit 1ms", &first).tells(UNPROVEN, &[]);
    run("replay", &resumed).clean();
    let resumed = records_in(&resumed);
    assert_eq!(resumed.len(), 2);
    for (before, after) in records_in(&first).iter().zip(resumed) {
        assert!(after["score"].as_i64() >= before["score"].as_i64());
        for key in ["case", "board", "order", "scoring", "slide"] {
            assert_eq!(after[key], before[key]);
        }
    }
}

#[test]
fn a_claimed_proof_is_not_trusted() {
    let record = r#"{"game":"bubble","board":["010","010"],"order":"free","score":6,"proven":true,
        "moves":[{"row":1,"column":1},{"row":1,"column":2},{"row":1,"column":3}]}"#;
    assert_eq!(run("bubble", record).clean(), "Case 1: 14\n");
}

#[test]
fn each_record_keeps_its_own_rules() {
    let records =
        [r#""order":"rgbyp""#, r#""order":"free""#, r#""order":"free","scoring":"samegame""#].map(
            |rules| format!(r#"{{"game":"bubble","board":["010","010"],{rules},"moves":[]}}"#),
        );
    let expected = "Case 1: 6\nCase 2: 14\nCase 3: 1004\n";
    assert_eq!(run("bubble", records.join("\n")).clean(), expected);
    assert_eq!(run("bubble", format!("[{}]", records.join(",\n"))).clean(), expected);
}

#[test]
fn a_wrong_record_is_named_and_earlier_answers_stand() {
    let good = r#"{"game":"bubble","board":["00"],"moves":[]}"#;
    let illegal = r#"{"game":"bubble","board":["001"],"moves":[{"row":1,"column":3}]}"#;
    let hand = r#"{"game":"rtetris","hand":"IO","moves":[]}"#;
    let words =
        ["record 2: move 1", "only its legal moves", "<stdin>:3:1: record 3", "dropsolve rtetris"];
    let answers = run("bubble", [good, illegal, hand].join("\n")).tells(2, &words);
    assert_eq!(answers, "Case 1: 2\nCase 2: 2\n");
}

#[test]
fn records_are_read_as_windows_saves_them() {
    let text = "\u{feff}\r\n{\"game\":\"bubble\",\"board\":[\"00\"],\"moves\":[]}\r\n";
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        assert_eq!(run("bubble", bytes).clean(), "Case 1: 2\n");
    }
}

#[test]
fn hands_are_solved_in_their_own_pits_and_from_their_own_starts() {
    let sandbox = Sandbox::new();
    sandbox.run("generate --pit 4x4", "").clean();
    let record = |options| sandbox.run(&format!("rtetris --format jsonl {options}"), "").clean();
    let options = ["samples/rtetris.in", "--hand TOI --start 0,0,1,1,2,2", "--hand IOOL --pit 4x4"];
    let records = options.map(record).concat();
    assert_eq!(sandbox.run("rtetris --format jsonl", &records).clean(), records);
    sandbox.run("rtetris --pit 6x7", &records).tells(2, &["record 3", "its pit is 4x4"]);
}

#[test]
fn the_best_move_is_among_the_hints_under_the_same_name() {
    let boards = run("deal bubble --rows 6 --columns 7 --colours 3 --count 40", "").clean();
    for options in ["--method saturate", "--method search", "--slide left", "--game samegame"] {
        let text = run(&format!("bubble --hints --format jsonl {options}"), &boards).clean();
        for record in records_in(&text) {
            let cell = |of: &Value| (of["row"].clone(), of["column"].clone());
            let mut hints = record["hints"].as_array().unwrap().iter();
            let hint = hints.find(|hint| cell(hint) == cell(&record["moves"][0])).unwrap();
            assert_eq!(hint["score"], record["score"]);
        }
    }
}
