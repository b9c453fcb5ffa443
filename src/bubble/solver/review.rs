//! Reviews a play by solving each of its positions, from the last one back.

use web_time::Instant;

use super::{
    engine::{Attempt, HeadStart, Lane, Task},
    solution::{Solution, Stats},
    stop::Stop,
};
use crate::{
    bubble::game::{Game, IllegalMove, Move},
    session::{Finding, Rated, Review},
};

/// While proofs keep coming, a position gets this many even shares of the time that is left.
const PROOF_SHARES: u32 = 4;

/// A game, and legal moves from there.
#[derive(Clone, Debug)]
pub struct Play {
    /// Before each move, and after the last.
    positions: Vec<Game>,
    moves: Vec<Move>,
}

impl Play {
    /// The `moves` need not finish the game.
    pub fn new(game: &Game, moves: &[Move]) -> Result<Self, IllegalMove> {
        let mut positions = vec![game.clone()];
        let play = |next: &Move| {
            let mut after = positions[positions.len() - 1].clone();
            after.play(next.place()).inspect(|_| positions.push(after))
        };
        let moves = moves.iter().map(play).collect::<Result<_, _>>()?;
        Ok(Self { positions, moves })
    }
}

pub struct ReviewPlay;

impl Task for ReviewPlay {
    type Case = Play;
    /// There is none from an attempt that needs more than its lane.
    type Answer = Option<Review<Game>>;

    fn game(play: &Play) -> &Game {
        &play.positions[0]
    }

    fn attempt(&self, lane: &Lane<'_>, play: &Play, start: HeadStart) -> Attempt<Self::Answer> {
        let started = Instant::now();
        let spent = start.stats.time;
        let answer = Reviewer { lane, stop: lane.stop(spent), shares: PROOF_SHARES }.review(play);
        let stats = Stats { time: spent + started.elapsed(), ..Stats::default() };
        let head_start = answer.is_none().then(|| HeadStart { moves: Vec::new(), stats });
        Attempt { answer, head_start }
    }
}

struct Reviewer<'a> {
    lane: &'a Lane<'a>,
    stop: Stop<'a>,
    shares: u32,
}

impl Reviewer<'_> {
    fn review(&mut self, Play { positions, moves }: &Play) -> Option<Review<Game>> {
        let end = &positions[moves.len()];
        // The best play known from each position starts the search of the one before.
        let (last, mut known) = match end.outcome() {
            Some(outcome) => (Rated::Proven(outcome), Vec::new()),
            None => self.solve(end, Vec::new(), moves.len()).map(|it| (it.outcome, it.moves))?,
        };
        let mut findings: Vec<_> = moves.iter().map(|_| None).collect();
        for made in (0..moves.len()).rev() {
            if self.stop.is_due() {
                break;
            }
            known.insert(0, moves[made]);
            let best = self.solve(&positions[made], known, made)?;
            known = best.moves.clone();
            findings[made] = Some(Finding { outcome: best.outcome, plan: best.moves });
        }
        Some(Review::new(&positions[0], moves, findings, end, last))
    }

    /// The `earlier` positions are harder, so each of them keeps some of the time.
    fn solve(&mut self, position: &Game, known: Vec<Move>, earlier: usize) -> Option<Solution> {
        let parts = self.shares + earlier as u32;
        let stop = self.stop.within(self.stop.time_left().map(|left| left / parts * self.shares));
        let head_start = HeadStart { moves: known, stats: Stats::default() };
        let attempt = self.lane.solve_later_game(position, stop, &head_start);
        if !attempt.answer.outcome.is_proven() {
            self.shares = 1;
        }
        attempt.head_start.is_none().then_some(attempt.answer)
    }
}
