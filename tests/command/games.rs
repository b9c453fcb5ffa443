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
            let game = game.replace("tatham1", "tatham --scoring tatham1");
            let solve =
                format!("bubble tests/cases/games/{file}.in --game {game} --time-limit none");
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
    assert_eq!(run("bubble", ids).tells(0, &["--game tatham"]), "Case 1: 6\nCase 2: 6\n");
}

#[test]
fn options_override_a_game() {
    let record =
        run("bubble --game popstar --order pybgr --slide right --format jsonl", "1 2 0 0").clean();
    assert!(record.contains(r#""order":"pybgr","scoring":"popstar","slide":"right","score":2020"#));
    run("bubble --grid", "515\n").tells(2, &["--colours 12345"]);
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
