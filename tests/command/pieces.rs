//! `pieces`

use crate::sandbox::Sandbox;

const HANDS: &str = "tests/cases/rtetris/mixed.in";

#[test]
fn enough_answers_leave_an_order_and_its_mirror_image() {
    let sandbox = Sandbox::new();
    let answers = sandbox.run("rtetris tests/cases/rtetris/short.in --pieces TZOJISL", "").clean();
    let found = sandbox.run("pieces tests/cases/rtetris/short.in -", answers.replace('\n', "\r\n"));
    assert_eq!(found.tells(0, &["mirror images"]), "TSOLIZJ\nTZOJISL\n");
}

#[test]
fn the_suggested_hands_settle_what_the_sample_leaves_open() {
    let sandbox = Sandbox::new();
    let open = sandbox.run("pieces samples/rtetris.in -", "Game can be won with 9 lines removed");
    assert_eq!(open.out.lines().count(), 3260);
    let hands = open.err.split('`').skip(1).step_by(2);
    let cases: String =
        hands.map(|hand| format!("{} 6 7\n{hand}\n", hand.len().div_ceil(2))).collect();
    sandbox.write("more.in", include_str!("../../samples/rtetris.in").replace("0 0 0\n", &cases));
    let answers = sandbox.run("rtetris @/more.in", "").clean();
    assert_eq!(sandbox.run("pieces @/more.in -", answers).tells(0, &[]), "IJLOSTZ\nILJOZTS\n");
}

#[test]
fn a_wrong_answer_is_named_with_the_closest_order() {
    let mut answers: Vec<_> = include_str!("../cases/rtetris/mixed.out").lines().collect();
    answers[41] = "Game can be won with 999 lines removed";
    let run = Sandbox::new().run(&format!("pieces {HANDS} -"), answers.join("\n"));
    assert_eq!(run.tells(4, &["the closest, IJLOSTZ, differs on 1 of 300", "case 42"]), "");
}

#[test]
fn files_that_do_not_match_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("pieces {HANDS} -"), "Game cannot be won").tells(2, &["has 300", "has 1"]);
    sandbox
        .run(&format!("pieces {HANDS} -"), "Game cannot be won\nCase 1: 4")
        .tells(2, &[":2:1: case 2"]);
    sandbox.run("pieces - tests/cases/rtetris/mixed.out", "1 6 7\nI").tells(2, &["in letters"]);
}
