//! What the engine can be asked to find out about each board.

use super::lane::{Attempt, HeadStart, Lane};
use crate::bubble::{game::Game, solver::solution::Solution};

pub trait Task: Sync {
    /// A game, and whatever else the task must be told.
    type Case: Sync;
    type Answer: Send;

    fn game(case: &Self::Case) -> &Game;

    fn attempt(
        &self,
        lane: &Lane<'_>,
        case: &Self::Case,
        head_start: HeadStart,
    ) -> Attempt<Self::Answer>;
}

/// The task of finding a board's best play.
pub struct BestPlay;

impl Task for BestPlay {
    type Case = Game;
    type Answer = Solution;

    fn game(game: &Game) -> &Game {
        game
    }

    fn attempt(&self, lane: &Lane<'_>, game: &Game, head_start: HeadStart) -> Attempt<Solution> {
        lane.solve(game, lane.stop(head_start.stats.time), &head_start)
    }
}
