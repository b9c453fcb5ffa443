//! What the player shows of either game.

use anstyle::Style;
use dropsolve::{record::Record, session::Wording};

/// A row and a column, from 0 at the top left.
pub type Spot = (usize, usize);

#[derive(Clone)]
pub struct Tile {
    pub symbol: String,
    /// Stands in for a symbol that is too wide for the screen.
    pub letter: char,
    pub style: Style,
}

/// The words for what a game's outcomes count.
pub struct Measure {
    /// What a number counts, such as "points".
    pub unit: &'static str,
    /// A game that reaches no number, in the list and in a sentence.
    pub failed: &'static str,
    pub fails: &'static str,
}

pub trait View: Wording<Move: Send, Outcome: Send> + Send + 'static {
    fn measure(&self) -> Measure;

    /// The rows from the top, with `chosen` in view.
    fn tiles(&self, chosen: Option<Self::Move>) -> Vec<Vec<Option<Tile>>>;

    fn spots(&self, chosen: Self::Move) -> Vec<Spot>;

    /// Where a move is to the arrow keys. No two are in one spot.
    fn anchor(chosen: Self::Move) -> Spot;

    /// Whether pointing at `spot` can mean `chosen`.
    fn is_at(&self, chosen: Self::Move, spot: Spot) -> bool;

    /// A few words.
    fn label(&self, chosen: Self::Move) -> String;

    /// The score, and what is to come or how the game has ended.
    fn status(&self) -> String;

    fn record(&self, case: u64, moves: &[Self::Move]) -> Record;
}
