//! The Bubble Breaker solver against brute force, which has none of its pruning rules.

use std::time::Duration;

use dropsolve::{
    bubble::{
        game::{Board, Colour, Game, Goal, Order, Outcome, Rules},
        solver::{InstructionSet, Method, Solver},
    },
    session::Puzzle,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{bubble_support::*, plain::bubble as plain, seeded};

/// The scorings that saturation serves in a fixed order.
const WITHOUT_ENDING: &[&str] = &["breaker", "tatham", "tatham1", "clear"];
const FREE: Just<Order> = Just(Order::FREE);

fn check(games: &[Game], threads: usize, memory: usize) -> Result<(), TestCaseError> {
    let expected: Vec<_> = games.iter().map(|game| brute_force(game, &plain_rules(game))).collect();
    for method in METHODS {
        prop_assert_eq!(&solve(games, method, threads, memory), &expected, "{:?}", method);
    }
    Ok(())
}

fn check_saturation(game: &Game, threads: usize) -> Result<(), TestCaseError> {
    let solver = Solver::with_memory(16 << 20).unwrap();
    let solution = on_threads(threads, || solver.with_method(Method::Saturate).solve(game));
    prop_assert_eq!(solution.stats.method, Method::Saturate);
    prop_assert_eq!(replay_plainly(game, &solution), brute_force(game, &plain_rules(game)));
    Ok(())
}

/// A few boards under the same rules, so that each finds the memory as another has left it.
fn games_from(
    cells: usize,
    orders: impl Strategy<Value = Order>,
) -> impl Strategy<Value = Vec<Game>> {
    (vec(board_with(cells), 1..4), orders, select(SCORINGS)).prop_map(|(boards, order, scoring)| {
        boards.iter().map(|board| game_of(board, rules(order, scoring))).collect()
    })
}

/// A board of 16 by 16 that is nearly all one colour, which a wall of another may cut in two.
fn board_near_16_bits() -> impl Strategy<Value = Board> {
    let specks = vec((0..256usize, select(&Colour::ALL[..2])), 1..5);
    (specks, proptest::option::of(1..15usize)).prop_map(|(specks, wall)| {
        let mut cells = [Some(Colour::Blue); 256];
        for row in cells.chunks_mut(16) {
            wall.inspect(|&column| row[column] = Some(Colour::Green));
        }
        specks.into_iter().for_each(|(at, colour)| cells[at] = Some(colour));
        Board::new(16, &cells).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded::config(250))]

    /// Boards with large groups and a bonus to win, where the ceiling prunes most.
    #[test]
    fn fixed_orders_match_brute_force(
        games in games_from(64, fixed_order()),
        threads in 1..4usize,
        memory in select(&[0, 1 << 20, 64 << 20][..]),
    ) {
        check(&games, threads, memory)?;
    }

    #[test]
    fn free_play_matches_brute_force(
        games in games_from(28, FREE),
        threads in 1..4usize,
        memory in select(&[0, 1 << 20, 64 << 20][..]),
    ) {
        check(&games, threads, memory)?;
    }

    #[test]
    fn saturation_matches_brute_force(
        fixed in game_from(board_with(64), fixed_order(), WITHOUT_ENDING),
        free in game_from(board_with(28), FREE, SCORINGS),
        threads in 1..4usize,
    ) {
        check_saturation(&fixed, threads)?;
        check_saturation(&free, threads)?;
    }

    #[test]
    fn saturation_matches_brute_force_where_the_board_must_be_cleared(
        game in game_from(prop_oneof![board_with(28), board_of(2, 14)], FREE, SCORINGS),
    ) {
        let mut rules = *game.rules();
        rules.goal = Goal::MustClear;
        let game = Game::new(game.board().clone(), rules).unwrap();
        let solution = Solver::with_memory(1 << 20).unwrap().with_method(Method::Saturate).solve(&game);
        let plain_rules = plain::Rules { goal: plain::Goal::MustClear, ..plain_rules(&game) };
        // A board with a colour of one bubble is seen to be lost before any method starts.
        let is_lost = solution.outcome.value() == Outcome::Uncleared;
        prop_assert!(is_lost || solution.stats.method == Method::Saturate);
        prop_assert_eq!(replay(&game, &solution), brute_force(&game, &plain_rules));
    }

    #[test]
    fn saturation_holds_totals_near_16_bits(
        game in game_from(board_near_16_bits(), any_order(), &["breaker"]),
    ) {
        check_saturation(&game, 1)?;
    }

    /// In wide, low boards most moves commute and many close a column, which tests sleeping moves.
    #[test]
    fn wide_boards_match_brute_force(
        fixed in game_from(
            prop_oneof![(2..=4usize).prop_flat_map(|rows| board_of(rows, 16)), board_of(2, 27)],
            fixed_order(),
            SCORINGS,
        ),
        free in game_from(board_of(2, 14), FREE, SCORINGS),
    ) {
        check(&[fixed, free], 1, 1 << 20)?;
    }

    #[test]
    fn hints_match_brute_force(game in game_from(board_with(26), any_order(), SCORINGS)) {
        let rules = plain_rules(&game);
        let (solution, hints) = Solver::with_memory(1 << 20).unwrap().solve_with_hints(&game);
        prop_assert_eq!(replay_plainly(&game, &solution), brute_force(&game, &rules));
        prop_assert_eq!(hints.len(), game.legal_moves().len());
        prop_assert!(hints.iter().rev().is_sorted_by_key(|hint| hint.outcome));
        for hint in hints {
            prop_assert_eq!(hint.outcome, brute_force(&game.after(hint.first).unwrap(), &rules));
            prop_assert_eq!(outcome_after(&game, &hint.plan()), Some(hint.outcome.value()));
        }
    }

    /// Too large for brute force. In the least memory, diagrams are collected and then outgrow it.
    #[test]
    fn the_methods_agree(
        game in game_from(board_with(120), fixed_order(), &["breaker"]),
        threads in 1..5usize,
        memory in select(&[0, 128 << 10, 1 << 20, 64 << 20][..]),
    ) {
        let games = [game];
        let expected = solve(&games, Method::Search, 2, 64 << 20);
        prop_assert_eq!(solve(&games, Method::Saturate, threads, memory), expected);
    }

    #[test]
    fn an_expired_limit_gives_a_whole_legal_game(
        game in game_from(prop_oneof![board_of(16, 16), board_of(16, 32)], any_order(), SCORINGS),
        milliseconds in 0..8u64,
        threads in 1..4usize,
        method in select(&METHODS[..]),
    ) {
        let limit = Duration::from_millis(milliseconds);
        let solver = Solver::with_memory(1 << 20).unwrap().with_time_limit(limit);
        replay_plainly(&game, &on_threads(threads, || solver.with_method(method).solve(&game)));
    }
}

#[test]
fn proven_scores_depend_on_neither_threads_nor_memory() {
    let games = games_in("bench");
    let settings = [(1, 1 << 20), (2, 512 << 20), (5, 1 << 20), (5, 32 << 20)];
    for (first, (threads, memory)) in settings.into_iter().enumerate() {
        let part = first..first + 3;
        for method in [Method::Search, Method::Saturate] {
            let scores = solve(&games[part.clone()], method, threads, memory);
            assert_eq!(scores, scores_in("bench")[part.clone()]);
        }
    }
}

/// A saturation that failed to find its moves would hand over, and still give the right score.
#[test]
fn saturation_finishes_what_it_serves_and_hands_over_the_rest() {
    let method_used = |game: &Game, memory: usize| {
        let solver = Solver::with_memory(memory).unwrap();
        let solution = solver.with_method(Method::Saturate).solve(game);
        assert!(solution.outcome.is_proven() && solution.stats.memory <= memory.max(1 << 20));
        solution.stats.method
    };
    let small = games_in("small");
    let bench = games_in("bench");
    for game in small.iter().chain(&bench) {
        assert_eq!(method_used(game, 64 << 20), Method::Saturate);
    }
    for game in small.iter().filter(|game| game.board().bubbles() <= 30).step_by(6) {
        let free = game_of(game.board(), rules(Order::FREE, "popstar"));
        assert_eq!(method_used(&free, 64 << 20), Method::Saturate);
    }
    let with_ending = game_of(small[0].board(), rules(Order::CONTEST, "samegame"));
    assert_eq!(method_used(&with_ending, 1 << 20), Method::Search);
    assert_eq!(method_used(&bench[14], 64 << 10), Method::Search);
}

#[test]
fn saturation_proves_patterns_that_the_search_cannot() {
    let games = games_in("explosive");
    let scores = solve(&[games[0].clone(), games[3].clone()], Method::Auto, 2, 512 << 20);
    assert_eq!(scores, [proven(9104), proven(4768)]);
}

#[test]
fn the_largest_groups_score_in_full() {
    for columns in [16, 32] {
        let board = Board::new(columns, &vec![Some(Colour::Blue); 16 * columns]).unwrap();
        for scoring in SCORINGS {
            check(&[game_of(&board, rules(Order::CONTEST, scoring))], 1, 1 << 20).unwrap();
        }
    }
}

/// Few moves, each of many bubbles, make totals that need more than 16 bits.
#[test]
fn boards_of_large_blocks_match_brute_force() {
    for pattern in ["0101 1010", "0120 2001", "0100 0021"] {
        let widen = |row: &str| row.chars().flat_map(|cell| [cell; 8]).collect::<String>() + "\n";
        let board: Board =
            pattern.split(' ').map(|row| widen(row).repeat(8)).collect::<String>().parse().unwrap();
        for (order, scoring) in
            [(Order::CONTEST, "popstar"), (Order::FREE, "breaker"), (Order::FREE, "jsgames")]
        {
            check(&[game_of(&board, rules(order, scoring))], 2, 1 << 20).unwrap();
        }
    }
}

/// The other tests reach only the fastest.
#[test]
fn every_kernel_gives_the_same_scores() {
    let wide = "011022334401102212 033411200334112001 234432100123441220".parse().unwrap();
    let mut games = games_in("small");
    let low = games.iter().map(Game::board).filter(|board| board.bubbles() <= 30);
    let free: Vec<_> = low.map(|board| game_of(board, rules(Order::FREE, "popstar"))).collect();
    games.push(game_of(&wide, Rules::default()));
    games.extend(free);
    let expected = solve(&games, Method::Auto, 1, 1 << 20);
    for &set in InstructionSet::ALL {
        let solver = Solver::with_memory(1 << 20).unwrap().with_method(Method::Search);
        let solver = solver.with_instruction_set(set);
        assert_eq!(solver.is_ok(), set.is_available());
        let Ok(mut solver) = solver else { continue };
        let found = solver.solve_each(&games).map(|it| (it.outcome, it.stats.instruction_set));
        assert!(found.eq(expected.iter().map(|&outcome| (outcome, set))));
    }
}
