//! What a file says of a board beyond its cells: its own symbols, and perhaps its scoring.

use std::{
    hash::{Hash, Hasher},
    str::FromStr,
    sync::Arc,
};

use unicode_segmentation::UnicodeSegmentation;

use super::Colour;

/// A label has at most this many bytes. The longest emoji has 35.
const MOST_BYTES: usize = 40;

/// A user's own symbols for the five colours, in the order red, green, blue, yellow, purple. None can
/// control a terminal.
///
/// ```
/// use dropsolve::bubble::{Colour, Labels};
///
/// let labels: Labels = "12345".parse()?;
/// assert_eq!(labels.name(Colour::Red), "1");
/// # Ok::<(), dropsolve::bubble::LabelError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Labels(Arc<[Option<String>; 5]>);

impl Labels {
    /// A label for each colour, or none to leave it its own name.
    pub fn new(labels: [Option<String>; 5]) -> Result<Self, LabelError> {
        let all = || labels.iter().flatten();
        let is_sound = |label: &String| {
            is_printable(label) && all().filter(|&other| other == label).count() == 1
        };
        if all().all(is_sound) { Ok(Self(Arc::new(labels))) } else { Err(LabelError) }
    }

    /// The colours as Simon Tatham's Same Game names them.
    pub(super) fn tatham() -> Self {
        Self(Arc::new(
            ["red", "green", "blue", "yellow", "magenta"].map(|name| Some(name.to_owned())),
        ))
    }

    /// The label of `colour`, if it has one.
    pub fn get(&self, colour: Colour) -> Option<&str> {
        self.0[colour as usize].as_deref()
    }

    /// The label of `colour`, or else its own name.
    pub fn name(&self, colour: Colour) -> &str {
        self.get(colour).unwrap_or(colour.name())
    }

    /// What stands for `colour` in a drawing: its label, or the initial of a word.
    pub fn symbol(&self, colour: Colour) -> &str {
        let name = self.name(colour);
        if name.bytes().all(|byte| byte.is_ascii_alphabetic()) { &name[..1] } else { name }
    }
}

impl FromStr for Labels {
    type Err = LabelError;

    /// Reads one to five symbols. Commas and spaces are skipped.
    fn from_str(text: &str) -> Result<Self, LabelError> {
        let mut symbols = text
            .graphemes(true)
            .filter(|&symbol| symbol != "," && symbol != " ")
            .map(str::to_owned);
        let labels = [(); 5].map(|()| symbols.next());
        if labels[0].is_none() || symbols.next().is_some() {
            Err(LabelError)
        } else {
            Self::new(labels)
        }
    }
}

/// Whether `label` is short and shows as itself: no control, space, or change of direction.
pub fn is_printable(label: &str) -> bool {
    let is_plain = |symbol: char| {
        symbol.is_ascii_graphic()
            || symbol.escape_debug().len() == 1
                && symbol != ' '
                && symbol != char::REPLACEMENT_CHARACTER
    };
    let is_whole =
        |grapheme: &str| grapheme.starts_with(is_plain) && !grapheme.contains(char::is_control);
    (1..=MOST_BYTES).contains(&label.len()) && label.graphemes(true).all(is_whole)
}

/// Symbols that can't be labels.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected one to five different, printable symbols")]
#[non_exhaustive]
pub struct LabelError;

/// All legends are equal, so that boards with the same cells are.
#[derive(Clone, Debug, Default)]
pub struct Legend {
    pub labels: Option<Labels>,
    /// Whether the board is from a game ID with `s1`.
    pub has_first_scoring: bool,
}

impl PartialEq for Legend {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Legend {}

impl Hash for Legend {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}
