//! Many boards at once, each in a lane with one thread, with the answers in order.
//!
//! A lane takes the next board as soon as it is free. When there is none to take, its thread helps
//! the others. A board that needs more than its lane ends the round: no more are started, and it
//! is left for the caller to solve with everything.

use std::{
    collections::VecDeque,
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed},
    },
};

use super::{
    lane::{Attempt, HeadStart, Lane, Settings},
    resources::Engine,
    task::Task,
};
use crate::{
    bubble::solver::{helpers::Helpers, request::Workspace},
    sync::lock,
};

/// The memory that makes a lane worth having.
const LEAST_LANE_WORDS: usize = 32 << 10;
const LEAST_LANE_HEAP_BYTES: usize = 512 << 10;

/// Takes an answer, and says whether it wants more.
pub type Receiver<'a, T> = dyn FnMut(T) -> ControlFlow<()> + Send + 'a;

/// What the lanes of one round share.
struct Round<'a, T: Task> {
    games: &'a [T::Case],
    next: AtomicUsize,
    is_ending: AtomicBool,
    outbox: Mutex<Outbox<'a, T::Answer>>,
}

struct Outbox<'a, T> {
    /// There is none while some lane is giving it answers, or once it wants no more.
    receiver: Option<&'a mut Receiver<'a, T>>,
    delivered: usize,
    /// The attempts that are not delivered yet, in order, with a gap for each board still in a lane.
    waiting: VecDeque<Option<Attempt<T>>>,
}

impl Engine {
    /// How many lanes the threads and the memory allow.
    pub fn most_lanes(&self) -> usize {
        let by_words = self.words.len() / LEAST_LANE_WORDS;
        let by_heap = self.heap_bytes / LEAST_LANE_HEAP_BYTES;
        rayon::current_num_threads().min(by_words).min(by_heap).max(1)
    }

    /// Does `task` for some of the first `games`, which have the prepared rules, and for at least one.
    /// The answers go to `receiver`, in order, until it wants no more or a board needs more than a
    /// lane. Returns the attempts at the later boards that were started.
    pub fn solve_side_by_side<T: Task>(
        &mut self,
        task: &T,
        games: &[T::Case],
        settings: &Settings,
        receiver: &mut Receiver<'_, T::Answer>,
    ) -> VecDeque<Attempt<T::Answer>> {
        let lanes = self.most_lanes().min(games.len());
        self.prepare_lanes(lanes);
        let outbox = Outbox { receiver: Some(receiver), delivered: 0, waiting: VecDeque::new() };
        let round =
            Round { games, next: 0.into(), is_ending: false.into(), outbox: Mutex::new(outbox) };
        let helpers = &Helpers::default();
        let unstarted = AtomicUsize::new(lanes);
        // Whole cache lines.
        let share = self.words.len() / lanes / 8 * 8;
        let run_lane = |index: usize| {
            // A thread that waits for a helper takes any task, so there are no helpers while a whole
            // lane is still on offer.
            let is_last = unstarted.fetch_sub(1, Relaxed) == 1;
            if is_last {
                helpers.add(rayon::current_num_threads() - lanes);
            }
            let words = &self.words[index * share..][..share];
            let heap_bytes = self.heap_bytes / lanes;
            let space = Workspace { words, heap_bytes, helpers, can_grow: true };
            let runners = &self.runners[index];
            round.work(task, &Lane { prepared: &self.prepared, settings, space, runners });
            helpers.add(1);
        };
        rayon::scope(|scope| {
            (1..lanes).for_each(|index| scope.spawn(move |_| run_lane(index)));
            run_lane(0);
        });
        let waiting = std::mem::take(&mut lock(&round.outbox).waiting);
        waiting.into_iter().flatten().collect()
    }
}

impl<T: Task> Round<'_, T> {
    fn work(&self, task: &T, lane: &Lane<'_>) {
        while !self.is_ending.load(Relaxed)
            && let Ok(index) = self.next.fetch_update(Relaxed, Relaxed, |index| {
                let game = T::game(self.games.get(index)?);
                (*game.rules() == lane.prepared.rules).then_some(index + 1)
            })
        {
            let attempt = task.attempt(lane, &self.games[index], HeadStart::default());
            let needs_more = attempt.head_start.is_some();
            if self.post(index, attempt).is_break() || needs_more {
                self.is_ending.store(true, Relaxed);
            }
        }
    }

    /// Delivers all that it now can, unless another lane is doing that. The receiver runs outside the
    /// lock, so no lane waits for it. This breaks if the receiver does.
    fn post(&self, index: usize, attempt: Attempt<T::Answer>) -> ControlFlow<()> {
        let mut outbox = lock(&self.outbox);
        outbox.put(index, attempt);
        let Some(receiver) = outbox.receiver.take() else { return ControlFlow::Continue(()) };
        while let Some(answer) = outbox.next_answer() {
            drop(outbox);
            receiver(answer)?;
            outbox = lock(&self.outbox);
        }
        outbox.receiver = Some(receiver);
        ControlFlow::Continue(())
    }
}

impl<T> Outbox<'_, T> {
    fn put(&mut self, index: usize, attempt: Attempt<T>) {
        let place = index - self.delivered;
        if self.waiting.len() <= place {
            self.waiting.resize_with(place + 1, || None);
        }
        self.waiting[place] = Some(attempt);
    }

    fn next_answer(&mut self) -> Option<T> {
        let is_final = |slot: &mut Option<Attempt<T>>| {
            slot.as_ref().is_some_and(|attempt| attempt.head_start.is_none())
        };
        let attempt = self.waiting.pop_front_if(is_final).flatten()?;
        self.delivered += 1;
        Some(attempt.answer)
    }
}
