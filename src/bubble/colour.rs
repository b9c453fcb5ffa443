//! The five colours.

use std::fmt;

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
