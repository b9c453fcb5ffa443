//! Counts the work done on one board, by every method and thread.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use crossbeam_utils::CachePadded;

use super::{monitor::Monitor, solution::Stats};

/// Its atomics are only counters, and so need no ordering.
pub struct Work<'a> {
    monitor: &'a Monitor,
    counts: CachePadded<Counts>,
}

#[derive(Default)]
struct Counts {
    positions: AtomicU64,
    memo_hits: AtomicU64,
    nodes: AtomicU64,
    peak_bytes: AtomicUsize,
}

impl<'a> Work<'a> {
    /// The counts go to `monitor` too.
    pub fn new(monitor: &'a Monitor) -> Self {
        Self { monitor, counts: CachePadded::default() }
    }

    pub fn add_positions(&self, positions: u64, memo_hits: u64) {
        self.counts.positions.fetch_add(positions, Relaxed);
        self.counts.memo_hits.fetch_add(memo_hits, Relaxed);
        self.monitor.add_positions(positions);
    }

    pub fn add_nodes(&self, nodes: u64) {
        self.counts.nodes.fetch_add(nodes, Relaxed);
        self.monitor.add_nodes(nodes);
    }

    /// Notes that a method has had this many bytes in use at once.
    pub fn note_bytes(&self, bytes: usize) {
        self.counts.peak_bytes.fetch_max(bytes, Relaxed);
    }

    pub fn positions(&self) -> u64 {
        self.counts.positions.load(Relaxed)
    }

    pub fn nodes(&self) -> u64 {
        self.counts.nodes.load(Relaxed)
    }

    pub fn stats(&self) -> Stats {
        Stats {
            positions: self.positions(),
            memo_hits: self.counts.memo_hits.load(Relaxed),
            nodes: self.nodes(),
            memory: self.counts.peak_bytes.load(Relaxed),
            ..Stats::default()
        }
    }
}
