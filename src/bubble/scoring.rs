//! How points are given: one formula, and its constants for each game.

use std::fmt;

/// How points are given, for a group of n bubbles and with m left at the end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// n(n-1).
    #[default]
    Breaker,
    /// (n-2)². At the end, 1,000 for an empty board, or else minus (count-2)² for each colour with
    /// bubbles left.
    SameGame,
    /// (n-2)². At the end, 1,000 for an empty board, or else minus (m-2)².
    JsGames,
    /// (n-2)². At the end, 1,000 for an empty board.
    CodinGame,
    /// (n-2)², but as [`Scoring::Tatham1`] on a board from a game ID with `s1`.
    Tatham,
    /// (n-1)².
    Tatham1,
    /// 5n². At the end, 2,000 - 20m² if that is positive.
    PopStar,
    /// n.
    Clear,
}

impl Scoring {
    /// Every scoring.
    pub const ALL: &[Self] = &[
        Self::Breaker,
        Self::SameGame,
        Self::JsGames,
        Self::CodinGame,
        Self::Tatham,
        Self::Tatham1,
        Self::PopStar,
        Self::Clear,
    ];

    /// The name that it is displayed and parsed as.
    pub fn name(self) -> &'static str {
        ["breaker", "samegame", "jsgames", "codingame", "tatham", "tatham1", "popstar", "clear"]
            [self as usize]
    }

    pub(super) fn formula(self) -> Formula {
        let plain = Formula {
            multiplier: 1,
            deductions: [2, 2],
            is_linear: false,
            bonus: 0,
            bonus_step: 0,
            bonus_reach: 1,
            penalty: Penalty::None,
        };
        let clearing = Formula { bonus: 1000, bonus_step: 1000, ..plain };
        match self {
            Self::Breaker => Formula { deductions: [0, 1], ..plain },
            Self::SameGame => Formula { penalty: Penalty::ByColour, ..clearing },
            Self::JsGames => Formula { penalty: Penalty::InAll, ..clearing },
            Self::CodinGame => clearing,
            Self::Tatham => plain,
            Self::Tatham1 => Formula { deductions: [1, 1], ..plain },
            Self::PopStar => Formula {
                multiplier: 5,
                deductions: [0, 0],
                bonus: 2000,
                bonus_step: 20,
                bonus_reach: 10,
                ..plain
            },
            Self::Clear => Formula { deductions: [0, 1], is_linear: true, ..plain },
        }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Every ceiling rests on two facts, which a test checks for each scoring: a group is worth at least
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
    penalty: Penalty,
}

/// Which counts of bubbles left cost (count-2)².
#[derive(Clone, Copy, PartialEq)]
enum Penalty {
    None,
    ByColour,
    InAll,
}

impl Formula {
    /// The points for breaking `size` bubbles. A lone bubble can't be broken, and is worth none.
    pub fn points(self, size: u32) -> i32 {
        let [one, other] = self.deductions.map(|less| size.saturating_sub(less.into()) as i32);
        i32::from(size > 1)
            * i32::from(self.multiplier)
            * one
            * if self.is_linear { 1 } else { other }
    }

    #[inline(always)]
    pub fn bonus_for(self, left: u32) -> i32 {
        i32::from(self.bonus)
            - i32::from(self.bonus_step) * (left.min(self.bonus_reach.into()) as i32).pow(2)
    }

    /// The points for ending the game with this many bubbles of each colour.
    pub fn ending(self, left: [u32; 5]) -> i32 {
        let cost = |count: u32| if count == 0 { 0 } else { (count as i32 - 2).pow(2) };
        let penalty = match self.penalty {
            Penalty::None => 0,
            Penalty::ByColour => left.map(cost).iter().sum(),
            Penalty::InAll => cost(left.iter().sum()),
        };
        self.bonus_for(left.iter().sum()) - penalty
    }

    pub fn has_ending(self) -> bool {
        self.bonus > 0 || self.penalty != Penalty::None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_formula_has_what_the_ceilings_rest_on() {
        for formula in Scoring::ALL.iter().map(|scoring| scoring.formula()) {
            let points = |size| formula.points(size);
            for size in 0..=512 {
                assert!((0..=size).all(|part| points(part) + points(size - part) <= points(size)));
                assert!(
                    size < 3 || 2 * points(size) <= points(size - 1) + points(size + 1),
                    "convex from 2 on"
                );
                assert!(
                    formula.ending([size / 2, 0, size - size / 2, 0, 0]) <= formula.bonus_for(size)
                );
                assert!(formula.bonus_for(size + 1) <= formula.bonus_for(size));
                // Saturation bounds every scoring that it serves by the contest's.
                assert!(
                    formula.has_ending() || points(size) <= Scoring::Breaker.formula().points(size)
                );
            }
            assert_eq!(formula.bonus_for(512), 0);
        }
    }
}
