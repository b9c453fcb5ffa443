//! Makes runs as wide as the memory allows.

use std::{collections::TryReserveError, sync::LazyLock};

use super::{
    guide::Guide,
    history::History,
    network::{Network, Style},
    plan::Plan,
    run::Run,
};
use crate::bubble::game::{Order, Scoring};
use crate::bubble::solver::tuned::{
    kernel::Kernel,
    position::{Play, Position, Scorer},
    shared::Shared,
};

/// A wider layer could not be sorted between two looks at the clock.
const MOST_WIDTH: usize = 1 << 16;
/// What a run takes at any width.
pub const FIXED_BYTES: usize = 128 << 10;
/// The layers whose positions are kept. Few moves reach further.
const KEPT_LAYERS: usize = 24;

/// Guides a run that is only for clearing the board.
static CLEARING: LazyLock<Scorer> = LazyLock::new(|| Scorer::new(Order::FREE, Scoring::CLEAR));

/// A network, and the memory that its runs may use.
pub struct Beam<'a> {
    pub(super) network: &'a Network,
    pub(super) kept_layers: usize,
    pub(super) bytes: usize,
    pub(super) peak_bytes: usize,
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
    pub(super) fn max_width<K: Kernel>(&self, bubbles: u32) -> usize {
        let bytes_per_width = Run::<K>::bytes_per_width(bubbles, self.kept_layers);
        (self.bytes.saturating_sub(FIXED_BYTES) / bytes_per_width).clamp(1, MOST_WIDTH)
    }

    /// Returns the best game that it finds, having offered it to `shared`. If the system refuses
    /// the memory, it finds none, and later runs are narrower.
    pub fn run<K: Kernel>(&mut self, shared: &Shared<'_>, root: Position<K>, plan: Plan) -> Play {
        match self.run_with_history(shared, root, plan) {
            Ok((play, _)) => play,
            Err(_) => {
                self.bytes = self.peak_bytes.min(self.bytes) / 2;
                Play::NONE
            }
        }
    }

    pub(super) fn run_with_history<K: Kernel>(
        &mut self,
        shared: &Shared<'_>,
        root: Position<K>,
        plan: Plan,
    ) -> Result<(Play, History<K>), TryReserveError> {
        let bubbles = root.tally.census.total();
        let width = plan.width.clamp(1, self.max_width::<K>(bubbles));
        let bytes = width * Run::<K>::bytes_per_width(bubbles, self.kept_layers);
        self.peak_bytes = self.peak_bytes.max(bytes);
        let (scorer, network) = match plan.is_for_clearing {
            true => (&*CLEARING, Network::trained(Style::Clearing)),
            false => (shared.scorer, self.network),
        };
        let guide = Guide::of_plan(scorer, plan, root.tally.census);
        let history = History::new(root, self.kept_layers);
        let mut run = Run::new(shared, &guide, network, history, Plan { width, ..plan })?;
        Ok((run.play()?, run.history))
    }
}
