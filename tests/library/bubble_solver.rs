//! The Bubble Breaker solver against brute force, which has none of its pruning rules.

use std::{collections::HashMap, fs, thread, time::Duration};

use dropsolve::bubble::{
    Board, Colour, Game, InstructionSet, Method, Order, Reader, Rules, Score, Scoring, Slide,
    Solution, Solver,
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{plain::bubble as plain, seeded};

fn plain_rules(rules: Rules) -> plain::Rules {
    let order = rules.order.colours().map(|colours| colours.map(|colour| colour as u8).into());
    plain::Rules { order, scoring: rules.scoring.name() }
}

fn brute_force(board: &Board, rules: Rules) -> Score {
    Score::Proven(plain_rules(rules).best(&plain::columns(&board.to_string()), &mut HashMap::new()))
}

/// Replays a solution by the plain rules and by the library's own, and returns its score.
fn replay(board: &Board, rules: Rules, solution: &Solution) -> Score {
    let (mut game, rules) = (Game::new(board.clone(), rules), plain_rules(rules));
    let (mut columns, mut total) = (plain::columns(&board.to_string()), 0);
    for played in &solution.moves {
        let (row, column) = (usize::from(played.row), usize::from(played.column));
        let margin =
            if board.slide() == Slide::Right { board.columns() - columns.len() } else { 0 };
        let (x, y) = (column - 1 - margin, board.rows() - row);
        let group = rules.legal_groups(&columns).into_iter().find(|group| group.contains(&(x, y)));
        let group = group.expect("the move is legal");
        assert_eq!(played.colour as u8, columns[x][y]);
        assert_eq!((played.size.into(), played.points), (group.len(), rules.points(group.len())));
        assert_eq!(game.legal_moves().len(), rules.legal_groups(&columns).len());
        assert_eq!(game.play_move(*played).as_ref(), Ok(played));
        assert_eq!(game.points(), total + played.points);
        (columns, total) = (plain::without(&columns, &group), total + played.points);
    }
    assert!(rules.legal_groups(&columns).is_empty(), "the game is over");
    assert_eq!(solution.score.points(), total + rules.ending(&columns));
    assert_eq!(game.final_score(), Some(solution.score.points()));
    solution.score
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

const METHODS: [Method; 3] = [Method::Auto, Method::Search, Method::Saturate];

/// The scores of `boards`, with each solution replayed.
fn solve(
    boards: &[Board],
    rules: Rules,
    method: Method,
    threads: usize,
    memory: usize,
) -> Vec<Score> {
    on_threads(threads, || {
        let mut solver = Solver::with_memory(rules, memory).unwrap().with_method(method);
        let solved = boards.iter().zip(solver.solve_each(boards));
        solved.map(|(board, solution)| replay(board, rules, &solution)).collect()
    })
}

fn boards_in(name: &str) -> Vec<Board> {
    let file = fs::File::open(format!("tests/cases/bubble/{name}.in")).unwrap();
    Reader::new(file).map(Result::unwrap).collect()
}

/// A board of this size, full or half played.
fn board_of(rows: usize, columns: usize) -> impl Strategy<Value = Board> {
    let cells =
        (2..=5usize).prop_flat_map(move |count| vec(select(&Colour::ALL[..count]), rows * columns));
    let heights = prop_oneof![2 => Just(vec![rows; columns]), 1 => vec(0..=rows, columns)];
    (cells, heights, select(&[Slide::Right, Slide::Left][..])).prop_map(
        move |(cells, mut heights, slide)| {
            heights.sort_by_key(|&height| (height == 0) == (slide == Slide::Left));
            let cell =
                |(at, colour)| (rows - at / columns <= heights[at % columns]).then_some(colour);
            Board::new(columns, &cells.into_iter().enumerate().map(cell).collect::<Vec<_>>(), slide)
                .unwrap()
        },
    )
}

/// A board of any shape with about this many cells.
fn board_with(cells: usize) -> impl Strategy<Value = Board> {
    (1..=16usize).prop_flat_map(move |rows| board_of(rows, (cells / rows).min(32)))
}

fn any_scoring() -> impl Strategy<Value = Scoring> {
    select(Scoring::ALL)
}

fn fixed_rules() -> impl Strategy<Value = Rules> {
    let order = Just(Colour::ALL).prop_shuffle().prop_map(|colours| Order::fixed(colours).unwrap());
    (order, any_scoring()).prop_map(|(order, scoring)| Rules::new(order, scoring))
}

fn free_rules() -> impl Strategy<Value = Rules> {
    any_scoring().prop_map(|scoring| Rules::new(Order::FREE, scoring))
}

fn check(
    boards: &[Board],
    rules: Rules,
    threads: usize,
    memory: usize,
) -> Result<(), TestCaseError> {
    let expected: Vec<_> = boards.iter().map(|board| brute_force(board, rules)).collect();
    for method in METHODS {
        prop_assert_eq!(&solve(boards, rules, method, threads, memory), &expected, "{:?}", method);
    }
    Ok(())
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
        let (boards, rules) = ([board], Rules::new(rules.order, Scoring::Breaker));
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

/// These boards overflow a small memory many times, and are shared between threads.
#[test]
fn proven_scores_depend_on_neither_threads_nor_memory() {
    let (boards, answers) = (boards_in("bench"), include_str!("../cases/bubble/bench.out"));
    let score = |line: &str| Score::Proven(line.split(' ').nth(2).unwrap().parse().unwrap());
    let expected: Vec<_> = answers.lines().map(score).take(6).collect();
    for (threads, memory) in [(1, 1 << 20), (2, 512 << 20), (5, 1 << 20)] {
        for method in [Method::Search, Method::Saturate] {
            assert_eq!(solve(&boards[..6], Rules::default(), method, threads, memory), expected);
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
    let (small, bench, free) =
        (boards_in("small"), boards_in("bench"), Rules::new(Order::FREE, Scoring::Breaker));
    for board in small.iter().chain(&bench) {
        assert_eq!(method_used(board, Rules::default(), 64 << 20), Method::Saturate);
    }
    for board in small.iter().filter(|board| board.rows() * board.columns() <= 30) {
        assert_eq!(method_used(board, free, 64 << 20), Method::Saturate);
    }
    assert_eq!(
        method_used(&small[0], Rules::new(Order::CONTEST, Scoring::SameGame), 1 << 20),
        Method::Search
    );
    assert_eq!(method_used(&bench[5], Rules::default(), 256 << 10), Method::Search);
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
    let (board, mut solver) = (&boards_in("explosive")[1], Solver::new(Rules::default()).unwrap());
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
fn the_largest_groups_score_in_full() {
    for (columns, &scoring) in [16, 32]
        .into_iter()
        .flat_map(|columns| Scoring::ALL.iter().map(move |scoring| (columns, scoring)))
    {
        let (board, rules) = (
            Board::new(columns, &vec![Some(Colour::Blue); 16 * columns], Slide::Right).unwrap(),
            Rules::new(Order::CONTEST, scoring),
        );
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
