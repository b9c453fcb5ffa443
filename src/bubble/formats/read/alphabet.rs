//! Which symbol is which colour.

use crate::bubble::{
    formats::game_id::TATHAM_COLOURS,
    game::{Colour, Labels},
};

/// Emoji that should be drawn in their own colours.
const EMOJI: [(Colour, &str); 6] = [
    (Colour::Red, "🟥🔴❤"),
    (Colour::Green, "🟩🟢💚"),
    (Colour::Blue, "🟦🔵💙"),
    (Colour::Yellow, "🟨🟡💛"),
    (Colour::Purple, "🟪🟣💜"),
    (Colour::Orange, "🟧🟠🧡"),
];

#[derive(Clone, Default)]
pub enum Symbols {
    /// The contest's digits, and the colours' initials.
    #[default]
    Standard,
    Given(Labels),
    /// Up to ten of any kind, which each board chooses for itself.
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
        // With five or fewer, a board keeps to the colours that the fastest methods take.
        let palette =
            if symbols.len() > Colour::CONTEST.len() { Colour::ALL } else { &Colour::CONTEST };
        let tatham = |symbol: &String| {
            let index = symbol.parse::<usize>().ok()?.checked_sub(1)?;
            TATHAM_COLOURS[..palette.len()].get(index).copied()
        };
        if self.is_tatham
            && let Some(colours) = symbols.iter().map(tatham).collect()
        {
            return (colours, Some(Labels::tatham()));
        }
        let is_one_kind = symbols.windows(2).all(|pair| is_digit(&pair[0]) == is_digit(&pair[1]));
        if is_one_kind
            && !needs_labels
            && let Some(colours) = symbols.iter().map(|symbol| standard(symbol)).collect()
        {
            return (colours, None);
        }
        let mut labels = vec![None; palette.len()];
        let mut colours = vec![None; symbols.len()];
        // Those with a colour of their own choose first.
        for is_choosy in [true, false] {
            for (symbol, colour) in
                symbols.iter().zip(&mut colours).filter(|(_, colour)| colour.is_none())
            {
                *colour = palette.iter().copied().find(|&other| {
                    labels[other as usize].is_none() && (!is_choosy || suits(symbol, other))
                });
                colour.inspect(|&colour| labels[colour as usize] = Some(symbol.clone()));
            }
        }
        (colours.into_iter().flatten().collect(), Labels::new(&labels).ok())
    }
}

fn suits(symbol: &str, colour: Colour) -> bool {
    let is_its_emoji = |&(own, emoji): &(Colour, &str)| {
        own == colour && symbol.starts_with(|first| emoji.contains(first))
    };
    symbol.parse().ok().and_then(Colour::from_symbol) == Some(colour)
        || EMOJI.iter().any(is_its_emoji)
}

/// The colour of one of the contest's digits, or of its initial.
pub fn standard(symbol: &str) -> Option<Colour> {
    Colour::from_symbol(symbol.parse().ok()?).filter(|colour| colour.is_in_contest())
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
    let plain = |symbol: &str| {
        let narrowed: String = symbol.chars().map(narrow).collect();
        narrowed.to_lowercase().replace('0', "o")
    };
    plain(one) == plain(other)
}

/// The ASCII character of which `symbol` is the full-width form, or else itself.
fn narrow(symbol: char) -> char {
    match symbol {
        '！'..='～' => char::from((symbol as u32 - '！' as u32) as u8 + b'!'),
        _ => symbol,
    }
}
