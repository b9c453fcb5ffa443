//! The time to prove a whole file of boards, beside the baseline.

mod baseline;

use std::fs::File;

use divan::Bencher;
use dropsolve::{
    bubble::{
        formats::{Format, Reader},
        game::{Game, Outcome},
        solver::{InstructionSet, Method, Solver},
    },
    session::Rated,
};

/// Twenty random 16x11 boards, and 500 of up to 80 cells.
const FILES: [&str; 2] = ["bench", "small"];

fn main() {
    divan::main();
}

fn boards(file: &str) -> Vec<Game> {
    let file = File::open(format!("tests/cases/bubble/{file}.in")).unwrap();
    Reader::new(file, &Format::default()).map(Result::unwrap).collect()
}

fn scores(boards: &[Game], method: Method) -> Vec<Rated<Outcome>> {
    let mut solver = Solver::new().unwrap().with_method(method);
    solver.solve_each(boards).map(|found| found.outcome).collect()
}

fn measure(bencher: Bencher, file: &str, method: Method, threads: usize) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    let boards = boards(file);
    bencher.bench_local(|| pool.install(|| scores(&boards, method)));
}

#[divan::bench(args = ["bench", "small", "hard"], consts = [1, 2], sample_count = 3)]
fn auto_on_threads<const THREADS: usize>(bencher: Bencher, file: &str) {
    measure(bencher, file, Method::Auto, THREADS);
}

#[divan::bench(args = FILES, consts = [1, 2], sample_count = 3)]
fn search_on_threads<const THREADS: usize>(bencher: Bencher, file: &str) {
    measure(bencher, file, Method::Search, THREADS);
}

#[divan::bench(args = FILES, consts = [1, 2], sample_count = 3)]
fn saturation_on_threads<const THREADS: usize>(bencher: Bencher, file: &str) {
    measure(bencher, file, Method::Saturate, THREADS);
}

#[divan::bench(args = InstructionSet::ALL.iter().copied().filter(|set| set.is_available()), sample_count = 3)]
fn search_by_kernel(bencher: Bencher, set: InstructionSet) {
    let boards = boards("bench");
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let solver = Solver::new().unwrap().with_method(Method::Search);
    let mut solver = solver.with_instruction_set(set).unwrap();
    bencher.bench_local(|| pool.install(|| solver.solve_each(&boards).count()));
}

#[divan::bench(args = FILES, sample_count = 1)]
fn baseline(bencher: Bencher, file: &str) {
    let boards = boards(file);
    let expected = scores(&boards, Method::Auto);
    bencher.bench_local(|| {
        let found = boards.iter().map(|game| Outcome::Points(baseline::best_score(game.board())));
        assert!(found.map(Rated::Proven).eq(expected.iter().copied()));
    });
}
