//! Ranks every first move of a board by the best play that starts with it.

mod transposed;

use std::{cmp::Reverse, time::Instant};

use self::transposed::Plan;
use super::{
    Board, Game, Move, Score, Solution,
    engine::{Attempt, HeadStart, Lane, Task},
    stop::Stop,
};

/// A first move, with the best game found that starts with it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move, as [`Game::legal_moves`] names it.
    pub first: Move,
    /// The whole game's total. It is proven if no game with this first move scores more.
    pub score: Score,
    /// The moves after the first.
    pub rest: Vec<Move>,
}

/// Half of the time goes to the board itself, and the other half is shared out over its first moves.
pub struct RankFirstMoves;

impl Task for RankFirstMoves {
    type Answer = (Solution, Vec<Hint>);

    fn attempt(
        &self,
        lane: &Lane<'_>,
        board: &Board,
        head_start: HeadStart,
    ) -> Attempt<Self::Answer> {
        let started = Instant::now();
        let spent = head_start.stats.time;
        let stop = lane.stop(spent);
        let root = lane.solve(board, share_of(stop, 2), head_start);
        if root.head_start.is_some() {
            return Attempt { answer: (root.answer, Vec::new()), head_start: root.head_start };
        }
        let game = Game::new(board.clone(), lane.rules());
        let mut ranking = Ranking { lane, stop, game, best: root.answer };
        let mut hints = ranking.first_guesses();
        // What the moves that are soon proven leave over goes to a second round.
        let fits_the_lane = ranking.improve(&mut hints) && ranking.improve(&mut hints);
        hints.sort_by_key(|hint| Reverse((hint.score.points(), hint.score.is_proven())));
        let mut best = ranking.best_of(&hints);
        best.stats.time = spent + started.elapsed();
        let head_start = (!fits_the_lane).then(|| HeadStart::after(best.stats));
        Attempt { answer: (best, hints), head_start }
    }
}

struct Ranking<'a> {
    lane: &'a Lane<'a>,
    stop: Stop<'a>,
    game: Game,
    best: Solution,
}

impl Ranking<'_> {
    /// A hint for each first move, with no search.
    fn first_guesses(&self) -> Vec<Hint> {
        let plan = Plan::new(&self.game, &self.best.moves);
        let guess = |first| {
            let (game, mut rest) = plan.after(first, self.stop);
            let total = game.final_score().unwrap_or_else(|| {
                let ending = self.lane.play_anyhow(game.board());
                rest.extend(ending.moves);
                game.points() + ending.score.points()
            });
            Hint { first, score: self.score_for(total, false), rest }
        };
        let mut hints: Vec<Hint> = self.game.legal_moves().into_iter().map(guess).collect();
        // Following the plan may have been cut short, but its own first move must not lose by that.
        if let Some((&first, rest)) = self.best.moves.split_first()
            && let Some(hint) = hints.iter_mut().find(|hint| hint.first == first)
        {
            hint.score = self.best.score;
            hint.rest = rest.to_vec();
        }
        hints
    }

    /// Solves the board after each move that is not proven. Returns false as soon as one of those
    /// needs more than the lane.
    fn improve(&mut self, hints: &mut [Hint]) -> bool {
        let mut open: Vec<_> = hints.iter_mut().filter(|hint| !hint.score.is_proven()).collect();
        while let Some(hint) = open.pop().filter(|_| !self.stop.is_due()) {
            let mut after = self.game.clone();
            after.play_move(hint.first).expect("the game offered it");
            let stop = share_of(self.stop, open.len() as u32 + 1);
            let attempt = self.lane.solve(after.board(), stop, HeadStart::default());
            let found = attempt.answer;
            self.best.stats.absorb(found.stats);
            if attempt.head_start.is_some() {
                return false;
            }
            let total = hint.first.points + found.score.points();
            if total >= hint.score.points() {
                hint.score = self.score_for(total, found.score.is_proven());
                hint.rest = found.moves;
            }
        }
        true
    }

    /// A move that reaches the board's proven best is proven too.
    fn score_for(&self, total: i32, is_proven: bool) -> Score {
        if is_proven || self.best.score == Score::Proven(total) {
            Score::Proven(total)
        } else {
            Score::BestFound(total)
        }
    }

    /// The board's own solution, or that of the first of the sorted `hints` if that may be better.
    fn best_of(self, hints: &[Hint]) -> Solution {
        let mut best = self.best;
        if let Some(top) = hints.first().filter(|_| !best.score.is_proven()) {
            let is_proven = hints.iter().all(|hint| hint.score.is_proven());
            best.score = if is_proven { top.score } else { Score::BestFound(top.score.points()) };
            best.moves = [&[top.first], &top.rest[..]].concat();
        }
        best
    }
}

/// A stop after one of this many equal parts of the time that is left.
fn share_of(stop: Stop<'_>, parts: u32) -> Stop<'_> {
    stop.within(stop.time_left().map(|time| time / parts))
}
