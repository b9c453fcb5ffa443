//! Tries each likely lattice on a part of a picture, and improves on the one that explains most.

use super::{
    bitmap::Bitmap,
    edges::Edges,
    framing::{Area, Size},
    lattice::{self, Axis, Lattice},
    pitch::{self, LEAST_PITCH},
    reading::Reading,
    sums::Sums,
};

/// A reading of the size that was asked for is passed over only for one that explains this many times as much.
const TRUST: f32 = 1.6;
/// The shares of a cell by which the best lattice is stretched and squeezed.
const STRETCHES: [f32; 2] = [0.12, 0.04];
/// How often it is stretched by one of those, or fitted again.
const MOST_STEPS: usize = 4;
/// The cells round a board that are looked at with it: while its lattice is fitted, and in the end.
const NARROW_MARGIN: f32 = 3.0;
const MARGIN: f32 = 12.0;

/// What is known of a picture at one scale.
pub struct Survey {
    pub whole: Area,
    pub sums: Sums,
    edges: [Edges; 2],
    size: Option<Size>,
}

impl Survey {
    /// `size` is the board's, if that is known.
    pub fn new(bitmap: &Bitmap, size: Option<Size>) -> Self {
        Self {
            whole: Area { width: bitmap.width(), height: bitmap.height(), left: 0, top: 0 },
            sums: Sums::new(bitmap),
            edges: Edges::both_ways(bitmap),
            size,
        }
    }

    /// Nine that overlap. Other windows hide a board's pitch from the whole picture, but not from them all.
    pub fn quarters(&self) -> impl Iterator<Item = Area> {
        let width = self.whole.width / 2;
        let height = self.whole.height / 2;
        (0..9).map(move |at| Area {
            width,
            height,
            left: at % 3 * width / 2,
            top: at / 3 * height / 2,
        })
    }

    fn edges_in(&self, part: Area) -> [Edges; 2] {
        let across = part.left..part.left + part.width;
        let down = part.top..part.top + part.height;
        [self.edges[0].within(&across, &down), self.edges[1].within(&down, &across)]
    }

    /// The best of the boards that are at least partly in this `part` of the picture.
    pub fn best_in(&self, part: Area) -> Option<Reading> {
        let edges = self.edges_in(part);
        let pitches = pitch::candidates(&edges).into_iter();
        let fitted = pitches.flat_map(|rough| lattice::fit(&self.sums, &edges, rough));
        let mut reading =
            self.widened(self.best_of(fitted.filter_map(|it| self.read(it)))?, NARROW_MARGIN)?;
        for _ in 0..MOST_STEPS {
            let Some(next) = self.refitted(&reading).filter(|it| self.is_better(it, &reading))
            else {
                break;
            };
            reading = next;
        }
        self.widened(self.stretched(reading), MARGIN)
    }

    /// Edges give the pitch only roughly, where they slant or the board is small.
    fn stretched(&self, mut reading: Reading) -> Reading {
        let both_ways = |step: f32| [(0, step), (0, -step), (1, step), (1, -step)];
        for (way, change) in STRETCHES.into_iter().flat_map(both_ways) {
            for _ in 0..MOST_STEPS {
                if reading.is_crisp {
                    return reading;
                }
                let next = self.read(reading.stretched(way, change));
                let Some(next) = next.filter(|next| self.is_better(next, &reading)) else { break };
                reading = next;
            }
        }
        reading
    }

    /// The reading on a lattice that is fitted to its own board, and to nothing else in the picture.
    fn refitted(&self, reading: &Reading) -> Option<Reading> {
        let [across, down] = self.round(reading, 0.5);
        let part = Area {
            width: (across.end - across.start) as usize,
            height: (down.end - down.start) as usize,
            left: across.start as usize,
            top: down.start as usize,
        };
        let edges = self.edges_in(part);
        // Its cells may be halves of the true ones, or pairs of them.
        let factors = [[1.0, 1.0], [2.0, 1.0], [1.0, 2.0], [0.5, 1.0], [1.0, 0.5], [0.5, 0.5]];
        let pitches = factors.into_iter().map(|[x, y]| [across.pitch * x, down.pitch * y]);
        // Stripes can pull one pitch aside.
        let is_nearly_square = (0.01..0.2).contains(&(across.pitch / down.pitch - 1.0).abs());
        let squares = [[across.pitch; 2], [down.pitch; 2]].into_iter().filter(|_| is_nearly_square);
        let fitted = pitches
            .chain(squares)
            .filter(pitch::is_possible)
            .flat_map(|it| lattice::fit(&self.sums, &edges, it));
        let wider = self.round(reading, NARROW_MARGIN);
        let widen = |lattice: Lattice| {
            [0, 1].map(|way| lattice[way].over(wider[way].start, wider[way].end))
        };
        self.best_of(fitted.filter_map(|it| self.read(widen(it))))
    }

    /// The reading on a lattice that has room for all of its board, however large that turns out to be.
    fn widened(&self, mut reading: Reading, margin: f32) -> Option<Reading> {
        loop {
            let needed = self.round(&reading, margin - 1.0);
            let has_room = |way: usize| {
                reading.lattice[way].start <= needed[way].start
                    && reading.lattice[way].end >= needed[way].end
            };
            if has_room(0) && has_room(1) {
                return Some(reading);
            }
            let margin = margin.max(reading.size.rows.max(reading.size.columns) as f32 / 2.0);
            let wider = self.round(&reading, margin);
            let join = |way: usize| {
                let own = reading.lattice[way];
                own.over(own.start.min(wider[way].start), own.end.max(wider[way].end))
            };
            reading = self.read([join(0), join(1)])?;
        }
    }

    /// The reading's lattice, over its board and this many `cells` round that.
    fn round(&self, reading: &Reading, cells: f32) -> Lattice {
        let spans = [reading.heap.columns(), reading.heap.rows()];
        let lengths = [self.whole.width, self.whole.height];
        [0, 1].map(|way| {
            let axis = reading.lattice[way];
            let start = axis.at(*spans[way].start() as f32 - cells).max(0.0);
            let end = axis.at(*spans[way].end() as f32 + 1.0 + cells).min(lengths[way] as f32);
            axis.over(start.floor(), end.floor())
        })
    }

    /// The reading of a board of the known size that fills the picture.
    pub fn framed(&self) -> Option<Reading> {
        let Size { rows, columns } = self.size?;
        let axis = |length: usize, cells: usize| {
            Axis::through(0.0, length as f32 / cells as f32, 0.0, length as f32)
        };
        let lattice = [axis(self.whole.width, columns), axis(self.whole.height, rows)];
        let is_possible = lattice.iter().all(|axis| (LEAST_PITCH..f32::MAX).contains(&axis.pitch));
        self.read(is_possible.then_some(lattice)?)
    }

    fn read(&self, lattice: Lattice) -> Option<Reading> {
        Reading::new(&self.sums, lattice)
    }

    pub fn best_of(&self, readings: impl Iterator<Item = Reading>) -> Option<Reading> {
        readings.reduce(|best, next| if self.is_better(&next, &best) { next } else { best })
    }

    fn is_better(&self, one: &Reading, other: &Reading) -> bool {
        let fits = |reading: &Reading| self.size.is_some_and(|size| reading.fits(size));
        let trust = |reading: &Reading| if fits(reading) { TRUST } else { 1.0 };
        if one.is_convincing != other.is_convincing {
            return one.is_convincing;
        }
        one.advantage_over(other, 1.0) * trust(one) > trust(other)
    }
}
