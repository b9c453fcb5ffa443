//! Spends a stretch of time on runs of the beam, and on polishing their plays.
//!
//! Runs that differ a little find very different plays, so many of a middling width do better than
//! one wide one. Each thread makes its own, and they share only the [`Scheduler`].

use std::{
    hash::{BuildHasher, RandomState},
    sync::{Mutex, atomic::AtomicU64},
    time::Duration,
};

use rayon::prelude::*;
use web_time::Instant;

use super::{
    guide::colours_to_save,
    plan::Plan,
    schedule::{Scheduler, Task},
    width::{Beam, FIXED_BYTES},
};
use crate::{
    bubble::solver::{
        stop::Stop,
        tuned::{
            kernel::Kernel,
            polish::{Polisher, Windows},
            position::{Play, Position},
            shared::Shared,
        },
    },
    sync::lock,
};

/// Wide enough for a fair measure of speed.
const WARM_UP_WIDTH: usize = 64;
/// The usual width is this factor times the square root of the width that would take all the time. So
/// more time buys both wider runs and more of them.
const WIDTH_FACTOR: f64 = 5.0;
/// A thread with less memory than this would add too little to be worth its share.
const LEAST_BYTES: usize = 4 * FIXED_BYTES;
const LEAST_WORDS: usize = 64 << 10;
/// A step of a walk is given up when its turn has lasted this many times as long as it should.
const OVERRUN: u32 = 3;

/// The runs of one board. They can be given more time again and again, and keep the plays that
/// they have found.
pub struct Rounds<'a, K: Kernel> {
    shared: &'a Shared<'a>,
    root: Position<K>,
    most_threads: usize,
    /// For polishing. With none, there is none.
    words: &'a [AtomicU64],
    scheduler: Mutex<Scheduler<'a, K>>,
    time_given: Duration,
}

impl<'a, K: Kernel> Rounds<'a, K> {
    pub fn new(
        shared: &'a Shared<'a>,
        root: Position<K>,
        most_threads: usize,
        words: &'a [AtomicU64],
    ) -> Self {
        let mut scheduler = Scheduler::new(shared.scorer, root, !words.is_empty());
        scheduler.start_from(shared.best.play());
        let scheduler = Mutex::new(scheduler);
        Self { shared, root, most_threads, words, scheduler, time_given: Duration::ZERO }
    }

    pub fn run(&mut self, beam: &mut Beam<'_>, time: Duration) {
        self.time_given = self.time_given.saturating_add(time);
        let Self { shared, root, time_given, .. } = *self;
        let stop = shared.stop.within(time);
        let threads = self.most_threads.min(beam.bytes / LEAST_BYTES);
        let by_words = self.words.len() / LEAST_WORDS;
        let threads = if self.words.is_empty() { threads } else { threads.min(by_words) }.max(1);
        // Whole cache lines.
        let share = self.words.len() / threads / 8 * 8;
        let work = |thread: usize| {
            let words = &self.words[thread * share..][..share];
            let beam = Beam { bytes: beam.bytes / threads, peak_bytes: 0, ..*beam };
            let mut racer = Racer {
                beam,
                polisher: Polisher::new(shared, root, words),
                // A search that is resumed should not take the same steps again.
                windows: Windows::new(RandomState::new().hash_one(thread)),
                shared,
                root,
                time: time_given,
                stop,
                width_per_second: 0.0,
            };
            racer.warm_up();
            racer.compete(&self.scheduler);
            racer.beam.peak_bytes
        };
        let bytes = if threads > 1 {
            (0..threads).into_par_iter().with_max_len(1).map(work).sum()
        } else {
            work(0)
        };
        beam.peak_bytes = beam.peak_bytes.max(bytes);
    }
}

/// One thread's runs and walks.
struct Racer<'a, K: Kernel> {
    beam: Beam<'a>,
    polisher: Polisher<'a, K>,
    windows: Windows,
    shared: &'a Shared<'a>,
    root: Position<K>,
    /// All that the runs have been given, which ends at `stop`.
    time: Duration,
    stop: Stop<'a>,
    /// In the latest run.
    width_per_second: f64,
}

impl<K: Kernel> Racer<'_, K> {
    /// Gets a first good play and a measure of speed from ever wider runs, each within 1% of the time.
    fn warm_up(&mut self) {
        let saved = colours_to_save(self.shared.scorer, self.root.tally.census)[0];
        let mut width = 1;
        while let Some(left) = self.time_left() {
            self.run(Plan::plain(saved, width));
            width *= 4;
            if width > WARM_UP_WIDTH || width as f64 > self.width_for(left / 100) {
                return;
            }
        }
    }

    fn compete(&mut self, scheduler: &Mutex<Scheduler<'_, K>>) {
        while let Some(left) = self.time_left() {
            let started = Instant::now();
            let progress = 1.0 - left.div_duration_f64(self.time);
            let task = lock(scheduler).next(progress, self.time);
            match task {
                Task::Run { plan, breadth } => {
                    let usual = WIDTH_FACTOR * self.width_for(self.time).sqrt();
                    // A run that is cut short finds nothing.
                    let width = (usual * breadth).min(self.width_for(left / 5 * 4));
                    let play = self.run(Plan { width: width as usize, ..plan });
                    lock(scheduler).end_run(plan.aim, play, started.elapsed());
                }
                Task::Polish(mut turn) => {
                    let stop = self.stop.within(OVERRUN * turn.time);
                    turn.walk.go(&self.polisher, &mut self.windows, turn.time, stop);
                    lock(scheduler).end_turn(turn, started.elapsed());
                }
            }
        }
    }

    fn run(&mut self, plan: Plan) -> Play {
        let bubbles = self.root.tally.census.total();
        let started = Instant::now();
        let width = plan.width.clamp(1, self.beam.max_width::<K>(bubbles));
        let play = self.beam.run(self.shared, self.root, plan);
        self.width_per_second = width as f64 / started.elapsed().as_secs_f64();
        play
    }

    fn width_for(&self, time: Duration) -> f64 {
        self.width_per_second * time.as_secs_f64()
    }

    fn time_left(&self) -> Option<Duration> {
        self.stop.time_left().filter(|_| !self.stop.is_due() && !self.shared.beam_must_stop())
    }
}
