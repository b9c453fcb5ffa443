//! `dropsolve check`

mod boards;
mod coverage;
mod fault;
mod hands;
mod judge;
mod program;
mod round;
mod subject;

use std::{ffi::OsString, path::PathBuf, time::Duration};

use clap::Subcommand;
use dropsolve::rtetris::PieceOrder;

use self::{judge::Judge, program::Program, round::Round, subject::Subject};
use crate::cli::{
    console,
    contest::{Bubble, Dealt, Rtetris},
    failure::{Exit, Failure, Result},
    input, interrupt,
    options::{InputOptions, Threads, parse_time},
    tables::TableOptions,
};

const AFTER_HELP: &str = "\
The program reads contest input and prints the judge's text. It is run directly, never
through a shell. A case that it fails is shrunk and printed, and the exit status is 4.
Otherwise a note says what it has passed, also after Ctrl-C.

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
        // The program has a process group of its own, which the terminal's signals don't reach.
        interrupt::listen_for_quit();
        Threads::default().start()?;
        match self.game {
            Game::Rtetris { pieces, tables, trial } => {
                let table = tables.open()?;
                let dealt = hands::rounds(&table, trial.seed, trial.count);
                trial.run(Rtetris::new(&table, pieces), dealt)
            }
            Game::Bubble(trial) => {
                let dealt = boards::rounds(trial.seed, trial.count);
                let is_dealt = trial.files.is_empty();
                let exit = trial.run(Bubble::new()?, dealt)?;
                if is_dealt && exit == Exit::Success {
                    console::note(format_args!(
                        "this does not test speed: the large boards are eased to {} positions, and a random one may have millions. \
                         For those, run `dropsolve deal bubble > full.in`, and then `dropsolve check bubble full.in -- COMMAND`",
                        boards::MOST_POSITIONS
                    ));
                }
                Ok(exit)
            }
        }
    }
}

impl Trial {
    /// The `dealt` cases are used if no file is named.
    fn run<S: Subject>(self, subject: S, dealt: Vec<Round<'_, S::Case>>) -> Result<Exit> {
        let mut rounds = dealt;
        let mut count = self.count;
        if !self.files.is_empty() {
            let mut cases = Vec::new();
            let options = InputOptions { files: self.files, cases: None, strict: false };
            input::read_all(&subject.format(), &options, |batch| {
                cases.extend(batch.cases.into_iter().map(Dealt::of_kind("given")));
                Ok(())
            })?;
            count = cases.len();
            rounds = vec![Round::new(cases)];
        }
        if count == 0 {
            return Err(Failure::usage("there are no cases to check"));
        }
        Judge::new(subject, Program { command: self.command }, self.time_limit).check(rounds, count)
    }
}
