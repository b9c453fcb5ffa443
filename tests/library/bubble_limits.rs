//! The Bubble Breaker solver with little memory or time, cancelled, and with many boards at once.

use std::{ops::ControlFlow, thread, time::Duration};

use dropsolve::{
    bubble::{
        game::{Game, Order, Rules},
        solver::{Method, Solver},
    },
    session::{Hint, Rated},
};

use crate::bubble_support::*;

fn fixed_and_free(game: &Game) -> [Game; 2] {
    [Rules::default(), rules(Order::FREE, "samegame")].map(|rules| game_of(game.board(), rules))
}

#[test]
fn a_search_that_is_cut_short_claims_no_proof() {
    for game in fixed_and_free(&games_in("explosive")[1]) {
        let limit = Duration::from_millis(200);
        let solution = Solver::with_memory(4 << 20).unwrap().with_time_limit(limit).solve(&game);
        assert!(!replay_plainly(&game, &solution).is_proven());
        assert!(solution.stats.memory <= 4 << 20);
        let (solution, hints) =
            Solver::new().unwrap().with_time_limit(limit).solve_with_hints(&game);
        assert_eq!(replay_plainly(&game, &solution), Rated::BestFound(hints[0].outcome.value()));
    }
}

#[test]
fn a_monitor_shows_progress_and_cancels() {
    let game = &games_in("explosive")[1];
    let mut solver = Solver::new().unwrap();
    let monitor = solver.monitor();
    let watcher = thread::spawn(move || {
        while monitor.positions() == 0 || monitor.nodes() < 10_000 || monitor.best_play().is_none()
        {
            thread::yield_now();
        }
        let (seen, _) = monitor.best_play().unwrap();
        monitor.cancel();
        seen
    });
    let outcome = replay_plainly(game, &solver.solve(game));
    assert!(!outcome.is_proven() && outcome.value() >= watcher.join().unwrap());
    assert!(!solver.renew_monitor().is_cancelled());
    assert_eq!(solver.solve(&games_in("bench")[0]).outcome, scores_in("bench")[0]);
}

#[test]
fn hints_that_have_no_time_are_whole_games_and_take_no_search() {
    for game in fixed_and_free(&games_in("wide-pairs")[0]) {
        let mut solver = Solver::new().unwrap();
        solver.monitor().cancel();
        let alone = on_threads(1, || solver.solve(&game));
        let (solution, hints) = on_threads(1, || solver.solve_with_hints(&game));
        assert!(solution.stats.positions <= 2 * alone.stats.positions);
        assert!(solution.outcome >= alone.outcome);
        assert!(hints.len() >= game.legal_moves().len().min(64));
        for hint in hints {
            assert_eq!(outcome_after(&game, &hint.plan()), Some(hint.outcome.value()));
        }
    }
}

#[test]
fn a_hard_board_is_proven_in_a_fraction_of_the_memory_that_it_could_use() {
    let board = &games_in("tail")[3];
    let solve_in = |memory| {
        // The limit only turns a stall into a failure.
        let solver = Solver::with_memory(memory).unwrap();
        let mut solver = solver.with_time_limit(Duration::from_secs(100));
        let solution = on_threads(2, || solver.solve(board));
        assert_eq!(replay_plainly(board, &solution), scores_in("tail")[3]);
        assert_eq!(solution.stats.method, Method::Saturate);
        assert!(solution.stats.memory <= memory);
        (solution.stats.memory, solver.monitor().has_lacked_memory())
    };
    let (ample, has_lacked_memory) = solve_in(512 << 20);
    assert!(ample > 128 << 20 && !has_lacked_memory);
    solve_in(32 << 20);
}

#[test]
fn many_threads_share_a_tiny_diagram() {
    let games = [game_of(games_in("torn")[0].board(), rules(Order::FREE, "breaker"))];
    let expected = solve(&games, Method::Search, 1, 64 << 20);
    assert_eq!(solve(&games, Method::Saturate, 32, 1 << 20), expected);
}

/// In this much memory, some of these boards outgrow their lanes.
#[test]
fn boards_solved_side_by_side_are_answered_in_order() {
    let all_boards = games_in("unselected");
    let all_scores = scores_in("unselected");
    for (threads, part) in [(1, 0..6), (2, 6..18), (5, 18..36)] {
        let boards = &all_boards[part.clone()];
        let expected = &all_scores[part];
        let mut solver = Solver::with_memory(40 << 20).unwrap();
        let mut scores = Vec::new();
        on_threads(threads, || {
            solver.solve_all(boards, |solution| {
                scores.push(replay_plainly(&boards[scores.len()], &solution));
                ControlFlow::Continue(())
            });
            assert!(
                solver.solve_each(boards).map(|found| found.outcome).eq(expected.iter().copied())
            );
        });
        assert_eq!(scores, expected);
    }
}

#[test]
fn a_receiver_that_breaks_gets_no_more() {
    let boards = games_in("small");
    let mut solver = Solver::new().unwrap();
    let mut received = 0;
    on_threads(3, || {
        solver.solve_all(&boards, |_| {
            received += 1;
            if received < 7 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
    });
    assert_eq!(received, 7);
}

#[test]
fn hints_are_the_same_side_by_side_as_alone() {
    let boards: Vec<Game> = games_in("small").into_iter().take(100).collect();
    let mut solver = Solver::new().unwrap();
    let scores = |hints: Vec<Hint<Game>>| -> Vec<_> {
        hints.iter().map(|hint| (hint.first, hint.outcome)).collect()
    };
    let alone: Vec<_> =
        boards.iter().map(|board| scores(solver.solve_with_hints(board).1)).collect();
    let mut together = Vec::new();
    on_threads(3, || {
        solver.solve_all_with_hints(&boards, |_, hints| {
            together.push(scores(hints));
            ControlFlow::Continue(())
        });
    });
    assert_eq!(together, alone);
}
