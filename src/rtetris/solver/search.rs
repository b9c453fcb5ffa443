//! Decides hands by walking, with bridges where a walk gets stuck and a sweep as the last resort.

use std::ops::Range;

use super::{
    Outcome, Solution,
    bridge::{Bridge, Crossing, Goal},
    sweep::{Sweep, TRACE_BUDGET},
    walk::{Trail, Walk},
};
use crate::rtetris::{
    Hand, Move, Piece,
    table::{
        format::State,
        read::{BadEntry, Edges, Graph},
    },
};

/// Hands walked at once.
const LANES: usize = 16;
/// Steps that each walk takes between looks at how it is doing.
const STEPS_PER_ROUND: usize = 16;
/// Rounds without getting any further, after which a walk counts as stuck.
const PATIENCE: usize = 50;
/// Layers that bridges may use for each piece of a hand. This keeps the time linear.
const ALLOWANCE: usize = 20;
/// A sweep whose layers stay within this many states is about as quick as a walk with bridges.
const NARROW: usize = 512;

/// One hand in progress.
struct Lane<'h> {
    walk: Walk<'h>,
    /// The hand's place in the batch.
    index: usize,
    deepest: usize,
    idle_rounds: usize,
    /// How many more layers bridges may use before a full sweep is the better buy.
    allowance: usize,
}

enum Verdict {
    Solved(Solution),
    /// The hand is lost: play can place `start` of its pieces, and can't place `end`.
    LostWithin(Range<usize>),
}

/// The start of play, and the scratch space that one hand after another reuses.
pub struct Search<'t> {
    graph: Graph<'t>,
    pub start: State,
    pub start_cells: usize,
    bridge: Bridge<'t>,
    spare_trails: Vec<Trail>,
}

impl<'t> Search<'t> {
    pub fn new(graph: Graph<'t>) -> Self {
        Self {
            graph,
            start: graph.bands.with_cells(0).start,
            start_cells: 0,
            bridge: Bridge::new(graph),
            spare_trails: Vec::new(),
        }
    }

    /// Solves each of `hands`. The solutions list no moves unless `with_moves`.
    pub fn walk_all(
        &mut self,
        hands: &[Hand],
        with_moves: bool,
    ) -> Result<Vec<Solution>, BadEntry> {
        let verdicts = self.decide(hands.iter().map(Hand::pieces), with_moves)?;
        let solve = |(hand, verdict): (&Hand, Verdict)| match verdict {
            Verdict::Solved(solution) => Ok(solution),
            Verdict::LostWithin(turns) => {
                let moves = with_moves.then(|| self.longest_play(hand.pieces(), turns));
                Ok(Solution {
                    outcome: Outcome::Lost,
                    moves: moves.transpose()?.unwrap_or_default(),
                })
            }
        };
        hands.iter().zip(verdicts).map(solve).collect()
    }

    /// Solves a hand by the full dynamic program.
    pub fn sweep(&mut self, pieces: &[Piece], with_moves: bool) -> Result<Solution, BadEntry> {
        self.sweep_within(usize::MAX, pieces, with_moves)?.ok_or(BadEntry)
    }

    /// As [`Self::sweep`], unless a layer gets more than `widest` states.
    fn sweep_within(
        &mut self,
        widest: usize,
        pieces: &[Piece],
        with_moves: bool,
    ) -> Result<Option<Solution>, BadEntry> {
        let mut sweep = Sweep {
            graph: self.graph,
            expander: &mut self.bridge.expander,
            layers: &mut self.bridge.ahead,
        };
        let Some((placed, last)) = sweep.furthest(self.start, pieces, widest)? else {
            return Ok(None);
        };
        let mut edges = Vec::new();
        if with_moves {
            edges.resize(placed, 0);
            sweep.trace(&[self.start], &pieces[..placed], last, &mut edges, TRACE_BUDGET)?;
        }
        let outcome = match placed == pieces.len() {
            true => self.won(placed, self.graph.bands.cells(last, self.cells_dealt(placed))?)?,
            false => Outcome::Lost,
        };
        let moves = self.moves(pieces, edges.into_iter().map(|edge| edge as usize))?;
        Ok(Some(Solution { outcome, moves }))
    }

    fn decide<'h>(
        &mut self,
        hands: impl ExactSizeIterator<Item = &'h [Piece]>,
        with_moves: bool,
    ) -> Result<Vec<Verdict>, BadEntry> {
        let mut verdicts: Vec<_> = (0..hands.len()).map(|_| Verdict::LostWithin(0..0)).collect();
        let mut waiting = hands.enumerate();
        let mut lanes = Vec::with_capacity(LANES);
        loop {
            while lanes.len() < LANES
                && let Some((index, pieces)) = waiting.next()
            {
                let swept = is_mostly_awkward(pieces)
                    .then(|| self.sweep_within(NARROW, pieces, with_moves));
                match swept.transpose()?.flatten() {
                    Some(solution) => verdicts[index] = Verdict::Solved(solution),
                    None => lanes.push(self.new_lane(index, pieces)?),
                }
            }
            if lanes.is_empty() {
                return Ok(verdicts);
            }
            walk_one_round(&mut lanes, self.graph.forward)?;
            for place in (0..lanes.len()).rev() {
                if let Some(verdict) = self.review(&mut lanes[place], with_moves)? {
                    let lane = lanes.swap_remove(place);
                    verdicts[lane.index] = verdict;
                    self.spare_trails.push(lane.walk.into_trail());
                }
            }
        }
    }

    /// A play of the longest prefix that can be won, whose length is in `turns`.
    fn longest_play(
        &mut self,
        pieces: &[Piece],
        mut turns: Range<usize>,
    ) -> Result<Vec<Move>, BadEntry> {
        let (mut moves, mut length) = (Vec::new(), turns.start.max(1));
        while length < turns.end && moves.len() < length {
            match self.decide([&pieces[..length]].into_iter(), true)?.pop() {
                Some(Verdict::Solved(solution)) if solution.outcome == Outcome::Lost => {
                    return Ok(solution.moves);
                }
                Some(Verdict::Solved(solution)) => (moves, turns.start) = (solution.moves, length),
                _ => turns.end = length,
            }
            length = turns.start.midpoint(turns.end);
        }
        Ok(moves)
    }

    fn new_lane<'h>(&mut self, index: usize, pieces: &'h [Piece]) -> Result<Lane<'h>, BadEntry> {
        let trail = self.spare_trails.pop().unwrap_or_default();
        Ok(Lane {
            walk: Walk::new(self.graph.forward, self.start, pieces, trail)?,
            index,
            deepest: 0,
            idle_rounds: 0,
            allowance: ALLOWANCE * pieces.len(),
        })
    }

    /// Looks at a lane between rounds, and returns its hand's verdict if that is now known.
    #[inline]
    fn review(&mut self, lane: &mut Lane, with_moves: bool) -> Result<Option<Verdict>, BadEntry> {
        if lane.walk.complete() {
            return Ok(Some(Verdict::Solved(self.finish(lane, with_moves)?)));
        }
        if lane.walk.has_proven_loss() {
            return Ok(Some(Verdict::LostWithin(lane.deepest..lane.walk.pieces.len())));
        }
        lane.idle_rounds = if lane.walk.depth() > lane.deepest { 0 } else { lane.idle_rounds + 1 };
        lane.deepest = lane.deepest.max(lane.walk.depth());
        if lane.idle_rounds < PATIENCE && !lane.walk.is_blocked() {
            return Ok(None);
        }
        self.get_past_obstacle(lane, with_moves)
    }

    /// Bridges a stuck walk to any state some turns further on, or finds that the hand is lost.
    fn get_past_obstacle(
        &mut self,
        lane: &mut Lane,
        with_moves: bool,
    ) -> Result<Option<Verdict>, BadEntry> {
        let pieces = lane.walk.pieces;
        let turn = end_of_obstacle(pieces, lane.deepest);
        let states = self.graph.bands.congruent_to(self.cells_dealt(turn));
        let goal = Goal { turn, states, is_survival: true };
        match self.bridge.cross(&lane.walk, &goal, &mut lane.allowance)? {
            Crossing::Found(meeting) => {
                self.bridge.reroute(&mut lane.walk, &meeting)?;
                (lane.deepest, lane.idle_rounds) = (turn, 0);
                Ok(None)
            }
            Crossing::Impossible => Ok(Some(Verdict::LostWithin(lane.deepest..turn))),
            Crossing::Undecided => Ok(Some(Verdict::Solved(self.sweep(pieces, with_moves)?))),
        }
    }

    /// Improves a complete walk to the fewest cells that any play can leave.
    fn finish(&mut self, lane: &mut Lane, with_moves: bool) -> Result<Solution, BadEntry> {
        let (pieces, bands, width) = (lane.walk.pieces, self.graph.bands, self.graph.pit.width());
        let (turn, dealt) = (pieces.len(), self.cells_dealt(pieces.len()));
        let mut cells_left = bands.cells(lane.walk.state_at(self.graph.forward, turn)?, dealt)?;
        for cells in (dealt % width..cells_left).step_by(width) {
            let goal = Goal { turn, states: bands.with_cells(cells), is_survival: false };
            match self.bridge.cross(&lane.walk, &goal, &mut lane.allowance)? {
                Crossing::Found(meeting) => {
                    if with_moves {
                        self.bridge.reroute(&mut lane.walk, &meeting)?;
                    }
                    cells_left = cells;
                    break;
                }
                Crossing::Impossible => {}
                Crossing::Undecided => return self.sweep(pieces, with_moves),
            }
        }
        let edges = (0..if with_moves { turn } else { 0 }).map(|turn| lane.walk.edge_at(turn));
        Ok(Solution { outcome: self.won(turn, cells_left)?, moves: self.moves(pieces, edges)? })
    }

    /// The cells that would be in the pit after `turn` moves if no row vanished.
    fn cells_dealt(&self, turn: usize) -> usize {
        self.start_cells + 4 * turn
    }

    fn won(&self, turns: usize, cells_left: usize) -> Result<Outcome, BadEntry> {
        let vanished = self.cells_dealt(turns).checked_sub(cells_left).ok_or(BadEntry)?;
        Ok(Outcome::Won { lines: (vanished / self.graph.pit.width()) as u32 })
    }

    fn moves(
        &self,
        pieces: &[Piece],
        edges: impl ExactSizeIterator<Item = usize>,
    ) -> Result<Vec<Move>, BadEntry> {
        let (mut moves, mut profile) =
            (Vec::with_capacity(edges.len()), self.graph.profile(self.start)?);
        for (&piece, edge) in pieces.iter().zip(edges) {
            let transition = self.graph.transition(profile, piece, edge)?;
            moves.push(transition.drop);
            profile = transition.to;
        }
        Ok(moves)
    }
}

fn is_awkward(piece: &Piece) -> bool {
    matches!(piece, Piece::O | Piece::S | Piece::Z)
}

/// Whether a hand has far more awkward pieces than a random one. It then has few plays, so a walk
/// keeps getting stuck, and a sweep may be narrow.
fn is_mostly_awkward(pieces: &[Piece]) -> bool {
    const SAMPLE: usize = 64;
    let count = |sample: &[Piece; SAMPLE]| {
        sample.iter().map(|piece| u8::from(is_awkward(piece))).sum::<u8>()
    };
    pieces.first_chunk().is_some_and(|sample| count(sample) >= 38)
}

/// A turn after `stuck_at`, at the end of the stretch of awkward pieces there. Any later turn would
/// be right; this one makes for small backward layers, and for one bridge instead of several.
fn end_of_obstacle(pieces: &[Piece], stuck_at: usize) -> usize {
    const LONGEST: usize = 64;
    const EASY_RUN: usize = 3;
    let mut end = pieces.len().min(stuck_at + 2);
    while let Some(skip) = pieces[end..].iter().take(EASY_RUN).position(is_awkward)
        && end < stuck_at + LONGEST
    {
        end += skip + 1;
    }
    end
}

/// Steps the lanes in turn, so that the processor waits for their cache misses all at once.
fn walk_one_round(lanes: &mut [Lane<'_>], edges: Edges<'_>) -> Result<(), BadEntry> {
    for _ in 0..STEPS_PER_ROUND {
        for lane in &mut *lanes {
            lane.walk.prepare(edges)?;
        }
        for lane in &mut *lanes {
            lane.walk.step(edges)?;
        }
    }
    Ok(())
}
