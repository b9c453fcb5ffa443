//! Plays as records, for either game.

use dropsolve::record::{Played, Reader, Record, is_record};

use crate::problem::Problem;

pub struct Replay {
    pub played: Played,
    pub notes: Vec<String>,
}

/// The first record in `file`, if that starts as one does.
pub fn first(file: &[u8]) -> Result<Option<Replay>, Problem> {
    if is_record(file) != Some(true) {
        return Ok(None);
    }
    let mut records = Reader::new(file);
    let Some(record) = records.next().transpose().map_err(Problem::new)? else { return Ok(None) };
    let checked = record.check().map_err(Problem::new)?;
    let mut notes = vec![match checked.verdict {
        Ok(verdict) => format!("the record's play {verdict}"),
        Err(fault) => format!("{fault}; only its legal moves are used"),
    }];
    notes.extend(records.next().map(|_| "this is the first of several records".to_owned()));
    Ok(Some(Replay { played: checked.played, notes }))
}

pub fn text(record: &Record) -> Result<String, Problem> {
    let mut line = Vec::new();
    record.write_line(&mut line).map_err(Problem::new)?;
    String::from_utf8(line).map_err(Problem::new)
}
