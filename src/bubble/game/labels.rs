//! A user's own symbols for the colours.

use std::{array, str::FromStr, sync::Arc};

use unicode_segmentation::UnicodeSegmentation;

use super::colour::Colour;

/// A label has at most this many bytes. The longest emoji has 35.
const MOST_BYTES: usize = 40;

/// A user's own symbols for the colours, in the order of [`Colour::ALL`]. None can control a terminal.
///
/// ```
/// use dropsolve::bubble::game::{Colour, Labels};
///
/// let labels: Labels = "12345".parse()?;
/// assert_eq!(labels.name(Colour::Red), "1");
/// # Ok::<(), dropsolve::bubble::game::LabelError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Labels {
    names: Arc<[Option<String>; Colour::COUNT]>,
    /// If they came with a game ID from Simon Tatham's Same Game, how many colours that gave.
    tatham_colours: Option<u8>,
}

impl Labels {
    /// A label for each of the first colours, or none to leave it its own name.
    pub fn new(labels: &[Option<String>]) -> Result<Self, LabelError> {
        let all = || labels.iter().flatten();
        let is_sound = |label: &String| {
            is_printable(label) && all().filter(|&other| other == label).count() == 1
        };
        if labels.len() > Colour::COUNT || !all().all(is_sound) {
            return Err(LabelError);
        }
        let names = array::from_fn(|colour| labels.get(colour).cloned().flatten());
        Ok(Self { names: Arc::new(names), tatham_colours: None })
    }

    /// The names that Tatham's Same Game has.
    pub(crate) fn tatham() -> Self {
        let own = ["red", "green", "blue", "yellow", "magenta"];
        let names = array::from_fn(|colour| own.get(colour).map(|&name| name.to_owned()));
        Self { names: Arc::new(names), tatham_colours: None }
    }

    /// Those names, for a board from a game ID with this many `colours`.
    pub(crate) fn of_game_id(colours: u8) -> Self {
        Self { tatham_colours: Some(colours), ..Self::tatham() }
    }

    pub(crate) fn tatham_colours(&self) -> Option<u8> {
        self.tatham_colours
    }

    /// The label of `colour`, if it has one.
    pub fn get(&self, colour: Colour) -> Option<&str> {
        self.names[colour as usize].as_deref()
    }

    /// The label of `colour`, or else its own name.
    pub fn name(&self, colour: Colour) -> &str {
        self.get(colour).unwrap_or(colour.name())
    }

    /// What stands for `colour` in a drawing: its label, or the initial of a word. If an earlier label
    /// has that initial too, it is the word's first letter that no label starts with or is drawn as.
    pub fn symbol(&self, colour: Colour) -> &str {
        let name = self.name(colour);
        if !name.bytes().all(|byte| byte.is_ascii_alphabetic()) {
            return name;
        }
        let labelled = || Colour::ALL.iter().copied().filter(|&other| self.get(other).is_some());
        let is_initial_of = |letter: &str, other| self.name(other).starts_with(letter);
        let initial = &name[..1];
        if !labelled().any(|other| other < colour && is_initial_of(initial, other)) {
            return initial;
        }
        let taken: Vec<_> =
            labelled().filter(|&other| other < colour).map(|it| self.symbol(it)).collect();
        let is_free = |letter: &&str| {
            !taken.contains(letter) && !labelled().any(|other| is_initial_of(letter, other))
        };
        (1..name.len()).map(|at| &name[at..=at]).find(is_free).unwrap_or(initial)
    }
}

impl PartialEq for Labels {
    fn eq(&self, other: &Self) -> bool {
        self.names == other.names
    }
}

impl Eq for Labels {}

impl FromStr for Labels {
    type Err = LabelError;

    /// Reads one to ten symbols. Commas and spaces are skipped.
    fn from_str(text: &str) -> Result<Self, LabelError> {
        let symbols = text.graphemes(true).filter(|&symbol| symbol != "," && symbol != " ");
        let labels: Vec<_> = symbols.map(|symbol| Some(symbol.to_owned())).collect();
        if labels.is_empty() { Err(LabelError) } else { Self::new(&labels) }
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
#[error("expected one to ten different, printable symbols")]
#[non_exhaustive]
pub struct LabelError;
