//! `dropsolve dump`

use std::io::{self, Write};

use clap::ValueEnum;
use dropsolve::{
    draw::Filmstrip,
    rtetris::{Move, Piece, Profile, Table, TableError, Transition},
};
use indicatif::{HumanBytes, HumanCount};
use serde::Serialize;

use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    options::profile_in,
    painter,
    tables::{self, TableOptions},
};

const AFTER_HELP: &str = "\
With no options it prints a summary. A rotation counts clockwise quarter turns,
and a column is that of the piece's leftmost cell, from 1.

Examples:
  dropsolve dump
  dropsolve dump --profile 0,0,1,1,2,2 --piece T
  dropsolve dump --all --format csv > transitions.csv";

/// Show what is in an Rtetris table
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(group = clap::ArgGroup::new("which").args(["pit", "table"]))]
pub struct Args {
    #[command(flatten)]
    tables: TableOptions,

    /// List and draw the transitions from these column heights, such as 0,0,1,1,2,2
    #[arg(long, value_name = "HEIGHTS")]
    profile: Option<String>,

    /// List only the transitions of this piece
    #[arg(long, value_name = "LETTER")]
    piece: Option<Piece>,

    /// List every transition, one a line
    #[arg(long, conflicts_with_all = ["profile", "piece"])]
    all: bool,

    /// How to list transitions; csv and jsonl list them all unless told which
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    Text,
    Csv,
    Jsonl,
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

impl Args {
    pub fn run(self) -> Result<Exit> {
        let table = self.tables.open()?;
        let profile =
            self.profile.as_ref().map(|heights| profile_in(table.pit(), "--profile", heights));
        let profile = profile.transpose()?;
        let explain = |error: TableError| self.tables.explain_for(table.pit(), error, Exit::File);
        if self.format == Format::Csv {
            console::print(csv_header(table.pit().width()))?;
        }
        if let Some(profile) = profile {
            for piece in Piece::ALL.into_iter().filter(|&piece| self.wants(piece)) {
                self.show(profile, piece, &table.transitions(profile, piece).map_err(explain)?)?;
            }
        } else if self.all || self.piece.is_some() || self.format != Format::Text {
            let mut line = Vec::new();
            for transition in table.all_transitions() {
                self.list(&transition.map_err(explain)?, &mut line)?;
            }
        } else {
            console::print(summary(&table))?;
        }
        Ok(Exit::Success)
    }

    fn wants(&self, piece: Piece) -> bool {
        self.piece.is_none_or(|wanted| wanted == piece)
    }

    /// Lists one piece's transitions from one profile, with drawings if the format is for people.
    fn show(&self, profile: Profile, piece: Piece, transitions: &[Transition]) -> Result {
        transitions.iter().try_for_each(|transition| self.list(transition, &mut Vec::new()))?;
        if self.format != Format::Text {
            return Ok(());
        }
        console::print(match transitions {
            [] => format!("{piece} has no legal move on {profile}\n\n"),
            _ => Filmstrip::of_transitions(transitions).to_text(painter::screen()) + "\n",
        })
    }

    /// `line` is scratch space.
    fn list(&self, transition: &Transition, line: &mut Vec<u8>) -> Result {
        if !self.wants(transition.drop.piece) {
            return Ok(());
        }
        line.clear();
        write_transition(self.format, transition, line).map_err(Failure::printing)?;
        console::print(line)
    }
}

fn write_transition(format: Format, transition: &Transition, line: &mut Vec<u8>) -> io::Result<()> {
    let Transition { from, drop: Move { piece, rotation, column, cleared, .. }, to, .. } =
        *transition;
    match format {
        Format::Text => writeln!(
            line,
            "{from}  {piece}  rotation {rotation}  column {column}  cleared {cleared}  ->  {to}"
        ),
        Format::Csv => writeln!(line, "{from},{piece},{rotation},{column},{cleared},{to}"),
        Format::Jsonl => {
            let (profile, piece, next) = (from.heights(), piece.letter(), to.heights());
            let record = TransitionRecord { profile, piece, rotation, column, cleared, next };
            serde_json::to_writer(&mut *line, &record)?;
            writeln!(line)
        }
    }
}

fn csv_header(width: usize) -> String {
    let numbered = |name| (1..=width).map(|x| format!("{name}{x}")).collect::<Vec<_>>().join(",");
    format!("{},piece,rotation,column,cleared,{}\n", numbered("h"), numbered("next"))
}

fn summary(table: &Table) -> String {
    let (pit, bytes) = (table.pit(), table.as_bytes().len() as u64);
    let (gap_free, resting) = (pit.gap_free_profiles(), pit.resting_profiles());
    let counts = Piece::ALL.map(|piece| (piece, table.transition_count(piece)));
    let by_piece =
        counts.map(|(piece, count)| format!("  {piece}  {:>17}\n", HumanCount(count).to_string()));
    format!(
        "Path         {path}\n\
         Version      {version}\n\
         Pit          {pit}\n\
         Size         {size} ({bytes} bytes)\n\
         Checksum     {checksum:08x}\n\
         States       {resting}\n\
         Transitions  {transitions}\n\
         {by_piece}\n\
         Each of {width} columns is 0 to {height} high, which makes {gap_free} gap-free profiles.\n\
         In {full} of them no column is empty, so the bottom row is full and vanishes:\n\
         each is the same state as that profile lowered. That leaves {resting} states.\n",
        path = tables::name_of(table),
        version = table.version(),
        size = HumanBytes(bytes),
        bytes = HumanCount(bytes),
        checksum = table.checksum(),
        transitions = HumanCount(counts.iter().map(|&(_, count)| count).sum()),
        by_piece = by_piece.concat(),
        width = pit.width(),
        height = pit.height(),
        full = HumanCount(gap_free - resting),
        gap_free = HumanCount(gap_free),
        resting = HumanCount(resting),
    )
}
