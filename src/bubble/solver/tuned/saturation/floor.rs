//! The highest total that is known to be reached, and where saturation met it.

use std::sync::{
    Mutex,
    atomic::{AtomicI32, Ordering::Relaxed},
};

use crossbeam_utils::CachePadded;

use super::{column::ColumnId, context::Context};
use crate::{bubble::solver::tuned::position::Formula, sync::lock};

/// The least that a position's ceiling must be if a game through it is to reach `total`. The diagram
/// counts neither an ending nor the formula's multiplier.
pub fn floor_for(total: i32, formula: &Formula) -> i32 {
    (total - i32::from(formula.bonus)).max(0) / i32::from(formula.multiplier)
}

/// A position with a lower ceiling is of no use. It only rises, and any value that it has had is
/// safe to prune with, so it needs no ordering.
pub struct Floor {
    total: CachePadded<AtomicI32>,
    sighting: Mutex<Sighting>,
}

/// The best total that was met, and the first columns of a position that has it.
struct Sighting {
    total: i32,
    columns: Vec<ColumnId>,
}

impl Floor {
    pub fn new(total: i32) -> Self {
        let sighting = Sighting { total: i32::MIN, columns: Vec::new() };
        Self { total: CachePadded::new(total.into()), sighting: Mutex::new(sighting) }
    }

    #[inline(always)]
    pub fn get(&self) -> i32 {
        self.total.load(Relaxed)
    }

    pub fn raise(&self, total: i32) {
        if total > self.get() {
            self.total.fetch_max(total, Relaxed);
        }
    }

    /// Notes that a position with the columns of `context` is reached with `total`.
    #[cold]
    pub fn meet(&self, total: i32, context: &Context) {
        self.raise(total);
        let mut sighting = lock(&self.sighting);
        if total > sighting.total {
            *sighting = Sighting { total, columns: context.first_columns() };
        }
    }

    /// As many of the first columns of a position that reaches the floor as are known.
    pub fn first_columns(&self) -> Vec<ColumnId> {
        let sighting = lock(&self.sighting);
        if sighting.total == self.get() { sighting.columns.clone() } else { Vec::new() }
    }
}
