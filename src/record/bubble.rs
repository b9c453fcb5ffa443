//! The record of a Bubble Breaker board. Its numbers are wide, so that a wrong one is a wrong move
//! and not bad syntax.

use serde::{Deserialize, Serialize};

use super::{
    field::{Text, Version},
    replay::{BadField, Play, Replay, bad_field, confirm, coordinate},
};
use crate::{
    bubble::{Board, Colour, Game, Hint, Labels, Move, Order, Rules, Scoring, Slide, Solution},
    wording::count,
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardRecord {
    #[serde(default)]
    version: Version,
    game: Name,
    pub case: Option<u64>,
    board: Vec<String>,
    /// The user's own symbol for each digit of the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<[Option<String>; 5]>,
    order: Option<Text<Order>>,
    scoring: Option<Text<Scoring>>,
    slide: Option<Text<Slide>>,
    score: Option<i64>,
    /// Replay can't check these, and so accepts anything here.
    proven: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearable: Option<serde_json::Value>,
    moves: Vec<RecordedMove>,
    #[serde(skip_serializing_if = "Option::is_none")]
    hints: Option<Vec<RecordedHint>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a hint")]
struct RecordedHint {
    row: u8,
    column: u8,
    size: u16,
    score: i32,
    proven: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Name {
    Bubble,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a move")]
struct RecordedMove {
    row: i64,
    column: i64,
    colour: Option<String>,
    size: Option<i64>,
    points: Option<i64>,
}

impl BoardRecord {
    pub fn new(case: u64, board: &Board, rules: Rules, moves: &[Move]) -> Self {
        let record = |next: &Move| RecordedMove {
            row: next.row.into(),
            column: next.column.into(),
            colour: Some(board.name_of(next.colour).to_owned()),
            size: Some(next.size.into()),
            points: Some(next.points.into()),
        };
        Self {
            version: Version,
            game: Name::Bubble,
            case: Some(case),
            board: board.to_string().lines().map(str::to_owned).collect(),
            colours: board
                .labels()
                .map(|labels| Colour::ALL.map(|colour| labels.get(colour).map(str::to_owned))),
            order: Some(Text(rules.order)),
            scoring: Some(Text(board.rules_under(rules).scoring)),
            slide: Some(Text(board.slide())),
            score: None,
            proven: None,
            clearable: None,
            moves: moves.iter().map(record).collect(),
            hints: None,
        }
    }

    pub fn solved(case: u64, board: &Board, rules: Rules, solution: &Solution) -> Self {
        let clearable = || {
            solution
                .shows_clearable(board, rules.scoring)
                .map_or("unknown", |is_so| if is_so { "yes" } else { "no" })
                .into()
        };
        Self {
            score: Some(solution.score.points().into()),
            proven: Some(solution.score.is_proven().into()),
            clearable: (rules.scoring == Scoring::Clear).then(clearable),
            ..Self::new(case, board, rules, &solution.moves)
        }
    }

    pub fn with_hints(self, hints: &[Hint]) -> Self {
        let record = |&Hint { first: Move { row, column, size, .. }, score, .. }: &Hint| {
            RecordedHint { row, column, size, score: score.points(), proven: score.is_proven() }
        };
        Self { hints: Some(hints.iter().map(record).collect()), ..self }
    }

    pub fn replay(&self) -> Result<Replay, BadField> {
        let mut board = Board::from_rows(&self.board, self.slide.unwrap_or_default().0)
            .map_err(bad_field("board"))?;
        if let Some(colours) = self.colours.clone() {
            board = board.with_labels(Labels::new(colours).map_err(bad_field("colours"))?);
        }
        let rules =
            Rules::new(self.order.unwrap_or_default().0, self.scoring.unwrap_or_default().0);
        let mut moves = Vec::new();
        let verdict = self.judge(Game::new(board.clone(), rules), &mut moves);
        Ok(Replay {
            play: Play::Bubble { board, rules, moves },
            verdict,
            has_claim: self.score.is_some(),
        })
    }

    fn judge(&self, mut game: Game, moves: &mut Vec<Move>) -> Result<String, String> {
        for (recorded @ RecordedMove { row, column, .. }, number) in self.moves.iter().zip(1..) {
            let played = recorded.play(&mut game);
            moves.push(
                played.map_err(|rule| {
                    format!("move {number} (row {row}, column {column}): {rule}")
                })?,
            );
        }
        match (game.final_score(), self.score) {
            (Some(score), claimed) => {
                confirm("score", claimed, score.into()).map(|()| format!("scores {score}"))
            }
            (None, Some(_)) => {
                Err(format!("move {} is missing: a group is still left", moves.len() + 1))
            }
            (None, None) => {
                Ok(format!("is unfinished, with {} so far", count(game.points(), "point")))
            }
        }
    }
}

impl RecordedMove {
    fn play(&self, game: &mut Game) -> Result<Move, String> {
        let played = game
            .play(coordinate(self.row), coordinate(self.column))
            .map_err(|rule| rule.to_string())?;
        let colour =
            self.colour.as_deref().filter(|name| !name.eq_ignore_ascii_case(played.colour.name()));
        confirm("colour", colour, game.board().name_of(played.colour))?;
        confirm("size", self.size, played.size.into())?;
        confirm("points", self.points, played.points.into()).map(|()| played)
    }
}
