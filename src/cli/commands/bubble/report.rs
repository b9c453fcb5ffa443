//! Prints each board's answer.

use std::{
    io::Write,
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use dropsolve::{
    bubble::{
        formats::{self, picture::Screenshot},
        game::{Game, Goal, Move, NamedGame, Scoring},
        solver::Solution,
    },
    draw::Filmstrip,
    record::Record,
    session::Hint,
};

use super::status;
use crate::cli::{
    console,
    failure::{Exit, Failure, Result},
    options::{Format, OutputOptions},
    painter::Painter,
};

pub struct Reporter<'a> {
    output: &'a OutputOptions,
    painter: Painter,
    named: Option<NamedGame>,
    has_stats: bool,
    is_all_proven: AtomicBool,
    pub done: AtomicU64,
}

impl<'a> Reporter<'a> {
    pub fn new(
        output: &'a OutputOptions,
        named: Option<NamedGame>,
        has_stats: bool,
    ) -> Result<Self> {
        Ok(Self {
            output,
            painter: Painter::new(&output.pictures)?,
            named,
            has_stats,
            is_all_proven: AtomicBool::new(true),
            done: AtomicU64::new(0),
        })
    }

    pub fn exit(&self) -> Exit {
        if self.is_all_proven.load(Relaxed) { Exit::Success } else { Exit::Unproven }
    }

    pub fn print(
        &self,
        case: u64,
        game: &Game,
        screenshot: Option<&Screenshot>,
        solution: &Solution,
        hints: Option<&[Hint<Game>]>,
    ) -> Result {
        self.done.fetch_add(1, Relaxed);
        self.is_all_proven.fetch_and(solution.outcome.is_proven(), Relaxed);
        let mut text = Vec::with_capacity(64);
        if self.output.format == Format::Jsonl {
            let mut record = Record::of_solved_game(case, game, solution);
            if let Some(named) = self.named {
                record = record.with_name(named);
            }
            if let Some(hints) = hints {
                record = record.with_game_hints(game, hints);
            }
            record.write_line(&mut text).map_err(Failure::printing)?;
        } else {
            let clearable = clearable(game, solution);
            writeln!(text, "Case {case}: {}{clearable}", solution.outcome)
                .map_err(Failure::printing)?;
            if self.output.moves {
                console::indent(formats::describe(game, &solution.moves), &mut text);
            }
            if let Some(hints) = hints {
                let mut lines: Vec<_> = hints.iter().map(|hint| hint.describe(game)).collect();
                let unrated = |first: &Move| first.describe(game) + ", and not rated in the time";
                lines.extend(game.unrated_moves(hints).iter().map(unrated));
                console::list_hints(lines.into_iter(), &mut text);
            }
        }
        let strip = || {
            let strip = Filmstrip::of_game(game, &solution.moves, solution.outcome);
            match screenshot {
                Some(screenshot) => strip.with_artwork(&screenshot.artwork),
                None => strip,
            }
        };
        let painted = self.painter.paint("bubble", case, strip, &mut text);
        console::print(text)?;
        if self.has_stats {
            console::tell(format_args!("case {case}: {}", status::describe(solution.stats)));
        }
        painted
    }
}

/// What an answer adds if its scoring is all about clearing.
fn clearable(game: &Game, solution: &Solution) -> &'static str {
    if game.rules().scoring != Scoring::CLEAR || game.rules().goal != Goal::Score {
        return "";
    }
    match solution.shows_clearable(game) {
        Some(true) => " (can be cleared: yes)",
        Some(false) => " (can be cleared: no, proven)",
        None => " (can be cleared: unknown)",
    }
}
