//! A board, its rules and the moves made, as the page's address holds them.

use dropsolve::{
    bubble::game::{self, Board, Colour, Game, GameError, Labels, Move, Place},
    session::{Hint, Rated, Session},
};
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
    /// The plan that is being followed after those.
    pub plan: Vec<Cell>,
    /// The best play known from the start, unless that is the moves and the plan.
    pub best: Vec<Cell>,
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
    pub fn unplayed(rules: RuleChoices, grid: Grid) -> Self {
        Self { rules, grid, moves: Vec::new(), plan: Vec::new(), best: Vec::new() }
    }

    /// The game before any move.
    fn start(&self) -> Result<Game, Problem> {
        Game::new(self.grid.board()?, self.rules.variant()?.rules()).map_err(|error| match error {
            GameError::OpenColumn { .. } => Problem::new(error)
                .help("choose another Game, change Columns slide under Rules, or edit the board"),
            _ => Problem::new(error),
        })
    }

    /// The session that it stands for, with a note if a move is not legal. A plan that does not fit is
    /// only ignored.
    pub fn session(&self) -> Result<(Session<Game>, Option<String>), Problem> {
        if self.rules.game.is_empty() {
            return Err(Problem::new("choose a game"));
        }
        let mut session = Session::new(self.start()?);
        let followed = [&self.moves[..], &self.plan].concat();
        let is_left_behind = !self.best.is_empty() && !self.best.starts_with(&self.moves);
        let mut plays = vec![&followed];
        plays.extend(is_left_behind.then_some(&self.best));
        for (made, &(row, column)) in self.moves.iter().enumerate() {
            if session.held().is_none()
                && let Some(play) = plays.pop()
            {
                hold(&mut session, &play[made..]);
            }
            match session.game().clone().play(Place::new(row, column)) {
                Ok(next) => session.play(next).map_err(Problem::new)?,
                Err(error) => {
                    let note =
                        format!("move {}: {error}; only the moves before it are kept", made + 1);
                    return Ok((session, Some(note)));
                }
            }
        }
        if let Some(offer) = self.best.strip_prefix(&self.moves[..])
            && let Ok(offer) = hint_of(session.game(), offer, false)
        {
            session.learn(session.turn(), offer);
        }
        hold(&mut session, &self.plan);
        Ok((session, None))
    }
}

fn hold(session: &mut Session<Game>, plan: &[Cell]) {
    if let Ok(plan) = play_all(&mut session.game().clone(), plan) {
        session.hold(&plan).ok();
    }
}

/// The hint that a `plan` to the end of `game` makes, unless it has no move.
pub fn hint_of(game: &Game, plan: &[Cell], is_proven: bool) -> Result<Option<Hint<Game>>, Problem> {
    let mut end = game.clone();
    let moves = play_all(&mut end, plan)?;
    let outcome = end.outcome().ok_or_else(|| Problem::new("the plan does not finish the game"))?;
    let outcome = if is_proven { Rated::Proven(outcome) } else { Rated::BestFound(outcome) };
    Ok(Hint::of_plan(&moves, outcome))
}

/// Makes moves in `game`, and gives them as it names them.
fn play_all(game: &mut Game, cells: &[Cell]) -> Result<Vec<Move>, Problem> {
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

/// Says what keeps `grid` from being played, if anything.
#[wasm_bindgen(js_name = checkBoard)]
pub fn check_board(rules: Ts<RuleChoices>, grid: Ts<Grid>) -> Result<(), Problem> {
    match BoardSetup::unplayed(given(rules)?, given(grid)?).start()?.board().bubbles() {
        0 => Err(Problem::new("the board has no bubbles yet")),
        _ => Ok(()),
    }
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
