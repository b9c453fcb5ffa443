//! All that matters of the columns before a node, which stand still while moves are made in it.

use super::{
    column::{Bubbles, Column, ColumnId, NO_GROUP},
    counts::{Counts, slack},
    node::{Set, Summary},
};
use crate::bubble::solver::tuned::position::{Rank, Scorer};

#[derive(Clone, Copy)]
pub struct Context {
    /// The nearest column that has bubbles, less the ranks after `turn`.
    pub border: Bubbles,
    /// The first rank that has a group in these columns alone. No later one can move. In free play
    /// it stays at [`NO_GROUP`].
    pub turn: Rank,
    pub counts: Counts,
    /// The potential of `counts`, with the slack.
    pub potential: i32,
    /// How many columns these are, empty ones included.
    pub level: u32,
    /// The ids of the first of them, with the last of those lowest.
    first_ids: u64,
}

impl Context {
    /// The first levels are where a trace gains from knowing its goal.
    const FIRST_LEVELS: u32 = u64::BITS / ColumnId::BITS;

    /// No columns.
    pub fn wall(scorer: &Scorer) -> Self {
        Self {
            border: Bubbles::NONE,
            turn: NO_GROUP,
            counts: Counts::NONE,
            potential: slack(&scorer.formula),
            level: 0,
            first_ids: 0,
        }
    }

    pub fn first_columns(&self) -> Vec<ColumnId> {
        let id = |place: u32| (self.first_ids >> (place * ColumnId::BITS)) % (1 << ColumnId::BITS);
        let places = 0..self.level.min(Self::FIRST_LEVELS);
        places.rev().map(|place| ColumnId::from_bits(id(place) as u32)).collect()
    }

    /// The first rank that has a group in these columns and `next`.
    #[inline(always)]
    pub fn turn_with(&self, next: &Column) -> Rank {
        self.turn_across(next).min(next.first_pair)
    }

    /// The same, leaving out the groups that lie wholly in `next`.
    #[inline(always)]
    pub fn turn_across(&self, next: &Column) -> Rank {
        self.turn.min((self.border & next.bubbles).first_rank())
    }

    /// These columns and then `next`.
    #[inline(always)]
    pub fn with(&self, next: &Column, scorer: &Scorer) -> Self {
        let turn = if scorer.is_free { NO_GROUP } else { self.turn_with(next) };
        let border =
            if next.bubbles.is_empty() { self.border } else { next.bubbles.before(turn + 1) };
        let counts = self.counts.plus(next.counts);
        let with_next = self.first_ids << ColumnId::BITS | u64::from(next.id.into_bits());
        let first_ids = if self.level < Self::FIRST_LEVELS { with_next } else { self.first_ids };
        Self {
            border,
            turn,
            counts,
            potential: counts.potential(&scorer.formula) + slack(&scorer.formula),
            level: self.level + 1,
            first_ids,
        }
    }

    /// Whether the positions of `summary` could all be exits. In a fixed order, an exit has no group
    /// of a rank before the first that these columns have, alone or across the border.
    pub fn may_be_exits(&self, summary: &Summary, is_free: bool) -> bool {
        let across = (self.border & summary.front).first_rank();
        is_free || summary.first_group >= self.turn.min(across)
    }

    /// No game scores more that goes through these columns and a position of `set`.
    #[inline(always)]
    pub fn ceiling(&self, set: Set, summary: &Summary) -> i32 {
        set.points + self.potential + self.counts.joining(summary.most) + summary.ceiling
    }
}
