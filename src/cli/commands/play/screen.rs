//! Draws a session, and tells what is under the mouse. Every mark is a character, so colour adds nothing needed.

use ratatui::{
    Frame,
    layout::{Position, Rect},
    style::{Style, Stylize},
    text::{Line, Span, Text},
};

use super::{
    puzzle::{Place, Puzzle, Rating, Tile},
    session::{Session, Turn},
};

const KEYS: &str = "arrows/Tab choose  Enter play  b best  u undo  r redo  s save and quit  q quit";
/// The row numbers and the wall.
const MARGIN: u16 = 5;
const LIST_WIDTH: u16 = 36;
/// The title and the status above the board, and the ruler, two choices and the keys under it.
const OTHER_LINES: u16 = 7;

pub struct Screen {
    pub title: String,
    pub has_colour: bool,
    pub is_searching: bool,
    /// Where things were last drawn.
    board: Rect,
    cell_width: u16,
    list: Rect,
    first_listed: usize,
}

pub enum Target {
    Place(Place),
    Choice(usize),
}

impl Screen {
    pub fn new(title: String, has_colour: bool) -> Self {
        Self {
            title,
            has_colour,
            is_searching: true,
            board: Rect::ZERO,
            cell_width: 2,
            list: Rect::ZERO,
            first_listed: 0,
        }
    }

    pub fn target(&self, at: Position) -> Option<Target> {
        if self.board.contains(at) {
            return Some(Target::Place((
                (at.y - self.board.y).into(),
                ((at.x - self.board.x) / self.cell_width).into(),
            )));
        }
        self.list
            .contains(at)
            .then(|| Target::Choice(self.first_listed + usize::from(at.y - self.list.y)))
    }

    pub fn draw<P: Puzzle>(&mut self, frame: &mut Frame<'_>, session: &Session<P>) {
        let (area, turn) = (frame.area(), session.turn());
        let tiles = turn.game.tiles(turn.chosen);
        let (rows, columns) = (tiles.len() as u16, tiles[0].len() as u16);
        let widest = tiles
            .iter()
            .flatten()
            .flatten()
            .map(|tile| Span::raw(&tile.symbol).width() as u16)
            .fold(1, u16::max);
        self.cell_width = if MARGIN + columns * (widest + 1) < area.width { widest + 1 } else { 2 };
        let (width, height) = (MARGIN + columns * self.cell_width + 1, rows + OTHER_LINES);
        if area.width < width || area.height < height {
            (self.board, self.list) = (Rect::ZERO, Rect::ZERO);
            return frame
                .render_widget(Line::from(format!("Needs {width}x{height}; q quits")), area);
        }
        let line_at = |y| Rect::new(0, y, area.width, 1);
        let searching = if self.is_searching { ", searching" } else { "" };
        frame.render_widget(
            Line::from(format!("{}, move {}{searching}", self.title, session.moves_made() + 1))
                .bold(),
            line_at(0),
        );
        frame.render_widget(turn.game.status(), line_at(1));
        self.board = Rect::new(MARGIN, 3, columns * self.cell_width, rows);
        frame.render_widget(self.board_text(turn, &tiles), Rect::new(0, 3, width, rows + 1));
        self.list = Rect::ZERO;
        if area.width >= width + 2 + LIST_WIDTH && !turn.choices.is_empty() {
            self.list = Rect::new(width + 2, 4, LIST_WIDTH, area.height - OTHER_LINES);
            frame.render_widget(
                format!("  {:19}{:>7} {:>7}", "Move", P::UNIT, "cost"),
                Rect { y: 3, height: 1, ..self.list },
            );
            frame.render_widget(self.list_text(turn), self.list);
        }
        let chosen = turn.chosen_index().map(|index| &turn.choices[index]);
        if let Some(choice) = chosen {
            let cost = cost(choice.rating.as_ref(), turn.best())
                .map_or(String::new(), |cost| format!(", cost {cost}"));
            frame.render_widget(
                format!(
                    "* Chosen: {}: {}{cost}",
                    turn.game.label(choice.first),
                    outlook::<P>(choice.rating.as_ref())
                ),
                line_at(area.height - 3),
            );
        }
        if let Some(best) = turn.best() {
            frame.render_widget(
                format!("+ Best:   {}: {}", turn.game.label(best.first), outlook::<P>(Some(best))),
                line_at(area.height - 2),
            );
        }
        frame.render_widget(Line::from(KEYS).dim(), line_at(area.height - 1));
    }

    fn board_text<P: Puzzle>(&self, turn: &Turn<P>, tiles: &[Vec<Option<Tile>>]) -> Text<'static> {
        let [chosen, best] = [turn.chosen, turn.best().map(|best| best.first)]
            .map(|marked| marked.map_or(Vec::new(), |marked| turn.game.places(marked)));
        let width = usize::from(self.cell_width) - 1;
        let cell = |place: Place, tile: &Option<Tile>| {
            let symbol = match tile {
                Some(tile) if Span::raw(&tile.symbol).width() <= width => tile.symbol.clone(),
                _ => tile.as_ref().map_or('.', |tile| tile.letter).to_string(),
            };
            let style = tile
                .as_ref()
                .filter(|_| self.has_colour)
                .map_or(Style::new(), |tile| Style::new().fg(tile.colour));
            let (mark, style) = match place {
                _ if chosen.contains(&place) => ('*', style.reversed()),
                _ if best.contains(&place) => ('+', style.bold()),
                _ => (' ', style),
            };
            Span::styled(
                format!("{symbol}{mark}{}", " ".repeat(width - Span::raw(&symbol).width())),
                style,
            )
        };
        let row = |(row, tiles): (usize, &Vec<_>)| {
            let cells = tiles.iter().enumerate().map(|(column, tile)| cell((row, column), tile));
            [Span::raw(format!("{:2} | ", row + 1))]
                .into_iter()
                .chain(cells)
                .chain([Span::raw("|")])
                .collect::<Line<'_>>()
        };
        let ruler: String =
            (1..=tiles[0].len()).map(|column| format!("{:-<width$}-", column % 10)).collect();
        tiles.iter().enumerate().map(row).chain([Line::from(format!("   +-{ruler}+"))]).collect()
    }

    fn list_text<P: Puzzle>(&mut self, turn: &Turn<P>) -> Text<'static> {
        let chosen = turn.chosen_index().unwrap_or(0);
        self.first_listed =
            self.first_listed.clamp((chosen + 1).saturating_sub(self.list.height.into()), chosen);
        let lines =
            turn.choices.iter().enumerate().skip(self.first_listed).map(|(index, choice)| {
                let (rating, label) = (choice.rating.as_ref(), turn.game.label(choice.first));
                let total = rating.map_or("...".to_owned(), |rating| {
                    rating.total.map_or("lost".to_owned(), |total| {
                        format!("{total}{}", if rating.is_proven { "" } else { "?" })
                    })
                });
                let mark = if index == chosen {
                    '*'
                } else if index == 0 && rating.is_some() {
                    '+'
                } else {
                    ' '
                };
                let padding = " ".repeat(19usize.saturating_sub(Span::raw(&label).width()));
                let line = Line::from(format!(
                    "{mark} {label}{padding}{total:>7} {:>7}",
                    cost(rating, turn.best()).unwrap_or_default()
                ));
                if index == chosen { line.reversed() } else { line }
            });
        lines.collect()
    }
}

fn outlook<P: Puzzle>(rating: Option<&Rating<P::Move>>) -> String {
    match rating {
        None => "not rated yet".to_owned(),
        Some(Rating { total: None, .. }) => "loses (proven)".to_owned(),
        Some(Rating { total: Some(total), is_proven: true, .. }) => {
            format!("{total} {} in all (proven)", P::UNIT)
        }
        Some(Rating { total: Some(total), .. }) => {
            format!("{total} {} in all (not proven)", P::UNIT)
        }
    }
}

/// How far a move falls short of the best. It has a question mark unless both are proven.
fn cost<M>(rating: Option<&Rating<M>>, best: Option<&Rating<M>>) -> Option<String> {
    let (rating, best) = rating.zip(best)?;
    let doubt = if rating.is_proven && best.is_proven { "" } else { "?" };
    best.total.map(|most| {
        rating.total.map_or("the win".to_owned(), |total| format!("{}{doubt}", most - total))
    })
}
