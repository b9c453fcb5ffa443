//! Where the colour jumps along a picture's rows, or along its columns, and at what spacing.

use std::ops::Range;

use super::bitmap::{Bitmap, Pixel};

/// No more lines of pixels are looked along.
const MOST_LINES: usize = 400;
/// The least jump over two pixels that is an edge, summed over the channels.
const LEAST_JUMP: i32 = 36;
/// A stronger edge counts for no more.
const FULL_JUMP: i32 = 120;
/// A line with more edges crosses noise, and keeps only the strongest.
const MOST_IN_LINE: usize = 256;

#[derive(Clone, Copy)]
struct Edge {
    at: usize,
    weight: f32,
}

/// The edges that are met in one direction.
pub struct Edges {
    /// The part of the picture's length that they are in.
    pub span: Range<usize>,
    /// The pixels from one line to the next.
    step: usize,
    lines: Vec<Vec<Edge>>,
}

impl Edges {
    /// Across, and then down.
    pub fn both_ways(bitmap: &Bitmap) -> [Self; 2] {
        [Self::across(bitmap), Self::down(bitmap)]
    }

    fn across(bitmap: &Bitmap) -> Self {
        let step = bitmap.height().div_ceil(MOST_LINES);
        let lines = (0..bitmap.height()).step_by(step).map(|y| edges_of(bitmap.row(y)));
        Self { span: 0..bitmap.width(), step, lines: lines.collect() }
    }

    fn down(bitmap: &Bitmap) -> Self {
        let column = |x: usize| -> Vec<Pixel> {
            bitmap.pixels()[x..].iter().step_by(bitmap.width()).copied().collect()
        };
        let step = bitmap.width().div_ceil(MOST_LINES);
        let lines = (0..bitmap.width()).step_by(step).map(|x| edges_of(&column(x)));
        Self { span: 0..bitmap.height(), step, lines: lines.collect() }
    }

    /// Those of a whole picture's that are in this `span` of these `lines`, both in pixels.
    pub fn within(&self, span: &Range<usize>, lines: &Range<usize>) -> Self {
        let in_span = |line: &Vec<Edge>| {
            line.iter().copied().filter(|edge| span.contains(&edge.at)).collect()
        };
        let lines = &self.lines[lines.start / self.step..lines.end.div_ceil(self.step)];
        Self { span: span.clone(), step: self.step, lines: lines.iter().map(in_span).collect() }
    }

    /// For each distance below `limit`, the weight of the pairs of edges in a line that are so far apart.
    pub fn spacings(&self, limit: usize) -> Vec<f32> {
        let mut weights = vec![0.0; limit];
        for line in &self.lines {
            for (index, first) in line.iter().enumerate() {
                for second in line[index + 1..].iter().take_while(|it| it.at - first.at < limit) {
                    weights[second.at - first.at] += first.weight.min(second.weight);
                }
            }
        }
        weights
    }

    /// At each pixel of the span, the weight of the edges that have another one or two `pitch`es away.
    pub fn profile(&self, pitch: f32) -> Vec<f32> {
        let mut profile = vec![0.0; self.span.len()];
        for line in &self.lines {
            let mut support = vec![0f32; line.len()];
            for distance in [pitch, 2.0 * pitch] {
                let near = about(distance);
                let mut start = 0;
                for (index, edge) in line.iter().enumerate() {
                    start +=
                        line[start..].iter().take_while(|it| it.at < edge.at + near.start).count();
                    for other in
                        (start..line.len()).take_while(|&it| line[it].at < edge.at + near.end)
                    {
                        let weight = edge.weight.min(line[other].weight);
                        support[index] = support[index].max(weight);
                        support[other] = support[other].max(weight);
                    }
                }
            }
            line.iter()
                .zip(support)
                .for_each(|(edge, weight)| profile[edge.at - self.span.start] += weight);
        }
        profile
    }
}

fn about(distance: f32) -> Range<usize> {
    let slack = 1.0 + distance / 60.0;
    (distance - slack).ceil() as usize..(distance + slack) as usize + 1
}

fn edges_of(line: &[Pixel]) -> Vec<Edge> {
    let change = |at: usize| -> [i32; 3] {
        let part = |channel: usize| i32::from(line[at + 2][channel]) - i32::from(line[at][channel]);
        [part(0), part(1), part(2)]
    };
    let jump = |at| change(at).iter().map(|part| part.abs()).sum::<i32>();
    let jumps: Vec<i32> = (0..line.len().saturating_sub(2)).map(jump).collect();
    let mut edges = Vec::new();
    for (&[before, jump, after], at) in jumps.array_windows().zip(1..) {
        if jump >= LEAST_JUMP && jump >= before && jump > after {
            let [red, green, blue] = change(at);
            let chroma = red.max(green).max(blue) - red.min(green).min(blue);
            // Text and window frames are mostly grey, and bubbles mostly are not.
            let weight = jump.min(FULL_JUMP) / 6 + chroma.min(FULL_JUMP);
            edges.push(Edge { at, weight: weight as f32 });
        }
    }
    if edges.len() > MOST_IN_LINE {
        edges.sort_by(|one, other| other.weight.total_cmp(&one.weight));
        edges.truncate(MOST_IN_LINE);
        edges.sort_by_key(|edge| edge.at);
    }
    edges
}
