//! The search of one board, which goes on until it has a proof or its worker is ended.

use std::time::Duration;

use dropsolve::bubble::solver::Solver;
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::setup::{BoardSetup, Cell, cells_of, play_all};
use crate::problem::{Answer, Problem, answer, given};

/// A phone can spare this much, and it is taken only as a search grows.
pub const MEMORY: usize = 256 << 20;
/// How often a running search is looked at.
pub const GLANCE: Duration = Duration::from_millis(50);

/// Moves to the end of the game.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub plan: Vec<Cell>,
    pub is_proven: bool,
}

#[wasm_bindgen(typescript_custom_section)]
const LISTENER: &str = "export interface SearchListener { improved(found: Found): void }";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "SearchListener")]
    pub type SearchListener;

    #[wasm_bindgen(method)]
    fn improved(this: &SearchListener, found: Ts<Found>);
}

/// The best play after the moves of `setup`. It is no worse than `known`.
#[wasm_bindgen(js_name = searchBoard)]
pub fn search_board(
    setup: Ts<BoardSetup>,
    known: Ts<Found>,
    listener: SearchListener,
) -> Answer<Found> {
    let setup = given(setup)?;
    let mut game = setup.start()?;
    play_all(&mut game, &setup.moves)?;
    let known = play_all(&mut game.clone(), &given(known)?.plan)?;
    let mut solver = Solver::with_memory(MEMORY).map_err(Problem::new)?;
    solver.add_known_play(&game, &known).map_err(Problem::new)?;
    let mut told = None;
    solver.monitor().watch(GLANCE, move |monitor| {
        if let Some((outcome, moves)) = monitor.best_play()
            && Some(outcome) > told
            && let Ok(found) = answer(Found { plan: cells_of(&moves), is_proven: false })
        {
            told = Some(outcome);
            listener.improved(found);
        }
    });
    let best = solver.solve(&game);
    answer(Found { plan: cells_of(&best.moves), is_proven: best.outcome.is_proven() })
}
