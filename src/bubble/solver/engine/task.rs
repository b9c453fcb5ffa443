//! What the engine can be asked to find out about each board.

use super::lane::{Attempt, HeadStart, Lane};
use crate::bubble::{game::Game, solver::solution::Solution};

pub trait Task: Sync {
    type Answer: Send;

    fn attempt(&self, lane: &Lane<'_>, game: &Game, head_start: HeadStart)
    -> Attempt<Self::Answer>;
}

/// The task of finding a board's best play.
pub struct BestPlay;

impl Task for BestPlay {
    type Answer = Solution;

    fn attempt(&self, lane: &Lane<'_>, game: &Game, head_start: HeadStart) -> Attempt<Solution> {
        lane.solve(game, lane.stop(head_start.stats.time), &head_start)
    }
}
