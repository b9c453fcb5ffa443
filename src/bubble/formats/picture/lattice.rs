//! A lattice of cells, laid over a picture so that its lines run between the bubbles.

use std::f32::consts::TAU;

use super::{edges::Edges, pitch, rgb::Rgb, sums::Sums};

/// A lattice has at most this many cells each way: the widest board, with room round it.
const MOST_CELLS: f32 = 46.0;
/// How many shifts within a cell are tried.
const SHIFTS: usize = 8;

/// The lines of a lattice in one direction.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub pitch: f32,
    /// Where the first cell begins, which is at or before `start`.
    pub origin: f32,
    /// The stretch of the picture that is looked at. The first and last cells may stick out of it.
    pub start: f32,
    pub end: f32,
}

/// Across, and then down.
pub type Lattice = [Axis; 2];

impl Axis {
    /// An axis with a line at `line`.
    pub fn through(line: f32, pitch: f32, start: f32, end: f32) -> Self {
        Self { pitch, origin: start - (start - line).rem_euclid(pitch), start, end }
    }

    pub fn cells(&self) -> usize {
        ((self.end - self.origin) / self.pitch).ceil() as usize
    }

    /// The place that is this many `cells` from the origin.
    pub fn at(&self, cells: f32) -> f32 {
        self.origin + cells * self.pitch
    }

    /// The same lines, over another stretch.
    pub fn over(&self, start: f32, end: f32) -> Self {
        Self::through(self.origin, self.pitch, start, end)
    }

    fn shifted(&self, cells: f32) -> Self {
        Self::through(self.at(cells), self.pitch, self.start, self.end)
    }

    /// Its lines, with the first and last moved in to the ends of the stretch.
    fn lines(&self) -> Vec<f32> {
        let inner = (1..self.cells()).map(|line| self.at(line as f32));
        let inner = inner.filter(|&line| line > self.start + 1.0 && line < self.end - 1.0);
        [self.start].into_iter().chain(inner).chain([self.end]).collect()
    }
}

/// The lattices of about these pitches that fit the picture best. Where the pitches are the same, cells
/// that are exactly square are tried too: a few rows say little about their own pitch.
pub fn fit(sums: &Sums, edges: &[Edges; 2], rough: [f32; 2]) -> Vec<Lattice> {
    let [across, down] = [0, 1].map(|way| Stretch::heaviest(&edges[way], rough[way]));
    let apart =
        [pitch::refine(&[&across.profile], rough[0]), pitch::refine(&[&down.profile], rough[1])];
    let is_nearly_square = (apart[0] - apart[1]).abs() * MOST_CELLS < apart[0] / 4.0;
    let is_square_tried = (rough[0] - rough[1]).abs() < 1.0 && !is_nearly_square;
    let square =
        is_square_tried.then(|| [pitch::refine(&[&across.profile, &down.profile], rough[0]); 2]);
    let lay = |pitches: [f32; 2]| {
        let mut lattice = [across.axis(pitches[0]), down.axis(pitches[1])];
        for way in [0, 1, 0] {
            lattice[way] = aligned(sums, lattice, way);
        }
        lattice
    };
    square.into_iter().chain([apart]).map(lay).collect()
}

/// A cell that straddles two bubbles mixes their colours, so the cells differ most when each holds one.
/// The contrast falls off alike on both sides of that shift, which is thus the phase of its first harmonic.
fn aligned(sums: &Sums, mut lattice: Lattice, way: usize) -> Axis {
    let axis = lattice[way];
    let mut sine = 0.0;
    let mut cosine = 0.0;
    for shift in (0..SHIFTS).map(|step| step as f32 / SHIFTS as f32) {
        lattice[way] = axis.shifted(shift);
        let contrast = contrast(sums, &lattice);
        sine += contrast * (TAU * shift).sin();
        cosine += contrast * (TAU * shift).cos();
    }
    axis.shifted(sine.atan2(cosine) / TAU)
}

/// How much each four cells round a corner differ, in a way that no bar or frame across them can.
fn contrast(sums: &Sums, lattice: &Lattice) -> f32 {
    let [xs, ys] = lattice.each_ref().map(Axis::lines);
    let means = sums.means(&xs, &ys);
    let columns = xs.len() - 1;
    // A sliver at the picture's edge counts for only as much as it has.
    let share = |lines: &[f32], line: usize, axis: &Axis| {
        (lines[line] - lines[line - 1]).min(lines[line + 1] - lines[line]) / axis.pitch
    };
    let mut total = 0.0;
    for y in 1..ys.len() - 1 {
        for x in 1..columns {
            let step =
                |row: usize| -> Rgb { means[row * columns + x] - means[row * columns + x - 1] };
            let twist = step(y) - step(y - 1);
            let strength = twist.chroma().powi(2) + twist.brightness().powi(2) / 4.0;
            total += strength * (share(&xs, x, &lattice[0]) * share(&ys, y, &lattice[1])).powi(2);
        }
    }
    total
}

/// A part of the picture's length, with the weight of the edges at each pixel that repeat at some pitch.
struct Stretch {
    start: usize,
    profile: Vec<f32>,
}

impl Stretch {
    /// The one with the most weight that a lattice can cover.
    fn heaviest(edges: &Edges, pitch: f32) -> Self {
        let profile = edges.profile(pitch);
        let length = profile.len().min((MOST_CELLS * pitch) as usize);
        let mut before = vec![0.0];
        for &weight in &profile {
            before.push(before[before.len() - 1] + f64::from(weight));
        }
        // Its middle counts double, so that it is centred on what it holds.
        let weight = |&start: &usize| {
            let within = |margin: usize| before[start + length - margin] - before[start + margin];
            (within(0) + within(length / 8)) as u64
        };
        let start = (0..=profile.len() - length).max_by_key(weight).unwrap_or(0);
        Self { start: edges.span.start + start, profile: profile[start..][..length].to_vec() }
    }

    fn axis(&self, pitch: f32) -> Axis {
        Axis::through(0.0, pitch, self.start as f32, (self.start + self.profile.len()) as f32)
    }
}
