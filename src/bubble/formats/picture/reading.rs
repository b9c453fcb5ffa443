//! The board that one lattice gives, with how well that explains the picture.

use super::{
    cells::{Cells, Side, Spot},
    error::Doubt,
    framing::{Area, Size},
    kinds::{Kind, Kinds},
    lattice::{Axis, Lattice},
    look::{INSIDE, Look},
    outskirts,
    palette::{Paint, Palette},
    rgb::Rgb,
    stacks::Stacks,
    sums::Sums,
};

/// Fewer bubbles could be any few things that happen to line up.
const FEWEST_BUBBLES: usize = 8;
/// A lattice that explains less has more than one thing in each cell. A small board, which fits by
/// chance more easily, needs more.
const LEAST_EXPLAINED: f32 = 0.65;

pub struct Reading {
    pub lattice: Lattice,
    /// The board's top left cell.
    pub corner: Spot,
    pub size: Size,
    pub paints: Vec<Paint>,
    /// For each paint, the bubble that is most like all of its others.
    pub models: Vec<Spot>,
    /// The colour of each empty cell that is next to a bubble and inside the board.
    pub empties: Vec<Rgb>,
    /// The gravest first.
    pub doubts: Vec<(Doubt, Spot)>,
    pub is_full: bool,
    /// Whether no doubt is left, and each colour's bubbles look the same.
    pub is_crisp: bool,
    /// Whether it could hardly be chance.
    pub is_convincing: bool,
    /// About how many of its bubbles are explained by being like another.
    evidence: f32,
    /// The share that is not in doubt.
    certainty: f32,
}

impl Reading {
    pub fn new(sums: &Sums, lattice: Lattice) -> Option<Self> {
        let cells = Cells::new(sums, lattice)?;
        let kinds = Kinds::new(&cells);
        let stacks = Stacks::find(&kinds)?;
        let palette = Palette::new(&stacks);
        let repeats = stacks.bubbles.len() - palette.sorts;
        let is_mostly_gaps = stacks.gaps().len() > stacks.bubbles.len() / 2;
        if is_mostly_gaps || is_too_fine(&cells, &palette) || cuts_bubbles_up(&stacks) {
            return None;
        }
        let explained = explained(&cells, &palette);
        if explained < LEAST_EXPLAINED + 2.0 / stacks.bubbles.len().max(FEWEST_BUBBLES) as f32 {
            return None;
        }
        let mut doubts = outskirts::doubts(&stacks, &palette);
        doubts.extend(&palette.doubts);
        doubts.sort();
        doubts.dedup();
        let rows = stacks.rows();
        let columns = stacks.columns();
        let in_doubt = doubts.len() as f32 / stacks.bubbles.len() as f32;
        Some(Self {
            lattice,
            corner: Spot { y: *rows.start(), x: *columns.start() },
            size: Size { rows: rows.clone().count(), columns: columns.clone().count() },
            models: palette.paints.iter().map(|paint| model(&cells, paint)).collect(),
            empties: stacks.empties().into_iter().map(|spot| cells.at(spot).face.colour).collect(),
            is_crisp: doubts.is_empty() && palette.sorts == palette.paints.len(),
            is_full: stacks.is_full(),
            is_convincing: is_convincing(&stacks, &palette),
            certainty: 1.0 - in_doubt.min(0.9),
            evidence: explained.powi(3) * (repeats as f32 + palette.paints.len() as f32 / 4.0),
            paints: palette.paints,
            doubts,
        })
    }

    /// How many times more of the picture it explains than `other`, whose pixels are `zoom` times as wide.
    pub fn advantage_over(&self, other: &Self, zoom: f32) -> f32 {
        let cell = |reading: &Self| reading.lattice[0].pitch * reading.lattice[1].pitch;
        let sizes = cell(self) / (cell(other) * zoom * zoom);
        let advantage = self.evidence / other.evidence;
        // Much the same lattice gains nothing by being stretched, or by slipping past a doubt.
        if (0.75..1.33).contains(&sizes) {
            return advantage;
        }
        // The quarters of cells repeat as well as the cells do, so a larger cell counts for a little
        // more than its area.
        advantage * sizes.powf(1.1) * (self.certainty / other.certainty).powi(3)
    }

    /// The board's pixels.
    pub fn area(&self) -> Area {
        let ends = |axis: &Axis, first: usize, count: usize| {
            let ends = [first as f32, (first + count) as f32];
            ends.map(|cells| axis.at(cells).clamp(axis.start, axis.end).round() as usize)
        };
        let [left, right] = ends(&self.lattice[0], self.corner.x, self.size.columns);
        let [top, bottom] = ends(&self.lattice[1], self.corner.y, self.size.rows);
        Area { width: right - left, height: bottom - top, left, top }
    }

    /// Its lattice, with both ends of the board moved outwards by this share of a cell in one direction.
    pub fn stretched(&self, way: usize, change: f32) -> Lattice {
        let first = [self.corner.x, self.corner.y][way] as f32;
        let count = [self.size.columns, self.size.rows][way].max(2) as f32;
        let mut lattice = self.lattice;
        let axis = lattice[way];
        let pitch = axis.pitch * (1.0 + 2.0 * change / count);
        lattice[way] = Axis::through(axis.at(first - change), pitch, axis.start, axis.end);
        lattice
    }

    /// Its lattice, moved along a picture with these `sides` to have the board in its middle. There is none
    /// unless the board comes near to where the lattice ends and the picture does not.
    pub fn centred(&self, sides: [usize; 2]) -> Option<Lattice> {
        let Area { width, height, left, top } = self.area();
        let spans =
            [[left, left + width], [top, top + height]].map(|ends| ends.map(|end| end as f32));
        let is_cramped = |way: usize| {
            let Axis { pitch, start, end, .. } = self.lattice[way];
            start > 0.0 && spans[way][0] < start + 2.0 * pitch
                || end < sides[way] as f32 && spans[way][1] > end - 2.0 * pitch
        };
        let centred = |way: usize| {
            self.lattice[way].about((spans[way][0] + spans[way][1]) / 2.0, sides[way] as f32)
        };
        (is_cramped(0) || is_cramped(1)).then(|| [centred(0), centred(1)])
    }

    /// Whether it can be a board of `size`: all of one, or what is left of one.
    pub fn fits(&self, size: Size) -> bool {
        let is_within = self.size.rows <= size.rows && self.size.columns <= size.columns;
        self.size == size || is_within && !self.is_full
    }
}

/// Whether it has enough bubbles, a third of which repeat another, and its colours are mixed both ways,
/// as those of a toolbar or a list are not.
fn is_convincing(stacks: &Stacks<'_>, palette: &Palette) -> bool {
    let cells = stacks.kinds.cells;
    let changes = |side: Side| {
        let differs = |&&spot: &&Spot| {
            let next = cells.beside(spot, side).and_then(|next| palette.paint_at(next));
            next.is_some() && next != palette.paint_at(spot)
        };
        stacks.bubbles.iter().filter(differs).count()
    };
    let bubbles = stacks.bubbles.len();
    let is_mixed = changes(Side::Right) * changes(Side::Top) >= 2;
    bubbles >= FEWEST_BUBBLES && 3 * palette.sorts <= 2 * bubbles && is_mixed
}

/// The share of the differences between the bubbles that their colours account for.
fn explained(cells: &Cells, palette: &Palette) -> f32 {
    const NOISE: f32 = 20.0;
    // A highlighted group is in doubt already, and should be reported as that.
    let has_few_doubts = 4 * palette.doubts.len() < palette.bubbles();
    let is_excused =
        |spot: Spot| has_few_doubts && palette.doubts.iter().any(|doubt| doubt.1 == spot);
    let bubbles = || {
        let all = palette
            .paints
            .iter()
            .flat_map(|paint| paint.spots.iter().map(move |&spot| (spot, paint)));
        all.filter(|&(spot, _)| !is_excused(spot))
            .map(|(spot, paint)| (&cells.at(spot).look, &paint.look))
    };
    let mean = Look::mean(bubbles().map(|(look, _)| look));
    let mut total = 0.0;
    let mut unexplained = 0.0;
    for (look, usual) in bubbles() {
        total += look.mismatch(&mean, INSIDE).powi(2) + NOISE.powi(2);
        unexplained += look.mismatch(usual, INSIDE).powi(2);
    }
    1.0 - unexplained / total
}

fn model(cells: &Cells, paint: &Paint) -> Spot {
    let oddness = |spot: &Spot| {
        let blocks = cells.at(*spot).look.0.as_flattened().iter();
        let middle = blocks.zip(paint.look.0.as_flattened()).map(|(&own, &usual)| own - usual);
        Rgb::spread(middle) as u32
    };
    paint.spots.iter().copied().min_by_key(oddness).expect("a paint has bubbles")
}

/// Whether the colours change almost only at every second line, or every third or more, in either direction.
/// Then the true cells are that much larger.
fn is_too_fine(cells: &Cells, palette: &Palette) -> bool {
    const FEWEST_CHANGES: usize = 10;
    let has_wider_cells = |side: Side, line_of: fn(Spot) -> usize| {
        let differs = |&spot: &Spot| {
            cells
                .beside(spot, side)
                .is_some_and(|next| palette.paint_at(next) != palette.paint_at(spot))
        };
        let lines: Vec<usize> = cells.spots().filter(differs).map(line_of).collect();
        let on_step =
            |step: usize, first: usize| lines.iter().filter(|&line| line % step == first).count();
        let is_step =
            |step: usize| (0..step).any(|first| 10 * on_step(step, first) >= 9 * lines.len());
        let has_several = lines.iter().any(|&line| line != lines[0]);
        lines.len() >= FEWEST_CHANGES && has_several && [2, 3, 5, 7].into_iter().any(is_step)
    };
    has_wider_cells(Side::Right, |spot| spot.x) || has_wider_cells(Side::Bottom, |spot| spot.y)
}

/// Whether most cells are of kinds that keep to every second or third line, as the parts of a ball do.
fn cuts_bubbles_up(stacks: &Stacks<'_>) -> bool {
    const FEWEST_OF_A_KIND: usize = 4;
    let keeps_to_step = |step: usize, line_of: fn(&Spot) -> usize| {
        let in_step = |kind: &Kind| {
            let spots = kind.spots.iter().filter(|spot| stacks.bubbles.contains(spot));
            let places: Vec<usize> = spots.map(|spot| line_of(spot) % step).collect();
            let is_telling =
                places.len() >= FEWEST_OF_A_KIND && places.iter().all(|&place| place == places[0]);
            if is_telling { places.len() } else { 0 }
        };
        2 * stacks.kinds.all.iter().map(in_step).sum::<usize>() > stacks.bubbles.len()
    };
    [2, 3]
        .into_iter()
        .any(|step| keeps_to_step(step, |spot| spot.x) && keeps_to_step(step, |spot| spot.y))
}
