//! `deal --package`. What needs a C++ compiler or LaTeX is in `.ci/check-problems`.

use std::{collections::HashSet, fs};

use crate::sandbox::Sandbox;

/// A package in the folder `p` of a new sandbox.
fn deal(arguments: &str, notes: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("deal {arguments} --package @/p"), "").tells(0, notes);
    sandbox
}

fn read(sandbox: &Sandbox, name: &str) -> String {
    fs::read_to_string(sandbox.path(&format!("p/{name}"))).unwrap()
}

/// Each test's name, as `secret/002`.
fn tests(sandbox: &Sandbox) -> Vec<String> {
    let in_group = |group: &str| -> Vec<String> {
        let files = sandbox.list(&format!("p/data/{group}"));
        let stems = files.iter().filter_map(|file| file.strip_suffix(".in"));
        stems.map(|stem| format!("{group}/{stem}")).collect()
    };
    [in_group("sample"), in_group("secret")].concat()
}

#[test]
fn every_input_is_strict_and_has_its_answers_and_kinds() {
    for (game, options) in
        [("rtetris", "--kind short --length 9"), ("bubble", "--rows 3 --columns 6")]
    {
        let sandbox = deal(&format!("{game} {options} --count 3"), &[]);
        let names = tests(&sandbox);
        assert_eq!(
            names,
            ["sample/000", "sample/001", "secret/000", "secret/002", "secret/003", "secret/many-1"]
        );
        for name in names {
            let answer = read(&sandbox, &format!("data/{name}.ans"));
            let kinds = read(&sandbox, &format!("data/{name}.desc"));
            let solved = sandbox.run(&format!("{game} --strict @/p/data/{name}.in"), "").clean();
            assert_eq!(solved, answer);
            assert_eq!(kinds.lines().count(), answer.lines().count());
        }
        assert_eq!(read(&sandbox, "data/secret/many-1.ans").lines().count(), 12);
        let published = fs::read_to_string(format!("samples/{game}.in")).unwrap();
        assert_eq!(read(&sandbox, "data/sample/000.in"), published);
        assert!(sandbox.list("p/submissions/wrong_answer").len() >= 5);

        let third = read(&sandbox, "data/secret/003.in");
        let printed = sandbox.run(&format!("deal {game} {options} --count 3"), "").clean();
        assert!(printed.ends_with(&third));
        sandbox.run(&format!("deal {game} --package @/p"), "").tells(1, &["is not empty"]);
    }
}

#[test]
fn a_tough_hand_is_recorded_as_its_own_kind() {
    let sandbox = deal("rtetris --kind tough --length 12 --count 3", &[]);
    let kinds = ["sample/001", "secret/002", "secret/003"];
    let kinds = kinds.map(|name| read(&sandbox, &format!("data/{name}.desc")));
    assert_eq!(kinds, ["random\n", "late-loss\n", "short\n"]);
}

#[test]
fn no_input_comes_twice() {
    let sandbox = deal("rtetris --length 1 --count 40", &["left out 33 "]);
    let input = |name: &String| read(&sandbox, &format!("data/{name}.in"));
    let names = tests(&sandbox);
    assert_eq!(names.len(), 7 + 2);
    assert_eq!(names.iter().map(input).collect::<HashSet<_>>().len(), names.len());
}

#[test]
fn the_order_of_pieces_reaches_the_statement_the_solution_and_the_sample() {
    let sandbox = deal("rtetris --count 0 --pieces OSZIJLT", &[]);
    let statement = read(&sandbox, "problem_statement/problem.en.tex");
    assert!(statement.contains("1 (O)      2 (S)      3 (Z)      4 (I)"));
    assert!(statement.contains("\n[][]         [][]     [][]  "));
    assert!(statement.contains("\n[][]       [][]         [][]     [][][][]  "));
    assert!(read(&sandbox, "submissions/accepted/solution.cpp").contains(r#""OSZIJLT""#));
    // In this order the published digits are a lost hand.
    assert!(read(&sandbox, "data/sample/000.in").contains("\n5 1 2 6 4 4 "));
    assert!(read(&sandbox, "data/sample/000.ans").contains(" 9 lines"));
}

#[test]
fn what_cannot_be_packaged_is_refused_with_nothing_written() {
    for (arguments, words) in [
        ("rtetris --length 1-201", "--length allows 201"),
        ("rtetris --pit 6x8", "only a 6x7 pit"),
        ("rtetris --kind random,ceiling --length 1", "no `ceiling` hand"),
        ("bubble --columns 12", "up to 11 columns"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&format!("deal {arguments} --package @/p"), "").tells(2, &[words]);
        assert!(!sandbox.path("p").exists());
    }
}

#[test]
fn a_board_that_is_too_much_work_or_not_proven_is_left_out() {
    let heavy = deal("bubble --count 1", &["left out 1 of the boards, as too much work"]);
    assert!(!heavy.path("p/data/secret/001.in").exists());

    let hurried = Sandbox::new();
    hurried
        .run("deal bubble --count 1 --colours 3 --time-limit 0s --package @/p", "")
        .tells(3, &["left out board 1"]);
    assert!(!hurried.path("p/data/secret/001.in").exists());
    assert_eq!(read(&hurried, "data/sample/000.ans"), "Case 1: 10\nCase 2: 0\n");
}

#[test]
fn a_setters_own_files_stay() {
    let sandbox = deal("rtetris --count 0", &[]);
    sandbox.write("p/problem.yaml", "name: Mine\n");
    let statements = sandbox.path("p/problem_statement");
    fs::rename(statements.join("problem.en.tex"), statements.join("problem.tex")).unwrap();
    fs::remove_dir_all(sandbox.path("p/data")).unwrap();
    let again = sandbox.run("deal rtetris --count 0 --package @/p", "");
    assert_eq!(again.err.matches("warning").count(), 1);
    again.tells(0, &["kept ", "problem.yaml"]);
    assert_eq!(read(&sandbox, "problem.yaml"), "name: Mine\n");
    assert_eq!(sandbox.list("p/problem_statement"), ["problem.tex"]);
}
