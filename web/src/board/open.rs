//! A board from whatever a person gives: a screenshot, text in any form, or a record.

use dropsolve::{
    bubble::{
        formats::{
            Format, Layout, Reader,
            picture::{self, Area, Framing, PictureError, Screenshot},
        },
        game::{Game, NamedGame, Rules, Variant},
    },
    content::Content,
    record::{Asked, Played},
    text::{Notice, ReadError, Remedy},
};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::wasm_bindgen;

use super::{
    rules::RuleChoices,
    setup::{BoardSetup, Cell, Grid, cell_of, cells_of},
};
use crate::{
    problem::{Answer, Problem, answer, given, optional},
    record,
};

#[derive(Serialize, Tsify)]
pub struct OpenedBoard {
    setup: BoardSetup,
    notes: Vec<String>,
    /// The left, top, width and height of the board in a picture.
    area: Option<[usize; 4]>,
    /// Why a picture's board is only a guess, and the cells that a person must check.
    doubt: Option<(String, Vec<Cell>)>,
}

impl OpenedBoard {
    fn new(rules: RuleChoices, grid: Grid) -> Self {
        Self {
            setup: BoardSetup { rules, grid, moves: Vec::new() },
            notes: Vec::new(),
            area: None,
            doubt: None,
        }
    }

    fn of_game(game: &Game, preferred: &str) -> Self {
        Self::new(RuleChoices::of(*game.rules(), preferred), Grid::of(game.board()))
    }

    fn of_screenshot(rules: RuleChoices, screenshot: &Screenshot) -> Self {
        let Area { width, height, left, top } = screenshot.area;
        Self {
            area: Some([left, top, width, height]),
            ..Self::new(rules, Grid::of(&screenshot.board))
        }
    }
}

/// `size` and `crop` are for a picture, and may be blank.
#[wasm_bindgen(js_name = openBoard)]
pub fn open_board(
    file: &[u8],
    rules: Ts<RuleChoices>,
    size: &str,
    crop: &str,
) -> Answer<OpenedBoard> {
    let rules = given(rules)?;
    answer(match Content::of(file) {
        Content::Picture => {
            let mut framing = Framing::default();
            framing.size = optional("size", size)?;
            framing.crop = optional("crop", crop)?;
            from_picture(file, rules, framing)?
        }
        Content::Records => from_record(file, &rules)?,
        Content::Text => from_text(file, &rules)?,
    })
}

fn from_record(file: &[u8], rules: &RuleChoices) -> Result<OpenedBoard, Problem> {
    let replay = record::first(file, &Asked { variant: rules.variant()?, ..Asked::default() })?;
    let Played::Bubble { game, moves } = replay.played else {
        return Err(Problem::new("this record is of a hand").help("open it under Hand"));
    };
    let mut opened = OpenedBoard::of_game(&game, &rules.game);
    opened.setup.moves = cells_of(&moves);
    Ok(OpenedBoard { notes: replay.notes, ..opened })
}

fn from_picture(file: &[u8], rules: RuleChoices, framing: Framing) -> Result<OpenedBoard, Problem> {
    let error = match picture::read(file, framing) {
        Ok(screenshot) => return Ok(OpenedBoard::of_screenshot(rules, &screenshot)),
        Err(error) => error,
    };
    match &error {
        PictureError::InDoubt { places, guess, .. } => {
            let cells = places.iter().copied().map(cell_of).collect();
            Ok(OpenedBoard {
                doubt: Some((error.to_string(), cells)),
                ..OpenedBoard::of_screenshot(rules, guess)
            })
        }
        PictureError::NoBoard
        | PictureError::LargeBoard { .. }
        | PictureError::OtherSize { .. } => Err(Problem::new(error)
            .help("give the board's size, or the part of the picture that it is in")),
        _ => Err(Problem::new(error)),
    }
}

/// A game ID is of Tatham's game, whichever was chosen before it was opened.
fn variant_for(text: &[u8], chosen: Variant) -> Variant {
    let implied = Reader::new(text, &Format::default()).next().and_then(Result::ok);
    let is_game_id = implied.is_some_and(|game| *game.rules() != Rules::default());
    let tatham = Variant { game: Some(NamedGame::TATHAM), ..Variant::default() };
    if is_game_id && chosen.game != tatham.game { tatham } else { chosen }
}

fn from_text(text: &[u8], rules: &RuleChoices) -> Result<OpenedBoard, Problem> {
    let variant = variant_for(text, rules.variant()?);
    let read = |layout| {
        let mut reader = Reader::new(text, &Format::new(variant, layout));
        let first = reader.next().transpose()?;
        let has_more = reader.next().transpose()?.is_some();
        if !has_more {
            reader.check_rest()?;
        }
        Ok((first, has_more, reader.take_notices()))
    };
    let asks_for = |error: &ReadError, remedy| match error {
        ReadError::Input(error) => error.remedy == Some(remedy),
        _ => false,
    };
    let (first, has_more, notices) = read(Layout::Headers).or_else(|as_headers: ReadError| {
        read(Layout::Grid).or_else(|as_grid| match as_grid {
            _ if asks_for(&as_grid, Remedy::Grids) => read(Layout::Grids),
            _ if asks_for(&as_grid, Remedy::Headers) => Err(as_headers),
            _ => Err(as_grid),
        })
    })?;
    let first = first.ok_or_else(|| Problem::new("expected a board, found none"))?;
    // Always, as a first row of two numbers may have been taken for a header.
    let size = Notice::GridSize { rows: first.board().rows(), columns: first.board().columns() };
    let others = notices.iter().filter(|&notice| *notice != size);
    let mut notes: Vec<_> = [&size].into_iter().chain(others).map(Notice::to_string).collect();
    notes.extend(
        has_more.then(|| {
            "this is the first of several boards; Contest file solves them all".to_owned()
        }),
    );
    let preferred = variant.game.map_or("", |game| game.name);
    Ok(OpenedBoard { notes, ..OpenedBoard::of_game(&first, preferred) })
}
