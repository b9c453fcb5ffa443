//! One board being solved: shares the threads and the time out between the search and the beam.

use std::{
    sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use web_time::Instant;

use super::{
    beam::Run,
    cells::Cell,
    hunt::Hunt,
    position::Position,
    search::DepthFirst,
    spelling::{cell_of, spell_out},
    worth::{UNCLEARED, Worth},
};
use crate::bubble::solver::{
    incumbent::Incumbent,
    request::{Found, Request},
    solution::Method,
};

/// On the largest boards even one position a layer takes a tenth of a second, so the width starts
/// at one whatever the memory allows. It doubles up to this width, and then grows more slowly.
const NARROW: usize = 4;
const WIDTH_GROWTH: f64 = 1.2;
/// A wider layer could not be made between two looks at the clock.
const MOST_WIDTH: usize = 1 << 13;
/// A thread with memory for no wider a beam would add too little to be worth its share.
const LEAST_WIDTH: usize = 32;
/// Boards with more moves than this to choose from are seldom proven by the search.
const PROVABLE_MOVES: usize = 16;
/// The search's time for each second of the first thread's beams, on such a board and on any other.
const SEARCH_SHARES: [f64; 2] = [0.05, 8.0];

pub fn solve(request: Request<'_>) -> Found {
    let game = request.game;
    let root = Position::new(game);
    let worth = Worth::new(*game.rules(), &root);
    let best = Incumbent::new();
    for moves in request.openings().chain([&[][..]]) {
        best.offer(worth.play_out(&root, moves.iter().map(|next| cell_of(game, next)).collect()));
    }
    let job = Job {
        request,
        is_proven: AtomicBool::new(false),
        ceiling: worth.ceiling(&root),
        best,
        worth,
        root,
        bytes: AtomicUsize::new(0),
    };
    job.work();
    let moves = spell_out(game, &job.best.play().choices);
    Found { moves, is_proven: job.has_proof(), method: Method::Search }
}

/// Its atomics are a counter and a flag, and guard no other data, so they need no ordering.
struct Job<'a> {
    request: Request<'a>,
    worth: Worth,
    root: Position,
    ceiling: i32,
    best: Incumbent<Cell>,
    is_proven: AtomicBool,
    /// What the beams of all threads have taken.
    bytes: AtomicUsize,
}

impl Job<'_> {
    /// Works until there is a proof or time is up.
    fn work(&self) {
        let space = self.request.space;
        let mut search = DepthFirst::new(&self.worth, &self.root, space.words);
        // Most small boards need no more.
        self.search_for(&mut search, Duration::ZERO);
        if !self.has_proof() {
            self.best.show(&self.request, spell_out);
            let longest_game = self.root.bubbles as usize / self.worth.rules.smallest();
            let beam_bytes =
                space.heap_bytes.saturating_sub(DepthFirst::most_stack_bytes(longest_game));
            let total_width = beam_bytes / Run::bytes_per_width(self.root.bubbles);
            let threads = (1 + space.helpers.count()).min(total_width / LEAST_WIDTH).max(1);
            let most_width = (total_width / threads).clamp(1, MOST_WIDTH);
            let is_provable = self.request.game.legal_moves().len() <= PROVABLE_MOVES;
            let share = SEARCH_SHARES[usize::from(is_provable)];
            rayon::in_place_scope(|scope| {
                for seed in 1..threads as u32 {
                    scope.spawn(move |_| self.hunt(seed, most_width, |_| {}));
                }
                self.hunt(0, most_width, |time| self.search_for(&mut search, time.mul_f64(share)));
            });
        }
        self.request.work.note_bytes(self.bytes.load(Relaxed) + search.bytes_in_use());
        self.request.work.add_positions(0, search.memo_hits);
    }

    /// Searches for about this long, and for one step at least.
    fn search_for(&self, search: &mut DepthFirst<'_>, time: Duration) {
        let pause = self.request.stop.within(time);
        while !self.has_proof() {
            let before = search.positions;
            if let Some(line) = search.step(self.best.score()) {
                self.best.offer(line);
            }
            self.request.work.add_positions(search.positions - before, 0);
            self.is_proven.store(search.is_complete(), Relaxed);
            if pause.is_due() {
                break;
            }
        }
    }

    /// Runs beams until there is a proof or time is up, and tells `between_runs` how long each took.
    fn hunt(&self, seed: u32, mut most_width: usize, mut between_runs: impl FnMut(Duration)) {
        let must_stop = || self.has_proof() || self.request.stop.is_due();
        let mut hunt = Hunt::new(&self.worth, &self.root, seed);
        let mut wanted_width = 1.0_f64;
        let mut widest = 0;
        while !must_stop() {
            let started = Instant::now();
            let width = (wanted_width as usize).clamp(1, most_width);
            let strategy = hunt.next_strategy(self.best.score());
            match Run::new(&self.worth, hunt.start(), strategy, width) {
                Ok(mut run) => {
                    if let Some(line) = run.play(&must_stop) {
                        hunt.learn(&line);
                        self.best.offer(line);
                    }
                    self.request.work.add_positions(run.positions, 0);
                    widest = widest.max(width);
                }
                Err(_) => most_width = width.div_ceil(2),
            }
            let time = started.elapsed();
            between_runs(time);
            let growth = if width < NARROW { 2.0 } else { WIDTH_GROWTH };
            // A run that is cut short finds little.
            let runs_left =
                self.request.stop.time_left().map_or(f64::MAX, |left| left.div_duration_f64(time));
            wanted_width = (width as f64).max(wanted_width.min(most_width as f64))
                * growth.min(runs_left * 0.8);
        }
        self.bytes.fetch_add(widest * Run::bytes_per_width(self.root.bubbles), Relaxed);
    }

    fn has_proof(&self) -> bool {
        self.is_proven.load(Relaxed) || self.best.score().max(UNCLEARED) >= self.ceiling
    }
}
