//! The best candidates for each layer of a beam search.

use std::{collections::TryReserveError, mem};

use super::{MIX, network::POINT};
use crate::{bubble::solver::tuned::trail::Step, memory};

/// A pool is trimmed to the width when it has this many times as much.
const SLACK: usize = 2;
/// What a candidate loses if its family has a better one, so that a layer stays varied.
const RUNNER_UP_PENALTY: i32 = 500 * POINT;

/// A position that is not built yet: a move from one that is.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub value: i32,
    /// Tells positions apart well enough for a search that proves nothing.
    pub hash: u32,
    pub family: u32,
    /// Whether its family has a better one, as far as is known.
    pub is_runner_up: bool,
    pub step: Step,
}

impl Candidate {
    #[inline(always)]
    pub fn new(value: i32, hash: u32, family: u32, step: Step) -> Self {
        Self { value, hash, family, is_runner_up: false, step }
    }
}

/// The candidates for each number of bubbles.
pub struct Pools {
    by_bubbles: Vec<Pool>,
    width: usize,
    heats: Heats,
}

struct Pool {
    candidates: Vec<Candidate>,
    /// A candidate must beat this to have a chance.
    cutoff: i32,
}

impl Pools {
    /// The most that pools for up to this many bubbles take for each unit of width.
    pub fn bytes_per_width(bubbles: u32) -> usize {
        SLACK * ((bubbles as usize + 1) * size_of::<Candidate>() + Heats::BYTES_PER_CANDIDATE)
    }

    pub fn new(bubbles: u32, width: usize) -> Result<Self, TryReserveError> {
        let empty = |_| Pool { candidates: Vec::new(), cutoff: i32::MIN };
        let by_bubbles = (0..=bubbles).map(empty).collect();
        Ok(Self { by_bubbles, width, heats: Heats::new(SLACK * width)? })
    }

    #[inline(always)]
    pub fn admits(&self, bubbles: u32, value: i32, is_runner_up: bool) -> bool {
        let worth = value - i32::from(is_runner_up) * RUNNER_UP_PENALTY;
        worth > self.by_bubbles[bubbles as usize].cutoff
    }

    pub fn add(&mut self, bubbles: u32, candidate: Candidate) -> Result<(), TryReserveError> {
        let most = SLACK * self.width;
        if self.by_bubbles[bubbles as usize].candidates.len() == most {
            self.trim(bubbles);
        }
        let candidates = &mut self.by_bubbles[bubbles as usize].candidates;
        let len = candidates.len();
        if len == candidates.capacity() {
            candidates.try_reserve_exact(len.max(16).min(most - len))?;
        }
        candidates.push(candidate);
        Ok(())
    }

    /// Empties a pool, and returns the steps of its best distinct candidates. The best come first,
    /// so that their children set high cutoffs early.
    pub fn take(&mut self, bubbles: u32) -> impl Iterator<Item = Step> + use<> {
        self.trim(bubbles);
        let mut candidates = mem::take(&mut self.by_bubbles[bubbles as usize].candidates);
        candidates.sort_unstable_by_key(|candidate| {
            (candidate.is_runner_up, -candidate.value, candidate.hash)
        });
        candidates.into_iter().map(|candidate| candidate.step)
    }

    fn trim(&mut self, bubbles: u32) {
        let Pool { candidates, cutoff } = &mut self.by_bubbles[bubbles as usize];
        let mut is_repeat = self.heats.losers(candidates, |candidate| candidate.hash).iter();
        candidates.retain(|_| is_repeat.next() == Some(&false));
        if candidates.len() <= self.width {
            return;
        }
        let runners_up = self.heats.losers(candidates, |candidate| candidate.family);
        for (candidate, &is_runner_up) in candidates.iter_mut().zip(runners_up) {
            candidate.is_runner_up = is_runner_up;
        }
        let worth = |candidate: &Candidate| {
            candidate.value - i32::from(candidate.is_runner_up) * RUNNER_UP_PENALTY
        };
        let (_, first_out, _) = candidates.select_nth_unstable_by_key(self.width, |candidate| {
            (-worth(candidate), candidate.hash)
        });
        *cutoff = worth(first_out);
        candidates.truncate(self.width);
    }
}

/// Room to find the best of each set of candidates that share a key.
struct Heats {
    /// An open-addressed table of the index of each key's best.
    winners: Vec<u32>,
    has_lost: Vec<bool>,
}

impl Heats {
    const BYTES_PER_CANDIDATE: usize = 4 * size_of::<u32>() + size_of::<bool>();

    fn new(candidates: usize) -> Result<Self, TryReserveError> {
        let winners = memory::reserved(Self::slots_for(candidates))?;
        Ok(Self { winners, has_lost: memory::reserved(candidates)? })
    }

    fn slots_for(candidates: usize) -> usize {
        (2 * candidates).next_power_of_two()
    }

    /// For each candidate, whether it is other than the best of those with its `key`, which is a hash.
    fn losers(&mut self, candidates: &[Candidate], key: impl Fn(&Candidate) -> u32) -> &[bool] {
        const VACANT: u32 = u32::MAX;
        let Self { winners, has_lost } = self;
        winners.clear();
        winners.resize(Self::slots_for(candidates.len()), VACANT);
        has_lost.clear();
        has_lost.resize(candidates.len(), false);
        let mask = winners.len() - 1;
        for (candidate, index) in candidates.iter().zip(0..) {
            let mut slot = (u64::from(key(candidate)).wrapping_mul(MIX) >> 32) as usize & mask;
            let winner = |slot: usize| candidates.get(winners[slot] as usize);
            while winner(slot).is_some_and(|winner| key(winner) != key(candidate)) {
                slot = (slot + 1) & mask;
            }
            match winner(slot).map(|winner| winner.value >= candidate.value) {
                None => winners[slot] = index,
                Some(true) => has_lost[index as usize] = true,
                Some(false) => has_lost[mem::replace(&mut winners[slot], index) as usize] = true,
            }
        }
        has_lost
    }
}
