//! A hand in a player's hands.

use dropsolve::{
    record::Record,
    rtetris::{OwnedSolver, Round},
};
use tsify::Ts;
use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    setup::HandSetup,
    view::{HandView, best_play},
};
use crate::{
    problem::{Answer, Problem, answer, given},
    rating::Sitting,
    record, table,
};

#[wasm_bindgen]
pub struct HandPlay {
    sitting: Sitting<Round>,
    solver: OwnedSolver,
}

#[wasm_bindgen]
impl HandPlay {
    #[wasm_bindgen(constructor)]
    pub fn new(setup: Ts<HandSetup>) -> Result<Self, Problem> {
        let setup = given(setup)?;
        let round = setup.round()?;
        let solver = OwnedSolver::new(table::for_pit(round.game().profile().pit())?);
        let mut play = Self { sitting: Sitting::new(round), solver };
        for (&(rotation, column), number) in setup.moves.iter().zip(1..) {
            play.drop(rotation, column).map_err(Problem::of(&format!("move {number}")))?;
        }
        Ok(play)
    }

    /// It solves the hand from where it stands first, unless that has been done.
    pub fn view(&mut self) -> Answer<HandView> {
        let session = &mut self.sitting.session;
        if !session.is_all_proven() {
            let plans = self.solver.with(|solver| solver.plans(session.game()));
            session.learn(session.turn(), plans.map_err(Problem::new)?);
        }
        answer(HandView::of(&self.sitting))
    }

    pub fn play(&mut self, rotation: u8, column: u8) -> Result<(), Problem> {
        self.drop(rotation, column).map_err(Problem::new)
    }

    #[wasm_bindgen(js_name = goTo)]
    pub fn go_to(&mut self, made: usize) {
        self.sitting.go_to(made);
    }

    /// The record of the moves that were made, and then of the best plan.
    pub fn record(&self) -> Result<String, Problem> {
        let session = &self.sitting.session;
        let start = session.start();
        record::text(&Record::of_drops(
            1,
            start.game().profile(),
            start.hand(),
            &best_play(session),
        ))
    }

    fn drop(&mut self, rotation: u8, column: u8) -> Result<(), Box<dyn std::error::Error>> {
        let round = self.sitting.session.game();
        let &piece = round.pieces_left().first().ok_or("the hand has no piece left")?;
        let chosen = round.game().clone().play(piece, rotation, column.into())?;
        Ok(self.sitting.play(chosen)?)
    }
}
