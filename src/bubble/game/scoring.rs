//! How points are given: for each group, and for what is left at the end.

use std::{fmt, str::FromStr};

use super::{polynomial::Polynomial, rule_error::RuleError};

/// (n-2)².
const TWO_LESS_SQUARED: Polynomial = Polynomial::quadratic(1, -4, 4);

/// How points are given. It is parsed from the name of one that games use, as `docs/rules.md` lists them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Scoring {
    /// For a group of n bubbles.
    pub points: Polynomial,
    /// Added at the end.
    pub bonus: Bonus,
    /// Taken off at the end, unless the board is cleared.
    pub penalty: Penalty,
}

/// What the end of a game adds. It is written as a number, or `popstar`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Bonus {
    /// This much, if the board is cleared.
    Clearing(i32),
    /// 2,000 - 20n² with n bubbles left, if that is positive.
    PopStar,
}

/// What the bubbles left at the end cost. It is written as a polynomial, `samegame` or `schadd`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Penalty {
    /// This much, with n bubbles left.
    InAll(Polynomial),
    /// (n-2)² for each colour with n bubbles left.
    SameGame,
    /// The same, but a colour with one bubble left costs nothing.
    Schadd,
}

impl Scoring {
    /// n(n-1), as in the contest.
    pub const BREAKER: Self = Self::plain(Polynomial::quadratic(1, -1, 0));
    /// (n-2)², as in Simon Tatham's Same Game.
    pub const TATHAM: Self = Self::plain(TWO_LESS_SQUARED);
    /// n, so that the best play leaves the fewest bubbles.
    pub const CLEAR: Self = Self::plain(Polynomial::quadratic(0, 1, 0));
    pub(crate) const TATHAM1: Self = Self::plain(Polynomial::quadratic(1, -2, 1));
    pub(crate) const CODINGAME: Self = Self { bonus: Bonus::Clearing(1000), ..Self::TATHAM };
    pub(crate) const SAMEGAME: Self = Self { penalty: Penalty::SameGame, ..Self::CODINGAME };
    pub(crate) const SCHADD: Self = Self { penalty: Penalty::Schadd, ..Self::CODINGAME };
    pub(crate) const JSGAMES: Self =
        Self { penalty: Penalty::InAll(TWO_LESS_SQUARED), ..Self::CODINGAME };
    pub(crate) const POPSTAR: Self =
        Self { bonus: Bonus::PopStar, ..Self::plain(Polynomial::quadratic(5, 0, 0)) };

    pub(crate) const NAMED: &[(&str, Self)] = &[
        ("breaker", Self::BREAKER),
        ("samegame", Self::SAMEGAME),
        ("jsgames", Self::JSGAMES),
        ("codingame", Self::CODINGAME),
        ("tatham", Self::TATHAM),
        ("tatham1", Self::TATHAM1),
        ("popstar", Self::POPSTAR),
        ("clear", Self::CLEAR),
        ("schadd", Self::SCHADD),
    ];

    const fn plain(points: Polynomial) -> Self {
        Self { points, bonus: Bonus::Clearing(0), penalty: Penalty::InAll(Polynomial::ZERO) }
    }

    /// Its name, if it has one.
    pub fn name(&self) -> Option<&'static str> {
        Self::NAMED.iter().find(|(_, scoring)| scoring == self).map(|&(name, _)| name)
    }

    /// Its formulas in a few words, as in "n^2-4n+4 a group, bonus 1000".
    pub fn formulas(&self) -> String {
        let mut text = format!("{} a group", self.points);
        if self.bonus != Self::BREAKER.bonus {
            text += &format!(", bonus {}", self.bonus);
        }
        if self.penalty != Self::BREAKER.penalty {
            text += &format!(", penalty {}", self.penalty);
        }
        text
    }

    pub(crate) fn has_ending(&self) -> bool {
        *self != Self::plain(self.points)
    }

    /// No total, of a game with this many bubbles or of any part of one, is further from zero.
    pub(super) fn reach(&self, bubbles: u32) -> i64 {
        let penalty = match &self.penalty {
            Penalty::InAll(cost) => cost,
            Penalty::SameGame | Penalty::Schadd => &TWO_LESS_SQUARED,
        };
        let bonus = i64::from(self.bonus.with_left(0)).abs();
        self.points.reach(bubbles).saturating_add(penalty.reach(bubbles)).saturating_add(bonus)
    }

    // The rest are for games whose reach fits, so that no cast loses anything.

    pub(crate) fn points_for(&self, size: u32) -> i32 {
        self.points.at(size) as i32
    }

    /// The points for ending the game with these bubbles.
    pub(crate) fn ending(&self, left: &[u32]) -> i32 {
        let in_all = left.iter().sum();
        let by_colour = |fewest: u32| {
            let counts = left.iter().filter(|&&count| count >= fewest);
            counts.map(|&count| (count as i32 - 2).pow(2)).sum::<i32>()
        };
        self.best_ending(in_all)
            - match self.penalty {
                Penalty::InAll(_) => 0,
                Penalty::SameGame => by_colour(1),
                Penalty::Schadd => by_colour(2),
            }
    }

    /// Colours with at least these bubbles are charged no less, under a penalty by colour.
    pub(crate) fn least_colour_penalty(&self, at_least: &[u32]) -> i32 {
        match self.penalty {
            Penalty::InAll(_) => 0,
            Penalty::SameGame | Penalty::Schadd => {
                at_least.iter().map(|&count| (count.saturating_sub(2) as i32).pow(2)).sum()
            }
        }
    }

    /// For each number up to `most_left`, the best ending with that many bubbles or more.
    pub(crate) fn best_endings(&self, most_left: u32) -> Vec<i32> {
        let mut endings: Vec<i32> = (0..=most_left).map(|left| self.best_ending(left)).collect();
        for left in (1..endings.len()).rev() {
            endings[left - 1] = endings[left - 1].max(endings[left]);
        }
        endings
    }

    /// No ending with this many bubbles is worth more, whatever their colours.
    pub(crate) fn best_ending(&self, left: u32) -> i32 {
        let penalty = match &self.penalty {
            Penalty::InAll(cost) if left > 0 => cost.at(left) as i32,
            _ => 0,
        };
        self.bonus.with_left(left) - penalty
    }
}

impl Default for Scoring {
    fn default() -> Self {
        Self::BREAKER
    }
}

/// Its name, or else its [formulas](Scoring::formulas).
impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.name() {
            Some(name) => f.pad(name),
            None => f.pad(&self.formulas()),
        }
    }
}

impl FromStr for Scoring {
    type Err = RuleError;

    fn from_str(name: &str) -> Result<Self, RuleError> {
        RuleError::look_up(Self::NAMED, name)
    }
}

impl Bonus {
    pub(crate) fn with_left(self, bubbles: u32) -> i32 {
        match self {
            Self::Clearing(points) if bubbles == 0 => points,
            Self::Clearing(_) => 0,
            Self::PopStar => (2000 - 20 * (bubbles as i32).pow(2)).max(0),
        }
    }
}

impl fmt::Display for Bonus {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Clearing(points) => points.fmt(f),
            Self::PopStar => f.pad("popstar"),
        }
    }
}

impl FromStr for Bonus {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.eq_ignore_ascii_case("popstar") {
            return Ok(Self::PopStar);
        }
        let points = text.trim().parse().map(Self::Clearing);
        points.map_err(|_| RuleError::expected("a whole number of up to 32 bits, or `popstar`"))
    }
}

impl fmt::Display for Penalty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InAll(cost) => cost.fmt(f),
            Self::SameGame => f.pad("samegame"),
            Self::Schadd => f.pad("schadd"),
        }
    }
}

impl FromStr for Penalty {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let named = [("samegame", Self::SameGame), ("schadd", Self::Schadd)];
        RuleError::look_up(&named, text).or_else(|_| text.parse().map(Self::InAll))
    }
}
