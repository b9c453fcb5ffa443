//! The one line of progress at the bottom of a terminal.

use std::sync::{Mutex, MutexGuard, PoisonError};

use indicatif::{ProgressBar, ProgressStyle};

static LINE: Mutex<Line> = Mutex::new(Line { bar: None, is_barred: false });

struct Line {
    bar: Option<ProgressBar>,
    is_barred: bool,
}

pub fn show(status: String) {
    let style = || ProgressStyle::with_template("{wide_msg}").expect("the template is valid");
    let mut line = line();
    if !line.is_barred {
        line.bar
            .get_or_insert_with(|| ProgressBar::new_spinner().with_style(style()))
            .set_message(status);
    }
}

pub fn hide() {
    if let Some(bar) = line().bar.take() {
        bar.finish_and_clear();
    }
}

/// Hides the line, and keeps [`show`] from bringing it back.
pub fn hide_for_good() {
    line().is_barred = true;
    hide();
}

/// Runs `write` with the line off the screen.
pub fn suspend<T>(write: impl FnOnce() -> T) -> T {
    let bar = line().bar.clone();
    match bar {
        Some(bar) => bar.suspend(write),
        None => write(),
    }
}

fn line() -> MutexGuard<'static, Line> {
    LINE.lock().unwrap_or_else(PoisonError::into_inner)
}
