//! What `dropsolve bubble` says about its own work, on standard error.

use std::{
    sync::{
        Once,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use dropsolve::bubble::solver::{Method, Monitor, Stats};
use indicatif::{HumanBytes, HumanCount};

use crate::cli::{console, input::extent, limits::Room};

/// How long each measure of the rate of work takes.
const RATE_INTERVAL: Duration = Duration::from_millis(500);

pub fn describe(stats: Stats) -> String {
    let Stats { positions, memo_hits, nodes, instruction_set, .. } = stats;
    let seconds = stats.time.as_secs_f64();
    let memory = HumanBytes(stats.memory as u64);
    let method = match stats.method {
        Method::Saturate => "saturation",
        Method::Eliminate => "elimination",
        _ => "search",
    };
    format!(
        "{positions} positions, {memo_hits} memo hits, time {seconds:.3} s, memory {memory}, {nodes} diagram nodes, {instruction_set} kernel, ended by {method}"
    )
}

pub fn status_line(monitor: Monitor, done: &AtomicU64) -> impl FnMut() -> String + Send {
    let mut positions = Rate::new();
    let mut nodes = Rate::new();
    move || {
        let work = match (positions.update(monitor.positions()), nodes.update(monitor.nodes())) {
            (positions, 0) => format!("{} positions", HumanCount(positions)),
            (_, nodes) => format!("{} diagram nodes", HumanCount(nodes)),
        };
        let done = extent::describe(done.load(Relaxed));
        let best = monitor.best_play().map(|(outcome, _)| format!(", best so far {outcome}"));
        format!("{done}, {work} a second{}", best.unwrap_or_default())
    }
}

/// How fast a count rises.
struct Rate {
    measured_at: Instant,
    count: u64,
    per_second: u64,
}

impl Rate {
    fn new() -> Self {
        Self { measured_at: Instant::now(), count: 0, per_second: 0 }
    }

    fn update(&mut self, count: u64) -> u64 {
        let time = self.measured_at.elapsed();
        if time >= RATE_INTERVAL {
            let per_second = ((count - self.count) as f64 / time.as_secs_f64()) as u64;
            *self = Self { measured_at: Instant::now(), count, per_second };
        }
        self.per_second
    }
}

/// Says once in a run that memory is holding a board back.
pub struct MemoryNote {
    monitor: Monitor,
    wanted: usize,
    /// There is one if some limit leaves less than was wanted.
    tight_room: Option<Room>,
    once: Once,
}

impl MemoryNote {
    pub fn new(monitor: Monitor, wanted: usize, tight_room: Option<Room>) -> Self {
        Self { monitor, wanted, tight_room, once: Once::new() }
    }

    pub fn tell_if_due(&self) {
        if self.monitor.has_lacked_memory() {
            self.once.call_once(|| console::note(self.text()));
        }
    }

    fn text(&self) -> String {
        let granted = HumanBytes(self.tight_room.map_or(self.wanted, Room::for_search) as u64);
        let remedy = match self.tight_room {
            Some(room) => format!("raise {}, and --memory if need be", room.cause),
            None => format!("try --memory {}M", (self.wanted >> 20).saturating_mul(4)),
        };
        format!("a board is held back by having only {granted} of memory: {remedy}")
    }
}
