//! One step of a beam: from the positions with one number of bubbles to candidates with fewer.

use super::{
    family::{Leaders, family},
    forecast::{Forecast, Forecasts},
    guide::Guide,
    history::History,
    moves::{Move, Seams, each_move},
    network::Network,
    pool::{Candidate, Pool},
    rater::Rater,
};
use crate::bubble::{
    kernel::{Bits, Cells, Kernel},
    position::{Group, Position, Settled},
    shared::Shared,
    trail::Step,
};

/// With no more bubbles than this, one move can change everything, so none is judged by its forecast.
const ENDGAME: u32 = 16;
/// Gains depend on the stage of the game, so each stretch of this many bubbles has its own forecasts.
const STAGE: u32 = 16;

/// What is needed to expand the positions with one number of bubbles.
pub struct Layer<'a, K: Kernel> {
    pub shared: &'a Shared<'a>,
    /// The score of the run's best game so far.
    pub to_beat: i32,
    pub guide: &'a Guide<'a>,
    pub network: &'a Network,
    pub pools: &'a [Pool],
    pub forecasts: &'a Forecasts,
    pub leaders: &'a Leaders,
    pub history: &'a History<K>,
    /// It ends with this layer's steps.
    pub trail: &'a [Step],
}

/// One thread's work on some of a layer's positions.
struct Expansion<'a, K: Kernel> {
    layer: &'a Layer<'a, K>,
    rater: Rater<'a, K>,
    /// Those of the latest position, each with its key and what the forecasts have for that.
    moves: Vec<(Move, u64, Forecast)>,
    /// Each with its number of bubbles.
    found: Vec<(u32, Candidate)>,
    to_beat: i32,
    ending: Option<(i32, Step)>,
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
        if self.shared.beam_must_stop() {
            return None;
        }
        self.shared.count(positions.len() as u64, 0);
        kernel.run(
            #[inline(always)]
            || {
                let mut expansion = Expansion {
                    layer: self,
                    rater: Rater::new(kernel, self.guide, self.network),
                    moves: Vec::with_capacity(64),
                    found: Vec::with_capacity(8 * positions.len()),
                    to_beat: self.to_beat,
                    ending: None,
                };
                if first > 0 {
                    self.build(&self.trail[first..], positions);
                }
                for (index, position) in (first..).zip(&*positions) {
                    expansion.expand(position, index);
                }
                expansion.finish()
            },
        )
    }

    #[inline(always)]
    fn build(&self, steps: &[Step], positions: &mut [Position<K>]) {
        let scorer = self.shared.scorer;
        // In a loop of their own, these reads wait for memory together.
        for (position, step) in positions.iter_mut().zip(steps) {
            *position = self.history.position(scorer, self.trail, step.previous as usize);
        }
        for (position, step) in positions.iter_mut().zip(steps) {
            position.play_on(scorer, position.group_at(step.choice), i32::MIN);
        }
    }
}

impl<K: Kernel> Expansion<'_, K> {
    /// Offers the children of `position`, whose step is at `index` of the trail.
    #[inline(always)]
    fn expand(&mut self, position: &Position<K>, index: usize) {
        let Layer { guide, forecasts, trail, shared, .. } = *self.layer;
        let (board, bubbles) = (&position.board, position.tally.census.total());
        if board.in_groups().is_empty() {
            return self.end(position, trail[index]);
        }
        let seams = Seams::new(board);
        let rating = self.rater.rate(position, &seams, true);
        let parent = Candidate::new(rating.value, seams.hash::<K>(), family(board), trail[index]);
        let has_forecasts = shared.scorer.is_free && bubbles > ENDGAME;
        let context = bubbles / STAGE * 2 + u32::from(guide.is_saving(position));
        let mut moves = std::mem::take(&mut self.moves);
        each_move(
            board,
            guide.worth_trying(position, rating.largest),
            #[inline(always)]
            |one| {
                let key = seams.key(one, context);
                moves.push((one, key, forecasts.peek(key)));
            },
        );
        for (one, key, forecast) in moves.drain(..) {
            let step = Step { choice: one.cell, previous: index as u32 };
            if has_forecasts && forecast.is_for(key) {
                self.offer(bubbles.saturating_sub(forecast.size()), forecast.child(&parent, step));
                continue;
            }
            let group = position.group_at(one.cell);
            if group.cells.first() == one.cell
                && let Some((left, child)) = self.make(*position, group, step)
            {
                if has_forecasts && one.covers(group.cells) {
                    forecasts.put(key, Forecast::new(key, bubbles - left, &parent, &child));
                }
                self.offer(left, child);
            }
        }
        self.moves = moves;
    }

    /// Breaks `group`, and rates the child if it is worth going on with. Gives its bubbles too.
    #[inline(always)]
    fn make(
        &mut self,
        mut position: Position<K>,
        group: Group<K>,
        step: Step,
    ) -> Option<(u32, Candidate)> {
        match position.play_on(self.layer.shared.scorer, group, self.to_beat) {
            Settled::Hopeless => None,
            Settled::Over => {
                self.end(&position, step);
                None
            }
            Settled::Choice => {
                let seams = Seams::new(&position.board);
                let value = self.rater.rate(&position, &seams, false).value;
                let child = Candidate::new(value, seams.hash::<K>(), family(&position.board), step);
                Some((position.tally.census.total(), child))
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, bubbles: u32, candidate: Candidate) {
        if self.layer.pools[bubbles as usize].admits(candidate.value, false) {
            self.found.push((bubbles, candidate));
        }
    }

    #[inline(always)]
    fn end(&mut self, position: &Position<K>, step: Step) {
        let score = position.tally.final_score(self.layer.shared.scorer);
        if score > self.to_beat {
            (self.to_beat, self.ending) = (score, Some((score, step)));
        }
    }

    #[inline(always)]
    fn finish(&mut self) -> Option<(i32, Step)> {
        let Layer { pools, leaders, .. } = *self.layer;
        // In a loop of their own and with no branch, these reads too wait for memory together.
        for (bubbles, candidate) in &mut self.found {
            candidate.is_runner_up = !leaders.lead(candidate.family, *bubbles, candidate.value);
        }
        self.found.retain(|(bubbles, candidate)| {
            pools[*bubbles as usize].admits(candidate.value, candidate.is_runner_up)
        });
        self.found.sort_by_key(|&(bubbles, _)| bubbles);
        for run in self.found.chunk_by(|one, next| one.0 == next.0) {
            pools[run[0].0 as usize].add(run.iter().map(|&(_, candidate)| candidate));
        }
        self.ending
    }
}
