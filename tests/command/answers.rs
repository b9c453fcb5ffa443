//! What `rtetris` and `bubble` print for good input.

use std::fs;

use crate::sandbox::{RTETRIS_ANSWER, Sandbox, run};

fn check_cases(game: &str, names: &[&str], options: &[&str]) {
    let sandbox = Sandbox::new();
    for name in names {
        let expected = fs::read_to_string(format!("tests/cases/{game}/{name}.out")).unwrap();
        for options in options {
            let answers =
                sandbox.run(&format!("{game} tests/cases/{game}/{name}.in {options}"), "");
            assert!(answers.clean() == expected, "{name} {options}");
        }
    }
}

#[test]
fn rtetris_cases_get_their_known_answers() {
    let names = ["short", "repeats", "sticks-out", "long", "mixed", "hostile", "slow"];
    check_cases("rtetris", &names, &["--threads 1", "--threads 3 --strict"]);
    check_cases("rtetris", &names, &["--method sweep"]);
    check_cases("rtetris", &["long-runs"], &["", "--method sweep"]);
}

#[test]
fn bubble_cases_get_their_known_answers() {
    let names = ["small", "top-group-first"];
    check_cases("bubble", &names, &["--threads 1", "--threads 3 --memory 1M --slide left"]);
    check_cases("bubble", &["patterns"], &[""]);
}

#[test]
fn many_batches_keep_their_order() {
    let sandbox = Sandbox::new();
    for (game, size) in [("rtetris", "--length 1-60"), ("bubble", "--rows 5 --columns 5")] {
        let cases = sandbox.run(&format!("deal {game} --count 10000 {size}"), "").clean();
        let [one, four] =
            [1, 4].map(|n| sandbox.run(&format!("{game} --threads {n}"), &cases).clean());
        assert!(one == four && one.lines().count() == 10_000, "{game}");
    }
}

#[test]
fn case_numbers_run_on_across_files_and_survive_selection() {
    let files = "bubble samples/bubble.in - samples/bubble.in";
    assert_eq!(
        run(files, "1 2 0 0").clean(),
        "Case 1: 10\nCase 2: 0\nCase 3: 2\nCase 4: 10\nCase 5: 0\n"
    );
    let selected = run(&format!("{files} --cases 4-,2"), "1 2 0 0").clean();
    assert_eq!(selected, "Case 2: 0\nCase 4: 10\nCase 5: 0\n");
    assert_eq!(run("bubble samples/bubble.in --cases 3", "").tells(0, &["warning", "only 2"]), "");
}

#[test]
fn a_hand_needs_no_file_and_may_start_anywhere() {
    assert_eq!(run("rtetris --hand joslIILSJSZJTT", "").clean(), RTETRIS_ANSWER);
    assert_eq!(run("rtetris --hand S", "").clean(), "Game cannot be won\n");
    let won = "Game can be won with 1 lines removed\n";
    assert_eq!(run("rtetris --hand S --start 0,0,1,1,2,2", "").clean(), won);
    assert_eq!(run("rtetris --pieces OIJLSTZ", "2 6 7\n2 1\n").clean(), won);
}

#[test]
fn the_rules_can_be_changed() {
    // Red first leaves one group of four greens. Green first has two groups of two.
    for (options, score) in [
        ("", 14),
        ("--order grbyp", 6),
        ("--order free --time-limit none --memory 900000T", 14),
        ("--order free --scoring samegame", 1004),
    ] {
        assert_eq!(
            run(&format!("bubble {options}"), "2 3 GRG GRG").clean(),
            format!("Case 1: {score}\n")
        );
    }
    assert_eq!(
        run("bubble --game contest --scoring samegame", "1 5 RGRGR").clean(),
        "Case 1: -1\n"
    );
}

#[test]
fn format_input_prints_clean_cases() {
    assert_eq!(run("rtetris --format input", "2,6,7\r\nIO").clean(), "2 6 7\n1 4\n0 0 0\n");
    assert_eq!(run("bubble --grid -q --format input", ".R\nGB").clean(), "2 2\n. 0\n1 2\n0 0\n");
    let id = "3x2c3s2:3,0,0,1,2,0\n";
    assert_eq!(run("bubble -q --format input", id).clean(), format!("{id}0 0\n"));
}

#[test]
fn records_have_the_documented_form() {
    let rtetris = r#"{"version":1,"game":"rtetris","case":1,"pit":{"width":6,"height":7},"start":[0,0,1,1,1,1],"hand":"O","won":true,"lines":1,"moves":[{"piece":"O","rotation":0,"column":1,"cleared":1}]}"#;
    assert_eq!(
        run("rtetris --hand O --start 0,0,1,1,1,1 --format jsonl", "").clean().trim_end(),
        rtetris
    );
    let lost = run("rtetris --hand S --format jsonl", "").clean();
    assert!(lost.ends_with("\"won\":false,\"lines\":null,\"moves\":[]}\n"));
    let bubble = r#"{"version":1,"game":"bubble","case":1,"board":["00"],"order":"rgbyp","scoring":"breaker","slide":"right","score":2,"proven":true,"moves":[{"row":1,"column":2,"colour":"red","size":2,"points":2}]}"#;
    assert_eq!(run("bubble --format jsonl", "1 2 0 0").clean().trim_end(), bubble);
}

#[test]
fn an_unproven_score_says_so_and_gives_exit_3() {
    let arguments =
        "bubble tests/cases/bubble/explosive.in --cases 2 --time-limit 50ms --memory 2M";
    let answer = run(&format!("{arguments} --stats"), "").tells(3, &["positions", "memo hits"]);
    assert!(answer.starts_with("Case 2: ") && answer.ends_with(" (best found, not proven)\n"));
    let record = run(&format!("{arguments} --format jsonl"), "").tells(3, &[]);
    assert!(record.contains("\"proven\":false"));
    assert!(run("replay", record).clean().contains("legal"));
}

#[test]
fn layers_are_counted_and_listed() {
    let counts = run("rtetris --hand OSI --layers", "").clean();
    assert_eq!(counts, "Game cannot be won\n  1. O: 5 alive\n  2. S: 0 alive\n  3. I: 0 alive\n");
    let listed = run("rtetris --hand O --start 0,0,1,1,1,1 --layers --format jsonl", "").clean();
    let profiles = "[[0,0,1,1,3,3],[0,0,1,3,3,1],[0,0,3,3,1,1],[1,1,0,0,0,0]]";
    assert_eq!(
        listed,
        format!("{{\"case\":1,\"turn\":1,\"piece\":\"O\",\"count\":4,\"profiles\":{profiles}}}\n")
    );
}

#[test]
fn hints_have_the_documented_form_and_replay() {
    let board = run("bubble --game breaker --hints --format jsonl", "1 4 0 1 1 0").clean();
    assert!(
        board.ends_with(
            "\"hints\":[{\"row\":1,\"column\":3,\"size\":2,\"score\":4,\"proven\":true,\"cells\":[[1,2],[1,3]]}]}\n"
        ),
        "{board}"
    );
    let hand = run("rtetris --hand OS --start 0,0,4,4,4,5 --hints --format jsonl", "").clean();
    assert!(
        hand.contains("\"hints\":[{\"rotation\":0,\"column\":1,\"won\":true,\"lines\":2}"),
        "{hand}"
    );
    assert_eq!(run("replay", board + &hand).clean().lines().count(), 2);
    assert!(run("rtetris --hand S --hints", "").clean().contains("no legal first move"));
}
