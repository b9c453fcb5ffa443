//! What all the threads that work on one board share: the best play, and when to stop.

use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};

use super::{
    kernel::Cell,
    position::{Play, Scorer},
};
use crate::bubble::solver::{incumbent::Incumbent, stop::Stop, work::Work};

/// Its atomics are a flag and a bound that only rises. Any value that one has had is safe to
/// act on, and none guards other data, so they need no ordering.
pub struct Shared<'a> {
    pub scorer: &'a Scorer,
    pub stop: Stop<'a>,
    pub work: &'a Work<'a>,
    pub best: Incumbent<Cell>,
    /// That of the starting board.
    ceiling: i32,
    promised: AtomicI32,
    is_settled: AtomicBool,
}

impl<'a> Shared<'a> {
    pub fn new(scorer: &'a Scorer, stop: Stop<'a>, work: &'a Work<'a>, ceiling: i32) -> Self {
        Self {
            scorer,
            stop,
            work,
            best: Incumbent::new(),
            ceiling,
            promised: Play::NONE.score.into(),
            is_settled: false.into(),
        }
    }

    /// Notes that some play scores at least `total`, though its moves are not known.
    pub fn promise(&self, total: i32) {
        self.promised.fetch_max(total, Relaxed);
    }

    /// The highest total that is known to be reached, with its moves or not.
    pub fn known_total(&self) -> i32 {
        self.best.score().max(self.promised.load(Relaxed))
    }

    /// Whether the best play is as good as any that was promised. No proof holds without that.
    pub fn is_promise_kept(&self) -> bool {
        self.best.score() >= self.promised.load(Relaxed)
    }

    /// No play is of use to a proof unless it scores more: the best score, or just under a promise.
    #[inline(always)]
    pub fn to_beat(&self) -> i32 {
        self.best.score().max(self.promised.load(Relaxed) - 1)
    }

    /// Notes that the best total is known, so that a beam still running is of no more use.
    pub fn settle(&self) {
        self.is_settled.store(true, Relaxed);
    }

    /// Lets beams run again, as the moves behind the best total are still to be found.
    pub fn unsettle(&self) {
        self.is_settled.store(false, Relaxed);
    }

    /// Whether the best play reaches the ceiling, which is a proof in itself.
    pub fn is_unbeatable(&self) -> bool {
        self.best.score() >= self.ceiling
    }

    /// Whether all work on the board should end.
    pub fn must_stop(&self) -> bool {
        self.is_unbeatable() || self.stop.is_due()
    }

    /// Every answer needs a play, so a beam goes on past the stop until there is one.
    pub fn beam_must_stop(&self) -> bool {
        let is_needless = self.is_settled.load(Relaxed) || self.is_unbeatable();
        self.best.has_play() && (is_needless || self.stop.is_due())
    }
}
