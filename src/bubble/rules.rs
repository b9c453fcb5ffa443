//! The rules that a game can be played under.

use std::{fmt, str::FromStr};

use super::{Colour, Scoring};

/// Which groups the player may choose from. Written as five initials, like `rgbyp`, or `free`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order(Option<[Colour; 5]>);

impl Order {
    /// The contest's order: red, green, blue, yellow, purple.
    pub const CONTEST: Self = Self(Some(Colour::ALL));
    /// Any group at any time.
    pub const FREE: Self = Self(None);

    /// Every move must take the first of `colours` that has a group. Each colour must be there.
    pub fn fixed(colours: [Colour; 5]) -> Option<Self> {
        Colour::ALL.iter().all(|colour| colours.contains(colour)).then_some(Self(Some(colours)))
    }

    /// The colours from first to last, unless play is free.
    pub fn colours(self) -> Option<[Colour; 5]> {
        self.0
    }
}

impl Default for Order {
    fn default() -> Self {
        Self::CONTEST
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0 {
            Some(colours) => colours.iter().try_for_each(|colour| f.write_str(&colour.name()[..1])),
            None => f.write_str("free"),
        }
    }
}

impl FromStr for Order {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        if text.eq_ignore_ascii_case("free") {
            return Ok(Self::FREE);
        }
        let colours: Option<Vec<Colour>> = text.chars().map(Colour::from_symbol).collect();
        colours
            .and_then(|colours| Self::fixed(colours.try_into().ok()?))
            .ok_or(RuleError("`free`, or each of the letters r g b y p once"))
    }
}

/// Which way columns move when one empties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Slide {
    /// The columns on its left move right, as in the contest.
    #[default]
    Right,
    /// The columns on its right move left.
    Left,
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Right { "right" } else { "left" })
    }
}

impl FromStr for Slide {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        by_name(&[Self::Right, Self::Left], text).ok_or(RuleError("`right` or `left`"))
    }
}

impl FromStr for Scoring {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        by_name(Self::ALL, text).ok_or(RuleError(
            "breaker, samegame, jsgames, codingame, tatham, tatham1, popstar or clear",
        ))
    }
}

fn by_name<T: Copy + fmt::Display>(choices: &[T], name: &str) -> Option<T> {
    choices.iter().copied().find(|choice| choice.to_string().eq_ignore_ascii_case(name))
}

/// What a score is the best under. The default is the contest's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Which groups may be broken.
    pub order: Order,
    /// What they are worth.
    pub scoring: Scoring,
}

impl Rules {
    /// Rules with this order and scoring.
    pub fn new(order: Order, scoring: Scoring) -> Self {
        Self { order, scoring }
    }
}

/// The rules of a game that people play, and the way that its columns slide. It is parsed from the
/// game's name, as `docs/rules.md` lists them.
///
/// ```
/// use dropsolve::bubble::{Order, Preset, Scoring, Slide};
///
/// let Preset { rules, slide, .. } = "swell-foop".parse()?;
/// assert_eq!((rules.order, rules.scoring, slide), (Order::FREE, Scoring::CodinGame, Slide::Left));
/// # Ok::<(), dropsolve::bubble::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Preset {
    pub rules: Rules,
    pub slide: Slide,
}

impl Preset {
    /// Every name.
    pub const NAMES: &[&str] = &[
        "contest",
        "breaker",
        "samegame",
        "jsgames",
        "codingame",
        "swell-foop",
        "ksame",
        "tatham",
        "popstar",
        "clear",
    ];
}

impl FromStr for Preset {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let names = "contest, breaker, samegame, jsgames, codingame, swell-foop, ksame, tatham, popstar or clear";
        let (scoring, slide) = match by_name(Self::NAMES, text).ok_or(RuleError(names))? {
            "contest" => return Ok(Self::default()),
            "breaker" => (Scoring::Breaker, Slide::Right),
            "swell-foop" | "ksame" => (Scoring::CodinGame, Slide::Left),
            name => (name.parse()?, Slide::Left),
        };
        Ok(Self { rules: Rules::new(Order::FREE, scoring), slide })
    }
}

/// Text that does not name a game, an order, a scoring or a way to slide.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct RuleError(&'static str);
