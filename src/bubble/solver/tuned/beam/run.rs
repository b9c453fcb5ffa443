//! One run of a beam: layer by layer, from the positions with one number of bubbles to candidates
//! with fewer.

use std::{collections::TryReserveError, mem};

use super::{
    family::{Leaders, family},
    forecast::{Forecast, Forecasts},
    guide::Guide,
    history::History,
    moves::{Move, Seams, each_move},
    network::Network,
    plan::Plan,
    pool::{Candidate, Pools},
    rater::Rater,
};
use crate::{
    bubble::solver::tuned::{
        kernel::{Bits, Cells, Kernel},
        position::{Group, Play, Position, Settled},
        shared::Shared,
        trail::Step,
    },
    memory,
};

/// Positions whose children are sorted into the pools together, between looks at the clock.
const CHUNK: usize = 64;
/// With no more bubbles than this, one move can change everything, so none is judged by its forecast.
const ENDGAME: u32 = 16;
/// Gains depend on the stage of the game, so each stretch of this many bubbles has its own forecasts.
const STAGE: u32 = 16;
const LEADERS_PER_WIDTH: usize = 16;
const FORECASTS_PER_WIDTH: usize = 64;
/// More would not stay in the L2 cache.
const MOST_FORECASTS: usize = 1 << 15;

pub struct Run<'a, K: Kernel> {
    shared: &'a Shared<'a>,
    guide: &'a Guide<'a>,
    rater: Rater<'a, K>,
    pools: Pools,
    forecasts: Forecasts,
    leaders: Leaders,
    pub history: History<K>,
    /// A step for each position that has had a place in the beam.
    trail: Vec<Step>,
    /// Those of the latest position, each with its key and what the forecasts have for that.
    moves: Vec<(Move, u64, Forecast)>,
    /// The children of the latest chunk, each with its number of bubbles.
    found: Vec<(u32, Candidate)>,
    /// The score of the run's best game so far.
    to_beat: i32,
    /// The last step of that game, until it has been offered.
    ending: Option<Step>,
}

impl<'a, K: Kernel> Run<'a, K> {
    /// The most that a run from this many bubbles takes for each unit of width.
    pub fn bytes_per_width(bubbles: u32, kept_layers: usize) -> usize {
        let trail = (bubbles as usize + 1) * size_of::<Step>();
        let history = kept_layers.min(bubbles as usize + 1) * size_of::<Position<K>>();
        let leaders = LEADERS_PER_WIDTH * Leaders::BYTES_PER_ENTRY;
        let forecasts = FORECASTS_PER_WIDTH * size_of::<Forecast>();
        trail + history + leaders + forecasts + Pools::bytes_per_width(bubbles)
    }

    /// A run from the start of `history`.
    pub fn new(
        shared: &'a Shared<'a>,
        guide: &'a Guide<'a>,
        network: &'a Network,
        history: History<K>,
        plan: Plan,
    ) -> Result<Self, TryReserveError> {
        let start = history.start();
        let bubbles = start.tally.census.total();
        // A fixed order makes no forecasts.
        let forecasts = if shared.scorer.is_free { FORECASTS_PER_WIDTH * plan.width } else { 1 };
        Ok(Self {
            shared,
            guide,
            rater: Rater::new(start.board.kernel, guide, network),
            pools: Pools::new(bubbles, plan.width)?,
            forecasts: Forecasts::new(forecasts.min(MOST_FORECASTS))?,
            leaders: Leaders::new(LEADERS_PER_WIDTH * plan.width)?,
            history,
            trail: memory::reserved(plan.width * (bubbles as usize + 1))?,
            moves: Vec::new(),
            found: Vec::new(),
            to_beat: Play::NONE.score,
            ending: None,
        })
    }

    /// Returns the best game that it finds, having offered it to `shared`.
    pub fn play(&mut self) -> Result<Play, TryReserveError> {
        let mut best = Play::NONE;
        let mut first = 0;
        self.trail.push(Step::ROOT);
        for bubbles in (0..=self.history.start().tally.census.total()).rev() {
            self.trail.extend(self.pools.take(bubbles));
            let mut layer = self.history.blank_layer(self.trail.len() - first)?;
            for (positions, index) in layer.chunks_mut(CHUNK).zip((first..).step_by(CHUNK)) {
                if self.shared.beam_must_stop() {
                    return Ok(best);
                }
                self.expand_chunk(index, positions);
                self.sort_into_pools()?;
                if let Some(last) = self.ending.take() {
                    let choices = last.choices(&self.trail);
                    best = Play { score: self.to_beat, choices };
                    self.shared.best.offer(best.clone());
                }
            }
            self.history.push(first, layer);
            first = self.trail.len();
        }
        Ok(best)
    }

    /// Builds the positions of the trail from `first` on, and finds their children.
    #[inline(never)]
    fn expand_chunk(&mut self, first: usize, positions: &mut [Position<K>]) {
        self.shared.work.add_positions(positions.len() as u64, 0);
        self.history.start().board.kernel.run(
            #[inline(always)]
            || {
                if first > 0 {
                    self.build(&self.trail[first..], positions);
                }
                for (index, position) in (first..).zip(&*positions) {
                    self.expand(position, index);
                }
            },
        )
    }

    #[inline(always)]
    fn build(&self, steps: &[Step], positions: &mut [Position<K>]) {
        let scorer = self.shared.scorer;
        // In a loop of their own, these reads wait for memory together.
        for (position, step) in positions.iter_mut().zip(steps) {
            *position = self.history.position(scorer, &self.trail, step.previous as usize);
        }
        for (position, step) in positions.iter_mut().zip(steps) {
            position.play_on(scorer, position.group_at(step.choice), i32::MIN);
        }
    }

    /// Offers the children of `position`, whose step is at `index` of the trail.
    #[inline(always)]
    fn expand(&mut self, position: &Position<K>, index: usize) {
        let board = &position.board;
        let bubbles = position.tally.census.total();
        let last_step = self.trail[index];
        if board.in_groups().is_empty() {
            return self.end(position, last_step);
        }
        if !self.shared.scorer.is_free {
            return self.expand_in_turn(position, index);
        }
        let seams = Seams::new(board);
        let rating = self.rater.rate(position, true);
        let parent = Candidate::new(rating.value, seams.hash::<K>(), family(board), last_step);
        let has_forecasts = bubbles > ENDGAME;
        let context = bubbles / STAGE * 2 + u32::from(self.guide.is_saving(position));
        let mut moves = mem::take(&mut self.moves);
        each_move(
            board,
            self.guide.worth_trying(position, rating.largest),
            #[inline(always)]
            |one| {
                let key = seams.key(one, context);
                moves.push((one, key, self.forecasts.peek(key)));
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
                && let Some((left, child)) = self.make(*position, group, step, false)
            {
                if has_forecasts && one.covers(group.cells) {
                    self.forecasts.put(key, Forecast::new(key, bubbles - left, &parent, &child));
                }
                self.offer(left, child);
            }
        }
        self.moves = moves;
    }

    /// In a fixed order there are too few children to pay for rating their parent, or for forecasts.
    #[inline(always)]
    fn expand_in_turn(&mut self, position: &Position<K>, index: usize) {
        let mut groups = position.groups();
        while let Some(group) = groups.next(self.shared.scorer, &position.board) {
            let step = Step { choice: group.cells.first(), previous: index as u32 };
            if let Some((left, child)) = self.make(*position, group, step, true) {
                self.offer(left, child);
            }
        }
    }

    /// Breaks `group`, and rates the child if it is worth going on with. Gives its bubbles too.
    #[inline(always)]
    fn make(
        &mut self,
        mut position: Position<K>,
        group: Group<K>,
        step: Step,
        is_baseline: bool,
    ) -> Option<(u32, Candidate)> {
        match position.play_on(self.shared.scorer, group, self.to_beat) {
            Settled::Hopeless => None,
            Settled::Over => {
                self.end(&position, step);
                None
            }
            Settled::Choice => {
                let seams = Seams::new(&position.board);
                let value = self.rater.rate(&position, is_baseline).value;
                let child = Candidate::new(value, seams.hash::<K>(), family(&position.board), step);
                Some((position.tally.census.total(), child))
            }
        }
    }

    #[inline(always)]
    fn offer(&mut self, bubbles: u32, candidate: Candidate) {
        if self.pools.admits(bubbles, candidate.value, false) {
            self.found.push((bubbles, candidate));
        }
    }

    #[inline(always)]
    fn end(&mut self, position: &Position<K>, step: Step) {
        let score = position.tally.final_score(self.shared.scorer);
        if score > self.to_beat {
            self.to_beat = score;
            self.ending = Some(step);
        }
    }

    fn sort_into_pools(&mut self) -> Result<(), TryReserveError> {
        let Self { found, leaders, pools, .. } = self;
        // In a loop of their own and with no branch, these reads too wait for memory together.
        for (bubbles, candidate) in found.iter_mut() {
            candidate.is_runner_up = !leaders.lead(candidate.family, *bubbles, candidate.value);
        }
        found.retain(|&(bubbles, child)| pools.admits(bubbles, child.value, child.is_runner_up));
        found.drain(..).try_for_each(|(bubbles, candidate)| pools.add(bubbles, candidate))
    }
}
