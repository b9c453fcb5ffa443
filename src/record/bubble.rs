//! The record of a Bubble Breaker board. Its numbers are wide, so that a wrong one is a wrong move
//! and not bad syntax.

use std::num::NonZero;

use serde::{Deserialize, Serialize};

use super::{
    asked::agreed_rules,
    field::{NumberOrText, Text, Version},
    review::{RecordedLoss, remarks},
    verdict::{BadRecord, Checked, Fault, MoveFault, Played, Verdict, confirm, coordinate},
};
use crate::{
    bubble::{
        game::{
            Area, Board, Bonus, Colour, Game, GameError, Goal, Labels, Move, Order, Outcome,
            Penalty, Place, Polynomial, Rules, Scoring, Slide, Variant,
        },
        solver::Solution,
    },
    session::{Hint, Puzzle, Rated, Review},
};

/// The most that version 1 has.
const FIRST_ROWS: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BoardRecord {
    #[serde(skip_serializing_if = "Option::is_none")]
    version: Option<Version>,
    game: Name,
    /// It is only a title: the rules are spelled out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub case: Option<u64>,
    board: Vec<String>,
    /// The user's own symbol for each digit of the board.
    #[serde(skip_serializing_if = "Option::is_none")]
    colours: Option<Vec<Option<String>>>,
    /// Where the board is, if it was read from a picture.
    #[serde(skip_serializing_if = "Option::is_none")]
    area: Option<Area>,
    order: Option<Text<Order>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scoring: Option<Text<Scoring>>,
    /// These three stand in for the parts of the scoring.
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<NumberOrText<Polynomial>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bonus: Option<NumberOrText<Bonus>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    penalty: Option<NumberOrText<Penalty>>,
    slide: Option<Text<Slide>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    smallest_group: Option<NonZero<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Text<Goal>>,
    score: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cleared: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_count: Option<i64>,
    /// Replay can't check these, and so accepts anything here.
    proven: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    clearable: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made: Option<usize>,
    /// From a review. It is null if no play reaches a result with a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<i32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_proven: Option<bool>,
    /// What was wrong with the record that this one has the legal moves of.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<String>,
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
    score: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    move_count: Option<u32>,
    proven: bool,
    /// The row and the column of each bubble of the group.
    #[serde(default)]
    cells: Vec<[usize; 2]>,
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
    /// The pixel to tap.
    #[serde(skip_serializing_if = "Option::is_none")]
    x: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    y: Option<usize>,
    /// A review's, which replay can't check.
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<RecordedLoss>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Box<RecordedMove>>,
}

impl BoardRecord {
    pub fn new(case: u64, game: &Game, moves: &[Move]) -> Self {
        let board = game.board();
        let Rules { order, smallest_group, slide, scoring, goal } = *game.rules();
        let usual = Rules::default();
        let unnamed = Some(scoring).filter(|scoring| scoring.name().is_none());
        let mut record = Self {
            version: Some(Version::First),
            game: Name::Bubble,
            name: None,
            case: Some(case),
            board: board.to_string().lines().map(str::to_owned).collect(),
            colours: board.labels().map(|labels| recorded_labels(labels, board)),
            area: board.area(),
            order: Some(Text(order)),
            scoring: unnamed.is_none().then_some(Text(scoring)),
            points: unnamed.map(|scoring| NumberOrText(scoring.points)),
            bonus: unnamed.map(|scoring| NumberOrText(scoring.bonus)),
            penalty: unnamed.map(|scoring| NumberOrText(scoring.penalty)),
            slide: Some(Text(slide)),
            smallest_group: (smallest_group != usual.smallest_group).then_some(smallest_group),
            goal: (goal != usual.goal).then_some(Text(goal)),
            score: None,
            cleared: None,
            move_count: None,
            proven: None,
            clearable: None,
            made: None,
            best: None,
            best_proven: None,
            fault: None,
            moves: moves.iter().map(|next| RecordedMove::of(next, board)).collect(),
            hints: None,
        };
        let fits_first_version = board.rows() <= FIRST_ROWS
            && board.has_contest_colours()
            && record.scoring.is_some_and(|named| named.0 != Scoring::SCHADD)
            && record.smallest_group.is_none()
            && record.goal.is_none()
            && slide != Slide::None;
        if !fits_first_version {
            record.version = Some(Version::Second);
        }
        record
    }

    pub fn solved(case: u64, game: &Game, solution: &Solution) -> Self {
        let rules = game.rules();
        let outcome = solution.outcome.value();
        let is_about_clearing = rules.goal != Goal::Score || rules.scoring == Scoring::CLEAR;
        let clearable = || match solution.shows_clearable(game) {
            Some(true) => "yes",
            Some(false) => "no",
            None => "unknown",
        };
        Self {
            proven: Some(solution.outcome.is_proven().into()),
            clearable: is_about_clearing.then(|| clearable().into()),
            ..Self::new(case, game, &solution.moves).claiming(game, outcome)
        }
    }

    pub fn with_verdict(self, game: &Game, checked: &Checked) -> Self {
        match &checked.verdict {
            &Ok(Verdict::Finished(outcome)) => self.claiming(game, outcome),
            Ok(_) => self,
            Err(fault) => Self { fault: Some(fault.to_string()), ..self },
        }
    }

    pub fn add_review(&mut self, review: &Review<Game>) {
        let board = review.start().board();
        self.best = Some(Game::number(review.best().value()));
        self.best_proven = Some(review.best().is_proven());
        for (recorded, remark) in self.moves.iter_mut().zip(remarks(review)) {
            recorded.loss = Some(remark.loss);
            recorded.proven = Some(remark.is_proven);
            recorded.better = remark.better.map(|better| RecordedMove::of(&better, board).into());
        }
    }

    fn claiming(self, game: &Game, outcome: Outcome) -> Self {
        Self {
            score: score_from(game, outcome).map(i64::from),
            cleared: (game.rules().goal != Goal::Score).then_some(outcome != Outcome::Uncleared),
            move_count: move_count_from(game, outcome).map(i64::from),
            ..self
        }
    }

    pub fn with_hints(self, game: &Game, hints: &[Hint<Game>]) -> Self {
        let record = |first: Move, outcome: Rated<Outcome>| RecordedHint {
            row: first.row,
            column: first.column,
            size: first.size,
            score: score_from(game, outcome.value()),
            move_count: move_count_from(game, outcome.value()),
            proven: outcome.is_proven(),
            cells: game
                .board()
                .group(first.place())
                .places()
                .map(|it| [it.row, it.column])
                .collect(),
        };
        let rated = hints.iter().map(|hint| record(hint.first, hint.outcome));
        let with_no_result = |first| record(first, Rated::BestFound(Outcome::Uncleared));
        let unrated = game.unrated_moves(hints).into_iter().map(with_no_result);
        Self { hints: Some(rated.chain(unrated).collect()), ..self }
    }

    pub fn check(&self, asked: &Variant) -> Result<Checked, BadRecord> {
        let game =
            Game::new(self.board()?, agreed_rules(&self.variant(), asked)?).map_err(|error| {
                let is_overflow = matches!(error, GameError::Overflow { .. });
                BadRecord::field(if is_overflow { "scoring" } else { "board" }, error)
            })?;
        let mut moves = Vec::new();
        let verdict = self.play(game.clone(), &mut moves).and_then(|end| self.judge(&end));
        let name = self.name.as_ref().and_then(|name| name.parse().ok());
        let played = Played::Bubble { game, moves };
        Ok(Checked { played, verdict, has_claim: self.has_claim(), name, made: self.made })
    }

    fn board(&self) -> Result<Board, BadRecord> {
        let board =
            Board::from_rows(&self.board).map_err(|error| BadRecord::field("board", error))?;
        let board = self.area.into_iter().fold(board, Board::with_area);
        let Some(colours) = &self.colours else { return Ok(board) };
        let labels = Labels::new(colours).map_err(|error| BadRecord::field("colours", error))?;
        Ok(board.with_labels(labels))
    }

    /// The rules that the record names.
    fn variant(&self) -> Variant {
        let named = Variant {
            game: None,
            order: self.order.map(|order| order.0),
            smallest_group: self.smallest_group,
            slide: self.slide.map(|slide| slide.0),
            scoring: self.scoring.map(|scoring| scoring.0),
            points: self.points.map(|points| points.0),
            bonus: self.bonus.map(|bonus| bonus.0),
            penalty: self.penalty.map(|penalty| penalty.0),
            goal: self.goal.map(|goal| goal.0),
        };
        // A record as this library writes it says the usual smallest group and goal by omission.
        let is_whole = self.version.is_some() && self.order.is_some() && self.slide.is_some();
        if is_whole { named.rules().into() } else { named }
    }

    fn has_claim(&self) -> bool {
        self.score.is_some() || self.cleared.is_some() || self.move_count.is_some()
    }

    fn play(&self, mut game: Game, moves: &mut Vec<Move>) -> Result<Game, Fault> {
        for (recorded, number) in self.moves.iter().zip(1..) {
            let RecordedMove { row, column, .. } = *recorded;
            let played = recorded.play(&mut game);
            moves.push(played.map_err(|fault| Fault::Break { number, row, column, fault })?);
        }
        Ok(game)
    }

    fn judge(&self, end: &Game) -> Result<Verdict, Fault> {
        let Some((outcome, score)) = end.outcome().zip(end.final_score()) else {
            return match self.has_claim() {
                true => Err(Fault::MissingMove { number: self.moves.len() + 1 }),
                false => Ok(Verdict::UnfinishedBoard { points: end.points() }),
            };
        };
        // A score or a count of moves says that the play reaches its goal.
        let claims_result = self.score.is_some() || self.move_count.is_some();
        let implied = (claims_result && end.rules().goal != Goal::Score).then_some(true);
        let is_cleared = end.board().bubbles() == 0;
        confirm("cleared", self.cleared, is_cleared)?;
        confirm("cleared", implied, is_cleared)?;
        confirm("score", self.score, score.into())?;
        confirm("move_count", self.move_count, end.moves_made().into())?;
        Ok(Verdict::Finished(outcome))
    }
}

impl RecordedMove {
    fn of(next: &Move, board: &Board) -> Self {
        let pixel = board.pixel_of(next.place());
        Self {
            row: next.row.into(),
            column: next.column.into(),
            colour: Some(board.name_of(next.colour).to_owned()),
            size: Some(next.size.into()),
            points: Some(next.points.into()),
            x: pixel.map(|pixel| pixel.x),
            y: pixel.map(|pixel| pixel.y),
            loss: None,
            proven: None,
            better: None,
        }
    }

    fn play(&self, game: &mut Game) -> Result<Move, MoveFault> {
        let place = Place::new(coordinate(self.row), coordinate(self.column));
        let played = game.play(place)?;
        if let Some(pixel) = game.board().pixel_of(place) {
            confirm("x", self.x, pixel.x)?;
            confirm("y", self.y, pixel.y)?;
        }
        let colour =
            self.colour.as_deref().filter(|name| !name.eq_ignore_ascii_case(played.colour.name()));
        confirm("colour", colour, game.board().name_of(played.colour))?;
        confirm("size", self.size, played.size.into())?;
        confirm("points", self.points, played.points.into())?;
        Ok(played)
    }
}

/// Five of them, as in version 1, unless the board has more colours.
fn recorded_labels(labels: &Labels, board: &Board) -> Vec<Option<String>> {
    let colours = if board.has_contest_colours() { &Colour::CONTEST } else { Colour::ALL };
    colours.iter().map(|&colour| labels.get(colour).map(str::to_owned)).collect()
}

/// A record starts where `game` stands, so its results leave out what came before.
fn score_from(game: &Game, outcome: Outcome) -> Option<i32> {
    outcome.points().map(|points| points - game.points())
}

fn move_count_from(game: &Game, outcome: Outcome) -> Option<u32> {
    if let Outcome::Moves(moves) = outcome { Some(moves - game.moves_made()) } else { None }
}
