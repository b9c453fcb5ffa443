//! Looks for bubbles of which a banner leaves only a sliver, or a faint image.

use std::collections::BTreeSet;

use super::super::{
    cells::Spot,
    look::{BLOCKS, INSIDE, MIDDLE},
    paint::Paint,
    reading::Reading,
    rgb::Rgb,
    side::Side,
};

/// Traces are looked for this many cells from the board.
const REACH: usize = 4;
/// A slice through a bubble is no further than this from its usual look.
const SAME_SLICE: f32 = 30.0;

/// Cells in line with the board that have a strip of bubbles across them, however little else shows.
pub fn in_line(reading: &Reading) -> Vec<Spot> {
    let Reading { cells, heap, .. } = reading;
    let mut traces = Vec::new();
    for side in [Side::Top, Side::Left] {
        let lines = heap.lines(side);
        for line in lines.start().saturating_sub(REACH)..=lines.end() + REACH {
            let spots = heap.lines(side.turned()).map(|along| side.spot(line, along));
            let spots: Vec<Spot> = spots.filter(|&spot| cells.shows(spot)).collect();
            traces.extend(ghosts(reading, &spots));
            for depth in 0..BLOCKS {
                let strip = Strip { reading, spots: &spots, side, depth };
                let found = [strip.slices(), strip.steps()].into_iter();
                traces
                    .extend(found.filter(|found| found.len() >= 3.max(spots.len() / 3)).flatten());
            }
        }
    }
    traces
}

/// The cells of a line, if most have the outline of a bubble, however faint, and not all in one colour.
fn ghosts(reading: &Reading, line: &[Spot]) -> Vec<Spot> {
    const FAINTEST: f32 = 6.0;
    let Reading { cells, heap, palette, .. } = reading;
    let has_outline = |&spot: &Spot| {
        let own = cells.at(spot).look.silhouette();
        let is_like = |paint: &Paint| own.likeness(&paint.look.silhouette()) > 0.65;
        !heap.has(spot) && own.height > FAINTEST && palette.paints.iter().any(is_like)
    };
    let ghosts: Vec<Spot> = line.iter().copied().filter(has_outline).collect();
    // Chequers have two colours, in turn.
    let differ = |&[one, _, next]: &[Spot; 3]| {
        (cells.at(one).face.colour - cells.at(next).face.colour).chroma() > FAINTEST
            && (one.x + one.y) % 2 == (next.x + next.y) % 2
    };
    let is_most = ghosts.len() >= 3.max(line.len() / 2);
    let changes = ghosts.array_windows().filter(|it| differ(it)).count();
    if is_most && 3 * changes >= ghosts.len() { ghosts } else { Vec::new() }
}

/// A line of blocks through a line of cells, at one `depth` from their `side`.
struct Strip<'a> {
    reading: &'a Reading,
    spots: &'a [Spot],
    side: Side,
    depth: usize,
}

impl Strip<'_> {
    fn block(&self, spot: Spot, along: usize) -> Rgb {
        self.side.block(&self.reading.cells.at(spot).look, self.depth, along)
    }

    /// Whether the colour of a bubble that was read bleeds into a cell's part of it, and which.
    fn bleeding(&self, spot: Spot) -> Option<usize> {
        let ends = [(0, self.side), (BLOCKS - 1, self.side.opposite())];
        let (_, near) = ends.into_iter().find(|end| end.0 == self.depth)?;
        self.reading.palette.paint_at(self.reading.cells.beside(spot, near)?)
    }

    /// The cells in which it is like a slice through some bubble, if they are not all of one colour.
    fn slices(&self) -> Vec<Spot> {
        let Reading { heap, palette, .. } = self.reading;
        let paint_in = |&spot: &Spot| {
            let is_slice = |paint: &Paint, depth: usize| {
                let usual = |along| self.side.block(&paint.look, depth, along);
                let marked = (palette.marks(paint) & self.side.line(depth)).count();
                let misfit =
                    Rgb::spread((0..BLOCKS).map(|along| self.block(spot, along) - usual(along)));
                marked >= 3 && misfit < SAME_SLICE
            };
            let is_of = |paint: &Paint| INSIDE.into_iter().any(|depth| is_slice(paint, depth));
            Some((spot, palette.paints.iter().position(is_of)?))
        };
        let free = self.spots.iter().filter(|&&it| !heap.has(it) && self.bleeding(it).is_none());
        let (slices, paints): (Vec<Spot>, BTreeSet<usize>) = free.filter_map(paint_in).unzip();
        if paints.len() > 1 { slices } else { Vec::new() }
    }

    /// The cells at which its colour changes as from one bubble to the next, even under frosted glass.
    fn steps(&self) -> Vec<Spot> {
        const FAINTEST: f32 = 14.0;
        let Reading { cells, heap, palette, .. } = self.reading;
        let colour = |spot: Spot| self.side.strip(&cells.at(spot).look, self.depth);
        let is_step = |&at: &usize| {
            let pair = [self.spots[at - 1], self.spots[at]];
            let step = colour(pair[1]) - colour(pair[0]);
            // A gradient changes within the cells as it does between them.
            let slopes =
                pair.map(|it| self.block(it, MIDDLE.end - 1) - self.block(it, MIDDLE.start));
            let is_sharp = slopes.iter().all(|slope| {
                slope.length() < 0.6 * step.length()
                    && slope.length() * slope.cosine(step).abs() < 0.12 * step.length()
            });
            // Chequers change too, but only back again.
            let third = self.spots.get(at + 1).map(|&it| (it, pair[0]));
            let third = third.or(self.spots.get(at.wrapping_sub(2)).map(|&it| (it, pair[1])));
            let is_chequered = third.is_none_or(|(one, other)| {
                heap.has(one) || colour(one).distance(colour(other)) < step.length() / 4.0
            });
            let is_from = |one: &Paint| {
                palette.paints.iter().any(|other| (other.colour - one.colour).cosine(step) > 0.97)
            };
            !pair.iter().any(|&spot| heap.has(spot))
                && self.bleeding(pair[0]) == self.bleeding(pair[1])
                && step.chroma() > FAINTEST
                && is_sharp
                && !is_chequered
                && palette.paints.iter().any(is_from)
        };
        (1..self.spots.len()).filter(is_step).map(|at| self.spots[at]).collect()
    }
}
