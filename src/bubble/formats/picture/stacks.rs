//! Finds the board in a lattice: stacks of bubbles that stand on one floor.

use std::{collections::BTreeSet, ops::RangeInclusive};

use super::{
    cells::{Side, Spot},
    kinds::{KindId, Kinds, Likeness},
};

/// A kind is dull if its chroma is below this share of the most vivid on the board.
const DULL: f32 = 0.4;
/// Fewer dull cells than this may well be grey bubbles that happen to be on top.
const MANY_DULL: usize = 5;
/// A board of fewer rows is often full by chance.
const FULL_ROWS: usize = 4;
/// How often kinds are found to be background before a lattice is given up.
const MOST_TRIES: usize = 4;

pub struct Stacks<'a> {
    pub kinds: &'a Kinds<'a>,
    /// The kinds that are bubbles.
    colours: BTreeSet<KindId>,
    /// Those that pass for bubbles, but are what shows where there is none.
    sky: BTreeSet<KindId>,
    /// The cells of those colours that make the board.
    pub bubbles: BTreeSet<Spot>,
}

impl<'a> Stacks<'a> {
    pub fn find(kinds: &'a Kinds<'a>) -> Option<Self> {
        let mut stacks = Self {
            kinds,
            colours: BTreeSet::new(),
            sky: BTreeSet::new(),
            bubbles: BTreeSet::new(),
        };
        for _ in 0..MOST_TRIES {
            stacks.grow_from(kinds.seed(|id| !stacks.sky.contains(&id))?);
            let sky = stacks.sky_among_colours();
            if sky.is_empty() {
                return Some(stacks);
            }
            stacks.sky.extend(sky);
        }
        None
    }

    pub fn rows(&self) -> RangeInclusive<usize> {
        self.bubbles.first().map_or(0, |spot| spot.y)..=self.floor()
    }

    pub fn columns(&self) -> RangeInclusive<usize> {
        span(self.bubbles.iter().map(|spot| spot.x))
    }

    pub fn floor(&self) -> usize {
        self.bubbles.last().map_or(0, |spot| spot.y)
    }

    /// Tells whether a cell is within the board's rows and columns.
    pub fn within(&self) -> impl Fn(&Spot) -> bool {
        let rows = self.rows();
        let columns = self.columns();
        move |spot| rows.contains(&spot.y) && columns.contains(&spot.x)
    }

    pub fn is_full(&self) -> bool {
        self.bubbles.len() == self.rows().count() * self.columns().count()
    }

    /// The cells of a colour that is found only on top of what is otherwise a full board, as a button
    /// above one would be.
    pub fn ornaments(&self) -> Vec<Spot> {
        let mut on_top = self.colours.iter().map(|&id| self.only_on_top([id].into()));
        let ornament = on_top.find(|some| !some.is_empty() && self.is_full_without(some));
        self.spots_of(&ornament.unwrap_or_default()).collect()
    }

    /// The cells with no bubble that are under one.
    pub fn gaps(&self) -> BTreeSet<Spot> {
        let floor = self.floor();
        let under = |&Spot { y, x }: &Spot| {
            let below = (y + 1..=floor).map(move |y| Spot { y, x });
            below.take_while(|spot| !self.bubbles.contains(spot))
        };
        self.bubbles.iter().flat_map(under).collect()
    }

    /// The cells with no bubble where one could be: on top of each stack, and on the floor beside one.
    pub fn frontier(&self) -> BTreeSet<Spot> {
        let cells = self.kinds.cells;
        let floor = self.floor();
        let above = self.bubbles.iter().filter_map(|&spot| cells.beside(spot, Side::Top));
        let on_floor = self.bubbles.iter().filter(|spot| spot.y == floor);
        let beside =
            on_floor.flat_map(|&spot| cells.neighbours(spot)).filter(|spot| spot.y == floor);
        above.chain(beside).filter(|spot| !self.bubbles.contains(spot)).collect()
    }

    /// The part of the frontier that is within the board's rows and columns.
    pub fn empties(&self) -> Vec<Spot> {
        self.frontier().into_iter().filter(self.within()).collect()
    }

    /// Whether the cell is of a colour that the board has, wherever it is.
    pub fn has_colour(&self, spot: Spot) -> bool {
        self.kinds.id(spot).is_some_and(|id| self.colours.contains(&id))
    }

    pub fn is_sky(&self, id: KindId) -> bool {
        self.sky.contains(&id)
    }

    /// How like the board's bubbles this kind is.
    pub fn likeness(&self, id: KindId) -> Likeness {
        let all = &self.kinds.all;
        let models = self.colours.iter().filter(|&&model| model != id && all[model].is_repeated());
        let best = models.map(|&model| all[id].likeness(&all[model])).max();
        best.filter(|_| !self.sky.contains(&id)).unwrap_or(Likeness::Unlike)
    }

    /// Starts from the kinds that are like `seed`, and adds others until the board needs no more.
    fn grow_from(&mut self, seed: KindId) {
        let kinds = self.kinds;
        self.colours = [seed].into();
        let is_alike =
            |&id: &KindId| kinds.all[id].is_repeated() && self.likeness(id) == Likeness::Alike;
        let alike: Vec<KindId> = (0..kinds.all.len()).filter(is_alike).collect();
        self.colours.extend(alike);
        self.bubbles = self.largest_heap(seed);
        self.colours = self.bubbles.iter().filter_map(|&spot| kinds.id(spot)).collect();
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
            self.kinds.all[seed].spots.iter().map(|&start| self.heap(start, &mut is_reached));
        heaps.max_by_key(Vec::len).unwrap_or_default().into_iter().collect()
    }

    fn heap(&self, start: Spot, is_reached: &mut [bool]) -> Vec<Spot> {
        let cells = self.kinds.cells;
        cells.flood(start, is_reached, |spot| {
            cells.neighbours(spot).filter(|&next| self.has_colour(next))
        })
    }

    /// Adds the heaps that touch the board, or stand on its floor, as they do where columns don't slide.
    fn take_in_neighbours(&mut self) {
        let floor = self.floor();
        let on_floor = (0..self.kinds.cells.columns).map(|x| Spot { y: floor, x });
        let on_floor = on_floor.filter(|&spot| self.has_colour(spot) && !self.kinds.is_loose(spot));
        let mut is_reached = self.kinds.cells.unmarked();
        let starts = self.bubbles.iter().copied().chain(on_floor);
        self.bubbles = starts.flat_map(|start| self.heap(start, &mut is_reached)).collect();
    }

    /// Whatever is under a bubble is one too, and so is what looks like one and has a place to stand.
    fn more_colours(&self) -> BTreeSet<KindId> {
        let kinds = self.kinds;
        let holding_up = self.gaps().into_iter().filter_map(|spot| kinds.id(spot));
        let holding_up =
            holding_up.filter(|&id| kinds.all[id].is_bounded && !self.sky.contains(&id));
        let on_floor = (0..kinds.cells.columns).map(|x| Spot { y: self.floor(), x });
        let standing =
            self.frontier().into_iter().chain(on_floor).filter_map(|spot| kinds.id(spot));
        let below = self
            .bubbles
            .iter()
            .filter_map(|&spot| kinds.id(kinds.cells.beside(spot, Side::Bottom)?));
        let below = below.filter(|&id| kinds.all[id].is_repeated());
        let touching: BTreeSet<KindId> =
            standing.chain(below).filter(|id| !self.colours.contains(id)).collect();
        let alike = touching.into_iter().filter(|&id| self.likeness(id) == Likeness::Alike);
        holding_up.chain(alike).filter(|id| !self.colours.contains(id)).collect()
    }

    /// A pit's own colour can fit the lattice as well as a tile does. But nothing else is ever above it,
    /// and it is dull, or else fills much of the top.
    fn sky_among_colours(&self) -> BTreeSet<KindId> {
        let chroma = |id: KindId| self.kinds.all[id].face.colour.chroma();
        let most_chroma = self.colours.iter().map(|&id| chroma(id)).fold(0.0, f32::max);
        let dull = self.colours.iter().copied().filter(|&id| chroma(id) < DULL * most_chroma);
        let dull = self.only_on_top(dull.collect());
        let is_many = self.spots_of(&dull).count() >= MANY_DULL;
        if !dull.is_empty() && (is_many || self.is_full() || self.is_full_without(&dull)) {
            return dull;
        }
        let top = *self.rows().start();
        let is_most_of_top = |sky: &BTreeSet<KindId>| {
            2 * self.spots_of(sky).filter(|spot| spot.y == top).count() > self.columns().count()
        };
        let mut on_top = self.colours.iter().map(|&id| self.only_on_top([id].into()));
        on_top
            .find(|sky| self.is_full() && is_most_of_top(sky) && self.is_ragged(sky))
            .unwrap_or_default()
    }

    /// Those of `some` kinds that are never under another. A margin below the floor does not count.
    fn only_on_top(&self, mut some: BTreeSet<KindId>) -> BTreeSet<KindId> {
        loop {
            let others = || self.bubbles.iter().filter(|&&spot| !self.is_of(&some, spot));
            let Some(floor) = others().map(|spot| spot.y).max() else { return BTreeSet::new() };
            let under =
                others().filter(|spot| spot.y < floor).map(|&Spot { y, x }| Spot { y: y + 1, x });
            let Some(covered) =
                under.filter_map(|spot| self.kinds.id(spot)).find(|id| some.contains(id))
            else {
                return some;
            };
            some.remove(&covered);
        }
    }

    fn is_full_without(&self, some: &BTreeSet<KindId>) -> bool {
        let others = || self.bubbles.iter().filter(|&&spot| !self.is_of(some, spot));
        let rows = span(others().map(|spot| spot.y)).count();
        rows >= FULL_ROWS && others().count() == rows * self.columns().count()
    }

    /// Whether the cells of `sky` fill some row only in part, as they would not if they were a stripe.
    fn is_ragged(&self, sky: &BTreeSet<KindId>) -> bool {
        let rows = span(self.spots_of(sky).map(|spot| spot.y));
        self.spots_of(sky).count() < rows.count() * self.columns().count()
    }

    fn is_of(&self, some: &BTreeSet<KindId>, spot: Spot) -> bool {
        self.kinds.id(spot).is_some_and(|id| some.contains(&id))
    }

    fn spots_of(&self, some: &BTreeSet<KindId>) -> impl Iterator<Item = Spot> + Clone {
        self.bubbles.iter().copied().filter(|&spot| self.is_of(some, spot))
    }
}

fn span(numbers: impl Iterator<Item = usize> + Clone) -> RangeInclusive<usize> {
    numbers.clone().min().unwrap_or(0)..=numbers.max().unwrap_or(0)
}
