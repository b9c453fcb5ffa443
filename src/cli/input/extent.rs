//! How many cases there are in all, as far as reading can tell, and so how long a run has left.

use std::{
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::{HumanCount, HumanDuration};

/// When reading began, and the size of all the input, if every case in that is wanted.
static START: OnceLock<(Instant, Option<u64>)> = OnceLock::new();
static BYTES_READ: AtomicU64 = AtomicU64::new(0);
static CASES_READ: AtomicU64 = AtomicU64::new(0);
static IS_ALL_READ: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
enum Total {
    Exact(u64),
    About(u64),
    Unknown,
}

pub fn begin(bytes: Option<u64>) {
    START.get_or_init(|| (Instant::now(), bytes));
}

pub fn add_bytes(bytes: usize) {
    BYTES_READ.fetch_add(bytes as u64, Relaxed);
}

pub fn add_case() {
    CASES_READ.fetch_add(1, Relaxed);
}

pub fn end() {
    IS_ALL_READ.store(true, Relaxed);
}

/// As in "1,200 of about 20,000 cases done, 3 minutes left".
pub fn describe(done: u64) -> String {
    let Some(&(started, bytes)) = START.get() else {
        return words(done, Total::Unknown, Duration::ZERO);
    };
    let cases = CASES_READ.load(Relaxed);
    let total = match bytes {
        _ if IS_ALL_READ.load(Relaxed) => Total::Exact(cases),
        Some(bytes) if cases > 0 => {
            let share_read = BYTES_READ.load(Relaxed) as f64 / bytes as f64;
            Total::About((cases as f64 / share_read.min(1.0)) as u64)
        }
        _ => Total::Unknown,
    };
    words(done, total, started.elapsed())
}

fn words(done: u64, total: Total, elapsed: Duration) -> String {
    let (about, total) = match total {
        Total::Exact(total) => ("", total),
        Total::About(total) => ("about ", total),
        Total::Unknown => return format!("{} cases done", HumanCount(done)),
    };
    let seconds_left = elapsed.as_secs_f64() * total.saturating_sub(done) as f64 / done as f64;
    let left = Duration::try_from_secs_f64(seconds_left).map(HumanDuration);
    let left = left.map(|time| format!(", {time} left")).unwrap_or_default();
    format!("{} of {about}{} cases done{left}", HumanCount(done), HumanCount(total))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_from_the_pace_so_far() {
        let minute = Duration::from_secs(60);
        assert_eq!(words(1000, Total::Unknown, minute), "1,000 cases done");
        assert_eq!(words(0, Total::Exact(5), minute), "0 of 5 cases done");
        assert_eq!(words(1, Total::Exact(5), minute), "1 of 5 cases done, 4 minutes left");
        assert_eq!(
            words(10, Total::About(40), minute),
            "10 of about 40 cases done, 3 minutes left"
        );
    }
}
