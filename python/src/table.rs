//! `dropsolve.Table`

use std::{
    ops::Deref,
    path::{self, PathBuf},
    sync::Arc,
};

use dropsolve::rtetris::{self, Pit, Profile, TableError, Transition};
use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use pyo3::{prelude::*, sync::PyOnceLock};

use crate::{
    errors::{bad_value, io_failure},
    values::{self, Recipe, Value},
    workers,
};

const LONGEST_HORIZON: i64 = u16::MAX as i64;

/// Every legal Rtetris move in one size of pit. `Table()` is the built-in one, for 6x7.
#[pyclass(module = "dropsolve", frozen)]
#[derive(Clone)]
pub struct Table(Arc<rtetris::Table>);

impl Default for Table {
    fn default() -> Self {
        static CONTEST: PyOnceLock<Table> = PyOnceLock::new();
        let contest = || Self(rtetris::Table::contest().into());
        Python::attach(|py| CONTEST.get_or_init(py, contest).clone())
    }
}

impl Deref for Table {
    type Target = rtetris::Table;

    fn deref(&self) -> &rtetris::Table {
        &self.0
    }
}

fn failure(error: TableError) -> PyErr {
    match &error {
        TableError::Read { source, .. } | TableError::Write { source, .. } => {
            io_failure(&error, source)
        }
        _ => bad_value(error),
    }
}

#[pymethods]
impl Table {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    /// Works out the table of a pit, which is given width first, on every core.
    #[staticmethod]
    #[pyo3(signature = (pit="6x7"))]
    fn generate(py: Python<'_>, pit: &str) -> PyResult<Self> {
        let pit: Pit = pit.parse().map_err(bad_value)?;
        workers::run(py, None, move || Self(rtetris::Table::generate(pit).into()))
    }

    /// Maps a table's file into memory, and checks it. Until the table is gone, the file may be
    /// replaced, but not edited in place.
    #[staticmethod]
    fn open(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        let path = path::absolute(path)?;
        let table = workers::run(py, None, move || rtetris::Table::open(path))?;
        Ok(Self(table.map_err(failure)?.into()))
    }

    /// Writes the table to a file, whole or not at all.
    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| self.0.save(path)).map_err(failure)
    }

    /// The pit's columns.
    #[getter]
    fn width(&self) -> usize {
        self.pit().width()
    }

    /// The pit's rows.
    #[getter]
    fn height(&self) -> usize {
        self.pit().height()
    }

    /// The heights of every profile with no full row, a profile to a row, sorted.
    fn profiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyArray2<u8>>> {
        let mut heights = Vec::new();
        py.detach(|| self.0.profiles().for_each(|it| heights.extend_from_slice(it.heights())));
        let rows = heights.len() / self.width();
        heights.into_pyarray(py).reshape([rows, self.width()])
    }

    /// Every legal move, sorted by profile, piece, rotation and column.
    fn transitions<'py>(&self, py: Python<'py>) -> PyResult<Value<'py>> {
        let profiles: Vec<_> = self.0.profiles().collect();
        let row_of = |profile: Profile| {
            profiles.partition_point(|it| it.heights() < profile.heights()) as u32
        };
        let mut ends: [Vec<u32>; 2] = Default::default();
        let mut drops: [Vec<u8>; 4] = Default::default();
        for transition in self.all_transitions() {
            py.check_signals()?;
            let Transition { from, drop, to, .. } = transition.map_err(failure)?;
            let details = [drop.piece as u8, drop.rotation, drop.column, drop.cleared];
            ends.iter_mut().zip([from, to]).for_each(|(rows, end)| rows.push(row_of(end)));
            drops.iter_mut().zip(details).for_each(|(all, detail)| all.push(detail));
        }
        let [profile, next] = ends.map(|rows| rows.into_pyarray(py));
        let [piece, rotation, column, cleared] = drops.map(|all| all.into_pyarray(py));
        values::make(py, "Transitions", (profile, piece, rotation, column, cleared, next))
    }

    /// Each profile's chance of surviving `horizon` random pieces, seen one at a time.
    #[pyo3(signature = (horizon=10))]
    fn survival<'py>(&self, py: Python<'py>, horizon: i64) -> PyResult<Bound<'py, PyArray1<f64>>> {
        if !(0..=LONGEST_HORIZON).contains(&horizon) {
            return Err(bad_value(format!(
                "horizon: expected a number from 0 to {LONGEST_HORIZON}"
            )));
        }
        let Self(table) = self.clone();
        let chances: Vec<f64> = workers::run(py, None, move || {
            let survival = table.survival_of(horizon as usize);
            table.profiles().flat_map(|profile| survival.chance(profile)).collect()
        })?;
        Ok(chances.into_pyarray(py))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Recipe<'py>> {
        let class = py.get_type::<Self>();
        Ok(match self.path() {
            Some(path) => (class.getattr("open")?, (path,).into_pyobject(py)?),
            None if self.pit() == Pit::CONTEST => (class.into_any(), ().into_pyobject(py)?),
            None => (class.getattr("generate")?, (self.pit().to_string(),).into_pyobject(py)?),
        })
    }

    fn __repr__(&self) -> String {
        format!("<Table {}>", self.pit())
    }
}
