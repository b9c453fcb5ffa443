//! Transitions, one a line.

use std::io::{self, Write};

use clap::ValueEnum;
use dropsolve::rtetris::{Move, Transition};
use serde::Serialize;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    Jsonl,
    Dot,
}

#[derive(Serialize)]
struct TransitionRecord<'a> {
    profile: &'a [u8],
    piece: char,
    rotation: u8,
    column: u8,
    cleared: u8,
    next: &'a [u8],
}

pub fn write_transition(
    format: Format,
    transition: &Transition,
    line: &mut Vec<u8>,
) -> io::Result<()> {
    let Transition { from, drop: Move { piece, rotation, column, cleared, .. }, to, .. } =
        *transition;
    match format {
        Format::Text | Format::Dot => writeln!(
            line,
            "{from}  {piece}  rotation {rotation}  column {column}  cleared {cleared}  ->  {to}"
        ),
        Format::Csv => writeln!(line, "{from},{piece},{rotation},{column},{cleared},{to}"),
        Format::Jsonl => {
            let profile = from.heights();
            let piece = piece.letter();
            let next = to.heights();
            let record = TransitionRecord { profile, piece, rotation, column, cleared, next };
            serde_json::to_writer(&mut *line, &record)?;
            writeln!(line)
        }
    }
}

pub fn csv_header(width: usize) -> String {
    format!("{},piece,rotation,column,cleared,{}\n", numbered("h", width), numbered("next", width))
}

/// The headings for each column of a pit, as in `h1,h2`.
pub fn numbered(name: &str, width: usize) -> String {
    (1..=width).map(|x| format!("{name}{x}")).collect::<Vec<_>>().join(",")
}
