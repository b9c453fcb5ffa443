//! What checking needs to know of each game.

use dropsolve::{
    bubble::{
        formats::{self, Format, Layout},
        game::{Board, Game, Rules},
    },
    rtetris::{self, Hand},
};

use super::coverage::Size;
use crate::cli::{
    console,
    contest::{Bubble, Contest, Rtetris, in_contest},
    failure::{Exit, Failure, Result},
    input::{Boards, CaseFormat, Hands},
};

pub trait Subject: Contest {
    fn format(&self) -> impl CaseFormat<Case = Self::Case>;

    fn size(case: &Self::Case) -> Size;

    /// Cases that are part of this one, the smallest first.
    fn parts(case: &Self::Case) -> impl Iterator<Item = Self::Case>;

    /// As `--moves` lists it.
    fn best_play(&mut self, case: &Self::Case) -> Result<Vec<u8>>;
}

impl Subject for Rtetris<'_> {
    fn format(&self) -> impl CaseFormat<Case = Hand> {
        Hands {
            for_records: None,
            is_strict: false,
            pit: self.table.pit(),
            order: self.order,
            pieces_in_batch: 100_000,
            table: None,
        }
    }

    fn size(hand: &Hand) -> Size {
        let pieces = hand.pieces().len();
        let words = if pieces == 1 { "1 piece".to_owned() } else { format!("{pieces} pieces") };
        Size { cells_or_pieces: pieces, words }
    }

    fn parts(hand: &Hand) -> impl Iterator<Item = Hand> {
        let pieces = hand.pieces();
        // Three pieces fill two rows of the contest's pit, so cuts of such lengths change the least.
        let lengths = (0..16)
            .rev()
            .map(|power| 3 << power)
            .chain([2, 1])
            .filter(|&length| length < pieces.len());
        let cuts = lengths.flat_map(|length| {
            (0..=pieces.len() - length)
                .rev()
                .step_by(length.div_ceil(3))
                .map(move |start| (start, start + length))
        });
        cuts.flat_map(|(start, end)| Hand::new([&pieces[..start], &pieces[end..]].concat()))
    }

    fn best_play(&mut self, hand: &Hand) -> Result<Vec<u8>> {
        let solution =
            self.solver.solution(hand).map_err(|error| Failure::caused_by(Exit::File, error))?;
        let mut text = Vec::new();
        console::indent(solution.describe_loss(hand), &mut text);
        rtetris::list_moves(&solution.moves, &mut text);
        Ok(text)
    }
}

impl Subject for Bubble {
    fn format(&self) -> impl CaseFormat<Case = Game> {
        Boards { text: Format::new(Rules::default(), Layout::Headers), ..Boards::default() }
    }

    fn size(game: &Game) -> Size {
        let rows = game.board().rows();
        let columns = game.board().columns();
        Size { cells_or_pieces: rows * columns, words: format!("{rows}x{columns}") }
    }

    fn parts(game: &Game) -> impl Iterator<Item = Game> {
        let board = game.board();
        let rows: Vec<String> = board.to_string().lines().map(str::to_owned).collect();
        let cuts = |side: usize| {
            [8, 4, 2, 1].into_iter().filter(move |&length| length < side).flat_map(move |length| {
                (0..=side - length).step_by(length).map(move |start| start..start + length)
            })
        };
        let lower = cuts(board.rows()).map(|cut| [&rows[..cut.start], &rows[cut.end..]].concat());
        let narrower = cuts(board.columns()).map(|cut| {
            rows.iter().map(|row| [&row[..cut.start], &row[cut.end..]].concat()).collect()
        });
        let mut parts: Vec<_> = lower
            .chain(narrower)
            .flat_map(|rows| Board::from_rows(&rows))
            .flat_map(in_contest)
            .collect();
        parts.sort_by_key(|part| part.board().bubbles());
        parts.into_iter()
    }

    fn best_play(&mut self, board: &Game) -> Result<Vec<u8>> {
        let mut text = Vec::new();
        console::indent(formats::describe(board, &self.solver.solve(board).moves), &mut text);
        Ok(text)
    }
}
