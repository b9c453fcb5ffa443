//! Why a command stopped, how that is shown, and the exit status that it gives.

use std::{fmt::Display, io, ops::Range, path::Path};

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use dropsolve::text::InputError;

pub type Result<T = (), E = Failure> = std::result::Result<T, E>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Success = 0,
    File = 1,
    BadInput = 2,
    Unproven = 3,
    FoundWrong = 4,
}

#[derive(Debug)]
pub struct Failure {
    exit: Exit,
    message: String,
    help: Option<String>,
    excerpt: Option<Box<Excerpt>>,
}

/// A line of input, and the bytes of it to put a marker under.
#[derive(Debug)]
struct Excerpt {
    line: usize,
    text: String,
    marked: Range<usize>,
}

impl Failure {
    pub fn new(exit: Exit, message: impl Display) -> Self {
        Self { exit, message: message.to_string(), help: None, excerpt: None }
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Exit::BadInput, message)
    }

    /// An error, followed by its causes.
    pub fn caused_by(exit: Exit, error: impl Into<anyhow::Error>) -> Self {
        Self::new(exit, format_args!("{:#}", error.into()))
    }

    pub fn reading(name: &str, error: &io::Error) -> Self {
        Self::new(Exit::File, format_args!("cannot read {name}: {error}"))
    }

    pub fn writing(path: &Path, error: &io::Error) -> Self {
        Self::new(Exit::File, format_args!("cannot write {}: {error}", path.display()))
    }

    /// A reader that closes the pipe has all it wants, so that ends the run quietly.
    pub fn printing(error: io::Error) -> Self {
        let exit =
            if error.kind() == io::ErrorKind::BrokenPipe { Exit::Success } else { Exit::File };
        Self::new(exit, format_args!("cannot write to standard output: {error}"))
    }

    pub fn bad_input(file: &str, error: InputError) -> Self {
        let InputError { line, column, case, message, help, excerpt, .. } = error;
        let message = format!("{file}:{line}:{column}: case {case}: {message}");
        let excerpt =
            excerpt.map(|(text, marked)| Excerpt { line: line as usize, text, marked }.into());
        Self { exit: Exit::BadInput, message, help, excerpt }
    }

    /// Adds advice, in place of any that there was.
    pub fn help(self, advice: impl Display) -> Self {
        Self { help: Some(advice.to_string()), ..self }
    }

    pub fn exit(&self) -> Exit {
        self.exit
    }

    pub fn is_closed_pipe(&self) -> bool {
        self.exit == Exit::Success
    }

    /// Whether this adds anything to a report of `earlier`.
    pub fn is_news_after(&self, earlier: &Self) -> bool {
        !self.is_closed_pipe() && self.message != earlier.message
    }

    /// The message and the advice go through `escape`. The excerpt is escaped already.
    pub fn render(&self, escape: fn(&str) -> String) -> String {
        let group = Group::with_title(Level::ERROR.primary_title(escape(&self.message)));
        let snippet = self.excerpt.as_deref().map(|Excerpt { line, text, marked }| {
            let marker = AnnotationKind::Primary.span(marked.clone());
            Snippet::source(text).line_start(*line).annotation(marker)
        });
        let help = self.help.as_ref().map(|advice| Level::HELP.message(escape(advice)));
        Renderer::styled().render(&[group.elements(snippet).elements(help)])
    }
}
