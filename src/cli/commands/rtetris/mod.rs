//! `dropsolve rtetris`

mod layers;
mod run;

use clap::ValueEnum;
use dropsolve::{
    record::Asked,
    rtetris::{Hand, Method, PieceOrder, Pit, Profile, Solver, Writer},
};

use self::run::{Run, Settings};
use crate::cli::{
    console::{self, Answers},
    failure::{Exit, Failure, Result},
    input::{self, Batch, Hands, extent},
    options::{Format, InputOptions, OutputOptions, Threads, profile_in},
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
        self.read(pit, None, hand, &mut |batch| {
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
            return self.read(table.pit(), None, hand, &mut |batch| {
                for (&case, hand) in batch.numbers.iter().zip(&batch.cases) {
                    let outcome = solver.outcome(hand).map_err(explain)?;
                    layers::print(self.output.format, case, hand, outcome, solver.layers(hand))?;
                }
                console::flush()
            });
        }
        let names_pit = self.tables.pit.is_some() || self.tables.table.is_some();
        let asked = Asked {
            pit: names_pit.then_some(table.pit()),
            start: self.start.is_some().then_some(start),
            ..Asked::default()
        };
        let settings =
            Settings { method: self.method(), output: &self.output, tables: &self.tables };
        let run = Run::new(settings, &table, start)?;
        let status = || extent::describe(run.done());
        let produce = |sink: Sink<'_, _>| {
            let mut other_tables = Vec::new();
            self.read(table.pit(), Some(asked), hand, &mut |batch| {
                run.share_out(batch, &mut other_tables, sink)
            })
        };
        let print = |text| console::print(text).and_then(|()| console::flush());
        progress::watch(status, || {
            pipeline::run(produce, |work, text| run.answer(&work, text), print)
        })
    }

    fn read(
        &self,
        pit: Pit,
        for_records: Option<Asked>,
        hand: Option<Hand>,
        sink: Sink<'_, Batch<Hand>>,
    ) -> Result {
        if let Some(hand) = hand {
            return sink(Batch { numbers: vec![1], cases: vec![hand], origins: Vec::new() });
        }
        // A batch takes a few milliseconds, and its text about a megabyte at most.
        let pieces_in_batch = match self.method() {
            Method::Sweep => 4_000,
            _ if self.output.pictures.are_wanted() || self.output.hints => 4_000,
            _ if self.output.needs_moves() => 20_000,
            _ => 100_000,
        };
        let table = self.tables.table.as_ref().map(|path| path.display().to_string());
        let format = Hands {
            is_strict: self.input.strict,
            pit,
            order: self.pieces,
            pieces_in_batch,
            for_records,
            table,
        };
        input::read_all(&format, &self.input, sink)
    }

    fn method(&self) -> Method {
        if self.method == Some(MethodName::Sweep) { Method::Sweep } else { Method::Auto }
    }
}
