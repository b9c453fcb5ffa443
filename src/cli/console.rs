//! Standard output for answers, and standard error for everything else.

use std::{
    fmt::Display,
    io::{self, BufWriter, Write},
    path::Path,
    sync::{
        LazyLock, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};

use super::{
    failure::{Exit, Failure, Result},
    status_line,
};

static ANSWERS: LazyLock<Mutex<BufWriter<Stdout>>> =
    LazyLock::new(|| Mutex::new(BufWriter::with_capacity(64 << 10, Stdout)));
static IS_QUIET: AtomicBool = AtomicBool::new(false);

/// Standard output, with any progress line moved out of its way.
struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        status_line::suspend(|| io::stdout().write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        io::stdout().flush()
    }
}

fn answers() -> MutexGuard<'static, BufWriter<Stdout>> {
    ANSWERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Prints whole lines, at the next [`flush`] or sooner.
pub fn print(lines: impl AsRef<[u8]>) -> Result {
    answers().write_all(lines.as_ref()).map_err(Failure::printing)
}

/// The buffer behind [`print`], for whatever writes whole lines to a stream.
pub struct Answers;

impl Write for Answers {
    fn write(&mut self, lines: &[u8]) -> io::Result<usize> {
        answers().write_all(lines).map(|()| lines.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        answers().flush()
    }
}

/// Adds `lines` to `text`, set in under an answer.
pub fn indent(lines: impl IntoIterator<Item = String>, text: &mut Vec<u8>) {
    lines.into_iter().for_each(|line| add_line("  ", &line, text));
}

/// Adds `hints` to `text`, under a heading.
pub fn list_hints(hints: impl ExactSizeIterator<Item = String>, text: &mut Vec<u8>) {
    let heading =
        if hints.len() == 0 { "There is no legal first move." } else { "First moves, best first:" };
    add_line("  ", heading, text);
    hints.for_each(|hint| add_line("  - ", &hint, text));
}

fn add_line(margin: &str, line: &str, text: &mut Vec<u8>) {
    for part in [margin, line, "\n"] {
        text.extend_from_slice(part.as_bytes());
    }
}

pub fn flush() -> Result {
    answers().flush().map_err(Failure::printing)
}

/// Ends the process from any thread, between two lines of output.
pub fn flush_and_exit(status: u8) -> ! {
    status_line::hide_for_good();
    let mut answers = answers();
    // The exit status already says that the output is incomplete.
    let _ = answers.flush();
    std::process::exit(status.into())
}

/// Whether nobody is left to read standard output.
#[cfg(unix)]
pub fn has_reader_gone() -> bool {
    use rustix::event::{PollFd, PollFlags, Timespec, poll};
    let stdout = io::stdout();
    // macOS reports nothing, not even a hang-up, about a file that is polled for no event.
    let mut watched = [PollFd::new(&stdout, PollFlags::OUT)];
    poll(&mut watched, Some(&Timespec::default())).is_ok()
        && watched[0].revents().intersects(PollFlags::ERR | PollFlags::HUP)
}

/// Here only the next write can tell.
#[cfg(not(unix))]
pub fn has_reader_gone() -> bool {
    false
}

/// Whether standard output is a terminal that wants colour.
pub fn has_colour() -> bool {
    // Making the stream turns escape codes on, where a console needs that.
    AutoStream::auto(io::stdout()).current_choice() != ColorChoice::Never
}

/// The width of the terminal, or else `COLUMNS`, or else 80.
pub fn width() -> usize {
    let of_terminal =
        terminal_size::terminal_size_of(io::stdout()).map(|(width, _)| width.0.into());
    of_terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80)
}

/// Hides notes and progress from now on.
pub fn set_quiet(is_quiet: bool) {
    IS_QUIET.store(is_quiet, Relaxed);
}

pub fn is_quiet() -> bool {
    IS_QUIET.load(Relaxed)
}

/// `text` with every character escaped that could steer a terminal or turn the text round, but for
/// line feeds.
pub fn printable(text: impl Display) -> String {
    let mut safe = String::new();
    for symbol in text.to_string().chars() {
        let turns_text = matches!(symbol, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if symbol.is_control() && symbol != '\n' || turns_text {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
    }
    safe
}

/// A file's name, safe to print on one line.
pub fn shown(path: &Path) -> String {
    printable(path.display()).replace('\n', "\\n")
}

pub fn note(message: impl Display) {
    if !is_quiet() {
        tell_as("note", AnsiColor::Green, message);
    }
}

pub fn warn(message: impl Display) {
    tell_as("warning", AnsiColor::Yellow, message);
}

pub fn report(failure: &Failure) -> Exit {
    if !failure.is_closed_pipe() {
        tell(failure.render(|text| printable(text)));
    }
    failure.exit()
}

fn tell_as(label: &str, colour: AnsiColor, message: impl Display) {
    let style = Style::new().bold().fg_color(Some(colour.into()));
    tell(format_args!("{style}{label}{style:#}: {}", printable(message)));
}

/// Writes a line to standard error, after the answers so far.
pub fn tell(line: impl Display) {
    // What can't be flushed stays buffered, and the last flush reports it.
    let _ = flush();
    // Stripped here, it goes out in one write, which another process's lines can't split.
    let line = match AutoStream::choice(&io::stderr()) {
        ColorChoice::Never => anstream::adapter::strip_str(&format!("{line}\n")).to_string(),
        _ => format!("{line}\n"),
    };
    // There is nowhere left to report a failure to.
    let _ = status_line::suspend(|| anstream::stderr().write_all(line.as_bytes()));
}
