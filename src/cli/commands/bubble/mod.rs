//! `dropsolve bubble`

mod status;

use std::{
    io::{self, Write},
    ops::ControlFlow,
    sync::{
        Once,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use clap::builder::PossibleValuesParser;
use dropsolve::{
    bubble::{
        self, Board, Hint, InstructionSet, Method, Order, Rules, Scoring, Solution, Solver, Writer,
    },
    draw::Filmstrip,
    record::{Play, Record},
};

use self::status::{MemoryNote, describe, status_line};
use crate::cli::{
    console::{self, Answers},
    failure::{Exit, Failure, Result},
    game_options::GameOptions,
    input::{self, Batch, Boards},
    interrupt, limits,
    options::{Format, InputOptions, OutputOptions, Threads, parse_time},
    painter::Painter,
    progress,
};

const FREE_PLAY_TIME: Duration = Duration::from_secs(10);

const AFTER_HELP: &str = "\
Colours are 0 red, 1 green, 2 blue, 3 yellow and 4 purple, or R G B Y P.
In free order, any five symbols will do.
A score that is not proven best says so, and makes the exit status 3.

Examples:
  dropsolve bubble boards.in
  dropsolve bubble boards.in --time-limit 2s --memory 48M --stats
  dropsolve bubble --grid board.txt --moves --show
  dropsolve bubble --game samegame --grid board.json --time-limit 5s
  dropsolve bubble old.jsonl --time-limit 10min --format jsonl > new.jsonl";

/// Find the highest score that each Bubble Breaker board allows
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("strict", |strict| strict.conflicts_with_all(["grid", "grids", "colours", "empty"])))]
pub struct Args {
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

    #[command(flatten)]
    game: GameOptions,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Clone, Copy)]
struct TimeLimit(Option<Duration>);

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
            ("--order", self.game.order.is_some()),
            ("--scoring", self.game.scoring.is_some()),
            ("--time-limit", self.time_limit.is_some()),
            ("--memory", self.memory.is_some()),
            ("--method", self.method.is_some()),
            ("--kernel", self.kernel != "auto"),
            ("--stats", self.stats),
        ])?;
        match self.output.format {
            Format::Input => self.print_cases().map(|()| Exit::Success),
            Format::Text | Format::Jsonl => self.solve(),
        }
    }

    fn read(&self, sink: impl FnMut(Batch<Board>) -> Result) -> Result {
        let takes_records = self.output.format != Format::Input;
        let format = Boards { takes_records, ..self.game.format(self.input.strict) };
        input::read_all(&format, &self.input, sink)
    }

    fn print_cases(&self) -> Result {
        let mut writer = Writer::new(Answers).with_slide(self.game.slide());
        self.read(|batch| {
            batch
                .cases
                .iter()
                .try_for_each(|board| writer.write(board))
                .map_err(Failure::printing)?;
            console::flush()
        })?;
        writer.finish().map(drop).map_err(Failure::printing)
    }

    fn solve(&self) -> Result<Exit> {
        self.threads.start()?;
        self.game.note_traps();
        let wanted = self.memory.unwrap_or(Solver::DEFAULT_MEMORY);
        let memory = limits::within_container(wanted, limits::container());
        let mut solver = self.solver(memory)?;
        let painter = Painter::new(&self.output.pictures)?;
        let monitor = solver.monitor();
        let done = AtomicU64::new(0);
        let mut exit = Exit::Success;
        interrupt::cancels(solver.monitor());
        let rules_note = Once::new();
        let mut answer_stretch = |batch: Batch<Board>, rules: Rules| {
            if rules != self.game.rules() && self.game.has_rules() {
                rules_note.call_once(|| console::note("a record is solved under its own rules"));
            }
            self.prepare(&mut solver, rules, &batch.plays)?;
            let mut cases = batch.numbers.iter().zip(&batch.cases);
            let mut printed = Ok(());
            let mut receive = |solution: Solution, hints: Option<Vec<Hint>>| {
                let (&case, board) = cases.next().expect("each board has one solution");
                printed = self.print(case, board, rules, &solution, hints.as_deref(), &painter);
                done.fetch_add(1, Relaxed);
                if !solution.score.is_proven() {
                    exit = Exit::Unproven;
                }
                if printed.is_err() {
                    monitor.cancel();
                }
                let is_cut_short = hints.is_some() || !solution.score.is_proven();
                let is_last = printed.is_err() || monitor.is_cancelled() && is_cut_short;
                if is_last { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            if self.output.hints {
                solver.solve_all_with_hints(&batch.cases, |best, hints| receive(best, Some(hints)));
            } else {
                solver.solve_all(&batch.cases, |best| receive(best, None));
            }
            printed.and_then(|()| console::flush())
        };
        let answer = |batch: Batch<Board>| {
            batch.split_by(rules_of).into_iter().try_for_each(|(rules, stretch)| {
                let rules = rules.unwrap_or(self.game.rules());
                interrupt::uninterrupted(|| answer_stretch(stretch, rules))
            })
        };
        let memory_note = MemoryNote::new(monitor.clone(), memory, wanted);
        let status = status_line(monitor.clone(), &done);
        let on_tick = || {
            memory_note.tell_if_due();
            // The answer that the search then gives can't be printed, and that ends the run.
            if console::has_reader_gone() {
                monitor.cancel();
            }
        };
        let result = progress::watch_with(on_tick, status, || self.read(answer));
        memory_note.tell_if_due();
        result.map(|()| exit)
    }

    fn solver(&self, memory: usize) -> Result<Solver> {
        let solver = Solver::with_memory(self.game.rules(), memory).map_err(cannot_start)?;
        let solver = solver.with_method(match self.method {
            None | Some(MethodName::Auto) => Method::Auto,
            Some(MethodName::Search) => Method::Search,
            Some(MethodName::Saturate) => Method::Saturate,
        });
        match InstructionSet::ALL.iter().find(|set| set.name() == self.kernel) {
            Some(&set) => solver.with_instruction_set(set).map_err(|error| {
                Failure::usage(error)
                    .help(format_args!("the fastest that it has is {}", InstructionSet::fastest()))
            }),
            None => Ok(solver),
        }
    }

    /// Sets `solver` up for boards under `rules`, which may come with the `plays` of records.
    fn prepare(&self, solver: &mut Solver, rules: Rules, plays: &[Play]) -> Result {
        solver.set_rules(rules).map_err(cannot_start)?;
        let default_limit = (rules.order == Order::FREE).then_some(FREE_PLAY_TIME);
        solver.set_time_limit(
            self.time_limit.map_or(default_limit, |limit| limit.0).unwrap_or(Duration::MAX),
        );
        for play in plays {
            if let Play::Bubble { board, moves, .. } = play {
                solver.add_known_play(board, moves).expect("a replay has only legal moves");
            }
        }
        Ok(())
    }

    fn print(
        &self,
        case: u64,
        board: &Board,
        rules: Rules,
        solution: &Solution,
        hints: Option<&[Hint]>,
        painter: &Painter,
    ) -> Result {
        let mut text = Vec::with_capacity(64);
        if self.output.format == Format::Jsonl {
            let mut record = Record::of_board(case, board, rules, solution);
            if let Some(hints) = hints {
                record = record.with_board_hints(hints);
            }
            record.write_line(&mut text).map_err(Failure::printing)?;
        } else {
            let clearable = match (rules.scoring == Scoring::Clear)
                .then(|| solution.shows_clearable(board, rules.scoring))
            {
                None => "",
                Some(Some(true)) => " (can be cleared: yes)",
                Some(Some(false)) => " (can be cleared: no, proven)",
                Some(None) => " (can be cleared: unknown)",
            };
            writeln!(text, "Case {case}: {}{clearable}", solution.score)
                .map_err(Failure::printing)?;
            if self.output.moves {
                console::indent(bubble::describe(board, rules, &solution.moves), &mut text);
            }
            hints.inspect(|hints| {
                console::list_hints(hints.iter().map(|hint| hint.describe(board)), &mut text)
            });
        }
        let strip = || Filmstrip::of_board(board, rules, &solution.moves, solution.score);
        let painted = painter.paint("bubble", case, strip, &mut text);
        console::print(text)?;
        if self.stats {
            console::tell(format_args!("case {case}: {}", describe(solution.stats)));
        }
        painted
    }
}

fn rules_of(play: &Play) -> Option<Rules> {
    if let Play::Bubble { rules, .. } = play { Some(*rules) } else { None }
}

fn cannot_start(error: io::Error) -> Failure {
    Failure::new(Exit::File, format_args!("cannot start the search: {error}"))
}

fn parse_time_limit(text: &str) -> Result<TimeLimit, &'static str> {
    (!text.eq_ignore_ascii_case("none")).then(|| parse_time(text)).transpose().map(TimeLimit)
}

fn parse_memory(text: &str) -> Result<usize, &'static str> {
    let bytes = parse_size::Config::new().with_binary().parse_size(text).ok();
    let bytes = bytes
        .and_then(|bytes| bytes.try_into().ok())
        .filter(|&bytes| bytes >= limits::LEAST_SEARCH_BYTES);
    bytes.ok_or("expected a size of at least 1M, such as 48M or 2G")
}
