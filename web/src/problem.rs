//! What the page shows beside bad input.

use std::fmt::Display;

use dropsolve::text::{ReadError, Remedy};
use serde::{Serialize, de::DeserializeOwned};
use tsify::{Ts, Tsify};
use wasm_bindgen::JsValue;

/// What a call returns. A problem is thrown.
pub type Answer<T> = Result<Ts<T>, Problem>;

#[derive(Serialize, Tsify)]
pub struct Problem {
    message: String,
    help: Option<String>,
    /// The line at fault: what is before the fault, the fault, and the rest.
    excerpt: Option<[String; 3]>,
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self { message: message.to_string(), help: None, excerpt: None }
    }

    /// A problem with the value that the page calls `field`.
    pub fn of<E: Display>(field: &str) -> impl Fn(E) -> Self {
        move |error| Self::new(format_args!("{field}: {error}"))
    }

    pub fn help(self, advice: impl Display) -> Self {
        Self { help: Some(advice.to_string()), ..self }
    }
}

impl From<ReadError> for Problem {
    fn from(error: ReadError) -> Self {
        let ReadError::Input(error) = error else { return Self::new(error) };
        let split = |(line, marked): &(String, std::ops::Range<usize>)| {
            let parts =
                [line.get(..marked.start), line.get(marked.clone()), line.get(marked.end..)];
            parts.map(|part| part.unwrap_or_default().to_owned())
        };
        let setting = error.remedy.as_ref().and_then(setting_for);
        let help = error
            .help
            .iter()
            .cloned()
            .chain(setting)
            .reduce(|help, setting| format!("{help}: {setting}"));
        Self { message: error.to_string(), help, excerpt: error.excerpt.as_ref().map(split) }
    }
}

impl From<Problem> for JsValue {
    fn from(problem: Problem) -> Self {
        problem.into_ts().map_or_else(|_| problem.message.as_str().into(), Self::from)
    }
}

fn setting_for(remedy: &Remedy) -> Option<String> {
    let slide = |way| format!("choose a game whose columns {way}, or change that rule");
    Some(match remedy {
        Remedy::SlideLeft => slide("slide left"),
        Remedy::SlideRight => slide("slide right"),
        Remedy::SlideNone => slide("don't slide"),
        Remedy::Pit { width, height } => format!("set the pit to {width}x{height}"),
        Remedy::Colours | Remedy::TheseColours(_) => {
            "choose a game with no colour order".to_owned()
        }
        Remedy::EmptyZeros(_) => {
            "write a dot for each empty cell, or letters for the colours".to_owned()
        }
        Remedy::Grid | Remedy::Grids => "open it under Board".to_owned(),
        _ => return None,
    })
}

pub fn answer<T: Tsify + Serialize>(value: T) -> Answer<T> {
    value.into_ts().map_err(Problem::new)
}

pub fn given<T: Tsify + DeserializeOwned>(value: Ts<T>) -> Result<T, Problem>
where
    T::JsType: Clone,
{
    value.to_rust().map_err(Problem::new)
}

/// The value in a field, unless that is blank.
pub fn optional<T: std::str::FromStr<Err: Display>>(
    field: &str,
    text: &str,
) -> Result<Option<T>, Problem> {
    let text = text.trim();
    (!text.is_empty()).then(|| text.parse().map_err(Problem::of(field))).transpose()
}
