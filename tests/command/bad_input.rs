//! How the command reports bad input. The library's tests cover what counts as bad.

use crate::sandbox::{RTETRIS_ANSWER, Sandbox, run};

#[test]
fn an_error_shows_the_place_and_keeps_earlier_answers() {
    let failed = run("bubble samples/bubble.in -", "1 2\n0 0\n2 2\n1 5\n");
    let expected = "\
error: <stdin>:4:3: case 4: expected a colour from 0 to 4, found `5`
  |
4 | 1 5
  |   ^
";
    assert_eq!(failed.err, expected);
    assert_eq!(failed.tells(2, &[]), "Case 1: 10\nCase 2: 0\nCase 3: 2\n");
}

#[test]
fn answers_survive_an_error_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    sandbox.write("hands.in", "1 6 7\n5\n".repeat(20_000) + "1 6 7\n9\n");
    for threads in [1, 3] {
        let failed = sandbox.run(&format!("rtetris @/hands.in --threads {threads}"), "");
        let answers = failed.tells(2, &["hands.in:40002:1: case 20001:"]);
        assert!(answers == "Game cannot be won\n".repeat(20_000));
    }
}

#[test]
fn the_other_games_file_is_recognised() {
    run("rtetris samples/bubble.in", "").tells(2, &["use `dropsolve bubble`"]);
    run("rtetris samples/grid.txt", "").tells(2, &["use `dropsolve bubble --grid`"]);
    run("rtetris", "JOSLI\n").tells(2, &["1 | JOSLI", "--hand"]);
    run("bubble samples/rtetris.in", "").tells(2, &["use `dropsolve rtetris`"]);
}

#[test]
fn a_remedy_is_given_as_a_flag() {
    assert_eq!(run("bubble", "1 2 0 0\n3 4 1 1\n2 1 0 4\n").tells(2, &["pass --grid"]), "");
    run("bubble --grid --game contest", "2 3\n0 1 2\n0 1 2\n").tells(2, &["leave out --grid"]);
    run("bubble", "1 2\n1 .\n").tells(2, &["pass --slide left"]);
    run("rtetris", "1 7 6\n1\n").tells(2, &["swapped", "pass --pit 7x6"]);
}

#[test]
fn a_file_that_cannot_be_read_gives_exit_1() {
    let failed = run("rtetris samples/rtetris.in no-such-file", "");
    assert_eq!(failed.tells(1, &["cannot read no-such-file"]), RTETRIS_ANSWER);
    run("bubble samples", "").tells(1, &["cannot read samples"]);
}

#[test]
fn quiet_hides_notes_but_not_warnings() {
    let input = "Boards\n1 2\n0 0\n0 0\nmore\n";
    run("bubble", input).tells(0, &["note:", "title", "warning:"]);
    let quiet = run("bubble --quiet", input);
    assert!(!quiet.err.contains("note:"));
    assert_eq!(quiet.tells(0, &["warning:", "after the closing zeros"]), "Case 1: 2\n");
}

#[test]
fn echoed_input_is_short_and_escaped() {
    let failed = run("rtetris", format!("2 6 7\n1 \x1b[31m{}", "x".repeat(5000)));
    assert!(!failed.err.contains('\x1b') && failed.err.len() < 600, "{}", failed.err);
    failed.tells(2, &[r"\u{1b}"]);
}
