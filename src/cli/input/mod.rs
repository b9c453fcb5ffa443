//! Turns the files on the command line into numbered batches of cases.
//!
//! Each file is read on a thread of its own, so that answers never wait for input that has not come.

pub mod extent;
mod feed;
mod format;
mod inbox;
mod records;
pub mod screenshot;
mod source;

use std::{
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    thread,
    time::Duration,
};

pub use self::{
    feed::tell,
    format::{Boards, CaseFormat, Hands},
    inbox::{Batch, Origin},
    records::Records,
    source::Source,
};
use self::{
    feed::{Count, Feed, Report},
    inbox::Inbox,
};
use super::{
    console,
    failure::{Exit, Failure, Result},
    options::InputOptions,
};

/// How long to look for data after the closing zeros. A program may keep its pipe open until we exit.
const PATIENCE_AFTER_ZEROS: Duration = Duration::from_millis(200);

/// Gives every wanted case to `sink`. Those before any bad input still get there.
pub fn read_all<F: CaseFormat>(
    format: &F,
    options: &InputOptions,
    mut sink: impl FnMut(Batch<F::Case>) -> Result,
) -> Result {
    let wanted = options.cases.clone().unwrap_or_default();
    let mut count = Count { cases_read: 0, wanted, reads_to_end: options.strict };
    let paths = paths(options);
    extent::begin(size(options).filter(|_| options.cases.is_none()));
    for (path, number) in paths.iter().zip(1..) {
        if count.wants_more() {
            let is_last = number == paths.len();
            count = read_file(format, open(format, path)?, count, is_last, &mut sink)?;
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

/// The bytes of all the input, if it is all in files.
pub fn size(options: &InputOptions) -> Option<u64> {
    paths(options).into_iter().map(Source::size_of).sum()
}

fn paths(options: &InputOptions) -> Vec<&Path> {
    match &options.files[..] {
        [] => vec![Path::new("-")],
        files => files.iter().map(PathBuf::as_path).collect(),
    }
}

fn open(format: &impl CaseFormat, path: &Path) -> Result<Source> {
    match path.to_str() {
        Some(text) if format.is_case(text) && !path.exists() => Ok(Source::of_argument(text)),
        _ => Source::open(path),
    }
}

fn read_file<F: CaseFormat>(
    format: &F,
    source: Source,
    count: Count,
    is_last_file: bool,
    sink: &mut impl FnMut(Batch<F::Case>) -> Result,
) -> Result<Count> {
    let name = source.name.clone();
    let may_block = source.may_block();
    let inbox = Arc::new(Inbox::new(may_block));
    let (reports, reported) = mpsc::channel();
    let feed = Feed { format: format.clone(), inbox: inbox.clone(), reports, is_last_file };
    // It is never joined, as it may wait for ever on a pipe.
    let started = thread::Builder::new().spawn(move || feed.run(source, count));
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
