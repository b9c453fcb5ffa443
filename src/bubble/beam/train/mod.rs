//! Trains the beam's networks by self-play on random boards. `examples/train.rs` runs it.
//!
//! After each run of the beam, a network learns to pick the positions on the run's best play out
//! from the others that had as many bubbles. Later games are played by the network so far.

mod learner;
#[cfg(test)]
mod tests;

use std::{array, collections::VecDeque};

use fearless_simd::Simd;
use oorandom::Rand32;
use rayon::prelude::*;

use self::learner::{Contest, Learner};
use super::{
    Beam, Plan,
    features::Features,
    guide::{Guide, colours_to_save},
    network::Network,
};
use crate::bubble::{
    Board, Colour, InstructionSet, Monitor, Order, Rules, Scoring, Slide,
    kernel::{Kernel, KernelUser, Narrow, fingerprint},
    position::{Position, Scorer},
    shared::Shared,
};

const GAMES_IN_ROUND: usize = 16;
const CONTESTS_KEPT: usize = 100_000;
const CONTESTS_IN_STEP: usize = 256;
const STEPS_IN_ROUND: usize = 16;
const FIRST_LEARNING_RATE: f32 = 0.002;

/// How one network is trained.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// The name of its file in `src/bubble/beam/`.
    pub file: &'static str,
    /// Most games are played under these rules, on boards of these rows and columns.
    rules: Rules,
    size: (u32, u32),
    /// The others are played under one of these, on boards of other sizes and fewer colours.
    other_scorings: &'static [Scoring],
    rounds: usize,
    /// The beam's width in the first round and in the last.
    widths: (usize, usize),
    temperature: f32,
}

const GATHERING: &[Scoring] = &[
    Scoring::Breaker,
    Scoring::SameGame,
    Scoring::JsGames,
    Scoring::CodinGame,
    Scoring::Tatham,
    Scoring::PopStar,
];

/// One for each network.
pub const COURSES: [Course; 3] = [
    Course {
        file: "free-order.bin",
        rules: Rules { order: Order::FREE, scoring: Scoring::SameGame },
        size: (15, 15),
        other_scorings: GATHERING,
        rounds: 1000,
        widths: (40, 200),
        temperature: 55.0,
    },
    Course {
        file: "fixed-order.bin",
        rules: Rules { order: Order::CONTEST, scoring: Scoring::Breaker },
        size: (16, 11),
        other_scorings: GATHERING,
        rounds: 600,
        widths: (20, 100),
        temperature: 20.0,
    },
    Course {
        file: "clearing.bin",
        rules: Rules { order: Order::FREE, scoring: Scoring::Clear },
        size: (10, 10),
        other_scorings: &[Scoring::Clear],
        rounds: 300,
        widths: (10, 40),
        temperature: 80.0,
    },
];

impl Course {
    /// The bytes of the network's file. `report` is told now and then how training is going.
    pub fn run(self, seed: u64, report: &dyn Fn(String)) -> Vec<u8> {
        let training = Training { course: self, seed, report };
        InstructionSet::fastest()
            .run(training)
            .map_or(Vec::new(), |network| bytemuck::bytes_of(&network).to_vec())
    }

    /// One game in five has another size, scoring or number of colours.
    fn varied_game(&self, random: &mut Rand32) -> (Rules, Board) {
        if pick(random, 5) > 0 {
            return (self.rules, deal(random, self.size, 5));
        }
        let scoring = self.other_scorings[pick(random, self.other_scorings.len())];
        let (size, colours) =
            ((random.rand_range(8..17), random.rand_range(8..17)), 3 + pick(random, 3));
        (Rules::new(self.rules.order, scoring), deal(random, size, colours))
    }
}

struct Training<'a> {
    course: Course,
    seed: u64,
    report: &'a dyn Fn(String),
}

impl KernelUser for Training<'_> {
    type Output = Network;

    fn with<S: Simd>(self, simd: S) -> Network {
        let (course, kernel, mut random) = (self.course, Narrow(simd), Rand32::new(self.seed));
        let (mut learner, mut contests) =
            (Learner::new(course.temperature, &mut random), VecDeque::new());
        let (mut scores, mut chances) = (Vec::new(), Vec::new());
        for round in 0..course.rounds {
            let done = round as f32 / course.rounds as f32;
            let width = course.widths.0
                + ((course.widths.1 - course.widths.0) as f32 * done * done) as usize;
            let (network, games) = (
                learner.network(),
                [(); GAMES_IN_ROUND].map(|()| (course.varied_game(&mut random), random.rand_u32())),
            );
            let play = |((rules, board), seed): &((Rules, Board), u32)| {
                play(kernel, network, *rules, board, width, &mut Rand32::new((*seed).into()))
            };
            for ((score, more), ((rules, board), _)) in games
                .par_iter()
                .with_max_len(1)
                .map(play)
                .collect::<Vec<_>>()
                .into_iter()
                .zip(&games)
            {
                scores.extend(
                    (*rules == course.rules
                        && (board.rows() as u32, board.columns() as u32) == course.size)
                        .then_some(score),
                );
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
                let (score, chance) = (
                    scores.iter().sum::<i32>() / scores.len().max(1) as i32,
                    chances.iter().sum::<f32>() / chances.len() as f32,
                );
                (self.report)(format!(
                    "{}: round {}, width {width}, mean score {score}, winner's chance {chance:.3}",
                    course.file,
                    round + 1
                ));
                (scores, chances) = Default::default();
            }
        }
        let mut network = learner.network();
        (network.version, network.features_fingerprint) =
            (Network::VERSION, features_fingerprint(kernel));
        network
    }
}

/// A hash of the features of each position of a few fixed games.
fn features_fingerprint<K: Kernel>(kernel: K) -> u64 {
    let (mut random, mut all, network) = (Rand32::new(0), Vec::new(), bytemuck::Zeroable::zeroed());
    for course in COURSES.iter().cycle().take(30) {
        let (rules, board) = course.varied_game(&mut random);
        let scorer = Scorer::new(rules);
        let root = Position::new(kernel, &scorer, &board);
        let (choices, saved) =
            (root.play_out(&scorer, &[]).choices, colours_to_save(&scorer, root.tally.census)[0]);
        let guide = Guide::new(&scorer, &network, saved, root.tally.census);
        all.extend(
            (0..choices.len()).map(|moves| rate(&guide, &root.after(&scorer, &choices[..moves])).0),
        );
    }
    fingerprint(all.as_flattened()).0
}

fn pick(random: &mut Rand32, count: usize) -> usize {
    random.rand_range(0..count as u32) as usize
}

fn deal(random: &mut Rand32, (rows, columns): (u32, u32), colours: usize) -> Board {
    let cells: Vec<_> =
        (0..rows * columns).map(|_| Some(Colour::ALL[pick(random, colours)])).collect();
    Board::new(columns as usize, &cells, Slide::Right).expect("a full board is at rest")
}

#[inline(never)]
fn rate<K: Kernel>(guide: &Guide<'_>, position: &Position<K>) -> (Features, i32) {
    position.board.kernel.run(
        #[inline(always)]
        || (guide.features(position), guide.hope(position)),
    )
}

/// Runs the beam, and returns its score with a contest for each position on its best play.
fn play<K: Kernel>(
    kernel: K,
    network: Network,
    rules: Rules,
    board: &Board,
    width: usize,
    random: &mut Rand32,
) -> (i32, Vec<Contest>) {
    let (scorer, monitor) = (Scorer::new(rules), Monitor::new());
    let root = Position::new(kernel, &scorer, board);
    let mut beam = Beam { network, kept_layers: usize::MAX, ..Beam::new(&scorer, usize::MAX) };
    let saved = colours_to_save(&scorer, root.tally.census)[0];
    let plan = Plan { opening: &[], saved, width, is_parallel: false };
    let (best, history) =
        beam.run_with_history(&Shared::new(&scorer, &monitor, None, false, i32::MAX), root, plan);

    let (guide, mut winner) = (Guide::new(&scorer, &network, saved, root.tally.census), root);
    let bubbles = |position: &Position<K>| position.tally.census.total();
    let contest = |choice| {
        winner = winner.after(&scorer, &[choice]);
        let layer = history.layer((bubbles(&root) - bubbles(&winner)) as usize);
        let entry = |place| {
            rate(&guide, if place == 0 { &winner } else { &layer[pick(random, layer.len())] })
        };
        (layer.len() > 1).then(|| array::from_fn(entry))
    };
    (best.score, best.choices.iter().copied().filter_map(contest).collect())
}
