//! Runs work on other threads, while the caller's thread waits without the interpreter's lock and
//! looks out for Ctrl-C.
//!
//! Each call has a pool to itself, so that none waits for another's search. Rayon's global pool is
//! never used, as a fork would leave it with no threads.

use std::{
    mem, process,
    sync::{
        Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    time::{Duration, Instant},
};

use dropsolve::bubble::solver::{Solver, TimeLimit};
use pyo3::{exceptions::PyRuntimeError, prelude::*};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::errors::bad_value;

const SIGNAL_INTERVAL: Duration = Duration::from_millis(10);
/// A solver that has worked for longer may hold much memory, and a new one costs little beside that.
const LONGEST_FOR_REUSE: Duration = Duration::from_millis(500);
const MOST_SPARES: usize = 8;
const MOST_THREADS: i64 = 1024;
const LEAST_MEMORY: i64 = 1 << 20;

static POOLS: Spares<ThreadPool> = Spares::new();
static SOLVERS: Spares<Solver> = Spares::new();

/// Idle things of one process, each with the size that it was made for.
struct Spares<T>(Mutex<(u32, Vec<(usize, T)>)>);

impl<T> Spares<T> {
    const fn new() -> Self {
        Self(Mutex::new((0, Vec::new())))
    }

    /// A fork needs the interpreter's lock too, so it never finds the mutex held.
    fn with<R>(&self, _: Python<'_>, work: impl FnOnce(&mut Vec<(usize, T)>) -> R) -> R {
        let (owner, spares) = &mut *self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if mem::replace(owner, process::id()) != *owner {
            // Dropping a pool would signal threads that a child does not have.
            mem::forget(mem::take(spares));
        }
        work(spares)
    }

    fn take(&self, py: Python<'_>, size: usize) -> Option<T> {
        self.with(py, |spares| Some(spares.remove(spares.iter().rposition(|it| it.0 == size)?).1))
    }

    fn put(&self, py: Python<'_>, size: usize, spare: T) {
        self.with(py, |spares| {
            spares.push((size, spare));
            if spares.len() > MOST_SPARES {
                spares.remove(0);
            }
        });
    }
}

/// If a signal's handler raises, this returns at once, and the caller should tell `work` to stop.
pub fn run<T: Send + 'static>(
    py: Python<'_>,
    threads: Option<i64>,
    work: impl FnOnce() -> T + Send + 'static,
) -> PyResult<T> {
    if threads.is_some_and(|threads| !(1..=MOST_THREADS).contains(&threads)) {
        return Err(bad_value(format!("threads: expected a number from 1 to {MOST_THREADS}")));
    }
    // Rayon takes 0 for every core.
    let threads = threads.unwrap_or(0) as usize;
    let new_pool = || ThreadPoolBuilder::new().num_threads(threads).panic_handler(drop).build();
    let pool = POOLS.take(py, threads).map_or_else(new_pool, Ok);
    let pool =
        pool.map_err(|error| PyRuntimeError::new_err(format!("cannot start threads: {error}")))?;
    let (sender, mut receiver) = mpsc::channel();
    pool.spawn(move || drop(sender.send(work())));
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(SIGNAL_INTERVAL)) {
            Ok(result) => {
                POOLS.put(py, threads, pool);
                return Ok(result);
            }
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("dropsolve failed inside: please report this"));
            }
        }
    }
}

/// What a search of boards may spend, as the caller gave it.
#[derive(Clone, Copy)]
pub struct Limits {
    pub time_limit: Option<f64>,
    pub threads: Option<i64>,
    pub memory: Option<i64>,
}

impl Limits {
    pub fn search<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce(&mut Solver) -> T + Send + 'static,
    ) -> PyResult<T> {
        let bytes = self.bytes()?;
        let mut solver = SOLVERS.take(py, bytes).map_or_else(|| Solver::with_memory(bytes), Ok)?;
        solver.set_time_limit(self.time()?);
        let monitor = solver.monitor();
        let started = Instant::now();
        let searched = run(py, self.threads, move || (work(&mut solver), solver));
        let (result, mut solver) = searched.inspect_err(|_| monitor.cancel())?;
        if started.elapsed() < LONGEST_FOR_REUSE {
            solver.forget_known_plays();
            SOLVERS.put(py, bytes, solver);
        }
        Ok(result)
    }

    fn time(self) -> PyResult<TimeLimit> {
        match self.time_limit {
            None => Ok(TimeLimit::Usual),
            Some(seconds) if seconds >= 0.0 => {
                Ok(Duration::try_from_secs_f64(seconds).map_or(TimeLimit::None, TimeLimit::Each))
            }
            Some(other) => Err(bad_value(format!("time_limit: expected seconds, found {other}"))),
        }
    }

    fn bytes(self) -> PyResult<usize> {
        match self.memory {
            None => Ok(Solver::DEFAULT_MEMORY),
            Some(bytes @ LEAST_MEMORY..) => Ok(bytes.try_into()?),
            Some(_) => Err(bad_value(format!("memory: expected at least {LEAST_MEMORY} bytes"))),
        }
    }
}
