//! A board with no header: plain rows, a list in brackets, or a Markdown table.
//!
//! A row ends at a closing bracket, and at the end of a line unless it is in inner brackets. A board
//! ends at a blank line, or at a bracket that closes round several rows. A bracket may go round all the
//! boards too, and a program's words round those. A board that is one line of words has a row in each.

use std::io::Read;

use super::{
    code, game_id,
    grammar::Grammar,
    limits::{check_size, most_rows, no_game},
    link, margins,
    words::{self, ROWS_ON_LINES, Word},
    zeros,
};
use crate::{
    bubble::game::{Board, Game},
    text::{Cause, Notice, ReadError, Remedy, Span, Token},
};

#[derive(Default)]
struct Progress {
    rows: usize,
    columns: usize,
    /// Where the latest cell ends.
    end: Span,
    /// For each bracket that is open, the rows before it.
    brackets: Vec<usize>,
    is_closed: bool,
    may_be_several: bool,
    /// Whether inner brackets have closed round several rows.
    has_inner_board: bool,
    /// Whether some cell is outside all brackets.
    has_bare_cells: bool,
    words: Vec<Word>,
}

impl<R: Read> Grammar<R> {
    /// The next board. Unless there may be `several`, it must be the only one.
    pub fn grid(&mut self, several: bool) -> Result<Option<Game>, ReadError> {
        // With no header to count by, nothing else would show that a cell is missing.
        self.text.scanner.is_table = true;
        self.text.scanner.lead_in =
            |line| link::lead_in_length(line).max(code::lead_in_length(line));
        self.size = None;
        self.cells.clear();
        let mut grid = Progress { may_be_several: several, ..Progress::default() };
        while let Some(token) = self.next_in_grid(&grid)? {
            if self.is_at_start(&grid) && game_id::is_more_than_a_size(&token.span) {
                return self.game_id(&token.span).map(Some);
            }
            self.format.named_rules().map_err(|error| no_game(&token.span, error))?;
            if token.starts_line && grid.brackets.len() < 2 {
                self.end_row(&mut grid)?;
            }
            self.take(&token, &mut grid)?;
        }
        self.end_row(&mut grid)?;
        if !several && let Some(Token { span, .. }) = self.text.scanner.next()? {
            let found = if grid.is_closed {
                "more after its last bracket"
            } else {
                "a blank line above this row"
            };
            let error = span.error(format_args!("expected one board, found {found}"));
            return Err(error.help("there may be several boards").remedy(Remedy::Grids));
        }
        if grid.rows == 1 {
            self.split_only_row(&mut grid)?;
        }
        let rows = grid.rows;
        let columns = grid.columns;
        let here = self.text.scanner.here();
        let is_list_open = self.is_in_list && rows == 0;
        match (rows, grid.brackets.is_empty() && !is_list_open) {
            (_, false) => {
                return Err(here
                    .error("expected a closing bracket, found the end of the input")
                    .cut_short());
            }
            (0, _) if self.text.cases_read > 0 => return Ok(None),
            (0, _) => return Err(here.error("expected a board, found an empty input")),
            _ => {}
        }
        if !self.is_second_look {
            margins::check(&self.cells, columns, &grid.words, several)?;
            // Among many dealt boards, a few have all their zeros on top.
            if !several {
                zeros::check(&self.cells, columns, self.rules)?;
            }
        }
        let board = self.cells.game(columns, self.rules, &self.cells.span(0))?;
        self.text.notices.extend((!several).then_some(Notice::GridSize { rows, columns }));
        Ok(Some(board))
    }

    fn take(
        &mut self,
        token @ Token { span, .. }: &Token,
        grid: &mut Progress,
    ) -> Result<(), ReadError> {
        match span.text() {
            b"[" | b"(" | b"{" => {
                if grid.has_bare_cells {
                    let error =
                        span.error("expected a cell, found a bracket after cells that are in none");
                    return Err(error.help("delete what comes before the list"));
                }
                if grid.brackets.is_empty() && token.starts_line && span.has_lead_in() {
                    self.is_in_code = true;
                }
                if grid.has_inner_board {
                    return Err(list_of_boards(span));
                }
                if grid.brackets.len() == 2 {
                    if self.is_in_list || self.cells.len() > 0 {
                        return Err(span.error("expected a cell, found one more level of brackets"));
                    }
                    self.enter_list(span, grid)?;
                }
                self.end_row(grid)?;
                grid.brackets.push(grid.rows);
            }
            b"]" | b")" | b"}" => {
                self.close_bracket(span, grid)?;
                if grid.brackets.is_empty() && !self.is_in_list {
                    self.skip_end_of_code();
                }
            }
            word if code::names_list(word, span.bytes_after()) => {}
            _ if self.is_markdown_rule(token, grid.rows) => self.text.scanner.skip_rest(),
            _ => {
                let start = grid.rows * grid.columns;
                let before = self.cells.len();
                let is_string = span.is_quoted() && !grid.brackets.is_empty() && before == start;
                let is_followed =
                    self.text.scanner.ahead().next().is_some_and(|next| !is_bracket(&next));
                if !self.is_second_look {
                    words::check_word(span, &self.cells)?;
                }
                self.cells.add_to_row(
                    span,
                    start,
                    !is_string && (before > start || is_followed || grid.brackets.len() == 2),
                )?;
                grid.end = self.text.scanner.here();
                grid.has_bare_cells |= grid.brackets.is_empty();
                grid.words.push(Word {
                    span: span.clone(),
                    length: self.cells.len() - before,
                    starts_row: before == start,
                    brackets: grid.brackets.len(),
                });
                if is_string && self.cells.len() > before + 1 {
                    self.end_row(grid)?;
                }
            }
        }
        // Indentation in a program says nothing of empty cells.
        if is_bracket(span) || !grid.brackets.is_empty() {
            self.text.scanner.indent = None;
        }
        Ok(())
    }

    /// There is none once the board has ended, and then no more has been read than shows that.
    fn next_in_grid(&mut self, grid: &Progress) -> Result<Option<Token>, ReadError> {
        if grid.is_closed {
            Ok(None)
        } else if grid.brackets.is_empty() && self.cells.len() > 0 {
            self.text.scanner.next_in_paragraph()
        } else {
            self.text.scanner.next()
        }
    }

    fn is_at_start(&self, grid: &Progress) -> bool {
        self.cells.len() == 0 && grid.brackets.is_empty()
    }

    /// Skips what a program has after its list on the same line.
    fn skip_end_of_code(&mut self) {
        let scanner = &mut self.text.scanner;
        if std::mem::take(&mut self.is_in_code) && code::is_lead_out(scanner.here().bytes_after()) {
            scanner.skip_rest();
        }
    }

    /// Takes the words of a board's only line for its rows, as the library's text has them.
    fn split_only_row(&mut self, grid: &mut Progress) -> Result<(), ReadError> {
        let start = self.cells.span(0);
        if let Some(mark) =
            self.cells.own_symbols().iter().find(|it| ["/", "\\"].contains(&it.as_str()))
        {
            let error = start.error(format_args!(
                "expected one row, found what may be several with `{mark}` between"
            ));
            return Err(error.help(ROWS_ON_LINES));
        }
        if !self.is_second_look {
            words::check_separators(&grid.words)?;
        }
        let first = &grid.words[0];
        if !first.is_in_inner_brackets() && grid.words.iter().any(|word| word.length > 1) {
            if grid.words.iter().any(|word| word.length != first.length) {
                let error =
                    start.error("expected rows of one length, found words of several on one line");
                return Err(error.help(ROWS_ON_LINES));
            }
            if !self.is_second_look {
                words::check_spelling(&grid.words, &self.cells)?;
            }
            grid.rows = grid.words.len();
            grid.columns = first.length;
        }
        self.check_width(grid.columns)?;
        self.size = Some([grid.rows, grid.columns]);
        check_size(grid.rows, grid.columns, &self.rules, &start)
    }

    fn check_width(&self, columns: usize) -> Result<(), ReadError> {
        if columns <= Board::MAX_SIDE {
            return Ok(());
        }
        let message = format_args!("expected 1 to {} columns, found more", Board::MAX_SIDE);
        Err(self.cells.span(Board::MAX_SIDE).error(message).because(Cause::Size))
    }

    fn close_bracket(&mut self, bracket: &Span, grid: &mut Progress) -> Result<(), ReadError> {
        self.end_row(grid)?;
        let Some(rows_before) = grid.brackets.pop() else {
            return match std::mem::take(&mut self.is_in_list) {
                true => Ok(()),
                false => Err(bracket.error("expected a cell, found a bracket that closes nothing")),
            };
        };
        let has_several_rows = grid.rows > rows_before + 1;
        // Rows that are strings need no brackets of their own.
        if has_several_rows && rows_before == 0 && grid.brackets.len() == 1 && !self.is_in_list {
            match grid.may_be_several {
                true => self.enter_list(bracket, grid)?,
                false => grid.has_inner_board = true,
            }
        }
        let is_board = has_several_rows || self.is_in_list && grid.rows > 0;
        grid.is_closed = grid.brackets.is_empty() && is_board;
        Ok(())
    }

    /// Takes the outermost bracket for that of a list of boards, as `bracket` has shown it to be.
    fn enter_list(&mut self, bracket: &Span, grid: &mut Progress) -> Result<(), ReadError> {
        if !grid.may_be_several {
            return Err(list_of_boards(bracket));
        }
        grid.brackets.pop();
        self.is_in_list = true;
        Ok(())
    }

    fn end_row(&mut self, grid: &mut Progress) -> Result<(), ReadError> {
        let start = grid.rows * grid.columns;
        if self.cells.len() == start {
            return Ok(());
        }
        // The words of a first line may yet be rows.
        if !self.is_second_look && (grid.rows > 0 || grid.words[0].is_in_inner_brackets()) {
            words::check_rows(&grid.words, &self.cells)?;
        }
        if grid.rows == 1 {
            self.check_width(grid.columns)?;
        }
        if grid.rows == most_rows(&self.rules) {
            return Err(self
                .cells
                .span(start)
                .error(format_args!("expected 1 to {} rows, found more", most_rows(&self.rules)))
                .because(Cause::Size));
        }
        grid.columns = if grid.rows == 0 { self.cells.len() } else { grid.columns };
        grid.rows += 1;
        self.size = Some([grid.rows, grid.columns]);
        self.cells.check_row(grid.end.clone(), grid.rows, grid.columns)
    }

    /// Whether this is the line of dashes under a Markdown table's first row. Single dashes can be a
    /// row of empty cells instead, but not under a bubble.
    fn is_markdown_rule(&self, first: &Token, rows: usize) -> bool {
        let line = || [first.span.clone()].into_iter().chain(self.text.scanner.ahead());
        first.starts_line
            && rows <= 1
            && first.span.line_text().contains(&b'|')
            && line().all(|cell| {
                cell.text().contains(&b'-') && cell.text().iter().all(|byte| b"-:".contains(byte))
            })
            && (self.cells.cells.iter().any(Option::is_some)
                || line().any(|cell| cell.text().len() > 1))
    }
}

fn list_of_boards(bracket: &Span) -> ReadError {
    let error = bracket.error("expected one board, found a list of boards");
    error.help("there may be several boards").remedy(Remedy::Grids)
}

fn is_bracket(token: &Span) -> bool {
    matches!(token.text(), [byte] if b"[](){}".contains(byte))
}
