//! Ranks every first move of a game by the best play that starts with it.

mod transposed;

use std::cmp::Reverse;

use web_time::Instant;

use self::transposed::Transposer;
use super::{
    engine::{Attempt, HeadStart, Lane, Task},
    general,
    solution::{Solution, Stats},
    stop::Stop,
};
use crate::{
    bubble::game::{Game, Move, Outcome},
    session::{Hint, Puzzle, Rated},
};

/// With no more bubbles, the game after a move is solved sooner than a guess at it is made.
const SMALL_BOARD: usize = 30;

/// This many first moves get a play however short the time. They take a few milliseconds at most.
const ALWAYS_RATED: usize = 64;

/// The time that soon-proven moves leave over in the first round goes to the others in a second.
const ROUNDS: usize = 2;

/// Half of the time goes to the board itself, and the other half is shared out over its first moves.
pub struct RankFirstMoves;

type Ranked = (Solution, Vec<Hint<Game>>);

impl Task for RankFirstMoves {
    type Case = Game;
    type Answer = Ranked;

    fn game(game: &Game) -> &Game {
        game
    }

    fn attempt(&self, lane: &Lane<'_>, game: &Game, head_start: HeadStart) -> Attempt<Ranked> {
        let started = Instant::now();
        let spent = head_start.stats.time;
        let stop = lane.stop(spent);
        let mut ranking = Ranking { lane, game, stop, stats: head_start.stats, root: None };
        let is_small = game.board().bubbles() <= SMALL_BOARD && !lane.has_known_play(game);
        let mut hints = is_small.then(|| ranking.solve_each()).flatten().unwrap_or_default();
        let mut fits_the_lane = true;
        if hints.is_empty() {
            let root = lane.solve(game, stop.share(2), &head_start);
            if root.head_start.is_some() {
                return Attempt { answer: (root.answer, Vec::new()), head_start: root.head_start };
            }
            hints = ranking.guess_from(root.answer);
            fits_the_lane = (0..ROUNDS).all(|_| ranking.improve(&mut hints));
        }
        // Equal hints go in the order of their moves.
        let moves = game.legal_moves();
        let place = |first| moves.iter().position(|&legal| legal == first);
        hints.sort_by_cached_key(|hint| (Reverse(hint.outcome), place(hint.first)));
        let mut best = ranking.best_of(&hints);
        best.stats.time = spent + started.elapsed();
        Attempt {
            head_start: (!fits_the_lane).then(|| HeadStart::after(&best)),
            answer: (best, hints),
        }
    }
}

struct Ranking<'a> {
    lane: &'a Lane<'a>,
    game: &'a Game,
    stop: Stop<'a>,
    /// Of all the work so far.
    stats: Stats,
    /// The game's own solution, if that was sought.
    root: Option<Solution>,
}

impl Ranking<'_> {
    /// A hint for each first move, by a search. There are none if one needs more than the lane.
    fn solve_each(&mut self) -> Option<Vec<Hint<Game>>> {
        let moves = self.game.legal_moves();
        let parts = (1..=moves.len()).rev();
        let solve = |(first, parts)| {
            let found = self.solve_after(first, Vec::new(), parts)?;
            self.stats.method = found.stats.method;
            self.stats.instruction_set = found.stats.instruction_set;
            Some(Hint { first, outcome: found.outcome, rest: found.moves })
        };
        moves.into_iter().zip(parts).map(solve).collect()
    }

    /// Hints with no search: for the `root` solution's own move, and for as many others as time allows.
    fn guess_from(&mut self, root: Solution) -> Vec<Hint<Game>> {
        self.stats = root.stats;
        let plan = Transposer::new(self.game, &root.moves);
        let own = Hint::<Game>::of_plan(&root.moves, root.outcome);
        self.root = Some(root);
        let mut others = self.game.legal_moves();
        others.retain(|&other| own.as_ref().is_none_or(|own| own.first != other));
        // Every move needs some play, so those come first, and the plan is followed in the time left.
        let (front, back) = others.split_at(others.len() / 2);
        let (mut hints, more) =
            self.lane.helpers().join(|| self.play_each(front), || self.play_each(back));
        hints.extend(more);
        for hint in hints.iter_mut().take_while(|_| !self.stop.is_due()) {
            let followed = self.play_to_end(&plan.after(hint.first, self.stop));
            if followed.outcome >= hint.outcome {
                *hint = followed;
            }
        }
        hints.extend(own);
        hints
    }

    /// Some play for each of `moves`, as far as time allows.
    fn play_each(&self, moves: &[Move]) -> Vec<Hint<Game>> {
        let has_time = |&(index, _): &(usize, _)| index < ALWAYS_RATED / 2 || !self.stop.is_due();
        let timely = moves.iter().enumerate().take_while(has_time);
        timely.map(|(_, &first)| self.play_to_end(&[first])).collect()
    }

    /// Ends anyhow the game that starts with `opening`.
    fn play_to_end(&self, opening: &[Move]) -> Hint<Game> {
        let moves = general::play_anyhow(self.game, opening);
        let outcome = self.rate(Rated::BestFound(self.game.outcome_after(&moves)));
        Hint::of_plan(&moves, outcome).expect("an opening has a move")
    }

    /// Solves the game after each move that is not proven. Returns false as soon as one of those
    /// games needs more than the lane.
    fn improve(&mut self, hints: &mut [Hint<Game>]) -> bool {
        let mut open: Vec<_> = hints.iter_mut().filter(|hint| !hint.outcome.is_proven()).collect();
        while let Some(hint) = open.pop().filter(|_| !self.stop.is_due()) {
            let Some(found) = self.solve_after(hint.first, hint.rest.clone(), open.len() + 1)
            else {
                return false;
            };
            hint.outcome = self.rate(found.outcome);
            hint.rest = found.moves;
        }
        true
    }

    /// Solves the game after `first`, no worse than by `rest`, in one of this many `parts` of the time
    /// left. There is no solution if that needs more than the lane.
    fn solve_after(&mut self, first: Move, rest: Vec<Move>, parts: usize) -> Option<Solution> {
        let after = self.game.after(first).expect("the game offered it");
        let head_start = HeadStart { moves: rest, stats: Stats::default() };
        let stop = self.stop.share(parts as u32);
        let attempt = self.lane.solve_later_game(&after, stop, &head_start);
        self.stats.absorb(attempt.answer.stats);
        attempt.head_start.is_none().then_some(attempt.answer)
    }

    /// A move that reaches the game's proven best is proven too.
    fn rate(&self, found: Rated<Outcome>) -> Rated<Outcome> {
        let as_proven = Rated::Proven(found.value());
        if self.root.as_ref().is_some_and(|root| root.outcome == as_proven) {
            as_proven
        } else {
            found
        }
    }

    /// The game's own solution, or that of the first of the sorted `hints` if that may be better.
    fn best_of(self, hints: &[Hint<Game>]) -> Solution {
        let stats = self.stats;
        if let Some(root) = self.root.filter(|root| root.outcome.is_proven() || hints.is_empty()) {
            return Solution { stats, ..root };
        }
        let is_proven = hints.iter().all(|hint| hint.outcome.is_proven())
            && hints.len() == self.game.legal_moves().len();
        let outcome = Rated::new(hints[0].outcome.value(), is_proven);
        Solution { outcome, moves: hints[0].plan(), stats }
    }
}
