//! One thread's runs of the beam: ever wider, each with another strategy.
//!
//! The bubbles that a run leaves get the *blame*, and later runs try harder to find them partners.

use std::array;

use super::{
    cells::{COLUMNS, Cell},
    position::{MOST_TAG, Position},
    rating::{MESS_COSTS, Strategy, mix},
    worth::{Line, UNCLEARED, Worth},
};
use crate::bubble::game::{Board, Colour, Goal, Slide};

/// The share of its blame that a bubble keeps from one run to the next.
const BLAME_KEPT: f32 = 0.9;
const TAGS_PER_BLAME: f32 = 1.5;
/// Each cost varies by up to this share from run to run.
const COST_NOISE: f32 = 0.2;
/// What a typical move's points count as beside the mess, at the least and at the most.
const GREEDS: [f32; 2] = [0.3, 30.0];

/// The choices that make a strategy, each from 0 to 1.
#[derive(Clone, Copy)]
struct Taste {
    greed: f32,
    colour: f32,
    gathering: f32,
}

pub struct Hunt<'a> {
    worth: &'a Worth,
    root: &'a Position,
    /// By the column and the height that a bubble starts at.
    blame: [[f32; Board::MAX_SIDE]; COLUMNS.end],
    draws: u64,
    latest: Taste,
    /// The taste of the best run so far, with the worth of its game.
    best: Option<(Taste, i32)>,
}

impl<'a> Hunt<'a> {
    pub fn new(worth: &'a Worth, root: &'a Position, seed: u32) -> Self {
        let blame = [[0.0; Board::MAX_SIDE]; COLUMNS.end];
        let latest = Taste { greed: 0.5, colour: 0.0, gathering: 0.5 };
        Self { worth, root, blame, draws: u64::from(seed) << 32, latest, best: None }
    }

    /// The root, with each bubble's blame as its tag.
    pub fn start(&self) -> Position {
        let mut start = self.root.clone();
        for cell in self.bubbles().into_iter().flatten() {
            let tag = (self.blame_of(cell) * TAGS_PER_BLAME).round() as u32;
            start.set_tag(cell, tag.min(MOST_TAG));
        }
        start
    }

    /// The strategy for the next run, when the best game of any thread is worth `best`.
    pub fn next_strategy(&mut self, best: i32) -> Strategy {
        self.latest = self.next_taste();
        let mess_costs =
            MESS_COSTS.map(|cost| cost * (1.0 + COST_NOISE * (2.0 * self.draw() - 1.0)));
        let worth = self.worth;
        let commonest = self.root.census.iter().copied().max().unwrap_or(0);
        let usual_size = commonest.min(worth.rules.smallest() as u32 + 1).max(1);
        let usual_points = worth.of_group(usual_size) as f32;
        let mut strategy = Strategy {
            mess_costs,
            greed: 0.0,
            points_per_bubble: usual_points / usual_size as f32,
            points_per_group: 0.0,
            saved: None,
        };
        // Until the goal has been reached at all, nothing else matters.
        if best <= UNCLEARED {
            return strategy;
        }
        let [least, most] = GREEDS;
        strategy.greed =
            least * (most / least).powf(self.latest.greed) / usual_points.abs().max(1.0);
        if worth.rules.goal == Goal::FewestMoves {
            strategy.greed *= most;
            strategy.points_per_bubble *= self.latest.gathering / 2.0;
            strategy.points_per_group = self.latest.gathering / 2.0 - 1.0;
        } else {
            strategy.saved = self.colour_to_save(strategy.points_per_bubble);
        }
        strategy
    }

    /// Takes the game that the latest strategy found.
    pub fn learn(&mut self, line: &Line) {
        if self.best.is_none_or(|(_, worth)| line.score > worth) {
            self.best = Some((self.latest, line.score));
        }
        self.blame.as_flattened_mut().iter_mut().for_each(|blame| *blame *= BLAME_KEPT);
        for cell in self.left_by(line) {
            self.blame[usize::from(cell.x)][usize::from(cell.height)] += 1.0;
        }
    }

    /// Every other one is near the best so far.
    fn next_taste(&mut self) -> Taste {
        let [kind, greed, colour, gathering] = array::from_fn(|_| self.draw());
        let near = |best: f32, drawn: f32| (best + (drawn - 0.5) / 4.0).clamp(0.0, 1.0);
        match self.best {
            None => self.latest,
            Some((best, _)) if kind < 0.5 => Taste {
                greed: near(best.greed, greed),
                colour: best.colour,
                gathering: near(best.gathering, gathering),
            },
            Some(_) => Taste { greed, colour, gathering },
        }
    }

    /// One of the commonest colours, if one group of it is worth much more than several.
    fn colour_to_save(&self, points_per_bubble: f32) -> Option<(Colour, f32)> {
        let count_of = |colour: Colour| self.root.census[colour as usize];
        let mut colours = Colour::ALL.to_vec();
        colours.sort_by_key(|&colour| std::cmp::Reverse(count_of(colour)));
        let most = count_of(colours[0]);
        colours.retain(|&colour| count_of(colour) >= most - most / 4);
        let colour = colours[(self.latest.colour.powi(2) * colours.len() as f32) as usize];
        let each = self.worth.of_colour(count_of(colour)) as f32 / count_of(colour) as f32;
        let points_per_joint = each * self.latest.gathering.powi(2) / 2.0;
        (each > 2.0 * points_per_bubble.abs()).then_some((colour, points_per_joint))
    }

    /// Where the bubbles that `line` leaves were at the start.
    fn left_by(&self, line: &Line) -> Vec<Cell> {
        let mut position = self.root.clone();
        let mut stacks = self.bubbles();
        for &first in &line.choices {
            let group = position.group_from(first);
            for x in group.columns().rev() {
                let mut cells = (0..).map(|height| Cell { x: x as u8, height });
                stacks[x].retain(|_| cells.next().is_some_and(|cell| !group.contains(cell)));
                if stacks[x].is_empty() && self.worth.rules.slide != Slide::None {
                    stacks.remove(x);
                }
            }
            self.worth.play(&mut position, &group);
        }
        stacks.concat()
    }

    /// Those of the root, by column.
    fn bubbles(&self) -> Vec<Vec<Cell>> {
        let occupied = self.root.occupied();
        let stack = |x: usize| {
            let heights = 0..occupied[x].count_ones() as u8;
            heights.map(|height| Cell { x: x as u8, height }).collect()
        };
        (0..COLUMNS.end).map(stack).collect()
    }

    fn blame_of(&self, cell: Cell) -> f32 {
        self.blame[usize::from(cell.x)][usize::from(cell.height)]
    }

    /// From 0 up to 1.
    fn draw(&mut self) -> f32 {
        const BITS: u32 = f32::MANTISSA_DIGITS;
        self.draws += 1;
        (mix(mix(self.draws, 0), 0) >> (64 - BITS)) as f32 / (1 << BITS) as f32
    }
}
