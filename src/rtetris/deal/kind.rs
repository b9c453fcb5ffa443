//! The kinds of hand that catch a wrong solution.

use std::{fmt, str::FromStr};

use crate::rtetris::{HandError, Pit};

/// What a dealt hand is chosen for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing: its pieces are uniformly random.
    #[default]
    Random,
    /// It is lost, but only in its last tenth.
    LateLoss,
    /// It is won, with fewer lines than its cells could fill.
    Short,
    /// It is won, but only by an overhang that vanishes.
    Overhang,
    /// It is lost, but would be won if the height were tested after rows vanish.
    Ceiling,
    /// It is won, but not by keeping only the 2,000 profiles with the fewest cells.
    Narrow,
    /// Each of the others in turn, as far as the pit and the lengths allow.
    Tough,
}

impl Kind {
    /// Every kind.
    pub const ALL: &[Self] = &[
        Self::Random,
        Self::LateLoss,
        Self::Short,
        Self::Overhang,
        Self::Ceiling,
        Self::Narrow,
        Self::Tough,
    ];

    /// The name that it is displayed and parsed as.
    pub fn name(self) -> &'static str {
        ["random", "late-loss", "short", "overhang", "ceiling", "narrow", "tough"][self as usize]
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Kind {
    type Err = DealError;

    fn from_str(text: &str) -> Result<Self, DealError> {
        Self::ALL.iter().copied().find(|kind| kind.name() == text).ok_or(DealError::UnknownKind)
    }
}

/// Hands that can't be dealt.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum DealError {
    #[error(transparent)]
    Length(#[from] HandError),
    #[error("expected random, late-loss, short, overhang, ceiling, narrow or tough")]
    UnknownKind,
    #[error("found no `{kind}` hand of at most {longest} pieces for a {pit} pit")]
    NotFound { kind: Kind, longest: usize, pit: Pit },
}
