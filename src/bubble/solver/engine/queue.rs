//! Works through a list of boards: side by side where they fit, and otherwise one at a time.

use std::{collections::VecDeque, ops::ControlFlow};

use super::{
    lane::{Attempt, HeadStart, Settings},
    resources::Engine,
    side_by_side::Receiver,
    task::Task,
};

pub struct Queue<'a, T: Task> {
    task: &'a T,
    /// How many games have had their answers delivered.
    answered: usize,
    /// What the lanes made of the next few games, in order, before their round ended.
    attempts: VecDeque<Attempt<T::Answer>>,
}

impl<'a, T: Task> Queue<'a, T> {
    pub fn new(task: &'a T) -> Self {
        Self { task, answered: 0, attempts: VecDeque::new() }
    }

    /// Gives `receiver` the next answer for `games`, or several. It breaks if the receiver does, or if
    /// no game is left. The games must be the same each time.
    pub fn advance(
        &mut self,
        games: &[T::Case],
        engine: &mut Engine,
        settings: &Settings,
        receiver: &mut Receiver<'_, T::Answer>,
    ) -> ControlFlow<()> {
        let games = &games[self.answered..];
        let Some(first) = games.first() else { return ControlFlow::Break(()) };
        engine.prepare_rules(T::game(first).rules());
        if self.attempts.is_empty() && games.len() > 1 && engine.most_lanes() > 1 {
            let mut latest_flow = None;
            self.attempts = engine.solve_side_by_side(self.task, games, settings, &mut |answer| {
                self.answered += 1;
                *latest_flow.insert(receiver(answer))
            });
            if let Some(flow) = latest_flow {
                return flow;
            }
        }
        self.answered += 1;
        let mut solve = |head_start| engine.solve(self.task, first, settings, head_start);
        receiver(match self.attempts.pop_front() {
            Some(Attempt { answer, head_start: None }) => answer,
            Some(Attempt { head_start: Some(head_start), .. }) => solve(head_start),
            None => solve(HeadStart::default()),
        })
    }
}
