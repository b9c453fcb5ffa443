//! The search of one board, which goes on until it has a proof or its worker is ended.

use std::{sync::Arc, time::Duration};

use dropsolve::{
    bubble::{
        game::{Game, Move, Outcome},
        solver::Solver,
    },
    session::Rated,
};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::setup::{BoardSetup, Cell, cells_of};
use crate::{
    problem::{Answer, Problem, answer, given},
    review::ReviewView,
};

/// A phone can spare this much, and it is taken only as a search grows.
pub const MEMORY: usize = 256 << 20;
/// How often a running search is looked at. Each better play changes the address, which browsers limit.
const GLANCE: Duration = Duration::from_millis(200);
/// A player waits this long at most for the review of a game.
const REVIEW_TIME: Duration = Duration::from_secs(5);

/// Moves to the end of the game.
#[derive(Serialize, Deserialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Found {
    pub plan: Vec<Cell>,
    pub is_proven: bool,
    /// Whether it is the best of all plays, and not only of those with its first move.
    pub is_of_all_moves: bool,
}

#[wasm_bindgen(typescript_custom_section)]
const LISTENER: &str = "export interface SearchListener { tell(found: Found[]): void }";

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "SearchListener")]
    pub type SearchListener;

    #[wasm_bindgen(method)]
    fn tell(this: &SearchListener, found: Vec<Ts<Found>>);
}

fn found(plan: &[Move], outcome: Rated<Outcome>, is_of_all_moves: bool) -> Option<Ts<Found>> {
    answer(Found { plan: cells_of(plan), is_proven: outcome.is_proven(), is_of_all_moves }).ok()
}

/// Tells of ever better plays after the moves of `setup`: the best, or if it `wants_costs`, one for each move.
#[wasm_bindgen(js_name = searchBoard)]
pub fn search_board(
    setup: Ts<BoardSetup>,
    wants_costs: bool,
    listener: SearchListener,
) -> Result<(), Problem> {
    let (session, _) = given(setup)?.session()?;
    let game = session.game();
    let mut solver = Solver::with_memory(MEMORY).map_err(Problem::new)?;
    if let Some(known) = session.best() {
        solver.add_known_play(game, &known.plan()).map_err(Problem::new)?;
    }
    if wants_costs {
        return rank(solver, game, &listener);
    }
    let listener = Arc::new(listener);
    let watching = Arc::clone(&listener);
    let mut told = None;
    solver.monitor().watch(GLANCE, move |monitor| {
        if let Some((outcome, moves)) = monitor.best_play()
            && Some(outcome) > told
        {
            told = Some(outcome);
            watching.tell(Vec::from_iter(found(&moves, Rated::BestFound(outcome), true)));
        }
    });
    let best = solver.solve(game);
    listener.tell(Vec::from_iter(found(&best.moves, best.outcome, true)));
    Ok(())
}

/// Hints come only at the end of a search, so it is made again with twice the time until all are proven.
fn rank(mut solver: Solver, game: &Game, listener: &SearchListener) -> Result<(), Problem> {
    let mut time = GLANCE;
    loop {
        solver = solver.with_time_limit(time);
        let (best, hints) = solver.solve_with_hints(game);
        let each = hints.iter().filter_map(|hint| found(&hint.plan(), hint.outcome, false));
        listener.tell(each.chain(found(&best.moves, best.outcome, true)).collect());
        let are_all_rated = game.unrated_moves(&hints).is_empty();
        if are_all_rated && hints.iter().all(|hint| hint.outcome.is_proven()) {
            return Ok(());
        }
        solver.add_known_play(game, &best.moves).map_err(Problem::new)?;
        time *= 2;
    }
}

/// What each of the moves of `setup` cost.
#[wasm_bindgen(js_name = reviewBoard)]
pub fn review_board(setup: Ts<BoardSetup>) -> Answer<ReviewView> {
    let (session, _) = given(setup)?.session()?;
    let mut solver =
        Solver::with_memory(MEMORY).map_err(Problem::new)?.with_time_limit(REVIEW_TIME);
    answer(ReviewView::of(&solver.review(session.start(), session.moves()).map_err(Problem::new)?))
}
