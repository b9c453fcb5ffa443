//! Hands cases from the thread that reads them to the one that has them solved.

use std::{
    mem,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

use dropsolve::{bubble::formats::picture::Screenshot, record::Played};

/// What a case came from, unless that is plain text.
pub enum Origin {
    Record { played: Played, line: Vec<u8> },
    Picture(Screenshot),
}

impl Origin {
    pub fn play(&self) -> Option<&Played> {
        if let Self::Record { played, .. } = self { Some(played) } else { None }
    }

    pub fn line(&self) -> Option<&[u8]> {
        if let Self::Record { line, .. } = self { Some(line) } else { None }
    }
}

pub struct Batch<T> {
    pub numbers: Vec<u64>,
    pub cases: Vec<T>,
    /// One for each case, or none at all.
    pub origins: Vec<Origin>,
}

impl<T> Batch<T> {
    pub fn with_capacity(len: usize) -> Self {
        Self {
            numbers: Vec::with_capacity(len),
            cases: Vec::with_capacity(len),
            origins: Vec::new(),
        }
    }

    /// The picture that its case came from. A picture is a file by itself, and so a batch.
    pub fn screenshot(&self) -> Option<&Screenshot> {
        if let [Origin::Picture(screenshot)] = &self.origins[..] { Some(screenshot) } else { None }
    }

    /// Its stretches of cases whose records have the same `key`, each with that. Cases with no
    /// records are one stretch, with no key.
    pub fn split_by<K: PartialEq>(
        self,
        key: impl Fn(&Played) -> Option<K>,
    ) -> Vec<(Option<K>, Self)> {
        if self.origins.is_empty() {
            return vec![(None, self)];
        }
        let mut stretches: Vec<(Option<K>, Self)> = Vec::new();
        for ((number, case), origin) in self.numbers.into_iter().zip(self.cases).zip(self.origins) {
            let key = origin.play().and_then(&key);
            let same = stretches.pop_if(|(last, _)| *last == key);
            let mut stretch = same.map_or_else(|| Self::with_capacity(1), |(_, stretch)| stretch);
            stretch.push(number, case, Some(origin));
            stretches.push((key, stretch));
        }
        stretches
    }

    pub fn push(&mut self, number: u64, case: T, origin: Option<Origin>) {
        self.numbers.push(number);
        self.cases.push(case);
        self.origins.extend(origin);
    }
}

/// Holds up to one batch. While its taker is busy, the next batch fills.
pub struct Inbox<T> {
    state: Mutex<State<T>>,
    changed: Condvar,
    /// Whether a batch may be taken before it is full, as its sender may be waiting for answers.
    is_urgent: bool,
}

struct State<T> {
    batch: Batch<T>,
    /// A full batch weighs 1.
    weight: f32,
    is_closed: bool,
}

impl<T> Inbox<T> {
    pub fn new(is_urgent: bool) -> Self {
        let state = State { batch: Batch::with_capacity(0), weight: 0.0, is_closed: false };
        Self { state: Mutex::new(state), changed: Condvar::new(), is_urgent }
    }

    /// Adds a case, once there is room.
    pub fn put(&self, number: u64, case: T, origin: Option<Origin>, weight: f32) {
        let mut state = self.wait_until(|state| state.weight < 1.0);
        let was_ready = self.is_ready(&state);
        state.batch.push(number, case, origin);
        state.weight += weight;
        if !was_ready && self.is_ready(&state) {
            self.changed.notify_one();
        }
    }

    pub fn close(&self) {
        self.wait_until(|_| true).is_closed = true;
        self.changed.notify_one();
    }

    /// The next batch. There is none once the inbox is closed and empty.
    pub fn take(&self) -> Option<Batch<T>> {
        let mut state = self.wait_until(|state| state.is_closed || self.is_ready(state));
        state.weight = 0.0;
        self.changed.notify_one();
        let len = state.batch.cases.len();
        let next = Batch::with_capacity(len);
        (len > 0).then(|| mem::replace(&mut state.batch, next))
    }

    fn is_ready(&self, state: &State<T>) -> bool {
        state.weight >= 1.0 || self.is_urgent && !state.batch.cases.is_empty()
    }

    fn wait_until(&self, is_met: impl Fn(&State<T>) -> bool) -> MutexGuard<'_, State<T>> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.changed
            .wait_while(state, |state| !is_met(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}
