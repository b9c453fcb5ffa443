//! The usual contest solution, in portable Rust: one thread, bit masks, no pruning, and every
//! position remembered under a 128-bit hash.

use std::{array, collections::HashMap};

use dropsolve::bubble::game::{Board, Place};
use xxhash_rust::xxh3::xxh3_128;

/// A column of cells in each word, from the bottom up.
type Mask = [u16; 16];
/// The bubbles of each colour.
type Position = [Mask; 5];

const EMPTY: Mask = [0; 16];

pub fn best_score(board: &Board) -> i32 {
    let mut position = [EMPTY; 5];
    for (x, y) in (0..board.columns()).flat_map(|x| (0..board.rows()).map(move |y| (x, y))) {
        if let Some(colour) = board.get(Place::new(board.rows() - y, x + 1)) {
            position[colour as usize][x] |= 1 << y;
        }
    }
    search(&position, &mut HashMap::new())
}

fn search(position: &Position, known: &mut HashMap<u128, i32>) -> i32 {
    let key = xxh3_128(bytemuck::bytes_of(position));
    if let Some(&best) = known.get(&key) {
        return best;
    }
    let mut in_groups = position.iter().map(|bubbles| beside(bubbles, bubbles));
    let mut untried = in_groups.find(|mask| *mask != EMPTY).unwrap_or(EMPTY);
    let mut best = 0;
    while let Some(x) = untried.iter().position(|&column| column != 0) {
        let mut group = EMPTY;
        group[x] = 1 << untried[x].trailing_zeros();
        let mut rim = group;
        while rim != EMPTY {
            untried = array::from_fn(|x| untried[x] & !rim[x]);
            rim = beside(&rim, &untried);
            group = array::from_fn(|x| group[x] | rim[x]);
        }
        let size = group.iter().map(|column| column.count_ones() as i32).sum::<i32>();
        best = best.max(size * (size - 1) + search(&without(*position, group), known));
    }
    known.insert(key, best);
    best
}

/// The cells of `among` that touch one of `cells`.
fn beside(cells: &Mask, among: &Mask) -> Mask {
    let mut padded = [0; 18];
    padded[1..17].copy_from_slice(cells);
    array::from_fn(|x| (padded[x] | padded[x + 2] | cells[x] << 1 | cells[x] >> 1) & among[x])
}

fn without(mut position: Position, mut group: Mask) -> Position {
    while group != EMPTY {
        let staying = group.map(|column| column.wrapping_sub(1) & !column);
        let fall =
            |mask: Mask| array::from_fn(|x| mask[x] & staying[x] | mask[x] >> 1 & !staying[x]);
        position = position.map(fall);
        group = fall(group);
    }
    let filled: Mask = array::from_fn(|x| position.iter().fold(0, |all, mask| all | mask[x]));
    let width = filled.iter().rposition(|&column| column != 0).unwrap_or(0);
    for gap in (0..width).rev().filter(|&x| filled[x] == 0) {
        position.iter_mut().for_each(|mask| mask[gap..].rotate_left(1));
    }
    position
}
