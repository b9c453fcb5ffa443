//! The best play that clears the board, found by the tuned methods as the best one under a large bonus.
//!
//! All plays that clear it get the same bonus, and no move loses points. So if the bonus is more than
//! all moves together can score, the plays that clear the board come first, in their own order.

use crate::bubble::{
    game::{Bonus, Game, Goal, Scoring},
    solver::tuned::Scorer,
};

/// There is none if the tuned methods can't take the game so.
pub fn scorer(game: &Game) -> Option<Scorer> {
    let mut rules = *game.rules();
    if rules.goal != Goal::MustClear || game.has_stranded_colour() {
        return None;
    }
    rules.goal = Goal::Score;
    rules.scoring.penalty = Scoring::BREAKER.penalty;
    rules.scoring.bonus = Bonus::Clearing(0);
    let most_points = Scorer::of(&rules)?.potential(game.board());
    rules.scoring.bonus = Bonus::Clearing(most_points + 1);
    Scorer::of(&rules)
}
