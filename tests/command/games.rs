//! `--game`, and the files that players have.

use std::fs;

use crate::sandbox::{Sandbox, run};

fn table(path: &str) -> Vec<Vec<String>> {
    fs::read_to_string(path)
        .unwrap()
        .lines()
        .map(|row| row.split('\t').map(str::to_owned).collect())
        .collect()
}

fn scores(answers: &str) -> Vec<&str> {
    answers.lines().map(|line| line.split(' ').nth(2).unwrap()).collect()
}

#[test]
fn every_game_gets_its_known_answers_and_replays() {
    let sandbox = Sandbox::new();
    for file in ["small", "wide"] {
        let rows = table(&format!("tests/cases/games/{file}.tsv"));
        for (column, game) in rows[0].iter().enumerate().skip(1) {
            // Those answers are the best scores, whether or not they clear the board.
            let game = game.replace("tatham", "clear --scoring tatham");
            let solve =
                format!("bubble tests/cases/games/{file}.in --game {game} --time-limit none -q");
            let expected: Vec<_> = rows[1..].iter().map(|row| &row[column][..]).collect();
            for method in ["auto", "saturate"] {
                assert_eq!(
                    scores(&sandbox.run(&format!("{solve} --method {method}"), "").clean()),
                    expected,
                    "{file} {game}"
                );
            }
            let records = sandbox.run(&format!("{solve} --format jsonl"), "").clean();
            assert_eq!(
                sandbox.run("replay", records).clean().matches("as claimed").count(),
                expected.len()
            );
        }
    }
}

#[test]
fn saved_files_read_as_expected() {
    for row in &table("tests/cases/saved/expected.tsv")[1..] {
        let run = run(&format!("bubble tests/cases/saved/{} {}", row[0], row[1]), "");
        match &row[2][..] {
            "refused" => assert_eq!(run.tells(2, &[]), ""),
            expected => assert_eq!(scores(&run.tells(0, &[])).join(" "), expected, "{row:?}"),
        }
        let bare = self::run(&format!("bubble tests/cases/saved/{}", row[0]), "");
        assert!(bare.code == Some(2) && !bare.err.contains("title"), "{bare:?}");
    }
}

#[test]
fn a_game_id_has_its_own_scoring_and_colours_only_in_its_own_game() {
    let ids = "3x1c5s1:5,5,5\n3x1c3s2:1,1,1\n";
    let moves = run("bubble --game tatham --moves", ids).clean();
    assert!(
        moves.contains("Case 1: 4\n")
            && moves.contains("3 magenta")
            && moves.contains("Case 2: 1\n")
            && moves.contains("3 blue")
    );
    let records = run("bubble --game tatham --format jsonl", ids).clean();
    assert!(
        records.contains(r#""scoring":"tatham1""#)
            && run("replay --moves", records).clean().contains("magenta")
    );
    assert_eq!(run("bubble --game contest", ids).clean(), "Case 1: 6\nCase 2: 6\n");
}

#[test]
fn options_override_a_game() {
    let record =
        run("bubble --game popstar --order pybgr --slide right --format jsonl", "1 2 0 0").clean();
    assert!(record.contains(r#""order":"pybgr","scoring":"popstar","slide":"right","score":2020"#));
    run("bubble --grid --game contest", "515\n").tells(2, &["--colours 12345"]);
    assert_eq!(run("bubble -q --grid --game breaker --empty 0", "0011\n").clean(), "Case 1: 2\n");
}

#[test]
fn clear_says_whether_the_board_can_be_cleared() {
    let answers = run("bubble --game clear --grids", "abba\n\nabab\n").clean();
    assert_eq!(
        answers,
        "Case 1: 4 (can be cleared: yes)\nCase 2: 0 (can be cleared: no, proven)\n"
    );
    let dealt = run("deal bubble --count 1 --columns 32", "").clean();
    assert!(
        run("bubble --game clear --time-limit 0s", dealt)
            .tells(3, &[])
            .ends_with("not proven) (can be cleared: unknown)\n")
    );
}

#[test]
fn own_symbols_are_shown_and_stay_text() {
    let sandbox = Sandbox::new();
    let shown = sandbox
        .run(
            "bubble -q --game breaker --grid --moves --show --svg @/svg --threads 1",
            "<<\\\n&🟥🟥\n",
        )
        .clean();
    insta::assert_snapshot!(shown);
    let picture = fs::read_to_string(sandbox.path("svg/bubble-1.svg")).unwrap();
    assert!(picture.contains("&lt;") && picture.contains("&amp;") && !picture.contains("\n<\n"));
    let record = r#"{"game":"bubble","board":["00"],"colours":["\u001b[2J",null,null,null,null],"moves":[]}"#;
    sandbox.run("replay --show", record).tells(2, &["`colours`"]);
}

#[test]
fn a_kernel_is_forced_or_refused() {
    run("bubble samples/bubble.in --kernel portable --stats", "").tells(0, &["portable kernel"]);
    let absent = if cfg!(target_arch = "aarch64") { "avx2" } else { "neon" };
    assert_eq!(
        run(&format!("bubble samples/bubble.in --kernel {absent}"), "")
            .tells(2, &["can't run", absent]),
        ""
    );
}

#[test]
fn former_is_solved_by_elimination_and_its_records_replay() {
    let solve = "bubble tests/cases/games/former.in --game former --time-limit none";
    let answers = run(&format!("{solve} --stats"), "").tells(0, &["ended by elimination"]);
    assert_eq!(answers, include_str!("../cases/games/former.out"));
    let records = run(&format!("{solve} --format jsonl"), "").clean();
    assert_eq!(run("replay", &records).clean().matches("legal").count(), 20);
}

#[test]
fn every_set_of_rules_gets_its_known_answers_and_replays() {
    let sandbox = Sandbox::new();
    let rows = table("tests/cases/games/rules.tsv");
    for (column, options) in rows[0].iter().enumerate().skip(1) {
        let solve = format!("bubble tests/cases/games/rules.in {options} --time-limit none");
        let expected: Vec<_> = rows[1..].iter().map(|row| &row[column][..]).collect();
        assert_eq!(scores(&sandbox.run(&solve, "").clean()), expected, "{options}");
        let records = sandbox.run(&format!("{solve} --format jsonl"), "").clean();
        let replayed = sandbox.run("replay", &records).clean();
        assert_eq!(replayed.matches("as claimed").count(), expected.len());
        assert_eq!(scores(&sandbox.run("bubble", &records).clean()), expected, "{options}");
    }
}

#[test]
fn a_record_has_the_first_version_that_can_say_it() {
    let version = |options: &str, board: &str| {
        let record =
            run(&format!("bubble -q --grid --format jsonl --game {options}"), board).clean();
        record[11..12].to_owned()
    };
    assert_eq!(version("klickety", "1155"), "1");
    assert_eq!(version("breaker --points (n-2)^2 --bonus 1000", "00"), "1");
    assert_eq!(version("breaker --colours abcdefg", "aabb"), "1");
    assert_eq!(version("breaker", "012345"), "2");
    assert_eq!(version("breaker", &"0\n".repeat(17)), "2");
    for options in
        ["schadd", "former", "clear --slide none", "clear --bonus 1", "clear --must-clear"]
    {
        assert_eq!(version(options, "00"), "2", "{options}");
    }
}

#[test]
fn schadd_charges_nothing_for_a_last_bubble() {
    assert_eq!(run("bubble --game samegame", "1 5 0 1 0 2 0").clean(), "Case 1: -3\n");
    assert_eq!(run("bubble --game schadd", "1 5 0 1 0 2 0").clean(), "Case 1: -1\n");
}

#[test]
fn a_bgf_file_brings_its_smallest_group_unless_one_is_given() {
    let file = b"BGF2\x05\x01\x03\x01\x01\x07\x07\x07";
    assert_eq!(scores(&run("bubble --game clear", file).clean()), ["3"]);
    assert_eq!(scores(&run("bubble --game clear --smallest-group 2", file).clean()), ["5"]);
}

#[test]
fn rules_that_cannot_be_played_are_refused() {
    let board = "1 10 0 0 0 0 0 0 0 0 0 0";
    run("bubble --game collapse", board).tells(2, &["klickety", "--smallest-group"]);
    run("bubble --game clear --points n^9", board).tells(2, &["case 1", "could overflow"]);
    run("bubble --game clear --points n^10", board).tells(2, &["overflow"]);
    run("bubble --game clear --smallest-group 0", board).tells(2, &["--smallest-group"]);
    run("bubble --game former --bonus 3", board).tells(2, &["counts moves"]);
    run("bubble --colours abcdef", board).tells(2, &["fixed order"]);
    run("bubble --game clear --grid", "abcdefghijk").tells(2, &["ten colours"]);
}

#[test]
fn a_goal_that_is_not_reached_in_time_claims_nothing() {
    let dealt = run("deal bubble --count 1 --columns 32", "").clean();
    let answer = run("bubble --game clear --fewest-moves --time-limit 0s", dealt).tells(3, &[]);
    assert_eq!(answer, "Case 1: not cleared (best found, not proven)\n");
}
