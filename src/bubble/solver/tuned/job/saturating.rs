//! A job's proof by saturation, and the beams that raise its floor.

use std::time::Duration;

use super::{Effort, Job};
use crate::bubble::solver::{
    monitor::Monitor,
    request::Request,
    solution::Method,
    stop::Stop,
    tuned::{
        beam::Beam,
        kernel::Kernel,
        saturation::{Limit, Orientation, Outlook, Saturation},
    },
};

/// The width of the beam before the first pass, and of a second one if it has a thread of its own.
const FIRST_WIDTH: usize = 1;
const SECOND_WIDTH: usize = 3;
/// Nodes for each unit of a later beam's width. The beams take about a tenth of the time.
const NODES_PER_WIDTH: u64 = 3000;
/// A first try that needs more of the memory than this makes way for one from the other side.
const FIRST_CROWDING: f64 = 0.7;
/// With this many collections, a board takes clearly longer than it would with more memory.
const TELLING_COLLECTIONS: u32 = 8;
/// How long after being stopped the moves behind a better total may still be sought.
const GRACE: Duration = Duration::from_millis(20);

/// The beams of one board, whichever way round it is being saturated.
struct Beams<'a> {
    beam: Beam<'a>,
    /// The width of the latest. There is none if no beams are to run.
    widest: Option<usize>,
}

impl<K: Kernel> Job<'_, K> {
    /// Saturates until there is a proof, or time is up, or a larger workspace is needed. There is no effort
    /// to report if the diagram outgrows the largest.
    pub(super) fn saturate(&self) -> Option<Effort> {
        let Self { shared, request: Request { space, .. }, .. } = self;
        self.show();
        let likeliest = || Outlook::of(&self.root, false).orientation;
        if space.helpers.count() == 0 || shared.stop.is_due() {
            self.run_beam(&mut Beam::new(shared.scorer, space.heap_bytes), FIRST_WIDTH);
            return self.saturate_from_either_side(likeliest(), Some(FIRST_WIDTH), shared.stop);
        }
        let first_beams = || {
            let mut beam = Beam::new(shared.scorer, space.heap_bytes / 4);
            self.run_beam(&mut beam, FIRST_WIDTH);
            self.run_beam(&mut beam, SECOND_WIDTH);
        };
        let saturate =
            || self.saturate_from_either_side(likeliest(), Some(SECOND_WIDTH), shared.stop);
        rayon::join(saturate, || space.helpers.occupy(first_beams)).0
    }

    /// As [`Self::saturate`], with no beams beside it, as a hunt has gone before.
    pub(super) fn saturate_within(&self, first: Orientation, stop: Stop<'_>) -> Option<Effort> {
        self.saturate_from_either_side(first, None, stop)
    }

    fn saturate_from_either_side(
        &self,
        likeliest: Orientation,
        widest: Option<usize>,
        stop: Stop<'_>,
    ) -> Option<Effort> {
        let Self { shared, root, request: Request { space, .. }, .. } = self;
        // The rest of the heap is for the index of the columns, and for the seeds.
        let beam = Beam::new(shared.scorer, space.heap_bytes / 4 * 3);
        let mut beams = Beams { beam, widest };
        // Each try starts with the floor of the one before, which makes all its sets smaller.
        let other = likeliest.other();
        let tries = [(likeliest, FIRST_CROWDING), (other, 1.0), (likeliest, 1.0)];
        for (orientation, most_crowding) in tries {
            let mut saturation =
                Saturation::new(root, orientation, shared, space.helpers, space.words);
            let ending = self.saturate_in_passes(&mut saturation, &mut beams, most_crowding, stop);
            shared.promise(saturation.best_total());
            if matches!(ending, Ok(()) | Err(Limit::Time)) && !shared.is_promise_kept() {
                self.trace(&mut saturation);
            }
            let is_proven = ending.is_ok() && shared.is_promise_kept();
            shared.work.note_bytes(saturation.bytes_in_use() + beams.beam.peak_bytes());
            if !is_proven {
                shared.unsettle();
            }
            if is_proven || shared.must_stop() || stop.is_due() || space.can_grow {
                return Some(Effort { method: Method::Saturate, is_proven });
            }
            self.request.note_lack_of_memory();
        }
        None
    }

    fn saturate_in_passes(
        &self,
        saturation: &mut Saturation<'_>,
        beams: &mut Beams<'_>,
        most_crowding: f64,
        stop: Stop<'_>,
    ) -> Result<(), Limit> {
        let Self { shared, request: Request { space, .. }, .. } = self;
        loop {
            let run_beams = || self.widen(beams);
            let advance = || saturation.advance(stop).inspect(|()| shared.settle());
            let ((), result) = space.helpers.join(run_beams, advance);
            if result != Err(Limit::Nodes) || space.can_grow && !saturation.can_grow() {
                return result;
            }
            saturation.make_room(stop)?;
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
        if beams.widest.is_some_and(|widest| width >= 2 * widest) {
            beams.widest = Some(width);
            self.run_beam(&mut beams.beam, width);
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
