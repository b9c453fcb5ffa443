//! `dropsolve deal`.

mod folder;
mod package;
mod problems;

use std::{fmt::Display, io, ops::RangeInclusive, path::PathBuf, time::Duration};

use clap::{
    Subcommand,
    builder::{PossibleValuesParser, TypedValueParser},
};
use dropsolve::{
    bubble::{
        formats::Writer,
        game::{self, Colour, Order, Rules},
    },
    rtetris::{self, Hand, Kind, PieceOrder, Pit, Table},
};

use self::{package::Package, problems::BubbleProblem};
use crate::cli::{
    console::Answers,
    contest::{Dealt, MOST_COLUMNS, MOST_PIECES, MOST_ROWS, Rtetris, in_contest},
    failure::{Exit, Failure, Result},
    options::{Threads, parse_time},
    selection::parse_range,
    tables,
};

const DEFAULT_COUNT: usize = 10;
const MOST_LISTED: usize = 1_000_000_000;
/// There are more hands of the next length than may be listed.
const LONGEST_LISTED: usize = 10;
const PROOF_TIME: Duration = Duration::from_secs(60);

type DealtHands<'t> = Box<dyn Iterator<Item = Result<Dealt<Hand>>> + 't>;

const AFTER_HELP: &str = "\
Examples:
  dropsolve deal rtetris --count 1000 --seed 7 --length 200
  dropsolve deal rtetris --all --length 1-4
  dropsolve deal rtetris --kind ceiling,overhang --length 10-30
  dropsolve deal rtetris --kind tough --count 100 --package problem
  dropsolve deal bubble --count 20 --rows 4-15 --columns 11 --colours 3-5";

/// Print random cases in the contest's format; a seed always deals the same ones
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    game: Game,

    /// Write a whole problem for Kattis or DOMjudge: the cases with their proven answers, a
    /// statement, a validator, and right and wrong solutions
    #[arg(long, value_name = "DIR", global = true)]
    package: Option<PathBuf>,
}

#[derive(Subcommand)]
enum Game {
    /// Deal hands, at random or chosen to catch a wrong solution
    #[command(after_help = AFTER_HELP)]
    Rtetris(Hands),
    /// Deal boards of uniformly random colours
    #[command(after_help = AFTER_HELP)]
    Bubble(Boards),
}

#[derive(Clone, Copy, clap::Args)]
struct Dealer {
    /// How many cases to deal [default: 10]
    #[arg(long, value_name = "N")]
    count: Option<usize>,

    /// Which cases to deal
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
}

#[derive(clap::Args)]
struct Hands {
    #[command(flatten)]
    dealer: Dealer,

    /// The number of pieces in a hand, or a range of them [default: 1-200, or 1-10 with --all]
    #[arg(long, value_name = "RANGE", value_parser = range_up_to(Hand::MAX_PIECES))]
    length: Option<RangeInclusive<usize>>,

    /// List every hand of those lengths instead, shortest first, up to any --count; a billion at most
    #[arg(long, conflicts_with = "seed")]
    all: bool,

    /// What to choose hands for, or a list such as `short,ceiling` to take in turn; `tough` is a
    /// mix of the others
    #[arg(long, value_delimiter = ',', default_value = "random", conflicts_with = "all", value_parser = PossibleValuesParser::new(Kind::ALL.iter().map(|kind| kind.name())).try_map(|name| name.parse::<Kind>()))]
    kind: Vec<Kind>,

    /// The pieces that the digits 1 to 7 stand for
    #[arg(long, value_name = "LETTERS", default_value = "IJLOSTZ")]
    pieces: PieceOrder,

    /// The pit to deal for
    #[arg(long, value_name = "WxH", default_value = "6x7")]
    pit: Pit,
}

#[derive(clap::Args)]
struct Boards {
    #[command(flatten)]
    dealer: Dealer,

    /// The height of each board, or a range of them
    #[arg(long, value_name = "RANGE", default_value = "16", value_parser = range_up_to(game::Board::MAX_SIDE))]
    rows: RangeInclusive<usize>,

    /// The width of each board, or a range of them
    #[arg(long, value_name = "RANGE", default_value = "11", value_parser = range_up_to(game::Board::MAX_SIDE))]
    columns: RangeInclusive<usize>,

    /// How many colours each board uses, or a range of them
    #[arg(long, value_name = "RANGE", default_value = "5", value_parser = range_up_to(Colour::ALL.len()))]
    colours: RangeInclusive<usize>,

    /// Leave a board out of the package if it is not proven in this long [default: 60s]
    #[arg(long, value_name = "TIME", requires = "package", value_parser = parse_time)]
    time_limit: Option<Duration>,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        Threads::default().start()?;
        match (self.game, self.package) {
            (Game::Rtetris(hands), None) => hands.print().map(|()| Exit::Success),
            (Game::Rtetris(hands), Some(folder)) => hands.pack(folder),
            (Game::Bubble(boards), None) => boards.print().map(|()| Exit::Success),
            (Game::Bubble(boards), Some(folder)) => boards.pack(folder),
        }
    }
}

impl Hands {
    fn count(&self) -> usize {
        self.dealer.count.unwrap_or(if self.all { usize::MAX } else { DEFAULT_COUNT })
    }

    fn lengths(&self) -> RangeInclusive<usize> {
        self.length.clone().unwrap_or(1..=if self.all { LONGEST_LISTED } else { MOST_PIECES })
    }

    fn check_listing(&self) -> Result {
        if *self.lengths().end() <= LONGEST_LISTED || self.count() <= MOST_LISTED {
            return Ok(());
        }
        let longest = *self.lengths().end();
        let failure = Failure::usage(format_args!(
            "--all lists at most a billion hands, and there are 7^{longest} of length {longest}"
        ));
        Err(failure.help(format_args!("pass a --length of up to {LONGEST_LISTED}, or a --count")))
    }

    /// Without a table, every hand is random.
    fn deal<'t>(&self, table: Option<&'t Table>) -> Result<DealtHands<'t>> {
        let seed = self.dealer.seed;
        let lengths = self.lengths();
        Ok(match table {
            _ if self.all => {
                self.check_listing()?;
                let hands = rtetris::every_hand(lengths).map_err(Failure::usage)?;
                Box::new(hands.map(Dealt::of_kind("listed")).map(Ok))
            }
            Some(table) => {
                let hands = rtetris::deal_kinds(table, &self.kind, seed, lengths);
                Box::new(hands.map_err(Failure::usage)?.map(|found| match found {
                    Ok((kind, case)) => Ok(Dealt { kind: kind.name(), case }),
                    Err(error) => {
                        Err(Failure::usage(error).help("allow longer hands with --length"))
                    }
                }))
            }
            None => {
                let hands = rtetris::deal(seed, lengths).map_err(Failure::usage)?;
                Box::new(hands.map(Dealt::of_kind(Kind::Random.name())).map(Ok))
            }
        })
    }

    fn print(&self) -> Result {
        let needs_table = self.kind.iter().any(|&kind| kind != Kind::Random);
        let table = needs_table.then(|| tables::from_folder(self.pit)).transpose()?;
        let mut writer = rtetris::Writer::new(Answers).with_pit(self.pit).with_order(self.pieces);
        for dealt in self.deal(table.as_ref())?.take(self.count()) {
            writer.write(&dealt?.case).map_err(Failure::printing)?;
        }
        writer.finish().map(drop).map_err(Failure::printing)
    }

    fn pack(&self, folder: PathBuf) -> Result<Exit> {
        if self.pit != Pit::CONTEST {
            return Err(outside_contest("--pit", self.pit, format_args!("a {} pit", Pit::CONTEST)));
        }
        if *self.lengths().end() > MOST_PIECES {
            let limit = format_args!("hands of up to {MOST_PIECES} pieces");
            return Err(outside_contest("--length", self.lengths().end(), limit));
        }
        let table = tables::from_folder(self.pit)?;
        let mut hands = self.deal(Some(&table))?;
        // A kind that --length rules out is refused before anything is written.
        let one_of_each = self.kind.len().min(self.count());
        let first: Vec<_> = hands.by_ref().take(one_of_each).collect::<Result<_>>()?;
        let problem = Rtetris::new(&table, self.pieces);
        let package = Package::create(problem, folder, self.count(), self.dealer.seed)?;
        package.fill(first.into_iter().map(Ok).chain(hands))
    }
}

impl Boards {
    fn count(&self) -> usize {
        self.dealer.count.unwrap_or(DEFAULT_COUNT)
    }

    fn deal(&self) -> Result<impl Iterator<Item = game::Board>> {
        let colours = Colour::ALL[self.colours.start() - 1]..=Colour::ALL[self.colours.end() - 1];
        let dealt = game::deal(self.dealer.seed, self.rows.clone(), self.columns.clone(), colours);
        dealt.map_err(Failure::usage)
    }

    fn print(&self) -> Result {
        // The contest's order has only five colours.
        let mut rules = Rules::default();
        if *self.colours.end() > Colour::CONTEST.len() {
            rules.order = Order::FREE;
        }
        let mut writer = Writer::new(Answers, rules);
        let games = self.deal()?.map_while(|board| game::Game::new(board, rules).ok());
        let written = games.take(self.count()).try_for_each(|game| writer.write(&game));
        written
            .map_err(io::Error::from)
            .and_then(|()| writer.finish())
            .map(drop)
            .map_err(Failure::printing)
    }

    fn pack(&self, folder: PathBuf) -> Result<Exit> {
        let limits = [
            ("rows", &self.rows, MOST_ROWS),
            ("columns", &self.columns, MOST_COLUMNS),
            ("colours", &self.colours, Colour::CONTEST.len()),
        ];
        if let Some((name, range, most)) = limits.into_iter().find(|it| *it.1.end() > it.2) {
            let limit = format_args!("boards of up to {most} {name}");
            return Err(outside_contest(&format!("--{name}"), range.end(), limit));
        }
        let boards = self.deal()?.map_while(in_contest).map(Dealt::of_kind("random")).map(Ok);
        let problem = BubbleProblem::new(self.time_limit.unwrap_or(PROOF_TIME))?;
        Package::create(problem, folder, self.count(), self.dealer.seed)?.fill(boards)
    }
}

/// For data that `--strict`, and so the package's own validator, would refuse.
fn outside_contest(option: &str, value: impl Display, limit: impl Display) -> Failure {
    Failure::usage(format_args!("{option} allows {value}, but a package has only {limit}"))
        .help("keep to the contest's limits, or leave out --package to print the cases")
}

fn range_up_to(most: usize) -> impl Fn(&str) -> Result<RangeInclusive<usize>, String> + Clone {
    move |text| {
        let range = parse_range(text).filter(|range| *range.end() <= most as u64);
        let range = range.map(|range| *range.start() as usize..=*range.end() as usize);
        range.ok_or(format!("expected a number from 1 to {most}, or a range such as 2-5"))
    }
}
