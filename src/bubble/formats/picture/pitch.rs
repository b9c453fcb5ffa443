//! The distances from cell to cell that a board in the picture may have.

use super::edges::Edges;

/// In pixels. A smaller cell has no middle that is free of its neighbours.
pub const LEAST_PITCH: f32 = 5.5;
/// How many pitches are tried for square cells, and in each direction for oblong ones.
const SQUARE_TRIES: usize = 7;
const OBLONG_TRIES: usize = 3;
/// No cell is longer than this many times its other side.
const MOST_STRETCH: f32 = 2.1;

/// Pitches across and down, the likeliest first.
pub fn candidates(edges: &[Edges; 2]) -> Vec<[f32; 2]> {
    let limit = edges[0].span.len().max(edges[1].span.len()) * 2 / 3;
    let [across, down] = edges.each_ref().map(|edges| prominence(&edges.spacings(limit)));
    let both: Vec<f32> = across.iter().zip(&down).map(|(one, other)| one + other).collect();
    let mut squares: Vec<f32> = peaks(&both).take(SQUARE_TRIES).collect();
    squares.extend(corrected(&squares));
    let mut pitches: Vec<[f32; 2]> = squares.into_iter().map(|it| [it; 2]).collect();
    let downs: Vec<f32> = peaks(&down).take(OBLONG_TRIES).collect();
    for x in peaks(&across).take(OBLONG_TRIES) {
        let is_oblong = |y: &&f32| (x - **y).abs() > 1.0 && is_possible(&[x, **y]);
        pitches.extend(downs.iter().filter(is_oblong).map(|&y| [x, y]));
    }
    pitches
}

pub fn is_possible(&[across, down]: &[f32; 2]) -> bool {
    let shorter = across.min(down);
    shorter >= LEAST_PITCH && across.max(down) <= MOST_STRETCH * shorter
}

/// Stripes in a ball can pull the first peak aside. The half or third of a later one is then nearer.
fn corrected(peaks: &[f32]) -> Vec<f32> {
    let correct = |&rough: &f32| {
        let mut parts = peaks.iter().flat_map(|peak| [peak / 2.0, peak / 3.0]);
        let part = parts.find(|&part| (part / rough - 1.0).abs() < 0.12)?;
        (part >= LEAST_PITCH && (part - rough).abs() > 0.25).then_some(part)
    };
    peaks.iter().filter_map(correct).take(2).collect()
}

/// The pitch near `rough` at whose multiples these `profiles` best repeat themselves.
pub fn refine(profiles: &[&[f32]], rough: f32) -> f32 {
    const STEPS: i32 = 100;
    let length = profiles.iter().map(|profile| profile.len()).max().unwrap_or(0);
    let mut overlaps = vec![0.0; length + 2];
    for profile in profiles.iter().map(|profile| smoothed(profile)) {
        for (at, &weight) in profile.iter().enumerate().filter(|&(_, &weight)| weight > 0.0) {
            overlaps
                .iter_mut()
                .zip(&profile[at..])
                .for_each(|(overlap, later)| *overlap += weight * later);
        }
    }
    let overlap = |shift: f32| {
        let nearest = shift.round() as usize;
        parabola([nearest - 1, nearest, nearest + 1].map(|it| overlaps[it]), shift - shift.round())
    };
    let slack = 0.6 + rough / 60.0;
    let multiples = (length as f32 / (rough + slack)) as usize;
    let fit =
        |pitch: f32| (1..=multiples).map(|multiple| overlap(multiple as f32 * pitch)).sum::<f32>();
    // Of pitches that fit as well, the last is taken, which is the nearest.
    let steps = (0..=STEPS).rev().flat_map(|step| [step, -step]);
    let fits = steps
        .map(|step| rough + slack * step as f32 / STEPS as f32)
        .map(|pitch| (pitch, fit(pitch)));
    fits.max_by(|one, other| one.1.total_cmp(&other.1)).map_or(rough, |best| best.0)
}

/// The value at `offset` from the middle of three evenly spaced ones.
fn parabola([before, middle, after]: [f32; 3], offset: f32) -> f32 {
    middle + offset * (after - before) / 2.0 + offset * offset * ((after + before) / 2.0 - middle)
}

fn smoothed(values: &[f32]) -> Vec<f32> {
    let at = |index: usize| values.get(index).copied().unwrap_or(0.0);
    (0..values.len())
        .map(|index| (at(index.wrapping_sub(1)) + at(index + 1)) / 4.0 + at(index) / 2.0)
        .collect()
}

/// How far each weight stands above those of distances that are not much shorter or longer.
fn prominence(weights: &[f32]) -> Vec<f32> {
    let weights = smoothed(weights);
    let above_others = |distance: usize| {
        let reach = 2 + distance / 4;
        let others =
            &weights[distance.saturating_sub(reach)..weights.len().min(distance + reach + 1)];
        weights[distance] - others.iter().sum::<f32>() / others.len() as f32
    };
    (0..weights.len()).map(above_others).collect()
}

/// The distances at which `prominence` peaks. Those that peak at their double too come first.
fn peaks(prominence: &[f32]) -> impl Iterator<Item = f32> + use<> {
    let mut peaks = Vec::new();
    for (&[before, middle, after], at) in prominence.array_windows().zip(1..) {
        if middle > 0.0 && middle >= before && middle > after {
            let pitch = at as f32 + (after - before) / (2.0 * (2.0 * middle - before - after));
            let at_double = prominence.get((2.0 * pitch).round() as usize).copied().unwrap_or(0.0);
            peaks.push((pitch, middle + at_double.clamp(0.0, middle)));
        }
    }
    peaks.retain(|&(pitch, _)| pitch >= LEAST_PITCH);
    peaks.sort_by(|one, other| other.1.total_cmp(&one.1));
    peaks.into_iter().map(|(pitch, _)| pitch)
}
