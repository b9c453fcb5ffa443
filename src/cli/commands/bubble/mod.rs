//! `dropsolve bubble`

mod report;
mod status;

use std::ops::ControlFlow;

use clap::builder::PossibleValuesParser;
use dropsolve::{
    bubble::{
        formats::{WriteError, Writer},
        game::Game,
        solver::{InstructionSet, Method, Solution, Solver, TimeLimit},
    },
    record::Played,
    session::Hint,
};

use self::{
    report::Reporter,
    status::{MemoryNote, status_line},
};
use crate::cli::{
    board_options::BoardOptions,
    console::{self, Answers},
    failure::{Exit, Failure, Result},
    input::{self, Batch, Boards, Origin, screenshot},
    interrupt, limits,
    options::{Format, InputOptions, OutputOptions, Threads, parse_memory, parse_time_limit},
    progress, unanswered,
};

const AFTER_HELP: &str = "\
Colours are 0 red, 1 green, 2 blue, 3 yellow and 4 purple, or R G B Y P.
In free order, any ten symbols will do. A file may be a screenshot: PNG, JPEG or WebP.
A score that is not proven best says so, and makes the exit status 3.

Examples:
  dropsolve bubble boards.in
  dropsolve bubble boards.in --time-limit 2s --memory 48M --stats
  dropsolve bubble --game breaker --grid board.txt --moves --show
  dropsolve bubble --game swell-foop screenshot.png --svg moves
  dropsolve bubble --game samegame --grid board.json --time-limit 5s
  dropsolve bubble --game clear --smallest-group 3 --fewest-moves board.bgf
  dropsolve bubble old.jsonl --time-limit 10min --format jsonl > new.jsonl";

/// Find the highest score that each Bubble Breaker board allows
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("strict", |strict| strict.conflicts_with_all(["grid", "grids", "colours", "empty"])))]
pub struct Args {
    #[command(flatten)]
    boards: BoardOptions,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputOptions,

    #[command(flatten)]
    search: SearchOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Search")]
struct SearchOptions {
    /// Settle for the best play found after this long on a board, such as 2s, 500ms or `none`
    /// [default: none, or 10s in free order]
    #[arg(long, value_name = "TIME", value_parser = parse_time_limit)]
    time_limit: Option<TimeLimit>,

    /// The most memory that the search may use in all, such as 48M or 2G [default: 512M]
    #[arg(long, value_name = "SIZE", value_parser = parse_memory)]
    memory: Option<usize>,

    /// How to prove the best score [default: auto]
    #[arg(long, value_enum)]
    method: Option<MethodName>,

    /// The vector instructions to search with
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = PossibleValuesParser::new(["auto"].into_iter().chain(InstructionSet::ALL.iter().map(|set| set.name()))))]
    kernel: String,

    /// Report each board's work, time, memory, kernel and method on standard error
    #[arg(long)]
    stats: bool,

    #[command(flatten)]
    threads: Threads,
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
        let for_searching = [
            ("--time-limit", self.search.time_limit.is_some()),
            ("--memory", self.search.memory.is_some()),
            ("--method", self.search.method.is_some()),
            ("--kernel", self.search.kernel != "auto"),
            ("--stats", self.search.stats),
        ];
        self.output.check(&[&self.boards.rules.for_solving()[..], &for_searching].concat())?;
        let boards = self.boards.format(self.input.strict)?;
        match self.output.format {
            Format::Input => self.print_cases(boards).map(|()| Exit::Success),
            Format::Text | Format::Jsonl => self.solve(Boards { takes_records: true, ..boards }),
        }
    }

    fn print_cases(&self, mut boards: Boards) -> Result {
        boards.text.is_unplayed = true;
        let mut writer = Writer::new(Answers, boards.text.variant.rules());
        input::read_all(&boards, &self.input, |batch| {
            if let Some(picture) = batch.screenshot() {
                let legend = screenshot::legend(&picture.board, |colour| colour.digit().into());
                console::print(format!("# {legend}\n"))?;
            }
            for (&case, game) in batch.numbers.iter().zip(&batch.cases) {
                writer.write(game).map_err(|error| match error {
                    WriteError::Io(error) => Failure::printing(error),
                    WriteError::SmallestGroup(size) => {
                        Failure::usage(format_args!("case {case}: {error}")).help(format_args!(
                            "pass --smallest-group {size}, here and when you solve the output"
                        ))
                    }
                })?;
            }
            console::flush()
        })?;
        writer.finish().map(drop).map_err(Failure::printing)
    }

    fn solve(&self, boards: Boards) -> Result<Exit> {
        self.search.threads.start()?;
        let wanted = self.search.memory.unwrap_or(Solver::DEFAULT_MEMORY);
        let (solver, tight_room) = limits::start_solver(wanted)?;
        let mut solver = self.set_up(solver)?;
        let monitor = solver.monitor();
        interrupt::cancels(solver.monitor());
        let reporter = Reporter::new(&self.output, boards.text.variant.game, self.search.stats)?;
        let may_block = input::size(&self.input).is_none();
        let answer = |batch: Batch<Game>| {
            let lines: Vec<_> = batch.origins.iter().flat_map(Origin::line).collect();
            let answer = || self.answer(&mut solver, &batch, &reporter);
            match self.output.format == Format::Jsonl && !lines.is_empty() {
                true => unanswered::answer_or_pass_on(&lines, may_block, answer),
                false => interrupt::uninterrupted(answer).map(drop),
            }
        };
        let memory_note = MemoryNote::new(monitor.clone(), wanted, tight_room);
        let status = status_line(monitor.clone(), &reporter.done);
        let on_tick = || {
            memory_note.tell_if_due();
            // The answer that the search then gives can't be printed, and that ends the run.
            if console::has_reader_gone() {
                monitor.cancel();
            }
        };
        let result =
            progress::watch_with(on_tick, status, || input::read_all(&boards, &self.input, answer));
        memory_note.tell_if_due();
        result.map(|()| reporter.exit())
    }

    /// Returns how many cases it has answered, which a cancel makes fewer than all.
    fn answer(
        &self,
        solver: &mut Solver,
        batch: &Batch<Game>,
        reporter: &Reporter<'_>,
    ) -> Result<usize> {
        start_from_records(solver, batch);
        let monitor = solver.monitor();
        let mut cases = batch.numbers.iter().zip(&batch.cases);
        let mut printed = Ok(());
        let mut receive = |solution: Solution, hints: Option<Vec<Hint<Game>>>| {
            let (&case, game) = cases.next().expect("each board has one solution");
            printed = reporter.print(case, game, batch.screenshot(), &solution, hints.as_deref());
            if printed.is_err() {
                monitor.cancel();
            }
            let is_cut_short = hints.is_some() || !solution.outcome.is_proven();
            let is_last = printed.is_err() || monitor.is_cancelled() && is_cut_short;
            if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        if self.output.hints {
            solver.solve_all_with_hints(&batch.cases, |best, hints| receive(best, Some(hints)));
        } else {
            solver.solve_all(&batch.cases, |best| receive(best, None));
        }
        printed?;
        console::flush()?;
        Ok(batch.cases.len() - cases.len())
    }

    fn set_up(&self, solver: Solver) -> Result<Solver> {
        let solver = solver.with_time_limit(self.search.time_limit.unwrap_or(TimeLimit::Usual));
        let solver = solver.with_method(match self.search.method {
            None | Some(MethodName::Auto) => Method::Auto,
            Some(MethodName::Search) => Method::Search,
            Some(MethodName::Saturate) => Method::Saturate,
        });
        match InstructionSet::ALL.iter().find(|set| set.name() == self.search.kernel) {
            Some(&set) => solver.with_instruction_set(set).map_err(|error| {
                Failure::usage(error)
                    .help(format_args!("the fastest that it has is {}", InstructionSet::fastest()))
            }),
            None => Ok(solver),
        }
    }
}

fn start_from_records(solver: &mut Solver, batch: &Batch<Game>) {
    solver.forget_known_plays();
    for origin in &batch.origins {
        if let Some(Played::Bubble { game, moves }) = origin.play() {
            solver.add_known_play(game, moves).expect("a replay has only legal moves");
        }
    }
}
