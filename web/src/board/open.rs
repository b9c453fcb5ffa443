//! A board from whatever a person gives: a screenshot, text in any form, or a record.

use dropsolve::{
    bubble::{
        formats::{
            Format, Layout, Reader,
            picture::{self, Area, Framing, PictureError, Screenshot},
        },
        game::{Game, NamedGame, Rules, Variant},
    },
    content::{Content, is_plainly_a_board, layout_of},
    record::{Asked, Played},
    text::Notice,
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
            setup: BoardSetup::unplayed(rules, grid),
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
            framing.size = optional("rows x columns", size)?;
            framing.crop = optional("crop", crop)?;
            from_picture(file, rules, framing)?
        }
        Content::Records => from_record(file, &rules)?,
        Content::Text => from_text(file, &rules)?,
    })
}

fn from_record(file: &[u8], rules: &RuleChoices) -> Result<OpenedBoard, Problem> {
    let variant = if rules.game.is_empty() { Variant::default() } else { rules.variant()? };
    let replay = record::first(file, &Asked { variant, ..Asked::default() })?;
    let Played::Bubble { game, moves } = replay.played else {
        return Err(Problem::new("this record is of a hand").help("open it under Hand"));
    };
    let mut opened = OpenedBoard::of_game(&game, replay.name.map_or(&rules.game, |it| it.name));
    let (made, plan) = moves.split_at(replay.made.min(moves.len()));
    opened.setup.moves = cells_of(made);
    opened.setup.plan = cells_of(plan);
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
            .help("drag across the picture to crop it, or give its rows and columns")),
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
    let mut format = Format::new(variant, Layout::Headers);
    format.layout = layout_of(text, &format);
    let mut reader = Reader::new(text, &format);
    let first = reader.next().transpose()?;
    let has_more = reader.next().transpose()?.is_some();
    if !has_more {
        reader.check_rest()?;
    }
    let notices = reader.take_notices();
    let first = first.ok_or_else(|| Problem::new("expected a board, found none"))?;
    if !is_plainly_a_board(first.board()) {
        let help = "give a row on each line, with a letter, a digit or an emoji for each bubble";
        return Err(Problem::new("this text does not look like a board").help(help));
    }
    // Always, as a first row of two numbers may have been taken for a header.
    let size = Notice::GridSize { rows: first.board().rows(), columns: first.board().columns() };
    let others = notices.iter().filter(|&notice| *notice != size);
    let mut notes: Vec<_> = [&size].into_iter().chain(others).map(Notice::to_string).collect();
    notes.extend(
        has_more.then(|| {
            "this is the first of several boards; Contest file solves them all".to_owned()
        }),
    );
    let is_unnamed = rules.game.is_empty() && variant.game != Some(NamedGame::TATHAM);
    let opened = match is_unnamed {
        true => OpenedBoard::new(RuleChoices::default(), Grid::of(first.board())),
        false => OpenedBoard::of_game(&first, variant.game.map_or("", |game| game.name)),
    };
    Ok(OpenedBoard { notes, ..opened })
}
