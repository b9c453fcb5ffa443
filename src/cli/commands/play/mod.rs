//! `dropsolve play`

mod advisor;
mod bubble;
mod controls;
mod puzzle;
mod rtetris;
mod screen;
mod session;
mod terminal;
#[cfg(test)]
mod tests;

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    num::NonZero,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use clap::Subcommand;
use dropsolve::{
    bubble::{Board, Colour, Solver},
    record::Record,
    rtetris::{Hand, PieceOrder, Profile},
};

use self::{
    advisor::Advisor,
    bubble::Bubbles,
    controls::Leave,
    puzzle::{Puzzle, Search},
    rtetris::Drops,
    screen::Screen,
    session::Session,
};
use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    game_options::GameOptions,
    input::{self, CaseFormat, Hands},
    interrupt,
    options::{InputOptions, profile_in},
    selection::Selection,
    tables::TableOptions,
};

const DEFAULT_RECORDS: &str = "plays.jsonl";

const AFTER_HELP: &str = "\
Arrows, Tab or a click choose a move, and Enter or a second click plays it.
b plays the best, u undoes, r redoes, s saves the play and quits, and q quits.

Examples:
  dropsolve play bubble --game samegame
  dropsolve play bubble --grid board.txt --save plays.jsonl
  dropsolve play rtetris --hand JOSLIIL";

/// Play in the terminal, with the best move marked and the cost of each other
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(Subcommand)]
enum Game {
    /// Play a hand of Rtetris
    #[command(after_help = AFTER_HELP)]
    Rtetris(HandArgs),
    /// Play a board of Bubble Breaker, or of a game like it
    #[command(after_help = AFTER_HELP)]
    Bubble(BoardArgs),
}

#[derive(clap::Args)]
struct Sitting {
    /// A file of cases, or `-` for standard input [default: a dealt case]
    file: Option<PathBuf>,

    /// Which case of the file to play
    #[arg(long, value_name = "N", default_value = "1", requires = "file")]
    case: NonZero<u64>,

    /// Which case to deal [default: another each time]
    #[arg(long, value_name = "N", conflicts_with = "file")]
    seed: Option<u64>,

    /// On leaving, add the play to this file of records [default: plays.jsonl, and only with `s`]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

#[derive(clap::Args)]
struct HandArgs {
    #[command(flatten)]
    sitting: Sitting,

    /// Play this hand, in letters or digits
    #[arg(long, value_name = "PIECES", conflicts_with_all = ["file", "seed"])]
    hand: Option<String>,

    /// The pieces in a dealt hand, which can be won if one of the first thousand dealt can
    #[arg(long, value_name = "N", default_value_t = 30, conflicts_with_all = ["file", "hand"])]
    length: usize,

    /// The pieces that the digits 1 to 7 stand for
    #[arg(long, value_name = "LETTERS", default_value = "IJLOSTZ")]
    pieces: PieceOrder,

    /// Begin from these column heights [default: an empty pit]
    #[arg(long, value_name = "HEIGHTS")]
    start: Option<String>,

    #[command(flatten)]
    tables: TableOptions,
}

#[derive(clap::Args)]
struct BoardArgs {
    #[command(flatten)]
    sitting: Sitting,

    /// The height of a dealt board
    #[arg(long, value_name = "N", default_value_t = 12, conflicts_with = "file")]
    rows: usize,

    /// The width of a dealt board
    #[arg(long, value_name = "N", default_value_t = 11, conflicts_with = "file")]
    columns: usize,

    #[command(flatten)]
    game: GameOptions,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        match self.game {
            Game::Rtetris(args) => args.run(),
            Game::Bubble(args) => args.run(),
        }
        .map(|()| Exit::Success)
    }
}

impl HandArgs {
    fn run(self) -> Result {
        let table = self.tables.open()?;
        let (pit, explain) =
            (table.pit(), |error| self.tables.explain_for(table.pit(), error, Exit::File));
        let start = self
            .start
            .as_ref()
            .map_or(Ok(Profile::empty(pit)), |heights| profile_in(pit, "--start", heights))?;
        let format = Hands {
            is_strict: false,
            pit,
            order: self.pieces,
            pieces_in_batch: 1,
            table: None,
            takes_records: false,
            is_pit_fixed: true,
        };
        let (name, hand) = match &self.hand {
            Some(text) => (
                "your hand".to_owned(),
                Hand::parse_with(text, self.pieces)
                    .map_err(|error| Failure::usage(format_args!("--hand: {error}")))?,
            ),
            None => self.sitting.case(&format, |seed| {
                let mut solver =
                    dropsolve::rtetris::Solver::new(&table).with_start(start).map_err(explain)?;
                let dealt = dropsolve::rtetris::deal(seed, self.length..=self.length)
                    .map_err(|error| Failure::usage(format_args!("--length: {error}")))?;
                let mut can_be_won = |hand: &Hand| {
                    solver.outcome(hand).is_ok_and(|outcome| outcome.lines().is_some())
                };
                dealt
                    .zip(1..)
                    .find(|(hand, tries)| *tries == 1000 || can_be_won(hand))
                    .map(|(hand, _)| hand)
                    .ok_or_else(|| Failure::usage("no hand was dealt"))
            })?,
        };
        self.sitting.play(format!("Rtetris, {name}"), Drops::new(hand, start), table)
    }
}

impl BoardArgs {
    fn run(self) -> Result {
        self.game.note_traps();
        let (name, board) = self.sitting.case(&self.game.format(false), |seed| {
            let dealt = dropsolve::bubble::deal(
                seed,
                self.rows..=self.rows,
                self.columns..=self.columns,
                Colour::Purple..=Colour::Purple,
            );
            let rows: String =
                dealt.map_err(Failure::usage)?.take(1).map(|board| board.to_string()).collect();
            Board::from_rows(&rows.lines().collect::<Vec<_>>(), self.game.slide())
                .map_err(Failure::usage)
        })?;
        let solver = Solver::new(self.game.rules())
            .map_err(|error| Failure::caused_by(Exit::File, error))?;
        self.sitting.play(
            format!("Bubble Breaker, {name}"),
            Bubbles::new(board, self.game.rules()),
            solver,
        )
    }
}

impl Sitting {
    /// The case to play, and its name.
    fn case<F: CaseFormat>(
        &self,
        format: &F,
        deal: impl FnOnce(u64) -> Result<F::Case>,
    ) -> Result<(String, F::Case)> {
        let Some(file) = &self.file else {
            let seed = self.seed.unwrap_or_else(|| {
                UNIX_EPOCH.elapsed().map_or(1, |time| time.subsec_micros().into())
            });
            return Ok((format!("seed {seed}"), deal(seed)?));
        };
        let (options, mut found) = (
            InputOptions {
                files: vec![file.clone()],
                cases: Some(Selection::only(self.case.get())),
                strict: false,
            },
            None,
        );
        input::read_all(format, &options, |batch| {
            found = batch.cases.into_iter().next();
            Ok(())
        })?;
        let name = format!("case {}", self.case);
        found
            .map(|case| (name.clone(), case))
            .ok_or_else(|| Failure::usage(format_args!("there is no {name} to play")))
    }

    fn play<P: Puzzle>(&self, title: String, game: P, search: impl Search<P>) -> Result {
        if !io::stdout().is_terminal() {
            return Err(Failure::usage("play needs a terminal for its output")
                .help("--hints ranks the moves as plain text"));
        }
        let (mut session, screen) = (Session::new(game), Screen::new(title, console::has_colour()));
        let advisor =
            Advisor::start(search).map_err(|error| Failure::caused_by(Exit::File, error))?;
        // A signal waits until the terminal is restored and the play is saved.
        interrupt::uninterrupted(|| {
            let left = terminal::run(&mut session, &advisor, screen);
            let by_key = matches!(left, Ok(Leave::Save)).then_some(Path::new(DEFAULT_RECORDS));
            self.save
                .as_deref()
                .or(by_key)
                .map_or(Ok(()), |path| save(&session.record(self.case.get()), path))?;
            left.map_err(|error| {
                Failure::new(Exit::File, format_args!("cannot go on playing: {error}"))
            })?;
            console::print(session.turn().game.status() + "\n")
        })
    }
}

fn save(record: &Record, path: &Path) -> Result {
    let mut line = Vec::new();
    record.write_line(&mut line).map_err(Failure::printing)?;
    if let Err(error) = File::options()
        .create(true)
        .append(true)
        .open(path)
        .and_then(|mut file| file.write_all(&line))
    {
        console::print(line)?;
        return Err(Failure::writing(path, &error).help("the record is printed above instead"));
    }
    console::note(format_args!("added the play to {}", path.display()));
    Ok(())
}
