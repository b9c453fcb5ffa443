//! What a move gained the last time that it was rated among the same neighbouring columns.
//!
//! The positions of a beam share most of their columns, and so most of their moves. A move whose
//! forecast leaves it short of its layer is not worth making and rating again.

use super::{
    family::Family,
    lossy::{LossyMap, MIX},
};
use crate::bubble::{
    kernel::{Bits, Kernel},
    position::{Group, Position},
};

/// Gains depend on the stage of the game, so each stretch of this many bubbles has its own.
const STAGE: u32 = 8;

#[derive(Clone, Copy)]
pub struct Forecast {
    /// In whole points.
    pub gain: i16,
    pub family_change: Family,
}

pub struct Forecasts(LossyMap);

impl Forecasts {
    pub fn new(entries: usize) -> Self {
        Self(LossyMap::new(entries))
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Option<Forecast> {
        self.0
            .get(key)
            .map(|value| Forecast { gain: (value >> 32) as i16, family_change: value as Family })
    }

    #[inline(always)]
    pub fn put(&self, key: u64, forecast: Forecast) {
        self.0.put(key, u64::from(forecast.gain as u16) << 32 | u64::from(forecast.family_change));
    }
}

/// Makes keys for the moves of one position.
pub struct Keys {
    /// For each column, the sum of the hashes of those before it.
    sums: [u64; 33],
    stage: u64,
}

impl Keys {
    #[inline(always)]
    pub fn new<K: Kernel>(position: &Position<K>) -> Self {
        let ([a, b, c], mut sums) = (&position.board.planes, [0u64; 33]);
        for x in 0..K::COLUMNS {
            let column = u64::from(a.lanes()[x]) << 32
                | u64::from(b.lanes()[x]) << 16
                | u64::from(c.lanes()[x]);
            let mixed = column.wrapping_mul(MIX);
            sums[x + 1] = sums[x].wrapping_add(mixed ^ mixed >> 29);
        }
        Self { sums, stage: (position.tally.census.total() / STAGE).into() }
    }

    #[inline(always)]
    pub fn of<K: Kernel>(&self, group: &Group<K>) -> u64 {
        let first = usize::from(group.first / 16).saturating_sub(1);
        let end = (33 - group.cells.lanes_in_use().leading_zeros() as usize).min(K::COLUMNS);
        let columns = self.sums[end].wrapping_sub(self.sums[first % 32]);
        columns ^ (self.stage << 16 | u64::from(group.first))
    }
}
