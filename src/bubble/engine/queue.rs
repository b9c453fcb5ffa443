//! Works through a list of boards: side by side where they fit, and otherwise one at a time.

use std::{collections::VecDeque, ops::ControlFlow};

use super::{Attempt, Engine, HeadStart, Settings, Task, side_by_side::Receiver};
use crate::bubble::Board;

pub struct Queue<'a, T: Task> {
    task: &'a T,
    /// Those whose answers have not been given.
    boards: &'a [Board],
    /// For the first of them.
    attempts: VecDeque<Attempt<T::Answer>>,
}

impl<'a, T: Task> Queue<'a, T> {
    pub fn new(task: &'a T, boards: &'a [Board]) -> Self {
        Self { task, boards, attempts: VecDeque::new() }
    }

    /// Gives `receiver` the next answer, or several. It breaks if that does, or if none is left.
    pub fn advance(
        &mut self,
        engine: &mut Engine,
        settings: &Settings,
        receiver: &mut Receiver<'_, T::Answer>,
    ) -> ControlFlow<()> {
        if self.attempts.is_empty() && self.boards.len() > 1 && engine.most_lanes() > 1 {
            let boards = self.boards;
            let mut flow = ControlFlow::Continue(());
            self.attempts = engine.solve_side_by_side(self.task, boards, settings, &mut |answer| {
                self.boards = &self.boards[1..];
                flow = receiver(answer);
                flow
            });
            if self.boards.len() < boards.len() {
                return flow;
            }
        }
        let Some(board) = self.boards.split_off_first() else { return ControlFlow::Break(()) };
        let mut solve = |head_start| engine.solve(self.task, board, settings, head_start);
        receiver(match self.attempts.pop_front() {
            Some(Attempt { answer, head_start: None }) => answer,
            Some(Attempt { head_start: Some(head_start), .. }) => solve(head_start),
            None => solve(HeadStart::default()),
        })
    }
}
