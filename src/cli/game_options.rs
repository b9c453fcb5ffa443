//! The options that say which game boards belong to, and how they are written.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use dropsolve::bubble::{Colour, Labels, Order, Preset, Rules, Scoring, Slide};

use super::{
    console,
    input::{Boards, Layout},
};

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct GameOptions {
    /// Set the order, the scoring and the slide together
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = PossibleValuesParser::new(Preset::NAMES).try_map(|name| name.parse::<Preset>()))]
    game: Option<Preset>,

    /// The order in which colours must go, such as pybgr, or `free` [default: rgbyp]
    #[arg(long)]
    pub order: Option<Order>,

    /// How points are given: as in one of the games, or `tatham1` [default: breaker]
    #[arg(long)]
    pub scoring: Option<Scoring>,

    /// Which way columns move when one empties: `right` or `left` [default: right]
    #[arg(long, value_name = "WAY")]
    slide: Option<Slide>,

    /// Read one board with no header: plain rows, a list in brackets, or a Markdown table
    #[arg(long)]
    grid: bool,

    /// Read such boards with blank lines between them
    #[arg(long, conflicts_with = "grid")]
    grids: bool,

    /// Your symbols for red, green, blue, yellow and purple, such as 12345; free order takes any
    #[arg(long, value_name = "SYMBOLS")]
    colours: Option<Labels>,

    /// Your mark for an empty cell, beside `.`, `-` and `-1`
    #[arg(long, value_name = "SYMBOL", allow_hyphen_values = true, value_parser = parse_mark)]
    empty: Option<String>,
}

impl GameOptions {
    pub fn rules(&self) -> Rules {
        let preset = self.game.unwrap_or_default().rules;
        Rules::new(self.order.unwrap_or(preset.order), self.scoring.unwrap_or(preset.scoring))
    }

    /// Whether the user has said anything about the rules.
    pub fn has_rules(&self) -> bool {
        self.game.is_some() || self.order.is_some() || self.scoring.is_some()
    }

    pub fn slide(&self) -> Slide {
        self.slide.unwrap_or(self.game.unwrap_or_default().slide)
    }

    pub fn format(&self, is_strict: bool) -> Boards {
        let layout = match (self.grid, self.grids, is_strict) {
            (true, ..) => Layout::Grid,
            (_, true, _) => Layout::Grids,
            (.., true) => Layout::Strict,
            _ => Layout::Headers,
        };
        Boards {
            layout,
            slide: self.slide(),
            labels: self.colours.clone(),
            takes_any_symbols: self.rules().order == Order::FREE,
            empty_mark: self.empty.clone(),
            takes_records: false,
            is_tatham: self.game.is_some_and(|game| game.rules.scoring == Scoring::Tatham),
        }
    }

    /// Points out a scoring whose game is not what is being played.
    pub fn note_traps(&self) {
        if let (None, None, Some(scoring)) =
            (self.game, self.order, self.scoring.filter(|&scoring| scoring != Scoring::Breaker))
        {
            let game = scoring.name().trim_end_matches('1');
            console::note(format_args!(
                "--scoring {scoring} alone keeps the contest's colour order; for free play, pass --game {game}"
            ));
        }
    }
}

fn parse_mark(text: &str) -> Result<String, &'static str> {
    let is_one = text == "-1"
        || text.parse::<Labels>().is_ok_and(|labels| labels.get(Colour::Red) == Some(text));
    is_one.then(|| text.to_owned()).ok_or("expected one symbol, such as 0")
}
