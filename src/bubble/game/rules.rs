//! Everything that decides a game, and the games that people play.

use std::{fmt, num::NonZero, str::FromStr};

use super::{colour::Colour, rule_error::RuleError, scoring::Scoring};

/// Everything that decides a game, beside its board. The default is the contest's rules.
///
/// ```
/// use dropsolve::bubble::game::{Goal, Rules, Slide};
///
/// let mut rules = Rules::of_game("swell-foop")?;
/// assert_eq!(rules.slide, Slide::Left);
/// rules.goal = Goal::FewestMoves;
/// # Ok::<(), dropsolve::bubble::game::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rules {
    /// Which colours may go.
    pub order: Order,
    /// The fewest bubbles that a move may break.
    pub smallest_group: NonZero<u16>,
    /// What happens to a column that empties.
    pub slide: Slide,
    /// What moves, and the end, are worth.
    pub scoring: Scoring,
    /// What makes one play better than another.
    pub goal: Goal,
}

impl Rules {
    const CONTEST: Self = Self {
        order: Order::CONTEST,
        smallest_group: NonZero::new(2).unwrap(),
        slide: Slide::Right,
        scoring: Scoring::BREAKER,
        goal: Goal::Score,
    };

    /// That game is won only by clearing the board.
    pub(super) const TATHAM: Self = Self { goal: Goal::MustClear, ..Self::free(Scoring::TATHAM) };

    const FORMER: Self = Self {
        smallest_group: NonZero::<u16>::MIN,
        slide: Slide::None,
        goal: Goal::FewestMoves,
        ..Self::free(Scoring::BREAKER)
    };

    /// The games that people play, by name, as `docs/rules.md` lists them.
    pub const GAMES: &[(&str, Self)] = &[
        ("contest", Self::CONTEST),
        ("breaker", Self { order: Order::FREE, ..Self::CONTEST }),
        ("samegame", Self::free(Scoring::SAMEGAME)),
        ("jsgames", Self::free(Scoring::JSGAMES)),
        ("codingame", Self::free(Scoring::CODINGAME)),
        ("swell-foop", Self::free(Scoring::CODINGAME)),
        ("ksame", Self::free(Scoring::CODINGAME)),
        ("tatham", Self::TATHAM),
        ("popstar", Self::free(Scoring::POPSTAR)),
        ("clear", Self::free(Scoring::CLEAR)),
        ("schadd", Self::free(Scoring::SCHADD)),
        ("klickety", Self::free(Scoring::CLEAR)),
        ("brickpop", Self::free(Scoring::CLEAR)),
        ("former", Self::FORMER),
    ];

    const fn free(scoring: Scoring) -> Self {
        Self { order: Order::FREE, slide: Slide::Left, scoring, ..Self::CONTEST }
    }

    /// The rules of one of [`Rules::GAMES`], whose name may be in any case.
    pub fn of_game(name: &str) -> Result<Self, RuleError> {
        RuleError::look_up(Self::GAMES, name).map_err(|error| match listed_name(name) {
            Some(listed) => RuleError::expected(format!("`{listed}` for that game")),
            None => error,
        })
    }

    pub(crate) fn smallest(&self) -> usize {
        self.smallest_group.get().into()
    }
}

/// What [`Rules::GAMES`] calls a game that is spelt otherwise, or sold under another `name`.
fn listed_name(name: &str) -> Option<&'static str> {
    const OTHER_NAMES: [(&str, &str); 4] = [
        ("jawbreaker", "breaker"),
        ("bubblebreaker", "breaker"),
        ("bubblet", "breaker"),
        ("clickomania", "clear"),
    ];
    let letters = |text: &str| text.to_lowercase().replace(['-', '_', ' '], "");
    let mut names = Rules::GAMES.iter().map(|&(listed, _)| (listed, listed)).chain(OTHER_NAMES);
    names.find(|(known, _)| letters(known) == letters(name)).map(|(_, listed)| listed)
}

impl Default for Rules {
    fn default() -> Self {
        Self::CONTEST
    }
}

/// Which groups the player may choose from. Written as five initials, like `rgbyp`, or `free`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Order(Option<[Colour; 5]>);

impl Order {
    /// The contest's order: red, green, blue, yellow, purple.
    pub const CONTEST: Self = Self(Some(Colour::CONTEST));
    /// Any group at any time.
    pub const FREE: Self = Self(None);

    /// Every move must take the first of `colours` that has a group. They must be the contest's five.
    pub fn fixed(colours: [Colour; 5]) -> Option<Self> {
        let has_each = Colour::CONTEST.iter().all(|colour| colours.contains(colour));
        has_each.then_some(Self(Some(colours)))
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
            .ok_or_else(|| RuleError::expected("`free`, or each of the letters r g b y p once"))
    }
}

/// What happens to a column that empties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Slide {
    /// The columns on its left move right, as in the contest.
    #[default]
    Right,
    /// The columns on its right move left.
    Left,
    /// It stays as a gap.
    None,
}

impl Slide {
    const NAMED: [(&str, Self); 3] =
        [("right", Self::Right), ("left", Self::Left), ("none", Self::None)];
}

impl fmt::Display for Slide {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED[*self as usize].0)
    }
}

impl FromStr for Slide {
    type Err = RuleError;

    fn from_str(name: &str) -> Result<Self, RuleError> {
        RuleError::look_up(&Self::NAMED, name)
    }
}

/// What makes one play better than another. Under each, play goes on until no group is left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The highest score. Written `score`.
    #[default]
    Score,
    /// The highest score among plays that clear the board. Written `must-clear`.
    MustClear,
    /// The fewest moves that clear the board. Written `fewest-moves`.
    FewestMoves,
}

impl Goal {
    const NAMED: [(&str, Self); 3] = [
        ("score", Self::Score),
        ("must-clear", Self::MustClear),
        ("fewest-moves", Self::FewestMoves),
    ];
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMED[*self as usize].0)
    }
}

impl FromStr for Goal {
    type Err = RuleError;

    fn from_str(name: &str) -> Result<Self, RuleError> {
        RuleError::look_up(&Self::NAMED, name)
    }
}
