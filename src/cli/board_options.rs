//! The options that say how boards are written, beside those of their rules.

use dropsolve::bubble::{
    formats::{
        Format, Layout,
        picture::{Area, Framing, Size},
    },
    game::{Colour, Labels, Order},
};

use super::{
    failure::{Failure, Result},
    input::Boards,
    rule_options::RuleOptions,
};

#[derive(clap::Args)]
#[command(next_help_heading = "Game")]
pub struct BoardOptions {
    #[command(flatten)]
    pub rules: RuleOptions,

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

impl BoardOptions {
    pub fn format(&self, is_strict: bool) -> Result<Boards> {
        let variant = self.rules.variant()?;
        let sixth = self.colours.as_ref().and_then(|labels| labels.get(Colour::Cyan));
        if sixth.is_some() && variant.rules().order != Order::FREE {
            let failure =
                Failure::usage("--colours: expected one to five symbols in a fixed order");
            return Err(failure.help("for up to ten, pass --order free or a --game"));
        }
        let layout = match (self.grid, self.grids, is_strict) {
            (true, ..) => Layout::Grid,
            (_, true, _) => Layout::Grids,
            (.., true) => Layout::Strict,
            _ => Layout::Headers,
        };
        let text = Format {
            labels: self.colours.clone(),
            empty_mark: self.empty.clone(),
            ..Format::new(variant, layout)
        };
        let mut framing = Framing::default();
        framing.size = self.size;
        framing.crop = self.crop;
        Ok(Boards { text, framing, takes_records: false })
    }
}

fn parse_mark(text: &str) -> Result<String, &'static str> {
    let is_one = text == "-1"
        || text.parse::<Labels>().is_ok_and(|labels| labels.get(Colour::Red) == Some(text));
    is_one.then(|| text.to_owned()).ok_or("expected one symbol, such as 0")
}
