//! The thread that reads one file, of cases or of records, into an inbox.

use std::sync::{Arc, mpsc};

use dropsolve::{
    content::Content,
    text::{Notice, ReadError},
};

use super::{
    extent,
    format::{CaseFormat, CaseReader},
    inbox::{Inbox, Origin},
    records::Records,
    source::Source,
};
use crate::cli::{
    console,
    failure::{Failure, Result},
    selection::Selection,
};

/// How far through the wanted cases reading has come.
#[derive(Clone)]
pub struct Count {
    pub cases_read: u64,
    pub wanted: Selection,
    pub reads_to_end: bool,
}

impl Count {
    pub fn wants_more(&self) -> bool {
        self.reads_to_end || self.wanted.has_any_after(self.cases_read)
    }
}

pub enum Report {
    CasesEnded(Count),
    /// What there is after the closing zeros.
    Rest(Vec<Notice>),
    Failed(Failure),
}

/// The reading thread's side.
pub struct Feed<F: CaseFormat> {
    pub format: F,
    pub inbox: Arc<Inbox<F::Case>>,
    pub reports: mpsc::Sender<Report>,
    pub is_last_file: bool,
}

impl<F: CaseFormat> Feed<F> {
    pub fn run(self, mut source: Source, count: Count) {
        let result = match (source.content(), self.format.for_records()) {
            (Ok(Content::Picture), _) => self.read_picture(&mut source, count),
            (Ok(Content::Records), Some(asked)) => {
                self.read_records(Records::new(source, asked), count)
            }
            (Ok(_), _) => self.read_cases(&mut source, count),
            (Err(error), _) => Err(Failure::reading(&source.name, &error)),
        };
        if let Err(failure) = result {
            self.report(Report::Failed(failure));
        }
    }

    fn read_picture(&self, source: &mut Source, mut count: Count) -> Result {
        count.cases_read += 1;
        if count.wanted.contains(count.cases_read) {
            let (case, screenshot) = self.format.case_in_picture(source)?;
            self.put(count.cases_read, case, Some(Origin::Picture(screenshot)));
        }
        self.end_cases(count);
        Ok(())
    }

    fn read_records(&self, mut records: Records, mut count: Count) -> Result {
        while count.wants_more()
            && let Some((number, replay)) = records.next_replay()?
        {
            let case = self.format.case_in(&replay.played).map_err(|why| records.refuse(why))?;
            count.cases_read += 1;
            if count.wanted.contains(count.cases_read) {
                if let Err(fault) = &replay.verdict {
                    records.warn(format_args!("{fault}; only its legal moves are used"));
                }
                let origin = Origin::Record { played: replay.played, line: records.line() };
                self.put(number.unwrap_or(count.cases_read), case, Some(origin));
            }
        }
        self.end_cases(count);
        Ok(())
    }

    fn read_cases(&self, source: &mut Source, count: Count) -> Result {
        self.format.before_text(source);
        let cases_before = count.cases_read;
        self.read(source, count).map_err(|error| match error {
            ReadError::Io(error) => Failure::reading(&source.name, &error),
            ReadError::Input(mut error) => {
                error.help = self.format.advice(source.first_lines(error.line), &error);
                error.case += cases_before;
                Failure::bad_input(&source.name, *error)
            }
        })
    }

    fn read(&self, source: &mut Source, mut count: Count) -> Result<(), ReadError> {
        let name = source.name.clone();
        let is_typed = source.is_terminal();
        let mut reader = self.format.reader(source);
        while count.wants_more() {
            let next = reader.next();
            tell(&name, reader.take_notices());
            let Some(case) = next.transpose()? else { break };
            count.cases_read += 1;
            if count.wanted.contains(count.cases_read) {
                self.put(count.cases_read, case, None);
            }
        }
        self.end_cases(count);
        // What is typed after the closing zeros is meant for the shell.
        if !is_typed {
            reader.check_rest()?;
            self.report(Report::Rest(reader.take_notices()));
        }
        Ok(())
    }

    fn put(&self, number: u64, case: F::Case, origin: Option<Origin>) {
        let weight = self.format.weight(&case);
        extent::add_case();
        self.inbox.put(number, case, origin, weight);
    }

    fn end_cases(&self, count: Count) {
        if self.is_last_file || !count.wants_more() {
            extent::end();
        }
        self.report(Report::CasesEnded(count));
        self.inbox.close();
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
            _ => console::note(format_args!("{file}: {notice}")),
        }
    }
}
