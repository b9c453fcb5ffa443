//! The record of an Rtetris hand. Its numbers are wide, so that a wrong one is a wrong move and not
//! bad syntax.

use serde::{Deserialize, Serialize};

use super::{
    asked::{Asked, agreed},
    field::{Text, Version},
    review::{RecordedLoss, remarks},
    verdict::{BadRecord, Checked, Fault, MoveFault, Played, Verdict, confirm, coordinate},
};
use crate::{
    rtetris::{Game, Hand, Hint, Move, MoveTexts, Piece, Pit, Profile, Round, Solution},
    session::{Puzzle, Review},
};

const BYTES_PER_MOVE: usize = 52;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct HandRecord {
    #[serde(default)]
    version: Version,
    game: Name,
    pub case: Option<u64>,
    pit: Option<PitSize>,
    start: Option<Vec<u8>>,
    hand: Text<Hand>,
    won: Option<bool>,
    lines: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made: Option<usize>,
    /// From a review. It is null if no play reaches a result with a number.
    #[serde(skip_serializing_if = "Option::is_none")]
    best: Option<Option<i32>>,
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
    rotation: u8,
    column: u8,
    won: bool,
    lines: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Name {
    Rtetris,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a pit with a width and a height")]
struct PitSize {
    width: usize,
    height: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a move")]
struct RecordedMove {
    piece: Option<char>,
    rotation: i64,
    column: i64,
    cleared: Option<i64>,
    /// A review's, which replay can't check.
    #[serde(skip_serializing_if = "Option::is_none")]
    loss: Option<RecordedLoss>,
    #[serde(skip_serializing_if = "Option::is_none")]
    proven: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better: Option<Box<RecordedMove>>,
}

impl HandRecord {
    pub fn new(case: u64, start: Profile, hand: &Hand, moves: &[Move]) -> Self {
        Self {
            version: Version::First,
            game: Name::Rtetris,
            case: Some(case),
            pit: Some(PitSize { width: start.pit().width(), height: start.pit().height() }),
            start: Some(start.heights().to_vec()),
            hand: Text(hand.clone()),
            won: None,
            lines: None,
            made: None,
            best: None,
            fault: None,
            moves: moves.iter().copied().map(RecordedMove::of).collect(),
            hints: None,
        }
    }

    pub fn solved(case: u64, start: Profile, hand: &Hand, solution: &Solution) -> Self {
        let lines = solution.outcome.lines().map(i64::from);
        Self { won: Some(lines.is_some()), lines, ..Self::new(case, start, hand, &solution.moves) }
    }

    pub fn with_verdict(self, checked: &Checked) -> Self {
        match &checked.verdict {
            &Ok(Verdict::Won { lines }) => {
                Self { won: Some(true), lines: Some(lines.into()), ..self }
            }
            Ok(Verdict::Lost { .. }) => Self { won: Some(false), lines: None, ..self },
            Ok(_) => self,
            Err(fault) => Self { fault: Some(fault.to_string()), ..self },
        }
    }

    pub fn add_review(&mut self, review: &Review<Round>) {
        self.best = Some(Round::number(review.best().value()));
        for (recorded, remark) in self.moves.iter_mut().zip(remarks(review)) {
            recorded.loss = Some(remark.loss);
            recorded.proven = Some(remark.is_proven);
            recorded.better = remark.better.map(|better| RecordedMove::of(better).into());
        }
    }

    pub fn with_hints(self, hints: &[Hint]) -> Self {
        let record =
            |&Hint { first: Move { rotation, column, .. }, outcome }: &Hint| RecordedHint {
                rotation,
                column,
                won: outcome.lines().is_some(),
                lines: outcome.lines(),
            };
        Self { hints: Some(hints.iter().map(record).collect()), ..self }
    }

    /// What serialising gives, made several times faster, as moves are most of the text.
    pub fn to_json(&self) -> serde_json::Result<Vec<u8>> {
        const MOVES: &str = r#""moves":["#;
        static TEXTS: MoveTexts = MoveTexts::new(|drop| RecordedMove::of(drop).to_json());
        let frame = serde_json::to_string(&self.without_moves())?;
        let (before, after) = frame.split_once(MOVES).expect("every record has moves");
        let mut text = Vec::with_capacity(frame.len() + BYTES_PER_MOVE * self.moves.len());
        text.extend(before.bytes().chain(MOVES.bytes()));
        for (index, recorded) in self.moves.iter().enumerate() {
            if index > 0 {
                text.push(b',');
            }
            match recorded.as_move() {
                Some(drop) => TEXTS.append(drop, &mut text),
                None => text.extend(recorded.to_json().bytes()),
            }
        }
        text.extend(after.bytes());
        Ok(text)
    }

    fn without_moves(&self) -> Self {
        Self {
            game: Name::Rtetris,
            start: self.start.clone(),
            hand: self.hand.clone(),
            moves: Vec::new(),
            hints: self.hints.clone(),
            fault: self.fault.clone(),
            ..*self
        }
    }

    pub fn check(&self, asked: &Asked) -> Result<Checked, BadRecord> {
        let start = self.start(asked)?;
        let mut moves = Vec::new();
        let verdict = self.play(start, &mut moves).and_then(|game| self.judge(&game, &moves));
        let played = Played::Rtetris { start, hand: self.hand.0.clone(), moves };
        let has_claim = self.won.is_some() || self.lines.is_some();
        Ok(Checked { played, verdict, has_claim, name: None, made: self.made })
    }

    fn start(&self, asked: &Asked) -> Result<Profile, BadRecord> {
        let own_pit = self.pit.map(|pit| Pit::new(pit.width, pit.height)).transpose();
        let own_pit = own_pit.map_err(|error| BadRecord::field("pit", error))?;
        let pit = agreed("pit", own_pit, asked.pit)?;
        let pit = pit.or(asked.start.map(|start| start.pit())).unwrap_or(Pit::CONTEST);
        let own_start = self.start.as_ref().map(|heights| Profile::new(pit, heights)).transpose();
        let own_start = own_start.map_err(|error| BadRecord::field("start", error))?;
        agreed("pit", Some(pit), asked.start.map(|start| start.pit()))?;
        Ok(agreed("start", own_start, asked.start)?.unwrap_or(Profile::empty(pit)))
    }

    fn play(&self, start: Profile, moves: &mut Vec<Move>) -> Result<Game, Fault> {
        let mut game = Game::new(start);
        let mut pieces = self.hand.0.pieces().iter();
        for (recorded, number) in self.moves.iter().zip(1..) {
            let RecordedMove { rotation, column, .. } = *recorded;
            let &piece = pieces.next().ok_or(Fault::NoPieceLeft { number })?;
            let played = recorded.play(&mut game, piece);
            moves.push(played.map_err(|fault| Fault::Drop {
                number,
                piece,
                rotation,
                column,
                fault,
            })?);
        }
        Ok(game)
    }

    fn judge(&self, game: &Game, moves: &[Move]) -> Result<Verdict, Fault> {
        let placed = moves.len();
        let pieces = self.hand.0.pieces().len();
        let lines: u32 = moves.iter().map(|drop| u32::from(drop.cleared)).sum();
        let claims_win = self.won.or(self.lines.map(|_| true));
        match (claims_win, self.hand.0.pieces().get(placed)) {
            (Some(false), None) => Err(Fault::NotLost),
            (_, None) => {
                confirm("lines", self.lines, lines.into())?;
                Ok(Verdict::Won { lines })
            }
            (Some(true), _) => Err(Fault::NotWon { placed, pieces }),
            _ if self.lines.is_some() => Err(Fault::LinesOfLostHand),
            (_, Some(&next)) if game.legal_moves(next).is_empty() => {
                Ok(Verdict::Lost { placed, pieces, next })
            }
            (Some(false), Some(&piece)) => Err(Fault::NotLostYet { number: placed + 1, piece }),
            (None, _) => Ok(Verdict::UnfinishedHand { placed, pieces, lines }),
        }
    }
}

impl RecordedMove {
    fn of(drop: Move) -> Self {
        Self {
            piece: Some(drop.piece.letter()),
            rotation: drop.rotation.into(),
            column: drop.column.into(),
            cleared: Some(drop.cleared.into()),
            loss: None,
            proven: None,
            better: None,
        }
    }

    /// The move that this is exactly the record [of](Self::of), if there is one.
    #[inline]
    fn as_move(&self) -> Option<Move> {
        if self.loss.is_some() || self.proven.is_some() || self.better.is_some() {
            return None;
        }
        Some(Move {
            piece: Piece::from_letter(self.piece.filter(char::is_ascii_uppercase)?)?,
            rotation: self.rotation.try_into().ok()?,
            column: self.column.try_into().ok()?,
            cleared: self.cleared?.try_into().ok()?,
        })
    }

    fn to_json(&self) -> String {
        serde_json::to_string(self).expect("a move is plain data")
    }

    fn play(&self, game: &mut Game, piece: Piece) -> Result<Move, MoveFault> {
        confirm("piece", self.piece.map(|letter| letter.to_ascii_uppercase()), piece.letter())?;
        let rotation = self.rotation.try_into().map_err(|_| MoveFault::NoSuchRotation)?;
        let played = game.play(piece, rotation, coordinate(self.column))?;
        confirm("cleared", self.cleared, played.cleared.into())?;
        Ok(played)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_text_is_what_serialising_gives() {
        let text = r#"{"game":"rtetris","hand":"ITZ","hints":[],"moves":[
            {"piece":"I","rotation":1,"column":10,"cleared":4},
            {"piece":"Z","rotation":3,"column":1,"cleared":0},
            {"piece":"t","rotation":-1,"column":11,"cleared":5},
            {"rotation":0,"column":1}]}"#;
        let record: HandRecord = serde_json::from_str(text).unwrap();
        assert_eq!(record.to_json().unwrap(), serde_json::to_vec(&record).unwrap());
    }
}
