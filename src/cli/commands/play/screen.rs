//! Lays a session out, and tells what is under the mouse. Every mark is a character, so colour adds
//! nothing needed.

use std::{collections::HashMap, ops::Range};

use anstyle::Style;
use dropsolve::session::{Choice, Loss, Mistake, Rated};
use unicode_width::UnicodeWidthStr;

use super::{
    cursor::Cursor,
    line::{Line, padded},
    view::{Spot, Tile, View},
};

const KEYS: &str = "arrows/Tab choose  Enter play  b best  u undo  r redo  s save and quit  q quit";
/// The row numbers and the wall.
const MARGIN: usize = 5;
/// The title, the status and a blank line.
const LINES_ABOVE: usize = 3;
/// The chosen move, the best one and the keys.
const LINES_BELOW: usize = 3;
/// A taller board scrolls if it must.
const LEAST_ROWS_SHOWN: usize = 16;
const LEAST_LABEL_WIDTH: usize = 19;
/// A move's mark, its total and its cost.
const LIST_EXTRAS: usize = 17;

pub struct Screen {
    title: String,
    has_colour: bool,
    /// For the tiles with these letters, in place of their own.
    pub styles: HashMap<char, Style>,
    pub is_searching: bool,
    /// Where things were last drawn.
    board: Pane,
    list: Pane,
    cell_width: usize,
}

/// A part of the screen that shows some rows of a longer thing.
#[derive(Default)]
struct Pane {
    xs: Range<usize>,
    ys: Range<usize>,
    first_row: usize,
}

impl Pane {
    fn row_at(&self, x: usize, y: usize) -> Option<usize> {
        (self.xs.contains(&x) && self.ys.contains(&y)).then(|| self.first_row + y - self.ys.start)
    }

    /// Scrolls no further than it must to show `row`, of this many `rows`.
    fn show(&mut self, row: usize, rows: usize) {
        let lowest_start = rows.saturating_sub(self.ys.len());
        self.first_row =
            self.first_row.clamp((row + 1).saturating_sub(self.ys.len()), row).min(lowest_start);
    }
}

pub enum Target {
    Spot(Spot),
    Choice(usize),
}

impl Screen {
    pub fn new(title: String, has_colour: bool) -> Self {
        Self {
            title,
            has_colour,
            styles: HashMap::new(),
            is_searching: true,
            board: Pane::default(),
            list: Pane::default(),
            cell_width: 2,
        }
    }

    pub fn target(&self, x: usize, y: usize) -> Option<Target> {
        match self.board.row_at(x, y) {
            Some(row) => Some(Target::Spot((row, (x - MARGIN) / self.cell_width))),
            None => self.list.row_at(x, y).map(Target::Choice),
        }
    }

    /// The lines of a screen of this size.
    pub fn lay_out<P: View>(
        &mut self,
        cursor: &Cursor<P>,
        width: usize,
        height: usize,
    ) -> Vec<Line> {
        let mut lines = vec![Line::new(width); height];
        let session = &cursor.session;
        let tiles = session.game().tiles(cursor.chosen().map(|choice| choice.first));
        let columns = tiles[0].len();
        let widest =
            tiles.iter().flatten().flatten().map(|tile| tile.symbol.width()).fold(1, usize::max);
        self.cell_width = if MARGIN + columns * (widest + 1) < width { widest + 1 } else { 2 };
        self.board.xs = MARGIN..MARGIN + columns * self.cell_width;
        self.list.xs = 0..0;

        let other_lines = LINES_ABOVE + 1 + LINES_BELOW;
        let least_width = self.board.xs.end + 1;
        let least_height = tiles.len().min(LEAST_ROWS_SHOWN) + other_lines;
        if width < least_width || height < least_height {
            self.board.xs = 0..0;
            if let Some(line) = lines.first_mut() {
                line.add(&format!("Needs {least_width}x{least_height}; q quits"));
            }
            return lines;
        }

        let searching = if self.is_searching { ", searching" } else { "" };
        let heading = format!("{}, move {}{searching}", self.title, session.moves().len() + 1);
        lines[0].add_styled(&heading, Style::new().bold());
        lines[1].add(&session.game().status());
        self.board.ys = LINES_ABOVE..LINES_ABOVE + tiles.len().min(height - other_lines);
        self.add_board(cursor, &tiles, &mut lines[LINES_ABOVE..]);
        let (upper, footer) = lines.split_at_mut(height - LINES_BELOW);
        self.add_list(cursor, width, upper);
        self.add_review(cursor, &mut upper[LINES_ABOVE..]);
        add_footer(cursor, footer);
        lines
    }

    fn add_board<P: View>(
        &mut self,
        cursor: &Cursor<P>,
        tiles: &[Vec<Option<Tile>>],
        lines: &mut [Line],
    ) {
        let game = cursor.session.game();
        let chosen = cursor.chosen().map_or(Vec::new(), |choice| game.spots(choice.first));
        let best = cursor.session.best().map_or(Vec::new(), |hint| game.spots(hint.first));
        let chosen_row = chosen.iter().map(|spot| spot.0).max();
        self.board.show(chosen_row.unwrap_or(tiles.len() - 1), tiles.len());

        let shown = tiles.iter().enumerate().skip(self.board.first_row).take(self.board.ys.len());
        for ((row, tiles), line) in shown.zip(&mut *lines) {
            line.add(&format!("{:2} | ", row + 1));
            for (column, tile) in tiles.iter().enumerate() {
                let (symbol, style) = self.look_of(tile.as_ref());
                let (mark, style) = match (row, column) {
                    spot if chosen.contains(&spot) => ('*', style.invert()),
                    spot if best.contains(&spot) => ('+', style.bold()),
                    _ => (' ', style),
                };
                line.add_styled(&padded(&format!("{symbol}{mark}"), self.cell_width), style);
            }
            line.add("|");
        }
        let width = self.cell_width;
        let ruler: String =
            (1..=tiles[0].len()).map(|column| format!("{:-<width$}", column % 10)).collect();
        lines[self.board.ys.len()].add(&format!("   +-{ruler}+"));
    }

    fn look_of(&self, tile: Option<&Tile>) -> (String, Style) {
        let Some(tile) = tile else { return (".".to_owned(), Style::new()) };
        let fits = tile.symbol.width() < self.cell_width;
        let symbol = if fits { tile.symbol.clone() } else { tile.letter.into() };
        let style = self.styles.get(&tile.letter).unwrap_or(&tile.style);
        (symbol, if self.has_colour { *style } else { Style::new() })
    }

    /// Once the game is over, adds each mistake where the ranking was.
    fn add_review<P: View>(&self, cursor: &Cursor<P>, lines: &mut [Line]) {
        let Some(review) = cursor.final_review() else { return };
        let game = cursor.session.game();
        let remark = |mistake: Mistake<P>| {
            let loss =
                mistake.loss.value().amount().map_or(game.stake().to_owned(), |it| it.to_string());
            let doubt = doubt(mistake.loss.is_proven());
            format!(
                "Move {} cost {loss}{doubt}; better: {}",
                mistake.number,
                game.label(mistake.better)
            )
        };
        let heading = format!("Best: {}", total(game, Some(review.best())));
        for (line, text) in
            lines.iter_mut().zip([heading].into_iter().chain(review.mistakes().map(remark)))
        {
            line.skip_to(self.board.xs.end + 3);
            line.add(&text);
        }
    }

    /// Adds the ranking beside the board, if there is room for it.
    fn add_list<P: View>(&mut self, cursor: &Cursor<P>, width: usize, lines: &mut [Line]) {
        let game = cursor.session.game();
        let choices = cursor.session.choices();
        let labels: Vec<String> = choices.iter().map(|choice| game.label(choice.first)).collect();
        let label_width =
            labels.iter().map(|label| label.width() + 1).fold(LEAST_LABEL_WIDTH, usize::max);
        let left = self.board.xs.end + 3;
        if choices.is_empty() || left + label_width + LIST_EXTRAS > width {
            return;
        }
        self.list.xs = left..left + label_width + LIST_EXTRAS;
        self.list.ys = LINES_ABOVE + 1..lines.len();
        self.list.show(cursor.index(), choices.len());

        let mut add_row = |y: usize, mark: char, label: &str, total: &str, cost: &str| {
            let style = if mark == '*' { Style::new().invert() } else { Style::new() };
            let label = padded(label, label_width);
            lines[y].skip_to(left);
            lines[y].add_styled(&format!("{mark} {label}{total:>7} {cost:>7}"), style);
        };
        add_row(LINES_ABOVE, ' ', "Move", game.measure().unit, "cost");
        for (index, y) in (self.list.first_row..choices.len()).zip(self.list.ys.clone()) {
            let choice = &choices[index];
            let mark = match index {
                _ if index == cursor.index() => '*',
                0 if choice.hint.is_some() => '+',
                _ => ' ',
            };
            let cost = cost(cursor, choice).unwrap_or_default();
            add_row(y, mark, &labels[index], &total(game, choice.outcome()), &cost);
        }
    }
}

fn add_footer<P: View>(cursor: &Cursor<P>, lines: &mut [Line]) {
    let game = cursor.session.game();
    if let Some(choice) = cursor.chosen() {
        let cost = cost(cursor, choice).map_or(String::new(), |cost| format!(", cost {cost}"));
        let outlook = outlook(game, choice.outcome());
        lines[0].add(&format!("* Chosen: {}: {outlook}{cost}", game.label(choice.first)));
    }
    if let Some(best) = cursor.session.best() {
        let outlook = outlook(game, Some(best.outcome));
        lines[1].add(&format!("+ Best:   {}: {outlook}", game.label(best.first)));
    }
    lines[2].add_styled(KEYS, Style::new().dimmed());
}

fn total<P: View>(game: &P, outcome: Option<Rated<P::Outcome>>) -> String {
    let Some(outcome) = outcome else { return "...".to_owned() };
    let number = P::number(outcome.value()).map(|number| number.to_string());
    number.unwrap_or(game.measure().failed.to_owned()) + doubt(outcome.is_proven())
}

fn outlook<P: View>(game: &P, outcome: Option<Rated<P::Outcome>>) -> String {
    let Some(outcome) = outcome else { return "not rated yet".to_owned() };
    let measure = game.measure();
    let proof = if outcome.is_proven() { "proven" } else { "not proven" };
    match P::number(outcome.value()) {
        Some(number) => format!("{number} {} ({proof})", measure.unit),
        None => format!("{} ({proof})", measure.fails),
    }
}

/// How far a move falls short of the best.
fn cost<P: View>(cursor: &Cursor<P>, choice: &Choice<P>) -> Option<String> {
    let loss = Loss::between::<P>(cursor.session.best()?.outcome, choice.outcome()?);
    let amount = loss.value().amount().map_or("the win".to_owned(), |amount| amount.to_string());
    Some(amount + doubt(loss.is_proven()))
}

fn doubt(is_proven: bool) -> &'static str {
    if is_proven { "" } else { "?" }
}
