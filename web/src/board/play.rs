//! A board in a player's hands.

use std::time::Duration;

use dropsolve::{
    bubble::{
        game::{Game, Place},
        solver::Solver,
    },
    record::Record,
    session::{Hint, Rated},
};
use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    search::Found,
    setup::{BoardSetup, play_all},
    view::BoardView,
};
use crate::{
    problem::{Answer, Problem, answer, given},
    rating::Sitting,
    record,
};

/// Ranking the moves can't be stopped, so it is brief.
const RANKING_TIME: Duration = Duration::from_millis(300);
const RANKING_MEMORY: usize = 64 << 20;

#[wasm_bindgen]
pub struct BoardPlay(Sitting<Game>);

#[wasm_bindgen]
impl BoardPlay {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<BoardSetup>) -> Result<Self, Problem> {
        let setup = given(setup)?;
        let start = setup.start()?;
        let moves = play_all(&mut start.clone(), &setup.moves)?;
        let mut sitting = Sitting::new(start);
        moves.into_iter().try_for_each(|next| sitting.play(next)).map_err(Problem::new)?;
        Ok(Self(sitting))
    }

    pub fn view(&self) -> Answer<BoardView> {
        answer(BoardView::of(&self.0))
    }

    pub fn play(&mut self, row: usize, column: usize) -> Result<(), Problem> {
        let chosen =
            self.0.session.game().clone().play(Place::new(row, column)).map_err(Problem::new)?;
        self.0.play(chosen).map_err(Problem::new)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, made: usize) {
        self.0.go_to(made);
    }

    /// Takes in what a search of the game as it stands has found.
    pub fn learn(&mut self, found: Ts<Found>) -> Result<(), Problem> {
        let Found { plan, is_proven } = given(found)?;
        let session = &mut self.0.session;
        let mut game = session.game().clone();
        let moves = play_all(&mut game, &plan)?;
        let outcome =
            game.outcome().ok_or_else(|| Problem::new("the plan does not finish the game"))?;
        let outcome = if is_proven { Rated::Proven(outcome) } else { Rated::BestFound(outcome) };
        if let Some(best) = Hint::of_plan(&moves, outcome) {
            session.learn_best(session.turn(), best);
        }
        Ok(())
    }

    /// Finds a plan for every legal move.
    pub fn rank(&mut self) -> Result<(), Problem> {
        let session = &mut self.0.session;
        let mut solver = Solver::with_memory(RANKING_MEMORY)
            .map_err(Problem::new)?
            .with_time_limit(RANKING_TIME);
        if let Some(best) = session.best() {
            solver.add_known_play(session.game(), &best.plan()).map_err(Problem::new)?;
        }
        let (best, hints) = solver.solve_with_hints(session.game());
        session.learn(session.turn(), hints);
        if let Some(best) = Hint::of_plan(&best.moves, best.outcome) {
            session.learn_best(session.turn(), best);
        }
        Ok(())
    }

    /// The record of the moves that were made, and then of the best plan.
    pub fn record(&self) -> Result<String, Problem> {
        let session = &self.0.session;
        let moves =
            [session.moves().to_vec(), session.best().map_or(Vec::new(), Hint::plan)].concat();
        record::text(&Record::of_game(1, session.start(), &moves))
    }
}
