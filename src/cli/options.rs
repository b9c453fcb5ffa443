//! Options that several subcommands share.

use std::{num::NonZero, path::PathBuf, thread, time::Duration};

use clap::{Args, ValueEnum, builder::RangedU64ValueParser};
use dropsolve::{
    bubble::solver::TimeLimit,
    rtetris::{Pit, PitError, Profile},
};

use super::{
    failure::{Failure, Result},
    limits,
    selection::Selection,
};

const MAX_THREADS: u64 = 1024;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Jsonl,
    Input,
}

#[derive(Args)]
#[command(next_help_heading = "Input")]
pub struct InputOptions {
    /// Files of cases; none, or `-`, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,

    /// Take only these cases, keeping their numbers, such as `3,10-20,100-`
    #[arg(long, value_name = "LIST")]
    pub cases: Option<Selection>,

    /// Accept only the contest's exact layout and limits
    #[arg(long)]
    pub strict: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Output")]
pub struct OutputOptions {
    /// Print the judge's text, a JSON record with the moves, or the case itself unsolved
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,

    /// List the moves under each answer
    #[arg(long)]
    pub moves: bool,

    /// Rank every legal first move by the best result after it
    #[arg(long)]
    pub hints: bool,

    #[command(flatten)]
    pub pictures: PictureOptions,

    /// Hide notes and progress, but not warnings or errors
    #[arg(long, short)]
    pub quiet: bool,
}

impl OutputOptions {
    pub fn needs_moves(&self) -> bool {
        self.moves || self.hints || self.format == Format::Jsonl || self.pictures.are_wanted()
    }

    /// Refuses options that the format has no use for. `for_solving` names a game's own options
    /// that only matter to a solver, each with whether it was given.
    pub fn check(&self, for_solving: &[(&str, bool)]) -> Result {
        let show = ("--show", self.pictures.show);
        let for_plays = [
            show,
            ("--moves", self.moves),
            ("--hints", self.hints),
            ("--svg", self.pictures.svg.is_some()),
        ];
        let (useless, reason) = match self.format {
            Format::Text => return Ok(()),
            Format::Jsonl => (vec![show], "jsonl, which prints only records"),
            Format::Input => ([&for_plays, for_solving].concat(), "input, which solves nothing"),
        };
        match useless.into_iter().find(|&(_, is_given)| is_given) {
            Some((option, _)) => {
                Err(Failure::usage(format_args!("{option} cannot be used with --format {reason}")))
            }
            None => Ok(()),
        }
    }
}

#[derive(Args)]
pub struct PictureOptions {
    /// Draw each step in the terminal
    #[arg(long)]
    pub show: bool,

    /// Write a filmstrip of each case into this folder, such as `rtetris-1.svg`
    #[arg(long, value_name = "DIR")]
    pub svg: Option<PathBuf>,
}

impl PictureOptions {
    pub fn are_wanted(&self) -> bool {
        self.show || self.svg.is_some()
    }
}

#[derive(Args, Default)]
pub struct Threads {
    /// Threads to work with [default: one for each core]
    #[arg(long, value_name = "N", value_parser = RangedU64ValueParser::<usize>::new().range(1..=MAX_THREADS))]
    threads: Option<usize>,
}

impl Threads {
    pub fn count(&self) -> usize {
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        self.threads.unwrap_or_else(|| cores().min(limits::most_workers()))
    }

    /// Starts rayon's pool, with this thread as one of its workers.
    pub fn start(&self) -> Result {
        self.start_pool(true)
    }

    /// Starts rayon's pool, and leaves this thread free to feed it, unless there is to be only one.
    pub fn start_apart(&self) -> Result {
        self.start_pool(self.count() == 1)
    }

    fn start_pool(&self, takes_part: bool) -> Result {
        let count = self.count();
        let pool = rayon::ThreadPoolBuilder::new().num_threads(count);
        let pool = if takes_part { pool.use_current_thread() } else { pool };
        pool.build_global().map_err(|error| {
            Failure::usage(format_args!("cannot start {count} threads: {error}"))
                .help("pass a smaller --threads")
        })
    }
}

/// The profile that `option` gives as `heights`.
pub fn profile_in(pit: Pit, option: &str, heights: &str) -> Result<Profile> {
    Profile::parse_in(pit, heights).map_err(|error| {
        let failure = Failure::usage(format_args!("{option} in a {pit} pit: {error}"));
        let heights = || heights.split(',').flat_map(|height| height.trim().parse::<u8>());
        let lowest = heights().min().unwrap_or(0);
        let lowered: Vec<u8> = heights().map(|height| height - lowest).collect();
        match (error, Profile::new(pit, &lowered)) {
            (PitError::FullRow, Ok(same)) => failure.help(format_args!("pass {option} {same}")),
            _ => failure,
        }
    })
}

/// A duration with its unit, or a bare number of seconds.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    // The crate would read `1M` as a month.
    if text.contains('M') {
        return Err("`M` is ambiguous: write minutes as `min`, and milliseconds as `ms`");
    }
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let time = seconds().or_else(|| humantime::parse_duration(text).ok());
    time.ok_or("expected a time such as 2s, 500ms or 5min")
}

pub fn parse_time_limit(text: &str) -> Result<TimeLimit, &'static str> {
    match text.eq_ignore_ascii_case("none") {
        true => Ok(TimeLimit::None),
        false => parse_time(text).map(TimeLimit::Each),
    }
}

pub fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let bytes = bytes
        .and_then(|bytes| bytes.try_into().ok())
        .filter(|&bytes| bytes >= limits::LEAST_SEARCH_BYTES);
    bytes.ok_or("expected a size of at least 1M, such as 48M or 2G")
}
