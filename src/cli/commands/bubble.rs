//! `dropsolve bubble`

use std::{
    io::{Read, Write},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::{Duration, Instant},
};

use dropsolve::{
    bubble::{
        Board, Method, Monitor, Order, Reader, Rules, Scoring, Slide, Solution, Solver, Stats,
    },
    rtetris,
};
use indicatif::{HumanBytes, HumanCount};

use crate::cli::{
    console,
    draw::Painter,
    failure::{Exit, Failure, Result},
    input::{self, Batch, CaseReader},
    interrupt,
    options::{Format, InputOptions, OutputOptions, Threads},
    progress,
    report::{self, bubble::Play},
};

const FREE_PLAY_TIME: Duration = Duration::from_secs(10);
const MIN_MEMORY: usize = 1 << 20;
const BOARDS_IN_BATCH: f32 = 4096.0;

const AFTER_HELP: &str = "\
Colours are 0 red, 1 green, 2 blue, 3 yellow and 4 purple, or R G B Y P.
A score that is not proven best says so, and makes the exit status 3.

Examples:
  dropsolve bubble boards.in
  dropsolve bubble boards.in --time-limit 2s --memory 48M --stats
  dropsolve bubble --grid board.txt --moves --show
  dropsolve bubble boards.in --order free --scoring samegame";

/// Find the highest score that each Bubble Breaker board allows
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Read one board with no header, one row a line
    #[arg(long, conflicts_with = "strict")]
    grid: bool,

    /// The order in which colours must go, such as pybgr, or `free` [default: rgbyp]
    #[arg(long)]
    order: Option<Order>,

    /// `breaker`: X(X-1) a move; `samegame`: (X-2)^2, and a bonus or penalty [default: breaker]
    #[arg(long)]
    scoring: Option<Scoring>,

    /// Which way columns move when one empties: `right` or `left`
    #[arg(long, value_name = "WAY", default_value = "right")]
    slide: Slide,

    /// Settle for the best play found after this long on a board, such as 2s or 500ms
    /// [default: none, or 10s with --order free]
    #[arg(long, value_name = "TIME", value_parser = parse_time)]
    time_limit: Option<Duration>,

    /// The most memory that the search may use in all, such as 48M or 2G [default: 512M]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,

    /// How to prove the best score [default: auto]
    #[arg(long, value_enum)]
    method: Option<MethodName>,

    /// Report each board's work, time, memory and method on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    /// Whichever suits the board and the rules
    Auto,
    /// Branch and bound, one position at a time
    Search,
    /// Whole sets of positions at once, in a decision diagram
    Saturate,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        console::set_quiet(self.output.quiet);
        self.output.check(&[
            ("--order", self.order.is_some()),
            ("--scoring", self.scoring.is_some()),
            ("--time-limit", self.time_limit.is_some()),
            ("--memory", self.memory.is_some()),
            ("--method", self.method.is_some()),
            ("--stats", self.stats),
        ])?;
        match self.output.format {
            Format::Input => self.print_cases().map(|()| Exit::Success),
            Format::Text | Format::Jsonl => self.solve(),
        }
    }

    fn print_cases(&self) -> Result {
        input::read_all(self, &self.input, &mut |batch| {
            let mut text = Vec::new();
            batch.cases.iter().for_each(|board| report::bubble::write_case(board, &mut text));
            console::print(text).and_then(|()| console::flush())
        })?;
        console::print(report::bubble::CLOSING_ZEROS)
    }

    fn solve(&self) -> Result<Exit> {
        self.threads.start()?;
        let (mut solver, painter) = (self.solver()?, Painter::new(&self.output.pictures)?);
        interrupt::cancels(solver.monitor());
        let (done, mut exit) = (AtomicU64::new(0), Exit::Success);
        let status = status_line(solver.monitor(), &done);
        let mut answer = |batch: Batch<Board>| {
            let cases = batch.numbers.iter().zip(&batch.cases);
            for ((&case, board), solution) in cases.zip(solver.solve_each(&batch.cases)) {
                self.print(case, board, &solution, &painter)?;
                done.fetch_add(1, Relaxed);
                if !solution.score.is_proven() {
                    exit = Exit::Unproven;
                    if interrupt::has_come() {
                        break;
                    }
                }
            }
            console::flush()
        };
        progress::watch(status, || {
            input::read_all(self, &self.input, &mut |batch| {
                interrupt::uninterrupted(|| answer(batch))
            })
        })?;
        Ok(exit)
    }

    fn rules(&self) -> Rules {
        Rules::new(self.order.unwrap_or_default(), self.scoring.unwrap_or_default())
    }

    fn solver(&self) -> Result<Solver> {
        let memory = self.memory.unwrap_or(Solver::DEFAULT_MEMORY);
        let solver = Solver::with_memory(self.rules(), memory).map_err(|error| {
            Failure::usage(format_args!(
                "cannot reserve {} of memory: {error}",
                HumanBytes(memory as u64)
            ))
            .help("pass a smaller --memory; it never changes a proven score")
        })?;
        let solver = solver.with_method(match self.method {
            None | Some(MethodName::Auto) => Method::Auto,
            Some(MethodName::Search) => Method::Search,
            Some(MethodName::Saturate) => Method::Saturate,
        });
        let default_limit = (self.order == Some(Order::FREE)).then_some(FREE_PLAY_TIME);
        Ok(match self.time_limit.or(default_limit) {
            Some(limit) => solver.with_time_limit(limit),
            None => solver,
        })
    }

    fn print(&self, case: u64, board: &Board, solution: &Solution, painter: &Painter) -> Result {
        let (rules, mut text) = (self.rules(), Vec::with_capacity(64));
        let play = Play { board, rules, moves: &solution.moves, verdict: &solution.score };
        if self.output.format == Format::Jsonl {
            report::record::write_bubble(case, board, rules, solution, &mut text);
        } else {
            writeln!(text, "Case {case}: {}", solution.score).map_err(Failure::printing)?;
            if self.output.moves {
                play.write_moves(solution.score.points(), &mut text);
            }
        }
        let painted = painter.paint(case, &play, &mut text);
        console::print(text)?;
        if self.stats {
            console::tell(format_args!("case {case}: {}", describe(solution.stats)));
        }
        painted
    }
}

impl input::Game for Args {
    type Case = Board;

    fn reader<R: Read>(&self, source: R) -> impl CaseReader<Board> {
        let reader = match (self.grid, self.input.strict) {
            (true, _) => Reader::grid(source),
            (false, true) => Reader::strict(source),
            (false, false) => Reader::new(source),
        };
        reader.with_slide(self.slide)
    }

    fn weight(&self, _: &Board) -> f32 {
        1.0 / BOARDS_IN_BATCH
    }

    fn advice(&self, head: &[u8]) -> Option<String> {
        let is_rtetris = rtetris::Reader::new(head).next().is_some_and(|hand| hand.is_ok());
        is_rtetris.then(|| "this looks like Rtetris input: use `dropsolve rtetris`".to_owned())
    }
}

fn describe(Stats { positions, memo_hits, nodes, time, memory, method, .. }: Stats) -> String {
    let (seconds, memory) = (time.as_secs_f64(), HumanBytes(memory as u64));
    let method = if method == Method::Saturate { "saturation" } else { "search" };
    format!(
        "{positions} positions, {memo_hits} memo hits, time {seconds:.3} s, memory {memory}, {nodes} diagram nodes, ended by {method}"
    )
}

fn status_line(monitor: Monitor, done: &AtomicU64) -> impl FnMut() -> String + Send {
    let (mut measured_at, mut counts, mut rates) = (Instant::now(), [0; 2], [0; 2]);
    move || {
        if measured_at.elapsed() >= Duration::from_millis(500) {
            let (now, seconds) =
                ([monitor.positions(), monitor.nodes()], measured_at.elapsed().as_secs_f64());
            rates = [0, 1].map(|kind| ((now[kind] - counts[kind]) as f64 / seconds) as u64);
            (measured_at, counts) = (Instant::now(), now);
        }
        let work = match rates.map(HumanCount) {
            [positions, HumanCount(0)] => format!("{positions} positions"),
            [_, nodes] => format!("{nodes} diagram nodes"),
        };
        let best = monitor.best_score().map(|score| format!(", best so far {score}"));
        let done = report::count(done.load(Relaxed) as i64, "case");
        format!("{done} done, {work} a second{}", best.unwrap_or_default())
    }
}

/// A duration with its unit, or a bare number of seconds.
fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = || Duration::try_from_secs_f64(text.parse().ok()?).ok();
    let time = seconds().or_else(|| humantime::parse_duration(text).ok());
    time.ok_or("expected a time such as 2s, 500ms or 5min")
}

fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let bytes = bytes.and_then(|bytes| bytes.try_into().ok()).filter(|&bytes| bytes >= MIN_MEMORY);
    bytes.ok_or("expected a size of at least 1M, such as 48M or 2G")
}
