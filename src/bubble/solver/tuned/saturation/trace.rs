//! Finds the moves behind a total, by going over the saturation again and then backwards.
//!
//! The cache answers most of it, and the floor rises as the goal moves back. A trace keeps its whole
//! state in nodes that a collection can find, so it too can go on after a limit.

use std::{collections::BTreeMap, ops::Bound};

use super::{
    checkpoint::{Checkpoint, Roots},
    column::{ColumnId, NO_GROUP},
    context::Context,
    counts::Counts,
    ending::Finish,
    limit::Limit,
    moves::Beginning,
    node::{Edge, Node, Set},
    worker::Worker,
};

/// A move, as one bubble of its group.
#[derive(Clone, Copy)]
pub struct Press {
    /// How many columns with bubbles come before its own.
    pub column: u16,
    pub height: u16,
}

/// A position of a set, and the moves that take it to a goal.
pub struct Route {
    columns: Vec<ColumnId>,
    points: i32,
    /// Last first.
    pub presses: Vec<Press>,
}

/// A position to reach with at least `points`.
struct Goal {
    /// All of its columns, or else its first, if any.
    columns: Vec<ColumnId>,
    is_whole: bool,
    points: i32,
}

/// A seed of one column, and the move that made it from the exits under a taller one.
#[derive(Clone, Copy)]
struct Seed {
    rest: Set,
    origin: Option<(Edge, Beginning)>,
}

/// The search for a [`Route`] in one set.
pub struct Trace {
    set: Set,
    context: Context,
    /// How many columns of the context have bubbles.
    occupied: u16,
    /// It moves back with each move that is undone.
    goal: Goal,
    /// The moves after the goal, last first.
    presses: Vec<Press>,
    seeds: BTreeMap<ColumnId, Vec<Seed>>,
    /// The column whose seeds are being tried, with the exits of those that have been.
    reached: Option<Edge>,
    tried: usize,
    /// The exits of the last of those, until they are united with the others.
    latest_exits: Set,
    /// Of the seed that is being tried.
    checkpoint: Option<Box<Checkpoint>>,
    /// In that seed, once it is known to lead to the goal.
    inner: Option<Box<Trace>>,
}

impl Trace {
    /// For a play that takes `start` to the floor.
    pub fn to_floor(worker: &Worker<'_>, start: Set) -> Self {
        let floor = worker.pass.floor;
        let goal = Goal { columns: floor.first_columns(), is_whole: false, points: floor.get() };
        Self::new(worker, start, Context::wall(worker.scorer()), 0, goal)
    }

    /// For a play that takes `start` to `finish`.
    pub fn to_finish(worker: &Worker<'_>, start: Set, finish: Finish) -> Self {
        let goal = Goal { columns: finish.columns, is_whole: true, points: finish.points };
        let trace = Self::new(worker, start, Context::wall(worker.scorer()), 0, goal);
        trace.raise_floor(worker);
        trace
    }

    /// Ceilings only fall during a game, so no position before the goal has a lower one.
    fn raise_floor(&self, worker: &Worker<'_>) {
        let columns = self.goal.columns.iter().map(|&column| worker.diagram.columns.get(column));
        let counts = columns.map(|column| column.counts).fold(self.context.counts, Counts::plus);
        worker.pass.floor.raise(self.goal.points + counts.potential(&worker.scorer().formula));
    }

    fn new(worker: &Worker<'_>, set: Set, context: Context, occupied: u16, goal: Goal) -> Self {
        let first_seed = |edge: Edge| (edge.column, vec![Seed { rest: edge.rest, origin: None }]);
        let seeds: BTreeMap<_, _> = worker.diagram.nodes.edges_of(set).map(first_seed).collect();
        let reached = seeds.keys().next().map(|&column| Edge { column, rest: Set::EMPTY });
        Self {
            set,
            context,
            occupied,
            goal,
            presses: Vec::new(),
            seeds,
            reached,
            tried: 0,
            latest_exits: Set::EMPTY,
            checkpoint: None,
            inner: None,
        }
    }

    /// Goes on until it has the route. There is none only if the goal can't be reached.
    pub fn run(&mut self, worker: &mut Worker<'_>) -> Result<Option<Route>, Limit> {
        if let Some(route) = self.without_moves(worker) {
            return Ok(Some(route));
        }
        while let Some(reached) = &mut self.reached {
            reached.rest = worker.unite(reached.rest, self.latest_exits)?;
            self.latest_exits = Set::EMPTY;
            let reached = *reached;
            let Some(&seed) = self.seeds[&reached.column].get(self.tried) else {
                self.leave_column(worker, reached)?;
                continue;
            };
            let Some(inner) = &mut self.inner else {
                self.try_seed(worker, reached.column, seed.rest)?;
                continue;
            };
            let Some(mut route) = inner.run(worker)? else { break };
            self.inner = None;
            self.presses.append(&mut route.presses);
            let Some((parent, beginning)) = seed.origin else {
                route.columns.insert(0, reached.column);
                route.presses = self.presses.split_off(0);
                return Ok(Some(route));
            };
            self.undo(worker, parent, beginning, &route)?;
        }
        Ok(None)
    }

    /// The route, if the set has the goal itself.
    fn without_moves(&mut self, worker: &Worker<'_>) -> Option<Route> {
        let nodes = &worker.diagram.nodes;
        let columns = if self.goal.is_whole {
            self.goal.columns.clone()
        } else {
            nodes.best_position(self.set)
        };
        let points = nodes.points_of(self.set, &columns)?;
        let is_there = points >= self.goal.points && self.inner.is_none();
        is_there.then(|| Route { columns, points, presses: self.presses.split_off(0) })
    }

    /// Starts a trace in `seed` if it leads to the goal, and otherwise goes on to the next.
    fn try_seed(
        &mut self,
        worker: &mut Worker<'_>,
        column: ColumnId,
        seed: Set,
    ) -> Result<(), Limit> {
        let context = self.context.with(&worker.diagram.columns.get(column), worker.scorer());
        let is_goal_column = self.goal.columns.first().is_none_or(|&first| first == column);
        let beyond = self.goal.columns.get(1..).unwrap_or_default();
        let may_end_here = is_goal_column && !self.goal.is_whole && context.turn == NO_GROUP;
        // A saturation that was cut short may be far from done, so the first sight of it is enough.
        worker.target = if may_end_here { self.goal.points } else { i32::MAX };
        let leads_there = match worker.saturate(seed, &context, &mut self.checkpoint) {
            Err(Limit::Total) => true,
            Err(limit) => return Err(limit),
            Ok(closure) if is_goal_column && self.goal.is_whole => {
                worker.diagram.nodes.points_of(closure.exits, beyond) >= Some(self.goal.points)
            }
            Ok(closure) => {
                self.latest_exits = closure.exits;
                false
            }
        };
        worker.pass.resume();
        self.checkpoint = None;
        worker.own.steps += 1;
        if leads_there {
            let occupied = self.occupied + u16::from(!column.is_empty());
            let goal = Goal { columns: beyond.to_vec(), ..self.goal };
            self.inner = Some(Box::new(Self::new(worker, seed, context, occupied, goal)));
        } else {
            self.tried += 1;
        }
        Ok(())
    }

    /// Plays the moves from `reached`, and goes on to the next column that may lead to the goal.
    fn leave_column(&mut self, worker: &mut Worker<'_>, reached: Edge) -> Result<(), Limit> {
        let columns = &worker.diagram.columns;
        let wanted = self.goal.columns.first().map(|&first| columns.get(first).bubbles);
        let is_of_use = |id| wanted.is_none_or(|wanted| columns.get(id).bubbles.may_become(wanted));
        let mut found = Vec::new();
        if !reached.rest.is_empty() {
            let column = columns.get(reached.column);
            let keep = |_: &mut Worker<'_>, beginning, edge| found.push((beginning, edge));
            worker.play_moves(reached, &column, &self.context, keep)?;
        }
        for (beginning, edge) in found.into_iter().filter(|(_, edge)| is_of_use(edge.column)) {
            let seed = Seed { rest: edge.rest, origin: Some((reached, beginning)) };
            self.seeds.entry(edge.column).or_default().push(seed);
        }
        let later = self.seeds.range((Bound::Excluded(reached.column), Bound::Unbounded));
        let next = later.map(|(&column, _)| column).find(|&column| is_of_use(column));
        self.turn_to(next);
        Ok(())
    }

    /// Moves the goal to the position of `parent` from which `beginning` leads to `route`.
    fn undo(
        &mut self,
        worker: &Worker<'_>,
        parent: Edge,
        beginning: Beginning,
        route: &Route,
    ) -> Result<(), Limit> {
        let height = beginning.front.cells.trailing_zeros() as u16;
        self.presses.push(Press { column: self.occupied, height });
        let before = worker.undo_break(parent.rest, beginning, &route.columns, route.points)?;
        self.turn_to(before.is_some().then_some(parent.column));
        if let Some((mut columns, points)) = before {
            columns.push(parent.column);
            columns.reverse();
            self.goal = Goal { columns, is_whole: true, points };
            self.raise_floor(worker);
            // Shorter columns lead to no earlier move.
            self.seeds.retain(|&column, _| column <= parent.column);
        }
        Ok(())
    }

    fn turn_to(&mut self, column: Option<ColumnId>) {
        self.reached = column.map(|column| Edge { column, rest: Set::EMPTY });
        self.tried = 0;
    }
}

impl Roots for Trace {
    fn each_node(&mut self, visit: &mut dyn FnMut(&mut Node)) {
        visit(&mut self.set.node);
        visit(&mut self.latest_exits.node);
        for seed in self.seeds.values_mut().flatten() {
            visit(&mut seed.rest.node);
            seed.origin.iter_mut().for_each(|(parent, _)| visit(&mut parent.rest.node));
        }
        self.reached.iter_mut().for_each(|reached| visit(&mut reached.rest.node));
        self.checkpoint.each_node(visit);
        self.inner.each_node(visit);
    }
}
