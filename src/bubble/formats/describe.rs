//! Rules and moves in words.

use std::fmt::{self, Write};

use crate::{
    bubble::game::{Game, Goal, Move, Outcome, Pixel, Rules, Slide},
    session::{Hint, Rated, Wording},
    wording::{count, numbered},
};

/// Lines that give the rules, each of `moves` as far as they are legal, and any ending.
pub fn describe(game: &Game, moves: &[Move]) -> Vec<String> {
    let heading = heading(game);
    let mut game = game.clone();
    let play = |next: &Move| {
        let played = game.play(next.place()).ok()?.describe(&game);
        let total =
            if has_points(&game) { format!(", total {}", game.points()) } else { String::new() };
        let tap =
            game.board().pixel_of(next.place()).map(|Pixel { x, y }| format!(" (tap {x},{y})"));
        Some(played + &total + &tap.unwrap_or_default())
    };
    let played: Vec<String> = moves.iter().map_while(play).collect();
    let ending = ending(&game, played.is_empty());
    [heading].into_iter().chain(numbered(played.iter())).chain(ending).collect()
}

fn heading(game: &Game) -> String {
    let Rules { order, smallest_group, slide, scoring, goal } = *game.rules();
    let order = order.colours().map_or("free".to_owned(), |colours| {
        colours.map(|colour| game.board().name_of(colour)).join(", ")
    });
    let mut text = format!("Colour order: {order}.");
    if smallest_group != Rules::default().smallest_group {
        text += &format!(" Smallest group: {smallest_group}.");
    }
    text += &match goal {
        Goal::Score => format!(" Scoring: {scoring}."),
        Goal::MustClear => format!(" Scoring: {scoring}. The board must be cleared."),
        Goal::FewestMoves => " The fewest moves win.".to_owned(),
    };
    text + &match slide {
        Slide::None => " Columns don't slide.".to_owned(),
        _ => format!(" Columns slide {slide}."),
    }
}

fn ending(game: &Game, is_unplayed: bool) -> Option<String> {
    let left = game.board().bubbles();
    let outcome = game.outcome()?;
    let score = outcome.points().unwrap_or(game.points());
    match score - game.points() {
        0 if is_unplayed => Some("There is no group to break.".to_owned()),
        0 if outcome == Outcome::Uncleared => {
            Some(format!("That leaves {}.", count(left, "bubble")))
        }
        0 => None,
        bonus @ 1.. if left == 0 => Some(format!("Clearing the board adds {bonus}, total {score}")),
        penalty if left == 0 => {
            Some(format!("Clearing the board costs {}, total {score}", -penalty))
        }
        bonus @ 1.. => {
            Some(format!("Leaving only {} adds {bonus}, total {score}", count(left, "bubble")))
        }
        penalty => Some(format!("The bubbles left cost {}, total {score}", -penalty)),
    }
}

fn has_points(game: &Game) -> bool {
    game.rules().goal != Goal::FewestMoves
}

impl Move {
    /// As it is displayed, but with the name that its colour has in `game`, and with its points only
    /// if they count.
    pub fn describe(&self, game: &Game) -> String {
        self.in_game(game).to_string()
    }

    fn in_game<'a>(&'a self, game: &'a Game) -> impl fmt::Display {
        fmt::from_fn(|f| self.write(game.board().name_of(self.colour), has_points(game), f))
    }

    fn write(&self, name: &str, has_points: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { size, row, column, points, .. } = self;
        let of = if name.len() > 2 && name.is_ascii() { "" } else { "of " };
        write!(f, "Break {size} {of}{name} at row {row}, column {column}")?;
        match points {
            _ if !has_points => Ok(()),
            1 => f.write_str(": 1 point"),
            _ => write!(f, ": {points} points"),
        }
    }
}

/// As in "Break 3 red at row 4, column 3: 6 points".
impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(self.colour.name(), true, f)
    }
}

impl Wording for Game {
    fn unit(&self) -> &'static str {
        if has_points(self) { "point" } else { "move" }
    }

    fn stake(&self) -> &'static str {
        "the clearing of the board"
    }

    fn failure(&self) -> &'static str {
        "does not clear the board"
    }

    fn instruction(&self, chosen: Move) -> String {
        fmt::from_fn(|f| chosen.write(self.board().name_of(chosen.colour), false, f)).to_string()
    }
}

impl Hint<Game> {
    /// As in "Break 3 red at row 4, column 3: 6 points, and 10 in all (proven)".
    pub fn describe(&self, game: &Game) -> String {
        const USUAL_LENGTH: usize = 96;
        let first = self.first.in_game(game);
        let proof = if self.outcome.is_proven() { "proven" } else { "best found, not proven" };
        let mut text = String::with_capacity(USUAL_LENGTH);
        let written = match self.outcome {
            Rated::Proven(Outcome::Uncleared) => {
                write!(text, "{first}, and it cannot be cleared ({proof})")
            }
            Rated::BestFound(Outcome::Uncleared) => {
                write!(text, "{first}, and not cleared ({proof})")
            }
            outcome => write!(text, "{first}, and {} in all ({proof})", outcome.value()),
        };
        written.expect("a string takes any text");
        text
    }
}
