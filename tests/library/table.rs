//! What a table holds, and how it is stored.

use std::collections::{HashMap, VecDeque};

use dropsolve::rtetris::{Game, Piece, Pit, Profile, Solver, Survival, Table};
use rayon::prelude::*;

use crate::plain;

fn resting_profiles(pit: Pit) -> Vec<Profile> {
    let base = pit.height() as u64 + 1;
    let heights =
        |code: u64| (0..pit.width() as u32).map(move |x| (code / base.pow(x) % base) as u8);
    let profile = |code| Profile::new(pit, &heights(code).collect::<Vec<_>>()).ok();
    (0..pit.gap_free_profiles()).filter_map(profile).collect()
}

/// Compares every entry with the plain rules, and counts those that need a row to vanish.
fn compare_with_plain_rules(table: &Table) -> usize {
    let pit = plain::rtetris::Pit::of_height(table.pit().height());
    let compare = |profile: Profile, piece: Piece| {
        let found = table.transitions(profile, piece).unwrap();
        let expected = pit.drops(profile.heights(), piece.letter());
        let found =
            found.iter().map(|t| (t.drop.rotation, t.drop.column, t.drop.cleared, t.to.heights()));
        let drops = expected.iter().map(|d| (d.rotation, d.column, d.cleared, &d.next[..]));
        assert!(found.eq(drops), "{piece} on {profile}");
        expected.iter().filter(|drop| drop.had_overhang).count()
    };
    let for_all_pieces = |profile| Piece::ALL.map(|piece| compare(profile, piece));
    resting_profiles(table.pit()).into_par_iter().flat_map_iter(for_all_pieces).sum()
}

#[test]
fn every_contest_entry_follows_the_plain_rules() {
    assert_eq!(compare_with_plain_rules(&Table::contest()), 160_800);
}

#[test]
fn every_entry_of_other_pits_follows_the_plain_rules() {
    for pit in ["4x1", "4x9", "5x4", "7x2", "10x1"] {
        let table = Table::generate(pit.parse().unwrap());
        compare_with_plain_rules(&table);
        table.verify().unwrap();
    }
}

#[test]
fn counts_are_the_known_ones() {
    let table = Table::contest();
    assert_eq!(Pit::CONTEST.gap_free_profiles(), 262_144);
    assert_eq!(resting_profiles(Pit::CONTEST).len(), 144_495);
    let by_piece = Piece::ALL.map(|piece| table.transition_count(piece));
    assert_eq!(by_piece, [505_074, 158_064, 158_064, 72_645, 66_458, 159_724, 66_458]);
    assert_eq!(table.all_transitions().count(), 1_186_487);
    assert!(table.as_bytes().len() <= 12 << 20);
    assert_eq!(Pit::new(6, 15).unwrap().resting_profiles(), 5_386_591);
    assert_eq!(Pit::new(10, 4).unwrap().resting_profiles(), 8_717_049);
}

#[test]
fn paths_are_those_of_a_plain_breadth_first_search() {
    let table = Table::contest();
    let empty = Profile::empty(Pit::CONTEST);
    let mut distances = HashMap::from([(empty, 0)]);
    let mut waiting = VecDeque::from([empty]);
    while let Some(profile) = waiting.pop_front() {
        let distance = distances[&profile] + 1;
        for transition in
            Piece::ALL.into_iter().flat_map(|piece| table.transitions(profile, piece).unwrap())
        {
            distances.entry(transition.to).or_insert_with(|| {
                waiting.push_back(transition.to);
                distance
            });
        }
    }
    let paths = table.paths();
    assert_eq!((distances.len(), paths.reachable_count()), (72_247, 72_247));
    assert!(
        table.profiles().all(|profile| paths.distance(profile) == distances.get(&profile).copied())
    );
    for (&profile, &distance) in distances.iter().take(2000) {
        let path = paths.path_to(profile).unwrap();
        let mut game = Game::new(empty);
        assert!(path.iter().all(|step| game.play_move(step.drop).is_ok()));
        assert_eq!((game.profile(), path.len()), (profile, distance));
    }
}

#[test]
fn dead_ends_and_chances_are_those_of_the_plain_rules() {
    let table = Table::generate("5x3".parse().unwrap());
    let pit = plain::rtetris::Pit::of_height(3);
    let drops =
        |profile: &Profile| Piece::ALL.map(|piece| pit.drops(profile.heights(), piece.letter()));
    assert!(
        table
            .dead_ends(&Piece::ALL)
            .eq(table.profiles().filter(|profile| drops(profile).iter().all(Vec::is_empty)))
    );
    let mut chances: HashMap<_, _> =
        table.profiles().map(|profile| (profile.heights().to_vec(), 1.0)).collect();
    for _ in 0..Survival::PIECES {
        let best = |drops: Vec<plain::rtetris::Drop>| {
            drops.iter().map(|drop| chances[&drop.next]).fold(0.0, f64::max) / 7.0
        };
        chances = table
            .profiles()
            .map(|profile| (profile.heights().to_vec(), drops(&profile).map(best).iter().sum()))
            .collect();
    }
    let survival = table.survival();
    assert!(table.profiles().all(|profile| {
        (survival.chance(profile).unwrap() - chances[profile.heights()]).abs() < 1e-6
    }));
}

#[test]
fn a_fresh_table_matches_the_manifest_and_the_embedded_one() {
    let table = Table::generate(Pit::CONTEST);
    let counts = Piece::ALL.map(|piece| format!("{piece} = {}", table.transition_count(piece)));
    let manifest = format!(
        "version = {}\npit = \"{}\"\nbytes = {}\nchecksum = \"{:08x}\"\nprofiles = {}\n\n[transitions]\n{}\n",
        Table::FORMAT_VERSION,
        table.pit(),
        table.as_bytes().len(),
        table.checksum(),
        table.pit().resting_profiles(),
        counts.join("\n")
    );
    assert!(MANIFEST.contains(&manifest), "expected:\n{manifest}");
    assert!(table.as_bytes() == Table::contest().as_bytes());
}

const MANIFEST: &str = include_str!("../../tables/manifest.toml");

/// The manifest's line for each pit that has up to this many resting profiles.
fn digests(most_profiles: u64) -> Vec<String> {
    let line = |pit| format!("{pit} = \"{}\"", blake3::hash(Table::generate(pit).as_bytes()));
    all_pits().filter(|pit| pit.resting_profiles() <= most_profiles).map(line).collect()
}

fn all_pits() -> impl Iterator<Item = Pit> {
    (1..=20).flat_map(|width| (1..=20).flat_map(move |height| Pit::new(width, height)))
}

#[test]
fn the_manifest_lists_every_pit_and_has_the_digests_of_the_small_ones() {
    assert!(all_pits().all(|pit| MANIFEST.contains(&format!("\n{pit} = "))));
    assert!(digests(20_000).iter().all(|line| MANIFEST.contains(line)));
}

#[test]
#[ignore = "it generates every table"]
fn the_manifest_has_the_digest_of_every_pit() {
    let lines = digests(u64::MAX).join("\n");
    assert!(MANIFEST.trim_end().ends_with(&lines), "expected:\n{lines}");
}

#[test]
fn the_bytes_do_not_depend_on_the_thread_count() {
    let [one, five] = [1, 5].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| Table::generate(Pit::new(6, 5).unwrap()))
    });
    assert!(one.as_bytes() == five.as_bytes());
}

#[test]
fn a_table_of_each_format_version_opens_whole() {
    let fresh = Table::generate("4x4".parse().unwrap());
    let hand = "JLOIITJL".parse().unwrap();
    for version in 1..=Table::FORMAT_VERSION {
        let table = Table::open(format!("tests/cases/stored/rtetris-4x4-v{version}.bin")).unwrap();
        assert_eq!(table.version(), version);
        table.verify().unwrap();
        compare_with_plain_rules(&table);
        let [stored, fresh] =
            [&table, &fresh].map(|table| Solver::new(table).solution(&hand).unwrap());
        assert_eq!(stored, fresh);
    }
}

#[test]
fn a_size_is_known_beforehand() {
    assert_eq!(Table::estimate_size(Pit::CONTEST), Table::contest().as_bytes().len() as u64);
}

#[test]
fn pits_past_the_limits_are_refused() {
    for pit in ["3x7", "11x1", "6x0", "6x16", "10x5", "7x15", "6", "x", "99999999999999999999x1"] {
        assert!(pit.parse::<Pit>().is_err(), "{pit}");
    }
}
