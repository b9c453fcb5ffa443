//! The table of moves: generated when it is first wanted, and explored one profile at a time.

use std::{cell::RefCell, sync::Arc};

use dropsolve::rtetris::{Game, Move, Piece, Pit, Profile, Table, Transition};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::problem::{Answer, Problem, answer};

/// A larger table would keep a phone waiting too long.
const MOST_BYTES: u64 = 48 << 20;

thread_local! {
    static LATEST: RefCell<Option<Arc<Table>>> = const { RefCell::new(None) };
}

pub fn for_pit(pit: Pit) -> Result<Arc<Table>, Problem> {
    if Table::estimate_size(pit) > MOST_BYTES {
        let problem = Problem::new(format_args!(
            "the table for a {pit} pit is over {} MiB",
            MOST_BYTES >> 20
        ));
        return Err(problem.help("the command takes larger pits"));
    }
    Ok(LATEST.with_borrow_mut(|latest| {
        latest.take_if(|table| table.pit() != pit);
        Arc::clone(latest.get_or_insert_with(|| Table::generate(pit).into()))
    }))
}

/// A piece where it comes to rest. Cells are `(x, y)`, from 0 at the bottom left.
#[derive(Serialize, Tsify)]
pub struct Sketch {
    heights: Vec<u8>,
    cells: Vec<(usize, usize)>,
    /// The rows that it fills.
    lines: Vec<usize>,
}

impl Sketch {
    fn new(game: &Game, piece: Piece, rotation: u8, column: usize) -> Self {
        Self {
            heights: game.profile().heights().to_vec(),
            cells: game.landing(piece, rotation, column).map_or(Vec::new(), Vec::from),
            lines: game
                .motion(piece, rotation, column)
                .map_or(Vec::new(), |motion| motion.vanished),
        }
    }

    pub fn of_move(game: &Game, drop: Move) -> Self {
        Self::new(game, drop.piece, drop.rotation, drop.column.into())
    }
}

#[derive(Serialize, Tsify)]
pub struct ProfileView {
    /// The fewest moves that reach it from the empty pit, if any do.
    distance: Option<usize>,
    pieces: Vec<PieceMoves>,
}

#[derive(Serialize, Tsify)]
pub struct PieceMoves {
    piece: char,
    legal: Vec<Step>,
    illegal: Vec<Refusal>,
    incoming: Vec<Step>,
}

#[derive(Serialize, Tsify)]
pub struct Step {
    words: String,
    sketch: Sketch,
    /// The heights at its other end.
    other: String,
}

#[derive(Serialize, Tsify)]
pub struct Refusal {
    rotation: u8,
    column: usize,
    reason: String,
    sketch: Sketch,
}

/// All that the contest's table has about the profile with these `heights`.
#[wasm_bindgen]
pub fn explore(heights: &str) -> Answer<ProfileView> {
    let profile: Profile = heights.parse().map_err(Problem::new)?;
    let table = for_pit(profile.pit())?;
    let game = Game::new(profile);
    let incoming = table.predecessors(profile).map_err(Problem::new)?;
    let step = |way: &Transition, other: Profile| Step {
        words: way.drop.to_string(),
        sketch: Sketch::of_move(&Game::new(way.from), way.drop),
        other: other.to_string(),
    };
    let moves_of = |piece: Piece| {
        let refusal = |(rotation, column, result): (u8, usize, Result<Move, _>)| {
            let reason = format!("{}", result.err()?);
            Some(Refusal {
                rotation,
                column,
                reason,
                sketch: Sketch::new(&game, piece, rotation, column),
            })
        };
        let legal = table.transitions(profile, piece).map_err(Problem::new)?;
        Ok(PieceMoves {
            piece: piece.letter(),
            legal: legal.iter().map(|way| step(way, way.to)).collect(),
            illegal: game.placements(piece).filter_map(refusal).collect(),
            incoming: incoming
                .iter()
                .filter(|way| way.drop.piece == piece)
                .map(|way| step(way, way.from))
                .collect(),
        })
    };
    let pieces = Piece::ALL.into_iter().map(moves_of).collect::<Result<_, Problem>>()?;
    answer(ProfileView { distance: table.paths().distance(profile), pieces })
}
