//! One run of a beam. A move of n bubbles leads n layers on, so that breaking a large group early does
//! not look like progress, but never more than [`REACH`], so that few layers need keeping.

use std::{collections::TryReserveError, iter, mem};

use super::{
    cells::{COLUMNS, Cell},
    pool::{Candidate, Parent, Pool},
    position::{Group, Moves, Position},
    rating::{Local, Rater, Strategy, column_hash, mix},
    worth::{Line, Worth},
};
use crate::memory;

const REACH: usize = 7;
/// Layers and pools are reused in turn.
const RING: usize = REACH + 1;
/// With no more bubbles than this, one move can change everything, so none is judged by its forecast.
const ENDGAME: u32 = 20;
const FORECASTS_PER_WIDTH: usize = 64;
/// More would not stay in the L2 cache.
const MOST_FORECASTS: usize = 1 << 14;
/// Positions expanded between looks at the clock.
const CHUNK: usize = 64;

/// What a move changed last time among the same neighbouring columns.
#[derive(Clone, Copy, Default)]
struct Forecast {
    key: u64,
    change: Local,
}

/// The last move on the way to a position, and the place in the trail of the step before it.
#[derive(Clone, Copy)]
struct Step {
    cell: Cell,
    previous: u32,
}

#[derive(Default)]
struct Layer {
    positions: Vec<Position>,
    /// Where the trail has the step of the first.
    first_step: u32,
}

pub struct Run<'a> {
    worth: &'a Worth,
    rater: Rater<'a>,
    layers: Vec<Layer>,
    pools: Vec<Pool>,
    forecasts: Vec<Forecast>,
    trail: Vec<Step>,
    best: Option<Line>,
    pub positions: u64,
}

impl<'a> Run<'a> {
    /// The most that a run from this many bubbles takes for each unit of width.
    pub fn bytes_per_width(bubbles: u32) -> usize {
        let trail = (bubbles as usize + 1) * size_of::<Step>();
        let forecasts = FORECASTS_PER_WIDTH * size_of::<Forecast>();
        RING * (size_of::<Position>() + Pool::BYTES_PER_WIDTH) + trail + forecasts
    }

    pub fn new(
        worth: &'a Worth,
        root: Position,
        strategy: Strategy,
        width: usize,
    ) -> Result<Self, TryReserveError> {
        let layer = |_| Ok(Layer { positions: memory::reserved(width)?, first_step: 0 });
        let forecasts = 1 << MOST_FORECASTS.min(FORECASTS_PER_WIDTH * width).ilog2();
        let mut run = Self {
            worth,
            rater: Rater::new(worth, strategy),
            layers: (0..RING).map(layer).collect::<Result<_, TryReserveError>>()?,
            pools: (0..RING).map(|_| Pool::new(width)).collect::<Result<_, _>>()?,
            forecasts: memory::filled(Forecast::default(), forecasts)?,
            trail: memory::reserved(width * (root.bubbles as usize + 1))?,
            best: None,
            positions: 0,
        };
        run.layers[0].positions.push(root);
        run.trail.push(Step { cell: Cell::default(), previous: u32::MAX });
        Ok(run)
    }

    /// The best game that it finishes. If it `must_stop` before any, a game is finished in haste.
    pub fn play(&mut self, must_stop: &dyn Fn() -> bool) -> Option<Line> {
        let root = self.layers[0].positions[0].clone();
        for number in 0..=root.bubbles as usize {
            let mut layer = mem::take(&mut self.layers[number % RING]);
            if number > 0 {
                self.fill(number, &mut layer);
            }
            for (index, position) in layer.positions.iter().enumerate() {
                let step = layer.first_step + index as u32;
                if self.positions.is_multiple_of(CHUNK as u64) && must_stop() {
                    let best = self.best.take();
                    return best.or_else(|| Some(self.worth.play_out(&root, self.cells_to(step))));
                }
                self.positions += 1;
                let parent = Parent { layer: number as u16, index: index as u32 };
                self.expand(position, parent, step);
            }
            self.layers[number % RING] = layer;
        }
        self.best.take()
    }

    /// Makes the positions that have won a place in the layer with this `number`.
    fn fill(&mut self, number: usize, layer: &mut Layer) {
        layer.positions.clear();
        layer.first_step = self.trail.len() as u32;
        for Candidate { parent, cell, .. } in self.pools[number % RING].take() {
            let earlier = &self.layers[usize::from(parent.layer) % RING];
            let mut position = earlier.positions[parent.index as usize].clone();
            let group = position.group_from(cell);
            self.worth.play(&mut position, &group);
            layer.positions.push(position);
            self.trail.push(Step { cell, previous: earlier.first_step + parent.index });
        }
    }

    /// Offers the children of `position`, which `step` of the trail leads to.
    fn expand(&mut self, position: &Position, parent: Parent, step: u32) {
        let mut moves = Moves::of(position, &self.worth.rules);
        let Some(first) = moves.next(position) else { return self.end(position, step, None) };
        let own = self.rater.local(position);
        let columns: [u64; COLUMNS.end + 1] = std::array::from_fn(|x| column_hash(position, x));
        for group in iter::successors(Some(first), |_| moves.next(position)) {
            // No rating knows what clearing is worth, so that never has to win a place.
            if group.size == position.bubbles {
                let mut cleared = position.clone();
                self.worth.play(&mut cleared, &group);
                return self.end(&cleared, step, Some(group.first));
            }
            let child = own.plus(self.change(position, own, &group, &columns));
            let mut census = position.census;
            census[group.colour as usize] -= group.size;
            let points = position.points + self.worth.of_group(group.size);
            let number = usize::from(parent.layer) + REACH.min(group.size as usize);
            self.pools[number % RING].offer(Candidate {
                value: child.value + self.rater.global(&census, points),
                hash: child.hash,
                family: child.family,
                parent,
                cell: group.first,
                is_runner_up: false,
            });
        }
    }

    /// What breaking `group` does to the local rating `own`, by a forecast if there is one.
    fn change(&mut self, position: &Position, own: Local, group: &Group, columns: &[u64]) -> Local {
        let around = &columns[usize::from(group.first.x) - 1..=group.last_column + 1];
        let key = around.iter().fold(group.first.height.into(), |key, &column| mix(key, column));
        let slot = key as usize & (self.forecasts.len() - 1);
        if self.forecasts[slot].key != key || position.bubbles <= ENDGAME {
            let mut child = position.clone();
            self.worth.play(&mut child, group);
            self.forecasts[slot] = Forecast { key, change: self.rater.local(&child).minus(own) };
        }
        self.forecasts[slot].change
    }

    /// Takes the game that ends at `position`, by `step` of the trail and then any `last` move.
    fn end(&mut self, position: &Position, step: u32, last: Option<Cell>) {
        let worth = self.worth.of_ending(position);
        if self.best.as_ref().is_none_or(|best| worth > best.score) {
            let mut cells = self.cells_to(step);
            cells.extend(last);
            self.best = Some(Line { score: worth, choices: cells });
        }
    }

    /// The moves from the root to this `step` of the trail.
    fn cells_to(&self, step: u32) -> Vec<Cell> {
        let before = |step: &&Step| self.trail.get(step.previous as usize);
        let steps = iter::successors(self.trail.get(step as usize), before);
        let mut cells: Vec<Cell> = steps.map(|step| step.cell).collect();
        // The first step stands for the root, and is no move.
        cells.pop();
        cells.reverse();
        cells
    }
}
