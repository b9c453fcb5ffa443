//! The hands that `check` deals.
//!
//! A solution's work is the number of profiles that it has alive, which soon reaches tens of thousands.
//! So the first rounds have hands that catch the known mistakes with few, for a slow program's sake.

use std::{collections::HashSet, iter};

use dropsolve::rtetris::{self, Hand, Kind, Piece, Pit, Profile, Solver, Table};
use oorandom::Rand32;

use super::round::Round;
use crate::cli::contest::{Dealt, MOST_PIECES, traps};

/// The kinds that short hands have. A `narrow` one takes too long to find, so only the traps have it.
const SHORT_KINDS: [Kind; 3] = [Kind::Short, Kind::Overhang, Kind::Ceiling];
const SHORT: usize = 14;
/// Of each of those kinds, the lightest few are kept.
const SHORT_HANDS_DEALT: usize = 12;
const SHORT_HANDS_KEPT: usize = 6;

/// A thin hand keeps at most this many profiles alive, where some piece allows that.
const THIN: usize = 30;
const THIN_HANDS: usize = 8;
/// The least length of each thin hand in turn.
const THIN_LENGTHS: [usize; 4] = [60, 110, 160, 190];

/// The last round is endless. `count` is how many hands will be taken in all.
pub fn rounds(table: &Table, seed: u64, count: usize) -> Vec<Round<'_, Hand>> {
    let shortest = rtetris::every_hand(1..=2).into_iter().flatten().take(count / 4);
    let traps = if table.pit() == Pit::CONTEST { traps::hands() } else { Vec::new() };
    // These need thousands of profiles alive, where the others need dozens.
    let (narrow, light_traps): (Vec<_>, Vec<_>) =
        traps.into_iter().partition(|dealt| dealt.kind == Kind::Narrow.name());
    let random = rtetris::deal(seed, 3..=20).into_iter().flatten().take(count / 2);
    let tough = iter::once(Kind::Tough).flat_map(move |kind| deal(table, kind, seed, MOST_PIECES));
    let short = SHORT_KINDS.into_iter().flat_map(move |kind| light_hands(table, kind, seed));
    vec![
        Round::new(shortest.map(Dealt::of_kind("shortest"))),
        Round::new(light_traps),
        Round::new(short),
        Round::new(thin_hands(table, seed)).in_files_of(4),
        Round::new(narrow).in_files_of(1),
        Round::new(random.map(Dealt::of_kind(Kind::Random.name()))),
        Round::new(tough),
    ]
}

/// There are none if the pit or the length rules the kind out.
fn deal(table: &Table, kind: Kind, seed: u64, longest: usize) -> impl Iterator<Item = Dealt<Hand>> {
    let hands = rtetris::deal_kinds(table, &[kind], seed, 1..=longest).into_iter().flatten();
    hands.flatten().map(|(kind, case)| Dealt { kind: kind.name(), case })
}

fn light_hands(table: &Table, kind: Kind, seed: u64) -> Vec<Dealt<Hand>> {
    // The search would be long and in vain: so few pieces are seldom forced to the top of a tall pit.
    if kind == Kind::Ceiling && table.pit().height() > Pit::CONTEST.height() {
        return Vec::new();
    }
    let solver = Solver::new(table);
    let work = |hand: &Hand| solver.layers(hand).map(|layer| layer.count()).sum::<usize>();
    let mut hands: Vec<_> = deal(table, kind, seed, SHORT).take(SHORT_HANDS_DEALT).collect();
    hands.sort_by_cached_key(|dealt| work(&dealt.case));
    hands.truncate(SHORT_HANDS_KEPT);
    hands
}

/// Long hands with few profiles alive, in pairs: one that is won, and the same with a piece that loses it.
fn thin_hands(table: &Table, seed: u64) -> impl Iterator<Item = Dealt<Hand>> {
    let mut random = Rand32::new(seed);
    // Most attempts succeed in the contest's pit, but none may in another.
    let attempts = THIN_LENGTHS.into_iter().cycle().take(4 * THIN_HANDS);
    let losses = attempts.filter_map(move |least| thin_loss(table, least, &mut random));
    let pairs = losses.flat_map(|lost| {
        let won = Hand::new(lost[..lost.len() - 1].to_vec()).map(Dealt::of_kind("thin"));
        [won, Hand::new(lost).map(Dealt::of_kind(Kind::LateLoss.name()))]
    });
    pairs.flatten().take(THIN_HANDS)
}

/// One attempt at `least` pieces or more, of which only the last can't be placed.
fn thin_loss(table: &Table, least: usize, random: &mut Rand32) -> Option<Vec<Piece>> {
    let mut alive = HashSet::from([Profile::empty(table.pit())]);
    let mut pieces = Vec::new();
    while pieces.len() < MOST_PIECES {
        let may_lose = pieces.len() + 1 >= least;
        let enough = if may_lose { 0 } else { THIN };
        let played = Piece::ALL.into_iter().map(|piece| (piece, after(table, &alive, piece)));
        let allowed = played.filter(|(_, next)| may_lose || !next.is_empty());
        let (piece, next) =
            allowed.min_by_key(|(_, next)| (next.len().max(enough), random.rand_u32()))?;
        pieces.push(piece);
        if next.is_empty() {
            return Some(pieces);
        }
        alive = next;
    }
    None
}

/// A damaged table only makes the hand a poor one: solving it reports the damage.
fn after(table: &Table, alive: &HashSet<Profile>, piece: Piece) -> HashSet<Profile> {
    let moves = alive.iter().flat_map(|&from| table.transitions(from, piece).unwrap_or_default());
    moves.map(|transition| transition.to).collect()
}
