//! The beam's opinions: which moves to try, and what a position is worth.

use std::cmp::Reverse;

use super::{
    features::{Features, features},
    network::Network,
};
use crate::bubble::{
    kernel::{Bits, Cells, Kernel},
    position::Rank,
    position::{Bitboard, Census, Group, Position, Scorer},
};

/// The ranks worth keeping for last, best first: the commonest, or the last in a fixed order.
pub fn colours_to_save(scorer: &Scorer, census: Census) -> Vec<Rank> {
    let mut ranks: Vec<Rank> = (0..5).rev().collect();
    if scorer.is_free {
        ranks.sort_by_key(|&rank| Reverse(census.of(rank)));
        let most = census.of(ranks[0]);
        ranks.retain(|&rank| census.of(rank) >= most - most / 16);
    } else {
        ranks.sort_by_key(|&rank| census.of(rank) == 0);
        ranks.truncate(1);
    }
    ranks
}

/// Steers one run towards breaking most of one colour as a single group.
pub struct Guide<'a> {
    scorer: &'a Scorer,
    network: &'a Network,
    saved: Rank,
    /// Half of the saved colour's bubbles at the start of the game.
    half: u32,
}

impl<'a> Guide<'a> {
    pub fn new(scorer: &'a Scorer, network: &'a Network, saved: Rank, start: Census) -> Self {
        Self { scorer, network, saved, half: start.of(saved) / 2 }
    }

    /// Whether breaking `group` would fritter the saved colour away while there are other moves.
    #[inline(always)]
    pub fn forbids<K: Kernel>(&self, position: &Position<K>, group: &Group<K>) -> bool {
        let board = &position.board;
        self.scorer.is_free
            && self.still_saved(position) == Some(group.rank)
            && group.cells.count() <= self.half
            && !board.in_groups().without(board.of_rank(group.rank)).is_empty()
    }

    /// Higher is better, in points, but only against positions with as many bubbles.
    #[inline(always)]
    pub fn value<K: Kernel>(&self, position: &Position<K>) -> f32 {
        self.hope(position) + self.network.output(&self.network.hidden(&self.features(position)))
    }

    /// The total if the saved colour went as one group, and the board was then cleared for nothing.
    #[inline(always)]
    pub fn hope<K: Kernel>(&self, position: &Position<K>) -> f32 {
        let (scorer, tally) = (self.scorer, position.tally);
        (tally.points + scorer.points(tally.census.of(self.saved)) + scorer.bonus(tally.census))
            as f32
    }

    #[inline(always)]
    pub fn features<K: Kernel>(&self, position: &Position<K>) -> Features {
        features(self.scorer, position, self.still_saved(position))
    }

    #[inline(always)]
    fn still_saved<K: Kernel>(&self, position: &Position<K>) -> Option<Rank> {
        (position.tally.census.of(self.saved) > self.half).then_some(self.saved)
    }
}

/// A hash of what most often dooms a game: the lone bubbles near the floor, which seldom move.
/// A beam in which this never varies tends to fail as one.
#[inline(always)]
pub fn family<K: Kernel>(position: &Position<K>) -> u32 {
    let board = &position.board;
    let ([a, b, c], cells) = (board.planes, board.lone() & board.lowest_rows(4));
    Bitboard { planes: [a & cells, b & cells, c & cells], ..*board }.fingerprint().0 as u32
}
