//! Any board under any rules, against brute force, which has none of the solver's pruning rules.

use std::{num::NonZero, thread, time::Duration};

use dropsolve::{
    bubble::{
        game::{Board, Bonus, Colour, Game, GameError, Goal, Order, Outcome, Place, Rules, Slide},
        solver::Solver,
    },
    session::{Puzzle, Rated},
};
use oorandom::Rand32;
use proptest::{collection::vec, prelude::*, sample::select};

use crate::{
    bubble_support::{brute_force, on_threads, outcome_after, replay},
    plain::bubble as plain,
    seeded,
};

/// The same rules, for the library and for brute force.
#[derive(Clone, Debug)]
struct BothRules(Rules, plain::Rules);

fn polynomial(coefficients: &[i32]) -> String {
    coefficients.iter().zip(0..).map(|(factor, power)| format!("{factor:+}n^{power}")).collect()
}

/// Points that the tuned methods take come as often as points that fall, or are not convex.
fn any_rules() -> impl Strategy<Value = BothRules> {
    let named = select(vec![vec![0, -1, 1], vec![4, -4, 1], vec![0, 0, 5], vec![0, 1]]);
    let points = prop_oneof![named, vec(-6..=6, 1..=4)];
    let penalty = prop_oneof![Just(vec![0]), vec(0..=4, 1..=3), vec(-4..=4, 1..=3)];
    let bonus = prop_oneof![Just(0), -20..=60, Just(70_000)];
    let order = proptest::option::weighted(0.25, Just(Colour::CONTEST).prop_shuffle());
    let smallest = select(&[1, 2, 2, 2, 3, 4, 5][..]);
    let slide = select(&[Slide::Left, Slide::Right, Slide::None][..]);
    let goal = select(&[plain::Goal::Score, plain::Goal::MustClear, plain::Goal::FewestMoves][..]);
    (points, penalty, bonus, order, smallest, slide, goal).prop_map(
        |(points, penalty, bonus, order, smallest, slide, goal)| {
            let mut rules = Rules::default();
            rules.order = order.and_then(Order::fixed).unwrap_or(Order::FREE);
            rules.smallest_group = NonZero::new(smallest).unwrap();
            rules.slide = slide;
            rules.scoring.points = polynomial(&points).parse().unwrap();
            rules.scoring.penalty = polynomial(&penalty).parse().unwrap();
            rules.scoring.bonus = Bonus::Clearing(bonus);
            rules.goal = [Goal::Score, Goal::MustClear, Goal::FewestMoves][goal as usize];
            let order = order.map(|colours| colours.map(|colour| colour as u8).to_vec());
            let slides = slide != Slide::None;
            let smallest = smallest.into();
            let scoring = plain::Scoring::Own { points, penalty, bonus };
            BothRules(rules, plain::Rules { order, smallest, slides, scoring, goal })
        },
    )
}

/// A full board, in which a bubble often has the colour of the one before.
pub fn board(seed: u64, rows: usize, columns: usize, palette: &[Colour]) -> Board {
    let mut random = Rand32::new(seed);
    let mut colour = palette[0];
    let cell = |_| {
        if random.rand_range(0..4) > 0 {
            colour = palette[random.rand_range(0..palette.len() as u32) as usize];
        }
        Some(colour)
    };
    Board::new(columns, &(0..rows * columns).map(cell).collect::<Vec<_>>()).unwrap()
}

/// A game of about `cells` bubbles for each that a move must break.
fn any_game(cells: usize) -> impl Strategy<Value = (Game, plain::Rules)> {
    let palette = Just(Colour::ALL.to_vec()).prop_shuffle();
    let colours = select(&[1, 2, 2, 3, 3, 3, 4, 6, 10][..]);
    (any_rules(), any::<u64>(), 1..=32usize, palette, colours, any::<bool>()).prop_map(
        move |(BothRules(rules, plain), seed, side, mut palette, colours, is_wide)| {
            if rules.order != Order::FREE || seed % 2 == 0 {
                palette.retain(|colour| Colour::CONTEST.contains(colour));
            }
            palette.truncate(colours);
            let cells = cells * plain.smallest.min(3);
            let long = side.min(cells);
            let short = (cells / long).min(32);
            let (rows, columns) = if is_wide { (short, long) } else { (long, short) };
            (Game::new(board(seed, rows, columns, &palette), rules).unwrap(), plain)
        },
    )
}

proptest! {
    #![proptest_config(seeded::config(600))]

    /// One solver takes all the games, so that each finds the memory as another has left it.
    #[test]
    fn solutions_match_brute_force(
        cases in vec(any_game(12), 1..4),
        threads in 1..4usize,
        memory in select(&[0, 16 << 20][..]),
    ) {
        let games: Vec<Game> = cases.iter().map(|(game, _)| game.clone()).collect();
        let mut solver = Solver::with_memory(memory).unwrap();
        let solutions: Vec<_> = on_threads(threads, || solver.solve_each(&games).collect());
        for ((game, rules), solution) in cases.iter().zip(&solutions) {
            prop_assert_eq!(replay(game, solution), brute_force(game, rules));
        }
    }

    #[test]
    fn hints_match_brute_force((game, rules) in any_game(11)) {
        let (solution, hints) = Solver::with_memory(1 << 20).unwrap().solve_with_hints(&game);
        prop_assert_eq!(replay(&game, &solution), brute_force(&game, &rules));
        prop_assert_eq!(hints.len(), game.legal_moves().len());
        prop_assert!(hints.iter().rev().is_sorted_by_key(|hint| hint.outcome));
        for hint in hints {
            prop_assert_eq!(hint.outcome, brute_force(&game.after(hint.first).unwrap(), &rules));
            prop_assert_eq!(outcome_after(&game, &hint.plan()), Some(hint.outcome.value()));
        }
    }

    #[test]
    fn each_bubble_goes_where_its_motion_says((game, _) in any_game(30), choice: prop::sample::Index) {
        let moves = game.legal_moves();
        prop_assume!(!moves.is_empty());
        let chosen = *choice.get(&moves);
        let motion = game.motion(chosen.place()).unwrap();
        let after = game.after(chosen).unwrap();
        prop_assert_eq!(motion.broken.size(), usize::from(chosen.size));
        let places = (1..=32).flat_map(|row| (1..=32).map(move |column| Place::new(row, column)));
        for place in places.filter(|&place| game.board().get(place).is_some()) {
            let path = motion.moved.iter().find(|(from, _)| *from == place);
            let goal = path.map_or(place, |&(_, to)| to);
            prop_assert!(motion.broken.contains(place) || after.board().get(goal) == game.board().get(place));
        }
    }
}

proptest! {
    #![proptest_config(seeded::config(60))]

    /// These are too large for the search, so the beams run.
    #[test]
    fn a_time_limit_gives_a_whole_game_no_worse_than_a_known_one(
        (game, _) in any_game(150),
        milliseconds in 0..30u64,
        threads in 1..4usize,
        memory in select(&[0, 16 << 20][..]),
    ) {
        let mut solver = Solver::with_memory(memory).unwrap();
        solver.set_time_limit(Duration::from_millis(milliseconds));
        let first = on_threads(threads, || solver.solve(&game));
        solver.add_known_play(&game, &first.moves).unwrap();
        solver.set_time_limit(Duration::ZERO);
        prop_assert!(replay(&game, &solver.solve(&game)).value() >= replay(&game, &first).value());
    }
}

#[test]
fn large_boards_of_many_colours_are_cleared() {
    for (rows, columns, colours) in [(12, 24, 6), (24, 24, 6), (32, 32, 4)] {
        let board = board(1, rows, columns, &Colour::ALL[..colours]);
        let game = Game::new(board, Rules::of_game("clear").unwrap()).unwrap();
        // The limit only turns a stall into a failure.
        let solution =
            Solver::new().unwrap().with_time_limit(Duration::from_secs(100)).solve(&game);
        assert_eq!(
            replay(&game, &solution),
            Rated::Proven(Outcome::Points((rows * columns) as i32))
        );
    }
}

#[test]
fn the_best_play_can_be_had_while_a_search_runs_and_a_cancel_keeps_it() {
    for colours in [5, 7] {
        let board = board(1, 15, 15, &Colour::ALL[..colours]);
        let game = Game::new(board, Rules::of_game("samegame").unwrap()).unwrap();
        let mut solver = Solver::new().unwrap();
        let monitor = solver.monitor();
        let watcher = thread::spawn(move || {
            let seen = std::iter::repeat_with(|| monitor.best_play()).flatten().next().unwrap();
            monitor.cancel();
            seen
        });
        let solution = solver.solve(&game);
        let (outcome, moves) = watcher.join().unwrap();
        assert_eq!(outcome_after(&game, &moves), Some(outcome));
        assert!(!solution.outcome.is_proven() && replay(&game, &solution).value() >= outcome);
        assert_eq!(solver.monitor().best_play(), None);
    }
}

#[test]
fn a_board_that_the_rules_cannot_take_is_refused() {
    let game = |rows: &str, rules| Game::new(rows.parse().unwrap(), rules);
    let samegame = Rules::of_game("samegame").unwrap();
    assert_eq!(
        game("05", Rules::default()),
        Err(GameError::ColourOutsideOrder { row: 1, column: 2 })
    );
    assert_eq!(game(".0", samegame), Err(GameError::OpenColumn { column: 1, slide: Slide::Left }));
    assert!(game("0.0", Rules::of_game("former").unwrap()).is_ok());
    let mut steep = samegame;
    steep.scoring.points = "n^9".parse().unwrap();
    assert!(game("000000000", steep).is_ok());
    assert!(matches!(game("0000000000", steep), Err(GameError::Overflow { bubbles: 10, .. })));
}

#[test]
fn a_watcher_sees_the_best_play_and_cancels_with_no_second_thread() {
    for (name, colours) in [("contest", 3), ("samegame", 5), ("samegame", 8), ("former", 6)] {
        let board = board(1, 12, 30, &Colour::ALL[..colours]);
        let game = Game::new(board, Rules::of_game(name).unwrap()).unwrap();
        // The limit only turns a missed cancel into a failure.
        let mut solver = Solver::new().unwrap().with_time_limit(Duration::from_secs(60));
        let (sender, seen) = std::sync::mpsc::channel();
        solver.monitor().watch(Duration::from_millis(5), move |monitor| {
            if let Some((outcome, _)) = monitor.best_play() {
                sender.send(outcome).unwrap();
                monitor.cancel();
            }
        });
        let found = on_threads(1, || solver.solve(&game));
        assert!(found.outcome.value() >= seen.try_recv().unwrap(), "{name}");
    }
}
