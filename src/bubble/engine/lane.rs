//! A lane solves one board at a time, with its own part of the memory.

use std::{sync::atomic::AtomicU64, time::Duration};

use super::{Scorers, Settings, runner::Runners};
use crate::bubble::{
    Board, Method, Move, Rules, Solution, Stats,
    helpers::Helpers,
    position::{Play, Scorer},
    stop::Stop,
};

/// What has been done on a board that is not solved yet.
#[derive(Default)]
pub struct HeadStart {
    pub(super) play: Play,
    pub stats: Stats,
}

impl HeadStart {
    /// No play, but work and time that count towards the board's.
    pub fn after(stats: Stats) -> Self {
        Self { play: Play::NONE, stats }
    }
}

pub struct Attempt<T> {
    pub answer: T,
    /// There is one if the board needs more than a lane beside others can give it.
    pub head_start: Option<HeadStart>,
}

/// The memory and threads that a job may use.
#[derive(Clone, Copy)]
pub struct Workspace<'a> {
    pub words: &'a [AtomicU64],
    pub heap_bytes: usize,
    pub helpers: &'a Helpers,
    /// Whether other lanes have the rest of the memory.
    pub is_shared: bool,
}

impl Workspace<'_> {
    /// The same memory, with less of it in words. Only if no diagram has touched the rest of those
    /// is that a saving.
    pub fn with_more_heap(self) -> Self {
        let (words, given) = self.words.split_at(self.words.len() / 4 * 3);
        Self { words, heap_bytes: self.heap_bytes + size_of_val(given), ..self }
    }
}

/// All that a job is told.
pub struct Request<'a> {
    pub board: &'a Board,
    pub scorer: &'a Scorer,
    /// With none, any play will do.
    pub method: Option<Method>,
    pub stop: Stop<'a>,
    pub space: Workspace<'a>,
    pub head_start: HeadStart,
    pub known_plays: &'a [Vec<Move>],
}

pub struct Lane<'a> {
    scorers: &'a Scorers,
    settings: &'a Settings,
    space: Workspace<'a>,
    runners: &'a Runners,
}

impl<'a> Lane<'a> {
    pub(super) fn new(
        scorers: &'a Scorers,
        settings: &'a Settings,
        space: Workspace<'a>,
        runners: &'a Runners,
    ) -> Self {
        Self { scorers, settings, space, runners }
    }

    pub fn rules(&self) -> Rules {
        self.scorers.rules
    }

    /// The stop for a board that starts now, and has had `spent` of its time already.
    pub fn stop(&self, spent: Duration) -> Stop<'a> {
        let time_left = self.settings.time_limit.map(|limit| limit.saturating_sub(spent));
        Stop::when_cancelled(&self.settings.monitor).within(time_left)
    }

    pub fn solve(&self, board: &Board, stop: Stop<'_>, head_start: HeadStart) -> Attempt<Solution> {
        self.run(board, Some(self.settings.method), stop, head_start)
    }

    /// Some whole game, in microseconds.
    pub fn play_anyhow(&self, board: &Board) -> Solution {
        self.run(board, None, self.stop(Duration::ZERO), HeadStart::default()).answer
    }

    fn run(
        &self,
        board: &Board,
        method: Option<Method>,
        stop: Stop<'_>,
        head_start: HeadStart,
    ) -> Attempt<Solution> {
        let scorer = self.scorers.for_board(board);
        let known_plays = self.settings.known_plays.get(board).map_or(&[][..], Vec::as_slice);
        let space = self.space;
        self.runners.run(Request { board, scorer, method, stop, space, head_start, known_plays })
    }
}
