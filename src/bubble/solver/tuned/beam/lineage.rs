//! A *lineage* starts with the play of a run, and polishing improves it.
//!
//! A play gains a few percent that way before it sticks, and there is no telling which will gain most. So
//! a new lineage gets a turn even if it is behind.

use super::sweep::Sweep;
use crate::bubble::solver::tuned::position::{Play, Rank};

/// The share of what a play may still gain that is left after a pass with no gain.
const HOPE_KEPT: f64 = 0.55;

pub struct Lineage {
    pub saved: Rank,
    pub play: Play,
    pub sweep: Sweep,
}

/// No two have the same saved colour and score, as those would nearly always be one play.
#[derive(Default)]
pub struct Lineages(Vec<Lineage>);

impl Lineages {
    pub fn best(&self, saved: Rank) -> Option<&Play> {
        let of_colour = self.0.iter().filter(|lineage| lineage.saved == saved);
        of_colour.map(|lineage| &lineage.play).max_by_key(|play| play.score)
    }

    pub fn best_score(&self) -> i32 {
        self.0.iter().map(|lineage| lineage.play.score).max().unwrap_or(0)
    }

    /// The likeliest to end up best, if one that is unpolished may gain `credit`. There is none if all
    /// that might are stuck.
    pub fn pick(&mut self, credit: f64) -> Option<&mut Lineage> {
        let best = self.best_score();
        let promise = |lineage: &Lineage| {
            lineage.play.score + (credit * HOPE_KEPT.powi(lineage.sweep.passes as i32)) as i32
        };
        let open = self.0.iter_mut().filter(|lineage| !lineage.sweep.is_stuck);
        open.max_by_key(|lineage| promise(lineage)).filter(|lineage| promise(lineage) >= best)
    }

    /// Starts a lineage, unless there is one with this colour and score.
    pub fn start(&mut self, saved: Rank, play: Play, sweep: Sweep) {
        if !play.choices.is_empty() && self.find(saved, play.score).is_none() {
            self.0.push(Lineage { saved, play, sweep });
        }
    }

    /// Takes what polishing has made of the play with this `score`, if it finished.
    pub fn update(&mut self, saved: Rank, score: i32, polished: Option<Play>) {
        match (self.find(saved, score), polished) {
            (Some(index), Some(play)) if play.score > score => {
                let parent = self.0.swap_remove(index);
                self.start(saved, play, parent.sweep.restarted());
            }
            // Another way to the same score has other neighbours.
            (Some(index), Some(play)) => self.0[index].play = play,
            (Some(index), None) => self.0[index].sweep.is_stuck = true,
            // Another thread has improved the same play meanwhile.
            (None, Some(play)) if play.score > score => self.start(saved, play, Sweep::default()),
            (None, _) => {}
        }
    }

    /// Lets every lineage be polished again, as there is more time for each window now.
    pub fn unstick(&mut self) {
        self.0.iter_mut().for_each(|lineage| lineage.sweep.is_stuck = false);
    }

    fn find(&self, saved: Rank, score: i32) -> Option<usize> {
        self.0.iter().position(|lineage| (lineage.saved, lineage.play.score) == (saved, score))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn play(score: i32) -> Play {
        Play { score, choices: vec![0] }
    }

    fn lineages_of(scores: &[i32]) -> Lineages {
        let mut lineages = Lineages::default();
        scores.iter().for_each(|&score| lineages.start(0, play(score), Sweep::default()));
        lineages
    }

    #[test]
    fn a_better_play_replaces_its_parent_and_twins_merge() {
        let mut lineages = lineages_of(&[100, 80, 100]);
        let mut update = |score, polished| {
            lineages.update(0, score, Some(play(polished)));
            lineages.0.iter().map(|lineage| lineage.play.score).collect::<Vec<_>>()
        };
        assert_eq!(update(80, 90), [100, 90]);
        assert_eq!(update(80, 80), [100, 90]);
        assert_eq!(update(90, 100), [100]);
    }

    #[test]
    fn one_that_is_a_little_behind_gets_a_turn_once_the_best_has_stuck() {
        let mut lineages = lineages_of(&[100, 90, 10]);
        let mut stick_one = || {
            let score = lineages.pick(24.0)?.play.score;
            lineages.update(0, score, None);
            Some(score)
        };
        assert_eq!([(); 3].map(|()| stick_one()), [Some(100), Some(90), None]);
    }
}
