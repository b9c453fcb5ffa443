//! Keeps a long run visibly alive: answers go out promptly, and a terminal gets a progress line.

use std::{
    io::{self, IsTerminal},
    sync::{
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::{Duration, Instant},
};

use super::{console, limits, status_line};

const TICK: Duration = Duration::from_millis(50);
/// Runs shorter than this show no progress line.
const DELAY: Duration = Duration::from_secs(1);

static IS_USER_TYPING: AtomicBool = AtomicBool::new(false);

/// Runs `work`, while another thread flushes its answers and shows what `status` says.
pub fn watch<T>(status: impl FnMut() -> String + Send, work: impl FnOnce() -> T) -> T {
    watch_with(|| (), status, work)
}

/// As [`watch`], and that thread also calls `on_tick` several times a second.
pub fn watch_with<T>(
    on_tick: impl Fn() + Send,
    mut status: impl FnMut() -> String + Send,
    work: impl FnOnce() -> T,
) -> T {
    let (alive, ended) = mpsc::channel::<()>();
    let is_shown = !console::is_quiet() && io::stderr().is_terminal();
    let tick = move || {
        let mut busy_since = Instant::now();
        while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
            // What can't be flushed stays buffered, and the next write reports it.
            let _ = console::flush();
            on_tick();
            if IS_USER_TYPING.load(Relaxed) {
                busy_since = Instant::now();
                status_line::hide();
            } else if is_shown && busy_since.elapsed() >= DELAY {
                status_line::show(status());
            }
        }
        status_line::hide();
    };
    thread::scope(move |scope| {
        let _alive_until_work_ends = alive;
        // Without the thread, the same answers come with less feedback.
        let _ = limits::small_thread().spawn_scoped(scope, tick);
        work()
    })
}

/// Runs `read`, with no progress line in the way of whoever is typing.
pub fn while_user_types<T>(read: impl FnOnce() -> T) -> T {
    IS_USER_TYPING.store(true, Relaxed);
    status_line::hide();
    let result = read();
    IS_USER_TYPING.store(false, Relaxed);
    result
}
