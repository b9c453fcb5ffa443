//! A hand, its pit and the moves made, as the page's form and its address hold them.

use dropsolve::{
    content::{Cases, Content, has_hand_header},
    record::{Asked, Played},
    rtetris::{self, Hand, Move, Pit, Profile, Reader, Round},
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{
    problem::{Answer, Problem, answer, given, optional},
    record, table,
};

/// What the page calls that field.
pub const PIECE_ORDER: &str = "digits 1 to 7";

/// A rotation and a column.
#[tsify::declare]
pub type Aim = (u8, u8);

/// A blank `pieces`, `pit` or `start` is the contest's.
#[derive(Serialize, Deserialize, Tsify)]
pub struct HandSetup {
    hand: String,
    /// The pieces that the digits stand for.
    pieces: String,
    pit: String,
    start: String,
    pub moves: Vec<Aim>,
    /// Moves after those, which can be redone.
    pub later: Vec<Aim>,
}

#[derive(Serialize, Tsify)]
pub struct OpenedHand {
    setup: HandSetup,
    notes: Vec<String>,
}

impl HandSetup {
    pub fn round(&self) -> Result<Round, Problem> {
        Ok(Round::new(self.first_hand(self.hand.as_bytes())?.0, self.start()?))
    }

    /// The first hand in `text`, which has a header or only pieces, and whether more follow.
    fn first_hand(&self, text: &[u8]) -> Result<(Hand, bool), Problem> {
        let order = optional(PIECE_ORDER, &self.pieces)?.unwrap_or_default();
        let pit = self.start()?.pit();
        let mut hands = Reader::new(text).with_pit(pit).with_order(order);
        let first = hands.next();
        let has_lines = text.trim_ascii().contains(&b'\n');
        let has_header = has_lines && has_hand_header(text)
            || Cases::of(text, pit) == Some(Cases::Hands) && matches!(first, Some(Ok(_)));
        if has_header {
            let first = first.ok_or_else(|| Problem::new("expected a hand, found none"))??;
            return Ok((first, hands.next().is_some()));
        }
        Ok((Hand::parse_with(&String::from_utf8_lossy(text), order).map_err(Problem::new)?, false))
    }

    fn start(&self) -> Result<Profile, Problem> {
        let pit = optional("pit", &self.pit)?.unwrap_or(Pit::CONTEST);
        match self.start.trim() {
            "" => Ok(Profile::empty(pit)),
            heights => Profile::parse_in(pit, heights).map_err(Problem::of("starting heights")),
        }
    }
}

pub fn aim_of(made: &Move) -> Aim {
    (made.rotation, made.column)
}

/// The first hand of a file of records, of the contest's input, or of pieces alone.
#[wasm_bindgen(js_name = openHand)]
pub fn open_hand(file: &[u8], current: Ts<HandSetup>) -> Answer<OpenedHand> {
    let current = given(current)?;
    if Content::of(file) != Content::Records {
        let (hand, has_more) = current.first_hand(file)?;
        let more = has_more
            .then(|| "this is the first of several hands; Contest file solves them all".to_owned());
        let setup =
            HandSetup { hand: hand.to_string(), moves: Vec::new(), later: Vec::new(), ..current };
        return answer(OpenedHand { setup, notes: more.into_iter().collect() });
    }
    let replay = record::first(file, &Asked::default())?;
    let Played::Rtetris { start, hand, moves } = replay.played else {
        return Err(Problem::new("this record is of a board").help("open it under Board"));
    };
    let setup = HandSetup {
        hand: hand.to_string(),
        pieces: String::new(),
        pit: if start.pit() == Pit::CONTEST { String::new() } else { start.pit().to_string() },
        start: if start.cells() == 0 { String::new() } else { start.to_string() },
        moves: moves.iter().take(replay.made).map(aim_of).collect(),
        later: moves.iter().skip(replay.made).map(aim_of).collect(),
    };
    answer(OpenedHand { setup, notes: replay.notes })
}

/// A hand that can be won from the start of `current`, unless those are too rare.
#[wasm_bindgen(js_name = dealHand)]
pub fn deal_hand(seed: u32, length: usize, current: Ts<HandSetup>) -> Result<String, Problem> {
    let start = given(current)?.start()?;
    let table = table::for_pit(start.pit())?;
    let mut solver = rtetris::Solver::new(&table).with_start(start).map_err(Problem::new)?;
    Ok(rtetris::deal_winnable(seed.into(), length, &mut solver).map_err(Problem::new)?.to_string())
}
