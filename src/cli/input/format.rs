//! How each game's cases are read, and what to advise when they can't be.

use std::io::Read;

use dropsolve::{
    bubble::{
        formats::{
            self, Layout,
            picture::{Framing, Screenshot},
        },
        game::{Game, Order},
    },
    content::Cases,
    record::{Asked, Played},
    rtetris::{self, Hand, PieceOrder, Pit},
    text::{InputError, Notice, ReadError, Remedy},
};

use super::{screenshot, source::Source};
use crate::cli::{console, failure::Failure, rule_options::choice_of_games};

pub trait CaseFormat: Clone + Send + 'static {
    type Case: Send + 'static;

    fn reader(&self, source: &mut Source) -> impl CaseReader<Self::Case>;

    /// A case's share of a full batch, which is 1.
    fn weight(&self, case: &Self::Case) -> f32;

    /// Whether an argument that names no file is a case itself.
    fn is_case(&self, _: &str) -> bool {
        false
    }

    /// What the options ask of records, if a file of those may stand in for one of cases.
    fn for_records(&self) -> Option<Asked>;

    /// The case of a record, or else why it can't be taken.
    fn case_in(&self, play: &Played) -> Result<Self::Case, String>;

    /// The case in a file that is a picture.
    fn case_in_picture(&self, source: &mut Source) -> Result<(Self::Case, Screenshot), Failure>;

    /// Called for a file that is not a picture.
    fn before_text(&self, _: &Source) {}

    /// What else `head`, the start of a file whose first case is bad, could be.
    fn other_meaning(&self, head: &[u8], error: &InputError) -> Option<String>;

    /// What to do on the command line for `remedy`.
    fn flag_for(&self, remedy: &Remedy) -> Option<String> {
        flag_for(remedy)
    }

    /// The reader's advice, in terms of the command. `head` ends with the line of the error, so that
    /// the advice does not depend on how much more had arrived.
    fn advice(&self, head: &[u8], error: &InputError) -> Option<String> {
        let other = (error.case == 1).then(|| self.other_meaning(head, error)).flatten();
        let help = error.help.clone();
        other.or_else(|| match error.remedy.as_ref().and_then(|remedy| self.flag_for(remedy)) {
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
    pub text: formats::Format,
    pub framing: Framing,
    pub takes_records: bool,
}

impl CaseFormat for Boards {
    type Case = Game;

    fn reader(&self, source: &mut Source) -> impl CaseReader<Game> {
        let patience = source.patience();
        formats::Reader::new(source, &self.text).with_patience(patience)
    }

    fn is_case(&self, argument: &str) -> bool {
        formats::is_game_id(argument)
    }

    fn weight(&self, _: &Game) -> f32 {
        1.0 / 4096.0
    }

    fn for_records(&self) -> Option<Asked> {
        let asked = Asked { variant: self.text.variant, ..Asked::default() };
        (self.takes_records && self.text.layout == Layout::Headers).then_some(asked)
    }

    fn case_in(&self, play: &Played) -> Result<Game, String> {
        match play {
            Played::Bubble { game, .. } => Ok(game.clone()),
            Played::Rtetris { .. } => Err("it is of a hand: use `dropsolve rtetris`".to_owned()),
        }
    }

    fn case_in_picture(&self, source: &mut Source) -> Result<(Game, Screenshot), Failure> {
        if self.text.layout == Layout::Strict {
            return Err(not_text(source).help("--strict checks the contest's text; leave it out"));
        }
        screenshot::read(source, self.framing, &self.text)
    }

    fn before_text(&self, source: &Source) {
        if self.framing != Framing::default() {
            let name = &source.name;
            console::warn(format_args!(
                "{name} is not a picture, so --size and --crop are ignored"
            ));
        }
    }

    fn flag_for(&self, remedy: &Remedy) -> Option<String> {
        match remedy {
            Remedy::Colours if self.text.variant.rules().order == Order::FREE => {
                Some("pass --colours with your symbols, such as --colours 12345".to_owned())
            }
            Remedy::Grid if self.text.named_rules().is_err() => {
                Some("pass --grid, and a --game".to_owned())
            }
            _ => flag_for(remedy),
        }
    }

    fn other_meaning(&self, head: &[u8], _: &InputError) -> Option<String> {
        let is_rtetris = Cases::of(head, Pit::CONTEST) == Some(Cases::Hands);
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
    pub for_records: Option<Asked>,
}

impl CaseFormat for Hands {
    type Case = Hand;

    fn reader(&self, source: &mut Source) -> impl CaseReader<Hand> {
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

    fn for_records(&self) -> Option<Asked> {
        self.for_records.filter(|_| !self.is_strict)
    }

    fn case_in(&self, play: &Played) -> Result<Hand, String> {
        match play {
            Played::Rtetris { hand, .. } => Ok(hand.clone()),
            Played::Bubble { .. } => Err("it is of a board: use `dropsolve bubble`".to_owned()),
        }
    }

    fn case_in_picture(&self, source: &mut Source) -> Result<(Hand, Screenshot), Failure> {
        Err(not_text(source).help("for a screenshot of a board, use `dropsolve bubble`"))
    }

    fn other_meaning(&self, head: &[u8], error: &InputError) -> Option<String> {
        if let (Some(Remedy::Pit { .. }), Some(table)) = (&error.remedy, &self.table) {
            return Some(format!("the table {table} is for a {} pit", self.pit));
        }
        if error.remedy.is_some() || error.is_cut_short {
            return None;
        }
        let is_bare_hand = head.first().is_some_and(u8::is_ascii_alphabetic)
            && String::from_utf8_lossy(head).parse::<Hand>().is_ok();
        let advice = match Cases::of(head, self.pit) {
            Some(Cases::Hands) => return None,
            _ if is_bare_hand => "for pieces with no header, pass them to --hand",
            Some(Cases::Grid) => {
                "this looks like a board of bubbles: use `dropsolve bubble --grid`"
            }
            Some(Cases::Boards) => "this looks like Bubble Breaker input: use `dropsolve bubble`",
            None => return None,
        };
        Some(advice.to_owned())
    }
}

fn pass_colours(symbols: &str) -> Option<String> {
    Some(format!("pass --colours {}", shlex::try_quote(symbols).ok()?))
}

fn not_text(source: &Source) -> Failure {
    Failure::usage(format_args!("{}: expected text, found a picture", source.name))
}

fn flag_for(remedy: &Remedy) -> Option<String> {
    Some(match remedy {
        Remedy::Grid => "pass --grid".to_owned(),
        Remedy::Grids => "pass --grids".to_owned(),
        Remedy::Colours => {
            "pass a --game, or --colours with your symbols, such as --colours 12345".to_owned()
        }
        Remedy::TheseColours(symbols) => pass_colours(symbols)?,
        Remedy::EmptyZeros(symbols) => format!("pass --empty 0, or {}", pass_colours(symbols)?),
        Remedy::Game => choice_of_games(),
        Remedy::Headers => "leave out --grid".to_owned(),
        Remedy::SlideLeft => "pass --slide left".to_owned(),
        Remedy::SlideRight => "pass --slide right".to_owned(),
        Remedy::SlideNone => "pass --slide none".to_owned(),
        Remedy::Pit { width, height } => format!("pass --pit {width}x{height}"),
        _ => return None,
    })
}
