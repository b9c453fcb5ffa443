//! Which run to try next: one from scratch that saves some colour, or a variation of an earlier play.

use super::{guide::colours_to_save, lineage::Lineages};
use crate::bubble::solver::tuned::{
    kernel::{Cells, Kernel},
    position::{Play, Position, Rank, Scorer},
};

/// The fraction of the time after which no run starts from scratch, and their share of the work until then.
const RACE_ENDS: f64 = 0.8;
const SCRATCH_SHARE: f64 = 0.35;
/// The fractions of the best score that a colour might gain after one run, and a play by variation.
const COLOUR_LUCK: f64 = 0.2;
const PLAY_LUCK: f64 = 0.12;
/// A narrow run is enough to rule out a poor colour.
const FIRST_BREADTH: f64 = 0.5;
/// Variations start narrow, and widen while they fail.
const VARIATION_BREADTHS: (f64, f64) = (0.55, 2.5);
/// In points for each seam.
const PULLS: (f64, f64) = (20.0, 78.0);
/// The most of a play that a variation keeps as its opening.
const MOST_KEPT: f64 = 0.5;
const MOST_AMBITION: f64 = 14.0;
/// The fractional parts of their multiples spread evenly, so no two runs are alike.
const IRRATIONALS: [f64; 4] = [0.618_034, 0.414_214, 0.732_051, 0.316_625];

pub struct Scheduler<'a, K: Kernel> {
    scorer: &'a Scorer,
    root: Position<K>,
    /// Each colour that could be saved, and its runs from scratch, whether or not they have ended.
    colours: Vec<(Rank, u32)>,
    lineages: Lineages,
    attempts: u32,
    /// The work of the runs from scratch and of all runs, in whole games of the usual width.
    scratch_work: f64,
    work: f64,
}

/// A run to make.
pub struct Attempt {
    pub saved: Rank,
    /// The play to vary, or else [`Play::NONE`].
    pub parent: Play,
    /// How many of its choices are taken as given.
    pub kept: usize,
    /// The points for each seam that is shared with it.
    pub pull: Option<i32>,
    pub ambition: i32,
    /// The run's width, as a multiple of the usual one.
    pub breadth: f64,
}

impl<'a, K: Kernel> Scheduler<'a, K> {
    pub fn new(scorer: &'a Scorer, root: Position<K>) -> Self {
        let colours = colours_to_save(scorer, root.tally.census);
        Self {
            scorer,
            root,
            colours: colours.into_iter().rev().map(|saved| (saved, 0)).collect(),
            lineages: Lineages::default(),
            attempts: 0,
            scratch_work: 0.0,
            work: 0.0,
        }
    }

    /// Takes a play that is known already as one to vary, saving the colour of its largest group.
    pub fn start_from(&mut self, play: Play) {
        let mut position = self.root;
        let group_of = |&choice| {
            let group = position.group_at(choice);
            position = position.after(self.scorer, &[choice]);
            group
        };
        let largest = play.choices.iter().map(group_of).max_by_key(|group| group.cells.count());
        let saves = |&(saved, _): &(Rank, u32)| largest.is_some_and(|group| group.rank == saved);
        let likeliest = self.colours.len() - 1;
        let (saved, runs) = {
            let index = self.colours.iter().position(saves).unwrap_or(likeliest);
            &mut self.colours[index]
        };
        *runs += u32::from(largest.is_some());
        self.lineages.add(*saved, &Play::NONE, play);
    }

    /// The next run, when this fraction of the time has gone.
    pub fn attempt(&mut self, progress: f64) -> Attempt {
        self.attempts = self.attempts.wrapping_add(1);
        let [jitter, boldness, keeping, pulling] =
            IRRATIONALS.map(|step| (f64::from(self.attempts) * step).fract());
        let is_scratch_due = progress < RACE_ENDS
            && (self.colours.iter().any(|&(_, runs)| runs == 0)
                || self.scratch_work < SCRATCH_SHARE * self.work);
        let variation =
            if is_scratch_due { None } else { self.variation(progress, keeping, pulling) };
        let mut attempt = variation.unwrap_or_else(|| self.scratch_run(progress));
        attempt.breadth *= 1.0 - jitter / 3.0;
        // Ambition makes the board harder to clear, so it waits until that has been done.
        if self.missed_bonus(attempt.saved) == 0 {
            attempt.ambition = (boldness * MOST_AMBITION) as i32;
        }
        if attempt.pull.is_some() {
            self.work += attempt.breadth * (1.0 - keeping * MOST_KEPT);
        } else {
            self.work += attempt.breadth;
            self.scratch_work += attempt.breadth;
        }
        attempt
    }

    pub fn report(&mut self, attempt: &Attempt, play: Play) {
        self.lineages.add(attempt.saved, &attempt.parent, play);
    }

    fn scratch_run(&mut self, progress: f64) -> Attempt {
        let doubt = (1.0 - progress / RACE_ENDS).max(0.0);
        let luck = COLOUR_LUCK * f64::from(self.lineages.best_score());
        let promise = |&index: &usize| {
            let (saved, runs) = self.colours[index];
            // A narrow run may just fail to join up a common colour, or to clear the board.
            let as_one_group = self.scorer.points(self.root.tally.census.of(saved));
            let credit = f64::from(as_one_group / 3 + self.missed_bonus(saved) / 2)
                + luck / f64::from(runs.max(1)).sqrt();
            let best = self.lineages.best(saved).map_or(0, |play| play.score);
            (runs == 0, best + (doubt * credit) as i32)
        };
        let index = (0..self.colours.len()).max_by_key(promise).expect("some colour is saved");
        let (saved, runs) = &mut self.colours[index];
        *runs = runs.saturating_add(1);
        let breadth = if *runs == 1 { FIRST_BREADTH } else { 1.0 };
        Attempt { saved: *saved, parent: Play::NONE, kept: 0, pull: None, ambition: 0, breadth }
    }

    /// There is none until a run has ended. `keeping` and `pulling` are from 0 to 1.
    fn variation(&mut self, progress: f64, keeping: f64, pulling: f64) -> Option<Attempt> {
        let luck = PLAY_LUCK * f64::from(self.lineages.best_score());
        let lineage = self.lineages.pick(luck * (1.0 - progress).max(0.0).sqrt())?;
        let (narrowest, widest) = VARIATION_BREADTHS;
        Some(Attempt {
            saved: lineage.saved,
            parent: lineage.play.clone(),
            kept: (lineage.play.choices.len() as f64 * keeping * MOST_KEPT) as usize,
            pull: Some((PULLS.0 + pulling * (PULLS.1 - PULLS.0)) as i32),
            ambition: 0,
            breadth: (narrowest * f64::from(lineage.tries + 3) / 4.0).min(widest),
        })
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
    fn every_colour_is_tried_and_then_the_best_play_is_varied() {
        let scorer = Scorer::new(Order::FREE, Scoring::SAMEGAME);
        let board = deal(&mut Rand32::new(1), (15, 15), 3);
        let root = Position::new(Narrow(baseline()), &scorer, &board);
        let colours = colours_to_save(&scorer, root.tally.census);
        let play = root.play_out(&scorer, &mut |_| None);
        assert!(colours.len() > 1);
        let mut scheduler = Scheduler::new(&scorer, root);
        let first: Vec<_> = colours.iter().map(|_| scheduler.attempt(0.0)).collect();
        assert_eq!(first.iter().map(|attempt| attempt.saved).collect::<Vec<_>>(), colours);
        assert!(scheduler.attempt(0.9).pull.is_none(), "there is no play to vary yet");
        let last = colours[colours.len() - 1];
        for attempt in &first {
            let score = if attempt.saved == last { 200 } else { 100 };
            scheduler.report(attempt, Play { score, ..play.clone() });
        }
        let [one, next] = [(); 2].map(|()| scheduler.attempt(0.9));
        assert_eq!((one.saved, next.saved), (last, last));
        assert_eq!(one.parent.choices, play.choices);
        assert!(one.pull != next.pull && one.kept != next.kept);
        let from_scratch = (0..100).filter(|_| scheduler.attempt(0.5).pull.is_none()).count();
        assert!((30..70).contains(&from_scratch), "{from_scratch}");
    }
}
