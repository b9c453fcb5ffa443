//! The best candidates for one layer of a beam search.

use std::sync::{
    Mutex,
    atomic::{AtomicI32, Ordering::Relaxed},
};

use super::MIX;
use crate::{bubble::trail::Step, sync::lock};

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

pub struct Pool {
    width: usize,
    runner_up_penalty: i32,
    candidates: Mutex<Vec<Candidate>>,
    /// A candidate must beat this to have a chance.
    cutoff: AtomicI32,
}

impl Pool {
    /// The most that a pool takes for each unit of width.
    pub const BYTES_PER_PLACE: usize = 2 * size_of::<Candidate>();

    pub fn new(width: usize, runner_up_penalty: i32) -> Self {
        Self { width, runner_up_penalty, candidates: Mutex::default(), cutoff: i32::MIN.into() }
    }

    #[inline(always)]
    pub fn admits(&self, value: i32, is_runner_up: bool) -> bool {
        value - i32::from(is_runner_up) * self.runner_up_penalty > self.cutoff.load(Relaxed)
    }

    pub fn add(&self, new: impl Iterator<Item = Candidate>) {
        let mut candidates = lock(&self.candidates);
        for candidate in new {
            while candidates.len() >= 2 * self.width {
                // Other threads go on adding while this one trims.
                let mut full = std::mem::take(&mut *candidates);
                drop(candidates);
                self.trim(&mut full);
                candidates = lock(&self.candidates);
                full.append(&mut candidates);
                *candidates = full;
            }
            if candidates.len() == candidates.capacity() {
                let len = candidates.len();
                candidates.reserve_exact(len.max(16).min(2 * self.width - len));
            }
            candidates.push(candidate);
        }
    }

    /// Empties the pool, and returns the steps of its best distinct candidates. The best come first, so that
    /// their children set high cutoffs early.
    pub fn take(&self) -> Vec<Step> {
        let mut candidates = std::mem::take(&mut *lock(&self.candidates));
        self.trim(&mut candidates);
        candidates.sort_unstable_by_key(|candidate| {
            (candidate.is_runner_up, -candidate.value, candidate.hash)
        });
        candidates.iter().map(|candidate| candidate.step).collect()
    }

    fn trim(&self, candidates: &mut Vec<Candidate>) {
        let mut is_repeat = beaten(candidates, |candidate| candidate.hash).into_iter();
        candidates.retain(|_| is_repeat.next() == Some(false));
        if candidates.len() <= self.width {
            return;
        }
        let runners_up = beaten(candidates, |candidate| candidate.family);
        candidates
            .iter_mut()
            .zip(runners_up)
            .for_each(|(candidate, is_runner_up)| candidate.is_runner_up = is_runner_up);
        let worth = |candidate: &Candidate| {
            candidate.value - i32::from(candidate.is_runner_up) * self.runner_up_penalty
        };
        let (_, first_out, _) = candidates.select_nth_unstable_by_key(self.width, |candidate| {
            (-worth(candidate), candidate.hash)
        });
        self.cutoff.store(worth(first_out), Relaxed);
        candidates.truncate(self.width);
    }
}

/// For each candidate, whether it is other than the best of those with its `key`, which is a hash.
fn beaten(candidates: &[Candidate], key: impl Fn(&Candidate) -> u32) -> Vec<bool> {
    const VACANT: u32 = u32::MAX;
    let mut leaders = vec![VACANT; (2 * candidates.len()).next_power_of_two()];
    let (mask, mut is_beaten) = (leaders.len() - 1, vec![false; candidates.len()]);
    for (candidate, index) in candidates.iter().zip(0..) {
        let mut slot = (u64::from(key(candidate)).wrapping_mul(MIX) >> 32) as usize & mask;
        let leader = |slot: usize| candidates.get(leaders[slot] as usize);
        while leader(slot).is_some_and(|leader| key(leader) != key(candidate)) {
            slot = (slot + 1) & mask;
        }
        match leader(slot).map(|leader| leader.value >= candidate.value) {
            None => leaders[slot] = index,
            Some(true) => is_beaten[index as usize] = true,
            Some(false) => is_beaten[std::mem::replace(&mut leaders[slot], index) as usize] = true,
        }
    }
    is_beaten
}
