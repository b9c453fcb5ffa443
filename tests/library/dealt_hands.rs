//! Dealt hands against the wrong solutions that they are meant to catch, written on the plain rules.

use std::collections::HashMap;

use dropsolve::rtetris::{Hand, Kind, Outcome, Solver, Table, deal_kind};

use crate::plain::rtetris::{Drop, Pit};

/// The usual dynamic program, with room for mistakes.
struct Contestant {
    pit: Pit,
    refuses_overhangs: bool,
    most_profiles: usize,
    drops: HashMap<([u8; 6], char), Vec<Drop>>,
}

impl Contestant {
    fn new() -> Self {
        Self {
            pit: Pit::of_height(7),
            refuses_overhangs: false,
            most_profiles: usize::MAX,
            drops: HashMap::new(),
        }
    }

    fn answer(&mut self, hand: &Hand) -> Outcome {
        let cells = |heights: &[u8; 6]| u32::from(heights.iter().sum::<u8>());
        let mut alive = vec![[0; 6]];
        for piece in hand.to_string().chars() {
            for heights in std::mem::take(&mut alive) {
                let drops = self
                    .drops
                    .entry((heights, piece))
                    .or_insert_with(|| self.pit.drops(&heights, piece));
                let allowed =
                    drops.iter().filter(|drop| !(drop.had_overhang && self.refuses_overhangs));
                alive.extend(allowed.map(|drop| <[u8; 6]>::try_from(&drop.next[..]).unwrap()));
            }
            alive.sort_by_cached_key(|heights| (cells(heights), *heights));
            alive.dedup();
            alive.truncate(self.most_profiles);
        }
        alive.first().map_or(Outcome::Lost, |left| Outcome::Won {
            lines: (4 * hand.pieces().len() as u32 - cells(left)) / 6,
        })
    }
}

fn right(hand: &Hand) -> Outcome {
    Solver::new(&Table::contest()).outcome(hand).unwrap()
}

fn every_line_if_won(hand: &Hand, judged_by: usize) -> Outcome {
    match right(&Hand::new(hand.pieces().iter().copied().take(judged_by).collect()).unwrap()) {
        Outcome::Won { .. } => Outcome::Won { lines: hand.pieces().len() as u32 * 4 / 6 },
        Outcome::Lost => Outcome::Lost,
    }
}

type Solution = Box<dyn FnMut(&Hand) -> Outcome>;

/// Each kind, with a solution that it is to catch.
fn wrong_solutions() -> [(Kind, Solution); 5] {
    let with = |mistake: fn(&mut Contestant)| -> Solution {
        let mut contestant = Contestant::new();
        mistake(&mut contestant);
        Box::new(move |hand| contestant.answer(hand))
    };
    [
        (Kind::Overhang, with(|contestant| contestant.refuses_overhangs = true)),
        (Kind::Ceiling, with(|contestant| contestant.pit.tests_height_late = true)),
        (Kind::Short, Box::new(|hand| every_line_if_won(hand, usize::MAX))),
        (Kind::LateLoss, Box::new(|hand| every_line_if_won(hand, 45))),
        (Kind::Narrow, with(|contestant| contestant.most_profiles = 2000)),
    ]
}

fn deal(kind: Kind, longest: usize, count: usize) -> Vec<Hand> {
    deal_kind(&Table::contest(), kind, 1, 1..=longest)
        .unwrap()
        .take(count)
        .map(Result::unwrap)
        .collect()
}

#[test]
fn a_hundred_tough_hands_fail_each_wrong_solution() {
    let mut hands = deal(Kind::Tough, 200, 100);
    hands.sort_by_key(|hand| hand.pieces().len());
    for (kind, mut solution) in wrong_solutions() {
        assert!(hands.iter().any(|hand| solution(hand) != right(hand)), "{kind}");
    }
    let mut faultless = Contestant::new();
    assert!(hands[..25].iter().all(|hand| faultless.answer(hand) == right(hand)));
}

#[test]
fn every_hand_of_a_kind_fails_its_own_wrong_solution() {
    for (kind, mut solution) in wrong_solutions() {
        for hand in deal(kind, 70, 6) {
            assert_ne!(solution(&hand), right(&hand), "{kind} {hand}");
        }
    }
}
