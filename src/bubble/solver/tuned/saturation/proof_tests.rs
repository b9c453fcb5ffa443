//! Whole boards, from either side, on several threads, and in memory that has to be collected.

use std::{array, iter, sync::atomic::AtomicU64};

use super::{Limit, Orientation, Outlook, Saturation};
use crate::bubble::{
    formats::{Format, Reader},
    game::{Game, Rules},
    solver::{
        helpers::Helpers,
        monitor::Monitor,
        stop::Stop,
        tuned::{
            kernel::{Narrow, baseline},
            position::{Position, Scorer},
            shared::Shared,
        },
        work::Work,
    },
};

struct Proof {
    total: i32,
    collections_in_proof: u32,
    collections_in_trace: u32,
}

/// Proves `board` with no beam, so that the moves always have to be traced.
fn prove(board: &Game, orientation: Orientation, words: usize) -> Proof {
    let scorer = Scorer::of(&Rules::default()).unwrap();
    let root = Position::new(Narrow(baseline()), &scorer, board);
    let monitor = Monitor::new();
    let stop = Stop::when_cancelled(&monitor);
    let work = Work::new(stop.monitor());
    let shared = Shared::new(&scorer, stop, &work, i32::MAX);
    let helpers = Helpers::all();
    let memory: Vec<_> = iter::repeat_with(|| AtomicU64::new(!0)).take(words).collect();
    let mut saturation = Saturation::new(&root, orientation, &shared, &helpers, &memory);
    while let Err(limit) = saturation.advance(stop) {
        assert_eq!(limit, Limit::Nodes);
        saturation.make_room(stop).unwrap();
    }
    let total = saturation.best_total();
    let collections_in_proof = saturation.collections();
    let play = saturation.trace(root, stop).unwrap();
    assert_eq!(root.moves(&scorer, board, &play.choices).1, total);
    let collections_in_trace = saturation.collections() - collections_in_proof;
    Proof { total, collections_in_proof, collections_in_trace }
}

fn bench_boards() -> impl Iterator<Item = (Game, i32)> {
    let boards = Reader::new(
        &include_bytes!("../../../../../tests/cases/bubble/bench.in")[..],
        &Format::default(),
    );
    let answers = include_str!("../../../../../tests/cases/bubble/bench.out").lines();
    let scores = answers.map(|line| line.split(' ').nth(2).unwrap().parse().unwrap());
    boards.map(Result::unwrap).zip(scores)
}

#[test]
fn proofs_and_traces_go_on_through_collections_on_any_threads() {
    for threads in [1, 2, 7] {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let mut in_proofs = 0;
        let mut in_traces = 0;
        for (board, best) in bench_boards().take(8) {
            for orientation in [Orientation::FromTheWall, Orientation::Mirrored] {
                let proof = pool.install(|| prove(&board, orientation, 256 << 10));
                assert_eq!(proof.total, best);
                in_proofs += proof.collections_in_proof;
                in_traces += proof.collections_in_trace;
            }
        }
        assert!(in_proofs > 8 && in_traces > 2, "{in_proofs} and {in_traces} on {threads}");
    }
}

#[test]
fn the_side_where_more_happens_comes_first() {
    let still: [String; 8] = array::from_fn(|row| ["3434", "4343"][row % 2].to_owned());
    let lively = ["0110", "1001", "0120", "2211", "0102", "1020", "2101", "0012"];
    let likeliest = |row: &dyn Fn(usize) -> String| {
        let board = (0..8).map(row).collect::<Vec<_>>().join(" ").parse().unwrap();
        let board = Game::new(board, Rules::default()).unwrap();
        let scorer = Scorer::of(&Rules::default()).unwrap();
        Outlook::of(&Position::new(Narrow(baseline()), &scorer, &board), false).orientation
    };
    // Columns slide to the right, so that is the wall.
    assert_eq!(likeliest(&|row| still[row].clone() + lively[row]), Orientation::FromTheWall);
    assert_eq!(likeliest(&|row| lively[row].to_owned() + &still[row]), Orientation::Mirrored);
}
