//! The board that one lattice gives, with how well that explains the picture.

use std::collections::BTreeSet;

use super::{
    cells::{Cells, Spot},
    framing::{Area, Size},
    heap::Heap,
    kinds::Kinds,
    lattice::{Axis, Lattice},
    palette::Palette,
    plausibility::Candidate,
    stacks::Stacks,
    sums::Sums,
};

/// Bubbles whose colours explain more of their differences than this need no better lattice.
const CRISP: f32 = 0.95;

pub struct Reading {
    pub lattice: Lattice,
    pub cells: Cells,
    pub heap: Heap,
    pub size: Size,
    pub palette: Palette,
    /// The cells that pass for bubbles, but are what shows where there is none.
    pub sky: BTreeSet<Spot>,
    /// Whether it has no gaps, and each colour's bubbles look the same.
    pub is_crisp: bool,
    /// Whether it could hardly be chance.
    pub is_convincing: bool,
    /// About how many of its bubbles are explained by being like another.
    evidence: f32,
    /// The share that is not in doubt.
    certainty: f32,
}

impl Reading {
    pub fn new(sums: &Sums, lattice: Lattice) -> Option<Self> {
        let cells = Cells::new(sums, lattice)?;
        let kinds = Kinds::new(&cells);
        let stacks = Stacks::find(&kinds)?;
        let sky = stacks.sky();
        let heap = stacks.heap;
        let gaps = heap.gaps().len();
        if gaps > heap.len() {
            return None;
        }
        let palette = Palette::new(&cells, &heap.spots)?;
        let candidate = Candidate { lattice, cells: &cells, heap: &heap, palette: &palette };
        if candidate.is_too_fine() {
            return None;
        }
        let explained = candidate.explained().max(0.0);
        let singles = palette.paints.iter().filter(|paint| paint.spots.len() == 1).count();
        let strays = palette.sorts - palette.paints.len();
        let repeats = heap.len() as f32 - 0.75 * singles as f32 - 0.5 * strays as f32;
        Some(Self {
            lattice,
            size: Size { rows: heap.rows().count(), columns: heap.columns().count() },
            is_crisp: gaps + singles + strays == 0 && explained > CRISP,
            is_convincing: candidate.is_convincing(explained),
            evidence: explained.powi(3) * repeats,
            certainty: 1.0 - ((gaps + singles) as f32 / heap.len() as f32).min(0.9),
            cells,
            heap,
            palette,
            sky,
        })
    }

    /// The board's top left cell.
    pub fn corner(&self) -> Spot {
        Spot { y: *self.heap.rows().start(), x: *self.heap.columns().start() }
    }

    /// How many times more of the picture it explains than `other`, whose pixels are `zoom` times as wide.
    pub fn advantage_over(&self, other: &Self, zoom: f32) -> f32 {
        let cell = |reading: &Self| reading.lattice[0].pitch * reading.lattice[1].pitch;
        let sizes = cell(self) / (cell(other) * zoom * zoom);
        let advantage = self.evidence / other.evidence;
        let certainty = (self.certainty / other.certainty).powi(3);
        if !self.area().overlaps(other.area().scaled(zoom)) {
            // Many small cells are less likely to be chance than a few large ones.
            return advantage * sizes.sqrt() * certainty;
        }
        // Much the same lattice gains nothing by being stretched, or by slipping past a doubt.
        if (0.75..1.33).contains(&sizes) {
            return advantage;
        }
        // Halves of cells repeat as well as the cells do, so a larger cell counts for more than its area.
        // Pairs of cells do too, but they make more colours.
        let colours = other.palette.paints.len() as f32 / self.palette.paints.len() as f32;
        advantage * sizes.powf(1.2) * colours.powf(0.55) * certainty
    }

    /// The board's pixels.
    pub fn area(&self) -> Area {
        let ends = |axis: &Axis, first: usize, count: usize| {
            let ends = [first as f32, (first + count) as f32];
            ends.map(|cells| axis.at(cells).clamp(axis.start, axis.end).round() as usize)
        };
        let [left, right] = ends(&self.lattice[0], self.corner().x, self.size.columns);
        let [top, bottom] = ends(&self.lattice[1], self.corner().y, self.size.rows);
        Area { width: right - left, height: bottom - top, left, top }
    }

    /// Its lattice, with both ends of the board moved outwards by this share of a cell in one direction.
    pub fn stretched(&self, way: usize, change: f32) -> Lattice {
        let first = [self.corner().x, self.corner().y][way] as f32;
        let count = [self.size.columns, self.size.rows][way].max(2) as f32;
        let mut lattice = self.lattice;
        let axis = lattice[way];
        let pitch = axis.pitch * (1.0 + 2.0 * change / count);
        lattice[way] = Axis::through(axis.at(first - change), pitch, axis.start, axis.end);
        lattice
    }

    /// Whether it can be a board of `size`: all of one, or what is left of one.
    pub fn fits(&self, size: Size) -> bool {
        let is_within = self.size.rows <= size.rows && self.size.columns <= size.columns;
        self.size == size || is_within && !self.heap.is_full()
    }
}
