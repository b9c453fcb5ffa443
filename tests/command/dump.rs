//! `dump`

use crate::sandbox::run;

#[test]
fn the_summary_explains_the_counts() {
    let summary = run("dump", "").clean();
    let (path, rest) = summary.split_once('\n').unwrap();
    assert!(path.ends_with("rtetris-6x7-v2.bin"));
    insta::assert_snapshot!(rest);
}

#[test]
fn one_profile_is_listed_and_drawn() {
    insta::assert_snapshot!(run("dump --profile 0,0,1,1,2,2 --piece s", "").clean());
    assert!(run("dump --profile 0,0,0,0,0,0", "").clean().contains("S has no legal move"));
}

#[test]
fn every_format_lists_the_same_transitions_sorted_by_heights() {
    let dump = |options: &str| run(&format!("dump --pit 4x11 {options}"), "").tells(0, &[]);
    let csv = dump("--format csv");
    let (header, rows) = csv.split_once('\n').unwrap();
    assert_eq!(header, "h1,h2,h3,h4,piece,rotation,column,cleared,next1,next2,next3,next4");
    let heights =
        |row: &str| row.split(',').map_while(|cell| cell.parse().ok()).collect::<Vec<u8>>();
    assert!(rows.lines().map(heights).is_sorted());
    assert_eq!(dump("--all").lines().count(), rows.lines().count());
    assert_eq!(dump("--piece T").lines().count(), rows.matches('T').count());

    let as_row = |line: &str| {
        let object: serde_json::Value = serde_json::from_str(line).unwrap();
        let fields = ["profile", "piece", "rotation", "column", "cleared", "next"];
        fields.map(|field| object[field].to_string()).join(",").replace(['[', ']', '"'], "")
    };
    assert!(dump("--all --format jsonl").lines().map(as_row).eq(rows.lines()));
}

#[test]
fn incoming_and_reachable_select_from_the_full_list_in_its_order() {
    let dump =
        |options: &str| run(&format!("dump --pit 5x3 --format csv {options}"), "").tells(0, &[]);
    let all = dump("");
    let reachable = dump("--reachable");
    let into = |list: &str| {
        list.lines()
            .filter(|row| row.ends_with(",0,1,1,0,2"))
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    assert!(dump("--profile 0,1,1,0,2 --incoming").lines().skip(1).eq(into(&all)));
    assert!(
        dump("--profile 0,1,1,0,2 --incoming --reachable").lines().skip(1).eq(into(&reachable))
    );
    assert!(!into(&reachable).is_empty() && reachable.len() < all.len());
}

#[test]
fn an_unreachable_profile_says_so() {
    assert!(run("dump --profile 1,0,0,0,0,0 --piece O", "").clean().contains("is not reachable"));
}

#[test]
fn dot_has_each_move_within_the_depth() {
    let edges = |options: &str| {
        run(&format!("dump --profile 0,0,0,0,0,0 --piece O --format dot {options}"), "")
            .clean()
            .matches("->")
            .count()
    };
    // After an O in columns 1, 2, 3, 4 or 5, the next has 4, 3, 3, 3 or 4 places.
    assert_eq!([edges("--depth 0"), edges(""), edges("--depth 2")], [0, 5, 5 + 17]);
}

#[test]
fn the_safest_profiles_for_twenty_pieces_have_one_cell_in_a_corner() {
    let csv = run("dump --profiles --horizon 20 --format csv", "").clean();
    let mut lines: Vec<&str> = csv.lines().skip(1).collect();
    lines.sort_by_key(|line| std::cmp::Reverse(line.rsplit(',').next()));
    assert_eq!(lines.len(), 144_495);
    assert!(
        lines[0].starts_with("0,0,0,0,0,1,1,false,,") && lines[0].contains(",0.294"),
        "{}",
        lines[0]
    );
    assert!(lines[1].starts_with("1,0,0,0,0,0,"), "{}", lines[1]);
}
