//! Reviews the play of a hand.
//!
//! The best result never rises from one position to the next, and it has few values, as a pit holds few
//! lines. So its drops are found by bisection, and a long hand is solved only a few times.

use super::solve::Solver;
use crate::{
    rtetris::{Move, Outcome, Round, TableError},
    session::{Finding, Puzzle, Rated, Review},
};

impl Solver<'_> {
    /// Finds what each of `moves` cost, as far as they are legal. The solver's own start plays no part.
    pub fn review(&mut self, round: &Round, moves: &[Move]) -> Result<Review<Round>, TableError> {
        let mut rounds = vec![round.clone()];
        for &next in moves {
            let Some(after) = rounds[rounds.len() - 1].after(next) else { break };
            rounds.push(after);
        }
        let made = rounds.len() - 1;
        let mut findings: Vec<Option<Finding<Round>>> = (0..made).map(|_| None).collect();
        let last = self.finding(&rounds[made])?.outcome;
        // Each is a stretch of moves, with the best result after it. That before it is yet to be found.
        let mut stretches = vec![(0..made, last.value())];
        while let Some((stretch, after)) = stretches.pop() {
            if stretch.is_empty() {
                continue;
            }
            let first = match findings[stretch.start].take() {
                Some(known) => known,
                None => self.finding(&rounds[stretch.start])?,
            };
            let before = first.outcome.value();
            findings[stretch.start] = Some(first);
            if before > after && stretch.len() > 1 {
                let middle = stretch.start + stretch.len() / 2;
                let halfway = self.finding(&rounds[middle])?;
                stretches.push((stretch.start..middle, halfway.outcome.value()));
                stretches.push((middle..stretch.end, after));
                findings[middle] = Some(halfway);
            }
        }
        Ok(Review::new(round, &moves[..made], findings, &rounds[made], last))
    }

    fn finding(&mut self, round: &Round) -> Result<Finding<Round>, TableError> {
        let best = self.plans(round)?.into_iter().next();
        let over = Rated::Proven(round.outcome().unwrap_or(Outcome::Lost));
        Ok(Finding {
            outcome: best.as_ref().map_or(over, |best| best.outcome),
            // Every result is proven, so the first move is all that a review needs.
            plan: Vec::from_iter(best.map(|best| best.first)),
        })
    }
}
