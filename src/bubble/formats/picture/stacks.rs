//! Finds the board in a lattice: stacks of bubbles that stand on one floor.

use std::collections::BTreeSet;

use super::{
    cells::Spot,
    heap::Heap,
    kinds::{KindId, Kinds},
    side::Side,
    sky,
};

/// A few bubbles may by chance share no colour with the rest of a smaller board.
const FEWEST_KEPT: usize = 20;
/// How often kinds are found to be background before a lattice is given up.
const MOST_TRIES: usize = 4;

pub struct Stacks<'a> {
    kinds: &'a Kinds<'a>,
    seed: KindId,
    /// The kinds that are bubbles.
    colours: BTreeSet<KindId>,
    /// Those that pass for bubbles, but are what shows where there is none.
    sky: BTreeSet<KindId>,
    /// The cells of those colours that make the board.
    pub heap: Heap,
}

impl<'a> Stacks<'a> {
    pub fn find(kinds: &'a Kinds<'a>) -> Option<Self> {
        let mut stacks = Self {
            kinds,
            seed: 0,
            colours: BTreeSet::new(),
            sky: BTreeSet::new(),
            heap: Heap::default(),
        };
        for _ in 0..MOST_TRIES {
            stacks.grow_from(kinds.seed(|id| !stacks.sky.contains(&id))?);
            while let Some(heap) = stacks.trimmed() {
                stacks.heap = heap;
            }
            let sky = sky::among(kinds, &stacks.heap);
            if sky.is_empty() {
                return Some(stacks);
            }
            stacks.sky.extend(sky);
        }
        None
    }

    /// Whether the cell is of a colour that the board has, wherever it is.
    fn has_colour(&self, spot: Spot) -> bool {
        self.kinds.id(spot).is_some_and(|id| self.colours.contains(&id))
    }

    /// The cells that pass for bubbles, but are what shows where there is none.
    pub fn sky(&self) -> BTreeSet<Spot> {
        self.sky.iter().flat_map(|&id| self.kinds.all[id].spots.iter().copied()).collect()
    }

    /// Whether a kind is like the board's bubbles.
    fn is_alike(&self, id: KindId) -> bool {
        let all = &self.kinds.all;
        let mut models = self.colours.iter().filter(|&&it| it != id && all[it].is_repeated());
        !self.sky.contains(&id) && models.any(|&model| all[id].is_like(&all[model]))
    }

    /// Starts from the kinds that are like `seed`, and adds others until the board needs no more.
    fn grow_from(&mut self, seed: KindId) {
        let kinds = self.kinds;
        self.seed = seed;
        self.colours = [seed].into();
        let is_alike = |&id: &KindId| kinds.all[id].is_repeated() && self.is_alike(id);
        let alike: Vec<KindId> = (0..kinds.all.len()).filter(is_alike).collect();
        self.colours.extend(alike);
        self.heap.spots = self.largest_heap(seed);
        self.colours = kinds.of(&self.heap);
        while let more = self.more_colours()
            && !more.is_empty()
        {
            self.colours.extend(more);
            self.take_in_neighbours();
        }
        self.take_in_neighbours();
    }

    /// The joined cells of the colours that have most of `seed` among them.
    fn largest_heap(&self, seed: KindId) -> BTreeSet<Spot> {
        let mut is_reached = self.kinds.cells.unmarked();
        let heaps =
            self.kinds.all[seed].spots.iter().map(|&start| self.joined(start, &mut is_reached));
        heaps.max_by_key(Vec::len).unwrap_or_default().into_iter().collect()
    }

    fn joined(&self, start: Spot, is_reached: &mut [bool]) -> Vec<Spot> {
        let cells = self.kinds.cells;
        cells.flood(start, is_reached, |spot| {
            cells.neighbours(spot).filter(|&next| self.has_colour(next))
        })
    }

    /// Adds the heaps that touch the board, or stand on its floor, as they do where columns don't slide.
    fn take_in_neighbours(&mut self) {
        let floor = self.heap.floor();
        let on_floor = (0..self.kinds.cells.columns).map(|x| Spot { y: floor, x });
        let on_floor =
            on_floor.filter(|&spot| self.has_colour(spot) && !self.kinds.cells.is_loose(spot));
        let mut is_reached = self.kinds.cells.unmarked();
        let starts = self.heap.spots.iter().copied().chain(on_floor);
        self.heap.spots = starts.flat_map(|start| self.joined(start, &mut is_reached)).collect();
    }

    /// Whatever is under a bubble is one too, and so is what looks like one and has a place to stand.
    fn more_colours(&self) -> BTreeSet<KindId> {
        let kinds = self.kinds;
        let holding_up = self.heap.gaps().into_iter().filter_map(|spot| kinds.id(spot));
        let holding_up = holding_up.filter(|&id| {
            kinds.all[id].can_hold_up(&kinds.all[self.seed]) && !self.sky.contains(&id)
        });
        let on_floor = (0..kinds.cells.columns).map(|x| Spot { y: self.heap.floor(), x });
        let standing = self.heap.frontier(kinds.cells).into_iter().chain(on_floor);
        let standing = standing.filter_map(|spot| kinds.id(spot));
        let kind_below = |&spot: &Spot| kinds.id(kinds.cells.beside(spot, Side::Bottom)?);
        let below = self.heap.spots.iter().filter_map(kind_below);
        let below = below.filter(|&id| kinds.all[id].is_repeated());
        let touching: BTreeSet<KindId> =
            standing.chain(below).filter(|id| !self.colours.contains(id)).collect();
        let alike = touching.into_iter().filter(|&id| self.is_alike(id));
        holding_up.chain(alike).filter(|id| !self.colours.contains(id)).collect()
    }

    /// The board without the rows or columns to one side of a line, if they have no kind in common with the
    /// rest, as a bar or a frame has not. Above and beside it, only a full board is sure to end there.
    fn trimmed(&self) -> Option<Heap> {
        let cut_at = |side: Side, line: usize| {
            let (before, after) =
                self.heap.spots.iter().partition(|&&spot| side.line_of(spot) < line);
            let parts = [before, after].map(|spots| Heap { spots });
            let colours = parts.each_ref().map(|part| self.kinds.of(part));
            let kept = usize::from(!colours[0].contains(&self.seed));
            let is_floor = side == Side::Top && kept == 0;
            let is_board = parts[kept].len() >= FEWEST_KEPT && colours[kept].len() > 1;
            let is_end = colours[0].is_disjoint(&colours[1]) && (is_floor || parts[kept].is_full());
            (is_board && is_end).then(|| parts[kept].clone())
        };
        let cut_along =
            |side: Side| self.heap.lines(side).skip(1).find_map(|line| cut_at(side, line));
        cut_along(Side::Top).or_else(|| cut_along(Side::Left))
    }
}
