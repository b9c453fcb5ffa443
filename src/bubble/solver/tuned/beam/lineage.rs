//! A *lineage* starts with the play of a run, and walks improve it.
//!
//! A play gains about as much with each doubling of its time, and there is no telling which will gain
//! most. So one that is behind gets time too, but half as much for each *halving gap* that it is behind.

use std::time::Duration;

use super::plan::Aim;
use crate::bubble::solver::tuned::{polish::Walk, position::Play};

const FIRST_TURN: Duration = Duration::from_millis(2);
/// A later turn is one of this many parts of the time that its lineage has had.
const TURN_PARTS: u32 = 3;

struct Lineage {
    aim: Aim,
    best: Play,
    /// Those that no thread has in hand.
    walks: Vec<Walk>,
    /// All that it has been given.
    time: Duration,
}

/// A stretch of one walk.
pub struct Turn {
    lineage: usize,
    pub walk: Walk,
    pub time: Duration,
}

#[derive(Default)]
pub struct Lineages(Vec<Lineage>);

impl Lineages {
    /// The best play of the aims that are `wanted`.
    pub fn best(&self, wanted: impl Fn(Aim) -> bool) -> Option<&Play> {
        let lineages = self.0.iter().filter(|lineage| wanted(lineage.aim));
        lineages.map(|lineage| &lineage.best).max_by_key(|play| play.score)
    }

    pub fn best_score(&self) -> i32 {
        self.0.iter().map(|lineage| lineage.best.score).max().unwrap_or(0)
    }

    /// Starts a lineage, unless one has this aim and score, and so nearly always this play.
    pub fn start(&mut self, aim: Aim, play: Play) {
        let is_twin = |lineage: &Lineage| (lineage.aim, lineage.best.score) == (aim, play.score);
        if !play.choices.is_empty() && !self.0.iter().any(is_twin) {
            self.0.push(Lineage { aim, best: play, walks: Vec::new(), time: FIRST_TURN });
        }
    }

    /// A turn of at most the `longest` time, for the lineage that is most owed one. Several threads
    /// may have turns of one lineage at once, each with a walk of its own.
    pub fn next_turn(&mut self, halving_gap: f64, longest: Duration) -> Option<Turn> {
        let promise = |lineage: &Lineage| {
            f64::from(lineage.best.score) - halving_gap * lineage.time.as_secs_f64().log2()
        };
        let all = self.0.iter_mut().enumerate();
        let (index, lineage) = all.max_by(|(_, a), (_, b)| promise(a).total_cmp(&promise(b)))?;
        let time = (lineage.time / TURN_PARTS).min(longest).max(FIRST_TURN);
        lineage.time += time;
        let mut walk = lineage.walks.pop().unwrap_or_else(|| Walk::from(lineage.best.clone()));
        walk.best = lineage.best.clone();
        Some(Turn { lineage: index, walk, time })
    }

    /// Takes back a turn that has taken this `time`.
    pub fn end_turn(&mut self, turn: Turn, time: Duration) {
        let lineage = &mut self.0[turn.lineage];
        lineage.time += time.saturating_sub(turn.time);
        if turn.walk.best.score >= lineage.best.score {
            lineage.best = turn.walk.best.clone();
        }
        lineage.walks.push(turn.walk);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LONGEST: Duration = Duration::from_millis(10);

    fn lineages_of(scores: &[i32]) -> Lineages {
        let mut lineages = Lineages::default();
        for &score in scores {
            lineages.start(Aim::saving(0), Play { score, choices: vec![0] });
        }
        lineages
    }

    #[test]
    fn time_halves_with_each_gap_and_twins_count_once() {
        let mut lineages = lineages_of(&[100, 90, 100, 70]);
        for _ in 0..1300 {
            let turn = lineages.next_turn(10.0, LONGEST).unwrap();
            lineages.end_turn(turn, Duration::ZERO);
        }
        let seconds = lineages.0.iter().map(|lineage| lineage.time.as_secs_f64().round());
        assert_eq!(seconds.collect::<Vec<_>>(), [8.0, 4.0, 1.0]);
    }

    #[test]
    fn two_walks_at_once_share_the_better_of_their_plays() {
        let mut lineages = lineages_of(&[100]);
        let turns = [(); 2].map(|()| lineages.next_turn(10.0, LONGEST).unwrap());
        for (mut turn, score) in turns.into_iter().zip([130, 120]) {
            turn.walk.best.score = score;
            lineages.end_turn(turn, LONGEST);
        }
        assert_eq!(lineages.next_turn(10.0, LONGEST).unwrap().walk.best.score, 130);
    }
}
