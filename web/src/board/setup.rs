//! A board, its rules and the moves made, as the page's address holds them.

use dropsolve::bubble::game::{self, Board, Colour, Game, Labels, Move, Place};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::rules::RuleChoices;
use crate::problem::{Answer, Problem, answer, given};

/// A row and a column, from 1 at the top left.
#[tsify::declare]
pub type Cell = (usize, usize);

#[derive(Serialize, Deserialize, Tsify)]
pub struct BoardSetup {
    pub rules: RuleChoices,
    pub grid: Grid,
    pub moves: Vec<Cell>,
}

/// Cells that need not make a board yet.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Grid {
    /// A digit for each bubble, and `.` for none.
    rows: Vec<String>,
    /// For each digit. A blank one keeps its own name.
    labels: Vec<String>,
}

/// What a colour is called, and what stands for it on a bubble.
#[derive(Serialize, Tsify)]
pub struct ColourName {
    name: String,
    symbol: String,
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let label = |&colour| {
            board.labels().and_then(|labels| labels.get(colour)).unwrap_or_default().to_owned()
        };
        Self {
            rows: board.to_string().lines().map(str::to_owned).collect(),
            labels: Colour::ALL.iter().map(label).collect(),
        }
    }

    fn labels(&self) -> Result<Labels, Problem> {
        let given = |label: &String| (!label.is_empty()).then(|| label.clone());
        Labels::new(&self.labels.iter().map(given).collect::<Vec<_>>())
            .map_err(Problem::of("colours"))
    }

    fn board(&self) -> Result<Board, Problem> {
        let board = Board::from_rows(&self.rows).map_err(Problem::new)?;
        let has_labels = self.labels.iter().any(|label| !label.is_empty());
        Ok(if has_labels { board.with_labels(self.labels()?) } else { board })
    }
}

impl BoardSetup {
    /// The game before any move.
    pub fn start(&self) -> Result<Game, Problem> {
        Game::new(self.grid.board()?, self.rules.variant()?.rules()).map_err(Problem::new)
    }
}

/// Makes moves in `game`, and gives them as it names them.
pub fn play_all(game: &mut Game, cells: &[Cell]) -> Result<Vec<Move>, Problem> {
    let play = |(&(row, column), number): (&Cell, usize)| {
        game.play(Place::new(row, column)).map_err(Problem::of(&format!("move {number}")))
    };
    cells.iter().zip(1..).map(play).collect()
}

pub fn cell_of(place: Place) -> Cell {
    (place.row, place.column)
}

pub fn cells_of(moves: &[Move]) -> Vec<Cell> {
    moves.iter().map(Move::place).map(cell_of).collect()
}

/// For each digit of `grid`.
#[wasm_bindgen(js_name = colourNames)]
pub fn colour_names(grid: Ts<Grid>) -> Result<Vec<Ts<ColourName>>, Problem> {
    let labels = given(grid)?.labels()?;
    let name = |&colour| ColourName {
        name: labels.name(colour).to_owned(),
        symbol: labels.symbol(colour).to_owned(),
    };
    Colour::ALL.iter().map(name).map(answer).collect()
}

#[wasm_bindgen(js_name = dealBoard)]
pub fn deal_board(seed: u32, rows: usize, columns: usize, colours: usize) -> Answer<Grid> {
    let last = colours.checked_sub(1).and_then(|index| Colour::ALL.get(index));
    let &last = last
        .ok_or_else(|| Problem::new(format_args!("expected 1 to {} colours", Colour::ALL.len())))?;
    let mut boards = game::deal(seed.into(), rows..=rows, columns..=columns, last..=last)
        .map_err(Problem::new)?;
    answer(Grid::of(&boards.next().ok_or_else(|| Problem::new("no board was dealt"))?))
}
