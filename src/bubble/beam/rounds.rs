//! Spends a stretch of time on runs of the beam.

use std::time::{Duration, Instant};

use super::{Beam, Plan, guide::colours_to_save};
use crate::bubble::{
    kernel::Kernel,
    position::Position,
    position::{Play, Rank},
    shared::Shared,
};

/// The runs of a round: the percentage of the round's best play that each keeps as its opening,
/// and its percentage of the whole time. A later start is cheaper, and has less to gain.
const STAGES: [(usize, u32); 5] = [(0, 22), (15, 12), (30, 7), (45, 4), (60, 2)];

/// Runs parallel beams until `deadline`, a round for each colour that is worth saving, and again.
pub fn improve<K: Kernel>(
    beam: &mut Beam,
    shared: &Shared<'_>,
    root: Position<K>,
    deadline: Instant,
    is_parallel: bool,
) {
    let colours = colours_to_save(shared.scorer, root.tally.census);
    let time = deadline.saturating_duration_since(Instant::now());
    let mut rounds = Rounds { beam, shared, root, deadline, is_parallel, work_per_second: 0.0 };
    rounds.warm_up(colours[0], time / 50);
    for (round, &saved) in colours.iter().cycle().enumerate() {
        let mut best = Play::NONE;
        for (kept, share) in STAGES {
            let Some(left) = rounds.time_left() else { return };
            let opening = &best.choices[..best.choices.len() * kept / 100];
            let bubbles = root.after(shared.scorer, opening).tally.census.total();
            let width = rounds.width_for((time / 100 * share).min(left / 2), bubbles);
            // The same width would only find the same play again.
            let width = width - width * (round % 16) / 64;
            let play = rounds.run(Plan { opening, saved, width, is_parallel });
            if play.score > best.score {
                best = play;
            }
        }
    }
}

struct Rounds<'a, K: Kernel> {
    beam: &'a mut Beam,
    shared: &'a Shared<'a>,
    root: Position<K>,
    deadline: Instant,
    is_parallel: bool,
    /// In the latest run from the root. Work is about the width times the square of the bubbles.
    work_per_second: f64,
}

impl<K: Kernel> Rounds<'_, K> {
    /// Gets a first good play and a measure of speed from ever wider runs, each within `time`.
    fn warm_up(&mut self, saved: Rank, time: Duration) {
        let mut width = 1;
        while self.time_left().is_some() {
            self.run(Plan { opening: &[], saved, width, is_parallel: self.is_parallel });
            width *= 4;
            if width > self.width_for(time, self.root.tally.census.total()) {
                return;
            }
        }
    }

    fn run(&mut self, plan: Plan<'_>) -> Play {
        let started = Instant::now();
        let play = self.beam.run(self.shared, self.root, plan);
        if plan.opening.is_empty() {
            let work = plan.width as f64 * f64::from(self.root.tally.census.total()).powi(2);
            self.work_per_second = work / started.elapsed().as_secs_f64();
        }
        play
    }

    fn width_for(&self, time: Duration, bubbles: u32) -> usize {
        let width = self.work_per_second * time.as_secs_f64() / f64::from(bubbles).powi(2);
        (width as usize).clamp(1, self.beam.max_width::<K>(bubbles))
    }

    fn time_left(&self) -> Option<Duration> {
        self.deadline
            .checked_duration_since(Instant::now())
            .filter(|_| !self.shared.beam_must_stop())
    }
}
