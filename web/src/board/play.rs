//! A board in a player's hands.

use dropsolve::{
    bubble::game::{Game, Place},
    record::Record,
    session::{Hint, Rated, Session},
};
use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    search::Found,
    setup::{BoardSetup, hint_of},
    view::BoardView,
};
use crate::{
    problem::{Answer, Problem, answer, given},
    record,
};

#[wasm_bindgen]
pub struct BoardPlay {
    session: Session<Game>,
    /// What there is to say of its setup, until the player moves.
    note: Option<String>,
}

#[wasm_bindgen]
impl BoardPlay {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<BoardSetup>) -> Result<Self, Problem> {
        let (session, note) = given(setup)?.session()?;
        Ok(Self { session, note })
    }

    /// A proof ends the thinking, so its plan is held at once.
    pub fn view(&mut self) -> Answer<BoardView> {
        if self.session.outlook().is_some_and(Rated::is_proven) {
            self.hold_some_plan();
        }
        answer(BoardView::of(&self.session, self.note.clone()))
    }

    pub fn play(&mut self, row: usize, column: usize) -> Result<(), Problem> {
        let chosen =
            self.session.game().clone().play(Place::new(row, column)).map_err(Problem::new)?;
        self.note = None;
        self.session.play(chosen).map_err(Problem::new)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, made: usize) {
        self.session.go_to(made);
    }

    /// Takes in what a search of the game as it stands has found. Once a plan is due, there is one.
    pub fn learn(&mut self, found: Vec<Ts<Found>>, is_plan_due: bool) -> Result<(), Problem> {
        let turn = self.session.turn();
        for found in found {
            let Found { plan, is_proven, is_of_all_moves } = given(found)?;
            match hint_of(self.session.game(), &plan, is_proven)? {
                Some(best) if is_of_all_moves => self.session.learn_best(turn, best),
                hint => self.session.learn(turn, hint),
            }
        }
        if is_plan_due {
            self.hold_some_plan();
        }
        Ok(())
    }

    /// Takes up the better plan that is on offer.
    pub fn accept(&mut self) {
        self.session.hold_best();
    }

    /// The record of the moves that were made, and then of the plan, under the name of its `game`.
    pub fn record(&self, game: &str) -> Result<String, Problem> {
        let session = &self.session;
        let plan = session.held().or(session.best()).map_or(Vec::new(), Hint::plan);
        let record = Record::of_game(1, session.start(), &[session.moves(), &plan].concat());
        record::text(&record.with_name(game.parse().map_err(Problem::new)?), session.moves().len())
    }

    fn hold_some_plan(&mut self) {
        if self.session.held().is_none() {
            self.session.hold_best();
        }
    }
}
