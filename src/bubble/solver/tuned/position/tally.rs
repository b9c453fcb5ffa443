//! The score of a game in progress, and a bound on what is left.

use std::array;

use super::{bitboard::Rank, formula::Formula};
use crate::bubble::game::{Board, Colour, Goal, Order, Rules, Scoring, Slide};

/// The rules, in the form that the searches want.
pub struct Scorer {
    pub is_free: bool,
    pub formula: Formula,
    /// The colour of each rank.
    pub colours: [Colour; 5],
    /// The rank of each colour.
    pub ranks: [Rank; 5],
    /// By size of group. Its length is a power of two, so that no index needs checking.
    points: [i32; 1024],
    /// By the number of bubbles that are sure to be left.
    bonuses: [i32; 8],
}

impl Scorer {
    /// There is none for rules that the tuned methods can't take.
    pub fn of(rules: &Rules) -> Option<Self> {
        // With no `..`, a new rule can't be overlooked.
        let Rules { order, smallest_group, slide, scoring, goal } = *rules;
        if smallest_group.get() != 2 || slide == Slide::None || goal != Goal::Score {
            return None;
        }
        let formula = Formula::of(scoring)?;
        let colours = order.colours().unwrap_or(Colour::CONTEST);
        Some(Self {
            is_free: order.colours().is_none(),
            formula,
            colours,
            ranks: Colour::CONTEST
                .map(|colour| colours.iter().take_while(|&&it| it != colour).count()),
            points: array::from_fn(|size| formula.points(size as u32)),
            bonuses: array::from_fn(|left| formula.bonus_for(left as u32)),
        })
    }

    /// The scoring must be one that has a formula.
    pub fn new(order: Order, scoring: Scoring) -> Self {
        Self::of(&Rules { order, scoring, ..Rules::default() }).expect("the scoring has a formula")
    }

    /// What the bubbles of `board` would score if each colour went as one group.
    pub fn potential(&self, board: &Board) -> i32 {
        board.census().iter().map(|&count| self.points(count)).sum()
    }

    #[inline(always)]
    pub fn points(&self, size: u32) -> i32 {
        self.points[size as usize % 1024]
    }

    /// `points`, less the scoring's multiplier, which makes the scorings alike to the beam.
    #[inline(always)]
    pub fn in_units(&self, points: i32) -> i32 {
        if self.formula.multiplier == 1 {
            points
        } else {
            points / i32::from(self.formula.multiplier)
        }
    }

    #[inline(always)]
    pub fn unit_points(&self, size: u32) -> i32 {
        self.in_units(self.points(size))
    }

    /// Whether the next move counts as forced when this many bubbles are in turn. Two or three are
    /// surely one group. More may be too, but finding out costs more than it saves.
    #[inline(always)]
    pub fn is_forced(&self, in_turn: u32) -> bool {
        !self.is_free & (in_turn / 2 == 1)
    }

    /// The most that the ending can still add.
    #[inline(always)]
    pub fn bonus(&self, census: Census) -> i32 {
        self.bonuses[census.stranded() as usize % 8]
    }
}

/// How many bubbles each rank has, in twelve bits apiece, under the number of ranks with just one.
#[derive(Clone, Copy)]
pub struct Census(u64);

impl Census {
    const STRANDED_SHIFT: u32 = 60;

    #[inline(always)]
    pub fn of(self, rank: Rank) -> u32 {
        (self.0 >> (12 * rank)) as u32 % 4096
    }

    #[inline(always)]
    pub fn all(self) -> [u32; 5] {
        [self.of(0), self.of(1), self.of(2), self.of(3), self.of(4)]
    }

    #[inline(always)]
    pub fn total(self) -> u32 {
        // The product's fifth field is the sum of all five, and no field below it overflows.
        (self.0.wrapping_mul(0x001_001_001_001_001) >> 48) as u32 % 4096
    }

    /// The bubbles that are the last of their colours, and so can never be broken.
    #[inline(always)]
    pub fn stranded(self) -> u32 {
        (self.0 >> Self::STRANDED_SHIFT) as u32
    }
}

/// The numbers that go with a position.
#[derive(Clone, Copy)]
pub struct Tally {
    pub census: Census,
    /// Scored so far.
    pub points: i32,
    /// What the bubbles left would score if each colour went as one group.
    pub potential: i32,
}

impl Tally {
    pub fn new(scorer: &Scorer, counts: [u32; 5]) -> Self {
        let fields = counts.iter().rev().fold(0, |fields, &count| fields << 12 | u64::from(count));
        let census = Census(
            fields
                | (counts.iter().filter(|&&count| count == 1).count() as u64)
                    << Census::STRANDED_SHIFT,
        );
        Self { census, points: 0, potential: counts.iter().map(|&n| scorer.points(n)).sum() }
    }

    #[inline(always)]
    pub fn after(self, scorer: &Scorer, rank: Rank, size: u32) -> Self {
        let before = self.census.of(rank);
        let after = self.census.of(rank) - size;
        let fields = self.census.0 - (u64::from(size) << (12 * rank));
        Self {
            census: Census(fields + (u64::from(after == 1) << Census::STRANDED_SHIFT)),
            points: self.points + scorer.points(size),
            potential: self.potential - scorer.points(before) + scorer.points(after),
        }
    }

    /// No game from here ends with more than this total, by the two facts that [`Formula`] gives.
    #[inline(always)]
    pub fn ceiling(self, scorer: &Scorer) -> i32 {
        self.points + self.potential + scorer.bonus(self.census)
    }

    /// The total, if the game is over.
    #[inline(always)]
    pub fn final_score(self, scorer: &Scorer) -> i32 {
        self.points + scorer.formula.ending(self.census.all())
    }
}
