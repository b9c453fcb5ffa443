//! Ctrl-C, SIGTERM and SIGHUP: the first ends the run tidily, and a second ends it at once.

use std::{
    process,
    sync::{Mutex, OnceLock, PoisonError, RwLock},
    thread,
    time::{Duration, Instant},
};

use dropsolve::bubble::solver::Monitor;

use super::{console, limits, status_line};

/// One request can come twice: `timeout` signals both its child and the child's group.
const ECHO: Duration = Duration::from_millis(500);

/// The exit status that the first signal asks for, and when it came.
static FIRST: OnceLock<(u8, Instant)> = OnceLock::new();
static SEARCH: OnceLock<Monitor> = OnceLock::new();
/// Shared by the work that the first signal waits for.
static BUSY: RwLock<()> = RwLock::new(());
/// How long the first signal leaves for [`wind_down`].
static GRACE: OnceLock<Duration> = OnceLock::new();
static LAST_WORDS: Mutex<Option<LastWords>> = Mutex::new(None);

type LastWords = Box<dyn FnOnce() + Send>;

#[cfg(unix)]
pub fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGTERM};
    listen_for(&[SIGHUP, SIGINT, SIGTERM]);
}

/// Makes Ctrl-\ end the run tidily too, for a command that would otherwise leave a process behind.
pub fn listen_for_quit() {
    #[cfg(unix)]
    listen_for(&[signal_hook::consts::SIGQUIT]);
}

/// If this fails, a signal still ends the process in the system's own way.
#[cfg(unix)]
fn listen_for(signals: &[i32]) {
    use signal_hook::iterator::Signals;
    let wanted = signals.iter().copied().filter(|&signal| !super::system::is_ignored(signal));
    let Ok(mut signals) = Signals::new(None::<i32>) else { return };
    let handle = signals.handle();
    if limits::small_thread()
        .spawn(move || signals.forever().for_each(|signal| hear(signal as u8)))
        .is_ok()
    {
        wanted.for_each(|signal| drop(handle.add_signal(signal)));
    }
}

#[cfg(not(unix))]
pub fn listen() {
    const SIGINT: u8 = 2;
    let _ = ctrlc::set_handler(|| hear(SIGINT));
}

fn hear(signal: u8) {
    let status = 128 + signal;
    let is_first = FIRST.set((status, Instant::now())).is_ok();
    SEARCH.get().inspect(|search| search.cancel());
    let finish_after_grace = move || {
        thread::sleep(GRACE.get().copied().unwrap_or_default());
        finish(status)
    };
    let must_end = match is_first {
        // Waiting is left to another thread, so that this one can hear a second signal.
        true => limits::small_thread().spawn(finish_after_grace).is_err(),
        false => FIRST.get().is_some_and(|(_, came)| came.elapsed() > ECHO),
    };
    if must_end {
        status_line::hide_for_good();
        process::exit(status.into());
    }
}

fn finish(status: u8) {
    let _idle = BUSY.write().unwrap_or_else(PoisonError::into_inner);
    if let Some(say) = take_last_words() {
        status_line::hide_for_good();
        say();
    }
    console::flush_and_exit(status)
}

/// Has `say` run if a signal ends the process, in place of any earlier last words.
pub fn set_last_words(say: impl FnOnce() + Send + 'static) {
    *LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner) = Some(Box::new(say));
}

/// Withdraws the last words, so that they are said once or not at all.
pub fn take_last_words() -> Option<LastWords> {
    LAST_WORDS.lock().unwrap_or_else(PoisonError::into_inner).take()
}

/// The exit status to give, if a signal has come.
pub fn status() -> Option<u8> {
    FIRST.get().map(|&(status, _)| status)
}

/// Makes a signal cancel this search.
pub fn cancels(search: Monitor) {
    SEARCH.get_or_init(|| search);
}

/// Runs `work` to its end, unless a signal has already come: then the process ends instead.
/// Calls must not nest.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let busy = BUSY.read().unwrap_or_else(PoisonError::into_inner);
    if let Some(status) = status() {
        drop(busy);
        finish(status);
    }
    work()
}

/// Runs `work` to its end, even if a signal has come. From now on, the first signal leaves
/// this much `grace` for more such work. Calls must not nest.
pub fn wind_down<T>(grace: Duration, work: impl FnOnce() -> T) -> T {
    GRACE.get_or_init(|| grace);
    let _busy = BUSY.read().unwrap_or_else(PoisonError::into_inner);
    work()
}
