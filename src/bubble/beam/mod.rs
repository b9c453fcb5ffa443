//! A beam search: good plays quickly, with no proof.
//!
//! Positions compete only with those that have as many bubbles left, so that breaking a large
//! group early does not look like progress.

mod family;
mod features;
mod forecast;
mod guide;
mod history;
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
    history::History,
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
/// The layers whose positions are kept. Few moves reach further.
const KEPT_LAYERS: usize = 24;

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

/// A network, and the memory that its runs may use.
pub struct Beam {
    network: Network,
    kept_layers: usize,
    bytes: usize,
    peak_bytes: usize,
}

impl Beam {
    pub fn new(scorer: &Scorer, bytes: usize) -> Self {
        Self {
            network: Network::trained(Style::of(scorer)),
            kept_layers: KEPT_LAYERS,
            bytes,
            peak_bytes: 0,
        }
    }

    /// The most memory that a run can have needed.
    pub fn peak_bytes(&self) -> usize {
        self.peak_bytes
    }

    /// The widest that a run can be when it starts with this many bubbles. A width of one is always allowed.
    pub fn max_width<K: Kernel>(&self, bubbles: u32) -> usize {
        (self.bytes / Self::bytes_per_width::<K>(bubbles))
            .clamp(1, u32::MAX as usize / (bubbles as usize + 1))
    }

    fn bytes_per_width<K: Kernel>(bubbles: u32) -> usize {
        let maps = 2 * MAP_ENTRIES_PER_WIDTH * size_of::<u64>();
        (bubbles as usize + 1) * (size_of::<Step>() + Pool::BYTES_PER_PLACE)
            + KEPT_LAYERS * size_of::<Position<K>>()
            + maps
    }

    /// Returns the best game that it finds, having offered it to `shared`.
    pub fn run<K: Kernel>(
        &mut self,
        shared: &Shared<'_>,
        root: Position<K>,
        plan: Plan<'_>,
    ) -> Play {
        self.run_with_history(shared, root, plan).0
    }

    fn run_with_history<K: Kernel>(
        &mut self,
        shared: &Shared<'_>,
        root: Position<K>,
        plan: Plan<'_>,
    ) -> (Play, History<K>) {
        let (kernel, start) = (root.board.kernel, root.after(shared.scorer, plan.opening));
        let bubbles = start.tally.census.total();
        let width = plan.width.clamp(1, self.max_width::<K>(bubbles));
        self.peak_bytes = self.peak_bytes.max(width * Self::bytes_per_width::<K>(bubbles));
        let (mut history, mut trail) = (
            History::new(start, self.kept_layers),
            Vec::with_capacity(width * (bubbles as usize + 1)),
        );
        let pools: Vec<Pool> = (0..=bubbles).map(|_| Pool::new(width)).collect();
        let (mut best, forecasts) =
            (Play::NONE, &Forecasts::new((MAP_ENTRIES_PER_WIDTH * width).min(MOST_FORECASTS)));
        let leaders = &Leaders::new(MAP_ENTRIES_PER_WIDTH * width);
        let guide = &Guide::new(shared.scorer, &self.network, plan.saved, root.tally.census);
        for left in (0..=bubbles).rev() {
            let (first, mut values) = (trail.len(), Vec::new());
            if left == bubbles {
                values.push(0);
                trail.push(Step::ROOT);
            } else {
                let candidates = pools[left as usize].take();
                values.extend(candidates.iter().map(|candidate| candidate.value));
                trail.extend(candidates.iter().map(|candidate| candidate.step));
            }
            let (mut layer, trail, to_beat) =
                (history.blank_layer(values.len()), &trail[..], best.score);
            let context = Layer {
                shared,
                to_beat,
                guide,
                pools: &pools,
                forecasts,
                values: &values,
                leaders,
                history: &history,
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
            history.push(first, layer);
            if shared.beam_must_stop() {
                break;
            }
        }
        (best, history)
    }
}
