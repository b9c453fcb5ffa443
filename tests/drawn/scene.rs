//! A window with a board in it.

use oorandom::Rand32;

use super::{
    Backdrop, Paint, Picture, Rectangle, Surroundings,
    bubbles::{Point, Style},
    mix,
};

const PAINTS: [Paint; 11] = [
    [225.0, 45.0, 50.0],
    [55.0, 175.0, 70.0],
    [45.0, 95.0, 225.0],
    [245.0, 215.0, 40.0],
    [150.0, 60.0, 200.0],
    [250.0, 140.0, 30.0],
    [40.0, 210.0, 220.0],
    [255.0, 130.0, 190.0],
    [125.0, 125.0, 130.0],
    [120.0, 65.0, 25.0],
    [0.0, 95.0, 95.0],
];

#[derive(Clone, Debug)]
pub struct Scene {
    pub seed: u64,
    /// Rows from the top, with an index into `paints` for each bubble.
    pub cells: Vec<Vec<Option<usize>>>,
    pub paints: Vec<Paint>,
    pub style: Style,
    pub backdrop: Backdrop,
    pub surroundings: Surroundings,
    pub is_dark: bool,
    /// Across and down, in pixels.
    pub pitch: [f32; 2],
    /// Left, top, right and bottom.
    pub margins: [f32; 4],
    /// The height of the bars of text at the top and the bottom, which are outside the margins.
    pub bar: f32,
    /// The most that a sample is off by.
    pub noise: f32,
    /// A bubble that has not landed, and how many cells too high it is. So are those above it.
    pub fall: Option<(Place, f32)>,
}

/// A row and a column, from 0.
type Place = (usize, usize);

impl Scene {
    /// A full board, in a window of any kind.
    pub fn dealt(seed: u64) -> Self {
        let mut random = Rand32::new(seed);
        let mut below = |limit: usize| random.rand_range(0..limit as u32) as usize;
        let rows = 5 + below(10);
        let columns = 6 + below(12);
        let mut paints = PAINTS[..10].to_vec();
        let colours = 2 + below(if rows * columns > 100 { 9 } else { 4 });
        while paints.len() > colours {
            paints.remove(below(paints.len()));
        }
        let pitch = 14.0 + below(2400) as f32 / 100.0;
        let mut pitch = [pitch; 2];
        if below(4) == 0 {
            pitch[below(2)] *= 1.0 + below(100) as f32 / 100.0;
        }
        let surroundings =
            [Surroundings::Sober, Surroundings::Sober, Surroundings::Vivid, Surroundings::Desktop];
        let backdrops = [
            Backdrop::Plain,
            Backdrop::Gradient,
            Backdrop::Landscape,
            Backdrop::Pit,
            Backdrop::Chequers,
        ];
        Self {
            seed,
            cells: (0..rows)
                .map(|_| (0..columns).map(|_| Some(below(colours))).collect())
                .collect(),
            paints,
            style: Style::ALL[below(Style::ALL.len())],
            backdrop: backdrops[below(backdrops.len())],
            is_dark: below(2) == 0,
            surroundings: surroundings[below(surroundings.len())],
            pitch,
            margins: [(); 4].map(|()| below(4).min(1) as f32 * below(60) as f32),
            bar: below(3).min(1) as f32 * (16 + below(20)) as f32,
            noise: below(7) as f32,
            fall: None,
        }
    }

    /// These rows of digits, in clean balls on a plain ground.
    pub fn of(rows: &str) -> Self {
        let cell = |cell: char| cell.to_digit(11).map(|digit| digit as usize);
        Self {
            seed: 0,
            cells: rows.split_whitespace().map(|row| row.chars().map(cell).collect()).collect(),
            paints: PAINTS.to_vec(),
            style: Style::ShinyBalls,
            backdrop: Backdrop::Plain,
            surroundings: Surroundings::Sober,
            is_dark: true,
            pitch: [24.0; 2],
            margins: [30.0; 4],
            bar: 20.0,
            noise: 0.0,
            fall: None,
        }
    }

    /// With the tops of the columns gone, and some whole columns at the right.
    pub fn part_played(mut self) -> Self {
        let mut random = Rand32::new(self.seed + 1);
        let rows = self.cells.len();
        let columns = self.cells[0].len();
        let kept = columns - random.rand_range(0..columns as u32 / 3) as usize;
        let tallest = random.rand_range(4..rows as u32 + 1);
        for column in 0..columns {
            let height = if column < kept { random.rand_range(1..tallest + 1) } else { 0 };
            self.cells[..rows - height as usize].iter_mut().for_each(|row| row[column] = None);
        }
        self
    }

    /// With about a dozen bubbles left, of three colours at most.
    pub fn nearly_cleared(mut self) -> Self {
        let mut random = Rand32::new(self.seed + 1);
        let rows = self.cells.len();
        for column in 0..self.cells[0].len() {
            let height = if column < 6 { random.rand_range(1..5) } else { 0 };
            for (row, cells) in self.cells.iter_mut().enumerate() {
                let is_left = row + height as usize >= rows;
                cells[column] = cells[column].filter(|_| is_left).map(|colour| colour % 3);
            }
        }
        self
    }

    pub(super) fn falling(&self, lowest: Place, cells: f32) -> Self {
        Self { fall: Some((lowest, cells)), ..self.clone() }
    }

    pub fn bubbles(&self) -> Vec<Place> {
        let columns = self.cells[0].len();
        let places = (0..self.cells.len() * columns).map(|at| (at / columns, at % columns));
        places.filter(|&(row, column)| self.cells[row][column].is_some()).collect()
    }

    pub(super) fn group(&self, first: Place) -> Vec<Place> {
        let colour = |(row, column): Place| self.cells[row][column];
        let mut others = self.bubbles();
        others.retain(|&place| place != first && colour(place) == colour(first));
        let mut group = vec![first];
        let mut done = 0;
        while let Some(&(row, column)) = group.get(done) {
            let touches = |it: &mut Place| it.0.abs_diff(row) + it.1.abs_diff(column) == 1;
            group.extend(others.extract_if(.., touches));
            done += 1;
        }
        group
    }

    /// Where a cell is in the picture.
    pub fn cell(&self, (row, column): Place) -> Rectangle {
        let [width, height] = self.pitch;
        let [left, top] = self.corner();
        let left = left + self.margins[0] + width * column as f32;
        let top = top + self.bar + self.margins[1] + height * row as f32;
        Rectangle { left, top, width, height }
    }

    pub fn rows(&self) -> String {
        let cell = |cell: &Option<usize>| cell.map_or('.', |index| (b'0' + index as u8) as char);
        self.cells.iter().map(|row| row.iter().map(cell).collect::<String>() + "\n").collect()
    }

    pub fn draw(&self) -> Picture {
        let [left, top, right, bottom] = self.margins;
        let width = (left + self.pitch[0] * self.cells[0].len() as f32 + right).round();
        let height =
            (top + self.pitch[1] * self.cells.len() as f32 + bottom + 2.0 * self.bar).round();
        let mut random = Rand32::new(self.seed);
        let window = Picture::of(width as usize, height as usize, |x, y| {
            let at = |dx: f32, dy: f32| self.paint(x as f32 + dx, y as f32 + dy, height);
            let paint = mix(
                mix(at(0.1, 0.4), at(0.6, 0.1), 0.5),
                mix(at(0.4, 0.9), at(0.9, 0.6), 0.5),
                0.5,
            );
            paint.map(|part| part + self.noise * (2.0 * random.rand_float() - 1.0))
        });
        self.surround(window)
    }

    fn paint(&self, x: f32, y: f32, height: f32) -> Paint {
        let in_bar = y.min(height - y);
        if in_bar < self.bar {
            return self.in_bar(x, in_bar / self.bar);
        }
        let across = (x - self.margins[0]) / self.pitch[0];
        let down = (y - self.bar - self.margins[1]) / self.pitch[1];
        let cell = |across: f32, down: f32| {
            let row = self.cells.get(down as usize).filter(|_| down >= 0.0 && across >= 0.0)?;
            row.get(across as usize).copied()
        };
        let bubble = || {
            let down = cell(across, down).and(self.landed(across, down))?;
            let colour = cell(across, down)??;
            let point = Point { x: 2.0 * across.fract() - 1.0, y: 2.0 * down.fract() - 1.0 };
            let nearest =
                [cell(across + point.x.signum(), down), cell(across, down + point.y.signum())];
            self.style.paint(
                colour,
                self.paints[colour],
                point,
                nearest.map(|it| it == Some(Some(colour))),
            )
        };
        let is_odd = (across as usize + down as usize) % 2 == 1;
        bubble().unwrap_or_else(|| self.behind(x, y / height, cell(across, down).map(|_| is_odd)))
    }

    /// How far down a point will be when its bubble has landed. There is none in the gap under that.
    fn landed(&self, across: f32, down: f32) -> Option<f32> {
        match self.fall {
            Some(((row, column), cells)) if across as usize == column && down as usize <= row => {
                Some(down + cells).filter(|&down| down as usize <= row)
            }
            _ => Some(down),
        }
    }
}
