//! The cells of a lattice, each with its look, and which of them run into their neighbours.

use std::array;

use super::{
    lattice::{Axis, Lattice},
    look::{BLOCKS, Face, INSIDE, Look},
    patches::loose_cells,
    side::Side,
    sums::Sums,
};

/// A cell with at least this many blocks of each side in the picture can be read.
const WHOLE: usize = 7;
/// One with fewer than this is only a margin, and is left out.
const SLIVER: usize = 2;
/// A change of colour by this much is an outline.
const OUTLINE: f32 = 22.0;

/// A cell's place in the lattice, from 0 at the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Spot {
    pub y: usize,
    pub x: usize,
}

pub struct Cell {
    /// Blocks outside the picture repeat the nearest inside.
    pub look: Look,
    pub face: Face,
    unevenness: f32,
    /// How many of its blocks are in the picture, across and down.
    pub seen: [usize; 2],
}

impl Cell {
    /// Whether their faces are within `limit`, and their detail agrees: a blur of text can have the face
    /// of a grey bubble.
    pub fn resembles(&self, other: &Self, limit: f32) -> bool {
        let allowed = OUTLINE + 0.4 * self.unevenness.min(other.unevenness);
        self.face.is_within(limit, &other.face) && self.look.mismatch(&other.look, INSIDE) < allowed
    }

    pub fn is_whole(&self) -> bool {
        self.seen.iter().all(|&seen| seen >= WHOLE)
    }
}

pub struct Cells {
    pub columns: usize,
    pub rows: usize,
    cells: Vec<Cell>,
    is_loose: Vec<bool>,
}

/// The blocks along one axis that are at least half in the picture.
struct Blocks {
    first: usize,
    /// The lines between them, and at both ends.
    lines: Vec<f32>,
}

impl Blocks {
    fn new(axis: &Axis) -> Self {
        let block_at =
            |place: f32| ((place - axis.origin) / axis.pitch * BLOCKS as f32).round() as usize;
        let first = block_at(axis.start);
        let line = |block: usize| axis.at(block as f32 / BLOCKS as f32).clamp(axis.start, axis.end);
        Self { first, lines: (first..=block_at(axis.end)).map(line).collect() }
    }

    fn count(&self) -> usize {
        self.lines.len() - 1
    }

    /// The index of the nearest to this block of this cell.
    fn nearest(&self, cell: usize, block: usize) -> usize {
        (cell * BLOCKS + block).saturating_sub(self.first).min(self.count() - 1)
    }

    fn seen(&self, cell: usize) -> usize {
        let own = cell * BLOCKS..(cell + 1) * BLOCKS;
        own.end.min(self.first + self.count()).saturating_sub(own.start.max(self.first))
    }
}

impl Cells {
    /// There are none if the picture is less than a cell long.
    pub fn new(sums: &Sums, lattice: Lattice) -> Option<Self> {
        let [across, down] = lattice.each_ref().map(Blocks::new);
        if across.count().min(down.count()) < WHOLE {
            return None;
        }
        let means = sums.means(&across.lines, &down.lines);
        let [columns, rows] = lattice.each_ref().map(Axis::cells);
        let cell = |index: usize| {
            let x = index % columns;
            let y = index / columns;
            let row = |row| {
                let means = &means[down.nearest(y, row) * across.count()..];
                array::from_fn(|column| means[across.nearest(x, column)])
            };
            let look = Look(array::from_fn(row));
            Cell {
                face: look.face(),
                unevenness: look.unevenness(INSIDE),
                look,
                seen: [across.seen(x), down.seen(y)],
            }
        };
        let cells = (0..rows * columns).map(cell).collect();
        let cells = Self { columns, rows, cells, is_loose: Vec::new() };
        Some(Self { is_loose: loose_cells(&cells), ..cells })
    }

    pub fn is_loose(&self, spot: Spot) -> bool {
        self.is_loose[self.index(spot)]
    }

    pub fn index(&self, spot: Spot) -> usize {
        spot.y * self.columns + spot.x
    }

    pub fn at(&self, spot: Spot) -> &Cell {
        &self.cells[self.index(spot)]
    }

    /// Every place, in reading order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |y| (0..columns).map(move |x| Spot { y, x }))
    }

    pub fn beside(&self, Spot { y, x }: Spot, side: Side) -> Option<Spot> {
        let next = match side {
            Side::Left => Spot { y, x: x.checked_sub(1)? },
            Side::Right => Spot { y, x: x + 1 },
            Side::Top => Spot { y: y.checked_sub(1)?, x },
            Side::Bottom => Spot { y: y + 1, x },
        };
        self.shows(next).then_some(next)
    }

    /// Whether more than a sliver of a cell is in the picture.
    pub fn shows(&self, spot: Spot) -> bool {
        let is_there = spot.x < self.columns && spot.y < self.rows;
        is_there && self.at(spot).seen.iter().all(|&seen| seen >= SLIVER)
    }

    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> {
        Side::ALL.into_iter().filter_map(move |side| self.beside(spot, side))
    }

    /// The cell on this side, if the colour in the middle of `spot` runs on into it with no outline between.
    pub fn run_on(&self, spot: Spot, side: Side) -> Option<Spot> {
        let next = self.beside(spot, side)?;
        let own = &self.at(spot).look;
        let change = |along: usize| {
            let middle = side.block(own, 3, along);
            let beyond = side.opposite().block(&self.at(next).look, 0, along);
            let outwards = (0..3).map(|depth| side.block(own, depth, along)).chain([beyond]);
            outwards.map(|block| block.distance(middle)).fold(0.0, f32::max)
        };
        ((2..6).map(change).sum::<f32>() < 4.0 * OUTLINE).then_some(next)
    }

    /// The cells that can be reached from `start`, and are not yet marked in `is_reached`.
    pub fn flood<I: Iterator<Item = Spot>>(
        &self,
        start: Spot,
        is_reached: &mut [bool],
        next_to: impl Fn(Spot) -> I,
    ) -> Vec<Spot> {
        let mut found = Vec::new();
        let mut waiting = vec![start];
        while let Some(spot) = waiting.pop() {
            if !std::mem::replace(&mut is_reached[self.index(spot)], true) {
                found.push(spot);
                waiting.extend(next_to(spot));
            }
        }
        found
    }

    pub fn unmarked(&self) -> Vec<bool> {
        vec![false; self.cells.len()]
    }
}
