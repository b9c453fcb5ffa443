//! A job's proof by the search, and the beams that go with it.

use std::{sync::Once, time::Duration};

use super::{
    Effort, Job,
    free_play::{FIRST_STAGE, STAGE_GROWTH},
};
use crate::bubble::solver::{
    request::Request,
    solution::Method,
    tuned::{
        beam::{Beam, Rounds},
        kernel::Kernel,
        search::{self, Search},
    },
};

/// A board with more bubbles is seldom proven in [`FIRST_TRY`] positions, and those take about as
/// long as saturation needs to get going.
const SMALL_BOARD: u32 = 128;
const SMALL_BOARD_IN_FREE_ORDER: u32 = 48;
const FIRST_TRY: u64 = 3_000;
/// The search pauses for a beam after this many positions, and again at each tripling. A beam
/// seldom pays for itself by pruning before the second figure, but with a time limit it may be
/// wanted as the answer.
const FIRST_BEAM_IF_TIMED: u64 = 30_000;
const FIRST_BEAM: u64 = 2_000_000;
/// Positions of search for each unit of beam width. The beams take about a tenth of the time.
const POSITIONS_PER_WIDTH: u64 = 10_000;
/// In free play, boards with more groups than this are almost never proven in seconds.
const PROVABLE_GROUPS: usize = 16;
/// And those with more than this, not in hours.
const HOPELESS_GROUPS: usize = 28;

impl<K: Kernel> Job<'_, K> {
    /// The proof of a small board, if a moment's search finds it.
    pub(super) fn search_briefly(&self) -> Option<Effort> {
        let small = if self.scorer.is_free { SMALL_BOARD_IN_FREE_ORDER } else { SMALL_BOARD };
        if self.bubbles() > small {
            return None;
        }
        let mut search = self.new_search();
        let is_proven = search.advance(1, &|| self.shared.work.positions() >= FIRST_TRY);
        self.shared.work.note_bytes(search.bytes_in_use());
        is_proven.then_some(Effort { method: Method::Search, is_proven })
    }

    /// Searches until there is a proof or time is up. It pauses now and then for a beam, as a
    /// better score prunes more, and is the answer if time runs out.
    pub(super) fn search(&self) -> Effort {
        let Self { shared, request: Request { space, .. }, .. } = self;
        let stack_bytes = search::bytes_per_thread::<K>(self.bubbles());
        // The beam keeps at least half of the heap.
        let most_threads = space.heap_bytes / 2 / stack_bytes;
        if space.can_grow && stack_bytes > space.heap_bytes {
            return Effort { method: Method::Search, is_proven: false };
        }
        let threads = (1 + space.helpers.count()).min(most_threads).max(1);
        let beam_bytes = space.heap_bytes.saturating_sub(threads * stack_bytes);
        let mut beam = Beam::new(shared.scorer, beam_bytes);
        let mut search = self.new_search();
        let mut is_proven = self.open_free_play(&mut search, &mut beam, threads);

        let is_timed = self.request.stop.time_left().is_some();
        let is_shown = Once::new();
        let before = shared.work.positions();
        let mut due = if is_timed { FIRST_BEAM_IF_TIMED } else { FIRST_BEAM };
        while !is_proven && !shared.stop.is_due() {
            let pause = || {
                is_shown.call_once(|| self.show());
                shared.work.positions() - before >= due
            };
            is_proven = search.advance(threads, &pause);
            if !is_proven && !shared.stop.is_due() {
                self.run_beam(&mut beam, (due / POSITIONS_PER_WIDTH) as usize);
                due *= 3;
            }
            if !shared.scorer.is_free && search.has_outgrown_its_table() {
                self.request.note_lack_of_memory();
            }
        }
        if !shared.best.has_play() {
            self.run_beam(&mut beam, 1);
        }
        shared.work.note_bytes(search.bytes_in_use() + beam.peak_bytes());
        Effort { method: Method::Search, is_proven: is_proven && shared.is_promise_kept() }
    }

    /// In free play, gives the search a moment, and then most of the time to beams unless a proof is
    /// likely. Returns whether there is a proof.
    fn open_free_play(
        &self,
        search: &mut Search<'_, K>,
        beam: &mut Beam<'_>,
        threads: usize,
    ) -> bool {
        let shared = &self.shared;
        let time = shared.stop.time_left();
        if !shared.scorer.is_free {
            return false;
        }
        let mut search_for = |time: Duration| {
            let stop = shared.stop.within(time);
            search.advance(threads, &|| stop.is_due())
        };
        if search_for(time.unwrap_or(FIRST_STAGE) / 100) {
            return true;
        }
        self.show();
        let groups = self.root.count_groups(shared.scorer);
        let mut rounds =
            Rounds::new(shared, self.root, 1 + self.request.space.helpers.count(), &[]);
        if let Some(time) = time {
            rounds.run(beam, time / 100 * if groups <= PROVABLE_GROUPS { 9 } else { 98 });
            return false;
        }
        // With no time limit a cancel may come at any moment, so each stage is a whole hunt.
        let mut stage = FIRST_STAGE;
        while groups > PROVABLE_GROUPS && !shared.stop.is_due() {
            rounds.run(beam, stage);
            if search_for(if groups > HOPELESS_GROUPS { stage / 20 } else { stage }) {
                return true;
            }
            stage = stage.mul_f64(STAGE_GROWTH);
        }
        false
    }

    fn new_search(&self) -> Search<'_, K> {
        Search::new(self.root, &self.shared, self.request.space.words, self.spare_worker)
    }
}
