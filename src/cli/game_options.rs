//! The options that say which game boards belong to, and how they are written.

use std::{ffi::OsStr, num::NonZero};

use clap::builder::{PossibleValue, TypedValueParser};
use dropsolve::bubble::{
    formats::picture::{Area, Framing, Size},
    game::{Bonus, Colour, Goal, Labels, Order, Penalty, Polynomial, Rules, Scoring, Slide},
};

use super::{
    console,
    failure::{Failure, Result},
    input::{Boards, IMPLIED_ORDER, Layout},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// Take all the rules of this game; the options below change single ones [default: contest]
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

    /// Read one board with no header: plain rows, a list in brackets, or a Markdown table
    #[arg(long)]
    grid: bool,

    /// Read such boards with blank lines between them
    #[arg(long, conflicts_with = "grid")]
    grids: bool,

    /// Your symbols for red, green, blue, yellow and purple, such as 12345; free order takes any ten
    #[arg(long, value_name = "SYMBOLS")]
    colours: Option<Labels>,

    /// Your mark for an empty cell, beside `.`, `-` and `-1`
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = parse_mark)]
    empty: Option<String>,

    /// The size of the board in a screenshot, rows first, such as 10x15
    #[arg(long, value_name = "ROWSxCOLUMNS")]
    size: Option<Size>,

    /// The only part of a screenshot to look at, in pixels, such as 600x400+20+80
    #[arg(long, value_name = "WIDTHxHEIGHT+LEFT+TOP")]
    crop: Option<Area>,
}

#[derive(Clone, Copy)]
struct NamedGame {
    name: &'static str,
    rules: Rules,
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
        let look_up = |text: &str| {
            let found = Rules::GAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
            found.map(|&(name, rules)| NamedGame { name, rules }).ok_or_else(|| unknown_game(text))
        };
        look_up.parse_ref(command, argument, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Rules::GAMES.iter().map(|&(name, _)| PossibleValue::new(name))))
    }
}

fn unknown_game(name: &str) -> String {
    let expected = Rules::of_game(name).err().map(|error| error.to_string()).unwrap_or_default();
    format!(
        "{expected}\n\n  For another game of the family, try `--game clear` to clear the board, or\n  \
         `--game samegame` for points, and change --smallest-group, --slide, --points,\n  \
         --bonus or --penalty, or add --must-clear or --fewest-moves"
    )
}

impl GameOptions {
    pub fn rules(&self) -> Rules {
        let mut rules = self.game.map_or_else(Rules::default, |game| game.rules);
        rules.order = self.order.unwrap_or(rules.order);
        rules.smallest_group = self.smallest_group.unwrap_or(rules.smallest_group);
        rules.slide = self.slide.unwrap_or(rules.slide);
        rules.scoring = self.scoring.unwrap_or(rules.scoring);
        rules.scoring.points = self.points.unwrap_or(rules.scoring.points);
        rules.scoring.bonus = self.bonus.unwrap_or(rules.scoring.bonus);
        rules.scoring.penalty = self.penalty.unwrap_or(rules.scoring.penalty);
        if self.must_clear {
            rules.goal = Goal::MustClear;
        } else if self.fewest_moves {
            rules.goal = Goal::FewestMoves;
        }
        rules
    }

    pub fn name(&self) -> Option<&'static str> {
        self.game.map(|game| game.name)
    }

    pub fn is_tatham(&self) -> bool {
        self.name() == Some("tatham")
    }

    /// Whether the user has asked for other rules than these, beside the slide.
    pub fn is_at_odds_with(&self, mut rules: Rules) -> bool {
        let has_asked =
            self.game.is_some() || self.for_solving().iter().any(|&(_, is_given)| is_given);
        rules.slide = self.rules().slide;
        has_asked && rules != self.rules()
    }

    /// The options that make no difference to a board's text, each with whether it was given.
    pub fn for_solving(&self) -> [(&'static str, bool); 8] {
        [
            ("--order", self.order.is_some()),
            ("--scoring", self.scoring.is_some()),
            ("--smallest-group", self.smallest_group.is_some()),
            ("--points", self.points.is_some()),
            ("--bonus", self.bonus.is_some()),
            ("--penalty", self.penalty.is_some()),
            ("--must-clear", self.must_clear),
            ("--fewest-moves", self.fewest_moves),
        ]
    }

    /// Refuses options that contradict each other.
    pub fn check(&self) -> Result {
        let rules = self.rules();
        let has_points = self.scoring.is_some() || self.points.is_some();
        if rules.goal == Goal::FewestMoves
            && (has_points || self.bonus.is_some() || self.penalty.is_some())
        {
            let failure =
                Failure::usage("this game counts moves, so a scoring would change nothing");
            return Err(failure.help("for the best score that clears the board, add --must-clear"));
        }
        let sixth = self.colours.as_ref().and_then(|labels| labels.get(Colour::Cyan));
        if sixth.is_some() && rules.order != Order::FREE {
            let failure =
                Failure::usage("--colours: expected one to five symbols in a fixed order");
            return Err(failure.help("for up to ten, pass --order free or a --game"));
        }
        Ok(())
    }

    pub fn format(&self, is_strict: bool) -> Boards {
        let layout = match (self.grid, self.grids, is_strict) {
            (true, ..) => Layout::Grid,
            (_, true, _) => Layout::Grids,
            (.., true) => Layout::Strict,
            _ => Layout::Headers,
        };
        let rules = self.rules();
        let mut framing = Framing::default();
        framing.size = self.size;
        framing.crop = self.crop;
        Boards {
            layout,
            framing,
            is_order_implied: self.game.is_none()
                && self.order.is_none()
                && !self.grid
                && !self.grids,
            rules,
            labels: self.colours.clone(),
            empty_mark: self.empty.clone(),
            is_tatham: self.is_tatham(),
            keeps_smallest_group: self.smallest_group.is_some()
                || rules.smallest_group != Rules::default().smallest_group,
            takes_records: false,
        }
    }

    /// Points out that the contest's colour order is in force where that is probably not meant.
    pub fn note_traps(&self) {
        if self.game.is_some() || self.order.is_some() {
            return;
        }
        let mut changes = self.for_solving().into_iter().filter(|&(_, is_given)| is_given);
        let other_scoring = self.scoring.filter(|&scoring| scoring != Scoring::BREAKER);
        if let Some(scoring) = other_scoring {
            let game = scoring.to_string().replace('1', "");
            console::note(format_args!(
                "--scoring {scoring} alone keeps the contest's colour order; for free play, pass --game {game}"
            ));
        } else if let Some((option, _)) = changes.find(|&(option, _)| option != "--scoring") {
            console::note(format_args!(
                "{option} alone keeps the contest's colour order; for free play, add --order free"
            ));
        } else if self.grid || self.grids {
            console::note(IMPLIED_ORDER);
        }
    }
}

fn parse_smallest_group(text: &str) -> Result<NonZero<u16>, String> {
    text.parse().map_err(|_| format!("expected a number from 1 to {}", u16::MAX))
}

fn parse_mark(text: &str) -> Result<String, &'static str> {
    let is_one = text == "-1"
        || text.parse::<Labels>().is_ok_and(|labels| labels.get(Colour::Red) == Some(text));
    is_one.then(|| text.to_owned()).ok_or("expected one symbol, such as 0")
}
