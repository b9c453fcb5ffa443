//! The beam's opinions: which colours to keep, which moves to try, and what to hope for.

use std::cmp::Reverse;

use super::{
    features::{Features, Kept, features},
    network::{POINT, Style},
    plan::Plan,
};
use crate::bubble::solver::tuned::{
    kernel::{Bits, Cells, Kernel},
    position::{Census, Position, Rank, Scorer},
};

/// The ranks worth keeping for last, likeliest first: the commonest, or the last in a fixed order.
pub fn colours_to_save(scorer: &Scorer, census: Census) -> Vec<Rank> {
    let mut ranks: Vec<Rank> = (0..5).rev().collect();
    if scorer.is_free {
        ranks.sort_by_key(|&rank| Reverse(census.of(rank)));
        let most = census.of(ranks[0]);
        ranks.retain(|&rank| census.of(rank) >= most - most / 4);
    } else {
        ranks.sort_by_key(|&rank| census.of(rank) == 0);
    }
    if Style::of(scorer) != Style::FreeOrder {
        ranks.truncate(1);
    }
    ranks
}

/// Steers one run towards breaking most of one colour as a single group.
pub struct Guide<'a> {
    scorer: &'a Scorer,
    saved: Rank,
    /// Half of the saved colour's bubbles at the start of the game.
    half: u32,
    style: Style,
    second: Option<Rank>,
    ambition: i32,
}

impl<'a> Guide<'a> {
    pub fn new(scorer: &'a Scorer, saved: Rank, start: Census) -> Self {
        let half = start.of(saved) / 2;
        Self { scorer, saved, half, style: Style::of(scorer), second: None, ambition: 0 }
    }

    pub fn of_plan(scorer: &'a Scorer, plan: Plan, start: Census) -> Self {
        let plain = Self::new(scorer, plan.aim.saved, start);
        Self { second: plan.aim.second, ambition: plan.ambition, ..plain }
    }

    /// The bubbles of the moves of free play, less those that would fritter the saved colour away while
    /// there are others. `largest` is that colour's largest group.
    #[inline(always)]
    pub fn worth_trying<K: Kernel>(&self, position: &Position<K>, largest: K::Cells) -> K::Cells {
        let board = &position.board;
        let others = board.in_groups().without(board.of_rank(self.saved));
        match (self.is_saving(position) && !others.is_empty(), largest.count() > self.half) {
            (false, _) => board.in_groups(),
            (true, false) => others,
            (true, true) => others | largest,
        }
    }

    /// The total if the saved colour went as one group, and the board was then cleared for nothing,
    /// with any ambition for the second colour.
    #[inline(always)]
    pub fn hope<K: Kernel>(&self, position: &Position<K>) -> i32 {
        let scorer = self.scorer;
        let tally = position.tally;
        if self.style == Style::Clearing {
            // The position may count the points of another scoring.
            return scorer.bonus(tally.census) - tally.census.total() as i32;
        }
        let saved = scorer.points(tally.census.of(self.saved));
        let second =
            scorer.points(tally.census.of(self.kept(position).second)) * self.ambition / 64;
        scorer.in_units(tally.points + saved + second + scorer.bonus(tally.census))
    }

    /// A position's value before the network has its say, in units of [`POINT`].
    #[inline(always)]
    pub fn base_value<K: Kernel>(&self, position: &Position<K>) -> i32 {
        self.hope(position) * POINT
    }

    #[inline(always)]
    pub fn features<K: Kernel>(&self, position: &Position<K>) -> Features<K::Cells> {
        features(self.scorer, position, self.kept(position))
    }

    #[inline(always)]
    fn kept<K: Kernel>(&self, position: &Position<K>) -> Kept {
        let saved = self.is_saving(position).then_some(self.saved);
        let census = position.tally.census;
        // The commonest of the other colours, or in a fixed order the last.
        let mut second = 0;
        for rank in 0..5 {
            let count = if saved == Some(rank) { 0 } else { census.of(rank) };
            // The plan's second colour counts double, so it gives way only when most of it has gone.
            let count = if self.second == Some(rank) { 2 * count } else { count };
            second = second
                .max(if self.scorer.is_free { count } else { count.min(1) } << 3 | rank as u32);
        }
        Kept { saved, second: second as Rank % 8 }
    }

    #[inline(always)]
    pub fn is_saving<K: Kernel>(&self, position: &Position<K>) -> bool {
        self.style != Style::Clearing && position.tally.census.of(self.saved) > self.half
    }
}
