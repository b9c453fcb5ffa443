//! Boards to test with. A seed must deal the same ones in every release, which a test pins.

use std::iter;

use oorandom::Rand32;

use super::{Board, BoardError, Colour, Slide};

/// Endless full boards, of uniformly random colours up to and including `last`.
pub fn deal(
    seed: u64,
    rows: usize,
    columns: usize,
    last: Colour,
) -> Result<impl Iterator<Item = Board>, BoardError> {
    if [rows, columns].iter().any(|side| !(1..=Board::MAX_SIDE).contains(side)) {
        return Err(BoardError::Size { rows, columns });
    }
    let mut random = Rand32::new(seed);
    Ok(iter::from_fn(move || {
        let cell = |_| Some(Colour::ALL[random.rand_range(0..last as u32 + 1) as usize]);
        Board::new(columns, &(0..rows * columns).map(cell).collect::<Vec<_>>(), Slide::Right).ok()
    }))
}
