//! The fewest moves under Former's rules, which are found by eliminating columns.

use std::{thread, time::Duration};

use dropsolve::{
    bubble::{
        formats::{Format, Layout, Reader},
        game::{Board, Colour, Game, Outcome, Place, Rules},
        solver::{Method, Solver},
    },
    session::{Puzzle, Rated},
};
use proptest::{collection::vec, prelude::*, sample::Index};

use crate::{
    any_rules::board,
    bubble_support::{brute_force, on_threads, outcome_after, replay},
    plain::bubble as plain,
    seeded,
};

const BOARDS: &str = include_str!("../cases/games/former.in");
const ANSWERS: &str = include_str!("../cases/games/former.out");

fn former(board: Board) -> Game {
    Game::new(board, Rules::of_game("former").unwrap()).unwrap()
}

fn plain_rules() -> plain::Rules {
    plain::Rules {
        order: None,
        smallest: 1,
        slides: false,
        scoring: plain::Scoring::Named("breaker"),
        goal: plain::Goal::FewestMoves,
    }
}

fn known_games() -> Vec<(Game, Rated<Outcome>)> {
    let games = Reader::new(
        BOARDS.as_bytes(),
        &Format::new(Rules::of_game("former").unwrap(), Layout::Headers),
    );
    let count = |line: &str| line.split(' ').nth(2).unwrap().parse().unwrap();
    let answers = ANSWERS.lines().map(|line| Rated::Proven(Outcome::Moves(count(line))));
    games.map(Result::unwrap).zip(answers).collect()
}

fn mirrored(game: &Game) -> Game {
    let board = game.board();
    let row =
        |row| (1..=board.columns()).rev().map(move |column| board.get(Place::new(row, column)));
    let cells: Vec<_> = (1..=board.rows()).flat_map(row).collect();
    former(Board::new(board.columns(), &cells).unwrap())
}

/// A game on a board of about this many `cells`, in which a few moves may have been made.
fn any_game(cells: usize) -> impl Strategy<Value = Game> {
    let colours = prop_oneof![2..=4usize, 1..=10usize];
    let opening = vec(any::<Index>(), 0..3);
    (any::<u64>(), 1..=12usize, colours, opening).prop_map(move |(seed, rows, colours, opening)| {
        let columns = (cells / rows).clamp(1, 14);
        let mut game = former(board(seed, rows, columns, &Colour::ALL[..colours]));
        for choice in opening {
            let moves = game.legal_moves();
            if !moves.is_empty() {
                game = game.after(*choice.get(&moves)).unwrap();
            }
        }
        game
    })
}

proptest! {
    #![proptest_config(seeded::config(400))]

    #[test]
    fn solutions_match_brute_force(game in any_game(16)) {
        let solution = Solver::with_memory(64 << 20).unwrap().solve(&game);
        prop_assert_eq!(solution.stats.method, Method::Eliminate);
        prop_assert_eq!(replay(&game, &solution), brute_force(&game, &plain_rules()));
    }
}

proptest! {
    #![proptest_config(seeded::config(60))]

    #[test]
    fn solutions_match_the_general_search(game in any_game(19)) {
        let searched = Solver::new().unwrap().with_method(Method::Search).solve(&game);
        prop_assert_eq!(searched.stats.method, Method::Search);
        let eliminated = Solver::new().unwrap().solve(&game);
        prop_assert_eq!(replay(&game, &eliminated), replay(&game, &searched));
    }

    #[test]
    fn a_mirror_image_takes_as_many_moves(game in any_game(36)) {
        let game = former(game.board().clone());
        let image = mirrored(&game);
        let mut solver = Solver::new().unwrap();
        let best = replay(&game, &solver.solve(&game));
        prop_assert!(best.is_proven());
        prop_assert_eq!(replay(&image, &solver.solve(&image)), best);
    }

    #[test]
    fn hints_match_brute_force(game in any_game(14)) {
        let (_, hints) = Solver::new().unwrap().solve_with_hints(&game);
        prop_assert_eq!(hints.len(), game.legal_moves().len());
        for hint in hints {
            let after = game.after(hint.first).unwrap();
            prop_assert_eq!(hint.outcome, brute_force(&after, &plain_rules()));
        }
    }
}

#[test]
fn full_boards_get_the_reference_answers_on_any_threads() {
    let (games, answers): (Vec<_>, Vec<_>) = known_games().into_iter().unzip();
    assert_eq!(games.len(), 20);
    for threads in [1, 3] {
        let mut solver = Solver::new().unwrap();
        let solutions: Vec<_> = on_threads(threads, || solver.solve_each(&games).collect());
        let found = games.iter().zip(&solutions).map(|(game, solution)| replay(game, solution));
        assert_eq!(found.collect::<Vec<_>>(), answers);
    }
}

#[test]
fn a_known_best_play_is_proven_and_kept() {
    let (game, answer) = &known_games()[0];
    let known = Solver::new().unwrap().solve(game).moves;
    let mut solver = Solver::new().unwrap();
    solver.add_known_play(game, &known).unwrap();
    let solution = solver.solve(game);
    assert_eq!((solution.outcome, solution.moves), (*answer, known));
}

#[test]
fn with_too_little_memory_the_search_takes_over() {
    let game = former(board(5, 8, 2, &Colour::ALL[..6]));
    let mut solver = Solver::with_memory(0).unwrap();
    let solution = solver.solve(&game);
    assert!(solver.monitor().has_lacked_memory());
    assert_eq!(solution.stats.method, Method::Search);
    assert_eq!(replay(&game, &solution), brute_force(&game, &plain_rules()));
}

#[test]
fn limits_never_give_a_false_proof() {
    for ((game, answer), step) in known_games().iter().zip(0..) {
        let memory = (256 << 10) << (step % 4);
        let limit = Duration::from_millis(3 * step);
        let solution = Solver::with_memory(memory).unwrap().with_time_limit(limit).solve(game);
        let found = replay(game, &solution);
        assert!(found.value() <= answer.value());
        assert!(!found.is_proven() || found == *answer);
    }
}

#[test]
fn a_taller_board_goes_to_the_general_search() {
    let game = former(board(1, 13, 1, &Colour::ALL[..3]));
    let solution = Solver::new().unwrap().solve(&game);
    assert_eq!(solution.stats.method, Method::Search);
    assert_eq!(replay(&game, &solution), brute_force(&game, &plain_rules()));
}

#[test]
fn a_cancel_keeps_the_play_that_was_shown() {
    let game = former(board(1, 12, 32, &Colour::ALL[..6]));
    let mut solver = Solver::new().unwrap();
    let monitor = solver.monitor();
    let watcher = thread::spawn(move || {
        let mut plays = std::iter::repeat_with(|| monitor.best_play()).flatten();
        let first = plays.next().unwrap();
        let better = plays.find(|(outcome, _)| *outcome > first.0).unwrap();
        monitor.cancel();
        better
    });
    let solution = solver.solve(&game);
    let (outcome, moves) = watcher.join().unwrap();
    assert_eq!(outcome_after(&game, &moves), Some(outcome));
    assert!(!solution.outcome.is_proven() && replay(&game, &solution).value() >= outcome);
}
