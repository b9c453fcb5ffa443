//! `dropsolve check`

mod judge;
mod program;
mod subject;

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::Subcommand;
use dropsolve::rtetris::PieceOrder;

use self::{
    judge::Judge,
    program::Program,
    subject::{Bubble, Rtetris, Subject},
};
use crate::cli::{
    failure::{Exit, Failure, Result},
    input,
    options::{InputOptions, Threads, parse_time},
    tables::TableOptions,
};

const AFTER_HELP: &str = "\
The program reads contest input and prints the judge's text. It is run directly, never
through a shell. A case that it fails is shrunk and printed, and the exit status is 4.

Examples:
  dropsolve check rtetris -- ./mine
  dropsolve check bubble boards.in --time-limit 2s -- python3 mine.py > failing.in";

/// Test your own solution, and find a small case that it gets wrong
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(Subcommand)]
enum Game {
    /// Test a solution of Rtetris
    #[command(after_help = AFTER_HELP)]
    Rtetris {
        /// The pieces that the digits 1 to 7 stand for
        #[arg(long, value_name = "LETTERS", default_value = "IJLOSTZ")]
        pieces: PieceOrder,

        #[command(flatten)]
        tables: TableOptions,

        #[command(flatten)]
        trial: Trial,
    },
    /// Test a solution of Bubble Breaker
    #[command(after_help = AFTER_HELP)]
    Bubble(Trial),
}

#[derive(clap::Args)]
struct Trial {
    /// Files of cases [default: dealt cases]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,

    /// How many cases to deal
    #[arg(long, value_name = "N", default_value_t = 600, conflicts_with = "files")]
    count: usize,

    /// Which cases to deal
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "files")]
    seed: u64,

    /// How long the program may take on one case
    #[arg(long, value_name = "TIME", default_value = "5s", value_parser = parse_time)]
    time_limit: Duration,

    /// The program, and its arguments
    #[arg(value_name = "COMMAND", last = true, required = true)]
    command: Vec<OsString>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        Threads::default().start()?;
        match self.game {
            Game::Rtetris { pieces, tables, trial } => {
                trial.run(Rtetris::new(&tables.open()?, pieces))
            }
            Game::Bubble(trial) => trial.run(Bubble::new()?),
        }
    }
}

impl Trial {
    fn run<S: Subject>(self, subject: S) -> Result<Exit> {
        let mut cases: Vec<S::Case> = Vec::new();
        if self.files.is_empty() {
            cases = subject.deal(self.seed, self.count)?;
        } else {
            let options = InputOptions { files: self.files, cases: None, strict: false };
            input::read_all(&subject.format(), &options, |batch| {
                cases.extend(batch.cases);
                Ok(())
            })?;
        }
        if cases.is_empty() {
            return Err(Failure::usage("there are no cases to check"));
        }
        cases.sort_by_key(S::size);
        Judge::new(subject, Program { command: self.command, time_limit: self.time_limit })
            .check(&cases)
    }
}
