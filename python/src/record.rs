//! Records, which Python holds as dictionaries or as JSON text.

use dropsolve::record::{Asked, Checked, Reader, Record};
use pyo3::{
    prelude::*,
    types::{PyDict, PyMapping},
};

use crate::errors::{bad_type, bad_value, warn};

pub fn text_of(record: &Bound<'_, PyAny>) -> PyResult<String> {
    let Ok(mapping) = record.cast::<PyMapping>() else {
        return record.extract().map_err(|_| bad_type("a record, as a dict or as text", record));
    };
    let dictionary = PyDict::new(record.py());
    dictionary.update(mapping)?;
    record.py().import("json")?.call_method1("dumps", (dictionary,))?.extract()
}

/// The replay of one record, which is legal and has the result that it claims.
pub fn read(record: &Bound<'_, PyAny>, asked: &Asked) -> PyResult<Checked> {
    let mut all = read_all(record.py(), text_of(record)?.as_bytes(), asked)?;
    let count = all.len();
    all.pop()
        .filter(|_| count == 1)
        .ok_or_else(|| bad_value(format!("expected one record, found {count}")))
}

pub fn read_all(py: Python<'_>, text: &[u8], asked: &Asked) -> PyResult<Vec<Checked>> {
    let mut reader = Reader::new(text);
    let check = |(record, number): (Result<Record, _>, u64)| {
        py.check_signals()?;
        let refuse = |why: String| bad_value(format!("record {number}: {why}"));
        let checked = record.map_err(bad_value)?.check_with(asked);
        let checked = checked.map_err(|bad| refuse(bad.to_string()))?;
        checked.verdict.as_ref().map_err(|fault| refuse(fault.to_string()))?;
        Ok(checked)
    };
    let all = reader.by_ref().zip(1..).map(check).collect();
    for key in reader.take_unknown_keys() {
        warn(py, format_args!("ignored the unknown key `{key}`"))?;
    }
    all
}

pub fn json_of(record: &Record) -> PyResult<String> {
    let mut line = Vec::new();
    record.write_line(&mut line)?;
    Ok(String::from_utf8(line)?)
}

pub fn dictionary_of<'py>(py: Python<'py>, record: &Record) -> PyResult<Bound<'py, PyAny>> {
    py.import("json")?.call_method1("loads", (json_of(record)?,))
}
