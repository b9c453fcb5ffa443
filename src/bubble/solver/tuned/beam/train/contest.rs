//! What a network learns from: which positions of a finished run led to its best score.

use std::{array, sync::Arc};

use oorandom::Rand32;

use crate::bubble::{
    game::Game,
    solver::{
        monitor::Monitor,
        stop::Stop,
        tuned::{
            beam::{
                Beam, Plan,
                guide::{Guide, colours_to_save},
                history::History,
                network::Network,
            },
            kernel::{Bits, Kernel},
            position::{Bitboard, Census, Position, Rank, Scorer, Settled},
            shared::Shared,
        },
        work::Work,
    },
};

pub const ENTRANTS: usize = 16;
pub const WINNERS: usize = 4;
/// A play that is this close to the best wins too.
const NEAR_POINTS: i32 = 10;

/// What the contests of one game share.
struct Setting {
    scorer: Scorer,
    saved: Rank,
    start: Census,
}

/// Positions of one layer: first the winners, and then their rivals, drawn from the whole layer.
pub struct Contest<K: Kernel> {
    setting: Arc<Setting>,
    pub entrants: [Position<K>; ENTRANTS],
}

impl<K: Kernel> Contest<K> {
    pub fn guide(&self) -> Guide<'_> {
        Guide::new(&self.setting.scorer, self.setting.saved, self.setting.start)
    }
}

/// Runs the beam, and returns its score with contests from a third of its layers.
pub fn play<K: Kernel>(
    kernel: K,
    network: &Network,
    scorer: Scorer,
    game: &Game,
    width: usize,
    random: &mut Rand32,
) -> (i32, Vec<Contest<K>>) {
    let monitor = Monitor::new();
    let root = Position::new(kernel, &scorer, game);
    let start = root.tally.census;
    let mut beam = Beam { network, kept_layers: usize::MAX, bytes: usize::MAX, peak_bytes: 0 };
    let saved = colours_to_save(&scorer, start)[0];
    let plan = Plan::plain(saved, width);
    let work = Work::new(&monitor);
    let shared = Shared::new(&scorer, Stop::when_cancelled(&monitor), &work, i32::MAX);
    let (best, history) =
        beam.run_with_history(&shared, root, plan).expect("training has the memory it needs");
    let winners = kernel.run(
        #[inline(always)]
        || winners(&scorer, &history, start.total() as usize, best.score - NEAR_POINTS),
    );
    let setting = Arc::new(Setting { scorer, saved, start });
    let mut contests = Vec::new();
    for (broken, winners) in winners.iter().enumerate() {
        let layer = history.layer(broken);
        if (1..layer.len()).contains(&winners.len()) && pick(random, 3) == 0 {
            let entrants = array::from_fn(|place| {
                if place < WINNERS {
                    winners[pick(random, winners.len())].0
                } else {
                    layer[pick(random, layer.len())]
                }
            });
            contests.push(Contest { setting: setting.clone(), entrants });
        }
    }
    (best.score, contests)
}

/// For each layer, its positions from which moves within the beam lead to a score of `goal`, each
/// with the points that it needs to have for that.
#[inline(always)]
fn winners<K: Kernel>(
    scorer: &Scorer,
    history: &History<K>,
    bubbles: usize,
    goal: i32,
) -> Vec<Vec<(Position<K>, i32)>> {
    let mut winners: Vec<Vec<(Position<K>, i32)>> = vec![Vec::new(); bubbles + 1];
    for broken in (0..=bubbles).rev() {
        for position in history.layer(broken) {
            let mut groups = position.groups();
            let mut spare = -1;
            while let Some(group) = groups.next(scorer, &position.board) {
                let mut child = *position;
                if let Settled::Over = child.play_on(scorer, group, i32::MIN) {
                    spare = spare.max(child.tally.final_score(scorer) - goal);
                }
                for (winner, needed) in &winners[bubbles - child.tally.census.total() as usize] {
                    if is_same_board(&winner.board, &child.board) {
                        spare = spare.max(child.tally.points - needed);
                    }
                }
            }
            if spare >= 0 {
                winners[broken].push((*position, position.tally.points - spare));
            }
        }
    }
    winners
}

#[inline(always)]
fn is_same_board<K: Kernel>(one: &Bitboard<K>, other: &Bitboard<K>) -> bool {
    let [a, b, c] = one.planes;
    let [x, y, z] = other.planes;
    ((a ^ x) | (b ^ y) | (c ^ z)).is_empty()
}

pub fn pick(random: &mut Rand32, count: usize) -> usize {
    random.rand_range(0..count as u32) as usize
}
