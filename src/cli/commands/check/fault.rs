//! A file that the program fails, and what the user is told of it.

use std::time::Duration;

use super::{program::Run, subject::Subject};
use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
};

pub struct Fault<C> {
    pub cases: Vec<C>,
    pub expected: Vec<String>,
    pub run: Run,
}

/// A fault in words, ready to print from any thread.
pub struct Report {
    input: Vec<u8>,
    headline: String,
    details: Vec<String>,
}

impl<C> Fault<C> {
    pub fn is_time_out(&self) -> bool {
        self.run.status.is_none()
    }

    /// The index of the first line that is not right. It may be past the last case.
    pub fn first_wrong(&self) -> usize {
        lines(&self.run.output)
            .zip(&self.expected)
            .take_while(|(got, expected)| got == expected)
            .count()
    }

    pub fn report(&self, subject: &mut impl Subject<Case = C>, limit: Duration) -> Result<Report> {
        let index = self.first_wrong();
        let Run { status, output, complaint, is_flood, .. } = &self.run;
        let expected = self.expected.get(index);
        let got = lines(output).nth(index);
        let what = match (status, expected, got) {
            _ if *is_flood => "too much output".to_owned(),
            (None, ..) => format!("time-out: no end within {limit:?}"),
            (Some(status), ..) if !status.success() => format!("crash: {status}"),
            (_, None, _) => "extra output".to_owned(),
            (_, _, None) => "missing output".to_owned(),
            _ => "wrong answer".to_owned(),
        };
        let case = index.min(self.cases.len() - 1);
        let mut details = vec![
            format!("expected: {}", expected.map_or("nothing more", String::as_str)),
            format!("got:      {}", got.map_or("nothing".to_owned(), printable)),
        ];
        details.extend(lines(complaint).map(|line| format!("stderr:   {}", printable(line))));
        details.push("the best play:".to_owned());
        let play = subject.best_play(&self.cases[case])?;
        details.extend(String::from_utf8_lossy(&play).lines().map(str::to_owned));
        Ok(Report {
            input: subject.input(&self.cases).map_err(Failure::printing)?,
            headline: format!("{what}, on case {} of the {} printed", case + 1, self.cases.len()),
            details,
        })
    }
}

impl Report {
    pub fn print(&self) -> Result {
        console::print(&self.input)?;
        console::report(&Failure::new(Exit::FoundWrong, &self.headline));
        self.details.iter().for_each(console::tell);
        Ok(())
    }
}

/// The lines of `text`, whatever ends them, less trailing space and trailing blank lines.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.trim_end().lines().flat_map(|line| line.trim_end().split('\r')).map(str::trim_end)
}

fn printable(line: &str) -> String {
    let escaped = |symbol: char| {
        if symbol.is_ascii_graphic() {
            symbol.to_string()
        } else {
            symbol.escape_debug().to_string()
        }
    };
    line.chars().take(200).map(escaped).collect()
}
