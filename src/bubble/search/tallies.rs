//! The scores of sixteen games, one in each SIMD lane of a vector.

use crate::bubble::{
    Board, Scoring,
    kernel::{Cells, Kernel, Words},
    position::{Scorer, Tally},
};

/// The most that any board can score: all of one colour.
const fn highest(scoring: Scoring, bonus: i32) -> i32 {
    let (bubbles, [one, other]) = (Board::MAX_SIDE.pow(2) as i32, scoring.deductions());
    (bubbles - one as i32) * (bubbles - other as i32) + bonus
}

// A total, and the best score plus one, must fit a lane.
const _: () = assert!(highest(Scoring::Breaker, 0) < u16::MAX as i32);
const _: () = assert!(highest(Scoring::SameGame, Scoring::CLEARING_BONUS) < u16::MAX as i32);

#[derive(Clone, Copy)]
pub struct Tallies<K: Kernel> {
    /// How many bubbles each rank has.
    pub census: [K::Cells; 5],
    pub points: K::Cells,
}

impl<K: Kernel> Tallies<K> {
    /// Sixteen of `tally`.
    pub fn repeat(kernel: K, tally: Tally) -> Self {
        let census = tally.census.all().map(|count| kernel.splat(count as u16));
        Self { census, points: kernel.splat(tally.points as u16) }
    }

    #[inline(always)]
    pub fn add_move(&mut self, kernel: K, scorer: &Scorer, rank: K::Cells, size: K::Cells) {
        self.points = self.points.plus(points(kernel, scorer, size));
        for (count, other) in self.census.iter_mut().zip(0..) {
            *count = count.minus(size & rank.equals(kernel.splat(other)));
        }
    }

    /// The least that the next move takes off the ceiling, when it must break from 2 to `in_turn`
    /// bubbles of `rank`. Points are convex in the size, so that is at one of the two ends.
    #[inline(always)]
    pub fn least_loss(
        &self,
        kernel: K,
        scorer: &Scorer,
        rank: K::Cells,
        in_turn: K::Cells,
    ) -> K::Cells {
        let mut count = kernel.splat(0);
        for (bubbles, other) in self.census.into_iter().zip(0..) {
            count = count | (bubbles & rank.equals(kernel.splat(other)));
        }
        let pair = kernel.splat(2);
        let smallest =
            points(kernel, scorer, pair).plus(points(kernel, scorer, count.minus_or_zero(pair)));
        let largest =
            points(kernel, scorer, in_turn).plus(points(kernel, scorer, count.minus(in_turn)));
        points(kernel, scorer, count).minus_or_zero(smallest.plus(largest.minus_or_zero(smallest)))
    }

    /// Where the ceiling, as [`Tally::ceiling`] defines it, is above `best` even after this `loss`.
    #[inline(always)]
    pub fn may_beat(&self, kernel: K, scorer: &Scorer, best: i32, loss: K::Cells) -> K::Cells {
        let (mut ceiling, mut bonus) = (self.points, kernel.splat(scorer.clearing_bonus as u16));
        for count in self.census {
            ceiling = ceiling.plus(points(kernel, scorer, count));
            bonus = bonus.without(count.equals(kernel.splat(1)));
        }
        is_above(kernel, ceiling.plus(bonus).minus(loss), best)
    }

    #[inline(always)]
    pub fn bubbles(&self) -> K::Cells {
        let [a, b, c, d, e] = self.census;
        a.plus(b).plus(c).plus(d).plus(e)
    }

    /// Where a game that is over may have ended above `best`: an ending adds only for an empty board.
    #[inline(always)]
    pub fn may_end_above(&self, kernel: K, scorer: &Scorer, best: i32) -> K::Cells {
        let is_cleared = self.bubbles().equals(kernel.splat(0));
        let bonus = kernel.splat(scorer.clearing_bonus as u16) & is_cleared;
        is_above(kernel, self.points.plus(bonus), best)
    }

    /// The total of one game, which is over.
    pub fn final_score(&self, scorer: &Scorer, game: usize) -> i32 {
        let left = self.census.map(|counts| counts.lanes()[game].into());
        i32::from(self.points.lanes()[game]) + scorer.scoring.ending(left)
    }
}

/// Where `totals` are above `best`, which may be negative.
#[inline(always)]
fn is_above<K: Kernel>(kernel: K, totals: K::Cells, best: i32) -> K::Cells {
    kernel.splat((best + 1).max(0) as u16).minus_or_zero(totals).equals(kernel.splat(0))
}

#[inline(always)]
fn points<K: Kernel>(kernel: K, scorer: &Scorer, size: K::Cells) -> K::Cells {
    let [one, other] = scorer.scoring.deductions();
    size.minus_or_zero(kernel.splat(one)).times(size.minus_or_zero(kernel.splat(other)))
}
