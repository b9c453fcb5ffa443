//! One board being solved: shares the threads and the time out between the search and the beam.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use web_time::Instant;

use super::{
    beam::Run,
    cells::Cell,
    hunt::Hunt,
    position::Position,
    search::DepthFirst,
    worth::{Line, UNCLEARED, Worth},
};
use crate::{
    bubble::{
        game::{Game, Goal, Move, Outcome},
        solver::{
            request::{LANE_TIME, Request},
            solution::{Method, Solution, Stats},
            stop::Stop,
            tuned::kernel::InstructionSet,
        },
    },
    session::Rated,
    sync::lock,
};

const FIRST_WIDTH: f64 = 4.0;
const WIDTH_GROWTH: f64 = 1.2;
/// A wider layer could not be made between two looks at the clock.
const MOST_WIDTH: usize = 1 << 13;
/// A thread with memory for no wider a beam would add too little to be worth its share.
const LEAST_WIDTH: usize = 32;
/// Boards with more moves than this to choose from are seldom proven by the search.
const PROVABLE_MOVES: usize = 16;
/// The search's time for each second of the first thread's beams, on such a board and on any other.
const SEARCH_SHARES: [f64; 2] = [0.05, 8.0];

pub fn solve(request: Request<'_>) -> Solution {
    let started = Instant::now();
    let game = request.game;
    let root = Position::new(game);
    let worth = Worth::new(*game.rules(), &root);
    let opened =
        request.openings().map(|moves| moves.iter().map(|next| cell_of(game, next)).collect());
    let lines = opened.chain([Vec::new()]).map(|cells| worth.play_out(&root, cells));
    let first = lines.max_by_key(|line| line.worth).expect("there is the one with no opening");
    let job = Job {
        request,
        stop: request.stop.within(request.space.is_shared.then_some(LANE_TIME)),
        is_proven: AtomicBool::new(false),
        ceiling: worth.ceiling(&root),
        best: Arc::new(Mutex::new(first)),
        worth,
        root,
        positions: AtomicU64::new(0),
        bytes: AtomicUsize::new(0),
    };
    let memo_hits = if request.method.is_some() { job.work() } else { 0 };

    let (moves, outcome) = spell_out(game, &lock(&job.best));
    let earlier = request.head_start.stats;
    let stats = Stats {
        positions: earlier.positions + job.positions.load(Relaxed),
        memo_hits: earlier.memo_hits + memo_hits,
        time: earlier.time + started.elapsed(),
        memory: job.bytes.load(Relaxed),
        method: Method::Search,
        instruction_set: InstructionSet::fastest(),
        ..earlier
    };
    Solution { outcome: Rated::new(outcome, job.has_proof()), moves, stats }
}

/// Its atomics are counters and a flag, and guard no other data, so they need no ordering.
struct Job<'a> {
    request: Request<'a>,
    stop: Stop<'a>,
    worth: Worth,
    root: Position,
    ceiling: i32,
    best: Arc<Mutex<Line>>,
    is_proven: AtomicBool,
    positions: AtomicU64,
    bytes: AtomicUsize,
}

impl Job<'_> {
    /// Works until there is a proof or time is up. Returns the search's memo hits.
    fn work(&self) -> u64 {
        let space = self.request.space;
        let mut search = DepthFirst::new(&self.worth, &self.root, space.words);
        // Most small boards need no more.
        self.search_for(&mut search, Duration::ZERO);
        if !self.has_proof() {
            self.show();
            let longest_game = self.root.bubbles as usize / self.worth.rules.smallest();
            let beam_bytes =
                space.heap_bytes.saturating_sub(DepthFirst::most_stack_bytes(longest_game));
            let total_width = beam_bytes / Run::bytes_per_width(self.root.bubbles);
            let helpers = if space.is_shared { 0 } else { space.helpers.count() };
            let threads = (1 + helpers).min(total_width / LEAST_WIDTH).max(1);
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
        self.bytes.fetch_add(search.bytes_in_use(), Relaxed);
        search.memo_hits
    }

    /// Searches for about this long, and for one step at least.
    fn search_for(&self, search: &mut DepthFirst<'_>, time: Duration) {
        let pause = self.stop.within(time);
        while !self.has_proof() {
            let before = search.positions;
            if let Some(line) = search.step(self.best_worth()) {
                self.offer(&line);
            }
            self.count(search.positions - before);
            self.is_proven.store(search.is_complete(), Relaxed);
            if pause.is_due() {
                break;
            }
        }
    }

    /// Runs beams until there is a proof or time is up, and tells `between_runs` how long each took.
    fn hunt(&self, seed: u32, mut most_width: usize, mut between_runs: impl FnMut(Duration)) {
        let must_stop = || self.has_proof() || self.stop.is_due();
        let mut hunt = Hunt::new(&self.worth, &self.root, seed);
        let mut wanted_width = FIRST_WIDTH;
        let mut widest = 0;
        while !must_stop() {
            let started = Instant::now();
            let width = (wanted_width as usize).clamp(1, most_width);
            let strategy = hunt.next_strategy(self.best_worth());
            match Run::new(&self.worth, hunt.start(), strategy, width) {
                Ok(mut run) => {
                    if let Some(line) = run.play(&must_stop) {
                        self.offer(&line);
                        hunt.learn(&line);
                    }
                    self.count(run.positions);
                    widest = widest.max(width);
                }
                Err(_) => most_width = width.div_ceil(2),
            }
            let time = started.elapsed();
            between_runs(time);
            // A run that is cut short finds nothing.
            let runs_left =
                self.stop.time_left().map_or(f64::MAX, |left| left.div_duration_f64(time));
            wanted_width = (width as f64).max(wanted_width.min(most_width as f64))
                * WIDTH_GROWTH.min(runs_left * 0.8);
        }
        self.bytes.fetch_add(widest * Run::bytes_per_width(self.root.bubbles), Relaxed);
    }

    fn best_worth(&self) -> i32 {
        lock(&self.best).worth
    }

    fn offer(&self, line: &Line) {
        let mut best = lock(&self.best);
        if line.worth > best.worth {
            *best = line.clone();
        }
    }

    fn has_proof(&self) -> bool {
        self.is_proven.load(Relaxed) || self.best_worth().max(UNCLEARED) >= self.ceiling
    }

    fn count(&self, positions: u64) {
        self.positions.fetch_add(positions, Relaxed);
        self.stop.monitor().add_positions(positions);
    }

    fn show(&self) {
        self.request.show(|| {
            let best = Arc::clone(&self.best);
            let game = self.request.game.clone();
            Arc::new(move || Some(spell_out(&game, &lock(&best)).0))
        });
    }
}

fn cell_of(game: &Game, played: &Move) -> Cell {
    let x = usize::from(played.column).abs_diff(game.column_at(0)) + 1;
    Cell { x: x as u8, height: game.board().rows() as u8 - played.row }
}

/// The moves of `line` in the frame of `game`, and what the game then comes to.
fn spell_out(game: &Game, line: &Line) -> (Vec<Move>, Outcome) {
    let rules = game.rules();
    let mut position = Position::new(game);
    let play = |&cell: &Cell| {
        let group = position.group_from(cell);
        position.play(&group, 0, rules.slide);
        Move {
            row: game.board().rows() as u8 - cell.height,
            column: game.column_at(usize::from(cell.x) - 1) as u8,
            colour: group.colour,
            size: group.size as u16,
            points: rules.scoring.points_for(group.size),
        }
    };
    let moves: Vec<Move> = line.cells.iter().map(play).collect();
    let outcome = match rules.goal {
        _ if line.worth <= UNCLEARED => Outcome::Uncleared,
        Goal::Score | Goal::MustClear => Outcome::Points(game.points() + line.worth),
        Goal::FewestMoves => Outcome::Moves(game.moves_made() + moves.len() as u32),
    };
    (moves, outcome)
}
