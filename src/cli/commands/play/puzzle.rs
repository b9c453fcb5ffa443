//! What the player needs to know of either game.

use std::time::Duration;

use dropsolve::record::Record;
use ratatui::style::Color;

/// A row and a column, from 0 at the top left.
pub type Place = (usize, usize);

#[derive(Clone)]
pub struct Tile {
    pub symbol: String,
    /// Stands in for a symbol that is too wide for the screen.
    pub letter: char,
    pub colour: Color,
}

/// The best result known after one move.
#[derive(Clone, Debug)]
pub struct Rating<M> {
    pub first: M,
    /// That of the whole game. There is none if it is lost.
    pub total: Option<i32>,
    pub is_proven: bool,
    /// The moves that follow, if the search gives them.
    pub rest: Vec<M>,
}

/// A game as it stands.
pub trait Puzzle: Clone + Send + 'static {
    type Move: Copy + PartialEq + Send + 'static;

    /// What totals count.
    const UNIT: &str;

    fn moves(&self) -> Vec<Self::Move>;

    fn after(&self, chosen: Self::Move) -> Self;

    /// The rows from the top, with `chosen` in view.
    fn tiles(&self, chosen: Option<Self::Move>) -> Vec<Vec<Option<Tile>>>;

    fn places(&self, chosen: Self::Move) -> Vec<Place>;

    /// Where a move is to the arrow keys. No two are in one place.
    fn anchor(chosen: Self::Move) -> Place;

    /// Whether pointing at `place` can mean `chosen`.
    fn is_at(&self, chosen: Self::Move, place: Place) -> bool;

    /// A few words.
    fn label(&self, chosen: Self::Move) -> String;

    /// The score, and what is to come or how the game has ended.
    fn status(&self) -> String;

    fn record(&self, case: u64, moves: &[Self::Move]) -> Record;
}

/// Rates each move of a game in about the time given, or says why it can't.
pub trait Search<P: Puzzle>: Send + 'static {
    /// Readies the next search, and returns what stops it.
    fn prepare(&mut self) -> Box<dyn Fn() + Send>;

    fn rate(&mut self, game: &P, time: Duration) -> Result<Vec<Rating<P::Move>>, String>;
}
