//! A scoring as a few small constants, which vectors can work with.

use crate::bubble::game::{Bonus, Penalty, Scoring};

/// The bubbles of the largest board that the tuned methods take.
pub const MOST_BUBBLES: u32 = 512;

/// Every ceiling rests on two facts, which a test checks for each formula: a group is worth at least
/// as much as its parts, and no ending is worth more than [`Formula::bonus_for`] fewer bubbles.
#[derive(Clone, Copy)]
pub struct Formula {
    /// A group is worth this, times its size less each of the deductions.
    pub multiplier: u16,
    pub deductions: [u16; 2],
    /// Whether the second of those factors stops at 1.
    pub is_linear: bool,
    /// For an empty board. It falls by a step times the square of the bubbles left, to nothing at its reach.
    pub bonus: u16,
    pub bonus_step: u16,
    pub bonus_reach: u16,
    pub has_ending: bool,
    pub scoring: Scoring,
}

impl Formula {
    /// There is none for other points than those of a named scoring, for a bonus past 16 bits, or if
    /// leaving bubbles can pay.
    pub fn of(scoring: Scoring) -> Option<Self> {
        let shapes = [
            (Scoring::BREAKER, 1, [0, 1]),
            (Scoring::TATHAM, 1, [2, 2]),
            (Scoring::TATHAM1, 1, [1, 1]),
            (Scoring::POPSTAR, 5, [0, 0]),
            (Scoring::CLEAR, 1, [0, 1]),
        ];
        let (_, multiplier, deductions) =
            shapes.into_iter().find(|(named, ..)| named.points == scoring.points)?;
        let bonus = u16::try_from(scoring.bonus.with_left(0)).ok()?;
        let (bonus_step, bonus_reach) = match scoring.bonus {
            Bonus::Clearing(_) => (bonus, 1),
            Bonus::PopStar => (20, 10),
        };
        let never_pays = match scoring.penalty {
            Penalty::InAll(cost) => (1..=MOST_BUBBLES).all(|left| cost.at(left) >= 0),
            Penalty::SameGame | Penalty::Schadd => true,
        };
        let is_linear = scoring.points == Scoring::CLEAR.points;
        let formula = Self {
            multiplier,
            deductions,
            is_linear,
            bonus,
            bonus_step,
            bonus_reach,
            has_ending: scoring.has_ending(),
            scoring,
        };
        never_pays.then_some(formula)
    }

    /// The points for breaking `size` bubbles. A lone bubble can't be broken, and is worth none.
    pub fn points(&self, size: u32) -> i32 {
        if size > 1 { self.scoring.points_for(size) } else { 0 }
    }

    #[inline(always)]
    pub fn bonus_for(&self, left: u32) -> i32 {
        i32::from(self.bonus)
            - i32::from(self.bonus_step) * (left.min(self.bonus_reach.into()) as i32).pow(2)
    }

    /// The points for ending the game with this many bubbles of each colour.
    pub fn ending(&self, left: [u32; 5]) -> i32 {
        self.scoring.ending(&left)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_formula_has_what_the_ceilings_rest_on() {
        for &(_, scoring) in Scoring::NAMED {
            let formula = Formula::of(scoring).unwrap();
            let points = |size| formula.points(size);
            for size in 0..=MOST_BUBBLES {
                assert!((0..=size).all(|part| points(part) + points(size - part) <= points(size)));
                assert!(
                    size < 3 || 2 * points(size) <= points(size - 1) + points(size + 1),
                    "convex from 2 on"
                );
                assert!(
                    formula.ending([size / 2, 0, size - size / 2, 0, 0]) <= formula.bonus_for(size)
                );
                assert_eq!(formula.bonus_for(size), scoring.bonus.with_left(size));
                assert!(formula.bonus_for(size + 1) <= formula.bonus_for(size));
                // Saturation bounds a colour's points by this product.
                let [one, other] = formula.deductions.map(|less| size as i32 - i32::from(less));
                assert!(points(size) <= i32::from(formula.multiplier) * one * other);
            }
        }
    }

    #[test]
    fn scorings_that_break_the_ceilings_have_no_formula() {
        let mut scorings = [Scoring::BREAKER; 4];
        scorings[0].points = "n^2-5n".parse().unwrap();
        scorings[1].bonus = Bonus::Clearing(-1);
        scorings[2].bonus = Bonus::Clearing(70_000);
        scorings[3].penalty = "n-3".parse().unwrap();
        assert!(scorings.into_iter().all(|scoring| Formula::of(scoring).is_none()));
    }
}
