//! Saturation: an exact search over whole sets of positions, held as an edge-valued decision
//! diagram with a level for each column. `docs/saturation.md` has the method and its argument.

mod cache;
mod checkpoint;
mod closure;
mod collect;
mod column;
mod combine;
mod context;
mod counts;
mod diagram;
mod ending;
mod floor;
mod front;
mod hash;
mod leeway;
mod limit;
mod moves;
mod node;
mod orientation;
mod parallel;
#[cfg(test)]
mod proof_tests;
mod questions;
mod saturate;
mod store;
#[cfg(test)]
mod tests;
mod trace;
mod worker;

use std::{ops::Range, sync::atomic::AtomicU64};

use self::{
    checkpoint::{Checkpoint, Roots},
    context::Context,
    counts::Counts,
    diagram::Diagram,
    ending::Finish,
    floor::{Floor, floor_for},
    leeway::Leeways,
    node::{Edge, Node, Set},
    trace::{Press, Trace},
    worker::{Pass, Worker},
};
pub use self::{
    column::{Bubbles, Heights},
    leeway::Leeway,
    limit::Limit,
    orientation::{Orientation, Outlook},
};
use super::{
    kernel::{Bits, Cell, Kernel},
    position::{Play, Position, Scorer},
    shared::Shared,
};
use crate::bubble::solver::{helpers::Helpers, stop::Stop};

/// In this many last levels, a seed is too little work to hand to another thread.
const SERIAL_LEVELS: u32 = 8;
/// Of the room that the work in progress leaves, a collection gives this much to cached closures.
const SHARE_FOR_CLOSURES: f64 = 0.4;

/// One board's proof, made in passes. A pass ends when the diagram is full, and the next goes on
/// from there once room has been made.
pub struct Saturation<'a> {
    shared: &'a Shared<'a>,
    helpers: &'a Helpers,
    /// Those with bubbles, in the order of their levels.
    columns: Vec<Bubbles>,
    orientation: Orientation,
    diagram: Diagram<'a>,
    floor: Floor,
    leeways: Leeways,
    /// With an ending, the best finished game, once the whole board is saturated.
    finish: Option<Finish>,
    unfinished: Unfinished,
    /// How many of the latest passes have not finished a single step.
    fruitless_passes: u32,
    collections: u32,
    crowding: f64,
    /// Whether a collection or a step of the trace was cut short, which leaves nothing of use.
    is_spoilt: bool,
}

#[derive(Default)]
struct Unfinished {
    proof: Option<Box<Checkpoint>>,
    trace: Option<Box<Trace>>,
}

impl Roots for Unfinished {
    fn each_node(&mut self, visit: &mut dyn FnMut(&mut Node)) {
        self.proof.each_node(visit);
        self.trace.each_node(visit);
    }
}

impl<'a> Saturation<'a> {
    /// Whether this method can take a board with this `census`. It can't with so many bubbles of a colour that points would
    /// not fit an edge. An ending needs every position that is reached, which only free order keeps.
    pub fn serves(census: &[u32], scorer: &Scorer, memory: &[AtomicU64]) -> bool {
        let squares: u32 = census.iter().map(|count| count.pow(2)).sum();
        (scorer.is_free || !scorer.formula.has_ending)
            && squares <= Counts::MOST_SQUARES
            && memory.len() >= Diagram::LEAST_WORDS
    }

    pub fn new<K: Kernel>(
        root: &Position<K>,
        orientation: Orientation,
        shared: &'a Shared<'a>,
        helpers: &'a Helpers,
        memory: &'a [AtomicU64],
    ) -> Self {
        let mut columns = columns_of(root);
        if orientation == Orientation::Mirrored {
            columns.reverse();
        }
        Self {
            shared,
            helpers,
            columns,
            orientation,
            diagram: Diagram::new(memory),
            floor: Floor::new(floor_for(shared.known_total(), &shared.scorer.formula)),
            leeways: Leeways::default(),
            finish: None,
            unfinished: Unfinished::default(),
            fruitless_passes: 0,
            collections: 0,
            crowding: 0.0,
            is_spoilt: false,
        }
    }

    /// Keeps each column, from the wall, within its leeway. Call this before the first pass.
    pub fn hold_to(&mut self, mut leeways: Vec<Leeway>) -> Result<(), Limit> {
        if self.orientation == Orientation::Mirrored {
            leeways.reverse();
        }
        self.leeways = Leeways::new(&leeways, &self.diagram.columns)?;
        Ok(())
    }

    pub fn bytes_in_use(&self) -> usize {
        self.diagram.bytes_in_use()
    }

    pub fn can_grow(&self) -> bool {
        self.diagram.can_grow()
    }

    pub fn collections(&self) -> u32 {
        self.collections
    }

    /// The share of the nodes' memory that the work in progress needed at the last collection.
    pub fn crowding(&self) -> f64 {
        self.crowding
    }

    /// The highest total that is known to be reached.
    pub fn best_total(&self) -> i32 {
        let formula = &self.shared.scorer.formula;
        match &self.finish {
            Some(finish) => finish.total,
            None if formula.has_ending => self.shared.known_total(),
            None => self.floor.get() * i32::from(formula.multiplier),
        }
    }

    /// Makes a pass. If it succeeds, no play scores more than the [best total](Self::best_total).
    pub fn advance(&mut self, stop: Stop<'_>) -> Result<(), Limit> {
        let shared = self.shared;
        let formula = &shared.scorer.formula;
        self.floor.raise(floor_for(shared.best.score(), formula));
        self.finish = self.pass(stop, |worker, start, unfinished| {
            let wall = Context::wall(shared.scorer);
            let reached = worker.saturate(start, &wall, &mut unfinished.proof)?.exits;
            match formula.has_ending {
                true => ending::best_finish(worker, reached, shared.known_total()),
                false => Ok(None),
            }
        })?;
        Ok(())
    }

    /// Grows the diagram, or else collects it. [`Limit::Nodes`] means that the work in progress has
    /// outgrown the memory.
    pub fn make_room(&mut self, stop: Stop<'_>) -> Result<(), Limit> {
        if self.diagram.can_grow() {
            return Ok(self.diagram.grow(stop, self.helpers)?);
        }
        let share_for_closures = match self.fruitless_passes {
            0 => SHARE_FOR_CLOSURES,
            // One step may need all the room that there is.
            1 | 2 => 0.0,
            _ => return Err(Limit::Nodes),
        };
        self.collections += 1;
        let result =
            collect::collect(&mut self.diagram, &mut self.unfinished, share_for_closures, stop);
        self.is_spoilt = result.is_err();
        self.crowding = result?;
        Ok(())
    }

    /// A play of `root` that reaches the best total, if one is found before the `stop` and within memory.
    /// This ends the proof and spoils the floor, but a trace that is stopped can go on.
    pub fn trace<K: Kernel>(&mut self, root: Position<K>, stop: Stop<'_>) -> Option<Play> {
        let mut presses = self.presses(stop)?;
        let mut choose = |width: Cell| {
            let Press { column, height } = presses.pop()?;
            let x = match self.orientation {
                Orientation::FromTheWall => column,
                Orientation::Mirrored => width - 1 - column,
            };
            Some(x * 16 + height)
        };
        Some(root.play_out(self.shared.scorer, &mut choose))
    }

    /// The moves of such a play, last first.
    fn presses(&mut self, stop: Stop<'_>) -> Option<Vec<Press>> {
        self.unfinished.proof = None;
        let finish = self.finish.clone();
        if self.shared.scorer.formula.has_ending && finish.is_none() {
            return None;
        }
        while !self.is_spoilt {
            let result = self.pass(stop, |worker, start, unfinished| {
                let new = || {
                    Box::new(match finish.clone() {
                        Some(finish) => Trace::to_finish(worker, start, finish),
                        None => Trace::to_floor(worker, start),
                    })
                };
                unfinished.trace.get_or_insert_with(new).run(worker)
            });
            match result {
                Ok(route) => return route.map(|route| route.presses),
                Err(Limit::Nodes) => self.make_room(stop).ok()?,
                Err(Limit::Time) => break,
                Err(Limit::Columns | Limit::Total) => self.is_spoilt = true,
            }
        }
        None
    }

    fn parallel_levels(&self) -> Range<u32> {
        // Near the wall, the exits of seeds that are saturated early take much memory.
        let first = if self.collections > 0 { 2 } else { 0 };
        first..(self.columns.len() as u32).saturating_sub(SERIAL_LEVELS).max(first + 2)
    }

    fn pass<T>(
        &mut self,
        stop: Stop<'_>,
        work: impl FnOnce(&mut Worker<'_>, Set, &mut Unfinished) -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        assert!(!self.is_spoilt);
        let parallel_levels = self.parallel_levels();
        let pass = Pass::new(
            &self.diagram,
            self.shared,
            &self.floor,
            &self.leeways,
            stop,
            self.helpers,
            parallel_levels,
        );
        let result = pass.with_worker(|worker| {
            let start = only_position(worker, &self.columns)?;
            work(worker, start, &mut self.unfinished)
        });
        self.fruitless_passes = if pass.finish() > 0 { 0 } else { self.fruitless_passes + 1 };
        result
    }
}

/// Those with bubbles, from the wall.
pub fn columns_of<K: Kernel>(position: &Position<K>) -> Vec<Bubbles> {
    let ranks = [0, 1, 2, 3, 4].map(|rank| position.board.of_rank(rank));
    let column = |x| Bubbles::from_ranks(ranks.map(|columns| columns.lanes()[x]));
    (0..position.board.width()).map(column).collect()
}

fn only_position(worker: &mut Worker<'_>, columns: &[Bubbles]) -> Result<Set, Limit> {
    let mut rest = Set { node: Node::END, points: 0 };
    for &bubbles in columns.iter().rev() {
        worker.emit(Edge { column: worker.diagram.columns.id(bubbles)?, rest });
        rest = worker.make(0)?;
    }
    Ok(rest)
}
