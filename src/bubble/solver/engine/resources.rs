//! The memory, the kernels and the prepared rules that outlast a board.

use std::io;

use super::{
    lane::{HeadStart, Lane, Prepared, Settings},
    task::Task,
};
use crate::{
    bubble::{
        game::{Goal, Order, Rules},
        solver::{
            helpers::Helpers,
            request::Workspace,
            tuned::{
                Runners,
                kernel::{InstructionSet, UnavailableKernel},
            },
        },
    },
    mapping::LazyWords,
};

/// With less, each step of a search would forget the one before.
const LEAST_BYTES: usize = 32 << 10;

pub struct Engine {
    pub(super) prepared: Prepared,
    /// The bytes that were asked for.
    memory: usize,
    /// For the transposition table and the diagram.
    pub(super) words: LazyWords,
    /// For beams, and for the stacks of searches.
    pub(super) heap_bytes: usize,
    /// The one that was asked for, if any.
    instruction_set: Option<InstructionSet>,
    /// For each lane. A board that has all threads uses the first.
    pub(super) runners: Vec<Runners>,
}

impl Engine {
    pub fn new(memory: usize) -> io::Result<Self> {
        let mut engine = Self {
            prepared: Prepared::new(Rules::default()),
            memory,
            words: LazyWords::new(LEAST_BYTES / 8)?,
            heap_bytes: 0,
            instruction_set: None,
            runners: Vec::new(),
        };
        engine.share_out_memory()?;
        Ok(engine)
    }

    pub fn set_instruction_set(&mut self, set: InstructionSet) -> Result<(), UnavailableKernel> {
        self.runners = vec![Runners::only(set)?];
        self.instruction_set = Some(set);
        Ok(())
    }

    /// Does `task` for one board, with all threads and all the memory.
    pub fn solve<T: Task>(
        &mut self,
        task: &T,
        case: &T::Case,
        settings: &Settings,
        head_start: HeadStart,
    ) -> T::Answer {
        self.prepare_rules(T::game(case).rules());
        self.prepare_lanes(1);
        let space = Workspace {
            words: &self.words,
            heap_bytes: self.heap_bytes,
            helpers: &Helpers::all(),
            can_grow: false,
        };
        let lane = Lane { prepared: &self.prepared, settings, space, runners: &self.runners[0] };
        task.attempt(&lane, case, head_start).answer
    }

    pub(super) fn prepare_rules(&mut self, rules: &Rules) {
        if *rules != self.prepared.rules {
            self.prepared = Prepared::new(*rules);
            // Their spare batches hold marks that only the same order overwrites.
            self.runners.clear();
            // If the system refuses now, fewer words will do: less memory never changes a proven score.
            let _ = self.share_out_memory();
        }
    }

    pub(super) fn prepare_lanes(&mut self, lanes: usize) {
        while self.runners.len() < lanes {
            let chosen = self.instruction_set.and_then(|set| Runners::only(set).ok());
            self.runners.push(chosen.unwrap_or_else(Runners::fastest));
        }
    }

    /// Starts afresh, so that no word is in memory.
    fn share_out_memory(&mut self) -> io::Result<()> {
        // There may be no room to hold the words twice.
        self.words = LazyWords::new(LEAST_BYTES / 8)?;
        let Rules { order, goal, .. } = self.prepared.rules;
        let sixteenths = match (order, goal) {
            // Elimination keeps its automata on the heap.
            (Order::FREE, Goal::FewestMoves) => 12,
            (Order::FREE, _) => 3,
            _ => 1,
        };
        self.heap_bytes = self.memory / 16 * sixteenths;
        self.words = LazyWords::new((self.memory - self.heap_bytes).max(LEAST_BYTES) / 8)?;
        Ok(())
    }
}
