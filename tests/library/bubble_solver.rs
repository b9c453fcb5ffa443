//! The Bubble Breaker solver against brute force, which has none of its pruning rules.

use std::time::Duration;

use dropsolve::bubble::{
    Board, Colour, Game, InstructionSet, Method, Order, Rules, Score, Scoring, Slide, Solver,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{bubble_support::*, seeded};

/// The scorings that saturation serves.
const WITHOUT_ENDING: &[Scoring] =
    &[Scoring::Breaker, Scoring::Tatham, Scoring::Tatham1, Scoring::Clear];

fn check(
    boards: &[Board],
    rules: Rules,
    threads: usize,
    memory: usize,
) -> Result<(), TestCaseError> {
    let expected: Vec<_> = boards.iter().map(|board| brute_force(board, rules)).collect();
    let is_saturable = WITHOUT_ENDING.contains(&rules.scoring);
    for method in METHODS.into_iter().filter(|&method| method != Method::Saturate || is_saturable) {
        prop_assert_eq!(&solve(boards, rules, method, threads, memory), &expected, "{:?}", method);
    }
    Ok(())
}

fn check_saturation(board: &Board, rules: Rules, threads: usize) -> Result<(), TestCaseError> {
    let solver = Solver::with_memory(rules, 16 << 20).unwrap();
    let solution = on_threads(threads, || solver.with_method(Method::Saturate).solve(board));
    prop_assert_eq!(solution.stats.method, Method::Saturate);
    prop_assert_eq!(replay(board, rules, &solution), brute_force(board, rules));
    Ok(())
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
        Board::new(16, &cells, Slide::Right).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded::config(250))]

    /// Boards with large groups and a bonus to win, where the ceiling prunes most.
    #[test]
    fn fixed_orders_match_brute_force(
        boards in vec(board_with(64), 1..4),
        rules in fixed_rules(),
        threads in 1..4usize,
        memory in select(&[0, 1 << 20, 64 << 20][..]),
    ) {
        check(&boards, rules, threads, memory)?;
    }

    #[test]
    fn free_play_matches_brute_force(
        boards in vec(board_with(28), 1..4),
        rules in free_rules(),
        threads in 1..4usize,
        memory in select(&[0, 1 << 20, 64 << 20][..]),
    ) {
        check(&boards, rules, threads, memory)?;
    }

    #[test]
    fn saturation_matches_brute_force(
        board in board_with(64),
        rules in fixed_rules(),
        low_board in board_with(28),
        scoring in select(WITHOUT_ENDING),
        threads in 1..4usize,
    ) {
        check_saturation(&board, Rules::new(rules.order, scoring), threads)?;
        check_saturation(&low_board, Rules::new(Order::FREE, scoring), threads)?;
    }

    #[test]
    fn saturation_holds_totals_near_16_bits(
        board in board_near_16_bits(),
        order in prop_oneof![fixed_rules().prop_map(|rules| rules.order), Just(Order::FREE)],
    ) {
        check_saturation(&board, Rules::new(order, Scoring::Breaker), 1)?;
    }

    /// In wide, low boards most moves commute and many close a column, which tests sleeping moves.
    #[test]
    fn wide_boards_match_brute_force(
        board in prop_oneof![(2..=4usize).prop_flat_map(|rows| board_of(rows, 16)), board_of(2, 27)],
        rules in fixed_rules(),
        low_board in board_of(2, 14),
        free in free_rules(),
    ) {
        check(&[board], rules, 1, 1 << 20)?;
        check(&[low_board], free, 1, 1 << 20)?;
    }

    #[test]
    fn hints_match_brute_force(board in board_with(26), rules in prop_oneof![fixed_rules(), free_rules()]) {
        let (solution, hints) = Solver::with_memory(rules, 1 << 20).unwrap().solve_with_hints(&board);
        prop_assert_eq!(replay(&board, rules, &solution), brute_force(&board, rules));
        prop_assert_eq!(hints.len(), Game::new(board.clone(), rules).legal_moves().len());
        prop_assert!(hints.is_sorted_by_key(|hint| -hint.score.points()));
        for hint in hints {
            let mut game = Game::new(board.clone(), rules);
            game.play_move(hint.first).unwrap();
            prop_assert_eq!(hint.score, Score::Proven(game.points() + brute_force(game.board(), rules).points()));
            prop_assert!(hint.rest.iter().all(|&next| game.play_move(next).is_ok()));
            prop_assert_eq!(game.final_score(), Some(hint.score.points()));
        }
    }

    /// Too large for brute force. In the least memory, diagrams are collected and then outgrow it.
    #[test]
    fn the_methods_agree(
        board in board_with(120),
        rules in fixed_rules(),
        threads in 1..5usize,
        memory in select(&[0, 128 << 10, 1 << 20, 64 << 20][..]),
    ) {
        let boards = [board];
        let rules = Rules::new(rules.order, Scoring::Breaker);
        let expected = solve(&boards, rules, Method::Search, 2, 64 << 20);
        prop_assert_eq!(solve(&boards, rules, Method::Saturate, threads, memory), expected);
    }

    #[test]
    fn an_expired_limit_gives_a_whole_legal_game(
        board in prop_oneof![board_of(16, 16), board_of(16, 32)],
        rules in prop_oneof![fixed_rules(), free_rules()],
        milliseconds in 0..8u64,
        threads in 1..4usize,
        method in select(&METHODS[..]),
    ) {
        let limit = Duration::from_millis(milliseconds);
        let solver = || Solver::with_memory(rules, 1 << 20).unwrap().with_time_limit(limit);
        let solution = on_threads(threads, || solver().with_method(method).solve(&board));
        prop_assert_eq!(replay(&board, rules, &solution), solution.score);
    }
}

#[test]
fn proven_scores_depend_on_neither_threads_nor_memory() {
    let boards = boards_in("bench");
    let settings = [(1, 1 << 20), (2, 512 << 20), (5, 1 << 20), (5, 32 << 20)];
    for (first, (threads, memory)) in settings.into_iter().enumerate() {
        let part = first..first + 3;
        for method in [Method::Search, Method::Saturate] {
            let scores = solve(&boards[part.clone()], Rules::default(), method, threads, memory);
            assert_eq!(scores, scores_in("bench")[part.clone()]);
        }
    }
}

/// A saturation that failed to find its moves would hand over, and still give the right score.
#[test]
fn saturation_finishes_what_it_serves_and_hands_over_the_rest() {
    let method_used = |board: &Board, rules: Rules, memory: usize| {
        let solver = Solver::with_memory(rules, memory).unwrap();
        let solution = solver.with_method(Method::Saturate).solve(board);
        assert!(solution.score.is_proven() && solution.stats.memory <= memory.max(1 << 20));
        solution.stats.method
    };
    let small = boards_in("small");
    let bench = boards_in("bench");
    let free = Rules::new(Order::FREE, Scoring::Breaker);
    for board in small.iter().chain(&bench) {
        assert_eq!(method_used(board, Rules::default(), 64 << 20), Method::Saturate);
    }
    for board in small.iter().filter(|board| board.rows() * board.columns() <= 30).step_by(6) {
        assert_eq!(method_used(board, free, 64 << 20), Method::Saturate);
    }
    assert_eq!(
        method_used(&small[0], Rules::new(Order::CONTEST, Scoring::SameGame), 1 << 20),
        Method::Search
    );
    assert_eq!(method_used(&bench[5], Rules::default(), 128 << 10), Method::Search);
}

#[test]
fn saturation_proves_patterns_that_the_search_cannot() {
    let boards = boards_in("explosive");
    let scores = solve(
        &[boards[0].clone(), boards[3].clone()],
        Rules::default(),
        Method::Auto,
        2,
        512 << 20,
    );
    assert_eq!(scores, [Score::Proven(9104), Score::Proven(4768)]);
}

#[test]
fn the_largest_groups_score_in_full() {
    for (columns, &scoring) in [16, 32]
        .into_iter()
        .flat_map(|columns| Scoring::ALL.iter().map(move |scoring| (columns, scoring)))
    {
        let board =
            Board::new(columns, &vec![Some(Colour::Blue); 16 * columns], Slide::Right).unwrap();
        let rules = Rules::new(Order::CONTEST, scoring);
        let best = plain_rules(rules).points(16 * columns) + plain_rules(rules).ending(&Vec::new());
        for method in METHODS {
            assert_eq!(
                solve(std::slice::from_ref(&board), rules, method, 1, 1 << 20),
                [Score::Proven(best)]
            );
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
        for (order, scoring) in [
            (Order::CONTEST, Scoring::PopStar),
            (Order::FREE, Scoring::Breaker),
            (Order::FREE, Scoring::JsGames),
        ] {
            check(std::slice::from_ref(&board), Rules::new(order, scoring), 2, 1 << 20).unwrap();
        }
    }
}

/// The other tests reach only the fastest.
#[test]
fn every_kernel_gives_the_same_scores() {
    let wide = ["011022334401102212 033411200334112001 234432100123441220".parse().unwrap()];
    let boards: Vec<Board> = boards_in("small").into_iter().chain(wide).collect();
    for (rules, most_cells) in
        [(Rules::default(), 256), (Rules::new(Order::FREE, Scoring::PopStar), 30)]
    {
        let boards: Vec<_> = boards
            .iter()
            .filter(|board| board.rows() * board.columns() <= most_cells)
            .cloned()
            .collect();
        let expected = solve(&boards, rules, Method::Auto, 1, 1 << 20);
        for &set in InstructionSet::ALL {
            let solver = Solver::with_memory(rules, 1 << 20)
                .unwrap()
                .with_method(Method::Search)
                .with_instruction_set(set);
            assert_eq!(solver.is_ok(), set.is_available());
            if let Ok(mut solver) = solver {
                assert!(
                    solver
                        .solve_each(&boards)
                        .map(|found| (found.score, found.stats.instruction_set))
                        .eq(expected.iter().map(|&score| (score, set)))
                );
            }
        }
    }
}
