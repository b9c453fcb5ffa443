//! `dropsolve rtetris`

mod layers;

use std::{
    io::Write,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use clap::ValueEnum;
use dropsolve::{
    draw::Filmstrip,
    record::Record,
    rtetris::{
        Hand, Method, PieceOrder, Pit, Profile, Solution, Solver, Table, TableError, Writer,
    },
};
use indicatif::HumanCount;

use crate::cli::{
    console::{self, Answers},
    failure::{Exit, Failure, Result},
    input::{self, Batch, Hands},
    interrupt,
    options::{Format, InputOptions, OutputOptions, Threads, profile_in},
    painter::Painter,
    pipeline::{self, Sink},
    progress,
    tables::TableOptions,
};

const AFTER_HELP: &str = "\
Pieces, with their default digits:
  1 I ####   2 J #..   3 L ..#   4 O ##   5 S .##   6 T .#.   7 Z ##.
                 ###       ###       ##       ##.       ###       .##
Which digit is which piece is an assumption: the contest gives it in a picture
that this project does not have. If yours differs, pass --pieces.

Examples:
  dropsolve rtetris hands.in
  dropsolve rtetris --hand JOSLIIL --start 0,0,1,1,2,2 --moves --show
  dropsolve rtetris hands.in --cases 3,10-20 --format jsonl
  dropsolve rtetris hands.in --strict --format input > /dev/null";

/// Find the most lines that a winning play of each Rtetris hand removes
#[derive(clap::Args)]
#[command(after_help = AFTER_HELP)]
pub struct Args {
    /// Solve this one hand, in letters or digits, instead of reading a file
    #[arg(long, value_name = "PIECES", conflicts_with_all = ["files", "cases", "strict"])]
    hand: Option<String>,

    /// The pieces that the digits 1 to 7 stand for
    #[arg(long, value_name = "LETTERS", default_value = "IJLOSTZ")]
    pieces: PieceOrder,

    /// Begin from these column heights, such as 0,0,1,1,2,2 [default: an empty pit]
    #[arg(long, value_name = "HEIGHTS")]
    start: Option<String>,

    #[command(flatten)]
    tables: TableOptions,

    /// How to solve; `sweep` follows every reachable profile, and is as exact but slower [default: auto]
    #[arg(long, value_enum)]
    method: Option<MethodName>,

    /// Print how many profiles are alive after each piece, or with `--format jsonl`, which
    #[arg(long, conflicts_with_all = ["moves", "hints", "show", "svg"])]
    layers: bool,

    #[command(flatten)]
    threads: Threads,

    #[command(flatten)]
    input: InputOptions,

    #[command(flatten)]
    output: OutputOptions,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MethodName {
    Auto,
    Sweep,
}

impl Args {
    pub fn run(self) -> Result<Exit> {
        console::set_quiet(self.output.quiet);
        self.output.check(&[
            ("--start", self.start.is_some()),
            ("--table", self.tables.table.is_some()),
            ("--method", self.method.is_some()),
            ("--layers", self.layers),
        ])?;
        if self.input.strict && self.tables.pit_or_default() != Pit::CONTEST {
            return Err(Failure::usage(
                "--strict cannot be used with a pit other than the contest's",
            ));
        }
        let hand = self.hand.as_ref().map(|text| Hand::parse_with(text, self.pieces)).transpose();
        let hand = hand.map_err(|error| Failure::usage(format_args!("--hand: {error}")))?;
        match self.output.format {
            Format::Input => self.print_cases(hand)?,
            Format::Text | Format::Jsonl => self.solve(hand)?,
        }
        Ok(Exit::Success)
    }

    fn print_cases(&self, hand: Option<Hand>) -> Result {
        let pit = self.tables.pit_or_default();
        let mut writer = Writer::new(Answers).with_pit(pit).with_order(self.pieces);
        self.read(pit, hand, &mut |batch| {
            batch
                .cases
                .iter()
                .try_for_each(|hand| writer.write(hand))
                .map_err(Failure::printing)?;
            console::flush()
        })?;
        writer.finish().map(drop).map_err(Failure::printing)
    }

    fn solve(&self, hand: Option<Hand>) -> Result {
        self.threads.start_apart()?;
        let table = self.tables.open()?;
        let start = match &self.start {
            Some(heights) => profile_in(table.pit(), "--start", heights)?,
            None => Profile::empty(table.pit()),
        };
        if self.layers {
            let explain = |error| self.tables.explain_for(table.pit(), error, Exit::File);
            let mut solver = Solver::new(&table).with_start(start).map_err(explain)?;
            return self.read(table.pit(), hand, &mut |batch| {
                for (&case, hand) in batch.numbers.iter().zip(&batch.cases) {
                    let outcome = solver.outcome(hand).map_err(explain)?;
                    layers::print(self.output.format, case, hand, outcome, solver.layers(hand))?;
                }
                console::flush()
            });
        }
        let run = Run {
            args: self,
            table: &table,
            start,
            painter: Painter::new(&self.output.pictures)?,
            solvers: (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect(),
            done: AtomicUsize::new(0),
        };
        let status = || format!("{} cases done", HumanCount(run.done.load(Relaxed) as u64));
        let produce = |sink: Sink<'_, _>| self.read(table.pit(), hand, sink);
        let print = |text| console::print(text).and_then(|()| console::flush());
        progress::watch(status, || {
            pipeline::run(produce, |batch, text| run.answer(&batch, text), print)
        })
    }

    fn read(&self, pit: Pit, hand: Option<Hand>, sink: Sink<'_, Batch<Hand>>) -> Result {
        if let Some(hand) = hand {
            return sink(Batch { numbers: vec![1], cases: vec![hand] });
        }
        // A batch takes a few milliseconds, and its text about a megabyte at most.
        let pieces_in_batch = match self.method() {
            Method::Sweep => 4_000,
            _ if self.output.pictures.are_wanted() || self.output.hints => 4_000,
            _ if self.output.needs_moves() => 20_000,
            _ => 100_000,
        };
        let table = self.tables.table.as_ref().map(|path| path.display().to_string());
        let format =
            Hands { is_strict: self.input.strict, pit, order: self.pieces, pieces_in_batch, table };
        input::read_all(&format, &self.input, sink)
    }

    fn method(&self) -> Method {
        if self.method == Some(MethodName::Sweep) { Method::Sweep } else { Method::Auto }
    }
}

/// What the threads of one run share.
struct Run<'a> {
    args: &'a Args,
    table: &'a Table,
    start: Profile,
    painter: Painter,
    /// One for each thread, made when it first has work.
    solvers: Vec<Mutex<Option<Solver<'a>>>>,
    done: AtomicUsize,
}

impl<'a> Run<'a> {
    fn answer(&self, batch: &Batch<Hand>, text: &mut Vec<u8>) -> Result {
        if self.args.output.needs_moves() {
            let solutions = self.with_solver(|solver| solver.solutions(&batch.cases))?;
            for ((&case, hand), solution) in batch.numbers.iter().zip(&batch.cases).zip(solutions) {
                self.write_play(case, hand, &solution, text)?;
            }
        } else {
            for outcome in self.with_solver(|solver| solver.outcomes(&batch.cases))? {
                writeln!(text, "{outcome}").map_err(Failure::printing)?;
            }
        }
        self.done.fetch_add(batch.cases.len(), Relaxed);
        Ok(())
    }

    fn write_play(
        &self,
        case: u64,
        hand: &Hand,
        solution: &Solution,
        text: &mut Vec<u8>,
    ) -> Result {
        let hints = self
            .args
            .output
            .hints
            .then(|| self.with_solver(|solver| solver.hints(hand)))
            .transpose()?;
        if self.args.output.format == Format::Jsonl {
            let mut record = Record::of_hand(case, self.start, hand, solution);
            if let Some(hints) = &hints {
                record = record.with_hand_hints(hints);
            }
            record.write_line(&mut *text).map_err(Failure::printing)?;
        } else {
            writeln!(text, "{}", solution.outcome).map_err(Failure::printing)?;
            if self.args.output.moves {
                console::indent(solution.describe(hand), text);
            }
            hints.inspect(|hints| console::list_hints(hints.iter().map(ToString::to_string), text));
        }
        let strip = || Filmstrip::of_hand(self.start, hand, &solution.moves);
        interrupt::uninterrupted(|| self.painter.paint("rtetris", case, strip, text))
    }

    fn with_solver<T>(
        &self,
        solve: impl FnOnce(&mut Solver<'a>) -> Result<T, TableError>,
    ) -> Result<T> {
        let explain = |error| self.args.tables.explain_for(self.table.pit(), error, Exit::File);
        let thread = rayon::current_thread_index().unwrap_or(0);
        let mut slot = self.solvers[thread].lock().unwrap_or_else(PoisonError::into_inner);
        let solver = match &mut *slot {
            Some(solver) => solver,
            None => {
                let solver = Solver::new(self.table).with_method(self.args.method());
                slot.insert(solver.with_start(self.start).map_err(explain)?)
            }
        };
        solve(solver).map_err(explain)
    }
}
