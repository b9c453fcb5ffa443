//! One step of a beam: from the positions with one number of bubbles to candidates with fewer.

use super::{
    family::{Family, Leaders, family},
    forecast::{Forecast, Forecasts, Keys},
    guide::Guide,
    history::History,
    network::POINT,
    pool::{Candidate, Pool},
};
use crate::bubble::{
    kernel::{Cells, Kernel},
    position::{Position, Settled},
    shared::Shared,
    trail::Step,
};

/// With no more bubbles than this, one move can change everything, so none is judged by its forecast.
const ENDGAME: u32 = 24;

/// What is needed to expand the positions with one number of bubbles.
pub struct Layer<'a, K: Kernel> {
    pub shared: &'a Shared<'a>,
    /// The score of the run's best game so far.
    pub to_beat: i32,
    pub guide: &'a Guide<'a>,
    pub pools: &'a [Pool],
    pub forecasts: &'a Forecasts,
    /// Those of this layer's positions, which are the last in the trail.
    pub values: &'a [i32],
    pub leaders: &'a Leaders,
    pub history: &'a History<K>,
    pub trail: &'a [Step],
}

impl<K: Kernel> Layer<'_, K> {
    /// Builds the positions from `first` on, and puts their children in the pools. Returns the
    /// score and last step of the best game that ends, if it is the run's best.
    #[inline(never)]
    pub fn expand(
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
        let values = &self.values[self.values.len() - (self.trail.len() - first)..];
        for ((index, parent), &own_value) in (first..).zip(positions).zip(values) {
            let Step { choice, previous } = self.trail[index];
            if index > 0 {
                *parent = self.history.position(scorer, self.trail, previous as usize);
                parent.play_on(scorer, parent.group_at(choice), i32::MIN);
            }
            let (mut groups, keys, bubbles) =
                (parent.groups(), Keys::new(parent), parent.tally.census.total());
            let own_family = family(&parent.board);
            let has_forecasts = scorer.is_free && index > 0 && bubbles > ENDGAME;
            while let Some(group) = groups.next(scorer, &parent.board) {
                if self.guide.forbids(parent, &group) {
                    continue;
                }
                let key = keys.of(&group);
                if has_forecasts
                    && let Some(Forecast { gain, family_change }) = self.forecasts.get(key)
                {
                    let value = own_value + i32::from(gain) * POINT;
                    if !self.admits(
                        own_family.wrapping_add(family_change),
                        bubbles - group.cells.count(),
                        value,
                    ) {
                        continue;
                    }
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
                        let value = self.guide.value(&child);
                        let (family, left) = (family(&child.board), child.tally.census.total());
                        if has_forecasts {
                            let gain = ((value - own_value) / POINT)
                                .clamp(i16::MIN.into(), i16::MAX.into())
                                as i16;
                            self.forecasts.put(
                                key,
                                Forecast { gain, family_change: family.wrapping_sub(own_family) },
                            );
                        }
                        if self.admits(family, left, value) {
                            if !self.leaders.is_beaten(family, left, value) {
                                self.leaders.set(family, left, value);
                            }
                            let hash = child.board.fingerprint().0 as u32;
                            found.push((
                                left as usize,
                                Candidate { value, hash, family, is_runner_up: false, step },
                            ));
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

    #[inline(always)]
    fn admits(&self, family: Family, bubbles: u32, value: i32) -> bool {
        let pool = &self.pools[bubbles as usize];
        pool.admits(value, true)
            || pool.admits(value, false) && !self.leaders.is_beaten(family, bubbles, value)
    }
}
