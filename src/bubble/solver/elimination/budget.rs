//! The time and the memory that elimination may use.

use std::mem;

use crate::bubble::solver::{stop::Stop, work::Work};

/// With no more than this, every number of a pair, a link or an edge fits its type.
const MOST_BYTES: usize = 1 << 31;
const STEPS_PER_CHECK: u64 = 512;

/// Why some work was given up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    Time,
    Memory,
}

pub struct Meter<'a> {
    stop: Stop<'a>,
    work: &'a Work<'a>,
    has_stopped: bool,
    most_bytes: usize,
    /// The bytes of all but the automaton that is being made.
    pub held_bytes: usize,
    pub peak_bytes: usize,
    /// Pairs whose moves have been tried since the latest report.
    steps: u64,
    /// Nodes that have been made since then.
    pub nodes: u64,
}

impl<'a> Meter<'a> {
    pub fn new(stop: Stop<'a>, work: &'a Work<'a>, most_bytes: usize) -> Self {
        Self {
            stop,
            work,
            has_stopped: false,
            most_bytes: most_bytes.min(MOST_BYTES),
            held_bytes: 0,
            peak_bytes: 0,
            steps: 0,
            nodes: 0,
        }
    }

    /// Starts another stretch of time.
    pub fn run_until(&mut self, stop: Stop<'a>) {
        self.stop = stop;
        self.has_stopped = false;
    }

    /// Counts a step, and now and then looks at the clock.
    #[inline]
    pub fn tick(&mut self) -> Result<(), Limit> {
        self.steps += 1;
        if self.steps == STEPS_PER_CHECK {
            self.report();
            return self.check_time();
        }
        self.check_flag()
    }

    /// Passes its counts on to the board's.
    pub fn report(&mut self) {
        self.work.add_positions(mem::take(&mut self.steps), 0);
        self.work.add_nodes(mem::take(&mut self.nodes));
        self.work.note_bytes(self.peak_bytes);
    }

    pub fn check_time(&mut self) -> Result<(), Limit> {
        self.has_stopped |= self.stop.is_due();
        self.check_flag()
    }

    /// Fails if time was up at the last look.
    #[inline]
    pub fn check_flag(&self) -> Result<(), Limit> {
        if self.has_stopped { Err(Limit::Time) } else { Ok(()) }
    }

    /// Fails unless there is room for `bytes` beside those that are held.
    #[inline]
    pub fn check_room(&mut self, bytes: usize) -> Result<(), Limit> {
        let total = self.held_bytes.saturating_add(bytes);
        if total > self.most_bytes {
            return Err(Limit::Memory);
        }
        self.peak_bytes = self.peak_bytes.max(total);
        Ok(())
    }

    pub fn hold(&mut self, bytes: usize) -> Result<(), Limit> {
        self.check_room(bytes)?;
        self.held_bytes += bytes;
        Ok(())
    }
}
