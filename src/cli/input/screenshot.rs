//! Reads the board in a screenshot, and shows it so that a person can check it.

use dropsolve::bubble::{
    formats::{
        Format,
        picture::{self, Doubt, Framing, PictureError, Screenshot, Size},
    },
    game::{Board, Colour, Game, GameError, Order, Place},
};

use super::source::Source;
use crate::cli::{
    console,
    failure::{Failure, Result},
    rule_options::choice_of_games,
};

const FRAMING: &str = "give the board's size, rows first, as in --size 10x15, or the pixels that it is in, as in --crop 600x400+20+80";
const STANDING_APART: &str = "pass --slide none, or --game former";

pub fn read(
    source: &mut Source,
    mut framing: Framing,
    format: &Format,
) -> Result<(Game, Screenshot)> {
    let name = &source.name.clone();
    let mut rules = format
        .named_rules()
        .map_err(|error| Failure::usage(format_args!("{name}: {error}")).help(choice_of_games()))?;
    // No order is played, so none should limit the colours.
    if format.is_unplayed {
        rules.order = Order::FREE;
    }
    let is_game_named = !format.is_unplayed || format.variant.game.is_some();
    framing.slide = is_game_named.then_some(rules.slide);
    let screenshot =
        picture::read(source, framing).map_err(|error| refusal(name, error, framing))?;
    let Screenshot { board, area, .. } = &screenshot;
    let size = format_args!("{} rows and {} columns", board.rows(), board.columns());
    console::note(format_args!("{name}: read a board of {size} at {area}: {}", shown(board, &[])));
    let game = Game::new(board.clone(), rules).map_err(|error| {
        let failure = Failure::usage(format_args!("{name}: {error}"));
        match error {
            GameError::OpenColumn { .. } => failure.help(STANDING_APART),
            GameError::ColourOutsideOrder { .. } => failure.help("name a --game in free order"),
            _ => failure,
        }
    })?;
    Ok((game, screenshot))
}

/// Says what stands for each of a picture's colours, as in "0 red, 1 teal".
pub fn legend(board: &Board, symbol: impl Fn(Colour) -> String) -> String {
    let meaning =
        |&colour: &Colour| Some(format!("{} {}", symbol(colour), board.labels()?.get(colour)?));
    Colour::ALL.iter().filter_map(meaning).collect::<Vec<_>>().join(", ")
}

fn refusal(name: &str, error: PictureError, framing: Framing) -> Failure {
    let failure = Failure::usage(format_args!("{name}: {error}"));
    match error {
        PictureError::Io(error) => Failure::reading(name, &error),
        PictureError::NoBoard if framing.size.is_some() && framing.crop.is_some() => failure
            .help("crop to exactly the cells that --size counts, or type the rows and pass --grid"),
        PictureError::NoBoard => failure.help(FRAMING),
        PictureError::OtherSize { .. } => failure.help(
            "check --size, or give the pixels that the board is in, as in --crop 600x400+20+80",
        ),
        PictureError::TooManyPixels { .. } | PictureError::LongFile => {
            failure.help("cut the picture down to the board, or shrink it")
        }
        PictureError::InDoubt { doubt, places, is_outside, guess } => {
            let Screenshot { board, area, .. } = &*guess;
            let retake = match doubt {
                Doubt::Cut | Doubt::Hidden => {
                    "take the picture again with all of the board in view"
                }
                Doubt::OpenColumn => STANDING_APART,
                _ => "take the picture again with the board at rest and the pointer off it",
            };
            // Framing says where the board ends, and nothing of the cells inside it.
            let size = Size { rows: board.rows(), columns: board.columns() };
            let other_way = match is_outside {
                true => format!("pass --size {size} if the rows below are the whole board"),
                false => "mend each ? below, and pass those rows with --grid".to_owned(),
            };
            let shown = shown(board, if is_outside { &[] } else { &places });
            failure
                .help(format_args!("{retake}; or {other_way}. At {area} there seem to be {shown}"))
        }
        _ => failure,
    }
}

/// The board's colours, and then its rows as `--grid` reads them.
fn shown(board: &Board, in_doubt: &[Place]) -> String {
    let labels = board.labels().expect("a picture's colours have names");
    let mut text = legend(board, |colour| labels.symbol(colour).to_owned());
    for row in 1..=board.rows() {
        text += "\n ";
        for place in (1..=board.columns()).map(|column| Place::new(row, column)) {
            let symbol = board.get(place).map_or(".", |colour| labels.symbol(colour));
            text.extend([" ", if in_doubt.contains(&place) { "?" } else { symbol }]);
        }
    }
    text
}
