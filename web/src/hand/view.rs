//! What the page draws of a hand that is being played.

use dropsolve::{
    rtetris::{Game, Move, Round},
    session::{Choice, Hint, Session},
};
use serde::Serialize;
use tsify::Tsify;

use super::setup::{Aim, aim_of};
use crate::{rating::Rating, table::Sketch};

/// How many of the pieces to come are shown.
const COMING: usize = 24;

#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct HandView {
    width: usize,
    height: usize,
    blocks: Vec<Block>,
    /// The legal moves, the best first.
    drops: Vec<Drop>,
    made: Vec<Aim>,
    coming: String,
    total: usize,
    /// How many pieces the best play places, with those placed already.
    reach: usize,
    /// The piece that it then can't place.
    fatal: Option<char>,
    settings: String,
    notes: Vec<String>,
    lines: u32,
    outlook: Option<Rating>,
    latest_cost: Option<Rating>,
    can_redo: bool,
}

/// A filled cell, or one that the latest move removed. Rows count from 0 at the floor.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Block {
    /// It keeps this from move to move.
    id: usize,
    x: usize,
    y: usize,
    /// Its row before the latest move's lines were removed.
    landed: usize,
    /// There is none for a block that was there at the start.
    piece: Option<char>,
    is_new: bool,
    is_removed: bool,
}

#[derive(Serialize, Tsify)]
pub struct Drop {
    aim: Aim,
    words: String,
    sketch: Sketch,
    cost: Option<Rating>,
}

impl HandView {
    pub fn of(session: &Session<Round>, notes: Vec<String>) -> Self {
        let round = session.game();
        let pit = round.game().profile().pit();
        let outlook = session.prospect();
        let start = session.start().game().profile();
        let reach = best_play(session).len();
        let heights = if start.cells() == 0 { String::new() } else { format!(", from {start}") };
        let drop = |choice: &Choice<Round>| Drop {
            aim: aim_of(&choice.first),
            words: choice.first.to_string(),
            sketch: Sketch::of_move(round.game(), choice.first),
            cost: Rating::cost::<Round>(outlook, choice.outcome()),
        };
        Self {
            width: pit.width(),
            height: pit.height(),
            blocks: blocks(session),
            drops: best_first(session).into_iter().map(drop).collect(),
            made: session.moves().iter().map(aim_of).collect(),
            coming: round.pieces_left().iter().take(COMING).map(|piece| piece.letter()).collect(),
            total: round.hand().pieces().len(),
            reach,
            fatal: round.hand().pieces().get(reach).map(|piece| piece.letter()),
            settings: format!("in a {pit} pit{heights}"),
            notes,
            lines: round.lines(),
            outlook: outlook.map(Rating::of::<Round>),
            latest_cost: session.latest_loss().map(Rating::of_loss),
            can_redo: session.can_redo(),
        }
    }
}

/// The moves that were made, and then the best plan.
pub fn best_play(session: &Session<Round>) -> Vec<Move> {
    let best = best_first(session).first().and_then(|choice| choice.hint.as_ref());
    [session.moves().to_vec(), best.map_or(Vec::new(), Hint::plan)].concat()
}

/// Of moves that all lose, the best is the one that lasts longest.
fn best_first(session: &Session<Round>) -> Vec<&Choice<Round>> {
    let mut choices: Vec<_> = session.choices().iter().collect();
    choices.sort_by_key(|choice| {
        std::cmp::Reverse(choice.hint.as_ref().map(|hint| (hint.outcome, hint.rest.len())))
    });
    choices
}

/// Follows each block through the moves that were made.
fn blocks(session: &Session<Round>) -> Vec<Block> {
    let mut game: Game = session.start().game().clone();
    let mut ids = 0..;
    let mut block = |(x, y), piece: Option<char>| {
        let id = ids.next().unwrap_or_default();
        Block { id, x, y, landed: y, piece, is_new: piece.is_some(), is_removed: false }
    };
    let start = game.profile();
    let filled = start
        .heights()
        .iter()
        .enumerate()
        .flat_map(|(x, &height)| (0..height.into()).map(move |y| (x, y)));
    let mut blocks: Vec<Block> = filled.map(|cell| block(cell, None)).collect();
    for made in session.moves() {
        let motion = game
            .motion(made.piece, made.rotation, made.column.into())
            .expect("a session has only legal moves");
        blocks.retain(|block| !block.is_removed);
        blocks.iter_mut().for_each(|block| block.is_new = false);
        blocks.extend(motion.landed.map(|cell| block(cell, Some(made.piece.letter()))));
        for block in &mut blocks {
            let row = motion.row_after(block.y);
            block.landed = block.y;
            block.is_removed = row.is_none();
            block.y = row.unwrap_or(block.y);
        }
        game = Game::new(motion.after);
    }
    blocks
}
