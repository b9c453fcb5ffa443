//! The options that say which game boards belong to.

use std::{ffi::OsStr, num::NonZero};

use clap::builder::{PossibleValue, TypedValueParser};
use dropsolve::bubble::game::{
    Bonus, Goal, NamedGame, Order, Penalty, Polynomial, Rules, Scoring, Slide, Variant,
    VariantError,
};

use super::failure::{Failure, Result};

const OTHER_GAMES: &str = "\
For another game of the family, try `--game clear` to clear the board, or
  `--game samegame` for points, and change --smallest-group, --slide, --points,
  --bonus or --penalty, or add --must-clear or --fewest-moves";

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct RuleOptions {
    /// Take all the rules of this game; the options below change single ones [default: contest,
    /// for the contest's format]
    #[arg(long, value_name = "NAME", value_parser = GameParser)]
    game: Option<NamedGame>,

    /// The order in which colours must go, such as pybgr, or `free`
    #[arg(long)]
    order: Option<Order>,

    /// The fewest bubbles that a move may break
    #[arg(long, value_name = "N", value_parser = parse_smallest_group)]
    smallest_group: Option<NonZero<u16>>,

    /// Which way columns move when one empties: `right`, `left` or `none`
    #[arg(long, value_name = "WAY")]
    slide: Option<Slide>,

    /// How points are given: as in one of the games, or `tatham1`
    #[arg(long)]
    scoring: Option<Scoring>,

    /// The points for a group of n bubbles, such as 'n^2-2n+1'
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    points: Option<Polynomial>,

    /// The points for clearing the board
    #[arg(long, value_name = "N", allow_hyphen_values = true)]
    bonus: Option<Bonus>,

    /// The points taken off if n bubbles are left, such as '3n+1'
    #[arg(long, value_name = "POLYNOMIAL", allow_hyphen_values = true)]
    penalty: Option<Penalty>,

    /// Count only plays that clear the board
    #[arg(long)]
    must_clear: bool,

    /// Clear the board in the fewest moves, whatever they score
    #[arg(long, conflicts_with_all = ["must_clear", "scoring", "points", "bonus", "penalty"])]
    fewest_moves: bool,
}

impl RuleOptions {
    pub fn variant(&self) -> Result<Variant> {
        let Self { game, order, smallest_group, slide, scoring, points, bonus, penalty, .. } =
            *self;
        let goal = match (self.must_clear, self.fewest_moves) {
            (true, _) => Some(Goal::MustClear),
            (_, true) => Some(Goal::FewestMoves),
            _ => None,
        };
        let variant =
            Variant { game, order, smallest_group, slide, scoring, points, bonus, penalty, goal };
        variant.check().map(|()| variant).map_err(|error| refusal(&error))
    }

    /// The options that make no difference to a board's text, each with whether it was given.
    pub fn for_solving(&self) -> [(&'static str, bool); 7] {
        [
            ("--order", self.order.is_some()),
            ("--scoring", self.scoring.is_some()),
            ("--points", self.points.is_some()),
            ("--bonus", self.bonus.is_some()),
            ("--penalty", self.penalty.is_some()),
            ("--must-clear", self.must_clear),
            ("--fewest-moves", self.fewest_moves),
        ]
    }
}

pub fn refusal(error: &VariantError) -> Failure {
    Failure::usage(error).help(match error {
        VariantError::NeedlessScoring => {
            "for the best score that clears the board, add --must-clear".to_owned()
        }
        _ => choice_of_games(),
    })
}

pub fn choice_of_games() -> String {
    let names: Vec<_> = Rules::GAMES.iter().map(|&(name, _)| name).collect();
    format!("pass --game with one of {}; or --order", names.join(", "))
}

/// Lists the games in the help, and says what to try for one that is not among them.
#[derive(Clone)]
struct GameParser;

impl TypedValueParser for GameParser {
    type Value = NamedGame;

    fn parse_ref(
        &self,
        command: &clap::Command,
        argument: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<NamedGame, clap::Error> {
        let look_up =
            |text: &str| text.parse().map_err(|error| format!("{error}\n\n  {OTHER_GAMES}"));
        look_up.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Rules::GAMES.iter().map(|&(name, _)| PossibleValue::new(name))))
    }
}

fn parse_smallest_group(text: &str) -> Result<NonZero<u16>, String> {
    text.parse().map_err(|_| format!("expected a number from 1 to {}", u16::MAX))
}
