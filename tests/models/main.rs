//! Model checks of the lock-free structures. Their own source is compiled here with loom's atomics,
//! and loom tries the orders in which two threads could see each other's writes.

mod cache;
mod store;
mod transposition;

#[allow(dead_code)]
#[path = "../../src/bubble/solver/tuned/saturation"]
mod saturation {
    pub mod cache;
    pub mod hash;
    pub mod store;
}

#[allow(dead_code)]
#[path = "../../src/bubble/solver/tuned/search"]
mod search {
    pub mod transposition;
}

// What those files take from the rest of the library.

mod sync {
    pub use loom::sync::atomic;
}

mod mapping {
    pub fn prefetch<T>(_: &[T], _: usize) {}
}

mod bubble {
    pub mod solver {
        pub mod tuned {
            pub mod kernel {
                #[derive(Clone, Copy)]
                pub struct Fingerprint(pub u64, pub u64);
            }
        }
    }
}

use loom::sync::atomic::AtomicU64;

/// With no bound, growing a table has too many orders to try.
const MOST_PREEMPTIONS: usize = 2;

/// Words that outlive any thread.
fn words(values: impl IntoIterator<Item = u64>) -> &'static [AtomicU64] {
    values.into_iter().map(AtomicU64::new).collect::<Vec<_>>().leak()
}

/// Checks `model` with each of its two threads starting first. From one start alone, loom misses
/// some orders in which a thread reads what the other has just written.
fn check(model: fn(Race)) {
    let mut checker = loom::model::Builder::new();
    checker.preemption_bound = Some(MOST_PREEMPTIONS);
    for is_swapped in [false, true] {
        checker.check(move || model(Race { is_swapped }));
    }
}

struct Race {
    is_swapped: bool,
}

impl Race {
    fn run<A: 'static, B: 'static>(
        self,
        one: impl FnOnce() -> A + 'static,
        other: impl FnOnce() -> B + 'static,
    ) -> (A, B) {
        if self.is_swapped {
            let thread = loom::thread::spawn(other);
            (one(), thread.join().unwrap())
        } else {
            let thread = loom::thread::spawn(one);
            let result = other();
            (thread.join().unwrap(), result)
        }
    }
}
