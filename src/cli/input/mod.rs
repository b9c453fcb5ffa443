//! Turns the files on the command line into numbered batches of cases.
//!
//! Each file is read on a thread of its own, so that answers never wait for input that has not come.

mod format;
mod inbox;
mod source;

use std::{
    path::PathBuf,
    sync::{Arc, mpsc},
    time::Duration,
};

use dropsolve::text::{Notice, ReadError};

use self::{format::CaseReader, inbox::Inbox};
pub use self::{
    format::{Boards, CaseFormat, Hands, Layout},
    inbox::Batch,
    source::Source,
};
use super::{
    console,
    failure::{Exit, Failure, Result},
    limits,
    options::InputOptions,
    selection::Selection,
};

/// How long to look for data after the closing zeros. A program may keep its pipe open until we exit.
const PATIENCE_AFTER_ZEROS: Duration = Duration::from_millis(200);

/// Gives every wanted case to `sink`. Those before any bad input still get there.
pub fn read_all<F: CaseFormat>(
    format: &F,
    options: &InputOptions,
    mut sink: impl FnMut(Batch<F::Case>) -> Result,
) -> Result {
    let (wanted, stdin) = (options.cases.clone().unwrap_or_default(), [PathBuf::from("-")]);
    let mut count = Count { cases_read: 0, wanted, reads_to_end: options.strict };
    for path in if options.files.is_empty() { &stdin[..] } else { &options.files } {
        if count.wants_more() {
            count = read_file(format, Source::open(path)?, count, &mut sink)?;
        }
    }
    let Count { cases_read, wanted, .. } = count;
    if let Some(case) = options.cases.as_ref().and(wanted.first_range_after(cases_read)) {
        console::warn(format_args!(
            "--cases asks for case {case}, but the input has only {cases_read}"
        ));
    }
    Ok(())
}

/// How far through the wanted cases reading has come.
#[derive(Clone)]
struct Count {
    cases_read: u64,
    wanted: Selection,
    reads_to_end: bool,
}

impl Count {
    fn wants_more(&self) -> bool {
        self.reads_to_end || self.wanted.has_any_after(self.cases_read)
    }
}

fn read_file<F: CaseFormat>(
    format: &F,
    source: Source,
    count: Count,
    sink: &mut impl FnMut(Batch<F::Case>) -> Result,
) -> Result<Count> {
    let (name, may_block) = (source.name.clone(), source.may_block());
    let (inbox, (reports, reported)) = (Arc::new(Inbox::new(may_block)), mpsc::channel());
    let feed = Feed { format: format.clone(), inbox: inbox.clone(), reports };
    // It is never joined, as it may wait for ever on a pipe.
    let started = limits::small_thread().spawn(move || feed.run(source, count));
    started.map_err(|error| Failure::reading(&name, &error))?;
    while let Some(batch) = inbox.take() {
        sink(batch)?;
    }
    let mut count = Err(Failure::new(Exit::File, format_args!("reading {name} stopped early")));
    loop {
        let patience =
            if may_block && count.is_ok() { PATIENCE_AFTER_ZEROS } else { Duration::MAX };
        match reported.recv_timeout(patience) {
            Ok(Report::CasesEnded(reached)) => count = Ok(reached),
            Ok(Report::Rest(notices)) => tell(&name, notices),
            Ok(Report::Failed(failure)) => return Err(failure),
            Err(_) => return count,
        }
    }
}

enum Report {
    CasesEnded(Count),
    /// What there is after the closing zeros.
    Rest(Vec<Notice>),
    Failed(Failure),
}

/// The reading thread's side.
struct Feed<F: CaseFormat> {
    format: F,
    inbox: Arc<Inbox<F::Case>>,
    reports: mpsc::Sender<Report>,
}

impl<F: CaseFormat> Feed<F> {
    fn run(self, mut source: Source, count: Count) {
        let cases_before = count.cases_read;
        let failure = match self.read(&mut source, count) {
            Ok(()) => return,
            Err(ReadError::Io(error)) => Failure::reading(&source.name, &error),
            Err(ReadError::Input(mut error)) => {
                error.help = self.format.advice(source.first_lines(error.line), &error);
                error.case += cases_before;
                Failure::bad_input(&source.name, *error)
            }
        };
        self.report(Report::Failed(failure));
    }

    fn read(&self, source: &mut Source, mut count: Count) -> Result<(), ReadError> {
        let (name, is_typed) = (source.name.clone(), source.is_terminal());
        let mut reader = self.format.reader(source);
        while count.wants_more() {
            let next = reader.next();
            tell(&name, reader.take_notices());
            let Some(case) = next.transpose()? else { break };
            count.cases_read += 1;
            if count.wanted.contains(count.cases_read) {
                let weight = self.format.weight(&case);
                self.inbox.put(count.cases_read, case, weight);
            }
        }
        self.report(Report::CasesEnded(count));
        self.inbox.close();
        // What is typed after the closing zeros is meant for the shell.
        if !is_typed {
            reader.check_rest()?;
            self.report(Report::Rest(reader.take_notices()));
        }
        Ok(())
    }

    fn report(&self, report: Report) {
        // Nobody listens once the run has failed, or has stopped waiting.
        let _ = self.reports.send(report);
    }
}

impl<F: CaseFormat> Drop for Feed<F> {
    fn drop(&mut self) {
        self.inbox.close();
    }
}

pub fn tell(file: &str, notices: Vec<Notice>) {
    for notice in notices {
        match notice {
            Notice::TrailingData { .. } => console::warn(format_args!("{file}: {notice}")),
            Notice::GameId { .. } => {
                console::note(format_args!("{file}: {notice}: for that, pass --game tatham"))
            }
            _ => console::note(format_args!("{file}: {notice}")),
        }
    }
}
