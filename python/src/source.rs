//! Boards from whatever a caller has: rows, text, a file, a screenshot or a record.

use std::{
    fs,
    path::{Path, PathBuf},
};

use dropsolve::{
    bubble::{
        formats::{Format, Reader, picture},
        game::{Game, Move, NamedGame},
    },
    content::{Content, is_plainly_a_board, layout_of},
    record::{Checked, Played},
    text::Notice,
};
use pyo3::{
    intern,
    prelude::*,
    types::{PyByteArray, PyBytes, PyList, PyMapping, PyString},
};

use crate::{
    errors::{bad_text, bad_value, io_failure, warn},
    options::Options,
    record, rows, workers,
};

/// A board, with the moves of its record if it has one.
pub struct Case {
    pub game: Game,
    pub name: Option<NamedGame>,
    pub moves: Vec<Move>,
}

impl Case {
    pub fn read(board: &Bound<'_, PyAny>, options: &Options) -> PyResult<Self> {
        let Some(file) = bytes_of(board)? else {
            return Ok(Self::unplayed(rows::read(board, options)?, options));
        };
        let cases = Self::read_all(board.py(), file, options)?;
        let count = cases.len();
        let [case] = cases
            .try_into()
            .map_err(|_| bad_value(format!("expected one board, found {count}")))?;
        Ok(case)
    }

    pub fn read_all(py: Python<'_>, file: Vec<u8>, options: &Options) -> PyResult<Vec<Self>> {
        let games = match Content::of(&file) {
            Content::Records => {
                let records = record::read_all(py, &file, &options.asked())?;
                return records.into_iter().map(|it| Self::of_record(it, options)).collect();
            }
            Content::Picture => vec![read_picture(py, file, options)?],
            Content::Text => read_text(py, &file, options)?,
        };
        Ok(games.into_iter().map(|game| Self::unplayed(game, options)).collect())
    }

    pub fn of_record(checked: Checked, options: &Options) -> PyResult<Self> {
        let Played::Bubble { game, moves } = checked.played else {
            return Err(bad_value("expected the record of a board, found that of a hand"));
        };
        Ok(Self { game, name: checked.name.or(options.variant().game), moves })
    }

    fn unplayed(game: Game, options: &Options) -> Self {
        Self { game, name: options.variant().game, moves: Vec::new() }
    }
}

/// What `value` would be as a file, unless it is a collection. A string is never taken for a path, as it
/// may be a stranger's.
pub fn bytes_of(value: &Bound<'_, PyAny>) -> PyResult<Option<Vec<u8>>> {
    Ok(if value.is_instance_of::<PyList>() {
        None
    } else if value.is_instance_of::<PyBytes>() || value.is_instance_of::<PyByteArray>() {
        Some(value.extract()?)
    } else if value.hasattr(intern!(value.py(), "__fspath__"))? {
        let path: PathBuf = value.extract()?;
        Some(fs::read(&path).map_err(|error| io_failure(path.display(), &error))?)
    } else if value.is_instance_of::<PyString>() || value.is_instance_of::<PyMapping>() {
        Some(record::text_of(value)?.into_bytes())
    } else {
        None
    })
}

fn read_picture(py: Python<'_>, file: Vec<u8>, options: &Options) -> PyResult<Game> {
    let rules = options.rules()?;
    let mut framing = options.framing;
    framing.slide = Some(rules.slide);
    let screenshot = workers::run(py, None, move || picture::read(&file[..], framing))?;
    Game::new(screenshot.map_err(bad_value)?.board, rules).map_err(bad_value)
}

fn read_text(py: Python<'_>, text: &[u8], options: &Options) -> PyResult<Vec<Game>> {
    options.rules()?;
    if is_file_name(text) {
        return Err(bad_value("expected a board, found a file's name: pass it as a pathlib.Path"));
    }
    let format = Format { layout: layout_of(text, &options.format), ..options.format.clone() };
    let mut reader = Reader::new(text, &format);
    let checked = |game| py.check_signals().and(Result::map_err(game, bad_text));
    let games: Vec<Game> = reader.by_ref().map(checked).collect::<PyResult<_>>()?;
    reader.check_rest().map_err(bad_text)?;
    for notice in reader.take_notices() {
        match (&notice, &games[..]) {
            (Notice::GridSize { .. }, [game]) if is_prose(game) => {
                return Err(bad_value("this text does not look like a board"));
            }
            (Notice::GridSize { .. }, _) => {}
            _ => warn(py, notice)?,
        }
    }
    Ok(games)
}

fn is_file_name(text: &[u8]) -> bool {
    let extension =
        str::from_utf8(text).ok().and_then(|text| Path::new(text).extension()?.to_str());
    !text.contains(&b'\n')
        && extension.is_some_and(|it| it.bytes().all(|byte| byte.is_ascii_alphabetic()))
}

fn is_prose(game: &Game) -> bool {
    game.board().labels().is_some() && !is_plainly_a_board(game.board())
}
