//! How each game's cases are read, and what to advise when they can't be.

use std::io::Read;

use dropsolve::{
    bubble::{
        formats::{self, picture::Framing},
        game::{Game, Labels, Order, Rules},
    },
    record::Played,
    rtetris::{self, Hand, PieceOrder, Pit},
    text::{InputError, Notice, ReadError, Remedy},
};

use super::{screenshot, source::Source};
use crate::cli::{console, failure::Failure};

/// For a board that is not in the contest's form, and so is seldom meant for its rules.
pub const IMPLIED_ORDER: &str =
    "with no --game, colours must go in the contest's order; for free play, pass one";

pub trait CaseFormat: Clone + Send + 'static {
    type Case: Send + 'static;

    fn reader<R: Read>(&self, source: R) -> impl CaseReader<Self::Case>;

    /// A case's share of a full batch, which is 1.
    fn weight(&self, case: &Self::Case) -> f32;

    /// Whether an argument that names no file is a case itself.
    fn is_case(&self, _: &str) -> bool {
        false
    }

    /// Whether a file of records may stand in for one of cases.
    fn takes_records(&self) -> bool;

    /// The case of a record, or else why it can't be taken.
    fn case_in(&self, play: &Played) -> Result<Self::Case, String>;

    /// The case in a file that is a picture.
    fn case_in_picture(&self, source: &mut Source) -> Result<Self::Case, Failure>;

    /// Called for a file that is not a picture.
    fn before_text(&self, _: &Source) {}

    /// What else `head`, the start of a file whose first case is bad, could be.
    fn other_meaning(&self, head: &[u8], error: &InputError) -> Option<String>;

    /// What to do on the command line for `remedy`.
    fn flag_for(&self, remedy: Remedy) -> Option<String> {
        flag_for(remedy)
    }

    /// The reader's advice, in terms of the command. `head` ends with the line of the error, so that
    /// the advice does not depend on how much more had arrived.
    fn advice(&self, head: &[u8], error: &InputError) -> Option<String> {
        let other = (error.case == 1).then(|| self.other_meaning(head, error)).flatten();
        let help = error.help.clone();
        other.or_else(|| match error.remedy.and_then(|remedy| self.flag_for(remedy)) {
            Some(flag) => Some(format!("{}: {flag}", help?)),
            None => help,
        })
    }
}

/// What the two games' readers have in common.
pub trait CaseReader<T>: Iterator<Item = Result<T, ReadError>> {
    fn take_notices(&mut self) -> Vec<Notice>;

    fn check_rest(&mut self) -> Result<(), ReadError>;
}

macro_rules! case_readers {
    ($($module:ident => $case:ident),*) => {$(
        impl<R: Read> CaseReader<$case> for $module::Reader<R> {
            fn take_notices(&mut self) -> Vec<Notice> {
                self.take_notices()
            }

            fn check_rest(&mut self) -> Result<(), ReadError> {
                self.check_rest()
            }
        }
    )*};
}

case_readers!(rtetris => Hand, formats => Game);

#[derive(Clone, Default)]
pub struct Boards {
    pub layout: Layout,
    pub framing: Framing,
    pub rules: Rules,
    /// Whether the order is the contest's only because no option gave one, and no note has said so.
    pub is_order_implied: bool,
    pub labels: Option<Labels>,
    pub empty_mark: Option<String>,
    pub is_tatham: bool,
    pub keeps_smallest_group: bool,
    pub takes_records: bool,
}

#[derive(Clone, Copy, Default)]
pub enum Layout {
    #[default]
    Headers,
    Strict,
    Grid,
    Grids,
}

impl CaseFormat for Boards {
    type Case = Game;

    fn reader<R: Read>(&self, source: R) -> impl CaseReader<Game> {
        let mut reader = match self.layout {
            Layout::Headers => formats::Reader::new(source, self.rules),
            Layout::Strict => return formats::Reader::strict(source, self.rules),
            Layout::Grid => formats::Reader::grid(source, self.rules),
            Layout::Grids => formats::Reader::grids(source, self.rules),
        };
        if let Some(labels) = &self.labels {
            reader = reader.with_labels(labels.clone());
        }
        if let Some(mark) = &self.empty_mark {
            reader = reader.with_empty_mark(mark);
        }
        if self.is_tatham {
            reader = reader.with_tatham_colours();
        }
        if self.keeps_smallest_group {
            reader = reader.keeping_smallest_group();
        }
        reader
    }

    fn is_case(&self, argument: &str) -> bool {
        formats::is_game_id(argument)
    }

    fn weight(&self, _: &Game) -> f32 {
        1.0 / 4096.0
    }

    fn takes_records(&self) -> bool {
        self.takes_records && matches!(self.layout, Layout::Headers)
    }

    fn case_in(&self, play: &Played) -> Result<Game, String> {
        match play {
            Played::Bubble { game, .. } => Ok(game.clone()),
            Played::Rtetris { .. } => Err("it is of a hand: use `dropsolve rtetris`".to_owned()),
        }
    }

    fn case_in_picture(&self, source: &mut Source) -> Result<Game, Failure> {
        if matches!(self.layout, Layout::Strict) {
            return Err(not_text(source).help("--strict checks the contest's text; leave it out"));
        }
        let game = screenshot::read(source, self.framing, self.rules)?;
        if self.is_order_implied {
            console::note(IMPLIED_ORDER);
        }
        Ok(game)
    }

    fn before_text(&self, source: &Source) {
        if self.framing != Framing::default() {
            let name = &source.name;
            console::warn(format_args!(
                "{name} is not a picture, so --size and --crop are ignored"
            ));
        }
    }

    fn flag_for(&self, remedy: Remedy) -> Option<String> {
        match remedy {
            Remedy::Colours if self.rules.order == Order::FREE => {
                Some("pass --colours with your symbols, such as --colours 12345".to_owned())
            }
            _ => flag_for(remedy),
        }
    }

    fn other_meaning(&self, head: &[u8], _: &InputError) -> Option<String> {
        let is_rtetris = starts_well(rtetris::Reader::new(head));
        is_rtetris.then(|| "this looks like Rtetris input: use `dropsolve rtetris`".to_owned())
    }
}

#[derive(Clone)]
pub struct Hands {
    pub is_strict: bool,
    pub pit: Pit,
    pub order: PieceOrder,
    pub pieces_in_batch: usize,
    /// The table that the pit was taken from, if it was.
    pub table: Option<String>,
    pub takes_records: bool,
    /// Whether a record must be in `pit`, as the user has asked for that.
    pub is_pit_fixed: bool,
}

impl CaseFormat for Hands {
    type Case = Hand;

    fn reader<R: Read>(&self, source: R) -> impl CaseReader<Hand> {
        let reader = if self.is_strict {
            rtetris::Reader::strict(source)
        } else {
            rtetris::Reader::new(source)
        };
        reader.with_pit(self.pit).with_order(self.order)
    }

    fn weight(&self, hand: &Hand) -> f32 {
        const PIECES_IN_OVERHEAD: usize = 16;
        (hand.pieces().len() + PIECES_IN_OVERHEAD) as f32 / self.pieces_in_batch as f32
    }

    fn takes_records(&self) -> bool {
        self.takes_records && !self.is_strict
    }

    fn case_in(&self, play: &Played) -> Result<Hand, String> {
        match play {
            Played::Rtetris { start, .. } if self.is_pit_fixed && start.pit() != self.pit => {
                let own = start.pit();
                let asked = self.pit;
                Err(format!("its pit is {own}, not {asked}: leave out --pit and --table"))
            }
            Played::Rtetris { hand, .. } => Ok(hand.clone()),
            Played::Bubble { .. } => Err("it is of a board: use `dropsolve bubble`".to_owned()),
        }
    }

    fn case_in_picture(&self, source: &mut Source) -> Result<Hand, Failure> {
        Err(not_text(source).help("for a screenshot of a board, use `dropsolve bubble`"))
    }

    fn other_meaning(&self, head: &[u8], error: &InputError) -> Option<String> {
        if let (Some(Remedy::Pit { .. }), Some(table)) = (error.remedy, &self.table) {
            return Some(format!("the table {table} is for a {} pit", self.pit));
        }
        let is_wide_grid =
            |game: Game| game.board().columns() > 3 && game.board().rows() == error.line as usize;
        let advice = if error.remedy.is_some()
            || error.is_cut_short
            || self.is_strict && starts_well(rtetris::Reader::new(head))
        {
            return None;
        } else if head.first().is_some_and(u8::is_ascii_alphabetic)
            && String::from_utf8_lossy(head).parse::<Hand>().is_ok()
        {
            "for pieces with no header, pass them to --hand"
        } else if formats::Reader::grid(head, Rules::default()).flatten().any(is_wide_grid) {
            "this looks like a board of bubbles: use `dropsolve bubble --grid`"
        } else if starts_well(formats::Reader::new(head, Rules::default())) {
            "this looks like Bubble Breaker input: use `dropsolve bubble`"
        } else {
            return None;
        };
        Some(advice.to_owned())
    }
}

fn not_text(source: &Source) -> Failure {
    Failure::usage(format_args!("{}: expected text, found a picture", source.name))
}

/// Whether the first case is good, as far as the input goes.
fn starts_well<T>(mut reader: impl Iterator<Item = Result<T, ReadError>>) -> bool {
    match reader.next() {
        Some(Err(ReadError::Input(error))) => error.is_cut_short,
        case => matches!(case, Some(Ok(_))),
    }
}

fn flag_for(remedy: Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Grid => "pass --grid".to_owned(),
        Remedy::Grids => "pass --grids".to_owned(),
        Remedy::Colours => {
            "pass a --game, or --colours with your symbols, such as --colours 12345".to_owned()
        }
        Remedy::Headers => "leave out --grid".to_owned(),
        Remedy::SlideLeft => "pass --slide left".to_owned(),
        Remedy::SlideRight => "pass --slide right".to_owned(),
        Remedy::SlideNone => "pass --slide none".to_owned(),
        Remedy::Pit { width, height } => format!("pass --pit {width}x{height}"),
        _ => return None,
    })
}
