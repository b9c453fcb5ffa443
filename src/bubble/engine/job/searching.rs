//! A job's proof by the search, and the beams that go with it.

use super::{Job, LANE_TIME, Outcome};
use crate::bubble::{
    Method,
    beam::{self, Beam},
    kernel::Kernel,
    search::{self, Search},
};

/// A board with more bubbles is seldom proven in [`FIRST_TRY`] positions, and those take about as
/// long as saturation needs to get going.
const SMALL_BOARD: u32 = 128;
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

impl<K: Kernel> Job<'_, K> {
    /// The proof of a small board, if a moment's search finds it.
    pub(super) fn search_briefly(&self) -> Option<Outcome> {
        if self.bubbles() > SMALL_BOARD {
            return None;
        }
        let mut search = self.new_search();
        let is_proven = search.advance(1, &|| self.shared.positions() >= FIRST_TRY);
        is_proven.then(|| Outcome {
            method: Method::Search,
            is_proven,
            bytes: search.bytes_in_use(),
        })
    }

    /// Searches until there is a proof or time is up. It pauses now and then for a beam, as a
    /// better score prunes more, and is the answer if time runs out.
    pub(super) fn search(&self) -> Outcome {
        let Self { shared, space, .. } = self;
        let stack_bytes = search::bytes_per_thread::<K>(self.bubbles());
        // The beam keeps at least half of the heap.
        let most_threads = space.heap_bytes / 2 / stack_bytes;
        if space.is_shared && stack_bytes > space.heap_bytes {
            return Outcome { method: Method::Search, is_proven: false, bytes: 0 };
        }
        let threads = (1 + space.helpers.count()).min(most_threads).max(1);
        let beam_bytes = space.heap_bytes.saturating_sub(threads * stack_bytes);
        let mut beam = Beam::new(shared.scorer, beam_bytes);
        let mut search = self.new_search();
        let mut is_proven = self.open_free_play(&mut search, &mut beam, threads);

        let is_timed = self.stop.time_left().is_some();
        let lane_stop = shared.stop.within(space.is_shared.then_some(LANE_TIME));
        let before = shared.positions();
        let mut due = if is_timed { FIRST_BEAM_IF_TIMED } else { FIRST_BEAM };
        while !is_proven && !lane_stop.is_due() {
            let pause =
                || shared.positions() - before >= due || space.is_shared && lane_stop.is_due();
            is_proven = search.advance(threads, &pause);
            if !is_proven && !lane_stop.is_due() {
                self.run_beam(&mut beam, (due / POSITIONS_PER_WIDTH) as usize);
                due *= 3;
            }
            if !shared.scorer.is_free && search.has_outgrown_its_table() {
                self.note_lack_of_memory();
            }
        }
        if !shared.has_play() {
            self.run_beam(&mut beam, 1);
        }
        let bytes = search.bytes_in_use() + beam.peak_bytes();
        Outcome { method: Method::Search, is_proven: is_proven && shared.is_promise_kept(), bytes }
    }

    /// In free play with a time limit, gives the search a moment, and then most of the time to beams
    /// unless a proof is likely. Returns whether there is a proof.
    fn open_free_play(
        &self,
        search: &mut Search<'_, K>,
        beam: &mut Beam<'_>,
        threads: usize,
    ) -> bool {
        let shared = &self.shared;
        let applies = shared.scorer.is_free && self.has_all_its_time;
        let Some(time) = shared.stop.time_left().filter(|_| applies) else { return false };
        let moment = shared.stop.within(time / 100);
        if search.advance(threads, &|| moment.is_due()) {
            return true;
        }
        let is_provable = self.root.count_groups(shared.scorer) <= PROVABLE_GROUPS;
        let beam_time = time / 100 * if is_provable { 9 } else { 98 };
        beam::improve(beam, shared, self.root, beam_time, 1 + self.space.helpers.count());
        false
    }

    fn new_search(&self) -> Search<'_, K> {
        Search::new(self.root, &self.shared, self.space.words, self.spare_worker)
    }
}
