//! A job's proof by saturation, and the beams that raise its floor.

use std::time::Duration;

use web_time::Instant;

use super::{Effort, Job};
use crate::bubble::solver::{
    monitor::Monitor,
    request::Request,
    solution::Method,
    stop::Stop,
    tuned::{
        beam::{Beam, Rounds},
        kernel::Kernel,
        saturation::{Limit, Orientation, Saturation},
    },
};

/// The width of the beam before the first pass, and of a second one if it has a thread of its own.
const FIRST_WIDTH: usize = 1;
const SECOND_WIDTH: usize = 3;
/// Nodes for each unit of a later beam's width. The beams take about a tenth of the time.
const NODES_PER_WIDTH: u64 = 3000;
/// Once memory is short, a higher floor is worth this share of the time.
const BEAM_SHARE_WHEN_SHORT: f64 = 0.25;
/// A first try that needs more of the memory than this makes way for one from the other side.
const FIRST_CROWDING: f64 = 0.7;
/// With this many collections, a board takes clearly longer than it would with more memory.
const TELLING_COLLECTIONS: u32 = 8;
/// How long after being stopped the moves behind a better total may still be sought.
const GRACE: Duration = Duration::from_millis(20);

/// The beams of one board, whichever way round it is being saturated.
struct Beams<'a> {
    beam: Beam<'a>,
    widest: usize,
    started: Instant,
    time_while_short: Duration,
}

impl<K: Kernel> Job<'_, K> {
    /// Saturates until there is a proof, or time is up, or a larger workspace is needed. There is no effort
    /// to report if the diagram outgrows the largest.
    pub(super) fn saturate(&self) -> Option<Effort> {
        let Self { shared, request: Request { space, .. }, .. } = self;
        self.show();
        if space.helpers.count() == 0 || shared.stop.is_due() {
            self.run_beam(&mut Beam::new(shared.scorer, space.heap_bytes), FIRST_WIDTH);
            return self.saturate_from_either_side(FIRST_WIDTH);
        }
        let first_beams = || {
            let mut beam = Beam::new(shared.scorer, space.heap_bytes / 4);
            self.run_beam(&mut beam, FIRST_WIDTH);
            self.run_beam(&mut beam, SECOND_WIDTH);
        };
        let saturate = || self.saturate_from_either_side(SECOND_WIDTH);
        rayon::join(saturate, || space.helpers.occupy(first_beams)).0
    }

    fn saturate_from_either_side(&self, widest: usize) -> Option<Effort> {
        let Self { shared, root, request: Request { space, .. }, .. } = self;
        // The rest of the heap is for the index of the columns, and for the seeds.
        let beam = Beam::new(shared.scorer, space.heap_bytes / 4 * 3);
        let mut beams =
            Beams { beam, widest, started: Instant::now(), time_while_short: Duration::ZERO };
        let likeliest = Orientation::likeliest(root);
        // Each try starts with the floor of the one before, which makes all its sets smaller.
        let other = likeliest.other();
        let tries = [(likeliest, FIRST_CROWDING), (other, 1.0), (likeliest, 1.0)];
        for (orientation, most_crowding) in tries {
            let mut saturation =
                Saturation::new(root, orientation, shared, space.helpers, space.words);
            let ending = self.saturate_in_passes(&mut saturation, &mut beams, most_crowding);
            shared.promise(saturation.floor());
            if matches!(ending, Ok(()) | Err(Limit::Time)) && !shared.is_promise_kept() {
                self.trace(&mut saturation);
            }
            let is_proven = ending.is_ok() && shared.is_promise_kept();
            shared.work.note_bytes(saturation.bytes_in_use() + beams.beam.peak_bytes());
            if is_proven || shared.stop.is_due() || space.can_grow {
                return Some(Effort { method: Method::Saturate, is_proven });
            }
            self.request.note_lack_of_memory();
            shared.unsettle();
        }
        None
    }

    fn saturate_in_passes(
        &self,
        saturation: &mut Saturation<'_>,
        beams: &mut Beams<'_>,
        most_crowding: f64,
    ) -> Result<(), Limit> {
        let Self { shared, request: Request { space, .. }, .. } = self;
        loop {
            let is_short = saturation.collections() > 0;
            let run_beams = || if is_short { self.improve(beams) } else { self.widen(beams) };
            let advance = || saturation.advance().inspect(|()| shared.settle());
            let ((), result) = space.helpers.join(run_beams, advance);
            if result != Err(Limit::Nodes) || space.can_grow && !saturation.can_grow() {
                return result;
            }
            saturation.make_room(shared.stop)?;
            if saturation.crowding() > most_crowding {
                return Err(Limit::Nodes);
            }
            if saturation.collections() >= TELLING_COLLECTIONS {
                self.request.note_lack_of_memory();
            }
            self.show();
        }
    }

    /// Runs a beam, if the work so far has paid for one twice as wide as the last.
    fn widen(&self, beams: &mut Beams<'_>) {
        let width = (self.shared.work.nodes() / NODES_PER_WIDTH) as usize;
        if width >= 2 * beams.widest {
            beams.widest = width;
            self.run_beam(&mut beams.beam, width);
        }
    }

    /// Varies the best play, if the time so far has paid for half as much again of that.
    fn improve(&self, beams: &mut Beams<'_>) {
        let earned = beams.started.elapsed().mul_f64(BEAM_SHARE_WHEN_SHORT);
        let time = earned.saturating_sub(beams.time_while_short);
        if time >= beams.time_while_short / 2 {
            beams.time_while_short += time;
            Rounds::new(&self.shared, self.root, 1).run(&mut beams.beam, time);
        }
    }

    /// Offers a play that reaches the floor, if time and memory allow.
    fn trace(&self, saturation: &mut Saturation<'_>) {
        let play = saturation.trace(self.root, self.shared.stop).or_else(|| {
            let uncancelled = Monitor::new();
            saturation.trace(self.root, Stop::when_cancelled(&uncancelled).within(GRACE))
        });
        if let Some(play) = play {
            self.shared.best.offer(play);
        }
    }
}
