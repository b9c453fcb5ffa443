//! Which symbol is which colour.

use crate::bubble::{Colour, Labels};

/// Tatham's colours 1 to 5.
pub const TATHAM: [Colour; 5] =
    [Colour::Blue, Colour::Green, Colour::Red, Colour::Yellow, Colour::Purple];
/// Emoji that should be drawn in their own colours, in the order of [`Colour::ALL`].
const EMOJI: [&str; 5] = ["🟥🔴❤", "🟩🟢💚", "🟦🔵💙", "🟨🟡💛", "🟪🟣💜"];

#[derive(Clone, Default)]
pub enum Symbols {
    /// The contest's digits, and the colours' initials.
    #[default]
    Standard,
    Given(Labels),
    /// Any five, which each board chooses for itself.
    Any,
}

#[derive(Clone, Default)]
pub struct Alphabet {
    pub symbols: Symbols,
    /// A mark for an empty cell, beside the usual ones.
    pub empty: Option<String>,
    pub is_tatham: bool,
}

impl Alphabet {
    pub fn is_plain(&self) -> bool {
        matches!(self.symbols, Symbols::Standard) && self.empty.is_none()
    }

    pub fn is_empty_cell(&self, symbol: &str) -> bool {
        matches!(symbol, "." | "-" | "-1")
            || self.empty.as_deref().is_some_and(|mark| is_same(mark, symbol))
    }

    /// The colour for each of a board's own `symbols`, and the labels that it needs, if any.
    pub fn colours_for(
        &self,
        symbols: &[String],
        needs_labels: bool,
    ) -> (Vec<Colour>, Option<Labels>) {
        let tatham =
            |symbol: &String| TATHAM.get(symbol.parse::<usize>().ok()?.checked_sub(1)?).copied();
        if let Some(colours) =
            symbols.iter().map(tatham).collect::<Option<_>>().filter(|_| self.is_tatham)
        {
            return (colours, Some(Labels::tatham()));
        }
        let is_standard = symbols.iter().all(|symbol| standard(symbol).is_some())
            && symbols.windows(2).all(|pair| is_digit(&pair[0]) == is_digit(&pair[1]));
        let (mut labels, mut colours) = ([const { None }; 5], vec![None; symbols.len()]);
        // Those with a colour of their own choose first.
        for is_choosy in [true, false] {
            for (symbol, colour) in
                symbols.iter().zip(&mut colours).filter(|(_, colour)| colour.is_none())
            {
                let suits = |&other: &Colour| {
                    standard(symbol) == Some(other)
                        || symbol.starts_with(|first| EMOJI[other as usize].contains(first))
                };
                *colour = Colour::ALL.into_iter().find(|other| {
                    labels[*other as usize].is_none() && (!is_choosy || suits(other))
                });
                colour.inspect(|&colour| labels[colour as usize] = Some(symbol.clone()));
            }
        }
        (
            colours.into_iter().flatten().collect(),
            Labels::new(labels).ok().filter(|_| needs_labels || !is_standard),
        )
    }
}

pub fn standard(symbol: &str) -> Option<Colour> {
    Colour::from_symbol(symbol.parse().ok()?)
}

pub fn is_digit(symbol: &str) -> bool {
    symbol.starts_with(|first: char| first.is_ascii_digit())
}

/// Editors add and drop the selector that asks for an emoji to be drawn in colour.
pub fn is_same(one: &str, other: &str) -> bool {
    one.trim_end_matches('\u{fe0f}') == other.trim_end_matches('\u{fe0f}')
}

/// Whether one of the two may be a slip for the other.
pub fn look_alike(one: &str, other: &str) -> bool {
    let [one, other] = [one, other].map(|symbol| symbol.to_lowercase().replace('0', "o"));
    one == other
}
