//! A hand in a player's hands.

use dropsolve::{
    record::Record,
    rtetris::{OwnedSolver, Round},
    session::Session,
};
use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    setup::HandSetup,
    view::{HandView, best_play},
};
use crate::{
    problem::{Answer, Problem, answer, given},
    record,
    review::ReviewView,
    table,
};

#[wasm_bindgen]
pub struct HandPlay {
    session: Session<Round>,
    solver: OwnedSolver,
    notes: Vec<String>,
}

#[wasm_bindgen]
impl HandPlay {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<HandSetup>) -> Result<Self, Problem> {
        let setup = given(setup)?;
        let round = setup.round()?;
        let solver = OwnedSolver::new(table::for_pit(round.game().profile().pit())?);
        let mut play = Self { session: Session::new(round), solver, notes: Vec::new() };
        for (&(rotation, column), number) in setup.moves.iter().chain(&setup.later).zip(1..) {
            if let Err(error) = play.drop(rotation, column) {
                play.notes
                    .push(format!("move {number}: {error}; only the moves before it are kept"));
                break;
            }
        }
        play.go_to(setup.moves.len());
        Ok(play)
    }

    /// It solves the hand from where it stands first, unless that has been done.
    pub fn view(&mut self) -> Answer<HandView> {
        let session = &mut self.session;
        if !session.is_all_proven() {
            let plans = self.solver.with(|solver| solver.plans(session.game()));
            session.learn(session.turn(), plans.map_err(Problem::new)?);
        }
        answer(HandView::of(&self.session, std::mem::take(&mut self.notes)))
    }

    pub fn play(&mut self, rotation: u8, column: u8) -> Result<(), Problem> {
        self.drop(rotation, column).map_err(Problem::new)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, made: usize) {
        self.session.go_to(made);
    }

    pub fn review(&mut self) -> Answer<ReviewView> {
        let session = &self.session;
        let review = self.solver.with(|solver| solver.review(session.start(), session.moves()));
        answer(ReviewView::of(&review.map_err(Problem::new)?))
    }

    /// The record of the moves that were made, and then of the best plan.
    pub fn record(&self) -> Result<String, Problem> {
        let session = &self.session;
        let start = session.start();
        let record = Record::of_drops(1, start.game().profile(), start.hand(), &best_play(session));
        record::text(&record, session.moves().len())
    }

    fn drop(&mut self, rotation: u8, column: u8) -> Result<(), Box<dyn std::error::Error>> {
        let round = self.session.game();
        let &piece = round.pieces_left().first().ok_or("the hand has no piece left")?;
        let chosen = round.game().clone().play(piece, rotation, column.into())?;
        Ok(self.session.play(chosen)?)
    }
}
