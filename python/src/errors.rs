//! The library's errors and notices, as Python's.

use std::{ffi::CString, fmt::Display, io};

use dropsolve::text::{ReadError, Remedy};
use pyo3::{
    exceptions::{PyTypeError, PyUserWarning, PyValueError},
    prelude::*,
};

pub fn bad_value(error: impl Display) -> PyErr {
    PyValueError::new_err(error.to_string())
}

pub fn bad_type(expected: &str, found: &Bound<'_, PyAny>) -> PyErr {
    match found.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("expected {expected}, found {name}")),
        Err(error) => error,
    }
}

/// The subclass of `OSError` that suits `error`.
pub fn io_failure(subject: impl Display, error: &io::Error) -> PyErr {
    io::Error::new(error.kind(), format!("{subject}: {error}")).into()
}

/// Reads each item of an iterable. An error names its place, as in `boards[3]`.
pub fn each_in<T>(
    name: &str,
    items: &Bound<'_, PyAny>,
    read: impl Fn(&Bound<'_, PyAny>) -> PyResult<T>,
) -> PyResult<Vec<T>> {
    let py = items.py();
    let read_item = |(index, item): (usize, PyResult<Bound<'_, PyAny>>)| {
        py.check_signals()?;
        read(&item?).map_err(|error| at(py, format_args!("{name}[{index}]"), error))
    };
    items.try_iter()?.enumerate().map(read_item).collect()
}

fn at(py: Python<'_>, place: impl Display, error: PyErr) -> PyErr {
    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        bad_value(message)
    } else {
        error
    }
}

pub fn bad_text(error: ReadError) -> PyErr {
    let ReadError::Input(error) = error else { return bad_value(error) };
    let keyword = error.remedy.as_ref().and_then(keyword_for).map(|it| format!("pass {it}"));
    let parts = [Some(error.to_string()), error.help, keyword];
    bad_value(parts.into_iter().flatten().collect::<Vec<_>>().join("; "))
}

fn keyword_for(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Colours => "colours=".to_owned(),
        Remedy::TheseColours(symbols) => format!("colours={symbols:?}"),
        Remedy::EmptyZeros(symbols) => format!("empty=0, or colours={symbols:?}"),
        Remedy::SlideLeft => r#"slide="left""#.to_owned(),
        Remedy::SlideRight => r#"slide="right""#.to_owned(),
        Remedy::SlideNone => r#"slide="none""#.to_owned(),
        _ => return None,
    })
}

pub fn warn(py: Python<'_>, message: impl Display) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(message.to_string())?, 1)
}
