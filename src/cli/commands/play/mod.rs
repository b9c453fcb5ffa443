//! `dropsolve play`

mod advisor;
mod bubble;
mod controls;
mod cursor;
mod keyboard;
mod line;
mod rtetris;
mod screen;
mod terminal;
#[cfg(test)]
mod tests;
mod view;

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    num::NonZero,
    path::{Path, PathBuf},
    time::UNIX_EPOCH,
};

use clap::Subcommand;
use dropsolve::{
    bubble::{
        game::{self, Colour, Variant},
        solver::Solver,
    },
    record::Record,
    rtetris::{Hand, OwnedSolver, PieceOrder, Profile, Round, Table},
};

use self::{
    advisor::{Advisor, MoveRater},
    controls::Leave,
    cursor::Cursor,
    screen::Screen,
    view::View,
};
use crate::cli::{
    board_options::BoardOptions,
    console,
    failure::{Exit, Failure, Result},
    input::{self, CaseFormat, Hands, Origin},
    interrupt, limits,
    options::{InputOptions, profile_in},
    rule_options::refusal,
    selection::Selection,
    tables::TableOptions,
};

const DEFAULT_RECORDS: &str = "plays.jsonl";

const AFTER_HELP: &str = "\
Arrows, h j k l, Tab or a click choose a move, and Enter or a second click plays it.
b plays the best, u undoes, r redoes, s saves the play and quits, and q quits.

Examples:
  dropsolve play bubble --game samegame
  dropsolve play bubble --game breaker --grid board.txt --save plays.jsonl
  dropsolve play bubble --game tatham screenshot.png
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
    Bubble(Box<BoardArgs>),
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

    /// The colours of a dealt board
    #[arg(long, value_name = "N", default_value_t = 5, conflicts_with = "file", value_parser = clap::value_parser!(u8).range(1..=10))]
    deal_colours: u8,

    #[command(flatten)]
    boards: BoardOptions,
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
        let pit = table.pit();
        let start = match &self.start {
            Some(heights) => profile_in(pit, "--start", heights)?,
            None => Profile::empty(pit),
        };
        let format = Hands {
            is_strict: false,
            pit,
            order: self.pieces,
            pieces_in_batch: 1,
            table: None,
            for_records: None,
        };
        let Chosen { name, case: hand, .. } = match &self.hand {
            Some(text) => {
                let hand = Hand::parse_with(text, self.pieces);
                let hand = hand.map_err(|error| Failure::usage(format_args!("--hand: {error}")))?;
                Chosen { name: "your hand".to_owned(), case: hand, origin: None }
            }
            None => self.sitting.case(&format, |seed| self.deal(seed, &table, start))?,
        };
        self.sitting.play(
            Screen::new(format!("Rtetris, {name}"), console::has_colour()),
            Round::new(hand, start),
            OwnedSolver::new(table),
        )
    }

    fn deal(&self, seed: u64, table: &Table, start: Profile) -> Result<Hand> {
        let solver = dropsolve::rtetris::Solver::new(table).with_start(start);
        let mut solver =
            solver.map_err(|error| self.tables.explain_for(table.pit(), error, Exit::File))?;
        dropsolve::rtetris::deal_winnable(seed, self.length, &mut solver)
            .map_err(|error| Failure::usage(format_args!("--length: {error}")))
    }
}

impl BoardArgs {
    fn run(self) -> Result {
        let boards = self.boards.format(false)?;
        let variant = boards.text.variant;
        let Chosen { name, case, origin } =
            self.sitting.case(&boards, |seed| self.deal(seed, &variant))?;
        let title = match variant.game {
            Some(game) => format!("Bubble Breaker ({}), {name}", game.name),
            None => format!("Bubble Breaker, {name}"),
        };
        let mut screen = Screen::new(title, console::has_colour());
        if let Some(Origin::Picture(screenshot)) = origin {
            screen.styles = bubble::styles_like(&screenshot.artwork);
        }
        let (solver, _) = limits::start_solver(Solver::DEFAULT_MEMORY)?;
        self.sitting.play(screen, case, solver)
    }

    fn deal(&self, seed: u64, variant: &Variant) -> Result<game::Game> {
        let last = Colour::ALL[usize::from(self.deal_colours) - 1];
        let dealt =
            game::deal(seed, self.rows..=self.rows, self.columns..=self.columns, last..=last);
        let board = dealt.map_err(Failure::usage)?.next().expect("boards are dealt for ever");
        let rules = variant.implied_rules().map_err(|error| refusal(&error))?;
        game::Game::new(board, rules).map_err(Failure::usage)
    }
}

/// The case to play.
struct Chosen<T> {
    name: String,
    case: T,
    origin: Option<Origin>,
}

impl Sitting {
    fn case<F: CaseFormat>(
        &self,
        format: &F,
        deal: impl FnOnce(u64) -> Result<F::Case>,
    ) -> Result<Chosen<F::Case>> {
        let Some(file) = &self.file else {
            let seed = self.seed.unwrap_or_else(|| {
                UNIX_EPOCH.elapsed().map_or(1, |time| time.subsec_micros().into())
            });
            return Ok(Chosen { name: format!("seed {seed}"), case: deal(seed)?, origin: None });
        };
        let options = InputOptions {
            files: vec![file.clone()],
            cases: Some(Selection::only(self.case.get())),
            strict: false,
        };
        let mut found = None;
        input::read_all(format, &options, |mut batch| {
            found = batch.cases.pop().map(|case| (case, batch.origins.pop()));
            Ok(())
        })?;
        let name = format!("case {}", self.case);
        let (case, origin) =
            found.ok_or_else(|| Failure::usage(format_args!("there is no {name} to play")))?;
        Ok(Chosen { name, case, origin })
    }

    fn play<P: View>(&self, screen: Screen, game: P, rater: impl MoveRater<P>) -> Result {
        if !io::stdout().is_terminal() {
            return Err(Failure::usage("play needs a terminal for its output")
                .help("--hints ranks the moves as plain text"));
        }
        let mut cursor = Cursor::new(game);
        let advisor =
            Advisor::start(rater).map_err(|error| Failure::caused_by(Exit::File, error))?;
        // A signal waits until the terminal is restored and the play is saved.
        interrupt::uninterrupted(|| {
            let left = terminal::run(&mut cursor, &advisor, screen);
            let session = &cursor.session;
            let by_key = matches!(left, Ok(Leave::Save)).then_some(Path::new(DEFAULT_RECORDS));
            if let Some(path) = self.save.as_deref().or(by_key) {
                save(&session.start().record(self.case.get(), session.moves()), path)?;
            }
            left.map_err(|error| {
                Failure::new(Exit::File, format_args!("cannot go on playing: {error}"))
            })?;
            let mut text = (session.game().status() + "\n").into_bytes();
            if let Some(review) = cursor.final_review() {
                text.extend(format!("Review: {}\n", review.summary()).bytes());
                console::indent(review.mistakes().map(|it| review.describe(&it)), &mut text);
            }
            console::print(text)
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
