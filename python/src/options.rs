//! The keywords that say which game a board is of, and how it is written.

use std::{fmt::Display, str::FromStr};

use dropsolve::{
    bubble::{
        formats::{Format, picture::Framing},
        game::{Goal, Rules, Variant},
    },
    record::Asked,
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use crate::errors::bad_value;

#[derive(Default)]
pub struct Options {
    pub format: Format,
    pub framing: Framing,
}

impl Options {
    pub fn new(game: Option<&str>, keywords: Option<&Bound<'_, PyDict>>) -> PyResult<Self> {
        let mut options = Self::default();
        options.format.variant.game = game.map(str::parse).transpose().map_err(bad_value)?;
        for (key, value) in keywords.into_iter().flatten() {
            options.set(key.extract()?, &value)?;
        }
        options.format.variant.check().map_err(bad_value)?;
        Ok(options)
    }

    fn set(&mut self, key: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
        let variant = &mut self.format.variant;
        match key {
            "order" => variant.order = parsed(key, value)?,
            "smallest_group" => {
                let refusal =
                    |_| bad_value(format!("{key}: expected a number from 1 to {}", u16::MAX));
                variant.smallest_group = parsed(key, value).map_err(refusal)?;
            }
            "slide" => variant.slide = parsed(key, value)?,
            "scoring" => variant.scoring = parsed(key, value)?,
            "points" => variant.points = parsed(key, value)?,
            "bonus" => variant.bonus = parsed(key, value)?,
            "penalty" => variant.penalty = parsed(key, value)?,
            "must_clear" | "fewest_moves" if !value.is_truthy()? => {}
            "must_clear" | "fewest_moves" if variant.goal.is_some() => {
                return Err(bad_value("must_clear and fewest_moves can't go together"));
            }
            "must_clear" => variant.goal = Some(Goal::MustClear),
            "fewest_moves" => variant.goal = Some(Goal::FewestMoves),
            "colours" => self.format.labels = parsed(key, value)?,
            "empty" => self.format.empty_mark = parsed(key, value)?,
            "size" => self.framing.size = parsed(key, value)?,
            "crop" => self.framing.crop = parsed(key, value)?,
            _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument {key:?}"))),
        }
        Ok(())
    }

    pub fn variant(&self) -> &Variant {
        &self.format.variant
    }

    /// The rules of a board that brings none of its own.
    pub fn rules(&self) -> PyResult<Rules> {
        if self.variant().game.is_some() {
            return Ok(self.variant().rules());
        }
        let names: Vec<_> = Rules::GAMES.iter().map(|&(name, _)| name).collect();
        let names = names.join(", ");
        Err(PyTypeError::new_err(format!("the keyword `game` is required: one of {names}")))
    }

    pub fn asked(&self) -> Asked {
        Asked { variant: *self.variant(), ..Asked::default() }
    }
}

/// A value is read from its text, as the command's option is.
fn parsed<T: FromStr<Err: Display>>(key: &str, value: &Bound<'_, PyAny>) -> PyResult<Option<T>> {
    if value.is_none() {
        return Ok(None);
    }
    let parsed = value.str()?.to_str()?.parse();
    parsed.map(Some).map_err(|error| bad_value(format_args!("{key}: {error}")))
}
