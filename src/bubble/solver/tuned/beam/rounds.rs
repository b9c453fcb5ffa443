//! Spends a stretch of time on runs of the beam.
//!
//! Runs that differ a little find very different plays, so many of a middling width do better than
//! one wide one. Each thread makes its own, and they share only the [`Scheduler`].

use std::{sync::Mutex, time::Duration};

use rayon::prelude::*;

use web_time::Instant;

use super::{
    guide::colours_to_save,
    plan::Plan,
    pull::Pull,
    schedule::Scheduler,
    width::{Beam, FIXED_BYTES},
};
use crate::{
    bubble::solver::{
        stop::Stop,
        tuned::{
            kernel::{Cell, Kernel},
            position::{Play, Position},
            shared::Shared,
        },
    },
    sync::lock,
};

/// Wide enough for a fair measure of speed.
const WARM_UP_WIDTH: usize = 64;
/// A thread with less memory than this would add too little to be worth its share.
const LEAST_BYTES: usize = 4 * FIXED_BYTES;

/// The runs of one board. They can be given more time again and again, and keep the plays that
/// they have found.
pub struct Rounds<'a, K: Kernel> {
    shared: &'a Shared<'a>,
    root: Position<K>,
    most_threads: usize,
    scheduler: Mutex<Scheduler<'a, K>>,
    time_given: Duration,
}

impl<'a, K: Kernel> Rounds<'a, K> {
    pub fn new(shared: &'a Shared<'a>, root: Position<K>, most_threads: usize) -> Self {
        let mut scheduler = Scheduler::new(shared.scorer, root);
        scheduler.start_from(shared.best.play());
        let scheduler = Mutex::new(scheduler);
        Self { shared, root, most_threads, scheduler, time_given: Duration::ZERO }
    }

    pub fn run(&mut self, beam: &mut Beam<'_>, time: Duration) {
        self.time_given = self.time_given.saturating_add(time);
        let Self { shared, root, time_given, .. } = *self;
        let stop = shared.stop.within(time);
        let threads = self.most_threads.min(beam.bytes / LEAST_BYTES).max(1);
        let work = |_| {
            let beam = Beam { bytes: beam.bytes / threads, peak_bytes: 0, ..*beam };
            let mut runner =
                Racer { beam, shared, root, time: time_given, stop, work_per_second: 0.0 };
            runner.warm_up();
            runner.compete(&self.scheduler);
            runner.beam.peak_bytes
        };
        let bytes = if threads > 1 {
            (0..threads).into_par_iter().with_max_len(1).map(work).sum()
        } else {
            work(0)
        };
        beam.peak_bytes = beam.peak_bytes.max(bytes);
    }
}

/// One thread's runs.
struct Racer<'a, K: Kernel> {
    beam: Beam<'a>,
    shared: &'a Shared<'a>,
    root: Position<K>,
    /// All that the runs have been given, which ends at `stop`.
    time: Duration,
    stop: Stop<'a>,
    /// In the latest run. Work is about the width times the bubbles.
    work_per_second: f64,
}

impl<K: Kernel> Racer<'_, K> {
    /// Gets a first good play and a measure of speed from ever wider runs, each within 1% of the time.
    fn warm_up(&mut self) {
        let saved = colours_to_save(self.shared.scorer, self.root.tally.census)[0];
        let mut width = 1;
        while let Some(left) = self.time_left() {
            self.run(Plan::plain(saved, width));
            width *= 4;
            if width > WARM_UP_WIDTH || width as f64 > self.width_for(left / 100, &[]) {
                return;
            }
        }
    }

    fn compete(&mut self, scheduler: &Mutex<Scheduler<'_, K>>) {
        let time = self.time;
        while let Some(left) = self.time_left() {
            let attempt = lock(scheduler).attempt(1.0 - left.div_duration_f64(time));
            let opening = &attempt.parent.choices[..attempt.kept];
            let pull = attempt.pull.map(|points| {
                Pull::new(self.shared.scorer, self.root, &attempt.parent.choices, points)
            });
            // More time buys both wider runs and more of them.
            let usual = 3.0 * self.width_for(time, &[]).powf(0.6);
            let usual = usual.min(self.beam.max_width::<K>(self.bubbles_after(opening)) as f64);
            // A run that is cut short finds nothing.
            let width = (usual * attempt.breadth).min(self.width_for(left / 5 * 4, opening));
            let plan = Plan::plain(attempt.saved, width as usize);
            let play =
                self.run(Plan { opening, ambition: attempt.ambition, pull: pull.as_ref(), ..plan });
            lock(scheduler).report(&attempt, play);
        }
    }

    fn run(&mut self, plan: Plan<'_>) -> Play {
        let bubbles = self.bubbles_after(plan.opening);
        let started = Instant::now();
        let width = plan.width.clamp(1, self.beam.max_width::<K>(bubbles));
        let play = self.beam.run(self.shared, self.root, plan);
        self.work_per_second = width as f64 * f64::from(bubbles) / started.elapsed().as_secs_f64();
        play
    }

    fn width_for(&self, time: Duration, opening: &[Cell]) -> f64 {
        self.work_per_second * time.as_secs_f64() / f64::from(self.bubbles_after(opening))
    }

    fn bubbles_after(&self, opening: &[Cell]) -> u32 {
        self.root.after(self.shared.scorer, opening).tally.census.total()
    }

    fn time_left(&self) -> Option<Duration> {
        self.stop.time_left().filter(|_| !self.stop.is_due() && !self.shared.beam_must_stop())
    }
}
