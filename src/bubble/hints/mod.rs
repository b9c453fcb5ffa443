//! Ranks every first move of a board by the best play that starts with it.

mod transposed;

use std::{
    cmp::Reverse,
    time::{Duration, Instant},
};

use self::transposed::Plan;
use super::{
    Board, Game, Move, Score, Solution,
    engine::{Engine, HeadStart, Settings},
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
pub fn solve(engine: &mut Engine, board: &Board, settings: &Settings) -> (Solution, Vec<Hint>) {
    let (started, game) = (Instant::now(), Game::new(board.clone(), engine.rules()));
    let mut solve = |board: &Board, time_limit| {
        engine.solve(board, &Settings { time_limit, ..settings.clone() }, HeadStart::default())
    };
    let mut best = solve(board, settings.time_limit.map(|limit| limit / 2));
    let plan = Plan::new(&game, &best.moves);
    let seed = |first| {
        let (total, rest) = plan.after(first);
        let is_proven = best.score == Score::Proven(total);
        Hint { first, score: if is_proven { best.score } else { Score::BestFound(total) }, rest }
    };
    let mut hints: Vec<Hint> = game.legal_moves().into_iter().map(seed).collect();

    // What the moves that are soon proven leave over goes to a second round.
    for _ in 0..2 {
        let mut open: Vec<_> = hints.iter_mut().filter(|hint| !hint.score.is_proven()).collect();
        while let Some(hint) = open.pop() {
            let share = settings
                .time_limit
                .map(|limit| limit.saturating_sub(started.elapsed()) / (open.len() as u32 + 1));
            if settings.monitor.is_cancelled() || share == Some(Duration::ZERO) {
                break;
            }
            let mut after = game.clone();
            after.play_move(hint.first).expect("the game offered it");
            let found = solve(after.board(), share);
            best.stats.absorb(found.stats);
            let total = hint.first.points + found.score.points();
            if total >= hint.score.points() {
                let is_proven = found.score.is_proven() || best.score == Score::Proven(total);
                (hint.score, hint.rest) = (
                    if is_proven { Score::Proven(total) } else { Score::BestFound(total) },
                    found.moves,
                );
            }
        }
    }

    hints.sort_by_key(|hint| Reverse((hint.score.points(), hint.score.is_proven())));
    if let Some(top) = hints.first().filter(|_| !best.score.is_proven()) {
        let is_proven = hints.iter().all(|hint| hint.score.is_proven());
        best.score = if is_proven { top.score } else { Score::BestFound(top.score.points()) };
        best.moves = [&[top.first], &top.rest[..]].concat();
    }
    best.stats.time = started.elapsed();
    (best, hints)
}
