//! `review`, and the records that it and `replay` give back.

use serde_json::{Value, json};

use crate::sandbox::run;

const HASTY: &str = r#"{"game":"bubble","order":"free","board":["010","010"],"moves":[{"row":1,"column":1},{"row":1,"column":3},{"row":1,"column":3}]}"#;
const LOST: &str =
    r#"{"game":"rtetris","hand":"IS","start":[0,1,1,1,1,1],"moves":[{"rotation":1,"column":1}]}"#;

#[test]
fn each_mistake_is_told_with_a_better_move_and_marked() {
    let text = run("review --show", HASTY).clean();
    for words in
        ["the play gets 6 points", "8 points short (proven)", "Better: Break 2 green", "COSTS 8"]
    {
        assert!(text.contains(words), "{text}");
    }
    assert!(run("review", LOST).clean().contains("Move 1 costs the win"));
}

#[test]
fn the_record_comes_back_with_its_losses_and_can_be_read_again() {
    let lines = run("review --format jsonl", format!("{HASTY}\n{LOST}")).clean();
    let records: Vec<Value> = lines.lines().map(|it| serde_json::from_str(it).unwrap()).collect();
    let losses: Vec<_> =
        records[0]["moves"].as_array().unwrap().iter().map(|it| it["loss"].clone()).collect();
    assert_eq!(
        (&records[0]["best"], &losses[..]),
        (&json!(14), &[json!(8), json!(0), json!(0)][..])
    );
    assert_eq!(records[0]["moves"][0]["proven"], true);
    assert_eq!(records[1]["moves"][0]["loss"], "win");
    assert_eq!(run("review --format jsonl", &lines).clean(), lines);
}

#[test]
fn a_wrong_record_has_a_fault_and_no_review() {
    let wrong = HASTY.replace(r#""moves""#, r#""score":7,"moves""#);
    assert_eq!(run("review", &wrong).tells(4, &["`score` is 6"]), "");
    let record = run("replay --format jsonl", &wrong).tells(4, &["`score` is 6"]);
    assert!(record.contains(r#""fault":"`score` is 6"#), "{record}");
    assert!(run("replay --format jsonl", HASTY).clean().contains(r#""score":6"#));
}

#[test]
fn what_is_not_proven_says_so() {
    let board = run("deal bubble --count 1 --rows 32 --columns 32 --colours 10", "").clean();
    let play = run("bubble --game samegame --time-limit 20ms --format jsonl", board).tells(3, &[]);
    assert!(run("review --time-limit 200ms", play).tells(3, &[]).contains("(not proven)"));
}
