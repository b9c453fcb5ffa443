//! The shape of a board: which cells of a lattice have its bubbles.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{
    cells::{Cells, Spot},
    side::Side,
};

#[derive(Clone, Default)]
pub struct Heap {
    pub spots: BTreeSet<Spot>,
}

impl Heap {
    pub fn has(&self, spot: Spot) -> bool {
        self.spots.contains(&spot)
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    /// Its rows or its columns, whichever run along `side`.
    pub fn lines(&self, side: Side) -> RangeInclusive<usize> {
        if matches!(side, Side::Top | Side::Bottom) { self.rows() } else { self.columns() }
    }

    pub fn rows(&self) -> RangeInclusive<usize> {
        self.spots.first().map_or(0, |spot| spot.y)..=self.floor()
    }

    pub fn columns(&self) -> RangeInclusive<usize> {
        let columns = self.spots.iter().map(|spot| spot.x);
        columns.clone().min().unwrap_or(0)..=columns.max().unwrap_or(0)
    }

    pub fn floor(&self) -> usize {
        self.spots.last().map_or(0, |spot| spot.y)
    }

    /// Tells whether a cell is within the board's rows and columns.
    pub fn within(&self) -> impl Fn(&Spot) -> bool + use<> {
        let rows = self.rows();
        let columns = self.columns();
        move |spot| rows.contains(&spot.y) && columns.contains(&spot.x)
    }

    pub fn is_full(&self) -> bool {
        self.spots.len() == self.rows().count() * self.columns().count()
    }

    /// The cells with no bubble that are under one.
    pub fn gaps(&self) -> BTreeSet<Spot> {
        let floor = self.floor();
        let under = |&Spot { y, x }: &Spot| {
            (y + 1..=floor).map(move |y| Spot { y, x }).take_while(|&spot| !self.has(spot))
        };
        self.spots.iter().flat_map(under).collect()
    }

    /// The bubbles that have a cell with none on this side.
    pub fn exposed(&self, cells: &Cells, side: Side) -> Vec<Spot> {
        let is_exposed = |&spot: &Spot| cells.beside(spot, side).is_some_and(|it| !self.has(it));
        self.spots.iter().copied().filter(is_exposed).collect()
    }

    /// The cells with no bubble where one could be: on top of each stack, and on the floor beside one.
    pub fn frontier(&self, cells: &Cells) -> BTreeSet<Spot> {
        let floor = self.floor();
        let above = self.spots.iter().filter_map(|&spot| cells.beside(spot, Side::Top));
        let on_floor = self.spots.iter().filter(|spot| spot.y == floor);
        let beside =
            on_floor.flat_map(|&spot| cells.neighbours(spot)).filter(|spot| spot.y == floor);
        above.chain(beside).filter(|&spot| !self.has(spot)).collect()
    }
}
