//! The one model of the family: a [`Board`], the [`Rules`], and a plain [`Game`] that puts them together.
//!
//! ```
//! use dropsolve::bubble::game::{Game, Outcome, Place, Rules};
//!
//! let mut game = Game::new("RGG RGR".parse()?, Rules::of_game("samegame")?)?;
//! game.play(Place::new(1, 2))?;
//! game.play(Place::new(2, 1))?;
//! assert_eq!(game.outcome(), Some(Outcome::Points(1002)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod area;
mod board;
mod colour;
#[cfg(feature = "deal")]
mod deal;
mod error;
mod group;
mod labels;
mod outcome;
mod play;
mod polynomial;
mod rule_error;
mod rules;
mod scoring;
mod variant;

#[cfg(feature = "deal")]
pub use self::deal::deal;
pub use self::{
    area::{Area, Pixel},
    board::{Board, BoardError},
    colour::Colour,
    error::{GameError, IllegalMove},
    group::{Group, Place},
    labels::{LabelError, Labels},
    outcome::Outcome,
    play::{Game, Motion, Move},
    polynomial::Polynomial,
    rule_error::RuleError,
    rules::{Goal, Order, Rules, Slide},
    scoring::{Bonus, Penalty, Scoring},
    variant::{NamedGame, Variant, VariantError},
};
pub(crate) use self::{colour::Census, labels::is_printable};
