//! Bubble Breaker in the player.

use std::time::Duration;

use dropsolve::{
    bubble::{Board, Game, Hint, Move, Rules, Solver},
    record::Record,
};
use ratatui::style::Color;

use super::puzzle::{Place, Puzzle, Rating, Search, Tile};

#[derive(Clone)]
pub struct Bubbles {
    game: Game,
    rules: Rules,
}

impl Bubbles {
    pub fn new(board: Board, rules: Rules) -> Self {
        Self { game: Game::new(board, rules), rules }
    }
}

impl Puzzle for Bubbles {
    type Move = Move;

    const UNIT: &str = "points";

    fn moves(&self) -> Vec<Move> {
        self.game.legal_moves()
    }

    fn after(&self, chosen: Move) -> Self {
        let mut next = self.clone();
        next.game.play_move(chosen).expect("only legal moves are offered");
        next
    }

    fn tiles(&self, _: Option<Move>) -> Vec<Vec<Option<Tile>>> {
        let board = self.game.board();
        let tile = |row, column| {
            let colour = board.get(row, column)?;
            let symbol = board
                .labels()
                .map_or(&colour.name()[..1], |labels| labels.symbol(colour))
                .to_owned();
            let shade = [Color::Red, Color::Green, Color::LightBlue, Color::Yellow, Color::Magenta]
                [colour as usize];
            Some(Tile { symbol, letter: colour.letter().to_ascii_lowercase(), colour: shade })
        };
        (1..=board.rows())
            .map(|row| (1..=board.columns()).map(|column| tile(row, column)).collect())
            .collect()
    }

    fn places(&self, chosen: Move) -> Vec<Place> {
        self.game
            .group(chosen.row.into(), chosen.column.into())
            .into_iter()
            .map(|(row, column)| (row - 1, column - 1))
            .collect()
    }

    fn anchor(chosen: Move) -> Place {
        (chosen.row.into(), chosen.column.into())
    }

    fn is_at(&self, chosen: Move, place: Place) -> bool {
        self.places(chosen).contains(&place)
    }

    fn label(&self, Move { size, colour, row, column, .. }: Move) -> String {
        format!("{} x{size} at {row},{column}", self.game.board().name_of(colour))
    }

    fn status(&self) -> String {
        let Rules { order, scoring, .. } = self.game.board().rules_under(self.rules);
        match self.game.final_score() {
            Some(score) => format!("Game over, with a total of {score}"),
            None => format!("Score {}, order {order}, scoring {scoring}", self.game.points()),
        }
    }

    fn record(&self, case: u64, moves: &[Move]) -> Record {
        Record::of_breaks(case, self.game.board(), self.rules, moves)
    }
}

impl Search<Bubbles> for Solver {
    fn prepare(&mut self) -> Box<dyn Fn() + Send> {
        let monitor = self.renew_monitor();
        Box::new(move || monitor.cancel())
    }

    fn rate(
        &mut self,
        Bubbles { game, .. }: &Bubbles,
        time: Duration,
    ) -> Result<Vec<Rating<Move>>, String> {
        self.set_time_limit(time);
        let rating = |Hint { first, score, rest, .. }| Rating {
            first,
            total: Some(game.points() + score.points()),
            is_proven: score.is_proven(),
            rest,
        };
        Ok(self.solve_with_hints(game.board()).1.into_iter().map(rating).collect())
    }
}
