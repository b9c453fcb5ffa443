//! A play as each column of the starting board sees it.

use std::cmp::Reverse;

use super::Forms;
use crate::bubble::solver::tuned::{
    kernel::{Bits, Kernel},
    position::{Play, Position, Scorer},
    saturation::Heights,
};

/// A group's bubbles in each column, by the heights where they began.
type Group = Vec<Heights>;

#[derive(Clone)]
pub struct Course {
    pub play: Play,
    /// For each column, the forms that it takes, in order.
    pub forms: Vec<Forms>,
    /// The largest first.
    groups: Vec<Group>,
}

impl Course {
    pub fn new<K: Kernel>(scorer: &Scorer, mut position: Position<K>, play: Play) -> Self {
        let width = position.board.width();
        let mut forms = vec![vec![0]; width];
        let mut groups = Vec::new();
        let mut standing: Vec<usize> = (0..width).collect();
        for &choice in &play.choices {
            let cells = position.group_at(choice).cells;
            let mut group = vec![0; width];
            for (&x, &broken) in standing.iter().zip(cells.lanes()).filter(|&(_, &it)| it != 0) {
                let gone = forms[x][forms[x].len() - 1];
                group[x] = where_they_began(broken, gone);
                forms[x].push(gone | group[x]);
            }
            groups.push(group);
            let occupied = position.board.occupied();
            let mut stays =
                cells.lanes().iter().zip(occupied.lanes()).map(|(gone, all)| gone != all);
            standing.retain(|_| stays.next() == Some(true));
            position = position.after(scorer, &[choice]);
        }
        groups.sort_by_cached_key(|group| Reverse(size_of_group(group)));
        Self { play, forms, groups }
    }

    pub fn largest_size(&self) -> u32 {
        self.groups.first().map_or(0, size_of_group)
    }

    /// The bubbles of column `x` that are in one of this many largest `groups`.
    pub fn in_largest(&self, groups: usize, x: usize) -> Heights {
        self.groups.iter().take(groups).map(|group| group[x]).sum()
    }

    /// The bubbles that each move takes from column `x`, in order.
    pub fn pieces(&self, x: usize) -> Vec<Heights> {
        self.forms[x].windows(2).map(|pair| pair[0] ^ pair[1]).collect()
    }
}

fn size_of_group(group: &Group) -> u32 {
    group.iter().map(|heights| heights.count_ones()).sum()
}

/// The first heights of the bubbles that are at `heights`, now that others have `gone`.
fn where_they_began(heights: Heights, gone: Heights) -> Heights {
    let left = (0..Heights::BITS).filter(|began| gone >> began & 1 == 0);
    left.zip(0..).map(|(began, now)| (heights >> now & 1) << began).sum()
}
