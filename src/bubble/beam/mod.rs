//! A beam search: good plays quickly, with no proof.
//!
//! Positions compete only with those that have as many bubbles left, so that breaking a large
//! group early does not look like progress.

mod features;
mod guide;
mod network;
mod pool;
mod rounds;
#[cfg(test)]
mod train;

use rayon::prelude::*;

use self::{
    guide::Guide,
    network::Network,
    pool::{Candidate, POINT, Pool},
};
pub use self::{guide::colours_to_save, rounds::improve};
use super::{
    position::{Play, Rank},
    position::{Position, Settled},
    shared::Shared,
    trail::Step,
};
use crate::bubble::kernel::{Cell, Kernel};

/// Positions in one unit of parallel work.
const CHUNK: usize = 64;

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

    pub fn new(is_free: bool) -> Self {
        let network = Network::trained(is_free);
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
        (self.capacity / (bubbles as usize + 1)).max(1)
    }

    /// Returns the best game that it finds, having offered it to `shared`.
    pub fn run(&mut self, shared: &Shared<'_>, root: Position<K>, plan: Plan<'_>) -> Play {
        let kernel = root.board.kernel;
        let start = root.after(shared.scorer, plan.opening);
        let bubbles = start.tally.census.total();
        let width = self.reserve(plan.width, bubbles);
        let pools: Vec<Pool> = (0..=bubbles).map(|_| Pool::new(width)).collect();
        let mut best = Play::NONE;
        let guide = &Guide::new(shared.scorer, &self.network, plan.saved, root.tally.census);
        for left in (0..=bubbles).rev() {
            let first = self.positions.len();
            if left == bubbles {
                self.positions.push(start);
                self.trail.push(Step::ROOT);
            } else {
                self.trail.extend(pools[left as usize].take());
                self.positions.resize(self.trail.len(), start);
            }
            let (earlier, layer) = self.positions.split_at_mut(first);
            let (trail, to_beat) = (&self.trail[..], best.score);
            let context = Layer { shared, to_beat, guide, pools: &pools, earlier, trail };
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
        self.peak = self.peak.max(self.positions.len());
        best
    }
}

/// What is needed to expand the positions with one number of bubbles.
struct Layer<'a, K: Kernel> {
    shared: &'a Shared<'a>,
    /// The score of the run's best game so far.
    to_beat: i32,
    guide: &'a Guide<'a>,
    pools: &'a [Pool],
    earlier: &'a [Position<K>],
    trail: &'a [Step],
}

impl<K: Kernel> Layer<'_, K> {
    /// Builds the positions from `first` on, and puts their children in the pools. Returns the
    /// score and last step of the best game that ends, if it is the run's best.
    #[inline(never)]
    fn expand(
        &self,
        kernel: K,
        first: usize,
        positions: &mut [Position<K>],
    ) -> Option<(i32, Step)> {
        kernel.run(
            #[inline(always)]
            || self.expand_each(first, positions),
        )
    }

    #[inline(always)]
    fn expand_each(&self, first: usize, positions: &mut [Position<K>]) -> Option<(i32, Step)> {
        let scorer = self.shared.scorer;
        let (mut found, mut best) = (Vec::with_capacity(4 * positions.len()), None);
        let mut to_beat = self.to_beat;
        if self.shared.beam_must_stop() {
            return None;
        }
        self.shared.count(positions.len() as u64, 0);
        for (index, parent) in (first..).zip(positions) {
            let Step { choice, previous } = self.trail[index];
            if let Some(&grandparent) = self.earlier.get(previous as usize) {
                *parent = grandparent;
                parent.play_on(scorer, parent.group_at(choice), i32::MIN);
            }
            let mut groups = parent.groups();
            while let Some(group) = groups.next(scorer, &parent.board) {
                if self.guide.forbids(parent, &group) {
                    continue;
                }
                let (mut child, step) =
                    (*parent, Step { choice: group.first, previous: index as u32 });
                match child.play_on(scorer, group, to_beat) {
                    Settled::Hopeless => {}
                    Settled::Over if child.tally.final_score(scorer) <= to_beat => {}
                    Settled::Over => {
                        to_beat = child.tally.final_score(scorer);
                        best = Some((to_beat, step));
                    }
                    Settled::Choice => {
                        let value = (self.guide.value(&child) * POINT as f32) as i32;
                        let left = child.tally.census.total() as usize;
                        if self.pools[left].admits(value) {
                            let hash = child.board.fingerprint().0 as u32;
                            let family = guide::family(&child);
                            found.push((left, Candidate { value, hash, family, step }));
                        }
                    }
                }
            }
        }
        found.sort_by_key(|&(left, _)| left);
        for run in found.chunk_by(|one, next| one.0 == next.0) {
            self.pools[run[0].0].add(run.iter().map(|&(_, candidate)| candidate));
        }
        best
    }
}
