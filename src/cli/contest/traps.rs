//! Small cases for the known mistakes, so that catching those never depends on a seed.

use dropsolve::{
    bubble::game::Game,
    rtetris::{Hand, Kind},
};

use super::{dealt::Dealt, games::in_contest};

/// For the contest's pit, and chosen for how few profiles they keep alive. A won hand follows a lost
/// one, to catch a pit that is not emptied.
const HANDS: [(Kind, &str); 6] = [
    (Kind::Ceiling, "TJLOOLSTTTSL"),
    (Kind::Short, "TOLOSSZSZ"),
    (Kind::Overhang, "LSSZOZLOIJ"),
    (Kind::LateLoss, "OOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOOS"),
    (Kind::Narrow, "OLJOIJIZSOZZOSSSOSZZOS"),
    (Kind::Narrow, "LSJZJJLLLISOZSOOZSSSSSSOOO"),
];

/// Each is narrower than the one before, to catch columns that are not cleared.
const BOARDS: [(&str, &str); 4] = [
    ("closing-columns", "3113311 0203021 2333132"),
    ("not-greedy", "011311 103110 102131 033230"),
    ("top-group-first", "01121 12220 21201 20020 10022"),
    ("colour-order", "2013 0321 3013 2122 3300"),
];

pub fn hands() -> Vec<Dealt<Hand>> {
    let dealt = |(kind, pieces): (Kind, &str)| pieces.parse().map(Dealt::of_kind(kind.name()));
    HANDS.into_iter().flat_map(dealt).collect()
}

pub fn boards() -> Vec<Dealt<Game>> {
    let dealt = |(kind, rows): (_, &str)| in_contest(rows.parse().ok()?).map(Dealt::of_kind(kind));
    BOARDS.into_iter().filter_map(dealt).collect()
}
