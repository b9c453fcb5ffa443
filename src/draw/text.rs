//! Frames side by side in text, readable with or without colour.

use anstyle::{Ansi256Color, AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::frame::{Filmstrip, Frame, Hue, Row, Tile};

const GAP: usize = 2;

/// What text is drawn for.
#[derive(Clone, Copy, Debug)]
pub struct Screen {
    width: usize,
    has_colour: bool,
}

/// Text that takes `width` columns, whatever escape codes it has.
struct Line {
    text: String,
    width: usize,
}

impl Line {
    fn plain(text: String) -> Self {
        Self { width: text.width(), text }
    }
}

impl Filmstrip<'_> {
    /// The frames in bands as wide as the screen, with a blank line above each.
    pub fn to_text(&self, screen: Screen) -> String {
        let mut text = self.legend.map_or(String::new(), |legend| format!("\n  {legend}\n"));
        let mut band = Vec::<String>::new();
        let mut used = 0;
        for frame in (self.frames)() {
            let rows = frame.rows.len();
            let lines = self.lines(frame, screen);
            let width = lines.iter().map(|line| line.width).max().unwrap_or(0);
            if used > 0 && used + GAP + width > screen.width {
                finish_band(&mut band, &mut text);
                used = 0;
            }
            if used == 0 && self.has_row_numbers {
                band = row_numbers(rows);
                used = band[0].len();
            }
            band.resize(lines.len(), String::new());
            for (row, line) in band.iter_mut().zip(lines) {
                row.extend(
                    [&" ".repeat(GAP), &line.text, &" ".repeat(width - line.width)]
                        .map(String::as_str),
                );
            }
            used += GAP + width;
        }
        finish_band(&mut band, &mut text);
        text
    }

    fn lines(&self, frame: Frame, screen: Screen) -> Vec<Line> {
        let width = self.symbols.values().map(|symbol| symbol.width()).fold(1, usize::max);
        // The floor is a ruler of the columns' last digits.
        let ruler: String =
            (1..=frame.columns()).map(|column| format!("{:-<width$}-", column % 10)).collect();
        let [above, below] = frame.captions.map(Line::plain);
        let row = |row: &Row| {
            let cell = |cell: &Option<Tile>| {
                cell.map_or(format!("{:width$} ", '.'), |tile| self.tile(tile, width, screen))
            };
            let cells: String = row.cells.iter().map(cell).collect();
            let (left, right) = if row.is_vanishing { ('>', '<') } else { ('|', '|') };
            Line {
                text: format!("{left} {cells}{right}"),
                width: (width + 1) * row.cells.len() + 3,
            }
        };
        [above]
            .into_iter()
            .chain(frame.rows.iter().map(row))
            .chain([Line::plain(format!("+-{ruler}+")), below])
            .collect()
    }

    /// A symbol that fills `width` columns, and one more for its mark.
    fn tile(&self, tile: Tile, width: usize, screen: Screen) -> String {
        let letter = tile.letter.map_or('#', |letter| {
            if tile.is_marked { letter } else { letter.to_ascii_lowercase() }
        });
        let symbol = self.symbol_of(tile).cloned().unwrap_or_else(|| letter.to_string());
        let padding = " ".repeat(width - symbol.width());
        let style = match (screen.has_colour, tile.is_marked) {
            (false, _) => Style::new(),
            (true, false) => style(tile.hue),
            (true, true) => style(tile.hue).bold().invert(),
        };
        match tile.is_marked {
            true => format!("{style}{symbol}*{style:#}{padding}"),
            false => format!("{style}{symbol}{style:#} {padding}"),
        }
    }
}

impl Screen {
    /// A screen of this many columns, with no colour.
    pub fn new(width: usize) -> Self {
        Self { width, has_colour: false }
    }

    /// Uses ANSI colours, or not.
    #[must_use]
    pub fn with_colour(self, has_colour: bool) -> Self {
        Self { has_colour, ..self }
    }
}

/// The margin of a band: blank beside the captions and the ruler.
fn row_numbers(rows: usize) -> Vec<String> {
    let width = GAP + rows.to_string().len();
    let label =
        |row: usize| if (1..=rows).contains(&row) { row.to_string() } else { String::new() };
    (0..rows + 3).map(|row| format!("{:>width$}", label(row))).collect()
}

fn finish_band(band: &mut Vec<String>, text: &mut String) {
    text.push('\n');
    for row in band.drain(..) {
        text.extend([row.trim_end(), "\n"]);
    }
}

fn style(hue: Hue) -> Style {
    match hue {
        Hue::Red => AnsiColor::Red.on_default(),
        Hue::Orange => Ansi256Color(208).on_default(),
        Hue::Yellow => AnsiColor::Yellow.on_default(),
        Hue::Green => AnsiColor::Green.on_default(),
        Hue::Sky => AnsiColor::Cyan.on_default(),
        Hue::Blue => AnsiColor::BrightBlue.on_default(),
        Hue::Purple => AnsiColor::Magenta.on_default(),
        Hue::Indigo => Ansi256Color(99).on_default(),
        Hue::Lime => Ansi256Color(154).on_default(),
        Hue::Salmon => Ansi256Color(217).on_default(),
        Hue::Pink => Ansi256Color(211).on_default(),
        Hue::Brown => Ansi256Color(130).on_default(),
        Hue::Teal => Ansi256Color(30).on_default(),
        Hue::White | Hue::Black | Hue::Grey => Style::new(),
    }
}
