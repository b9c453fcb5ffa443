//! Frames as one SVG picture. It has its own background, so it reads the same on any page, and
//! every colour that it chooses has a letter, so none has to be told apart by eye.

use std::{collections::BTreeSet, io};

use base64::prelude::{BASE64_STANDARD, Engine};
use svg::node::element::{
    Circle, Definitions, Group, Image, Line, Path, Rectangle, Text, Title, Use,
};

use super::frame::{Filmstrip, Frame, Hue, Shape, Tile};

const CELL: usize = 16;
const MARGIN: usize = 16;
const LINE: usize = 20;
/// Fits the longest caption.
const MIN_FRAME_WIDTH: usize = 112;
/// Room for the numbers of the rows or the columns.
const RULER: usize = 12;
const MIN_WIDTH: usize = 480;
const MAX_WIDTH: usize = 920;
const PAPER: &str = "#f4f3ee";
const FAINT_INK: &str = "#5c5c5c";
const INK: &str = "#1c1c1c";

impl Filmstrip<'_> {
    /// Writes the picture frame by frame: as one tree, a long play would not fit in memory.
    pub fn write_svg(&self, mut out: impl io::Write) -> io::Result<()> {
        let mut frames = (self.frames)().peekable();
        let title = &self.title;
        let (columns, rows) = frames.peek().map_or((0, 0), size);
        let indent = if self.has_row_numbers { RULER } else { 0 };
        let step_x = indent + (columns * CELL).max(MIN_FRAME_WIDTH) + MARGIN;
        let step_y = rows * CELL + RULER + 2 * LINE + MARGIN;
        let across = ((MAX_WIDTH - MARGIN) / step_x).min(self.frame_count).max(1);
        let width = (MARGIN + across * step_x).max(MIN_WIDTH).max(2 * MARGIN + 9 * title.len());
        let height = MARGIN + LINE + self.frame_count.div_ceil(across) * step_y;

        writeln!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="sans-serif" font-size="11" fill="{INK}">"#
        )?;
        writeln!(out, "{}", Title::new(title))?;
        writeln!(out, "{}", rectangle(width, height, PAPER).set("rx", 8))?;
        let heading =
            text(title, MARGIN, MARGIN + 10).set("font-size", 14).set("font-weight", "bold");
        writeln!(out, "{heading}")?;
        let background = self.skin.as_ref().map_or("#fff".to_owned(), |skin| {
            let [red, green, blue] = skin.background;
            format!("#{red:02x}{green:02x}{blue:02x}")
        });
        let mut tiles = BTreeSet::new();
        for (index, frame) in frames.enumerate() {
            let x = MARGIN + indent + index % across * step_x;
            let y = MARGIN + 2 * LINE + index / across * step_y;
            writeln!(
                out,
                "{}",
                draw_frame(&frame, self.has_row_numbers, &background)
                    .set("transform", format!("translate({x} {y})"))
            )?;
            tiles.extend(frame.rows.iter().flat_map(|row| row.cells.iter().flatten().copied()));
        }
        let define = |all: Definitions, tile: Tile| {
            let sprite = self.skin.as_ref().and_then(|skin| skin.sprites.get(&tile.letter?));
            all.add(match sprite {
                Some(file) => draw_sprite(tile, file),
                None => draw_tile(tile, self.symbol_of(tile), self.shape),
            })
        };
        writeln!(out, "{}\n</svg>", tiles.into_iter().fold(Definitions::new(), define))
    }
}

fn size(frame: &Frame) -> (usize, usize) {
    (frame.columns(), frame.rows.len())
}

fn draw_frame(frame: &Frame, has_row_numbers: bool, background: &str) -> Group {
    let (columns, rows) = size(frame);
    let [above, below] = &frame.captions;
    let mut group = Group::new()
        .add(text(above, 0, 0).set("y", -6).set("font-weight", "bold"))
        .add(rectangle(columns * CELL, rows * CELL, background).set("stroke", "#8a8a8a"))
        .add(text(below, 0, rows * CELL + RULER + 14))
        .add(rulers(columns, rows, has_row_numbers));
    for (row, y) in frame.rows.iter().zip((0..).step_by(CELL)) {
        for (cell, x) in row.cells.iter().zip((0..).step_by(CELL)) {
            if let Some(tile) = cell {
                let link = format!("#{}", id(*tile));
                group = group.add(Use::new().set("href", link).set("x", x).set("y", y));
            }
        }
        if row.is_vanishing {
            let strike = Line::new().set("x1", -5).set("x2", columns * CELL + 5).set("stroke", INK);
            group = group.add(strike.set("y1", y + CELL / 2).set("y2", y + CELL / 2));
        }
    }
    group
}

fn rulers(columns: usize, rows: usize, has_row_numbers: bool) -> Group {
    let below = (1..=columns).map(|x| text(&x.to_string(), x * CELL - CELL / 2, rows * CELL + 10));
    let beside = (1..=rows)
        .filter(|_| has_row_numbers)
        .map(|y| text(&y.to_string(), 0, y * CELL - 5).set("x", -8));
    let style =
        Group::new().set("font-size", 8).set("text-anchor", "middle").set("fill", FAINT_INK);
    below.chain(beside).fold(style, Group::add)
}

fn draw_tile(tile: Tile, symbol: Option<&String>, shape: Shape) -> Group {
    let (fill, lettering) = colours(tile.hue);
    let group = Group::new().set("id", id(tile));
    let middle = CELL / 2;
    let backing = rectangle(CELL, CELL, if tile.is_marked { INK } else { "none" });
    let group = match shape {
        Shape::Square => {
            group.add(backing).add(rectangle(CELL - 2, CELL - 2, fill).set("x", 1).set("y", 1))
        }
        Shape::Round => {
            let circle = Circle::new().set("cx", middle).set("cy", middle).set("r", middle - 1);
            group.add(backing).add(circle.set("fill", fill))
        }
    };
    let Some(letter) = tile.letter else { return group };
    let letter = text(symbol.unwrap_or(&letter.to_string()), middle, middle + 4)
        .set("text-anchor", "middle");
    group.add(letter.set("fill", lettering).set("font-size", 10).set("font-weight", "bold"))
}

/// A tile as it was in a picture. A mark is a cross, edged so that it shows on anything.
fn draw_sprite(tile: Tile, file: &[u8]) -> Group {
    let link = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file));
    let image = Image::new().set("href", link).set("width", CELL).set("height", CELL);
    let group = Group::new().set("id", id(tile)).add(image);
    let cross = |colour: &str, width: f32| {
        let strokes = Path::new().set("d", "M5.5 5.5l5 5m0-5l-5 5").set("stroke-linecap", "round");
        strokes.set("stroke", colour).set("stroke-width", width)
    };
    if tile.is_marked { group.add(cross("#fff", 3.5)).add(cross(INK, 1.75)) } else { group }
}

fn id(tile: Tile) -> String {
    format!("{}{}", tile.letter.unwrap_or('_'), if tile.is_marked { "-marked" } else { "" })
}

/// A fill, and lettering that shows on it. The first seven are Okabe and Ito's, for colour-blind
/// readers, and the others differ from them in lightness.
fn colours(hue: Hue) -> (&'static str, &'static str) {
    match hue {
        Hue::Red => ("#d55e00", "#fff"),
        Hue::Orange => ("#e69f00", INK),
        Hue::Yellow => ("#f0e442", INK),
        Hue::Green => ("#009e73", "#fff"),
        Hue::Sky => ("#56b4e9", INK),
        Hue::Blue => ("#0072b2", "#fff"),
        Hue::Purple => ("#cc79a7", INK),
        Hue::Indigo => ("#332288", "#fff"),
        Hue::Lime => ("#aee89a", INK),
        Hue::Salmon => ("#ffbfb0", INK),
        Hue::Pink => ("#ff8fc8", INK),
        Hue::Brown => ("#7a4a21", "#fff"),
        Hue::Teal => ("#00696b", "#fff"),
        Hue::White => ("#e8e8e8", INK),
        Hue::Black => ("#444444", "#fff"),
        Hue::Grey => ("#b8b8b8", INK),
    }
}

fn rectangle(width: usize, height: usize, fill: &str) -> Rectangle {
    Rectangle::new().set("width", width).set("height", height).set("fill", fill)
}

fn text(content: &str, x: usize, y: usize) -> Text {
    Text::new(content).set("x", x).set("y", y)
}
