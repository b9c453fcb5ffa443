//! `check`

use crate::sandbox::{BINARY, Run, Sandbox, run_command};

/// Checks a shell script, in which `$0` is the right solution.
fn check(arguments: &str, script: &str) -> Run {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("check {arguments} -- sh -c"));
    command.args([script, BINARY]);
    run_command(command, "")
}

#[test]
fn a_right_solution_passes_whatever_its_line_ends() {
    for game in ["rtetris", "bubble"] {
        let run = check(
            &format!("{game} --count 30"),
            &format!(r#""$0" {game} | awk '{{ printf "%s \r\n", $0 }}'; echo"#),
        );
        assert_eq!(run.tells(0, &["passed all 30"]), "");
    }
}

#[test]
fn a_wrong_answer_is_shrunk_and_explained() {
    let run = check("rtetris tests/cases/rtetris/long.in", r#""$0" rtetris --pieces IJLSOTZ"#);
    let case = run.tells(4, &["wrong answer", "expected: Game", "got:      Game", "the best play"]);
    assert!(["1 6 7\n4\n0 0 0\n", "1 6 7\n5\n0 0 0\n"].contains(&&case[..]), "{case}");
    let board = check("bubble", r#""$0" bubble --order free"#).tells(4, &["Break"]);
    assert!(board.split_whitespace().count() <= 4 + 12, "{board}");
}

#[test]
fn each_other_fault_is_named() {
    for (script, words) in [
        ("true", "missing output"),
        (r#""$0" rtetris; echo more"#, "extra output"),
        (r#"printf '\033[2Joops' >&2; exit 3"#, r"\u{1b}[2Joops"),
        ("kill -SEGV $$", "crash"),
        ("yes", "too much output"),
    ] {
        assert_eq!(check("rtetris --count 8", script).tells(4, &[words]), "1 6 7\n1\n0 0 0\n");
    }
    check("rtetris --count 8 --time-limit 100ms", "sleep 1000").tells(4, &["time-out"]);
}

#[test]
fn a_program_that_stops_after_one_case_gets_two() {
    let file = check("rtetris --count 20", r#""$0" rtetris --cases 1"#)
        .tells(4, &["missing output, on case 2 of the 2"]);
    assert_eq!(file.lines().count(), 5);
}

#[test]
fn the_command_goes_through_no_shell() {
    Sandbox::new().run("check bubble --count 1 -- true;true", "").tells(1, &["cannot run"]);
}

#[test]
fn a_missing_temporary_folder_is_not_blamed_on_the_program() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("check bubble --count 1 -- true");
    command.env("TMPDIR", sandbox.path("missing"));
    run_command(command, "").tells(1, &["temporary file", "missing", "set TMPDIR"]);
}

#[test]
fn every_kind_of_hand_comes_early_and_is_reported() {
    check("rtetris --count 60", r#""$0" rtetris"#).tells(
        0,
        &[" ceiling, up to", " short, up", " overhang, up", " late-loss, up", " narrow, up"],
    );
}

#[test]
fn a_program_that_is_wrong_only_on_large_boards_is_found() {
    let script =
        r#"in=$(cat); echo "$in" | grep -q '^16 11$' && echo 0 || echo "$in" | "$0" bubble"#;
    let board = check("bubble --count 12", script).tells(4, &["wrong answer"]);
    assert!(board.starts_with("16 11\n"), "{board}");
}
