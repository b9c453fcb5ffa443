//! Answers batches of hands, on any thread.

use std::{
    io::Write,
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
};

use dropsolve::{
    draw::Filmstrip,
    record::{Played, Record},
    rtetris::{self, Hand, Hint, Method, Profile, Solution, Solver, Table, TableError},
};

use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    input::Batch,
    interrupt,
    options::{Format, OutputOptions},
    painter::Painter,
    pipeline::Sink,
    tables::{self, TableOptions},
};

pub struct Settings<'a> {
    pub method: Method,
    pub output: &'a OutputOptions,
    pub tables: &'a TableOptions,
}

/// Hands that are all played from one profile.
pub struct Work {
    batch: Batch<Hand>,
    start: Profile,
    /// For records in another pit than the run's.
    other_table: Option<Arc<Table>>,
}

/// What the threads of one run share.
pub struct Run<'a> {
    settings: Settings<'a>,
    table: &'a Table,
    start: Profile,
    painter: Painter,
    /// One for each thread, made when it first has work.
    solvers: Vec<Mutex<Option<Solver<'a>>>>,
    done: AtomicU64,
}

impl<'a> Run<'a> {
    pub fn new(settings: Settings<'a>, table: &'a Table, start: Profile) -> Result<Self> {
        let painter = Painter::new(&settings.output.pictures)?;
        let solvers = (0..rayon::current_num_threads()).map(|_| Mutex::default()).collect();
        Ok(Self { settings, table, start, painter, solvers, done: AtomicU64::new(0) })
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }

    /// Gives `batch` to `sink`, in parts if its records start from different profiles. Any table that
    /// those need is opened once, and kept in `other_tables`.
    pub fn share_out(
        &self,
        batch: Batch<Hand>,
        other_tables: &mut Vec<Arc<Table>>,
        sink: Sink<'_, Work>,
    ) -> Result {
        for (start, batch) in batch.split_by(start_of) {
            let start = start.unwrap_or(self.start);
            let is_its = |table: &&Arc<Table>| table.pit() == start.pit();
            if start.pit() != self.table.pit() && !other_tables.iter().any(|table| is_its(&table)) {
                other_tables.push(Arc::new(tables::from_folder(start.pit())?));
            }
            sink(Work { batch, start, other_table: other_tables.iter().find(is_its).cloned() })?;
        }
        Ok(())
    }

    pub fn answer(&self, work: &Work, text: &mut Vec<u8>) -> Result {
        if work.start == self.start {
            let thread = rayon::current_thread_index().unwrap_or(0);
            let mut kept = self.solvers[thread].lock().unwrap_or_else(PoisonError::into_inner);
            let solver = match &mut *kept {
                Some(solver) => solver,
                None => kept.insert(self.new_solver(self.table, self.start)?),
            };
            self.answer_with(solver, work, text)?;
        } else {
            let table = work.other_table.as_deref().unwrap_or(self.table);
            self.answer_with(&mut self.new_solver(table, work.start)?, work, text)?;
        }
        self.done.fetch_add(work.batch.cases.len() as u64, Relaxed);
        Ok(())
    }

    fn new_solver<'t>(&self, table: &'t Table, start: Profile) -> Result<Solver<'t>> {
        let solver = Solver::new(table).with_method(self.settings.method);
        solver.with_start(start).map_err(|error| self.explain(start, error))
    }

    fn answer_with(&self, solver: &mut Solver<'_>, work: &Work, text: &mut Vec<u8>) -> Result {
        let Work { batch, start, .. } = work;
        let output = self.settings.output;
        let explain = |error| self.explain(*start, error);
        if !output.needs_moves() {
            for outcome in solver.outcomes(&batch.cases).map_err(explain)? {
                writeln!(text, "{outcome}").map_err(Failure::printing)?;
            }
            return Ok(());
        }
        let solutions = solver.solutions(&batch.cases).map_err(explain)?;
        for ((&case, hand), solution) in batch.numbers.iter().zip(&batch.cases).zip(solutions) {
            let hints = output.hints.then(|| solver.hints(hand)).transpose().map_err(explain)?;
            self.write_play(case, *start, hand, &solution, hints.as_deref(), text)?;
        }
        Ok(())
    }

    fn write_play(
        &self,
        case: u64,
        start: Profile,
        hand: &Hand,
        solution: &Solution,
        hints: Option<&[Hint]>,
        text: &mut Vec<u8>,
    ) -> Result {
        let output = self.settings.output;
        if output.format == Format::Jsonl {
            let mut record = Record::of_hand(case, start, hand, solution);
            if let Some(hints) = hints {
                record = record.with_hand_hints(hints);
            }
            record.write_line(&mut *text).map_err(Failure::printing)?;
        } else {
            writeln!(text, "{}", solution.outcome).map_err(Failure::printing)?;
            if output.moves {
                console::indent(solution.describe_loss(hand), text);
                rtetris::list_moves(&solution.moves, text);
            }
            hints.inspect(|hints| console::list_hints(hints.iter().map(ToString::to_string), text));
        }
        let strip = || Filmstrip::of_hand(start, hand, &solution.moves);
        interrupt::uninterrupted(|| self.painter.paint("rtetris", case, strip, text))
    }

    fn explain(&self, start: Profile, error: TableError) -> Failure {
        self.settings.tables.explain_for(start.pit(), error, Exit::File)
    }
}

fn start_of(play: &Played) -> Option<Profile> {
    if let Played::Rtetris { start, .. } = play { Some(*start) } else { None }
}
