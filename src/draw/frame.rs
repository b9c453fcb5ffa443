//! A strip of frames, which knows neither game nor medium.

use std::{collections::BTreeMap, fmt, rc::Rc};

use crate::session::{Mistake, Puzzle, Review};

/// A filled cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tile {
    /// Tells the tile apart without colour. One with no letter is part of a plain stack.
    pub letter: Option<char>,
    pub hue: Hue,
    /// Whether it belongs to the piece just placed, or to the group about to break.
    pub is_marked: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hue {
    Red,
    Orange,
    Yellow,
    Green,
    Sky,
    Blue,
    Purple,
    Indigo,
    Lime,
    Salmon,
    Pink,
    Brown,
    Teal,
    White,
    Black,
    Grey,
}

#[derive(Clone, Copy)]
pub enum Shape {
    Square,
    Round,
}

/// How the tiles looked in a picture.
pub struct Skin {
    /// A PNG file for the tiles with each letter.
    pub sprites: BTreeMap<char, Vec<u8>>,
    pub background: [u8; 3],
}

pub struct Frame {
    /// One line above the cells, and one below.
    pub captions: [String; 2],
    /// From the top.
    pub rows: Vec<Row>,
}

pub struct Row {
    pub cells: Vec<Option<Tile>>,
    pub is_vanishing: bool,
}

impl Frame {
    pub fn columns(&self) -> usize {
        self.rows.first().map_or(0, |row| row.cells.len())
    }
}

pub type Frames<'a> = Box<dyn Iterator<Item = Frame> + 'a>;

/// A frame for each move, as far as the moves are legal. Frames are made as they are drawn, as
/// there may be 100,000 of them.
pub struct Filmstrip<'a> {
    pub(super) title: String,
    /// What the marks in text mean.
    pub(super) legend: Option<&'static str>,
    pub(super) shape: Shape,
    /// The user's own symbols, which are drawn in place of these letters.
    pub(super) symbols: BTreeMap<char, String>,
    pub(super) skin: Option<Skin>,
    /// Whether moves name rows, so that the rows need numbers.
    pub(super) has_row_numbers: bool,
    pub(super) frame_count: usize,
    /// They are all of one size.
    pub(super) frames: Box<dyn Fn() -> Frames<'a> + 'a>,
}

impl Filmstrip<'_> {
    pub(super) fn symbol_of(&self, tile: Tile) -> Option<&String> {
        self.symbols.get(&tile.letter?)
    }

    /// Puts the case's number before the title.
    #[must_use]
    pub fn with_case(self, case: u64) -> Self {
        Self { title: format!("Case {case}: {}", self.title), ..self }
    }
}

impl<'a> Filmstrip<'a> {
    /// Marks each mistake of the play with what it cost. A `?` after that means that it is not proven.
    #[must_use]
    pub fn with_review<P: Puzzle>(self, review: &Review<P>) -> Self {
        let caption = |mistake: Mistake<P>| {
            let loss = mistake.loss.value().amount().map_or("win".to_owned(), |it| it.to_string());
            let doubt = if mistake.loss.is_proven() { "" } else { "?" };
            (mistake.number, format!("COSTS {loss}{doubt}"))
        };
        let captions: Rc<BTreeMap<usize, String>> =
            Rc::new(review.mistakes().map(caption).collect());
        let unmarked = self.frames;
        let frames = move || -> Frames<'a> {
            let captions = Rc::clone(&captions);
            Box::new(unmarked().zip(1..).map(move |(mut frame, number)| {
                if let Some(caption) = captions.get(&number) {
                    frame.captions[1].clone_from(caption);
                }
                frame
            }))
        };
        Self { frames: Box::new(frames), ..self }
    }
}

impl fmt::Debug for Filmstrip<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Filmstrip").field("title", &self.title).finish_non_exhaustive()
    }
}
