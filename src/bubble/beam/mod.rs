//! A beam search: good plays quickly, with no proof.
//!
//! Positions compete only with those that have as many bubbles left, so that breaking a large
//! group early does not look like progress.

mod family;
mod features;
mod forecast;
mod guide;
mod layer;
mod lossy;
mod network;
mod pool;
mod rounds;
mod survey;
#[cfg(any(test, feature = "train"))]
pub mod train;

use rayon::prelude::*;

use self::{
    family::Leaders,
    forecast::Forecasts,
    guide::Guide,
    layer::Layer,
    network::{Network, Style},
    pool::Pool,
};
pub use self::{guide::colours_to_save, rounds::improve};
use super::{
    kernel::{Cell, Kernel},
    position::{Play, Position, Rank, Scorer},
    shared::Shared,
    trail::Step,
};

/// Positions in one unit of parallel work.
const CHUNK: usize = 64;
const MAP_ENTRIES_PER_WIDTH: usize = 16;
/// More would not stay in the L2 cache.
const MOST_FORECASTS: usize = 1 << 15;
/// The two maps take no more memory than this many layers.
const LAYERS_FOR_MAPS: usize = 2;

/// What one run of the beam does.
#[derive(Clone, Copy)]
pub struct Plan<'a> {
    /// Choices that are taken as given.
    pub opening: &'a [Cell],
    /// The colour to keep for last.
    pub saved: Rank,
    /// Positions kept for each number of bubbles, if memory allows.
    pub width: usize,
    pub is_parallel: bool,
}

/// The positions of a run, in memory that later runs reuse.
pub struct Beam<K: Kernel> {
    network: Network,
    positions: Vec<Position<K>>,
    trail: Vec<Step>,
    capacity: usize,
    peak: usize,
}

impl<K: Kernel> Beam<K> {
    const BYTES_PER_PLACE: usize =
        size_of::<Position<K>>() + size_of::<Step>() + Pool::BYTES_PER_PLACE;

    pub fn new(scorer: &Scorer) -> Self {
        let network = Network::trained(Style::of(scorer));
        Self { network, positions: Vec::new(), trail: Vec::new(), capacity: 0, peak: 0 }
    }

    /// From now on it stays within `bytes`, unless even a width of one needs more.
    pub fn reset(&mut self, bytes: usize) {
        (self.capacity, self.peak) = ((bytes / Self::BYTES_PER_PLACE).min(u32::MAX as usize), 0);
    }

    /// Makes room for a run, and returns its width: `width`, or as much as memory allows.
    fn reserve(&mut self, width: usize, bubbles: u32) -> usize {
        let mut width = width.clamp(1, self.max_width(bubbles));
        self.positions.clear();
        self.trail.clear();
        while let places = width * (bubbles as usize + 1)
            && width > 1
            && self
                .positions
                .try_reserve_exact(places)
                .and(self.trail.try_reserve_exact(places))
                .is_err()
        {
            width /= 2;
        }
        width
    }

    /// The most memory that a run has needed since [`Self::reset`].
    pub fn peak_bytes(&self) -> usize {
        self.peak * Self::BYTES_PER_PLACE
    }

    /// The widest that a run can be when it starts with this many bubbles.
    pub fn max_width(&self, bubbles: u32) -> usize {
        (self.capacity / (bubbles as usize + 1 + LAYERS_FOR_MAPS)).max(1)
    }

    /// Returns the best game that it finds, having offered it to `shared`.
    pub fn run(&mut self, shared: &Shared<'_>, root: Position<K>, plan: Plan<'_>) -> Play {
        let kernel = root.board.kernel;
        let start = root.after(shared.scorer, plan.opening);
        let bubbles = start.tally.census.total();
        let width = self.reserve(plan.width, bubbles);
        let pools: Vec<Pool> = (0..=bubbles).map(|_| Pool::new(width)).collect();
        let (mut best, forecasts) =
            (Play::NONE, &Forecasts::new((MAP_ENTRIES_PER_WIDTH * width).min(MOST_FORECASTS)));
        let leaders = &Leaders::new(MAP_ENTRIES_PER_WIDTH * width);
        let guide = &Guide::new(shared.scorer, &self.network, plan.saved, root.tally.census);
        for left in (0..=bubbles).rev() {
            let first = self.positions.len();
            let mut values = Vec::new();
            if left == bubbles {
                values.push(0);
                self.positions.push(start);
                self.trail.push(Step::ROOT);
            } else {
                let candidates = pools[left as usize].take();
                values.extend(candidates.iter().map(|candidate| candidate.value));
                self.trail.extend(candidates.iter().map(|candidate| candidate.step));
                self.positions.resize(self.trail.len(), start);
            }
            let (earlier, layer) = self.positions.split_at_mut(first);
            let (trail, to_beat) = (&self.trail[..], best.score);
            let context = Layer {
                shared,
                to_beat,
                guide,
                pools: &pools,
                forecasts,
                values: &values,
                leaders,
                earlier,
                trail,
            };
            let expand = |(chunk, positions): (usize, &mut [Position<K>])| {
                context.expand(kernel, first + chunk * CHUNK, positions)
            };
            let ending = match plan.is_parallel && layer.len() > CHUNK {
                true => layer
                    .par_chunks_mut(CHUNK)
                    .enumerate()
                    .filter_map(expand)
                    .max_by_key(|end| end.0),
                false => {
                    layer.chunks_mut(CHUNK).enumerate().filter_map(expand).max_by_key(|end| end.0)
                }
            };
            if let Some((score, last)) = ending {
                best = Play { score, choices: [plan.opening, &last.choices(trail)].concat() };
                shared.offer(best.clone());
            }
            if shared.beam_must_stop() {
                break;
            }
        }
        self.peak = self.peak.max(self.positions.len() + LAYERS_FOR_MAPS * width);
        best
    }
}
