//! The colours, and the rules that a game can be played under.

use std::{fmt, str::FromStr};

/// The colour of a bubble. In the contest's files these are the digits 0 to 4.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
}

impl Colour {
    /// Every colour, in the order of their digits.
    pub const ALL: [Self; 5] = [Self::Red, Self::Green, Self::Blue, Self::Yellow, Self::Purple];

    /// The colour's name, in lower case.
    pub fn name(self) -> &'static str {
        ["red", "green", "blue", "yellow", "purple"][self as usize]
    }

    /// The initial of the colour's name, as a capital.
    pub fn letter(self) -> char {
        char::from(b"RGBYP"[self as usize])
    }

    /// The digit that stands for the colour, `'0'` to `'4'`.
    pub fn digit(self) -> char {
        char::from(b'0' + self as u8)
    }

    /// The colour with this digit, or this initial in either case.
    pub fn from_symbol(symbol: char) -> Option<Self> {
        match symbol {
            '0'..='4' => Some(Self::ALL[symbol as usize - '0' as usize]),
            _ => {
                Self::ALL.into_iter().find(|colour| colour.letter() == symbol.to_ascii_uppercase())
            }
        }
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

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

/// How points are given.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Scoring {
    /// X(X-1) for a group of X.
    #[default]
    Breaker,
    /// (X-2)² for a group of X. At the end, 1,000 for an empty board, or else minus (count-2)² for
    /// each colour with bubbles left.
    SameGame,
}

impl Scoring {
    pub(super) const CLEARING_BONUS: i32 = 1000;

    /// The points for breaking `size` bubbles. A lone bubble can't be broken, and is worth none.
    pub(super) fn points(self, size: u32) -> i32 {
        self.deductions().iter().map(|&less| size.saturating_sub(less.into()) as i32).product()
    }

    /// A group's points are the product of its size less each of these.
    #[inline(always)]
    pub(super) const fn deductions(self) -> [u16; 2] {
        match self {
            Self::Breaker => [0, 1],
            Self::SameGame => [2, 2],
        }
    }

    /// The points for ending the game with this many bubbles of each colour.
    pub(super) fn ending(self, left: [u32; 5]) -> i32 {
        let penalty = |&count: &u32| if count == 0 { 0 } else { (count as i32 - 2).pow(2) };
        match self {
            Self::Breaker => 0,
            Self::SameGame if left == [0; 5] => Self::CLEARING_BONUS,
            Self::SameGame => -left.iter().map(penalty).sum::<i32>(),
        }
    }
}

impl fmt::Display for Scoring {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Breaker { "breaker" } else { "samegame" })
    }
}

impl FromStr for Scoring {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        by_name([Self::Breaker, Self::SameGame], text).ok_or(RuleError("`breaker` or `samegame`"))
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
        by_name([Self::Right, Self::Left], text).ok_or(RuleError("`right` or `left`"))
    }
}

fn by_name<T: fmt::Display>(choices: [T; 2], name: &str) -> Option<T> {
    choices.into_iter().find(|choice| choice.to_string().eq_ignore_ascii_case(name))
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

/// Text that does not name an order, a scoring or a way to slide.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {0}")]
pub struct RuleError(&'static str);
