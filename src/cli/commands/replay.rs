//! `dropsolve replay`

use dropsolve::{
    bubble::formats,
    draw::Filmstrip,
    record::{Checked, Played, Record},
    rtetris,
};

use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    interrupt,
    painter::Painter,
    record_options::{RecordFormat, RecordOptions, line_of},
};

const AFTER_HELP: &str = "\
It uses neither the table nor the search, so it confirms that each play is legal
and gives the result claimed, but not that no play is better. A record that
claims no result is told its own, also if its play is unfinished. Options supply
the rules that a record does not name.

Examples:
  dropsolve bubble boards.in --format jsonl | dropsolve replay
  dropsolve replay plays.jsonl --moves --svg pictures";

/// Check JSON records of either game by playing them through the plain rules
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// List the legal moves under each result
    #[arg(long)]
    moves: bool,

    #[command(flatten)]
    records: RecordOptions,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        let mut exit = Exit::Success;
        match self.check_all(&mut exit) {
            Err(failure) if !failure.is_closed_pipe() => Err(failure),
            _ => Ok(exit),
        }
    }

    fn check_all(&self, exit: &mut Exit) -> Result {
        let (mut records, may_block) = self.records.open()?;
        let painter = Painter::new(&self.records.pictures)?;
        while let Some((case, replay)) = records.next_replay()? {
            let case = case.unwrap_or(records.count);
            if let Err(fault) = &replay.verdict {
                *exit = console::report(&Failure::new(
                    Exit::FoundWrong,
                    format_args!("case {case}: {fault}"),
                ));
            }
            match interrupt::uninterrupted(|| self.print(case, &replay, &painter)) {
                // The exit status speaks for a whole file, whoever reads the rest. A pipe may never end.
                Err(failure) if failure.is_closed_pipe() && !may_block => {}
                printed if may_block => printed.and_then(|()| console::flush())?,
                printed => printed?,
            }
        }
        Ok(())
    }

    fn print(&self, case: u64, replay: &Checked, painter: &Painter) -> Result {
        let claim = if replay.has_claim { " as claimed" } else { "" };
        let line =
            |result| format!("Case {case}: legal, and {result}{claim} (optimality not checked)\n");
        let is_text = self.records.format == RecordFormat::Text;
        let mut text = match is_text {
            true => replay.verdict.as_ref().map(line).unwrap_or_default().into_bytes(),
            false => line_of(&Record::of_checked(case, replay))?,
        };
        let painted = match &replay.played {
            Played::Rtetris { start, hand, moves } => {
                if self.moves && is_text {
                    rtetris::list_moves(moves, &mut text);
                }
                painter.paint(
                    "rtetris",
                    case,
                    || Filmstrip::of_hand(*start, hand, moves),
                    &mut text,
                )
            }
            Played::Bubble { game, moves } => {
                if self.moves && is_text {
                    console::indent(formats::describe(game, moves), &mut text);
                }
                let result = match &replay.verdict {
                    Ok(verdict) => verdict.to_string(),
                    Err(_) => "the legal moves of a wrong record".to_owned(),
                };
                painter.paint(
                    "bubble",
                    case,
                    || Filmstrip::of_game(game, moves, &result),
                    &mut text,
                )
            }
        };
        painted.and(console::print(text))
    }
}
