//! The tricks with bits, against the long way round.

use std::{array, iter};

use oorandom::Rand32;

use super::{cascade::Wave, gathered::Gathered};
use crate::bubble::solver::tuned::{
    beam::train::deal,
    kernel::{Bits, Cells, Kernel, Narrow, Wide, baseline},
    position::{Bitboard, Position, Scorer},
};

fn check_games<K: Kernel>(kernel: K, size: (u32, u32), colours: usize) {
    let scorer = Scorer::of(&Default::default()).unwrap();
    let mut random = Rand32::new(3);
    let mut closed = 0;
    for _ in 0..50 {
        let mut board = Position::new(kernel, &scorer, &deal(&mut random, size, colours)).board;
        while !board.in_groups().is_empty() {
            check_gathered(&board);
            let before = board;
            let broken = board.in_groups();
            let wave = Wave::new(&mut board, broken);
            let traced: [_; 5] = wave.rewind(array::from_fn(|rank| board.of_rank(rank)));
            for (rank, bubbles) in traced.iter().enumerate() {
                assert_eq!(bubbles.lanes(), before.of_rank(rank).without(broken).lanes());
            }
            closed +=
                (before.occupied().lanes_in_use() ^ board.occupied().lanes_in_use()).count_ones();
        }
    }
    assert!(closed > 0);
}

fn check_gathered<K: Kernel>(board: &Bitboard<K>) {
    let mut left = board.of_rank(0);
    let groups = iter::from_fn(|| {
        let group = (!left.is_empty()).then(|| board.group_at(left.first(), left))?;
        left = left.without(group);
        Some(group.count())
    });
    let sizes: Vec<_> = groups.filter(|&size| size >= 3).collect();
    let found = Gathered::new(board.of_rank(0));
    assert_eq!(found.groups as usize, sizes.len());
    assert_eq!(found.squares, sizes.iter().map(|size| size * size).sum::<u32>());
    assert_eq!(found.largest_size, sizes.into_iter().max().unwrap_or(0));
    assert_eq!(found.largest_size, found.largest.count());
}

#[test]
fn waves_are_traced_back_and_groups_are_measured() {
    check_games(Narrow(baseline()), (16, 16), 5);
    check_games(Narrow(baseline()), (16, 16), 2);
    check_games(Wide(baseline()), (5, 32), 3);
}
