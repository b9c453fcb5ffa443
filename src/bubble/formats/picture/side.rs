//! The four sides of a cell, so that what is done along one can be done along any.

use super::{
    cells::Spot,
    look::{BLOCKS, Look, MIDDLE},
    mask::Mask,
    rgb::Rgb,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Top, Self::Bottom];

    /// The block of `look` that is `depth` from this side, and `along` it.
    pub fn block(self, look: &Look, depth: usize, along: usize) -> Rgb {
        match self {
            Self::Left => look.0[along][depth],
            Self::Right => look.0[along][BLOCKS - 1 - depth],
            Self::Top => look.0[depth][along],
            Self::Bottom => look.0[BLOCKS - 1 - depth][along],
        }
    }

    /// The colour in the middle of a line of blocks that is `depth` from this side.
    pub fn strip(self, look: &Look, depth: usize) -> Rgb {
        Rgb::mean(MIDDLE.map(|along| self.block(look, depth, along)))
    }

    /// How far a block is from this side.
    fn depth(self, block: usize) -> usize {
        let across = block % BLOCKS;
        let down = block / BLOCKS;
        [across, BLOCKS - 1 - across, down, BLOCKS - 1 - down][self as usize]
    }

    /// The blocks that are `depth` from this side.
    pub fn line(self, depth: usize) -> Mask {
        Mask::of(|block| self.depth(block) == depth)
    }

    /// The line of `mask` that is nearest to this side, with the next if that is short.
    pub fn outermost(self, mask: Mask) -> Mask {
        let up_to = |depth| mask & Mask::of(|block| self.depth(block) <= depth);
        (0..BLOCKS).map(up_to).find(|edge| edge.count() >= 4).unwrap_or(mask)
    }

    /// What shows if a cell is moved this many `blocks` towards `next`, which is on this side.
    pub fn between(self, own: &Look, next: &Look, blocks: usize) -> Look {
        Look::of(|block| {
            let along = if self.is_across() { block / BLOCKS } else { block % BLOCKS };
            let depth = self.depth(block) + BLOCKS - blocks;
            self.block(if depth < BLOCKS { next } else { own }, depth % BLOCKS, along)
        })
    }

    fn is_across(self) -> bool {
        matches!(self, Self::Left | Self::Right)
    }

    /// The row or the column of `spot` that runs along this side.
    pub fn line_of(self, spot: Spot) -> usize {
        if self.is_across() { spot.x } else { spot.y }
    }

    /// The cell that is in this `line` that runs along the side, and this far `along` it.
    pub fn spot(self, line: usize, along: usize) -> Spot {
        if self.is_across() { Spot { y: along, x: line } } else { Spot { y: line, x: along } }
    }

    /// A side that is at a right angle to it.
    pub fn turned(self) -> Self {
        Self::ALL[self as usize ^ 2]
    }

    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }
}
