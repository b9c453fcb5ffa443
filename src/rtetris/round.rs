//! A hand as it is being played.

use std::sync::Arc;

use super::{
    game::Game,
    hand::{Hand, Move},
    outcome::Outcome,
    piece::Piece,
    pit::Profile,
};
use crate::session::{Puzzle, Wording};

/// A hand as far as it has been played, for a [`Session`](crate::session::Session).
///
/// ```
/// use dropsolve::{rtetris::{Outcome, Pit, Profile, Round, Solver, Table}, session::Session};
///
/// let mut session = Session::new(Round::new("IO".parse()?, Profile::empty(Pit::CONTEST)));
/// session.learn(session.turn(), Solver::new(&Table::contest()).plans(session.game())?);
/// while let Some(best) = session.best() {
///     session.play(best.first)?;
/// }
/// assert_eq!(session.game().outcome(), Some(Outcome::Won { lines: 1 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Round {
    hand: Arc<Hand>,
    placed: usize,
    lines: u32,
    game: Game,
}

impl Round {
    /// `hand`, to be played from `start`.
    pub fn new(hand: Hand, start: Profile) -> Self {
        Self { hand: Arc::new(hand), placed: 0, lines: 0, game: Game::new(start) }
    }

    /// All of the hand, with the pieces that have been placed.
    pub fn hand(&self) -> &Hand {
        &self.hand
    }

    /// The pieces still to be placed.
    pub fn pieces_left(&self) -> &[Piece] {
        &self.hand.pieces()[self.placed..]
    }

    /// The lines removed so far.
    pub fn lines(&self) -> u32 {
        self.lines
    }

    /// The pit as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// How it has ended, once no move is left.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.pieces_left() {
            [] => Some(Outcome::Won { lines: self.lines }),
            _ => self.legal_moves().is_empty().then_some(Outcome::Lost),
        }
    }
}

impl Puzzle for Round {
    type Move = Move;
    type Outcome = Outcome;

    fn legal_moves(&self) -> Vec<Move> {
        self.pieces_left().first().map_or(Vec::new(), |&piece| self.game.legal_moves(piece))
    }

    fn after(&self, chosen: Move) -> Option<Self> {
        let mut next = self.clone();
        next.placed += 1;
        next.lines += u32::from(chosen.cleared);
        let is_its_turn = self.pieces_left().first() == Some(&chosen.piece);
        (is_its_turn && next.game.play_move(chosen) == Ok(chosen)).then_some(next)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.outcome()
    }

    fn number(outcome: Outcome) -> Option<i32> {
        outcome.lines().map(|lines| lines as i32)
    }
}

impl Wording for Round {
    fn unit(&self) -> &'static str {
        "line"
    }

    fn stake(&self) -> &'static str {
        "the win"
    }

    fn failure(&self) -> &'static str {
        "loses"
    }

    fn instruction(&self, chosen: Move) -> String {
        chosen.to_string()
    }
}
