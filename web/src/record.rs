//! Plays as records, for either game.

use dropsolve::{
    bubble::game::NamedGame,
    record::{Asked, Played, Reader, Record, Verdict},
};

use crate::problem::Problem;

pub struct Replay {
    pub played: Played,
    /// How many of its moves to open it after.
    pub made: usize,
    pub name: Option<NamedGame>,
    pub notes: Vec<String>,
}

/// The first record in `file`. The page's `settings` supply the rules that it does not name, unless
/// they contradict those that it does.
pub fn first(file: &[u8], settings: &Asked) -> Result<Replay, Problem> {
    let mut records = Reader::new(file);
    let record = records.next().ok_or_else(|| Problem::new("expected a record, found none"))?;
    let record = record.map_err(Problem::new)?;
    let checked = record.check_with(settings).or_else(|_| record.check()).map_err(Problem::new)?;
    let is_finished = matches!(
        checked.verdict,
        Ok(Verdict::Finished(_) | Verdict::Won { .. } | Verdict::Lost { .. })
    );
    let made = checked.made.unwrap_or(if is_finished { 0 } else { usize::MAX });
    let mut notes = vec![match checked.verdict {
        Ok(verdict) => format!("the record's play {verdict}"),
        Err(fault) => format!("{fault}; only its legal moves are used"),
    }];
    notes.extend(records.next().map(|_| "this is the first of several records".to_owned()));
    Ok(Replay { played: checked.played, made, name: checked.name, notes })
}

/// The file for a play of which this many moves are `made`, with its result.
pub fn text(record: &Record, made: usize) -> Result<String, Problem> {
    let checked = record.check().map_err(Problem::new)?;
    let mut line = Vec::new();
    Record::of_checked(1, &checked)
        .with_moves_made(made)
        .write_line(&mut line)
        .map_err(Problem::new)?;
    String::from_utf8(line).map_err(Problem::new)
}
