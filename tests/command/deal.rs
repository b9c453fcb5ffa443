//! `deal`

use crate::sandbox::{Sandbox, run};

/// A seed must deal the same cases in every release: never update these snapshots.
#[test]
fn a_seed_always_deals_the_same_cases() {
    insta::assert_snapshot!(
        "hands",
        run("deal rtetris --count 3 --seed 7 --length 1-20", "").clean()
    );
    insta::assert_snapshot!(
        "boards",
        run("deal bubble --count 2 --seed 7 --rows 3 --columns 9", "").clean()
    );
}

#[test]
fn seeds_differ_and_limits_hold() {
    let deal = |seed| run(&format!("deal bubble --seed {seed} --colours 2"), "").clean();
    assert_ne!(deal(1), deal(2));
    assert!(!deal(1).contains(['2', '3', '4']));
    assert_eq!(run("bubble --strict --format input", deal(1)).clean(), deal(1));
}

#[test]
fn all_lists_every_hand_shortest_first() {
    assert!(
        run("deal rtetris --all --length 1-4", "").clean()
            == include_str!("../cases/rtetris/short.in")
    );
    assert_eq!(run("deal rtetris --all --count 2", "").clean(), "1 6 7\n1\n1 6 7\n2\n0 0 0\n");
}

#[test]
fn a_kind_deals_the_same_hands_in_any_order_of_digits() {
    let sandbox = Sandbox::new();
    let deal = |options: &str| {
        sandbox
            .run(&format!("deal rtetris --kind tough --count 6 --length 60 {options}"), "")
            .clean()
    };
    insta::assert_snapshot!("tough", deal(""));
    assert_eq!(
        sandbox.run("rtetris --pieces ZTSOLJI", deal("--pieces ZTSOLJI")).clean(),
        sandbox.run("rtetris", deal("")).clean()
    );
}

#[test]
fn boards_take_every_size_in_their_ranges() {
    let dealt = run("deal bubble --count 200 --rows 2-3 --columns 5-6 --colours 1-2", "").clean();
    let mut headers: Vec<_> = dealt.lines().filter(|line| line.len() == 3).collect();
    headers.sort();
    headers.dedup();
    assert_eq!(headers, ["0 0", "2 5", "2 6", "3 5", "3 6"]);
}

#[test]
fn a_list_deals_its_kinds_in_turn() {
    let hands = run("deal rtetris --kind short,ceiling,overhang --length 14 --count 6", "").clean();
    let answers = run("rtetris", hands).clean();
    let losses: Vec<_> = answers.lines().map(|line| line.contains("cannot")).collect();
    assert_eq!(losses, [false, true, false, false, true, false]);
    run("deal rtetris --kind short,tall", "").tells(2, &["tall", "late-loss"]);
}
