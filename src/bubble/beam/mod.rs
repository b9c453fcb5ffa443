//! A beam search: good plays quickly, with no proof.
//!
//! Positions compete only with those that have as many bubbles left, so that breaking a large
//! group early does not look like progress.

mod family;
mod features;
mod field;
mod forecast;
mod guide;
mod history;
mod layer;
mod lineage;
mod moves;
mod network;
mod pool;
mod pull;
mod rater;
mod rounds;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "train"))]
pub mod train;

use rayon::prelude::*;

use self::{
    family::Leaders,
    forecast::{Forecast, Forecasts},
    guide::Guide,
    history::History,
    layer::Layer,
    network::{Network, POINT, Style},
    pool::Pool,
    pull::Pull,
};
pub use self::{guide::colours_to_save, rounds::improve};
use super::{
    kernel::{Cell, Kernel},
    position::{Play, Position, Rank, Scorer},
    shared::Shared,
    trail::Step,
};

/// An odd multiplier for hashes.
const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
/// Positions in one unit of parallel work.
const CHUNK: usize = 64;
const LEADERS_PER_WIDTH: usize = 16;
const FORECASTS_PER_WIDTH: usize = 64;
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
    /// The 64ths of what a second colour would score as one group that count as won already. The
    /// networks learn in narrow beams, where trying for that seldom pays.
    pub ambition: i32,
    pub pull: Option<&'a Pull>,
    /// Positions kept for each number of bubbles, if memory allows.
    pub width: usize,
    pub is_parallel: bool,
}

impl Plan<'_> {
    /// A whole game, played as in training.
    pub fn plain(saved: Rank, width: usize, is_parallel: bool) -> Self {
        Self { opening: &[], saved, ambition: 0, pull: None, width, is_parallel }
    }

    /// What a candidate loses for not being the best of its family. A pull leads to a play that is
    /// known not to fail, and its variations are mostly of one family.
    fn runner_up_penalty(&self) -> i32 {
        POINT * if self.pull.is_some() { 80 } else { 500 }
    }
}

/// A network, and the memory that its runs may use.
pub struct Beam<'a> {
    network: &'a Network,
    kept_layers: usize,
    bytes: usize,
    peak_bytes: usize,
}

impl Beam<'_> {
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
        let maps =
            LEADERS_PER_WIDTH * size_of::<u64>() + FORECASTS_PER_WIDTH * size_of::<Forecast>();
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
        let pools: Vec<Pool> =
            (0..=bubbles).map(|_| Pool::new(width, plan.runner_up_penalty())).collect();
        let (mut best, forecasts) =
            (Play::NONE, &Forecasts::new((FORECASTS_PER_WIDTH * width).min(MOST_FORECASTS)));
        let leaders = &Leaders::new(LEADERS_PER_WIDTH * width);
        let guide = &Guide::new(shared.scorer, plan.saved, root.tally.census)
            .steered(plan.ambition, plan.pull);
        let mut steps = vec![Step::ROOT];
        for left in (0..=bubbles as usize).rev() {
            let first = trail.len();
            trail.append(&mut steps);
            let (mut layer, trail, to_beat) =
                (history.blank_layer(trail.len() - first), &trail[..], best.score);
            let context = Layer {
                shared,
                to_beat,
                guide,
                pools: &pools,
                forecasts,
                network: self.network,
                leaders,
                history: &history,
                trail,
            };
            let expand = |(chunk, positions): (usize, &mut [Position<K>])| {
                context.expand(kernel, first + chunk * CHUNK, positions)
            };
            // No move breaks just one bubble, so the next pool is complete already.
            let take_next = || pools[..left].last().map_or(Vec::new(), Pool::take);
            let ending;
            (ending, steps) = if plan.is_parallel && layer.len() > CHUNK {
                let chunks = layer.par_chunks_mut(CHUNK).enumerate().with_max_len(1);
                rayon::join(|| chunks.filter_map(expand).max_by_key(|end| end.0), take_next)
            } else {
                let chunks = layer.chunks_mut(CHUNK).enumerate();
                (chunks.filter_map(expand).max_by_key(|end| end.0), take_next())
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
