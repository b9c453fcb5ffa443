//! Bubble Breaker in the player.

use std::{collections::HashMap, time::Duration};

use anstyle::{Ansi256Color, Style};
use anyhow::Result;
use dropsolve::{
    bubble::{
        formats::picture::{Artwork, Sprite},
        game::{Colour, Game, Goal, Move, Outcome, Place},
        solver::Solver,
    },
    record::Record,
    session::Hint,
};

use super::{
    advisor::{Cancel, MoveRater},
    view::{Measure, Spot, Tile, View},
};

impl View for Game {
    fn measure(&self) -> Measure {
        let unit = if self.rules().goal == Goal::FewestMoves { "moves" } else { "points" };
        Measure { unit, failed: "stuck", fails: "leaves bubbles" }
    }

    fn tiles(&self, _: Option<Move>) -> Vec<Vec<Option<Tile>>> {
        let board = self.board();
        let tile = |row, column| {
            let colour = board.get(Place::new(row, column))?;
            let letter = colour.letter().to_ascii_lowercase();
            let label = board.labels().map(|labels| labels.symbol(colour).to_owned());
            Some(Tile { symbol: label.unwrap_or(letter.into()), letter, style: style_of(colour) })
        };
        let row = |row| (1..=board.columns()).map(|column| tile(row, column)).collect();
        (1..=board.rows()).map(row).collect()
    }

    fn spots(&self, chosen: Move) -> Vec<Spot> {
        let group = self.board().group(chosen.place());
        group.places().map(|place| (place.row - 1, place.column - 1)).collect()
    }

    fn anchor(chosen: Move) -> Spot {
        (chosen.row.into(), chosen.column.into())
    }

    fn is_at(&self, chosen: Move, spot: Spot) -> bool {
        self.spots(chosen).contains(&spot)
    }

    fn label(&self, Move { size, colour, row, column, .. }: Move) -> String {
        format!("{} x{size} at {row},{column}", self.board().name_of(colour))
    }

    fn status(&self) -> String {
        let rules = self.rules();
        let left = self.board().bubbles();
        match self.outcome() {
            Some(Outcome::Points(score)) => format!("Game over, with a total of {score}"),
            Some(moves @ Outcome::Moves(_)) => format!("Cleared in {moves}"),
            Some(_) => format!("Game over, with {left} left"),
            None if rules.goal == Goal::FewestMoves => {
                format!("Moves {}, with {left} left to clear", self.moves_made())
            }
            None => {
                let goal = if rules.goal == Goal::MustClear { ", must clear" } else { "" };
                let formulas = rules.scoring.formulas();
                format!("Score {}, order {}{goal}; {formulas}", self.points(), rules.order)
            }
        }
    }

    fn record(&self, case: u64, moves: &[Move]) -> Record {
        Record::of_game(case, self, moves)
    }
}

impl MoveRater<Game> for Solver {
    fn prepare(&mut self) -> Cancel {
        let monitor = self.renew_monitor();
        Box::new(move || monitor.cancel())
    }

    fn rate(&mut self, game: &Game, time: Duration) -> Result<Vec<Hint<Game>>> {
        self.set_time_limit(time);
        Ok(self.solve_with_hints(game).1)
    }
}

fn style_of(colour: Colour) -> Style {
    // The first five are among a terminal's own sixteen.
    const CODES: [u8; 10] = [1, 2, 12, 3, 5, 6, 99, 154, 217, 208];
    Ansi256Color(CODES[colour as usize]).on_default()
}

/// The style for the tiles with each letter that comes nearest to a picture's own colours.
pub fn styles_like(artwork: &Artwork) -> HashMap<char, Style> {
    let entry =
        |sprite: &Sprite| (sprite.colour.letter().to_ascii_lowercase(), style_near(sprite.rgb));
    artwork.sprites.iter().map(entry).collect()
}

/// The nearest in a terminal's cube of six levels. A grey keeps the terminal's own ink, as it might not show.
fn style_near(rgb: [u8; 3]) -> Style {
    const FIRST_IN_CUBE: u8 = 16;
    let [red, green, blue] = rgb.map(|part| part.saturating_sub(35) / 40);
    if red == green && green == blue {
        return Style::new();
    }
    Ansi256Color(FIRST_IN_CUBE + 36 * red + 6 * green + blue).on_default()
}
