//! Whether what a lattice has found is a board at all, and whether the lattice is the board's own.

use std::{array, collections::BTreeMap};

use super::{
    cells::{Cells, Spot},
    heap::Heap,
    lattice::Lattice,
    look::{BLOCKS, INSIDE, Look},
    paint::quantile,
    palette::Palette,
    rgb::Rgb,
    side::Side,
};

/// Fewer bubbles could be any few things that happen to line up.
const FEWEST_BUBBLES: usize = 8;
/// A lattice that explains less has more than one thing in each cell. A small board, which fits by
/// chance more easily, needs more.
const LEAST_EXPLAINED: f32 = 0.65;
/// More common colours than this are the letters of a text.
const MOST_COLOURS: usize = 13;

pub struct Candidate<'a> {
    pub lattice: Lattice,
    pub cells: &'a Cells,
    pub heap: &'a Heap,
    pub palette: &'a Palette,
}

impl Candidate<'_> {
    /// The share of the differences between the bubbles that their colours account for.
    pub fn explained(&self) -> f32 {
        const NOISE: f32 = 20.0;
        let repeated = self.palette.paints.iter().filter(|paint| paint.spots.len() > 1);
        let bubbles = repeated.flat_map(|paint| {
            paint.spots.iter().map(|&spot| (&self.cells.at(spot).look, &paint.look))
        });
        let mean = Look::mean(bubbles.clone().map(|(look, _)| look));
        let mut total = f32::EPSILON;
        let mut unexplained = 0.0;
        for (look, usual) in bubbles {
            total += look.mismatch(&mean, INSIDE).powi(2) + NOISE.powi(2);
            unexplained += look.mismatch(usual, INSIDE).powi(2);
        }
        1.0 - unexplained / total
    }

    /// Whether it could hardly be chance, if this much of it is `explained`.
    pub fn is_convincing(&self, explained: f32) -> bool {
        let bubbles = self.heap.len();
        let colours = self.palette.paints.iter().filter(|paint| paint.spots.len() > 3).count();
        bubbles >= FEWEST_BUBBLES
            && explained > LEAST_EXPLAINED + 2.0 / bubbles as f32
            && 3 * self.palette.sorts <= 2 * bubbles
            && colours <= MOST_COLOURS
            && self.is_mixed()
            && self.is_sharp()
            && !self.is_too_coarse()
    }

    /// Each bubble that has something else on this side, with that cell.
    fn borders(&self, side: Side) -> impl Iterator<Item = [Spot; 2]> {
        let pair = move |&spot: &Spot| Some([spot, self.cells.beside(spot, side)?]);
        let differ =
            |&[spot, next]: &[Spot; 2]| self.palette.paint_at(spot) != self.palette.paint_at(next);
        self.heap.spots.iter().filter_map(pair).filter(differ)
    }

    /// The same, where that is a bubble of another colour.
    fn changes(&self, side: Side) -> impl Iterator<Item = [Spot; 2]> {
        self.borders(side).filter(|&[_, next]| self.heap.has(next))
    }

    fn halfway(&self, [spot, next]: [Spot; 2], side: Side) -> Look {
        side.between(&self.cells.at(spot).look, &self.cells.at(next).look, BLOCKS / 2)
    }

    /// The colours of a toolbar or a list change only one way, and its outline is a rectangle.
    fn is_mixed(&self) -> bool {
        let [across, down] = [Side::Right, Side::Top].map(|side| self.changes(side).count());
        let columns = self.heap.columns().count();
        let is_ragged = self.heap.len() + columns <= self.heap.rows().count() * columns;
        across * down >= 2 || is_ragged && across + down > 0
    }

    /// Whether bubbles mostly end at an edge, as the shades of a wallpaper do not.
    fn is_sharp(&self) -> bool {
        let sharpness = |look: Look, side: Side| {
            let path: [Rgb; BLOCKS] = array::from_fn(|depth| side.block(&look, depth, BLOCKS / 2));
            let steps = path.array_windows().map(|[one, next]| one.distance(*next));
            steps.fold(0.0, f32::max) / path[0].distance(path[BLOCKS - 1]).clamp(40.0, 80.0)
        };
        let towards =
            |side| self.borders(side).map(move |pair| sharpness(self.halfway(pair, side), side));
        quantile(towards(Side::Right).chain(towards(Side::Top)), 0.25) > 0.45
    }

    /// Whether bubbles show halfway between the cells too. Then the true cells are half as large.
    fn is_too_coarse(&self) -> bool {
        const SAMPLE: usize = 40;
        let has_more = |side: Side| {
            let is_bubble = |pair| {
                let look = self.halfway(pair, side);
                self.palette.paints.iter().any(|paint| self.palette.showing(paint, &look) > 0.85)
            };
            let found: Vec<bool> = self.changes(side).take(SAMPLE).map(is_bubble).collect();
            3 * found.iter().filter(|&&it| it).count() > found.len()
        };
        has_more(Side::Right) || has_more(Side::Top)
    }

    /// Whether its cells are parts of bubbles. No part of a ball is the same all round.
    pub fn is_too_fine(&self) -> bool {
        let is_step = |step| self.keeps_to(step, Side::Right) || self.keeps_to(step, Side::Bottom);
        !self.palette.paints[0].look.is_centred() && [2, 3, 5, 7].into_iter().any(is_step)
    }

    /// Whether what comes next towards `side` is new almost only at one line in every `step`.
    fn keeps_to(&self, step: usize, side: Side) -> bool {
        const FEWEST: usize = 6;
        let Self { lattice, cells, heap, palette } = self;
        let mut successors: BTreeMap<_, BTreeMap<_, usize>> = BTreeMap::new();
        let mut changes = vec![0; step];
        let exposed = heap.exposed(cells, side.opposite()).into_iter();
        let before = exposed.filter_map(|spot| cells.beside(spot, side.opposite()));
        for spot in before.chain(heap.spots.iter().copied()) {
            let Some(next) = cells.beside(spot, side) else { continue };
            let [own, next] = [spot, next].map(|it| palette.paint_at(it));
            let phase = side.line_of(spot) % step;
            *successors.entry((phase, own)).or_default().entry(next).or_default() += 1;
            changes[phase] += usize::from(own != next);
        }
        // One half of a ball differs from the other, but always in the same way.
        let mut surprises = vec![0; step];
        for (&(phase, _), counts) in &successors {
            let likeliest = counts.values().max().unwrap_or(&0);
            surprises[phase] += counts.values().sum::<usize>() - likeliest;
        }
        // Cells that are squat may well be halves, of a board whose last line is partly covered.
        let squatness = lattice[0].pitch / lattice[1].pitch;
        let is_squat = if side == Side::Bottom { squatness > 1.5 } else { squatness < 1.0 / 1.5 };
        let tenths = if is_squat && step == 2 && heap.len() < 40 { 7 } else { 9 };
        let is_in_step = |counts: &[usize]| {
            let all: usize = counts.iter().sum();
            all >= FEWEST && counts.iter().any(|&count| 10 * count > tenths * all)
        };
        let is_drawn = palette.paints.iter().any(|paint| !paint.look.is_plain());
        heap.lines(side).count() >= 2 * step
            && (is_drawn && is_in_step(&surprises) || is_in_step(&changes))
    }
}
