//! Rtetris in the player.

use std::{sync::Arc, time::Duration};

use dropsolve::{
    record::Record,
    rtetris::{Game, Hand, Hint, Move, Piece, Profile, Solver, Table},
};
use ratatui::style::Color;

use super::puzzle::{Place, Puzzle, Rating, Search, Tile};

const PIECES_SHOWN: usize = 30;

#[derive(Clone)]
pub struct Drops {
    hand: Arc<Hand>,
    placed: usize,
    lines: i32,
    game: Game,
}

impl Drops {
    pub fn new(hand: Hand, start: Profile) -> Self {
        Self { hand: Arc::new(hand), placed: 0, lines: 0, game: Game::new(start) }
    }

    fn pieces_left(&self) -> &[Piece] {
        &self.hand.pieces()[self.placed..]
    }
}

impl Puzzle for Drops {
    type Move = Move;

    const UNIT: &str = "lines";

    fn moves(&self) -> Vec<Move> {
        self.pieces_left().first().map_or(Vec::new(), |&piece| self.game.legal_moves(piece))
    }

    fn after(&self, chosen: Move) -> Self {
        let mut next = Self {
            placed: self.placed + 1,
            lines: self.lines + i32::from(chosen.cleared),
            ..self.clone()
        };
        next.game.play_move(chosen).expect("only legal moves are offered");
        next
    }

    fn tiles(&self, chosen: Option<Move>) -> Vec<Vec<Option<Tile>>> {
        let (profile, landed) =
            (self.game.profile(), chosen.map_or(Vec::new(), |chosen| self.places(chosen)));
        let (rows, tile) = (profile.pit().height(), |letter: char, colour| Tile {
            symbol: letter.to_string(),
            letter,
            colour,
        });
        let cell = |row, (column, &height): (usize, &u8)| match chosen {
            Some(chosen) if landed.contains(&(row, column)) => {
                Some(tile(chosen.piece.letter(), Color::Cyan))
            }
            _ => (rows - row <= height.into()).then(|| tile('#', Color::Reset)),
        };
        (0..rows)
            .map(|row| {
                profile.heights().iter().enumerate().map(|column| cell(row, column)).collect()
            })
            .collect()
    }

    fn places(&self, Move { piece, rotation, column, .. }: Move) -> Vec<Place> {
        let top = self.game.profile().pit().height() - 1;
        self.game
            .landing(piece, rotation, column.into())
            .into_iter()
            .flatten()
            .map(|(x, y)| (top - y, x))
            .collect()
    }

    fn anchor(chosen: Move) -> Place {
        (chosen.rotation.into(), chosen.column.into())
    }

    fn is_at(&self, chosen: Move, (_, column): Place) -> bool {
        self.places(chosen).iter().any(|place| place.1 == column)
    }

    fn label(&self, Move { piece, rotation, column, .. }: Move) -> String {
        format!("{piece} rot {rotation}, col {column}")
    }

    fn status(&self) -> String {
        let (lines, left) = (self.lines, self.pieces_left());
        let coming: String = left.iter().take(PIECES_SHOWN).map(|piece| piece.letter()).collect();
        match left.first() {
            None => format!("Won. Lines removed: {lines}"),
            Some(piece) if self.moves().is_empty() => format!("Lost: {piece} can't be placed"),
            _ => format!("Lines {lines}, {} to place: {coming}", left.len()),
        }
    }

    fn record(&self, case: u64, moves: &[Move]) -> Record {
        Record::of_drops(case, self.game.profile(), &self.hand, moves)
    }
}

impl Search<Drops> for Table {
    fn prepare(&mut self) -> Box<dyn Fn() + Send> {
        // A hand is solved too soon to be worth stopping.
        Box::new(|| {})
    }

    fn rate(&mut self, drops: &Drops, _: Duration) -> Result<Vec<Rating<Move>>, String> {
        let Ok(rest) = Hand::new(drops.pieces_left().to_vec()) else { return Ok(Vec::new()) };
        let hints = Solver::new(self)
            .with_start(drops.game.profile())
            .and_then(|mut solver| solver.hints(&rest));
        let rating = |Hint { first, outcome, .. }| Rating {
            first,
            total: outcome.lines().map(|lines| drops.lines + lines as i32),
            is_proven: true,
            rest: Vec::new(),
        };
        Ok(hints.map_err(|error| error.to_string())?.into_iter().map(rating).collect())
    }
}
