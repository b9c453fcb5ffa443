//! Trains the beam's networks by self-play on random boards. `examples/train.rs` runs it.
//!
//! After each run of the beam, a network learns to pick the positions that led to the run's best
//! score out from the others that had as many bubbles. Later games are played by the network so far.

mod contest;
mod gradient;
mod learner;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

use fearless_simd::Simd;
use oorandom::Rand32;
use rayon::prelude::*;

use self::{
    contest::{pick, play},
    learner::Learner,
};
use super::{
    guide::{Guide, colours_to_save},
    network::{Network, WeightFile},
};
use crate::bubble::{
    game::{Board, Colour, Game, Order, Rules, Scoring},
    solver::tuned::{
        kernel::{Cells, InstructionSet, Kernel, KernelUser, Narrow, fingerprint},
        position::{Position, Scorer},
    },
};

const GAMES_IN_ROUND: usize = 32;
const CONTESTS_KEPT: usize = 600_000;
const CONTESTS_IN_STEP: usize = 128;
const STEPS_IN_ROUND: usize = 48;
const FIRST_LEARNING_RATE: f32 = 0.0012;

/// How one network is trained.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// The name of its file in `src/bubble/solver/tuned/beam/`.
    pub file: &'static str,
    /// Most games are played in this order and scoring, on boards of these rows and columns.
    order: Order,
    scoring: Scoring,
    size: (u32, u32),
    /// The others are played under one of these, on boards of other sizes and fewer colours.
    other_scorings: &'static [Scoring],
    rounds: usize,
    /// The beam's width in the first round and in the last.
    widths: (usize, usize),
    temperature: f32,
}

const GATHERING: &[Scoring] = &[
    Scoring::BREAKER,
    Scoring::SAMEGAME,
    Scoring::JSGAMES,
    Scoring::CODINGAME,
    Scoring::TATHAM,
    Scoring::POPSTAR,
];

/// One for each network.
pub const COURSES: [Course; 3] = [
    Course {
        file: "free-order.bin",
        order: Order::FREE,
        scoring: Scoring::SAMEGAME,
        size: (15, 15),
        other_scorings: GATHERING,
        rounds: 1000,
        widths: (30, 260),
        temperature: 55.0,
    },
    Course {
        file: "fixed-order.bin",
        order: Order::CONTEST,
        scoring: Scoring::BREAKER,
        size: (16, 11),
        other_scorings: GATHERING,
        rounds: 500,
        widths: (15, 90),
        temperature: 20.0,
    },
    Course {
        file: "clearing.bin",
        order: Order::FREE,
        scoring: Scoring::CLEAR,
        size: (10, 10),
        other_scorings: &[Scoring::CLEAR],
        rounds: 200,
        widths: (10, 40),
        temperature: 80.0,
    },
];

impl Course {
    /// The bytes of the network's file. `report` is told now and then how training is going.
    #[cfg(feature = "train")]
    pub fn run(self, seed: u64, report: &dyn Fn(String)) -> Vec<u8> {
        let training = Training { course: self, seed, report };
        InstructionSet::fastest()
            .run(training)
            .map_or(Vec::new(), |network| bytemuck::bytes_of(&network).to_vec())
    }

    /// One game in eight has colours that are even or lopsided, and one in eight has another size,
    /// scoring or number of colours.
    fn varied_game(&self, random: &mut Rand32) -> (Scoring, Game) {
        match pick(random, 16) {
            0 => return (self.scoring, shuffled(random, self.size, 0)),
            1 => return (self.scoring, shuffled(random, self.size, 12)),
            2 | 3 => {}
            _ => return (self.scoring, deal(random, self.size, 5)),
        }
        let scoring = self.other_scorings[pick(random, self.other_scorings.len())];
        let size = (random.rand_range(8..17), random.rand_range(8..17));
        let colours = 3 + pick(random, 3);
        (scoring, deal(random, size, colours))
    }
}

struct Training<'a> {
    course: Course,
    seed: u64,
    report: &'a dyn Fn(String),
}

impl KernelUser for Training<'_> {
    type Output = WeightFile;

    fn with<S: Simd>(self, simd: S) -> WeightFile {
        let course = self.course;
        let kernel = Narrow(simd);
        let mut random = Rand32::new(self.seed);
        let mut learner = Learner::new(course.temperature, &mut random);
        let mut contests = VecDeque::new();
        let mut scores = Vec::new();
        let mut chances = Vec::new();
        for round in 0..course.rounds {
            let done = round as f32 / course.rounds as f32;
            let width = course.widths.0
                + ((course.widths.1 - course.widths.0) as f32 * done * done) as usize;
            let network = Network::new(&learner.weights());
            let games =
                [(); GAMES_IN_ROUND].map(|()| (course.varied_game(&mut random), random.rand_u32()));
            let play = |((scoring, game), seed): &((Scoring, Game), u32)| {
                let scorer = Scorer::new(course.order, *scoring);
                play(kernel, &network, scorer, game, width, &mut Rand32::new((*seed).into()))
            };
            let results: Vec<_> = games.par_iter().with_max_len(1).map(play).collect();
            for ((score, more), ((scoring, game), _)) in results.into_iter().zip(&games) {
                let size = (game.board().rows() as u32, game.board().columns() as u32);
                if *scoring == course.scoring && size == course.size {
                    scores.push(score);
                }
                contests.extend(more);
            }
            contests.drain(..contests.len().saturating_sub(CONTESTS_KEPT));
            for _ in 0..STEPS_IN_ROUND.min(contests.len() / CONTESTS_IN_STEP) {
                let batch: Vec<_> = (0..CONTESTS_IN_STEP)
                    .map(|_| &contests[pick(&mut random, contests.len())])
                    .collect();
                chances.push(learner.step(
                    kernel,
                    &batch,
                    FIRST_LEARNING_RATE * (1.0 - 0.95 * done),
                ));
            }
            if (round + 1).is_multiple_of(course.rounds.div_ceil(10)) {
                let score = scores.iter().sum::<i32>() / scores.len().max(1) as i32;
                let chance = chances.iter().sum::<f32>() / chances.len() as f32;
                (self.report)(format!(
                    "{}: round {}, width {width}, mean score {score}, winner's chance {chance:.3}",
                    course.file,
                    round + 1
                ));
                scores.clear();
                chances.clear();
            }
        }
        WeightFile {
            version: WeightFile::VERSION,
            features_fingerprint: features_fingerprint(kernel),
            phases: learner.weights(),
        }
    }
}

/// A hash of the features of each position of a few fixed games.
fn features_fingerprint<K: Kernel>(kernel: K) -> u64 {
    let mut random = Rand32::new(0);
    let mut all = Vec::new();
    for course in COURSES.iter().cycle().take(30) {
        let (scoring, board) = course.varied_game(&mut random);
        let scorer = Scorer::new(course.order, scoring);
        let root = Position::new(kernel, &scorer, &board);
        let choices = root.play_out(&scorer, &mut |_| None).choices;
        let saved = colours_to_save(&scorer, root.tally.census)[0];
        let guide = Guide::new(&scorer, saved, root.tally.census);
        for moves in 0..choices.len() {
            let position = root.after(&scorer, &choices[..moves]);
            kernel.run(
                #[inline(always)]
                || {
                    let features = guide.features(&position);
                    let bytes = features.marks.by_cell();
                    all.extend(bytemuck::bytes_of(&features.counts));
                    features.marks.bubbles.each(|cell| all.extend(bytes.of(cell)));
                },
            );
        }
    }
    fingerprint::<u8>(&all).0
}

pub(crate) fn deal(random: &mut Rand32, (rows, columns): (u32, u32), colours: usize) -> Game {
    let cells: Vec<_> =
        (0..rows * columns).map(|_| Some(Colour::ALL[pick(random, colours)])).collect();
    game_of(columns, &cells)
}

/// A board with as many of each colour, apart from `extra` percent that are all of one.
fn shuffled(random: &mut Rand32, (rows, columns): (u32, u32), extra: usize) -> Game {
    let count = (rows * columns) as usize;
    let colour = |index| Colour::ALL[if 100 * index < extra * count { 0 } else { index % 5 }];
    let mut cells: Vec<_> = (0..count).map(colour).map(Some).collect();
    for last in 1..count {
        cells.swap(last, pick(random, last + 1));
    }
    game_of(columns, &cells)
}

/// Only its board and its slide count, as the other rules come from a [`Scorer`].
fn game_of(columns: u32, cells: &[Option<Colour>]) -> Game {
    let board = Board::new(columns as usize, cells).expect("a full board is at rest");
    Game::new(board, Rules::default()).expect("it has five colours at most")
}
