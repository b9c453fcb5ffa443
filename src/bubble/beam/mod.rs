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
mod lineage;
mod moves;
mod network;
mod pool;
mod pull;
mod rater;
mod rounds;
mod run;
#[cfg(test)]
mod tests;
#[cfg(any(test, feature = "train"))]
pub mod train;

use std::collections::TryReserveError;

use self::{
    guide::Guide,
    history::History,
    network::{Network, POINT, Style},
    pull::Pull,
    run::Run,
};
pub use self::{guide::colours_to_save, rounds::improve};
use super::{
    kernel::{Cell, Kernel},
    position::{Play, Position, Rank, Scorer},
    shared::Shared,
};

/// An odd multiplier for hashes.
const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
/// A wider layer could not be sorted between two looks at the clock.
const MOST_WIDTH: usize = 1 << 16;
/// What a run takes at any width, with its pull.
const FIXED_BYTES: usize = 128 << 10;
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
}

impl Plan<'_> {
    /// A whole game, played as in training.
    pub fn plain(saved: Rank, width: usize) -> Self {
        Self { opening: &[], saved, ambition: 0, pull: None, width }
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
    fn max_width<K: Kernel>(&self, bubbles: u32) -> usize {
        let bytes_per_width = Run::<K>::bytes_per_width(bubbles, self.kept_layers);
        (self.bytes.saturating_sub(FIXED_BYTES) / bytes_per_width).clamp(1, MOST_WIDTH)
    }

    /// Returns the best game that it finds, having offered it to `shared`. If the system refuses
    /// the memory, it finds none, and later runs are narrower.
    pub fn run<K: Kernel>(
        &mut self,
        shared: &Shared<'_>,
        root: Position<K>,
        plan: Plan<'_>,
    ) -> Play {
        match self.run_with_history(shared, root, plan) {
            Ok((play, _)) => play,
            Err(_) => {
                self.bytes = self.peak_bytes.min(self.bytes) / 2;
                Play::NONE
            }
        }
    }

    fn run_with_history<K: Kernel>(
        &mut self,
        shared: &Shared<'_>,
        root: Position<K>,
        plan: Plan<'_>,
    ) -> Result<(Play, History<K>), TryReserveError> {
        let start = root.after(shared.scorer, plan.opening);
        let bubbles = start.tally.census.total();
        let width = plan.width.clamp(1, self.max_width::<K>(bubbles));
        let bytes = width * Run::<K>::bytes_per_width(bubbles, self.kept_layers);
        self.peak_bytes = self.peak_bytes.max(bytes);
        let guide = Guide::new(shared.scorer, plan.saved, root.tally.census);
        let guide = guide.steered(plan.ambition, plan.pull);
        let history = History::new(start, self.kept_layers);
        let mut run = Run::new(shared, &guide, self.network, history, Plan { width, ..plan })?;
        Ok((run.play()?, run.history))
    }
}
