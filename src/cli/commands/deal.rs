//! `dropsolve deal`.

use std::ops::RangeInclusive;

use clap::{Subcommand, value_parser};
use dropsolve::{
    bubble::{self, Colour},
    rtetris::{self, Hand, Pit},
};

use crate::cli::{
    console::Answers,
    failure::{Exit, Failure, Result},
    selection::parse_range,
};

const DEFAULT_COUNT: usize = 10;

const AFTER_HELP: &str = "\
Examples:
  dropsolve deal rtetris --count 1000 --seed 7 --length 200
  dropsolve deal rtetris --all --length 1-4
  dropsolve deal bubble --count 20 --rows 15 --columns 15";

/// Print random cases in the contest's format; a seed always deals the same ones
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(Subcommand)]
enum Game {
    /// Deal hands of uniformly random pieces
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

    /// The number of pieces in a hand, or a range of them
    #[arg(long, value_name = "RANGE", default_value = "1-200", value_parser = parse_lengths)]
    length: RangeInclusive<usize>,

    /// List every hand of those lengths instead, shortest first, up to any --count
    #[arg(long, conflicts_with = "seed")]
    all: bool,

    /// The pit to name in each header
    #[arg(long, value_name = "WxH", default_value = "6x7")]
    pit: Pit,
}

#[derive(clap::Args)]
struct Boards {
    #[command(flatten)]
    dealer: Dealer,

    /// The height of each board
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = value_parser!(u8).range(1..=16))]
    rows: u8,

    /// The width of each board
    #[arg(long, value_name = "N", default_value_t = 11, value_parser = value_parser!(u8).range(1..=16))]
    columns: u8,

    /// How many colours to use
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = value_parser!(u8).range(1..=5))]
    colours: u8,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        match self.game {
            Game::Rtetris(hands) => hands.deal()?,
            Game::Bubble(boards) => boards.deal()?,
        }
        Ok(Exit::Success)
    }
}

impl Hands {
    fn deal(&self) -> Result {
        let (Dealer { count, seed }, lengths) = (self.dealer, self.length.clone());
        let mut writer = rtetris::Writer::new(Answers).with_pit(self.pit);
        let write = |hand| writer.write(&hand);
        let written = if self.all {
            let hands = rtetris::every_hand(lengths).map_err(Failure::usage)?;
            hands.take(count.unwrap_or(usize::MAX)).try_for_each(write)
        } else {
            let hands = rtetris::deal(seed, lengths).map_err(Failure::usage)?;
            hands.take(count.unwrap_or(DEFAULT_COUNT)).try_for_each(write)
        };
        written.and_then(|()| writer.finish()).map(drop).map_err(Failure::printing)
    }
}

impl Boards {
    fn deal(&self) -> Result {
        let (Dealer { count, seed }, last) =
            (self.dealer, Colour::ALL[usize::from(self.colours) - 1]);
        let boards = bubble::deal(seed, self.rows.into(), self.columns.into(), last)
            .map_err(Failure::usage)?;
        let mut writer = bubble::Writer::new(Answers);
        let written =
            boards.take(count.unwrap_or(DEFAULT_COUNT)).try_for_each(|board| writer.write(&board));
        written.and_then(|()| writer.finish()).map(drop).map_err(Failure::printing)
    }
}

fn parse_lengths(text: &str) -> Result<RangeInclusive<usize>, String> {
    let lengths = parse_range(text).filter(|lengths| *lengths.end() <= Hand::MAX_PIECES as u64);
    let lengths = lengths.map(|lengths| *lengths.start() as usize..=*lengths.end() as usize);
    lengths.ok_or(format!(
        "expected a length from 1 to {}, or a range such as 1-200",
        Hand::MAX_PIECES
    ))
}
