//! Hands that are not chosen to catch anything.

use std::{iter, ops::RangeInclusive};

use oorandom::Rand32;

use crate::rtetris::{Hand, HandError, Piece, Solver};

/// Endless hands of uniformly random pieces, and of uniformly random `lengths`.
pub fn deal(
    seed: u64,
    lengths: RangeInclusive<usize>,
) -> Result<impl Iterator<Item = Hand>, HandError> {
    let (shortest, longest) = checked(lengths)?.into_inner();
    let mut random = Rand32::new(seed);
    Ok(iter::from_fn(move || {
        let length = random.rand_range(shortest as u32..longest as u32 + 1);
        Hand::new((0..length).map(|_| Piece::ALL[random.rand_range(0..7) as usize]).collect()).ok()
    }))
}

/// The first hand of this `length` that [`deal`] gives and `solver` can win, or else the thousandth.
pub fn deal_winnable(seed: u64, length: usize, solver: &mut Solver<'_>) -> Result<Hand, HandError> {
    const TRIES: usize = 1000;
    let mut can_be_won = |hand: &Hand| solver.outcome(hand).is_ok_and(|it| it.lines().is_some());
    let mut dealt = deal(seed, length..=length)?.zip(1..);
    let found = dealt.find(|(hand, tries)| *tries == TRIES || can_be_won(hand));
    Ok(found.expect("hands are dealt for ever").0)
}

/// Every hand of these `lengths`, shortest first, and then in alphabetical order.
pub fn every_hand(lengths: RangeInclusive<usize>) -> Result<impl Iterator<Item = Hand>, HandError> {
    Ok(checked(lengths)?.flat_map(Hand::all_of_length))
}

pub fn checked(lengths: RangeInclusive<usize>) -> Result<RangeInclusive<usize>, HandError> {
    match *lengths.end() {
        _ if lengths.is_empty() || lengths.contains(&0) => Err(HandError::Length(0)),
        ..=Hand::MAX_PIECES => Ok(lengths),
        longest => Err(HandError::Length(longest)),
    }
}
