//! What to try next: a run that saves some colour, or polishing an earlier play.

use std::time::Duration;

use super::{
    guide::colours_to_save,
    lineage::{Lineages, Turn},
    network::Style,
    plan::{Aim, Plan},
};
use crate::bubble::solver::tuned::{
    kernel::{Cells, Kernel},
    position::{Census, Play, Position, Rank, Scorer},
};

/// The fraction of the time after which there are no more runs, as their plays could not catch up.
const LAST_RUN: f64 = 0.6;
/// The most of the time that runs take until then, once each colour has had one.
const RUNNING_SHARE: f64 = 0.45;
/// The fraction of the best score that a colour might gain after one run.
const COLOUR_LUCK: f64 = 0.2;
/// The same for a choice of second colour.
const SECOND_LUCK: f64 = 0.1;
/// The fraction of the time by which that hope has gone.
const RACE_ENDS: f64 = 0.8;
/// As a fraction of the best score. It narrows to nothing by the end.
const FIRST_HALVING_GAP: f64 = 0.05;
/// No turn is longer than one of this many parts of the time.
const TURNS: u32 = 100;
/// A narrow run is enough to rule out a poor colour.
const FIRST_BREADTH: f64 = 0.5;
const MOST_AMBITION: f64 = 14.0;
/// What a run has more if it names its second colour.
const NAMED_AMBITION: i32 = 6;
/// The fractional parts of their multiples spread evenly, so no two runs are alike.
const IRRATIONALS: [f64; 2] = [0.618_034, 0.414_214];

pub struct Scheduler<'a, K: Kernel> {
    scorer: &'a Scorer,
    root: Position<K>,
    /// The likeliest is last.
    colours: Vec<Colour>,
    lineages: Lineages,
    runs: u32,
    can_polish: bool,
    /// Of all tasks, and of runs alone.
    time: Duration,
    running_time: Duration,
}

/// A colour that could be saved.
struct Colour {
    saved: Rank,
    /// Each aim that saves it, the likeliest last, and its runs, whether or not they have ended.
    aims: Vec<(Aim, u32)>,
}

impl Colour {
    fn new(scorer: &Scorer, census: Census, saved: Rank) -> Self {
        let has_second = Style::of(scorer) == Style::FreeOrder;
        let could_be_second = |&rank: &Rank| has_second && rank != saved && census.of(rank) > 1;
        let mut others: Vec<Rank> = (0..5).filter(could_be_second).collect();
        others.sort_by_key(|&rank| census.of(rank));
        let seconds = others.into_iter().map(Some).chain([None]);
        Self { saved, aims: seconds.map(|second| (Aim { saved, second }, 0)).collect() }
    }

    fn runs(&self) -> u32 {
        self.aims.iter().map(|&(_, runs)| runs).fold(0, u32::saturating_add)
    }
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
        let census = root.tally.census;
        let colours = colours_to_save(scorer, census).into_iter().rev();
        Self {
            scorer,
            root,
            colours: colours.map(|saved| Colour::new(scorer, census, saved)).collect(),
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
        let saves = |colour: &&Colour| largest.is_some_and(|group| group.rank == colour.saved);
        let likeliest = &self.colours[self.colours.len() - 1];
        let colour = self.colours.iter().find(saves).unwrap_or(likeliest);
        self.lineages.start(Aim::saving(colour.saved), play);
    }

    /// The next task, when this fraction has gone of all the `time`.
    pub fn next(&mut self, progress: f64, time: Duration) -> Task {
        self.polishing(progress, time).map_or_else(|| self.run(progress), Task::Polish)
    }

    pub fn end_run(&mut self, aim: Aim, play: Play, time: Duration) {
        self.time += time;
        self.running_time += time;
        self.lineages.start(aim, play);
    }

    pub fn end_turn(&mut self, turn: Turn, time: Duration) {
        self.time += time;
        self.lineages.end_turn(turn, time);
    }

    fn polishing(&mut self, progress: f64, time: Duration) -> Option<Turn> {
        let has_untried_colour = self.colours.iter().any(|colour| colour.runs() == 0);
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
        let doubt = (1.0 - progress / RACE_ENDS).max(0.0);
        let index = self.likeliest_colour(doubt);
        let colour = &self.colours[index];
        let mut plan = Plan::plain(colour.saved, 0);
        // Where points are scarce, any play that clears the board beats all that don't.
        let is_bonus_all = self.lineages.best_score() < self.scorer.bonus(self.root.tally.census);
        if is_bonus_all && self.runs % 2 == 1 {
            return Task::Run { plan: Plan { is_for_clearing: true, ..plan }, breadth };
        }
        let breadth = if colour.runs() == 0 { FIRST_BREADTH * breadth } else { breadth };
        // A second group makes the board harder to clear, so it waits until that has been done.
        if self.missed_bonus(colour.saved) == 0 {
            plan.aim = self.likeliest_aim(colour, doubt);
            let least = if plan.aim.second.is_some() { NAMED_AMBITION } else { 0 };
            plan.ambition = least + (boldness * MOST_AMBITION) as i32;
        }
        for (aim, runs) in &mut self.colours[index].aims {
            *runs = runs.saturating_add(u32::from(*aim == plan.aim));
        }
        Task::Run { plan, breadth }
    }

    /// The index of the colour to save next. The `doubt` is how much of the hope for luck is left.
    fn likeliest_colour(&self, doubt: f64) -> usize {
        let promise = |&index: &usize| {
            let Colour { saved, .. } = self.colours[index];
            let runs = self.colours[index].runs();
            // A narrow run may just fail to join up a common colour, or to clear the board.
            let as_one_group = self.scorer.points(self.root.tally.census.of(saved));
            let credit = f64::from(as_one_group / 3 + self.missed_bonus(saved) / 2)
                + self.luck(COLOUR_LUCK, runs);
            let best = self.lineages.best(|aim| aim.saved == saved).map_or(0, |play| play.score);
            (runs == 0, best + (doubt * credit) as i32)
        };
        (0..self.colours.len()).max_by_key(promise).expect("some colour is saved")
    }

    fn likeliest_aim(&self, colour: &Colour, doubt: f64) -> Aim {
        let promise = |&&(aim, runs): &&(Aim, u32)| {
            let best = self.lineages.best(|other| other == aim).map_or(0, |play| play.score);
            (runs == 0, best + (doubt * self.luck(SECOND_LUCK, runs)) as i32)
        };
        colour.aims.iter().max_by_key(promise).expect("an aim needs no second colour").0
    }

    /// What may yet be gained after this many `runs`, if it is this `fraction` of the best score after one.
    fn luck(&self, fraction: f64, runs: u32) -> f64 {
        fraction * f64::from(self.lineages.best_score().max(0)) / f64::from(runs.max(1)).sqrt()
    }

    /// The bonus for an empty board, unless the best play that saves this colour has won it.
    fn missed_bonus(&self, saved: Rank) -> i32 {
        let best = self.lineages.best(|aim| aim.saved == saved);
        let choices = best.map_or(&[][..], |play| &play.choices);
        let is_cleared = self.root.after(self.scorer, choices).tally.census.total() == 0;
        if is_cleared { 0 } else { self.scorer.bonus(self.root.tally.census) }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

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
            assert!(matches!(task, Task::Run { plan, .. } if plan.aim == Aim::saving(colour)));
            scheduler.end_run(Aim::saving(colour), Play { score, ..play.clone() }, second);
        }
        let Task::Polish(turn) = scheduler.next(0.5, second) else { panic!("polishing is owed") };
        assert_eq!(turn.walk.best.score, 100 * colours.len() as i32);
        scheduler.end_turn(turn, 100 * second);
        assert!(matches!(scheduler.next(0.5, second), Task::Run { .. }));
        assert!(matches!(scheduler.next(0.9, second), Task::Polish(_)));
    }

    #[test]
    fn every_second_colour_is_tried_and_then_the_best_one_again() {
        let scorer = Scorer::new(Order::FREE, Scoring::BREAKER);
        let board = deal(&mut Rand32::new(1), (15, 15), 5);
        let root = Position::new(Narrow(baseline()), &scorer, &board);
        let play = root.play_out(&scorer, &mut |_| None);
        let mut scheduler = Scheduler::new(&scorer, root, false);
        scheduler.colours.truncate(1);
        let mut seconds = Vec::new();
        for score in [100, 100, 500, 100, 100, 100] {
            let Task::Run { plan, .. } = scheduler.next(0.0, Duration::ZERO) else {
                panic!("there is no polishing")
            };
            scheduler.end_run(plan.aim, Play { score, ..play.clone() }, Duration::ZERO);
            seconds.push(plan.aim.second);
        }
        assert_eq!(seconds[0], None);
        assert_eq!(seconds[..5].iter().collect::<HashSet<_>>().len(), 5);
        assert_eq!(seconds[5], seconds[2]);
    }
}
