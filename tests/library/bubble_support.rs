//! Boards, rules and checks that the tests of the Bubble Breaker solver share.

use std::{collections::HashMap, fs};

use dropsolve::{
    bubble::{
        formats::{Format, Reader},
        game::{Board, Colour, Game, Move, Order, Outcome, Place, Rules, Slide},
        solver::{Method, Solution, Solver},
    },
    session::{Puzzle, Rated},
};
use proptest::{collection::vec, prelude::*, sample::select};

use crate::plain::bubble as plain;

pub const METHODS: [Method; 3] = [Method::Auto, Method::Search, Method::Saturate];
pub const SCORINGS: &[&str] =
    &["breaker", "samegame", "jsgames", "codingame", "tatham", "tatham1", "popstar", "clear"];

pub fn rules(order: Order, scoring: &str) -> Rules {
    let mut rules = Rules::default();
    rules.order = order;
    rules.scoring = scoring.parse().unwrap();
    rules
}

/// `board` under `rules`, sliding whichever way it can.
pub fn game_of(board: &Board, mut rules: Rules) -> Game {
    Game::new(board.clone(), rules).unwrap_or_else(|_| {
        rules.slide = Slide::Left;
        Game::new(board.clone(), rules).unwrap()
    })
}

pub fn proven(points: i32) -> Rated<Outcome> {
    Rated::Proven(Outcome::Points(points))
}

/// The rules of a game for points, whose scoring has a name.
pub fn plain_rules(game: &Game) -> plain::Rules {
    let order = game.rules().order.colours().map(|colours| colours.map(|it| it as u8).into());
    let scoring = plain::Scoring::Named(game.rules().scoring.name().unwrap());
    plain::Rules { order, smallest: 2, slides: true, scoring, goal: plain::Goal::Score }
}

fn plain_columns(board: &Board) -> plain::Columns {
    let stack = |column| {
        let places = (1..=board.rows()).rev().map(|row| Place::new(row, column));
        places.flat_map(|place| board.get(place)).map(|colour| colour as u8).collect()
    };
    (1..=board.columns()).map(stack).collect()
}

pub fn brute_force(game: &Game, rules: &plain::Rules) -> Rated<Outcome> {
    Rated::Proven(match rules.best(&plain_columns(game.board()), &mut HashMap::new()) {
        None => Outcome::Uncleared,
        Some(best) if rules.goal == plain::Goal::FewestMoves => {
            Outcome::Moves(game.moves_made() + best.unsigned_abs())
        }
        Some(best) => Outcome::Points(game.points() + best),
    })
}

pub fn outcome_after(game: &Game, moves: &[Move]) -> Option<Outcome> {
    moves.iter().try_fold(game.clone(), |game, &next| game.after(next))?.outcome()
}

/// Replays a solution by the library's plain game, and returns its outcome.
#[track_caller]
pub fn replay(game: &Game, solution: &Solution) -> Rated<Outcome> {
    assert_eq!(outcome_after(game, &solution.moves), Some(solution.outcome.value()));
    solution.outcome
}

/// As `replay`, and by the tests' own rules too.
pub fn replay_plainly(game: &Game, solution: &Solution) -> Rated<Outcome> {
    let rules = plain_rules(game);
    let board = game.board();
    let mut columns = plain_columns(board);
    columns.retain(|column| !column.is_empty());
    let mut played = game.clone();
    for next in &solution.moves {
        let slides_right = game.rules().slide == Slide::Right;
        let margin = if slides_right { board.columns() - columns.len() } else { 0 };
        let x = usize::from(next.column) - 1 - margin;
        let y = board.rows() - usize::from(next.row);
        let groups = rules.legal_groups(&columns);
        assert_eq!(played.legal_moves().len(), groups.len());
        let group = groups.iter().find(|group| group.contains(&(x, y))).expect("a legal move");
        assert_eq!(next.colour as u8, columns[x][y]);
        assert_eq!((next.size.into(), next.points), (group.len(), rules.points(group.len())));
        played.play(next.place()).unwrap();
        columns = rules.without(&columns, group);
    }
    assert!(rules.legal_groups(&columns).is_empty(), "the game is over");
    assert_eq!(played.final_score(), rules.ending(&columns).map(|ending| played.points() + ending));
    replay(game, solution)
}

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

/// The outcomes of `games`, each solved with all the threads, and replayed.
pub fn solve(games: &[Game], method: Method, threads: usize, memory: usize) -> Vec<Rated<Outcome>> {
    on_threads(threads, || {
        let mut solver = Solver::with_memory(memory).unwrap().with_method(method);
        games.iter().map(|game| replay_plainly(game, &solver.solve(game))).collect()
    })
}

pub fn scores_in(name: &str) -> Vec<Rated<Outcome>> {
    let answers = fs::read_to_string(format!("tests/cases/bubble/{name}.out")).unwrap();
    answers.lines().map(|line| proven(line.split(' ').nth(2).unwrap().parse().unwrap())).collect()
}

/// The boards of a file, under the contest's rules.
pub fn games_in(name: &str) -> Vec<Game> {
    let file = fs::File::open(format!("tests/cases/bubble/{name}.in")).unwrap();
    Reader::new(file, &Format::default()).map(Result::unwrap).collect()
}

/// A board of this size, full or half played.
pub fn board_of(rows: usize, columns: usize) -> impl Strategy<Value = Board> {
    let cells =
        (2..=5usize).prop_flat_map(move |count| vec(select(&Colour::ALL[..count]), rows * columns));
    let heights = prop_oneof![2 => Just(vec![rows; columns]), 1 => vec(0..=rows, columns)];
    (cells, heights, any::<bool>()).prop_map(move |(cells, mut heights, slides_left)| {
        heights.sort_by_key(|&height| (height == 0) == slides_left);
        let cell = |(at, colour)| (rows - at / columns <= heights[at % columns]).then_some(colour);
        Board::new(columns, &cells.into_iter().enumerate().map(cell).collect::<Vec<_>>()).unwrap()
    })
}

/// A board of any shape with about this many cells.
pub fn board_with(cells: usize) -> impl Strategy<Value = Board> {
    (1..=16usize).prop_flat_map(move |rows| board_of(rows, (cells / rows).min(32)))
}

pub fn fixed_order() -> impl Strategy<Value = Order> {
    Just(Colour::CONTEST).prop_shuffle().prop_map(|colours| Order::fixed(colours).unwrap())
}

pub fn any_order() -> impl Strategy<Value = Order> {
    prop_oneof![fixed_order(), Just(Order::FREE)]
}

/// One of `boards`, in one of `orders`, with one of `scorings`.
pub fn game_from(
    boards: impl Strategy<Value = Board>,
    orders: impl Strategy<Value = Order>,
    scorings: &'static [&str],
) -> impl Strategy<Value = Game> {
    (boards, orders, select(scorings), select(&[Slide::Left, Slide::Right][..])).prop_map(
        |(board, order, scoring, slide)| {
            let mut rules = rules(order, scoring);
            rules.slide = slide;
            Game::new(board.clone(), rules)
                .unwrap_or_else(|_| game_of(&board, self::rules(order, scoring)))
        },
    )
}
