//! The beam's opinions: which moves to try, and what a position is worth.

use std::cmp::Reverse;

use super::{
    features::{Features, Kept, features},
    network::{Network, POINT, Style},
};
use crate::bubble::{
    kernel::{Bits, Cells, Kernel},
    position::{Census, Group, Position, Rank, Scorer},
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
    style: Style,
}

impl<'a> Guide<'a> {
    pub fn new(scorer: &'a Scorer, network: &'a Network, saved: Rank, start: Census) -> Self {
        Self { scorer, network, saved, half: start.of(saved) / 2, style: Style::of(scorer) }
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

    /// Higher is better, in units of [`POINT`], but only against positions with as many bubbles.
    #[inline(always)]
    pub fn value<K: Kernel>(&self, position: &Position<K>) -> i32 {
        self.hope(position) * POINT
            + self.network.output(position.board.kernel.simd(), &self.features(position))
    }

    /// The total if the saved colour went as one group, and the board was then cleared for nothing.
    #[inline(always)]
    pub fn hope<K: Kernel>(&self, position: &Position<K>) -> i32 {
        let (scorer, tally) = (self.scorer, position.tally);
        let saved = if self.style == Style::Clearing {
            0
        } else {
            scorer.points(tally.census.of(self.saved))
        };
        scorer.in_units(tally.points + saved + scorer.bonus(tally.census))
    }

    #[inline(always)]
    pub fn features<K: Kernel>(&self, position: &Position<K>) -> Features {
        let (saved, census) = (self.still_saved(position), position.tally.census);
        // The commonest of the other colours, or in a fixed order the last.
        let mut second = 0;
        for rank in 0..5 {
            let count = if saved == Some(rank) { 0 } else { census.of(rank) };
            second = second
                .max(if self.scorer.is_free { count } else { count.min(1) } << 3 | rank as u32);
        }
        features(self.scorer, position, Kept { saved, second: second as Rank % 8 })
    }

    #[inline(always)]
    fn still_saved<K: Kernel>(&self, position: &Position<K>) -> Option<Rank> {
        (self.style != Style::Clearing && position.tally.census.of(self.saved) > self.half)
            .then_some(self.saved)
    }
}
