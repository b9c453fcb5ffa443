//! A record of either game.

use std::io::{self, Write};

use serde::{Deserialize, Serialize};

use super::{
    asked::Asked,
    bubble::BoardRecord,
    rtetris::HandRecord,
    verdict::{BadRecord, Checked, Played},
};
use crate::{
    bubble::{
        game::{self, Game, NamedGame, Rules},
        solver::Solution,
    },
    rtetris,
    session::{Hint, Review},
};

/// One game with its moves, and the result that they are claimed to give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Record(pub(super) Either);

/// Each has the name of its game inside, after the version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected the record of a hand or of a board")]
pub(super) enum Either {
    Hand(HandRecord),
    Board(Box<BoardRecord>),
}

impl Record {
    /// The record of a solved hand.
    pub fn of_hand(
        case: u64,
        start: rtetris::Profile,
        hand: &rtetris::Hand,
        solution: &rtetris::Solution,
    ) -> Self {
        Self(Either::Hand(HandRecord::solved(case, start, hand, solution)))
    }

    /// The record of a solved board. It starts where `game` stands, with no points.
    pub fn of_solved_game(case: u64, game: &Game, solution: &Solution) -> Self {
        Self(Either::Board(Box::new(BoardRecord::solved(case, game, solution))))
    }

    /// The record of some moves of a hand. It claims no result, so they need not finish the game.
    pub fn of_drops(
        case: u64,
        start: rtetris::Profile,
        hand: &rtetris::Hand,
        moves: &[rtetris::Move],
    ) -> Self {
        Self(Either::Hand(HandRecord::new(case, start, hand, moves)))
    }

    /// The same for a board.
    pub fn of_game(case: u64, game: &Game, moves: &[game::Move]) -> Self {
        Self(Either::Board(Box::new(BoardRecord::new(case, game, moves))))
    }

    /// Adds hints to the record of a hand. That of a board stays as it is.
    #[must_use]
    pub fn with_hand_hints(self, hints: &[rtetris::Hint]) -> Self {
        match self.0 {
            Either::Hand(record) => Self(Either::Hand(record.with_hints(hints))),
            Either::Board(_) => self,
        }
    }

    /// Adds the hints for `game` to its record. That of a hand stays as it is.
    #[must_use]
    pub fn with_game_hints(self, game: &Game, hints: &[Hint<Game>]) -> Self {
        match self.0 {
            Either::Board(record) => Self(Either::Board(record.with_hints(game, hints).into())),
            Either::Hand(_) => self,
        }
    }

    /// A record written out in full: its rules, its legal moves with their details, and its result or its fault.
    pub fn of_checked(case: u64, checked: &Checked) -> Self {
        let record = Self(match &checked.played {
            Played::Rtetris { start, hand, moves } => {
                Either::Hand(HandRecord::new(case, *start, hand, moves).with_verdict(checked))
            }
            Played::Bubble { game, moves } => Either::Board(
                BoardRecord::new(case, game, moves).with_verdict(game, checked).into(),
            ),
        });
        let record = checked.name.into_iter().fold(record, Self::with_name);
        checked.made.into_iter().fold(record, Self::with_moves_made)
    }

    /// Says that the player had `made` only this many of its moves. The rest are a plan.
    #[must_use]
    pub fn with_moves_made(mut self, made: usize) -> Self {
        match &mut self.0 {
            Either::Hand(record) => record.made = Some(made),
            Either::Board(record) => record.made = Some(made),
        }
        self
    }

    /// Names the game of a board, unless its rules tell: several games have the same.
    #[must_use]
    pub fn with_name(mut self, game: NamedGame) -> Self {
        let first = Rules::GAMES.iter().find(|(_, rules)| *rules == game.rules);
        if let Either::Board(record) = &mut self.0
            && first.is_some_and(|&(name, _)| name != game.name)
        {
            record.name = Some(game.name.to_owned());
        }
        self
    }

    /// Adds the review of a hand to its record. That of a board stays as it is.
    #[must_use]
    pub fn with_hand_review(mut self, review: &Review<rtetris::Round>) -> Self {
        if let Either::Hand(record) = &mut self.0 {
            record.add_review(review);
        }
        self
    }

    /// Adds the review of a board to its record. That of a hand stays as it is.
    #[must_use]
    pub fn with_game_review(mut self, review: &Review<Game>) -> Self {
        if let Either::Board(record) = &mut self.0 {
            record.add_review(review);
        }
        self
    }

    /// The case's number in the input that it came from, if the record gives it.
    pub fn case(&self) -> Option<u64> {
        match &self.0 {
            Either::Hand(record) => record.case,
            Either::Board(record) => record.case,
        }
    }

    /// Writes the record as one line of JSON.
    pub fn write_line(&self, mut out: impl Write) -> io::Result<()> {
        match &self.0 {
            Either::Hand(record) => out.write_all(&record.to_json()?)?,
            Either::Board(record) => serde_json::to_writer(&mut out, record)?,
        }
        out.write_all(b"\n")
    }

    /// Plays the moves on a plain grid, with neither the table nor a search, and checks all that
    /// the record says of them. It does not check that no play is better.
    pub fn check(&self) -> Result<Checked, BadRecord> {
        self.check_with(&Asked::default())
    }

    /// As [`Record::check`], under the rules that were `asked` for.
    pub fn check_with(&self, asked: &Asked) -> Result<Checked, BadRecord> {
        match &self.0 {
            Either::Hand(record) => record.check(asked),
            Either::Board(record) => record.check(&asked.variant),
        }
    }
}
