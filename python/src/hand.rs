//! `dropsolve.HandSolution`, and the functions that solve hands.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use dropsolve::{
    record::{Asked, Played, Record, Verdict},
    rtetris::{Hand, Hint, Outcome, Profile, Solution, Solver, TableError},
};
use pyo3::{prelude::*, types::PyString};
use rayon::prelude::*;

use crate::{
    errors::{bad_type, bad_value, each_in},
    record,
    table::Table,
    values::{self, Recipe, Value},
    workers,
};

/// Hands are solved about this many pieces at a time, between looks for a cancel.
const BATCH_PIECES: usize = 50_000;

/// The best play of a hand, or if it is lost, a longest one. `str` gives the contest's line.
#[pyclass(module = "dropsolve", frozen, eq)]
pub struct HandSolution {
    hand: Hand,
    start: Profile,
    found: Solution,
    /// Whether no play does better. That holds for all but the play of a record.
    #[pyo3(get)]
    proven: bool,
}

impl PartialEq for HandSolution {
    fn eq(&self, other: &Self) -> bool {
        self.record() == other.record()
    }
}

impl HandSolution {
    pub fn record(&self) -> Record {
        Record::of_hand(1, self.start, &self.hand, &self.found)
    }
}

#[pymethods]
impl HandSolution {
    /// Whether every piece is placed.
    #[getter]
    fn won(&self) -> bool {
        self.lines().is_some()
    }

    /// The lines removed, or None if the hand is lost.
    #[getter]
    fn lines(&self) -> Option<u32> {
        self.found.outcome.lines()
    }

    /// A `Drop` for each piece that is placed.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Vec<Value<'py>>> {
        self.found.moves.iter().map(|drop| values::of_drop(py, drop)).collect()
    }

    /// The play as a record.
    fn to_record<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        record::dictionary_of(py, &self.record())
    }

    /// The play of a finished record, replayed. A replay can't check a proof, so it is not `proven`.
    #[staticmethod]
    fn from_record(record: &Value<'_>) -> PyResult<Self> {
        Self::_restore(record, false)
    }

    #[staticmethod]
    fn _restore(record: &Value<'_>, proven: bool) -> PyResult<Self> {
        let checked = record::read(record, &Asked::default())?;
        let Played::Rtetris { start, hand, moves } = checked.played else {
            return Err(bad_value("expected the record of a hand, found that of a board"));
        };
        let outcome = match checked.verdict {
            Ok(Verdict::Won { lines }) => Outcome::Won { lines },
            Ok(Verdict::Lost { .. }) => Outcome::Lost,
            _ => return Err(bad_value("the play is unfinished")),
        };
        Ok(Self { hand, start, found: Solution::new(outcome, moves), proven })
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py>> {
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (record::json_of(&self.record())?, self.proven).into_pyobject(py)?))
    }

    fn __str__(&self) -> String {
        match (self.proven, self.lines()) {
            (true, _) => self.found.outcome.to_string(),
            (false, Some(lines)) => format!("Won with {lines} lines removed (not proven best)"),
            (false, None) => "Lost (not proven best)".to_owned(),
        }
    }

    fn __repr__(&self) -> String {
        format!("<HandSolution: {}>", self.__str__())
    }
}

/// Where hands are played.
struct Setting {
    table: Table,
    start: Profile,
}

impl Setting {
    fn new(heights: Option<Vec<i64>>, table: Option<&Table>) -> PyResult<Self> {
        let table = table.cloned().unwrap_or_default();
        let pit = table.pit();
        let Some(heights) = heights else { return Ok(Self { table, start: Profile::empty(pit) }) };
        let heights: Vec<_> = heights.iter().map(i64::to_string).collect();
        let start = Profile::parse_in(pit, &heights.join(","));
        Ok(Self { table, start: start.map_err(|error| bad_value(format!("start: {error}")))? })
    }

    fn solver(&self) -> Result<Solver<'_>, TableError> {
        Solver::new(&self.table).with_start(self.start)
    }

    fn solution(&self, hand: Hand, found: Solution) -> HandSolution {
        HandSolution { hand, start: self.start, found, proven: true }
    }
}

/// Finds the most lines that a hand can remove without ever leaving a gap.
///
/// `hand` has the letters of `PIECES`, or the digits 1 to 7. `start` has the heights of the columns
/// to begin from, and `table` is that of another pit than 6x7.
#[pyfunction]
#[pyo3(signature = (hand, *, start=None, table=None))]
pub fn solve_hand(
    py: Python<'_>,
    hand: &str,
    start: Option<Vec<i64>>,
    table: Option<&Table>,
) -> PyResult<HandSolution> {
    let hand: Hand = hand.parse().map_err(bad_value)?;
    let setting = Setting::new(start, table)?;
    let solve =
        move || setting.solver()?.solution(&hand).map(|found| setting.solution(hand, found));
    workers::run(py, Some(1), solve)?.map_err(bad_value)
}

/// As `solve_hand` for each of `hands`, on every core. All are read before any is solved.
#[pyfunction]
#[pyo3(signature = (hands, *, start=None, table=None, threads=None))]
pub fn solve_hands(
    hands: &Value<'_>,
    start: Option<Vec<i64>>,
    table: Option<&Table>,
    threads: Option<i64>,
) -> PyResult<Vec<HandSolution>> {
    let py = hands.py();
    let hands = read_hands(hands, threads)?;
    let setting = Setting::new(start, table)?;
    let is_cancelled = Arc::new(AtomicBool::new(false));
    let must_stop = Arc::clone(&is_cancelled);
    let solve = move || {
        let longest = hands.iter().map(|hand| hand.pieces().len()).max().unwrap_or(1);
        let batches = hands.par_chunks(BATCH_PIECES.div_ceil(longest));
        let wanted = batches.filter(|_| !must_stop.load(Relaxed));
        let found: Vec<_> =
            wanted.map(|batch| setting.solver()?.solutions(batch)).collect::<Result<_, _>>()?;
        let pairs = hands.into_iter().zip(found.into_iter().flatten());
        Ok::<_, TableError>(pairs.map(|(hand, found)| setting.solution(hand, found)).collect())
    };
    let solved = workers::run(py, threads, solve);
    solved.inspect_err(|_| is_cancelled.store(true, Relaxed))?.map_err(bad_value)
}

fn read_hands(hands: &Value<'_>, threads: Option<i64>) -> PyResult<Vec<Hand>> {
    let py = hands.py();
    // Each of its letters would pass for a hand.
    if hands.is_instance_of::<PyString>() {
        return Err(bad_type("several hands, as in a list", hands));
    }
    let texts: Vec<String> = each_in("hands", hands, |hand| hand.extract())?;
    let parse_all = move || texts.par_iter().map(|text| text.parse()).collect::<Vec<_>>();
    let parsed = workers::run(py, threads, parse_all)?.into_iter().enumerate();
    parsed
        .map(|(index, hand)| hand.map_err(|error| bad_value(format!("hands[{index}]: {error}"))))
        .collect()
}

/// Ranks every legal move of a hand's first piece, best first. The arguments are as for `solve_hand`.
#[pyfunction]
#[pyo3(signature = (hand, *, start=None, table=None))]
pub fn hand_hints<'py>(
    py: Python<'py>,
    hand: &str,
    start: Option<Vec<i64>>,
    table: Option<&Table>,
) -> PyResult<Vec<Value<'py>>> {
    let hand: Hand = hand.parse().map_err(bad_value)?;
    let setting = Setting::new(start, table)?;
    let hints =
        workers::run(py, Some(1), move || setting.solver()?.hints(&hand))?.map_err(bad_value)?;
    let value = |hint: &Hint| {
        values::make(py, "HandHint", (values::of_drop(py, &hint.first)?, hint.outcome.lines()))
    };
    hints.iter().map(value).collect()
}
