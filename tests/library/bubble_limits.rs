//! The Bubble Breaker solver with little memory or time, cancelled, and with many boards at once.

use std::{ops::ControlFlow, thread, time::Duration};

use dropsolve::bubble::{Board, Game, Method, Order, Rules, Score, Scoring, Solver};

use crate::bubble_support::*;

#[test]
fn a_search_that_is_cut_short_claims_no_proof() {
    let board = &boards_in("explosive")[1];
    for rules in [Rules::default(), Rules::new(Order::FREE, Scoring::SameGame)] {
        let limit = Duration::from_millis(200);
        let solution =
            Solver::with_memory(rules, 4 << 20).unwrap().with_time_limit(limit).solve(board);
        assert!(!replay(board, rules, &solution).is_proven());
        assert!(solution.stats.memory <= 4 << 20);
        let (solution, hints) =
            Solver::new(rules).unwrap().with_time_limit(limit).solve_with_hints(board);
        assert_eq!(replay(board, rules, &solution), Score::BestFound(hints[0].score.points()));
    }
}

#[test]
fn a_monitor_shows_progress_and_cancels() {
    let board = &boards_in("explosive")[1];
    let mut solver = Solver::new(Rules::default()).unwrap();
    let monitor = solver.monitor();
    let watcher = thread::spawn(move || {
        while monitor.positions() == 0 || monitor.nodes() < 10_000 || monitor.best_score().is_none()
        {
            thread::yield_now();
        }
        let seen = monitor.best_score().unwrap();
        monitor.cancel();
        seen
    });
    let score = replay(board, Rules::default(), &solver.solve(board));
    assert!(!score.is_proven() && score.points() >= watcher.join().unwrap());
}

#[test]
fn hints_that_have_no_time_are_whole_games_and_take_no_search() {
    let board = &boards_in("wide-pairs")[0];
    for rules in [Rules::default(), Rules::new(Order::FREE, Scoring::SameGame)] {
        let mut solver = Solver::new(rules).unwrap();
        solver.monitor().cancel();
        let alone = on_threads(1, || solver.solve(board));
        let (solution, hints) = on_threads(1, || solver.solve_with_hints(board));
        assert!(solution.stats.positions <= 2 * alone.stats.positions);
        assert!(solution.score.points() >= alone.score.points());
        assert_eq!(hints.len(), Game::new(board.clone(), rules).legal_moves().len());
        for hint in hints {
            let mut game = Game::new(board.clone(), rules);
            game.play_move(hint.first).unwrap();
            assert!(hint.rest.iter().all(|&next| game.play_move(next) == Ok(next)));
            assert_eq!(game.final_score(), Some(hint.score.points()));
        }
    }
}

#[test]
fn a_hard_board_is_proven_in_a_fraction_of_the_memory_that_it_could_use() {
    let board = &boards_in("tail")[3];
    let solve_in = |memory| {
        // The limit only turns a stall into a failure.
        let solver = Solver::with_memory(Rules::default(), memory).unwrap();
        let mut solver = solver.with_time_limit(Duration::from_secs(100));
        let solution = on_threads(2, || solver.solve(board));
        assert_eq!(replay(board, Rules::default(), &solution), scores_in("tail")[3]);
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
    let board = &boards_in("torn")[0];
    let rules = Rules::new(Order::FREE, Scoring::Breaker);
    let boards = std::slice::from_ref(board);
    let expected = solve(boards, rules, Method::Search, 1, 64 << 20);
    assert_eq!(solve(boards, rules, Method::Saturate, 32, 1 << 20), expected);
}

/// In this much memory, some of these boards outgrow their lanes.
#[test]
fn boards_solved_side_by_side_are_answered_in_order() {
    let all_boards = boards_in("unselected");
    let all_scores = scores_in("unselected");
    for (threads, part) in [(1, 0..6), (2, 6..18), (5, 18..36)] {
        let boards = &all_boards[part.clone()];
        let expected = &all_scores[part];
        let mut solver = Solver::with_memory(Rules::default(), 40 << 20).unwrap();
        let mut scores = Vec::new();
        on_threads(threads, || {
            solver.solve_all(boards, |solution| {
                scores.push(replay(&boards[scores.len()], Rules::default(), &solution));
                ControlFlow::Continue(())
            });
            assert!(
                solver.solve_each(boards).map(|found| found.score).eq(expected.iter().copied())
            );
        });
        assert_eq!(scores, expected);
    }
}

#[test]
fn a_receiver_that_breaks_gets_no_more() {
    let boards = boards_in("small");
    let mut solver = Solver::new(Rules::default()).unwrap();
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
    let boards: Vec<Board> = boards_in("small").into_iter().take(100).collect();
    let mut solver = Solver::new(Rules::default()).unwrap();
    let scores = |hints: Vec<dropsolve::bubble::Hint>| -> Vec<_> {
        hints.iter().map(|hint| (hint.first, hint.score)).collect()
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
