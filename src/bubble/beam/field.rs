//! The best play so far for each colour that could be saved, and which run to try next.
//!
//! Which colour is saved matters more than the width, so the colours race. The best one's play is
//! then improved from ever later moves.

use super::guide::colours_to_save;
use crate::bubble::{
    kernel::{Cell, Kernel},
    position::{Play, Position, Rank, Scorer},
};

/// The fraction of the time after which only the best colour is tried.
const RACE_ENDS: f64 = 0.6;
/// The fraction of the best score that a colour might gain after only one run.
const LUCK: f64 = 0.2;
/// The fraction of the time after which runs keep an opening, and the most of a play that they keep.
const OPENINGS_START: f64 = 0.35;
const MOST_KEPT: f64 = 0.55;
const MOST_AMBITION: f64 = 20.0;
/// A narrow run is enough to rule out a poor colour.
const FIRST_BREADTH: f64 = 1.0 / 3.0;
/// The fractional parts of their multiples spread evenly, so no two runs are alike.
const IRRATIONALS: [f64; 2] = [0.618_034, 0.414_214];

pub struct Field<'a, K: Kernel> {
    scorer: &'a Scorer,
    root: Position<K>,
    entries: Vec<Entry>,
}

struct Entry {
    saved: Rank,
    best: Play,
    /// Those begun, whether or not they have ended.
    attempts: u32,
}

/// A run to make.
pub struct Attempt {
    pub saved: Rank,
    pub opening: Vec<Cell>,
    pub ambition: i32,
    /// Its width, as a fraction of the most that a run may have.
    pub breadth: f64,
}

impl<'a, K: Kernel> Field<'a, K> {
    pub fn new(scorer: &'a Scorer, root: Position<K>) -> Self {
        let entry = |saved| Entry { saved, best: Play::NONE, attempts: 0 };
        let entries = colours_to_save(scorer, root.tally.census).into_iter().map(entry).collect();
        Self { scorer, root, entries }
    }

    /// The next run, when this fraction of the time has gone.
    pub fn attempt(&mut self, progress: f64) -> Attempt {
        let (scorer, census) = (self.scorer, self.root.tally.census);
        let doubt = (1.0 - progress / RACE_ENDS).max(0.0);
        let leader = self.entries.iter().map(|entry| entry.best.score).fold(0, i32::max);
        let promise = |entry: &&mut Entry| {
            // A run may just miss clearing the board, so a common colour gets more chances.
            let credit = f64::from(scorer.points(census.of(entry.saved))) / 2.0;
            let luck = LUCK * f64::from(leader) / f64::from(entry.attempts.max(1)).sqrt();
            (entry.attempts == 0, entry.best.score + (doubt * (credit + luck)) as i32)
        };
        let Entry { saved, best, attempts } =
            self.entries.iter_mut().max_by_key(promise).expect("some colour is worth saving");
        *attempts += 1;
        let [boldness, jitter] = IRRATIONALS.map(|step| (f64::from(*attempts) * step).fract());
        let kept = MOST_KEPT * ((progress - OPENINGS_START) / (1.0 - OPENINGS_START)).max(0.0);
        // Ambition makes the board harder to clear, so it waits until that has been done.
        let lacks_bonus = scorer.bonus(census) > 0
            && self.root.after(scorer, &best.choices).tally.census.total() > 0;
        Attempt {
            saved: *saved,
            opening: best.choices[..(best.choices.len() as f64 * kept) as usize].to_vec(),
            ambition: if lacks_bonus { 0 } else { (boldness * MOST_AMBITION) as i32 },
            breadth: if *attempts == 1 { FIRST_BREADTH } else { 1.0 - jitter / 3.0 },
        }
    }

    pub fn report(&mut self, saved: Rank, play: Play) {
        if let Some(entry) = self.entries.iter_mut().find(|entry| entry.saved == saved)
            && play.score > entry.best.score
        {
            entry.best = play;
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Fallback;
    use oorandom::Rand32;

    use super::*;
    use crate::bubble::{Order, Rules, Scoring, beam::train::deal, kernel::Narrow};

    #[test]
    fn every_colour_is_tried_and_then_the_best_play_is_refined() {
        let scorer = Scorer::new(Rules::new(Order::FREE, Scoring::SameGame));
        let board = deal(&mut Rand32::new(1), (15, 15), 3);
        let root = Position::new(Narrow(Fallback::new()), &scorer, &board);
        let (colours, play) =
            (colours_to_save(&scorer, root.tally.census), root.play_out(&scorer, &[]));
        assert!(colours.len() > 1);
        let mut field = Field::new(&scorer, root);
        let mut tried: Vec<_> = colours.iter().map(|_| field.attempt(0.0).saved).collect();
        let last = tried[tried.len() - 1];
        tried.sort_by_key(|saved| colours.iter().position(|colour| colour == saved));
        assert_eq!(tried, colours);
        for saved in colours {
            field.report(saved, Play { score: 100 + i32::from(saved == last), ..play.clone() });
        }
        field.report(last, Play::NONE);
        let [one, next] = [(); 2].map(|()| field.attempt(0.9));
        assert_eq!((one.saved, next.saved), (last, last));
        assert!(!one.opening.is_empty() && play.choices.starts_with(&one.opening));
        assert_ne!(one.breadth, next.breadth);
    }
}
