//! What records hold, and what checking them finds.

use dropsolve::{
    bubble::{
        game::{Game, IllegalMove, Outcome, Place, Rules, Variant},
        solver::Solver,
    },
    record::{Asked, BadRecord, Fault, MoveFault, Played, Reader, Record, Verdict},
};

use crate::saved_forms::Trickle;

fn record(fields: &str) -> Record {
    let text = format!(r#"{{"game":"bubble","board":["001"],{fields}}}"#);
    Reader::new(text.as_bytes()).next().unwrap().unwrap()
}

#[test]
fn verdicts_and_faults_are_types() {
    let verdict = |fields: &str| record(fields).check().unwrap().verdict;
    let pair = r#""moves":[{"row":1,"column":1}]"#;
    assert_eq!(verdict(r#""score":2,"moves":[]"#), Err(Fault::MissingMove { number: 1 }));
    let too_small = MoveFault::IllegalBreak(IllegalMove::SmallGroup { size: 2, smallest: 3 });
    assert_eq!(
        verdict(&format!(r#""smallest_group":3,{pair}"#)),
        Err(Fault::Break { number: 1, row: 1, column: 1, fault: too_small })
    );
    let must_clear = format!(r#""goal":"must-clear",{pair}"#);
    assert_eq!(verdict(&must_clear), Ok(Verdict::Finished(Outcome::Uncleared)));
    let claimed = verdict(&format!(r#""score":2,{must_clear}"#));
    assert!(matches!(claimed, Err(Fault::Claim(mismatch)) if mismatch.field == "cleared"));
}

#[test]
fn a_game_supplies_the_rules_that_a_record_leaves_open_and_may_not_contradict_it() {
    let rules_under = |name, fields: &str| {
        let asked = Asked { variant: Variant::of_game(name).unwrap(), ..Asked::default() };
        match record(&format!(r#"{fields}"moves":[]"#)).check_with(&asked).map(|it| it.played) {
            Ok(Played::Bubble { game, .. }) => Ok(*game.rules()),
            Err(BadRecord::Contradiction { rule, .. }) => Err(rule),
            other => panic!("{other:?}"),
        }
    };
    for &(name, rules) in Rules::GAMES {
        assert_eq!(rules_under(name, ""), Ok(rules));
    }
    assert_eq!(rules_under("samegame", r#""order":"rgbyp","#), Err("order"));
    assert_eq!(rules_under("samegame", r#""bonus":5,"#), Err("scoring"));
    assert_eq!(rules_under("former", r#""slide":"left","#), Err("slide"));
    assert!(rules_under("tatham", r#""scoring":"tatham1","#).is_ok());
    let written = r#""version":1,"order":"free","scoring":"tatham","slide":"left","#;
    assert_eq!(rules_under("tatham", written), Err("goal"));
}

#[test]
fn the_record_of_a_part_played_game_counts_hints_and_result_from_its_own_board() {
    for (name, key) in [("breaker", "score"), ("former", "move_count")] {
        let rules = Rules::of_game(name).unwrap();
        let mut game = Game::new("BRGR BRGR".parse().unwrap(), rules).unwrap();
        game.play(Place::new(1, 1)).unwrap();
        let (solution, hints) = Solver::new().unwrap().solve_with_hints(&game);
        let record = Record::of_solved_game(1, &game, &solution).with_game_hints(&game, &hints);
        let json = serde_json::to_value(&record).unwrap();
        assert!(json[key].is_i64() && json["hints"][0][key] == json[key], "{json}");
        assert!(record.check().unwrap().verdict.is_ok());
    }
}

#[test]
fn an_array_of_records_reads_as_its_records() {
    let one = serde_json::to_string(&record(r#""moves":[]"#)).unwrap();
    let count =
        |text: String| Reader::new(Trickle(text.as_bytes())).try_fold(0, |n, it| it.map(|_| n + 1));
    assert_eq!(count(format!("[\n {one},\n {one}\n]\n")).unwrap(), 2);
    assert!(count(format!("[{one},")).unwrap_err().to_string().contains("`]`"));
}

#[cfg(feature = "picture")]
#[test]
fn records_are_told_from_text_in_any_encoding() {
    use dropsolve::content::Content;
    let content = |head: &[u8]| Content::is_settled(head).then(|| Content::of(head));
    for head in [&b" \n"[..], b"\xff\xfe \0\n", b"[\n {\n", b"\x89PN"] {
        assert_eq!(content(head), None);
    }
    for head in [&b"\xff\xfe{\0\n\0"[..], b"\xef\xbb\xbf{\n", b"[\n {\"game"] {
        assert_eq!(content(head), Some(Content::Records));
    }
    for head in [&b"1"[..], b"[[1]]\n", b"[{1, 2}]\n"] {
        assert_eq!(content(head), Some(Content::Text));
    }
}
