//! What to try next: a run that saves some colour, or polishing an earlier play.

use std::time::Duration;

use super::{
    guide::colours_to_save,
    lineage::{Lineages, Turn},
    plan::Plan,
};
use crate::bubble::solver::tuned::{
    kernel::{Cells, Kernel},
    position::{Play, Position, Rank, Scorer},
};

/// The fraction of the time after which there are no more runs, as their plays could not catch up.
const LAST_RUN: f64 = 0.6;
/// The most of the time that runs take until then, once each colour has had one.
const RUNNING_SHARE: f64 = 0.45;
/// The fraction of the best score that a colour might gain after one run.
const COLOUR_LUCK: f64 = 0.2;
/// The fraction of the time by which that hope has gone.
const RACE_ENDS: f64 = 0.8;
/// As a fraction of the best score. It narrows to nothing by the end.
const FIRST_HALVING_GAP: f64 = 0.05;
/// No turn is longer than one of this many parts of the time.
const TURNS: u32 = 100;
/// A narrow run is enough to rule out a poor colour.
const FIRST_BREADTH: f64 = 0.5;
const MOST_AMBITION: f64 = 14.0;
/// The fractional parts of their multiples spread evenly, so no two runs are alike.
const IRRATIONALS: [f64; 2] = [0.618_034, 0.414_214];

pub struct Scheduler<'a, K: Kernel> {
    scorer: &'a Scorer,
    root: Position<K>,
    /// Each colour that could be saved, the likeliest last, and its runs, whether or not they have ended.
    colours: Vec<(Rank, u32)>,
    lineages: Lineages,
    runs: u32,
    can_polish: bool,
    /// Of all tasks, and of runs alone.
    time: Duration,
    running_time: Duration,
}

pub enum Task {
    /// The plan's width is to be `breadth` times the usual one.
    Run {
        plan: Plan,
        breadth: f64,
    },
    Polish(Turn),
}

impl<'a, K: Kernel> Scheduler<'a, K> {
    pub fn new(scorer: &'a Scorer, root: Position<K>, can_polish: bool) -> Self {
        let colours = colours_to_save(scorer, root.tally.census);
        Self {
            scorer,
            root,
            colours: colours.into_iter().rev().map(|saved| (saved, 0)).collect(),
            lineages: Lineages::default(),
            runs: 0,
            can_polish,
            time: Duration::ZERO,
            running_time: Duration::ZERO,
        }
    }

    /// Takes a play that is known already as one to polish, saving the colour of its largest group.
    pub fn start_from(&mut self, play: Play) {
        let mut position = self.root;
        let group_of = |&choice| {
            let group = position.group_at(choice);
            position = position.after(self.scorer, &[choice]);
            group
        };
        let largest = play.choices.iter().map(group_of).max_by_key(|group| group.cells.count());
        let saves = |&(saved, _): &(Rank, u32)| largest.is_some_and(|group| group.rank == saved);
        let likeliest = &self.colours[self.colours.len() - 1];
        let &(saved, _) = self.colours.iter().find(|colour| saves(colour)).unwrap_or(likeliest);
        self.lineages.start(saved, play);
    }

    /// The next task, when this fraction has gone of all the `time`.
    pub fn next(&mut self, progress: f64, time: Duration) -> Task {
        self.polishing(progress, time).map_or_else(|| self.run(progress), Task::Polish)
    }

    pub fn end_run(&mut self, saved: Rank, play: Play, time: Duration) {
        self.time += time;
        self.running_time += time;
        self.lineages.start(saved, play);
    }

    pub fn end_turn(&mut self, turn: Turn, time: Duration) {
        self.time += time;
        self.lineages.end_turn(turn, time);
    }

    fn polishing(&mut self, progress: f64, time: Duration) -> Option<Turn> {
        let has_untried_colour = self.colours.iter().any(|&(_, runs)| runs == 0);
        let is_owed = self.running_time > self.time.mul_f64(RUNNING_SHARE);
        let is_due = progress > LAST_RUN || is_owed && !has_untried_colour;
        if !self.can_polish || !is_due {
            return None;
        }
        let gap = FIRST_HALVING_GAP * f64::from(self.lineages.best_score().abs());
        self.lineages.next_turn(gap * (1.0 - progress), time / TURNS)
    }

    fn run(&mut self, progress: f64) -> Task {
        self.runs = self.runs.wrapping_add(1);
        let [jitter, boldness] = IRRATIONALS.map(|step| (f64::from(self.runs) * step).fract());
        let breadth = 1.0 - jitter / 3.0;
        let index = self.likeliest_colour(progress);
        let (saved, runs) = self.colours[index];
        let mut plan = Plan::plain(saved, 0);
        // Where points are scarce, any play that clears the board beats all that don't.
        let is_bonus_all = self.lineages.best_score() < self.scorer.bonus(self.root.tally.census);
        if is_bonus_all && self.runs % 2 == 1 {
            return Task::Run { plan: Plan { is_for_clearing: true, ..plan }, breadth };
        }
        // Ambition makes the board harder to clear, so it waits until that has been done.
        if self.missed_bonus(saved) == 0 {
            plan.ambition = (boldness * MOST_AMBITION) as i32;
        }
        self.colours[index].1 = runs.saturating_add(1);
        Task::Run { plan, breadth: if runs == 0 { FIRST_BREADTH * breadth } else { breadth } }
    }

    /// The index of the colour to save next.
    fn likeliest_colour(&self, progress: f64) -> usize {
        let doubt = (1.0 - progress / RACE_ENDS).max(0.0);
        let luck = COLOUR_LUCK * f64::from(self.lineages.best_score().max(0));
        let promise = |&index: &usize| {
            let (saved, runs) = self.colours[index];
            // A narrow run may just fail to join up a common colour, or to clear the board.
            let as_one_group = self.scorer.points(self.root.tally.census.of(saved));
            let credit = f64::from(as_one_group / 3 + self.missed_bonus(saved) / 2)
                + luck / f64::from(runs.max(1)).sqrt();
            let best = self.lineages.best(saved).map_or(0, |play| play.score);
            (runs == 0, best + (doubt * credit) as i32)
        };
        (0..self.colours.len()).max_by_key(promise).expect("some colour is saved")
    }

    /// The bonus for an empty board, unless the best play that saves this colour has won it.
    fn missed_bonus(&self, saved: Rank) -> i32 {
        let choices = self.lineages.best(saved).map_or(&[][..], |play| &play.choices);
        let is_cleared = self.root.after(self.scorer, choices).tally.census.total() == 0;
        if is_cleared { 0 } else { self.scorer.bonus(self.root.tally.census) }
    }
}

#[cfg(test)]
mod tests {
    use oorandom::Rand32;

    use super::*;
    use crate::bubble::{
        game::{Order, Scoring},
        solver::tuned::{
            beam::train::deal,
            kernel::{Narrow, baseline},
        },
    };

    #[test]
    fn every_colour_is_tried_and_then_the_best_play_is_polished() {
        let scorer = Scorer::new(Order::FREE, Scoring::BREAKER);
        let board = deal(&mut Rand32::new(1), (15, 15), 3);
        let root = Position::new(Narrow(baseline()), &scorer, &board);
        let colours = colours_to_save(&scorer, root.tally.census);
        let play = root.play_out(&scorer, &mut |_| None);
        assert!(colours.len() > 1);
        let mut scheduler = Scheduler::new(&scorer, root, true);
        let second = Duration::from_secs(1);
        for (&colour, score) in colours.iter().zip((100..).step_by(100)) {
            let task = scheduler.next(0.0, second);
            assert!(matches!(task, Task::Run { plan, .. } if plan.saved == colour));
            scheduler.end_run(colour, Play { score, ..play.clone() }, second);
        }
        let Task::Polish(turn) = scheduler.next(0.5, second) else { panic!("polishing is owed") };
        assert_eq!(turn.walk.best.score, 100 * colours.len() as i32);
        scheduler.end_turn(turn, 100 * second);
        assert!(matches!(scheduler.next(0.5, second), Task::Run { .. }));
        assert!(matches!(scheduler.next(0.9, second), Task::Polish(_)));
    }
}
