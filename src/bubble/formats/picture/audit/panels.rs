//! Looks for banners and dialogs that lie against a board, and may hide more of it without showing any.

use std::{array, iter::successors, ops::Range};

use super::super::{
    cells::Spot,
    look::{BLOCKS, Look},
    reading::Reading,
    rgb::Rgb,
    side::Side,
};

/// Patches of one flat colour differ by less.
const FLAT: f32 = 14.0;
/// A panel stands out from the ground by more.
const CONTRAST: f32 = 24.0;
/// A panel is taken to hide no more lines of cells than this.
const DEEPEST: usize = 6;
/// An edge of this many blocks is a panel's. Those of chequers and letters are shorter.
const STRAIGHT: usize = 11;

/// A bubble on the outside of the board, and the colours that are met on the way outwards from it.
struct Outlook {
    spot: Spot,
    /// The first, which the bubble's own colour may bleed into, and then the rest.
    hem: Rgb,
    strips: Vec<Rgb>,
}

impl Outlook {
    fn all(reading: &Reading, side: Side) -> Vec<Self> {
        let Reading { cells, heap, .. } = reading;
        let strips_of = |spot: Spot| {
            (0..BLOCKS).map(move |depth| side.opposite().strip(&cells.at(spot).look, depth))
        };
        let outlook = |spot: Spot| {
            let line = successors(cells.beside(spot, side), |&it| cells.beside(it, side));
            let line = line.take(DEEPEST).take_while(|&it| !heap.has(it));
            let mut strips: Vec<Rgb> = line.flat_map(strips_of).collect();
            Self { spot, hem: strips.remove(0), strips }
        };
        heap.exposed(cells, side).into_iter().map(outlook).collect()
    }
}

/// The cells beyond a side of the board that a panel runs along. It cuts into the bubbles there, or else is
/// deep enough for a line of them and has the ground beyond it. A window's own bars do neither.
pub fn along_sides(reading: &Reading) -> Vec<Spot> {
    let mut hidden = Vec::new();
    for side in Side::ALL {
        let mut outlooks = Outlook::all(reading, side);
        outlooks.sort_by_key(|it| side.line_of(it.spot));
        for line in outlooks.chunk_by(|one, next| side.line_of(one.spot) == side.line_of(next.spot))
        {
            let beyond = line.iter().filter_map(|it| reading.cells.beside(it.spot, side));
            if is_under_panel(reading, side, line) {
                hidden.extend(beyond);
            }
        }
    }
    hidden
}

fn is_under_panel(reading: &Reading, side: Side, line: &[Outlook]) -> bool {
    let grounds = grounds(reading, side, line);
    let share = |colour: Rgb, limit: f32| {
        let alike = grounds.iter().filter(|ground| ground.distance(colour) < limit);
        alike.count() as f32 / grounds.len() as f32
    };
    let margins = margins(reading, side);
    let is_under = |outlook: &&Outlook| {
        let panel = outlook.strips[0];
        // The ground may be a gradient, or chequered.
        let is_ground = |colour: Rgb| {
            let from_panel = colour.distance(panel);
            from_panel > FLAT && share(colour, (from_panel / 3.5).clamp(FLAT, 50.0)) > 0.2
        };
        share(panel, 1.25 * CONTRAST) < 0.1
            && margins.iter().filter(|margin| margin.distance(panel) < FLAT).count() < 2
            && !is_flush(reading, side, outlook)
            && (is_cut_into(reading, outlook, side) || is_deep(&outlook.strips, is_ground))
    };
    let under: Vec<&Outlook> = line.iter().filter(is_under).collect();
    let goes_on = |[one, next]: &&[&Outlook; 2]| {
        reading.cells.neighbours(one.spot).any(|it| it == next.spot)
            && one.strips[0].distance(next.strips[0]) < FLAT
    };
    under.array_windows().filter(goes_on).count() >= 2.max(line.len() / 2)
}

/// The colours just outside the board's other sides. A margin runs along those too, and a panel does not.
fn margins(reading: &Reading, side: Side) -> Vec<Rgb> {
    let is_within = reading.heap.within();
    let outside = |other: Side| {
        let is_outer =
            |it: &Outlook| reading.cells.beside(it.spot, other).is_some_and(|it| !is_within(&it));
        Outlook::all(reading, other)
            .into_iter()
            .filter(is_outer)
            .flat_map(|it| [it.hem, it.strips[0]])
            .collect::<Vec<_>>()
    };
    Side::ALL.into_iter().filter(|&other| other != side).flat_map(outside).collect()
}

/// Samples of what is behind the board near one of its sides: round the corner, and between the bubbles.
fn grounds(reading: &Reading, side: Side, outlooks: &[Outlook]) -> Vec<Rgb> {
    let is_near = |other: &Outlook| {
        outlooks
            .first()
            .is_some_and(|it| side.line_of(it.spot).abs_diff(side.line_of(other.spot)) < 4)
    };
    let across = [side.turned(), side.turned().opposite()].map(|it| Outlook::all(reading, it));
    let round_corner = across.into_iter().flatten().filter(is_near).map(|it| it.strips[0]);
    let looks = outlooks.iter().map(|it| &reading.cells.at(it.spot).look);
    let corners = |look: &Look| [0, BLOCKS - 1].map(|along| side.opposite().block(look, 0, along));
    round_corner.chain(looks.filter(|look| !look.is_plain()).flat_map(corners)).collect()
}

/// Whether a panel ends about where the board does, as the title bar of its window would.
fn is_flush(reading: &Reading, side: Side, outlook: &Outlook) -> bool {
    let Reading { cells, heap, .. } = reading;
    let Some(line) = cells.beside(outlook.spot, side).map(|it| side.line_of(it)) else {
        return false;
    };
    let is_panel = |spot: Spot| {
        let colour = cells.shows(spot).then(|| side.opposite().strip(&cells.at(spot).look, 1))?;
        Some(colour.distance(outlook.strips[0]) < FLAT)
    };
    let span = heap.lines(side.turned());
    let ends = [[*span.start(), span.start().wrapping_sub(2)], [*span.end(), span.end() + 2]];
    ends.iter()
        .any(|end| end.map(|along| is_panel(side.spot(line, along))) == [Some(true), Some(false)])
}

fn is_cut_into(reading: &Reading, outlook: &Outlook, side: Side) -> bool {
    let Some(paint) = reading.palette.paint_at(outlook.spot) else { return false };
    let panel = outlook.strips[0];
    let usual = side.strip(&reading.palette.paints[paint].look, 0).distance(panel);
    let own = side.strip(&reading.cells.at(outlook.spot).look, 0).distance(panel);
    usual > 1.5 * CONTRAST && own < 0.3 * usual
}

/// Whether the first colour of `strips` lasts for most of a cell, and then gives way to the ground.
fn is_deep(strips: &[Rgb], is_ground: impl Fn(Rgb) -> bool) -> bool {
    let is_panel = |colour: Rgb| colour.distance(strips[0]) < FLAT;
    let is_end = |&[last, _, first, second]: &[Rgb; 4]| {
        is_panel(last) && is_ground(first) && is_ground(second)
    };
    strips.array_windows().position(is_end).is_some_and(|last| last >= BLOCKS / 2)
}

/// Empty cells that a panel's edge runs through, among the board's stacks or straight out from its side.
pub fn edges(reading: &Reading) -> Vec<Spot> {
    let mut found = Vec::new();
    for side in [Side::Top, Side::Left] {
        let lines = reading.heap.lines(side);
        for line in lines.start() * BLOCKS + 3..(lines.end() + 1) * BLOCKS - 3 {
            let mut edges = edges_along(reading, side, line);
            // What shows on both sides of some bubbles is behind them, as a horizon is.
            if edges.len() == 1 {
                found.append(&mut edges[0]);
            }
        }
    }
    found
}

/// The cells of each straight edge of a flat colour on a `line` of blocks, which runs along `side`.
fn edges_along(reading: &Reading, side: Side, line: usize) -> Vec<Vec<Spot>> {
    let Reading { cells, heap, .. } = reading;
    let spot = |line: usize, along: usize| side.spot(line / BLOCKS, along / BLOCKS);
    let block = |line: usize, along: usize| {
        let spot = Some(spot(line, along)).filter(|&it| cells.shows(it) && !heap.has(it))?;
        Some(side.block(&cells.at(spot).look, line % BLOCKS, along % BLOCKS))
    };
    // A thin line, such as a grid has, has one colour on both sides.
    let profile = |along: usize| {
        let [far, near, middle, next, last] = array::from_fn(|at| block(line + at - 2, along));
        let profile = [far?, near?, middle?, next?, last?];
        let is_thick = far?.distance(near?) < FLAT && next?.distance(last?) < FLAT;
        (is_thick && near?.distance(next?) > CONTRAST).then_some(profile)
    };
    let span = heap.lines(side.turned());
    let start = (span.start() * BLOCKS).saturating_sub(STRAIGHT + 1);
    let end = (span.end() + 1) * BLOCKS + STRAIGHT + 1;
    let profiles: Vec<_> = (start..end).map(|along| Some((along, profile(along)?))).collect();
    let mut edges = Vec::new();
    for run in profiles.split(Option::is_none) {
        let (alongs, run): (Vec<usize>, Vec<[Rgb; 5]>) = run.iter().flatten().copied().unzip();
        if run.windows(STRAIGHT).any(|profiles| is_panels_edge(reading, profiles)) {
            edges.push(alongs.into_iter().map(|along| spot(line, along)).collect());
        }
    }
    edges
}

/// Whether an edge with these profiles across it is dead straight, and has on one side a flat colour
/// that does not show between the bubbles.
fn is_panels_edge(reading: &Reading, profiles: &[[Rgb; 5]]) -> bool {
    const NOISE: f32 = 2.5;
    let is_ground = |colour: Rgb| {
        let looks = reading.heap.spots.iter().map(|&spot| &reading.cells.at(spot).look);
        let corners = looks.flat_map(|look| Look::CORNERS.map(|corner| look[corner]));
        corners.filter(|corner| corner.distance(colour) < FLAT).count() > 4
    };
    let is_flat = |side: Range<usize>| {
        let blocks = || profiles.iter().flat_map(|profile| &profile[side.clone()]).copied();
        let mean = Rgb::mean(blocks());
        Rgb::spread(blocks().map(|block| block - mean)) < NOISE && !is_ground(mean)
    };
    let place =
        |&[_, near, middle, next, _]: &[Rgb; 5]| near.distance(middle) / near.distance(next);
    let is_level = |profile| (place(profile) - place(&profiles[0])).abs() < 0.2;
    (is_flat(0..2) || is_flat(3..5)) && profiles.iter().all(is_level)
}
