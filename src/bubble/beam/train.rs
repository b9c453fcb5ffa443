//! Trains the two networks by self-play on random boards, and rewrites their files:
//!
//! ```text
//! cargo test --release --lib train -- --ignored --nocapture
//! ```
//!
//! After each run of the beam, a network learns to pick the positions on the run's best play out
//! from the others that had as many bubbles.

use std::{array, collections::VecDeque, fs, path::Path};

use bytemuck::Zeroable;
use oorandom::Rand32;

use super::{
    Beam, Plan,
    features::Features,
    guide::{Guide, colours_to_save},
    network::{Hidden, Network},
};
use crate::bubble::{
    Board, Colour, Monitor, Order, Rules, Scoring, Slide,
    kernel::{self, Kernel},
    position::{Position, Scorer},
    shared::Shared,
};

const WIDTH: usize = 40;
const RIVALS: usize = 15;
const CONTESTS_KEPT: usize = 20_000;
const CONTESTS_IN_STEP: usize = 64;
const STEPS_PER_GAME: usize = 6;
const FIRST_LEARNING_RATE: f32 = 0.002;

/// The features and hope of a position on a best play, and then those of its rivals.
type Contest = [(Features, f32); 1 + RIVALS];

struct Course {
    file: &'static str,
    /// Most games are played under these rules, on boards of these rows and columns.
    rules: Rules,
    size: (u32, u32),
    games: usize,
    /// The lead in points that makes a position e times as likely to win. A higher one gives the
    /// network more say against the points in hand.
    temperature: f32,
}

#[test]
#[ignore = "takes minutes, and rewrites the network's file"]
fn train_for_free_order() {
    let rules = Rules::new(Order::FREE, Scoring::SameGame);
    Course { file: "free-order.bin", rules, size: (15, 15), games: 3_000, temperature: 80.0 }.run();
}

#[test]
#[ignore = "takes minutes, and rewrites the network's file"]
fn train_for_fixed_order() {
    let rules = Rules::default();
    Course { file: "fixed-order.bin", rules, size: (16, 11), games: 8_000, temperature: 20.0 }
        .run();
}

impl Course {
    fn run(&self) {
        self.run_with(kernel::Narrow(fearless_simd::Level::new().as_avx2().unwrap()));
    }

    fn run_with<K: Kernel>(&self, kernel: K) {
        let (mut random, mut beam) = (Rand32::new(1), Beam::new(false));
        beam.reset(64 << 20);
        let (mut learner, mut contests) = (Learner::new(&mut random), VecDeque::new());
        beam.network = learner.average;
        let before = self.exam(kernel, &mut beam);
        for game in 0..self.games {
            let (rules, board) = self.varied_game(&mut random);
            contests.extend(play(kernel, &mut beam, rules, &board, &mut random).1);
            contests.drain(..contests.len().saturating_sub(CONTESTS_KEPT));
            let rate = FIRST_LEARNING_RATE * (1.0 - 0.9 * game as f32 / self.games as f32);
            for _ in 0..if contests.len() > CONTESTS_KEPT / 10 { STEPS_PER_GAME } else { 0 } {
                let batch =
                    (0..CONTESTS_IN_STEP).map(|_| &contests[pick(&mut random, contests.len())]);
                learner.step(batch, self.temperature, rate);
            }
            beam.network = learner.average;
        }
        let after = self.exam(kernel, &mut beam);
        println!("{}: mean score at width {WIDTH} from {before} to {after}", self.file);
        assert!(after > before, "training did not help, so the file stays as it is");
        let bytes: Vec<u8> =
            beam.network.weights_mut().iter().flat_map(|w| w.to_le_bytes()).collect();
        fs::write(Path::new(file!()).with_file_name(self.file), bytes).unwrap();
    }

    /// The mean score on boards that are not trained on.
    fn exam<K: Kernel>(&self, kernel: K, beam: &mut Beam<K>) -> i32 {
        let [mut dealer, mut random] = [2, 3].map(Rand32::new);
        let score =
            |_| play(kernel, beam, self.rules, &deal(&mut dealer, self.size, 5), &mut random).0;
        (0..200).map(score).sum::<i32>() / 200
    }

    /// One game in four has another size, scoring or number of colours.
    fn varied_game(&self, random: &mut Rand32) -> (Rules, Board) {
        if pick(random, 4) > 0 {
            return (self.rules, deal(random, self.size, 5));
        }
        let scoring = [Scoring::Breaker, Scoring::SameGame][pick(random, 2)];
        let (size, colours) =
            ((random.rand_range(8..17), random.rand_range(8..17)), 3 + pick(random, 3));
        (Rules::new(self.rules.order, scoring), deal(random, size, colours))
    }
}

fn pick(random: &mut Rand32, count: usize) -> usize {
    random.rand_range(0..count as u32) as usize
}

fn deal(random: &mut Rand32, (rows, columns): (u32, u32), colours: usize) -> Board {
    let cells: Vec<_> =
        (0..rows * columns).map(|_| Some(Colour::ALL[pick(random, colours)])).collect();
    Board::new(columns as usize, &cells, Slide::Right).unwrap()
}

/// Runs the beam, and returns its score with a contest for each position on its best play.
fn play<K: Kernel>(
    kernel: K,
    beam: &mut Beam<K>,
    rules: Rules,
    board: &Board,
    random: &mut Rand32,
) -> (i32, Vec<Contest>) {
    let (scorer, monitor) = (Scorer::new(rules), Monitor::new());
    let root = Position::new(kernel, &scorer, board);
    let saved = colours_to_save(&scorer, root.tally.census)[0];
    let plan = Plan { opening: &[], saved, width: WIDTH, is_parallel: false };
    let best = beam.run(&Shared::new(&scorer, &monitor, None, false, i32::MAX), root, plan);

    let guide = Guide::new(&scorer, &beam.network, saved, root.tally.census);
    let bubbles = |position: &Position<K>| position.tally.census.total();
    let contest = |moves| {
        let winner = root.after(&scorer, &best.choices[..moves]);
        let layer: Vec<_> =
            beam.positions.iter().filter(|other| bubbles(other) == bubbles(&winner)).collect();
        let entry = |place| {
            let position = if place == 0 { &winner } else { layer[pick(random, layer.len())] };
            (guide.features(position), guide.hope(position))
        };
        (layer.len() > 1).then(|| array::from_fn(entry))
    };
    (best.score, (1..best.choices.len()).filter_map(contest).collect())
}

/// Gradient ascent by Adam, on the log of the chance that a softmax gives each contest's winner.
struct Learner {
    network: Network,
    momentum: Network,
    variance: Network,
    /// The network over its latest steps, which plays more steadily.
    average: Network,
}

impl Learner {
    fn new(random: &mut Rand32) -> Self {
        let mut network = Network::zeroed();
        network.inputs.as_flattened_mut().fill_with(|| 0.3 * (random.rand_float() - 0.5));
        Self { network, momentum: Network::zeroed(), variance: Network::zeroed(), average: network }
    }

    fn step<'c>(
        &mut self,
        contests: impl Iterator<Item = &'c Contest>,
        temperature: f32,
        rate: f32,
    ) {
        let mut gradient = Network::zeroed();
        contests.for_each(|contest| self.add_gradient(contest, temperature, &mut gradient));
        let Self { network, momentum, variance, average } = self;
        let [weights, momentum, variance, average] =
            [network, momentum, variance, average].map(Network::weights_mut);
        for (index, &slope) in gradient.weights_mut().iter().enumerate() {
            momentum[index] += 0.1 * (slope - momentum[index]);
            variance[index] += 0.01 * (slope * slope + 1e-10 - variance[index]);
            weights[index] += rate * momentum[index] / variance[index].sqrt();
            average[index] += 0.02 * (weights[index] - average[index]);
        }
    }

    fn add_gradient(&self, contest: &Contest, temperature: f32, gradient: &mut Network) {
        let network = &self.network;
        let hidden = contest.each_ref().map(|(features, _)| network.hidden(features));
        let values: [f32; 1 + RIVALS] =
            array::from_fn(|at| contest[at].1 + network.output(&hidden[at]));
        let highest = values.into_iter().fold(f32::MIN, f32::max);
        // The floor keeps the arithmetic clear of subnormal numbers, which are very slow.
        let odds = values.map(|value| ((value - highest) / temperature).max(-20.0).exp());
        for (place, ((features, _), hidden)) in contest.iter().zip(hidden).enumerate() {
            let error = f32::from(place == 0) - odds[place] / odds.iter().sum::<f32>();
            let slopes: Hidden = array::from_fn(|unit| {
                gradient.outputs[unit] += error * hidden[unit];
                error * network.outputs[unit] * if hidden[unit] > 0.0 { 1.0 } else { Network::LEAK }
            });
            for (weights, feature) in gradient.inputs.iter_mut().zip(features) {
                weights
                    .iter_mut()
                    .zip(slopes)
                    .for_each(|(weight, slope)| *weight += feature * slope);
            }
        }
    }
}
