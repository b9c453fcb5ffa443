//! Owns the memory that searches reuse from board to board, and shares it and the threads out.

mod job;
mod lane;
mod queue;
mod runner;
mod side_by_side;

use std::{collections::HashMap, io, time::Duration};

use self::{lane::Workspace, runner::Runners};
pub use self::{
    lane::{Attempt, HeadStart, Lane},
    queue::Queue,
    side_by_side::Receiver,
};
use super::{
    Board, InstructionSet, Method, Monitor, Move, Rules, Scoring, Solution, UnavailableKernel,
    helpers::Helpers, position::Scorer,
};
use crate::mapping::{self, LazyWords};

/// With less, each step of a search would forget the one before.
const LEAST_BYTES: usize = 32 << 10;

/// What the caller asks of every board.
#[derive(Clone, Debug)]
pub struct Settings {
    pub method: Method,
    pub time_limit: Option<Duration>,
    pub monitor: Monitor,
    /// Legal moves that the caller has for some boards.
    pub known_plays: HashMap<Board, Vec<Vec<Move>>>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            method: Method::Auto,
            time_limit: None,
            monitor: Monitor::new(),
            known_plays: HashMap::new(),
        }
    }
}

/// Something to find out about each board.
pub trait Task: Sync {
    type Answer: Send;

    fn attempt(
        &self,
        lane: &Lane<'_>,
        board: &Board,
        head_start: HeadStart,
    ) -> Attempt<Self::Answer>;
}

/// The task of finding a board's best play.
pub struct BestPlay;

impl Task for BestPlay {
    type Answer = Solution;

    fn attempt(&self, lane: &Lane<'_>, board: &Board, head_start: HeadStart) -> Attempt<Solution> {
        lane.solve(board, lane.stop(head_start.stats.time), head_start)
    }
}

/// The rules in the form that the searches want.
struct Scorers {
    rules: Rules,
    as_given: Scorer,
    /// For a board that changes them.
    changed: Scorer,
}

impl Scorers {
    fn for_board(&self, board: &Board) -> &Scorer {
        if board.rules_under(self.rules) == self.rules { &self.as_given } else { &self.changed }
    }
}

pub struct Engine {
    scorers: Box<Scorers>,
    /// The bytes that were asked for.
    memory: usize,
    /// For the transposition table and the diagram.
    words: LazyWords,
    /// For beams, and for the stacks of searches.
    heap_bytes: usize,
    /// The one that was asked for, if any.
    instruction_set: Option<InstructionSet>,
    /// For each lane. A board that has all threads uses the first.
    runners: Vec<Runners>,
}

impl Engine {
    pub fn new(rules: Rules, memory: usize) -> io::Result<Self> {
        let scorers = Box::new(Scorers {
            rules,
            as_given: Scorer::new(rules),
            changed: Scorer::new(Rules::new(rules.order, Scoring::Tatham1)),
        });
        let granted = mapping::room_for(memory);
        let heap_bytes = if scorers.as_given.is_free { granted / 4 * 3 } else { granted / 16 };
        let words = LazyWords::new((granted - heap_bytes).max(LEAST_BYTES) / 8)?;
        Ok(Self { scorers, memory, words, heap_bytes, instruction_set: None, runners: Vec::new() })
    }

    pub fn rules(&self) -> Rules {
        self.scorers.rules
    }

    pub fn set_rules(&mut self, rules: Rules) -> io::Result<()> {
        // The memory is shared out afresh, and there may be no room to hold it twice.
        self.words = LazyWords::new(LEAST_BYTES / 8)?;
        *self = Self { instruction_set: self.instruction_set, ..Self::new(rules, self.memory)? };
        Ok(())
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
        board: &Board,
        settings: &Settings,
        head_start: HeadStart,
    ) -> T::Answer {
        self.prepare_lanes(1);
        let space = Workspace {
            words: &self.words,
            heap_bytes: self.heap_bytes,
            helpers: &Helpers::all(),
            is_shared: false,
        };
        let lane = Lane::new(&self.scorers, settings, space, &self.runners[0]);
        task.attempt(&lane, board, head_start).answer
    }

    fn prepare_lanes(&mut self, lanes: usize) {
        while self.runners.len() < lanes {
            let chosen = self.instruction_set.and_then(|set| Runners::only(set).ok());
            self.runners.push(chosen.unwrap_or_else(Runners::fastest));
        }
    }
}
