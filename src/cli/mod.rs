//! Arguments in, exit status out.

mod board_options;
mod commands;
mod console;
mod contest;
mod failure;
mod input;
mod interrupt;
mod limits;
mod options;
mod painter;
mod pipeline;
mod progress;
mod record_options;
mod rule_options;
mod selection;
mod status_line;
mod system;
mod tables;
mod unanswered;

use std::{env, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use self::{
    commands::{
        bubble, check, deal, dump, generate, manual, pieces, play, replay, review, rtetris, verify,
    },
    failure::{Exit, Failure, Result},
};

const AFTER_HELP: &str = "\
Examples:
  dropsolve rtetris hands.in              Answer as the judge expects
  dropsolve rtetris --hand JOSLIIL --show Draw the best play of one hand
  dropsolve bubble boards.in --moves      List the moves under each score
  dropsolve dump --profile 0,0,1,1,2,2    Look inside the table

Exit status:
  0    Every case answered and proven
  1    A file could not be read or written, a named table is damaged, or memory ran out
  2    Bad arguments or bad input
  3    Every case answered, at least one not proven best
  4    replay, review, verify, check or pieces found something wrong
  130  Interrupted by Ctrl-C; 143 by SIGTERM, and 129 by SIGHUP";

/// Finds the best play in Rtetris and Bubble Breaker, exactly.
#[derive(Parser)]
#[command(version, max_term_width = 100, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Rtetris(rtetris::Args),
    Bubble(Box<bubble::Args>),
    Play(play::Args),
    Replay(replay::Args),
    Review(review::Args),
    Generate(generate::Args),
    Dump(dump::Args),
    Verify(verify::Args),
    Deal(deal::Args),
    Check(check::Args),
    Pieces(pieces::Args),
    /// Print a script that completes dropsolve's arguments in a shell
    #[command(after_help = "Example:\n  source <(dropsolve completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
    /// Print the manual page
    #[command(after_help = "Example:\n  dropsolve man | man -l -")]
    Man,
}

pub fn run() -> ExitCode {
    limits::adapt();
    let result = match Cli::try_parse() {
        Ok(cli) => cli.command.run(),
        Err(error) if error.use_stderr() => with_escapes(&error).exit(),
        Err(help) => help.print().map(|()| Exit::Success).map_err(Failure::printing),
    };
    // Answers found before a failure still go out, and failing to write them is the worse news.
    let flushed = console::flush();
    let exit = match (result, flushed) {
        (Ok(exit), Ok(())) => exit,
        (Ok(Exit::FoundWrong), Err(failure)) if failure.is_closed_pipe() => Exit::FoundWrong,
        (Ok(_), Err(failure)) => console::report(&failure),
        (Err(first), Err(second)) if second.is_news_after(&first) => {
            console::report(&first);
            console::report(&second)
        }
        (Err(failure), _) => console::report(&failure),
    };
    ExitCode::from(interrupt::status().unwrap_or(exit as u8))
}

/// The same error, from arguments that are safe to echo.
fn with_escapes(error: &clap::Error) -> clap::Error {
    let arguments = env::args_os().map(|argument| console::printable(argument.display()));
    Cli::try_parse_from(arguments).err().unwrap_or_else(|| clap::Error::new(error.kind()))
}

impl Command {
    fn run(self) -> Result<Exit, Failure> {
        interrupt::listen();
        match self {
            Self::Rtetris(args) => args.run(),
            Self::Bubble(args) => args.run(),
            Self::Play(args) => args.run(),
            Self::Replay(args) => args.run(),
            Self::Review(args) => args.run(),
            Self::Generate(args) => args.run(),
            Self::Dump(args) => args.run(),
            Self::Verify(args) => args.run(),
            Self::Deal(args) => args.run(),
            Self::Check(args) => args.run(),
            Self::Pieces(args) => args.run(),
            Self::Completions { shell } => manual::completions(Cli::command(), shell),
            Self::Man => manual::man_page(Cli::command()),
        }
    }
}
