//! How likely each profile is to survive random pieces.

use std::fmt;

use rayon::prelude::*;

use super::ring::{Graph, Ring, Turn};
use crate::rtetris::{piece::Piece, pit::Profile};

/// How many pieces ahead the ratings look. More barely shortens the solver's walks.
pub const HORIZON: usize = 10;
/// A chance of 1, in fixed point. Seven of them add up without overflow.
pub const CERTAIN: u32 = u32::MAX / 7;

/// Each profile's chance of surviving uniformly random pieces, for a perfect player who sees them one
/// at a time.
pub struct Survival<'t> {
    ring: &'t Ring,
    chances: Vec<Vec<u32>>,
}

impl<'t> Survival<'t> {
    /// How many pieces there are to survive, unless another number is asked for.
    pub const PIECES: usize = HORIZON;

    pub(super) fn new(graph: Graph<'t>, pieces: usize) -> Self {
        Self { ring: graph.ring, chances: survivability(graph, pieces) }
    }

    /// From 0 to 1, and right to within a hundred-millionth for each piece. There is none for a profile of another pit.
    pub fn chance(&self, profile: Profile) -> Option<f64> {
        let chance = || self.chances[profile.class()][self.ring.slot(&profile)];
        (profile.pit() == self.ring.pit).then(|| f64::from(chance()) / f64::from(CERTAIN))
    }
}

impl fmt::Debug for Survival<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Survival").field("pit", &self.ring.pit).finish_non_exhaustive()
    }
}

/// The chances, by class and slot.
pub fn survivability(graph: Graph<'_>, pieces: usize) -> Vec<Vec<u32>> {
    let ring = graph.ring;
    let pit = graph.ring.pit;
    let mut chances = vec![vec![CERTAIN; ring.slots]; pit.width()];
    for _ in 0..pieces {
        let one_more = |class| {
            let mut sums = vec![0; ring.slots];
            let mut best = vec![0; ring.slots];
            for turn in Piece::ALL.map(|piece| Turn { class, piece }) {
                let next = &chances[turn.next_class(pit)];
                let shifts = ring.shifts(turn);
                graph.departures(turn).for_each(|placement, slot| {
                    best[slot] = next[ring.after(slot, shifts[placement])].max(best[slot]);
                });
                sums.iter_mut()
                    .zip(&mut best)
                    .for_each(|(sum, best)| *sum += std::mem::take(best) / 7);
            }
            sums
        };
        chances = (0..pit.width()).into_par_iter().map(one_more).collect();
    }
    chances
}
