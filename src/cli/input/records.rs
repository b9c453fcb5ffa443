//! The records of a file, replayed, with failures that say where they are.

use std::fmt::Display;

use dropsolve::record::{Asked, BadRecord, Checked, Reader, RecordError};

use super::source::Source;
use crate::cli::{
    console,
    failure::{Failure, Result},
    rule_options::choice_of_games,
};

pub struct Records {
    name: String,
    reader: Reader<Source>,
    asked: Asked,
    /// How many have been read.
    pub count: u64,
}

impl Records {
    pub fn new(source: Source, asked: Asked) -> Self {
        Self { name: source.name.clone(), reader: Reader::new(source), asked, count: 0 }
    }

    /// The next record's replay, with its case's number if it gives one.
    pub fn next_replay(&mut self) -> Result<Option<(Option<u64>, Checked)>> {
        let Some(record) = self.reader.next() else { return Ok(None) };
        self.count += 1;
        for key in self.reader.take_unknown_keys() {
            self.warn(format_args!("ignored the unknown key `{key}`"));
        }
        let record = record.map_err(|error| match error {
            RecordError::Io(error) => Failure::reading(&self.name, &error),
            RecordError::Invalid { line, column, message } => {
                self.failure_at((line, column), message)
            }
        })?;
        let replay = record.check_with(&self.asked).map_err(|bad| match bad {
            BadRecord::Contradiction { .. } => self
                .refuse(bad)
                .help("a record keeps the rules that it names: leave the option out"),
            BadRecord::Variant(_) => self.refuse(bad).help(choice_of_games()),
            _ => self.refuse(bad),
        })?;
        Ok(Some((record.case(), replay)))
    }

    /// The latest record as it was written.
    pub fn line(&self) -> Vec<u8> {
        self.reader.line()
    }

    /// A failure about the latest record.
    pub fn refuse(&self, reason: impl Display) -> Failure {
        self.failure_at(self.reader.place(), format_args!("record {}: {reason}", self.count))
    }

    pub fn warn(&self, message: impl Display) {
        console::warn(format_args!("{}: record {}: {message}", self.name, self.count));
    }

    fn failure_at(&self, (line, column): (usize, usize), message: impl Display) -> Failure {
        Failure::usage(format_args!("{}:{line}:{column}: {message}", self.name))
    }
}
