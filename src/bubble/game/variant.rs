//! Rules as a user gives them: a named game, and changes to it.

use std::{num::NonZero, str::FromStr};

use super::{
    polynomial::Polynomial,
    rule_error::RuleError,
    rules::{Goal, Order, Rules, Slide},
    scoring::{Bonus, Penalty, Scoring},
};

/// One of [`Rules::GAMES`]. It is parsed from its name, in any case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NamedGame {
    /// As the list spells it.
    pub name: &'static str,
    /// The rules that people play it by.
    pub rules: Rules,
}

impl NamedGame {
    /// Simon Tatham's Same Game, which game IDs are of.
    pub const TATHAM: Self = Self { name: "tatham", rules: Rules::TATHAM };
}

impl FromStr for NamedGame {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let rules = Rules::of_game(text)?;
        let mut names = Rules::GAMES.iter().map(|&(name, _)| name);
        let name = names.find(|name| name.eq_ignore_ascii_case(text)).expect("it has rules");
        Ok(Self { name, rules })
    }
}

/// A named game, and changes to single rules. What it leaves open, a file may say.
///
/// ```
/// use dropsolve::bubble::game::{Goal, Slide, Variant};
///
/// let variant = Variant { goal: Some(Goal::MustClear), ..Variant::of_game("samegame")? };
/// assert_eq!(variant.rules().slide, Slide::Left);
/// assert_eq!(variant.rules().goal, Goal::MustClear);
/// # Ok::<(), dropsolve::bubble::game::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Variant {
    pub game: Option<NamedGame>,
    pub order: Option<Order>,
    pub smallest_group: Option<NonZero<u16>>,
    pub slide: Option<Slide>,
    /// The next three replace its parts.
    pub scoring: Option<Scoring>,
    pub points: Option<Polynomial>,
    pub bonus: Option<Bonus>,
    pub penalty: Option<Penalty>,
    pub goal: Option<Goal>,
}

/// A [`Variant`] that can't be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum VariantError {
    #[error(
        "no game is named, and only the contest's format with no rule changed implies the contest's"
    )]
    NoGame,
    #[error("this game counts moves, so a scoring would change nothing")]
    NeedlessScoring,
}

impl Variant {
    /// The game with this name, unchanged.
    pub fn of_game(name: &str) -> Result<Self, RuleError> {
        Ok(Self { game: Some(name.parse()?), ..Self::default() })
    }

    /// The game's rules with the changes made. With no game, it is the contest's that are changed.
    pub fn rules(&self) -> Rules {
        self.change(self.game.map_or_else(Rules::default, |game| game.rules))
    }

    /// Refuses changes that undo each other.
    pub fn check(&self) -> Result<(), VariantError> {
        let is_needless = self.changes_scoring() && self.rules().goal == Goal::FewestMoves;
        if is_needless { Err(VariantError::NeedlessScoring) } else { Ok(()) }
    }

    /// The rules for a board in any form but the contest's, such as a screenshot. Nearly every game
    /// but the contest is played in free order, so the order is never guessed.
    pub fn named_rules(&self) -> Result<Rules, VariantError> {
        let has_order = self.game.is_some() || self.order.is_some();
        has_order.then(|| self.rules()).ok_or(VariantError::NoGame)
    }

    /// The rules for a board in the contest's form, which implies that game unless a change shows
    /// that another is meant.
    pub fn implied_rules(&self) -> Result<Rules, VariantError> {
        let is_other_game =
            self.changes_scoring() || self.smallest_group.is_some() || self.goal.is_some();
        if is_other_game { self.named_rules() } else { Ok(self.rules()) }
    }

    pub(crate) fn is_tatham(&self) -> bool {
        self.game == Some(NamedGame::TATHAM)
    }

    fn changes_scoring(&self) -> bool {
        self.scoring.is_some()
            || self.points.is_some()
            || self.bonus.is_some()
            || self.penalty.is_some()
    }

    /// `rules`, with the changes made.
    pub(crate) fn change(&self, rules: Rules) -> Rules {
        let scoring = self.scoring.unwrap_or(rules.scoring);
        Rules {
            order: self.order.unwrap_or(rules.order),
            smallest_group: self.smallest_group.unwrap_or(rules.smallest_group),
            slide: self.slide.unwrap_or(rules.slide),
            scoring: Scoring {
                points: self.points.unwrap_or(scoring.points),
                bonus: self.bonus.unwrap_or(scoring.bonus),
                penalty: self.penalty.unwrap_or(scoring.penalty),
            },
            goal: self.goal.unwrap_or(rules.goal),
        }
    }
}

/// The variant that leaves nothing open.
impl From<Rules> for Variant {
    fn from(Rules { order, smallest_group, slide, scoring, goal }: Rules) -> Self {
        Self {
            order: Some(order),
            smallest_group: Some(smallest_group),
            slide: Some(slide),
            scoring: Some(scoring),
            goal: Some(goal),
            ..Self::default()
        }
    }
}
