//! The boards that `check` deals. None is so much work that a right solution takes long.

use std::{iter, ops::RangeInclusive};

use dropsolve::bubble::game::{self, Board, Colour, Game, Place};
use oorandom::Rand32;

use super::round::Round;
use crate::cli::contest::{Dealt, MOST_COLUMNS, MOST_ROWS, PositionCounter, in_contest, traps};

/// A memoized search in Python gets through so many positions of a full board in about a second.
pub const MOST_POSITIONS: usize = 2000;
const ENOUGH_POSITIONS: usize = 300;
const MOST_RECOLOURINGS: usize = 500;
const EARLY_LARGE_BOARDS: usize = 8;
const LARGE_BOARDS_IN_FILE: usize = 4;

/// The last round is endless. `count` is how many boards will be taken in all.
pub fn rounds(seed: u64, count: usize) -> Vec<Round<'static, Game>> {
    let small = |rows, columns, count: usize| {
        let boards = uniform(seed, rows, columns, Colour::Green).take(count);
        boards.flat_map(in_contest).map(Dealt::of_kind("small"))
    };
    let of_each_shape = count / 9 * 2;
    let middling = small(3..=8, 3..=8, of_each_shape);
    let tall = small(9..=MOST_ROWS, 1..=4, of_each_shape);
    let wide = small(1..=5, 9..=MOST_COLUMNS, of_each_shape);
    vec![
        Round::new(small(1..=4, 1..=4, count / 4)),
        Round::new(traps::boards()),
        Round::new(large(seed).take(EARLY_LARGE_BOARDS)).in_files_of(LARGE_BOARDS_IN_FILE),
        Round::new(middling.chain(tall).chain(wide)),
        Round::new(large(seed).skip(EARLY_LARGE_BOARDS)).in_files_of(LARGE_BOARDS_IN_FILE),
    ]
}

/// The last colour of each board is `least_last` or a later one.
fn uniform(
    seed: u64,
    rows: RangeInclusive<usize>,
    columns: RangeInclusive<usize>,
    least_last: Colour,
) -> impl Iterator<Item = Board> {
    game::deal(seed, rows, columns, least_last..=Colour::Purple).into_iter().flatten()
}

/// Boards of the full size, with small groups or with huge ones, and boards a little short of it.
fn large(seed: u64) -> impl Iterator<Item = Dealt<Game>> {
    let mut full =
        uniform(seed, MOST_ROWS..=MOST_ROWS, MOST_COLUMNS..=MOST_COLUMNS, Colour::Purple);
    let mut patchy = uniform(seed, 3..=6, 3..=6, Colour::Green).flat_map(stretched);
    let mut lesser = uniform(seed, 10..=MOST_ROWS - 1, 7..=MOST_COLUMNS, Colour::Yellow);
    let mut random = Rand32::new(seed);
    let mut counter = PositionCounter::default();
    let boards =
        iter::from_fn(move || Some([full.next(), patchy.next(), full.next(), lesser.next()]));
    boards.flatten().flatten().filter_map(move |board| {
        let board = made_light(board, &mut counter, &mut random)?;
        let is_full_size = (board.rows(), board.columns()) == (MOST_ROWS, MOST_COLUMNS);
        in_contest(board).map(Dealt::of_kind(if is_full_size {
            "eased full-size"
        } else {
            "eased large"
        }))
    })
}

/// Recolours bubbles until `board` has few positions, though enough for the choice of moves to matter.
fn made_light(
    mut board: Board,
    counter: &mut PositionCounter,
    random: &mut Rand32,
) -> Option<Board> {
    let mut positions = loop {
        match counter.count(&board, MOST_POSITIONS) {
            Some(positions) => break positions,
            None => board = with_a_bubble_parted(&board, random)?,
        }
    };
    // One pair can set off a whole board, so that has often left no move at all.
    for _ in 0..MOST_RECOLOURINGS {
        if positions >= ENOUGH_POSITIONS {
            break;
        }
        let place = places(board.rows(), board.columns()).min_by_key(|_| random.rand_u32())?;
        let colour = Colour::CONTEST.into_iter().min_by_key(|_| random.rand_u32())?;
        let other = recoloured(&board, place, colour)?;
        if let Some(more) = counter.count(&other, MOST_POSITIONS).filter(|&it| it >= positions) {
            board = other;
            positions = more;
        }
    }
    Some(board)
}

/// The same picture at the full size.
fn stretched(small: Board) -> Option<Board> {
    let cell = |place: Place| {
        let row = (place.row - 1) * small.rows() / MOST_ROWS + 1;
        let column = (place.column - 1) * small.columns() / MOST_COLUMNS + 1;
        small.get(Place::new(row, column))
    };
    Board::new(MOST_COLUMNS, &places(MOST_ROWS, MOST_COLUMNS).map(cell).collect::<Vec<_>>()).ok()
}

/// Gives a bubble that is in a group a colour that no neighbour has. That makes no new pair, so
/// doing it again and again must leave a board with few moves.
fn with_a_bubble_parted(board: &Board, random: &mut Rand32) -> Option<Board> {
    let touches = |Place { row, column }: Place, colour: Option<Colour>| {
        let around = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)];
        around.into_iter().any(|(row, column)| board.get(Place::new(row, column)) == colour)
    };
    let grouped =
        places(board.rows(), board.columns()).filter(|&place| touches(place, board.get(place)));
    let parted = grouped.min_by_key(|_| random.rand_u32())?;
    let unlike = Colour::CONTEST.into_iter().filter(|&colour| !touches(parted, Some(colour)));
    recoloured(board, parted, unlike.min_by_key(|_| random.rand_u32())?)
}

fn recoloured(board: &Board, changed: Place, colour: Colour) -> Option<Board> {
    let cell = |place| if place == changed { Some(colour) } else { board.get(place) };
    let cells: Vec<_> = places(board.rows(), board.columns()).map(cell).collect();
    Board::new(board.columns(), &cells).ok()
}

fn places(rows: usize, columns: usize) -> impl Iterator<Item = Place> {
    (1..=rows).flat_map(move |row| (1..=columns).map(move |column| Place::new(row, column)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn large_boards_are_light_but_leave_choices() {
        let mut counter = PositionCounter::default();
        let boards: Vec<_> = large(1).take(8).collect();
        assert_eq!(boards.iter().filter(|dealt| dealt.case.board().bubbles() == 176).count(), 6);
        let count =
            |dealt: &Dealt<Game>| counter.count(dealt.case.board(), MOST_POSITIONS).unwrap();
        assert!(
            boards.iter().map(count).filter(|&positions| positions >= ENOUGH_POSITIONS).count()
                >= 7
        );
    }
}
